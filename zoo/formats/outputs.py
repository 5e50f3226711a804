"""Where a run's results go: a stream, one file, or a folder with a file for each input. None overwrites."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from zoo.errors import ZooError
from zoo.files import claim_folder, write_atomically
from zoo.formats.base import Format, Prediction, RowFormat, encode
from zoo.formats.pictures import Pictures
from zoo.formats.resuming import resume_point
from zoo.images import encode_image
from zoo.parallel import batched
from zoo.tasks.base import Task

OnError = Callable[[ZooError], None]


class Output:
    #: The inputs that it does not hold yet.
    pending: Sequence[str]
    #: How many results arrive at once. A write for each would cost more than a small model takes to predict it.
    batch_size = 1

    def write(self, predictions: Iterator[Prediction], on_error: OnError) -> None:
        raise NotImplementedError


class StreamOutput(Output):
    def __init__(self, form: Format, sources: Sequence[str], stream: BinaryIO) -> None:
        self.form, self.pending, self.stream = form, sources, stream

    def write(self, predictions: Iterator[Prediction], on_error: OnError) -> None:
        for chunk in _chunks(self.form, predictions, on_error, False, self.batch_size):
            self.stream.write(chunk)
            self.stream.flush()


class FileOutput(Output):
    def __init__(self, form: Format, sources: Sequence[str], path: Path, resume: bool) -> None:
        self.form, self.pending, self.path, self.kept, self.mode = form, sources, path, 0, "xb"
        if resume and not isinstance(form, RowFormat):
            raise ZooError(f"One {form.name} file cannot be resumed. Give --out a folder, for a file for each input.")
        if not path.exists():
            return
        if not (resume and isinstance(form, RowFormat)):
            advice = ", or go on with its run: --resume" if isinstance(form, RowFormat) else ""
            raise ZooError(f"{path} already exists. Name a new file{advice}.")
        with _writing(path):
            self.kept, self.pending = resume_point(form, path, sources)
        self.mode = "r+b"

    def write(self, predictions: Iterator[Prediction], on_error: OnError) -> None:
        chunks = _chunks(self.form, predictions, on_error, self.kept > 0, self.batch_size)
        if not isinstance(self.form, RowFormat):
            if content := b"".join(chunks):
                write_atomically(self.path, content)
            return
        if (first := next(chunks, None)) is None and not self.path.exists():
            return  # An empty file would block the corrected command.
        with _writing(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open(self.mode) as file:
                file.truncate(self.kept)
                file.seek(self.kept)
                for chunk in chain([first or b""], chunks):
                    file.write(chunk)
                    file.flush()


class FolderOutput(Output):
    """Mirrors the inputs' folders. Files appear whole, so an input whose file is there is done."""

    def __init__(
        self,
        kind: type[Format],
        task: Task,
        sources: Sequence[str],
        folder: Path,
        resume: bool,
        roots: Sequence[str] = (),
    ) -> None:
        """`roots` are the folders that `sources` were found in."""
        if not resume:
            claim_folder(folder, ", or go on with its run: --resume")
        self.kind, self.task, self.folder = kind, task, folder
        self.names = _names(sources, roots) if task.input_kind == "image" else {}
        self.pending = [source for source in sources if not (source in self.names and self._path(source).exists())]

    def write(self, predictions: Iterator[Prediction], on_error: OnError) -> None:
        for prediction in predictions:
            try:
                self.add(prediction)
            except ZooError as error:
                on_error(error)

    def add(self, prediction: Prediction) -> None:
        path = self._path(prediction[0])
        if path.exists():
            return
        if self.kind is not Pictures:
            write_atomically(path, b"".join(self.kind(self.task, path).chunks([prediction])))
            return
        pictures = map(encode_image, self.task.pictures(*prediction))
        first = next(pictures)
        for page, picture in enumerate(pictures, 2):
            write_atomically(path.with_suffix(f".page{page}.png"), picture)
        write_atomically(path, first)  # Last, because it marks the input as done.

    def _path(self, source: str) -> Path:
        name = self.names.setdefault(source, str(len(self.names) + 1))  # Texts are numbered.
        return self.folder / f"{name}{self.kind.suffix}"


def _names(sources: Sequence[str], roots: Sequence[str]) -> dict[str, str]:
    """Each file's path below the folder that all share, less its ending unless that alone tells two apart."""
    paths = {source: Path(os.path.abspath(source)) for source in sources}  # noqa: PTH100
    # The folders as given count too, or a file added higher up would rename the others between runs.
    folders = [*(str(path.parent) for path in paths.values()), *map(os.path.abspath, roots)]
    root = os.path.commonpath(folders) if folders else ""
    stems = {source: str(path.relative_to(root).with_suffix("")) for source, path in paths.items()}
    uses = Counter(stem.casefold() for stem in stems.values())
    return {source: stem + paths[source].suffix * (uses[stem.casefold()] > 1) for source, stem in stems.items()}


def _chunks(
    form: Format, predictions: Iterator[Prediction], on_error: OnError, started: bool, batch_size: int
) -> Iterator[bytes]:
    if not isinstance(form, RowFormat):
        return form.chunks(predictions)
    return map(b"".join, batched(_rows(form, predictions, on_error, started), batch_size))


def _rows(form: RowFormat, predictions: Iterator[Prediction], on_error: OnError, started: bool) -> Iterator[bytes]:
    for source, result in predictions:
        try:
            yield encode(("" if started else form.header(result)) + form.rows(source, result))
            started = True
        except ZooError as error:
            on_error(error)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ZooError(f"Cannot write {path}: {error.strerror}.") from None
