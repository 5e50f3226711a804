"""Listing users' folders, and making temporary ones."""

import atexit
import re
import shutil
import tempfile
from collections.abc import Collection
from pathlib import Path


def is_clutter(path: Path) -> bool:
    return any(part.startswith(".") or part in ("__MACOSX", "Thumbs.db", "desktop.ini") for part in path.parts)


def files_in(folder: Path, suffixes: Collection[str]) -> list[Path]:
    """The files below `folder`, in the order that people number them: 2 before 10."""
    found = (path for path in folder.rglob("*") if path.suffix.lower() in suffixes and path.is_file())
    return sorted((path for path in found if not is_clutter(path.relative_to(folder))), key=_natural)


def _natural(path: Path) -> list[str | int]:
    return [int(piece) if index % 2 else piece for index, piece in enumerate(re.split(r"(\d+)", str(path)))]


def scratch_folder(name: str) -> Path:
    """A private folder that goes when the program ends."""
    folder = Path(tempfile.mkdtemp(prefix=f"zoo-{name}-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder
