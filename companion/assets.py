"""Where the files that ship with the program are."""

from pathlib import Path


def asset_folder(name: str) -> Path:
    """`web` or `models`: inside the package once installed, beside it in a checkout."""
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name
