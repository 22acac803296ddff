"""The page's scripts and style sheets go out compressed, since it has no build step to shrink them."""

import gzip

from flask import Response, request

_TEXT = ("text/javascript", "text/css")


def compressed(response: Response) -> Response:
    if response.status_code == 200 and response.mimetype in _TEXT:
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.direct_passthrough = False  # so that the file can be read here
            response.set_data(gzip.compress(response.get_data(), mtime=0))
            response.content_encoding = "gzip"
    return response
