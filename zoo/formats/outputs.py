"""Where a run's results go: a stream, one file, or a folder with a file for each input. None overwrites."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO

from zoo.data.spools import Content
from zoo.errors import ZooError
from zoo.files import append_lines, claim_folder, hidden_beside, holds_files, locked, write_atomically, writing
from zoo.formats import naming
from zoo.formats.base import Format, Prediction, ResultSource, RowFormat, encode
from zoo.formats.journal import SUFFIX, Journal
from zoo.formats.pictures import Pictures
from zoo.formats.resuming import mark_hash, resume_rows
from zoo.images import encode_image
from zoo.parallel import batched

RESUME_ADVICE = ", or go on with its run: --resume"


@dataclass
class Job:
    """What an output knows of the run that fills it."""

    task: ResultSource
    sources: Sequence[str]
    #: The folders that `sources` were found in.
    roots: Sequence[str]
    resume: bool
    #: Gives hashes of the model and its settings. Only a journal needs them.
    maker: Callable[[], dict[str, str]]
    predict: Callable[[str], Any]
    on_error: Callable[[ZooError], None]
    #: How many results arrive at once. A write for each would cost more than a small model takes to predict it.
    batch_size: int
    #: Holds the outputs' locks until the run ends.
    stack: ExitStack
    #: The pages that could not be read, for each input whose other pages were.
    missing: dict[str, list[int]] = field(default_factory=dict)

    def journal(self, path: Path, output: Path, kind: type[Format]) -> Journal | None:
        """Only runs over files can be resumed."""
        is_of_files = self.sources and self.task.input_kind != "text"
        return Journal(path, output, {"format": kind.name} | self.maker(), self.missing) if is_of_files else None


class Output:
    def __init__(self, job: Job) -> None:
        self.job = job
        #: The inputs that it does not hold yet.
        self.pending = job.sources

    def write(self, predictions: Iterator[Prediction]) -> None:
        raise NotImplementedError

    def _batches(
        self, form: RowFormat, predictions: Iterator[Prediction], started: bool
    ) -> Iterator[tuple[Content, list[tuple[str, int]]]]:
        """Each batch's content, and the size of each input's rows in it."""
        for batch in batched(predictions, self.job.batch_size):
            content, sizes = Content(), []
            for source, result in batch:
                try:
                    rows = form.rows(source, result)
                except ZooError as error:
                    self.job.on_error(error)
                    continue
                if not started:
                    content.add(encode(form.header(result)))
                start, started = len(content), True
                for piece in filter(None, rows):
                    content.add(encode(piece))
                sizes.append((source, len(content) - start))
            if sizes:
                yield content, sizes


class StreamOutput(Output):
    def __init__(self, job: Job, form: Format, stream: BinaryIO) -> None:
        super().__init__(job)
        self.form, self.stream = form, stream

    def write(self, predictions: Iterator[Prediction]) -> None:
        if isinstance(self.form, RowFormat):
            chunks: Iterator[bytes] = (
                piece for content, _ in self._batches(self.form, predictions, False) for piece in content
            )
        else:
            chunks = self.form.chunks(predictions)
        for chunk in chunks:
            self.stream.write(chunk)
            self.stream.flush()


class WholeFileOutput(Output):
    """One file that is written at the end."""

    def __init__(self, job: Job, form: Format, path: Path) -> None:
        super().__init__(job)
        self.form, self.path = form, path
        if job.resume:
            raise ZooError(f"One {form.name} file cannot be resumed. Give --out a folder, for a file for each input.")
        job.stack.enter_context(locked(path))
        if path.exists():
            raise ZooError(f"{path} already exists. Name a new file.")
        self.pending = [source for source in job.sources if self._takes(source)]

    def _takes(self, source: str) -> bool:
        try:
            self.form.check(source)
        except ZooError as error:
            self.job.on_error(error)
            return False
        return True

    def write(self, predictions: Iterator[Prediction]) -> None:
        if content := Content(self.form.chunks(predictions)):
            write_atomically(self.path, content, replace=False)


class RowFileOutput(Output):
    """One file that grows. It is made at the first result, since an empty one would block the corrected command."""

    def __init__(self, job: Job, form: RowFormat, path: Path) -> None:
        super().__init__(job)
        self.form, self.path = form, path
        job.stack.enter_context(locked(path))
        self.journal = job.journal(hidden_beside(path, SUFFIX), path, type(form))
        if path.exists() and not job.resume:
            raise ZooError(f"{path} already exists. Name a new file{RESUME_ADVICE if self.journal else ''}.")
        if self.journal and self._started():
            self.pending = resume_rows(form, self.journal, job.sources, job.predict, job.on_error)
            form.several = True

    def write(self, predictions: Iterator[Prediction]) -> None:
        try:
            for content, sizes in self._batches(self.form, predictions, self._started()):
                if self.journal:
                    self.journal.add((source, self._mark(source), size) for source, size in sizes)
                for path in (*self.form.copies(), self.path):
                    append_lines(path, content)
        finally:
            if self.journal:
                self.journal.close()

    def _started(self) -> bool:
        with writing(self.path):
            return self.path.exists() and self.path.stat().st_size > 0

    def _mark(self, source: str) -> str:
        return mark_hash(self.form, source) if self.form.names_inputs else ""


class FolderOutput(Output):
    """Mirrors the inputs' folders. Files appear whole, so an input is done if its record names a file that is there."""

    def __init__(self, job: Job, kind: type[Format], folder: Path) -> None:
        super().__init__(job)
        self.kind, self.folder = kind, folder
        # Each format has its own, since `--draw` may share a folder with `--out`.
        journal_file = folder / f".{kind.name}{SUFFIX}"
        holds_files(folder)  # It refuses what cannot be a folder.
        job.stack.enter_context(locked(folder, journal_file.with_suffix(".lock")))
        self.journal = job.journal(journal_file, folder, kind)
        if not (job.resume and self.journal):
            claim_folder(folder, RESUME_ADVICE if journal_file.exists() else "")
        elif holds_files(folder):
            self.journal.read()
        #: The file for each pending input.
        self.names: dict[str, str] = {}
        if self.journal:
            self.names = self._names(self.journal)
            self.pending = list(self.names)
        self._count = 0

    def write(self, predictions: Iterator[Prediction]) -> None:
        for prediction in predictions:
            self.add(prediction)

    def add(self, prediction: Prediction) -> None:
        self._count += 1
        source = prediction[0]
        name = self.names.get(source) if self.journal else f"{self._count}{self.kind.suffix}"  # Texts are numbered.
        if name is None:
            return
        try:
            if self.journal:
                self.journal.add([(source, name, 0)])
            self._write(self.folder / name, prediction)
        except ZooError as error:
            self.job.on_error(error)

    def _write(self, path: Path, prediction: Prediction) -> None:
        if self.kind is not Pictures:
            content: bytes | Content = Content(self.kind(self.job.task, path).chunks([prediction]))
        else:
            pictures = map(encode_image, self.job.task.pictures(*prediction))
            content = next(pictures)
            numbers = [page.page for page in prediction[1].by_page()[1:]]
            for page, picture in zip(numbers or count(2), pictures, strict=False):
                if not (later := path.with_suffix(f".page{page}.png")).exists():  # A stopped run may have left it.
                    write_atomically(later, picture)
        write_atomically(path, content, replace=False)  # Last, because it marks the input as done.

    def _names(self, journal: Journal) -> dict[str, str]:
        def exists(name: str) -> bool:
            return os.path.lexists(self.folder / name)

        # A name whose file was deleted may have gone to another input since.
        owners = {record.result: record for record in journal.records if exists(record.result)}
        files, roots = ([Path(os.path.abspath(path)) for path in paths] for paths in (self.job.sources, self.job.roots))  # noqa: PTH100
        wanted = naming.result_names(naming.mirrored(files, roots), self.kind.suffix)
        pending = {}
        for source, name in zip(self.job.sources, wanted, strict=True):
            try:
                if not journal.find(source, lambda record: owners.get(record.result) is record):
                    pending[source] = name
            except ZooError as error:
                self.job.on_error(error)
        return dict(zip(pending, naming.unique([*pending.values()], owners, exists), strict=True))
