"""Finding users' files: in folders, in zip archives, and from the paths written in label files."""

import atexit
import re
import shutil
import tempfile
import zipfile
from collections.abc import Collection
from pathlib import Path, PurePosixPath

from zoo.errors import ZooError

MAX_UNPACKED_BYTES = 20 * 2**30


def is_clutter(path: Path) -> bool:
    return any(part.startswith(".") or part in ("__MACOSX", "Thumbs.db", "desktop.ini") for part in path.parts)


def files_in(folder: Path, suffixes: Collection[str]) -> list[Path]:
    """The files below `folder`, in the order that people number them: 2 before 10."""
    found = (path for path in folder.rglob("*") if path.suffix.lower() in suffixes and path.is_file())
    return sorted((path for path in found if not is_clutter(path.relative_to(folder))), key=_natural)


def _natural(path: Path) -> list[str | int]:
    return [int(piece) if index % 2 else piece for index, piece in enumerate(re.split(r"(\d+)", str(path)))]


def unpacked(path: Path) -> Path:
    """`path` itself or, for a zip archive, a temporary folder of its contents."""
    if path.suffix.lower() != ".zip":
        return path
    folder = Path(tempfile.mkdtemp(prefix=f"zoo-{path.stem}-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise ZooError(f"{path} unpacks to over {MAX_UNPACKED_BYTES >> 30} GiB, the limit. Unpack it first.")
            archive.extractall(folder)
    except (OSError, zipfile.BadZipFile, RuntimeError) as error:
        raise ZooError(f"Cannot unpack {path}: {error}.") from None
    contents = [child for child in folder.iterdir() if not is_clutter(Path(child.name))]
    return contents[0] if len(contents) == 1 and contents[0].is_dir() else folder


def find_image(written: str, label_file: Path, place: str) -> Path:
    """The image that a label file names, even if the data has moved since the path was written."""
    parts = PurePosixPath(written.strip().replace("\\", "/")).parts
    for start in range(len(parts)):
        candidate = label_file.parent.joinpath(*parts[start:])
        try:
            if candidate.is_file():
                return candidate
        except OSError:  # Too long to be a file name.
            break
    raise ZooError(f"{place}: there is no image '{written[:200]}'.")
