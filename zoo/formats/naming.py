"""The names of results in a folder: they mirror the inputs' folders, and no two are alike."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, count
from pathlib import PurePath, PurePosixPath

#: How the pictures of an input's later pages end.
LATER_PAGE = re.compile(r"\.page\d+$", re.IGNORECASE)


def mirrored(files: Sequence[PurePath], roots: Sequence[PurePath]) -> list[PurePosixPath]:
    """Each absolute path, below the folder that all share. Across Windows drives, it begins with its drive."""
    # The folders as given count too, or a file added higher up would rename the others between runs.
    folders = [(path.anchor.casefold(), *path.parts[1:]) for path in (*roots, *(file.parent for file in files))]
    if shared := len(os.path.commonprefix(folders)):  # noqa: RUF071 (it compares parts)
        return [PurePosixPath(*file.parts[shared:]) for file in files]
    return [PurePosixPath(*re.findall(r"[^\\/:?]+", file.drive), *file.parts[1:]) for file in files]


def result_names(paths: Sequence[PurePosixPath], suffix: str) -> list[str]:
    """Each path less its ending, unless that is needed to tell two apart, and then `suffix`."""
    stems = [str(path.with_suffix("")) for path in paths]
    uses = Counter(folded(name) for path, stem in zip(paths, stems, strict=True) for name in {str(path), stem})
    return [
        f"{path if uses[folded(stem)] > 1 or LATER_PAGE.search(stem) else stem}{suffix}"
        for path, stem in zip(paths, stems, strict=True)
    ]


def unique(names: Sequence[str], taken: Iterable[str], exists: Callable[[str], bool]) -> list[str]:
    """`names`, numbered where a file or a folder has the name already."""
    used = {folded(name) for name in chain(taken, (str(up) for name in names for up in PurePosixPath(name).parents))}
    chosen = []
    for path in map(PurePosixPath, names):
        numbered = (str(path.with_stem(f"{path.stem} ({number})")) for number in count(2))
        chosen.append(next(name for name in chain([str(path)], numbered) if not (folded(name) in used or exists(name))))
        used.add(folded(chosen[-1]))
    return chosen


def folded(name: str) -> str:
    """Windows and macOS take names that differ only in case, or in how an accent is encoded, for one."""
    return unicodedata.normalize("NFC", name).casefold()
