"""Photos as people have them, turned into upright 8-bit BGR pictures."""

import io
import warnings

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from companion.words import say

MAX_BYTES = 100_000_000  # a 48-megapixel PNG is about 70 MB
MAX_PIXELS = 70_000_000  # a phone's 64 megapixels pass; a tiny file that swells to gigabytes does not
_WORKING_PIXELS = 25_000_000  # the most that the server unpacks; a JPEG is shrunk as it is unpacked
WORKING_SIDE = 2000  # no more is needed to read pips, and the server stays small
_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "TIFF", "BMP", "GIF", "PPM")
_BACKDROP = (128, 128, 128)  # shows through transparency: both white and black dice stand out on it

# Files that people may take for a photo: (the code of its name, where its mark is, the marks).
_OTHER_FORMATS = (
    ("format.heic", 4, (b"ftyphei", b"ftyphev", b"ftypmif1", b"ftypmsf1")),
    ("format.avif", 4, (b"ftypavi",)),
    ("format.raw", 4, (b"ftypcrx",)),
    ("format.raw", 0, (b"FUJIFILM", b"IIRO", b"IIU\0")),
    ("format.video", 4, (b"ftyp",)),
    ("format.video", 8, (b"AVI ",)),
    ("format.video", 0, (b"\x1a\x45\xdf\xa3",)),
    ("format.jpeg_xl", 0, (b"\xff\x0a", b"\0\0\0\x0cJXL ")),
    ("format.jpeg_2000", 0, (b"\0\0\0\x0cjP  ", b"\xff\x4f\xff\x51")),
    ("format.photoshop", 0, (b"8BPS",)),
    ("format.pdf", 0, (b"%PDF",)),
    ("format.svg", 0, (b"<svg",)),
    ("format.zip", 0, (b"PK\x03\x04",)),
)


class PhotoError(Exception):
    """Why a photo cannot be read, in one line."""


def decode_photo(data: bytes, *, full_size: bool = False) -> NDArray[np.uint8]:
    """The picture in `data`, shrunk to at most WORKING_SIDE unless `full_size`."""
    if not data:
        raise PhotoError(say("photo.empty"))
    if len(data) > MAX_BYTES:
        raise PhotoError(say("photo.too_many_bytes", max_bytes=MAX_BYTES // 10**6))
    too_many = say("photo.too_many_pixels", max_pixels=MAX_PIXELS // 10**6)
    try:
        # Pillow warns of odd metadata, and of sizes that are refused below anyway.
        with warnings.catch_warnings(action="ignore"):
            Image.init()
            photo = Image.open(io.BytesIO(data), formats=[name for name in _FORMATS if name in Image.OPEN])
            if photo.width * photo.height > MAX_PIXELS:
                raise PhotoError(too_many)
            return _pixels(photo, data, None if full_size else WORKING_SIDE)
    except Image.DecompressionBombError:
        raise PhotoError(too_many) from None
    except UnidentifiedImageError:
        raise PhotoError(_why_unknown(data)) from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError):
        raise PhotoError(say("photo.damaged")) from None


def _why_unknown(data: bytes) -> str:
    for code, at, marks in _OTHER_FORMATS:
        if data.startswith(marks, at):
            return say("photo.other_format", name=say(code))
    if data.startswith((b"\xff\xd8", b"\x89PNG")):
        return say("photo.damaged")
    return say("photo.no_picture")


def _pixels(photo: Image.Image, data: bytes, longest: int | None) -> NDArray[np.uint8]:
    if longest:
        shrink = max(1, max(photo.size) // longest)
        photo.draft(None, (max(1, photo.width // shrink), max(1, photo.height // shrink)))
        if photo.width * photo.height > _WORKING_PIXELS:
            raise PhotoError(say("photo.only_as_jpeg", working_pixels=_WORKING_PIXELS // 10**6))
        if photo.format == "WEBP" and max(photo.size) > longest:
            photo = _shrunk_webp(photo, data, longest)
    if photo.mode.startswith(("I", "F")):
        photo = _eight_bit(photo)
    if longest:
        photo.thumbnail((longest, longest), Image.Resampling.BOX)
    ImageOps.exif_transpose(photo, in_place=True)
    if photo.has_transparency_data:
        clear, photo = photo.convert("RGBA"), Image.new("RGB", photo.size, _BACKDROP)
        photo.paste(clear, mask=clear)
    rgb = np.asarray(photo if photo.mode == "RGB" else photo.convert("RGB"))
    return np.asarray(cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR), np.uint8)


def _shrunk_webp(webp: Image.Image, data: bytes, longest: int) -> Image.Image:
    """Pillow would hold four copies of it at full size. OpenCV holds one."""
    if getattr(webp, "is_animated", False):
        raise PhotoError(say("photo.large_animation", longest=longest))
    whole = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
    if whole is None:
        raise ValueError("damaged")
    size = [max(1, side * longest // max(webp.size)) for side in webp.size]
    small = cv2.resize(whole, size, interpolation=cv2.INTER_AREA)
    photo = Image.fromarray(
        cv2.cvtColor(small, cv2.COLOR_BGRA2RGBA if small.shape[2] == 4 else cv2.COLOR_BGR2RGB)
    )
    photo.info["exif"] = webp.getexif().tobytes()
    return photo


def _eight_bit(deep: Image.Image) -> Image.Image:
    """Pillow would clip deep grey to white. Many sensors fill only 12 of the 16 bits."""
    grey = np.asarray(deep)
    white = next((white for white in (1, 255, 4095) if grey.max() <= white), 65535)
    photo = Image.fromarray(cv2.convertScaleAbs(grey, alpha=255 / white))
    photo.info["exif"] = deep.getexif().tobytes()
    return photo
