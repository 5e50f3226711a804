"""Finding the image that a label belongs to."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path, PurePosixPath

from zoo.errors import ZooError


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
