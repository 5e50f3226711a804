"""Labelled pages and lines. Each label file's format is recognised by its content."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from zoo import images
from zoo.data import workbooks
from zoo.data.folders import files_in
from zoo.data.label_file import UNREADABLE
from zoo.data.options import ReadOptions
from zoo.data.split_names import TEST, TRAIN, VALIDATION
from zoo.data.text_files import read_text
from zoo.errors import ZooError
from zoo.samples import PageLabel, Sample
from zoo.tasks.pages.readers import icdar
from zoo.tasks.pages.readers.coco_text import read_coco_text
from zoo.tasks.pages.readers.image_paths import ImageIndex
from zoo.tasks.pages.readers.image_tables import IMAGE_ENDING, first_image
from zoo.tasks.pages.readers.label_lists import read_box_labels, read_line_labels, without_placeholders
from zoo.tasks.pages.readers.labelme import read_labelme
from zoo.tasks.pages.readers.lmdb_lines import read_lmdb
from zoo.tasks.pages.readers.named_files import read_named_files
from zoo.tasks.pages.readers.synthtext import read_synthtext

TRUTH = ".gt.txt"
LABEL_SUFFIXES = frozenset([".txt", ".tsv", ".csv", ".json", ".mat", ".mdb", *workbooks.SUFFIXES])
USUAL_LISTS = ("labels.txt", "label.txt", "rec_gt.txt", "labels.csv", "labels.xlsx")
#: PPOCRLabel's record of which images were checked, which looks like a list of labels.
NOT_LABELS = "fileState.txt"
HEAD_BYTES = 8192
BOX_LIST = re.compile(rf'(\t|{IMAGE_ENDING}"?[,;])\s*"?\[\s*\{{|\A[^\n]*\t\[\]\s*$', re.IGNORECASE | re.MULTILINE)
LINE_LIST = re.compile(rf"^[^\t\n]+{IMAGE_ENDING}\"?[\t ]", re.IGNORECASE | re.MULTILINE)
TABLE_ROW = re.compile(rf'{IMAGE_ENDING}"?[\t,;|]|[\t,;|][^\t,;|\n]+{IMAGE_ENDING}"?$', re.IGNORECASE | re.MULTILINE)
SPLIT_WORDS = [
    re.compile(rf"(?<![a-z])({'|'.join(names)})(?![a-z])", re.IGNORECASE) for names in (TRAIN, TEST, VALIDATION)
]


class LabelledImages:
    """A label file, or a folder with any number of them."""

    def __init__(self, path: Path, options: ReadOptions) -> None:
        self.options, self.is_folder = options, path.is_dir()
        self.root = path if self.is_folder else path.parent
        found = files_in(path, LABEL_SUFFIXES) if self.is_folder else [path]
        self.files: dict[str, list[Path]] = defaultdict(list)
        for file in found:
            self.files[self._kind(file)].append(file)
        for kind, files in self.files.items():
            self.files[kind] = self._in_split(files, by_name=kind.endswith("list"))
        self.pictures = ImageIndex(lambda: files_in(self.root, images.SUFFIXES), self._in_split)

    def pages(self) -> list[Sample]:
        """Samples whose targets are `PageLabel`s. NAME.gt.txt gives a page's text, with or without boxes."""
        pages: dict[Path | bytes, Sample] = {}
        for sample in self._boxed():
            pages.setdefault(sample.input, sample)
        beside = (image.with_suffix(TRUTH) for image in pages if isinstance(image, Path))
        for truth in self.files["truth"] or [file for file in beside if file.is_file()]:
            image = self.pictures.find([truth.name[: -len(TRUTH)]], truth)
            sample = pages.setdefault(image, Sample(image, PageLabel("", None), str(truth)))
            sample.target = replace(sample.target, text=read_text(truth, self.options.encoding))
        return list(pages.values())

    def listed_lines(self) -> list[Sample]:
        listed = [sample for file in self._lists("line list") for sample in read_line_labels(file, self.options)]
        packed = (sample for file in self.files["lmdb"] for sample in read_lmdb(file, self.options))
        return listed or without_placeholders(list(packed), [UNREADABLE])

    def other_lines(self) -> list[Sample]:
        """The last resort, since a spreadsheet beside other labels is more often an index or a model's results."""
        self.files["table list"] = list(filter(self._names_images, self.files["table list"]))
        if self.files["table list"]:
            return [sample for file in self._lists("table list") for sample in self._table_lines(file)]
        return read_named_files(self._in_split(self.pictures.files)) if self.is_folder else []

    def _names_images(self, file: Path) -> bool:
        if self.is_folder and workbooks.is_workbook(file):
            return first_image(workbooks.read_workbook(file, self.options.split)) is not None
        return True

    def _table_lines(self, file: Path) -> list[Sample]:
        samples = read_line_labels(file, self.options)
        firsts: dict[Path, Sample] = {}
        for sample in samples:  # A table of pages has a row for each box.
            if (first := firsts.setdefault(sample.input, sample)).target != sample.target:
                raise ZooError(f"{sample.origin}: its image has another label at {first.origin}. Give each one label.")
        return samples

    def _boxed(self) -> Iterator[Sample]:
        for file in self._lists("box list"):
            yield from read_box_labels(file, self.options)
        for file in self.files["icdar"]:
            yield from icdar.read_icdar(file, self.pictures, self.options)
        for file in self.files["mat"]:
            yield from read_synthtext(file)
        for file in self.files["json"]:
            try:
                content = json.loads(read_text(file, self.options.encoding))
            except ValueError as error:
                raise ZooError(f"{file} is not valid JSON: {error}.") from None
            if isinstance(content, dict) and "shapes" in content:
                yield from read_labelme(content, file, self.pictures)
            elif isinstance(content, dict) and "anns" in content:
                yield from read_coco_text(content, file, self.pictures, self.options)

    def _kind(self, file: Path) -> str:
        name = file.name.lower()
        if name.endswith(TRUTH):
            return "truth"
        if file.suffix.lower() == ".mat":
            return "mat" if name == "gt.mat" or not self.is_folder else "other"
        if file.suffix.lower() == ".mdb":
            return "lmdb" if name == "data.mdb" or not self.is_folder else "other"
        if workbooks.is_workbook(file):
            return "table list"
        head = _head(file)
        if file.suffix.lower() == ".json":
            # Other programs' JSON lines are no concern of ours, and labelme writes many lines or one.
            return "other" if head.startswith('{"source"') else "json"
        if icdar.ROW.fullmatch(head.partition("\n")[0]) or (not head and name.startswith("gt_")):
            return "icdar"
        if BOX_LIST.search(head):
            return "box list"
        if file.suffix.lower() in images.SUFFIXES or file.name == NOT_LABELS or head.startswith("==> "):
            return "other"
        if not LINE_LIST.search(head) and TABLE_ROW.search(head):
            return "table list"
        if LINE_LIST.search(head) or name in USUAL_LISTS or not self.is_folder:
            return "line list"
        # A file of boxes whose first line is broken must be reported, not passed over.
        return "icdar" if any(map(icdar.ROW.fullmatch, head.split("\n"))) else "other"

    def _lists(self, kind: str) -> Iterator[Path]:
        """One list for each folder: a second is often an old copy of the first."""
        by_folder = defaultdict(list)
        for file in self.files[kind]:
            by_folder[file.parent].append(file)
        for folder, files in by_folder.items():
            chosen = [file for file in files if file.name.lower() in USUAL_LISTS] or files
            if len(chosen) > 1:
                names = ", ".join(file.name for file in chosen[:5])
                raise ZooError(f"{folder} holds several label files ({names}). Name the one to use.")
            yield chosen[0]

    def _in_split(self, files: list[Path], by_name: bool = False) -> list[Path]:
        """Where folders or lists are named for both training and testing, those of the split that is asked for."""
        place: Callable[[Path], Path] = (lambda file: file) if by_name else (lambda file: file.parent)
        skipped = len(self.root.parts)
        names = {where: "/".join(where.parts[skipped:]) for where in set(map(place, files))}
        train, test, val = ({key for key, name in names.items() if words.search(name)} for words in SPLIT_WORDS)
        train -= test | val  # PaddleOCR keeps all its splits under train_data.
        if not (train and (test or val)):
            return files
        wanted = train if self.options.split == "train" else test or val
        return [file for file in files if place(file) in wanted]


def _head(file: Path) -> str:
    """The ASCII of a file's start, which is enough to show its format in any encoding."""
    try:
        with file.open("rb") as stream:
            start = stream.read(HEAD_BYTES)
    except OSError as error:
        raise ZooError(f"Cannot read {file}: {error.strerror}.") from None
    text = start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe").decode("ascii", "replace")
    return text.replace("\r", "\n").lstrip()
