import io
import struct
import zlib
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

from companion.vision.reader import photos
from companion.vision.reader.photos import WORKING_SIDE, PhotoError, decode_photo

SAMPLE = Path(__file__).parents[2] / "sample_images" / "mixed-colours.jpg"
HEIC = Path(__file__).with_name(
    "mixed-colours-on-its-side.heic"
)  # in tiles, and with a turn, as iPhones save
PHOTO = Image.open(SAMPLE).convert("RGB")
COLOUR = np.asarray(PHOTO)[..., ::-1]
GREY = np.asarray(PHOTO.convert("L"))


def saved(photo, kind, **options):
    file = io.BytesIO()
    photo.save(file, kind, **options)
    return file.getvalue()


def orientation(tag):
    exif = Image.Exif()
    exif[0x0112] = tag
    return exif


def assert_shows(image, wanted):
    assert image.dtype == np.uint8
    assert image.shape == (*wanted.shape[:2], 3)
    assert np.abs(image.astype(int) - np.atleast_3d(wanted)).mean() < 3


@pytest.mark.parametrize(
    ("mode", "kind"),
    [
        ("RGB", "JPEG"),
        ("CMYK", "JPEG"),
        ("RGB", "PNG"),
        ("RGBA", "PNG"),
        ("RGB", "WEBP"),
        ("RGB", "TIFF"),
        ("RGB", "BMP"),
        ("RGB", "GIF"),
    ],
)
def test_every_common_form_gives_the_same_picture(mode, kind):
    options = {"quality": 95} if kind in ("JPEG", "WEBP") else {}
    assert_shows(decode_photo(saved(PHOTO.convert(mode), kind, **options)), COLOUR)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize(("tag", "turn"), [(3, "ROTATE_180"), (6, "ROTATE_90"), (8, "ROTATE_270")])
def test_a_photo_is_turned_as_its_exif_says(kind, tag, turn):
    options = {"quality": 95} if kind in ("JPEG", "WEBP") else {}
    data = saved(PHOTO.transpose(Image.Transpose[turn]), kind, exif=orientation(tag), **options)
    assert_shows(decode_photo(data), COLOUR)


def test_an_iphones_heic_is_read_upright():
    assert_shows(decode_photo(HEIC.read_bytes()), COLOUR)


def test_a_grey_background_is_no_missing_part():
    on_grey = Image.new("RGB", (800, 640), (128, 128, 128))
    on_grey.paste(PHOTO, (80, 80))
    assert decode_photo(saved(on_grey, "JPEG")).shape == (640, 800, 3)


def test_a_whole_jpeg_may_be_followed_by_anything():
    for rest in bytes(1000), b"\0\0\0\x18ftypmp42, as in a motion photo":
        assert_shows(decode_photo(SAMPLE.read_bytes() + rest), COLOUR)


@pytest.mark.parametrize("mode", ["L", "LA"])
def test_greyscale(mode):
    assert_shows(decode_photo(saved(PHOTO.convert(mode), "PNG")), GREY)


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
@pytest.mark.parametrize("gain", [257, 16], ids=["16 bits", "12 bits"])
def test_deep_grey_is_scaled_not_clipped(kind, gain):
    deep = Image.fromarray(np.rot90(GREY).astype(np.uint16) * gain)
    assert_shows(decode_photo(saved(deep, kind, exif=orientation(6))), GREY)


def test_sixteen_bit_colour():
    assert_shows(decode_photo(cv2.imencode(".png", COLOUR.astype(np.uint16) * 257)[1].tobytes()), COLOUR)


def test_what_is_transparent_stays_hidden():
    photo = PHOTO.convert("RGBA")
    photo.putalpha(0)
    assert np.ptp(decode_photo(saved(photo, "PNG"))) == 0


def test_48_megapixels_are_shrunk_for_the_server():
    data = saved(Image.new("L", (8000, 6000), 200), "JPEG", exif=orientation(6))
    assert_shows(decode_photo(data), np.full((WORKING_SIDE, WORKING_SIDE * 3 // 4), 200))


def test_full_size_keeps_every_pixel():
    assert decode_photo(saved(Image.new("L", (4000, 30)), "JPEG"), full_size=True).shape == (30, 4000, 3)


def png_claiming(width, height):
    """Only the header is true, so a refusal for its size shows that nothing was unpacked."""
    data = saved(Image.new("L", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"1 2 3 4 5 6\n", "not a picture"),
        (SAMPLE.read_bytes()[:3000], "cut short"),
        (SAMPLE.read_bytes()[:10], "cut short"),
        (SAMPLE.read_bytes()[:20_000] + bytes(200_000), "cut short"),
        (SAMPLE.read_bytes()[:20_000] + b"\xff\xd9", "cut short"),
        (HEIC.read_bytes()[:-2000] + bytes(2000), "cut short"),
        (HEIC.read_bytes()[:100], "cut short"),
        (HEIC.read_bytes()[:-2000], "cut short"),
        (b"\0\0\0\x18ftypisom\0\0\0\0isommp41", "video"),
        (saved(PHOTO, "PDF"), "PDF"),
        (png_claiming(8000, 6000), "must be sent as JPEG"),
        (png_claiming(10_000, 10_000), "70 megapixels"),
        (png_claiming(60_000, 60_000), "70 megapixels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(PhotoError, match=cause):
        decode_photo(data)


def test_too_many_bytes(monkeypatch):
    monkeypatch.setattr(photos, "MAX_BYTES", 1000)
    with pytest.raises(PhotoError, match="file is too large"):
        decode_photo(SAMPLE.read_bytes())


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF"])
def test_random_damage_gives_a_picture_or_a_refusal(kind):
    rng, whole = np.random.default_rng(0), saved(PHOTO.resize((48, 36)), kind, exif=orientation(6))
    for _ in range(60):
        data = np.frombuffer(whole, np.uint8).copy()
        data[rng.integers(0, 200, 3)] = rng.integers(0, 256, 3)
        try:
            assert decode_photo(data.tobytes()).shape[2] == 3
        except PhotoError as error:
            assert len(str(error).splitlines()) == 1
