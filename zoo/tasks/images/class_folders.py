"""A folder for each class, holding its images or PDFs."""

import logging
import unicodedata
from pathlib import Path

from zoo import images
from zoo.data.folders import files_in, is_clutter
from zoo.data.split_names import split_folder
from zoo.samples import Sample

SUFFIXES = images.SUFFIXES | {".pdf"}


def read_class_folders(folder: Path, split: str) -> list[Sample]:
    children = sorted(path for path in folder.iterdir() if not is_clutter(Path(path.name)))
    classes = {child: files for child in children if child.is_dir() and (files := files_in(child, SUFFIXES))}
    # A folder with images only further down may be a split, or the wrapper that unpacking an archive leaves.
    deep = [child for child, files in classes.items() if all(file.parent != child for file in files)]
    if part := split_folder(deep, split):
        return read_class_folders(part, split)
    if len(classes) == len(deep) == 1:
        return read_class_folders(next(iter(classes)), split)
    if classes and (loose := sum(child.suffix.lower() in SUFFIXES for child in children)):
        logging.getLogger("zoo").warning("%s: %d image(s) outside any class folder are left out.", folder, loose)
    if documents := sum(file.suffix.lower() == ".pdf" for files in classes.values() for file in files):
        logging.getLogger("zoo").info("%s: each of its %d PDF(s) counts by its first page.", folder, documents)
    # macOS writes é as two characters.
    names = {child: unicodedata.normalize("NFC", child.name) for child in classes}
    return [Sample(file, names[child], str(file)) for child, files in classes.items() for file in files]
