"""Photos as people have them, turned into upright 8-bit BGR pictures."""

import io
import warnings
from contextlib import suppress

import cv2
import filetype
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from companion.words import say

MAX_BYTES = 100_000_000  # a 48-megapixel PNG is about 70 MB
MAX_PIXELS = 70_000_000  # a phone's 64 megapixels pass; a tiny file that swells to gigabytes does not
_WORKING_PIXELS = 25_000_000  # the most that the server unpacks; a JPEG is shrunk as it is unpacked
WORKING_SIDE = 2000  # no more is needed to read pips, and the server stays small
# By Pillow's names for them. It knows many more, some of which it would hand to other programs.
_FORMATS = ("JPEG", "HEIF", "PNG", "WEBP", "AVIF", "TIFF", "BMP", "GIF", "PPM")
_BACKDROP = (128, 128, 128)  # shows through transparency: both white and black dice stand out on it
_MISSING = 128  # what a JPEG's decoder gives, in each colour, where the data has run out
_PADDING = bytes(512)

with suppress(ImportError):  # it has no build for Windows on ARM
    import pi_heif

    pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


class PhotoError(Exception):
    """Why a photo cannot be read, in one line."""


def decode_photo(data: bytes, *, full_size: bool = False) -> NDArray[np.uint8]:
    """The picture in `data`, shrunk to at most WORKING_SIDE unless `full_size`."""
    if not data:
        raise PhotoError(say("photo.empty"))
    if len(data) > MAX_BYTES:
        raise PhotoError(say("photo.too_many_bytes", max_bytes=MAX_BYTES // 10**6))
    too_many_pixels = PhotoError(say("photo.too_many_pixels", max_pixels=MAX_PIXELS // 10**6))
    try:
        # Pillow warns of odd metadata, and of sizes that are refused below anyway.
        with warnings.catch_warnings(action="ignore"):
            photo = _opened(data)
            if photo.width * photo.height > MAX_PIXELS:
                raise too_many_pixels
            pixels = _upright_bgr(_eight_bit(photo) if full_size else _shrunk(photo, data))
    except Image.DecompressionBombError:
        raise too_many_pixels from None
    except UnidentifiedImageError:
        raise PhotoError(_why_unknown(data)) from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError):
        raise PhotoError(say("photo.damaged")) from None
    if photo.format in ("JPEG", "MPO") and _ends_in_grey(pixels):
        raise PhotoError(say("photo.damaged"))
    return pixels


def _readable_formats() -> list[str]:
    Image.init()
    return [name for name in _FORMATS if name in Image.OPEN]


def _opened(data: bytes) -> Image.Image:
    """Only the header is read yet."""
    # A download that broke off may be filled up with zeros, which these formats' decoders take for picture.
    is_padded = data.endswith(_PADDING) and filetype.guess_extension(data) in ("jpg", "heic", "avif", "webp")
    content = data.rstrip(b"\0") if is_padded else data
    return Image.open(io.BytesIO(content), formats=_readable_formats())


def _ends_in_grey(pixels: NDArray[np.uint8]) -> bool:
    """A JPEG that was cut short, and then closed or saved again, is pure grey from the cut to one edge."""
    top, bottom, left, right = (
        bool(np.all(edge == _MISSING)) for edge in (pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1])
    )
    return top != bottom or left != right


def _why_unknown(data: bytes) -> str:
    extension = filetype.guess_extension(data)
    if extension is None:
        return say("photo.no_picture")
    if Image.registered_extensions().get(f".{extension}") in _readable_formats():
        return say("photo.damaged")
    if filetype.is_video(data):
        return say("photo.video")
    return say("photo.other_format", name=extension.upper())


def _shrunk(photo: Image.Image, data: bytes) -> Image.Image:
    """Of eight bits and at most WORKING_SIDE, with no more of it in memory than its format requires."""
    factor = max(1, max(photo.size) // WORKING_SIDE)
    photo.draft(None, (max(1, photo.width // factor), max(1, photo.height // factor)))
    if photo.width * photo.height > _WORKING_PIXELS:
        raise PhotoError(say("photo.only_as_jpeg", working_pixels=_WORKING_PIXELS // 10**6))
    if photo.format == "WEBP" and max(photo.size) > WORKING_SIDE:
        return _shrunk_webp(photo, data)
    small = _eight_bit(photo)
    small.thumbnail((WORKING_SIDE, WORKING_SIDE), Image.Resampling.BOX)
    return small


def _shrunk_webp(webp: Image.Image, data: bytes) -> Image.Image:
    """Pillow would hold four copies of it at full size. OpenCV holds one."""
    if getattr(webp, "is_animated", False):
        raise PhotoError(say("photo.large_animation", longest=WORKING_SIDE))
    whole = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
    if whole is None:
        raise PhotoError(say("photo.damaged"))
    size = [max(1, side * WORKING_SIDE // max(webp.size)) for side in webp.size]
    small = cv2.resize(whole, size, interpolation=cv2.INTER_AREA)
    to_rgb = cv2.COLOR_BGRA2RGBA if small.shape[2] == 4 else cv2.COLOR_BGR2RGB
    photo = Image.fromarray(cv2.cvtColor(small, to_rgb))
    photo.info["exif"] = webp.getexif().tobytes()
    return photo


def _eight_bit(photo: Image.Image) -> Image.Image:
    """Pillow would clip deeper grey to white. Many sensors fill only 12 of the 16 bits."""
    if not photo.mode.startswith(("I", "F")):
        return photo
    grey = np.asarray(photo)
    white = next((white for white in (1, 255, 4095) if grey.max() <= white), 65535)
    scaled = Image.fromarray(cv2.convertScaleAbs(grey, alpha=255 / white))
    scaled.info["exif"] = photo.getexif().tobytes()
    return scaled


def _upright_bgr(photo: Image.Image) -> NDArray[np.uint8]:
    ImageOps.exif_transpose(photo, in_place=True)
    return np.asarray(cv2.cvtColor(np.asarray(_opaque_rgb(photo)), cv2.COLOR_RGB2BGR), np.uint8)


def _opaque_rgb(photo: Image.Image) -> Image.Image:
    if not photo.has_transparency_data:
        return photo if photo.mode == "RGB" else photo.convert("RGB")
    with_alpha = photo.convert("RGBA")
    backdrop = Image.new("RGB", photo.size, _BACKDROP)
    backdrop.paste(with_alpha, mask=with_alpha)
    return backdrop
