"""A name from an older game or a file may hold a character that reverses all the text after it."""

import re

# As JSON escapes them: the embeddings, overrides and isolates. An escaped backslash is passed over.
_TURNING = re.compile(rb"\\\\|\\u(202[a-e]|206[6-9])")


def upright(json_text: bytes) -> bytes:
    """For the page, each becomes a word joiner, which shows and does nothing. What is stored keeps them."""
    return _TURNING.sub(lambda found: rb"\u2060" if found[1] else found[0], json_text)
