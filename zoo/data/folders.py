"""Finding users' files: in folders, in zip archives, and from the paths written in label files."""

import atexit
import re
import shutil
import tempfile
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from pathlib import Path, PurePosixPath

from zoo.data.text_files import encoding_of
from zoo.errors import ZooError

UTF8_NAME = 0x800
MAX_UNPACKED_BYTES = 20 * 2**30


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


def unpacked(path: Path) -> Path:
    """`path` itself or, for a zip archive, a temporary folder of its contents."""
    if path.suffix.lower() != ".zip":
        return path
    folder = scratch_folder(path.stem)
    try:
        with zipfile.ZipFile(path) as archive:
            # Windows writes names in its own code page and macOS in UTF-8, and neither says so.
            unmarked = [member.orig_filename for member in archive.infolist() if not member.flag_bits & UTF8_NAME]
        encoding = encoding_of("\n".join(unmarked).encode("cp437"), path)
        with zipfile.ZipFile(path, metadata_encoding=encoding) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise ZooError(f"{path} unpacks to over {MAX_UNPACKED_BYTES >> 30} GiB, the limit. Unpack it first.")
            for member in archive.infolist():
                member.filename = member.filename.replace("\\", "/")  # As older PowerShell writes them.
            archive.extractall(folder, archive.infolist())
    except (OSError, zipfile.BadZipFile, RuntimeError, zlib.error, EOFError) as error:
        raise ZooError(f"Cannot unpack {path}: {error}.") from None
    contents = [child for child in folder.iterdir() if not is_clutter(Path(child.name))]
    return contents[0] if len(contents) == 1 and contents[0].is_dir() else folder


def find_image(written: str, label_file: Path, place: str) -> Path:
    """The image that a label file names, even if the data has moved since the path was written."""
    parts = PurePosixPath(written.strip().replace("\\", "/")).parts
    # Each shorter tail of the path from the label file's folder, then the whole path from the folder above.
    for start in range(len(parts) + 1):
        candidate = label_file.parent.joinpath(*parts[start:] or ("..", *parts))
        try:
            if candidate.is_file():
                return candidate
            # Its own subfolder is here without it, so a namesake further up would be another image.
            if label_file.parent in candidate.parent.parents and candidate.parent.is_dir():
                break
        except OSError:  # Too long to be a file name.
            break
    raise ZooError(f"{place}: there is no image '{written[:200]}'.")


class ImageIndex:
    """Finds an image by its name less the ending, for formats that give no path."""

    def __init__(self, search: Callable[[], list[Path]], narrow: Callable[[list[Path]], list[Path]]) -> None:
        """`search` lists the images when first needed, and `narrow` chooses among those of one name."""
        self._search, self._narrow = search, narrow

    @cached_property
    def files(self) -> list[Path]:
        return self._search()

    @cached_property
    def _by_stem(self) -> dict[str, list[Path]]:
        index = defaultdict(list)
        for file in self.files:  # OCRopus has a.bin.png beside a.gt.txt, and some tools a.png.txt beside a.png.
            for stem in {file.stem, file.stem.removesuffix(".bin").removesuffix(".nrm"), file.name}:
                index[stem].append(file)
        return index

    def find(self, stems: Sequence[str], label_file: Path) -> Path:
        """Of the images with the first of `stems` that any has, the one nearest to the label file."""
        found = next((self._by_stem[stem] for stem in stems if stem in self._by_stem), None)
        if not found:
            raise ZooError(f"{label_file}: there is no image named '{stems[-1] or stems[0]}'.")
        for folder in label_file.parents:
            beside = [file for file in found if file.parent == folder]
            if near := beside or [file for file in found if file.is_relative_to(folder)]:
                found = near
                break
        if len({file.parent for file in found}) > 1 and len(found := self._narrow(found)) > 1:
            raise ZooError(
                f"{label_file} could be the labels of {found[0]} or of {found[1]}. Keep it beside its image."
            )
        return found[0]
