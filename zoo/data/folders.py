"""Listing users' folders, and making temporary ones."""

import atexit
import logging
import os
import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path

log = logging.getLogger("zoo")


def is_clutter(path: Path) -> bool:
    return any(map(_is_clutter_name, path.parts))


def _is_clutter_name(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


def files_in(folder: Path, suffixes: Collection[str], mention_others: bool = False) -> list[Path]:
    """The files below `folder`, in the order that people number them: 2 before 10."""
    found, others = [], Counter[str]()
    for path in _walk(folder):
        if path.suffix.lower() in suffixes and path.is_file():
            found.append(path)
        elif not path.exists():
            log.warning("warning: skipped %s, a link that leads nowhere.", path)
        else:
            others[path.suffix.lower() or "without an ending"] += 1
    if others and mention_others:
        kinds = ", ".join(f"{count} {suffix}" for suffix, count in others.most_common())
        log.warning("Skipped the files of other kinds in %s: %s.", folder, kinds)
    return sorted(found, key=_natural)


def _walk(folder: Path) -> Iterator[Path]:
    """Links are followed last and each folder is listed once, so a loop ends and files keep their own paths."""

    def unlisted(error: OSError) -> None:
        log.warning("warning: skipped the folder %s: %s.", error.filename, error.strerror)

    if not folder.is_dir():
        return
    # A link to a folder above would bring in all that lies beside this one.
    seen, starts = set(folder.resolve().parents), [folder]
    for start in starts:
        for parent, folders, files in os.walk(start, onerror=unlisted):
            if (real := (here := Path(parent)).resolve()) in seen:
                folders.clear()
                continue
            seen.add(real)
            folders[:] = sorted(name for name in folders if not _is_clutter_name(name))
            starts += [here / name for name in folders if (here / name).is_symlink()]
            yield from (here / name for name in files if not _is_clutter_name(name))


def _natural(path: Path) -> list[str | int]:
    return [int(piece) if index % 2 else piece for index, piece in enumerate(re.split(r"(\d+)", str(path)))]


def scratch_folder(name: str) -> Path:
    """A private folder that goes when the program ends."""
    folder = Path(tempfile.mkdtemp(prefix=f"zoo-{name}-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder
