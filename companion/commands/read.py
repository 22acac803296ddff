"""`companion read`: the dice in photos."""

import json
from pathlib import Path

import click
from PIL import Image

from companion.files import cause
from companion.vision.frames import Frame
from companion.vision.reader.photos import MAX_BYTES, PhotoError, decode_photo
from companion.vision.reader.upright import read_photo
from companion.vision.results import Die


@click.command("read")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each photo.")
@click.option(
    "--draw",
    metavar="DIR",
    type=click.Path(path_type=Path),
    help="Write a copy of each photo into DIR, with the readings marked.",
)
@click.argument("photos", metavar="PHOTO...", nargs=-1, required=True)
def command(as_json: bool, draw: Path | None, photos: tuple[str, ...]) -> None:
    """Read the dice in photos. A question mark follows a doubtful die."""
    failed = False
    drawings = _Drawings(draw, photos) if draw else None
    for photo in photos:
        try:
            with Path(photo).open("rb") as file:
                image = decode_photo(file.read(MAX_BYTES + 1), full_size=True)
        except (OSError, PhotoError) as error:
            failed = True
            _report_error(photo, _cause(photo, error), as_json)
            continue
        dice = read_photo(image)
        _report(photo, dice, as_json)
        if drawings and not drawings.write(photo, image, dice):
            failed = True
    if failed:
        raise SystemExit(1)


def _cause(photo: str, error: Exception) -> str:
    if Path(photo).is_dir():
        return "this is a folder: name the photos in it"
    return cause(error) if isinstance(error, OSError) else str(error)


def _report(photo: str, dice: tuple[Die, ...], as_json: bool) -> None:
    if as_json:
        found = [{"value": d.value, "sure": d.sure, "x": round(d.x, 1), "y": round(d.y, 1)} for d in dice]
        click.echo(json.dumps({"image": photo, "dice": found}))
    else:
        faces = sorted(f"{die.value}{'' if die.sure else '?'}" for die in dice)
        click.echo(f"{click.format_filename(photo)}: {' '.join(faces) or 'no dice'}")


def _report_error(photo: str, why: str, as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps({"image": photo, "error": why}))
    else:
        click.echo(f"{click.format_filename(photo)}: {why}", err=True)


class _Drawings:
    """Marked copies in one folder. None takes the place of a photo being read, or of another copy."""

    def __init__(self, folder: Path, photos: tuple[str, ...]) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise click.ClickException(f"cannot make the folder {folder}: {error.strerror}") from None
        self._folder = folder
        self._taken = {self._key(Path(photo)) for photo in photos}

    @staticmethod
    def _key(path: Path) -> str:
        return str(path.resolve()).casefold()  # Windows and macOS ignore case

    def _free_path(self, photo: Path) -> Path:
        suffix = photo.suffix if photo.suffix.lower() in (".jpg", ".jpeg", ".png") else ".jpg"
        path = self._folder / f"{photo.stem}{suffix}"
        copy = 1
        while self._key(path) in self._taken:
            copy += 1
            path = self._folder / f"{photo.stem}-{copy}{suffix}"
        self._taken.add(self._key(path))
        return path

    def write(self, photo: str, image: Frame, dice: tuple[Die, ...]) -> bool:
        from companion.vision.camera import draw_dice  # that package is slow to load

        path = self._free_path(Path(photo))
        try:
            Image.fromarray(draw_dice(image, dice)[..., ::-1]).save(path, quality=90)
        except OSError as error:
            click.echo(f"cannot write {click.format_filename(path)}: {error.strerror or error}", err=True)
            return False
        return True
