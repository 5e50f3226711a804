"""Models that make labelled data."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import ClassVar

import numpy as np

from zoo.arrays import Array, Rng
from zoo.data.label_file import LABEL_FILE, label_row
from zoo.data.opening import TEST, TRAIN, Data
from zoo.errors import ZooError
from zoo.files import claim_folder, locked_folder, write_atomically
from zoo.images import encode_image, read_image
from zoo.models.base import ConfigT, Model, PathLike
from zoo.models.identity import identity
from zoo.parallel import ordered_map
from zoo.parallel.progress import tracked
from zoo.results import Evaluation
from zoo.samples import Sample


class Generator(Model[ConfigT]):
    """An architecture sets `feeds` and `reference`, and implements `draw_sample` and `predict_batch`."""

    task_name = "generation"
    verbs: tuple[str, ...] = ("predict", "generate", "eval")
    #: The tasks that can train on its samples.
    feeds: ClassVar[tuple[str, ...]]
    #: The model whose score on the samples is the generator's own.
    reference: ClassVar[str]

    def draw_sample(self, rng: Rng) -> Sample:
        """One labelled image, decided by `rng` alone."""
        raise NotImplementedError

    def known_labels(self) -> Sequence[str]:
        """Every class or character that its samples may hold."""
        return ()

    def identity(self) -> dict[str, str]:
        """Checksums of all that decides its samples."""
        return identity(self)

    def sample(self, index: int, seed: int = 0, stream: int = TRAIN) -> Sample:
        """The same arguments give the same sample, in any process and in any order."""
        return self.draw_sample(np.random.default_rng((seed, stream, index)))

    def samples(self, count: int, seed: int = 0, stream: int = TRAIN) -> list[Sample]:
        return [self.sample(index, seed, stream) for index in range(count)]

    def example_inputs(self, count: int) -> list[str]:
        """It is sure to be able to draw the labels of its own samples."""
        return [str(getattr(sample.target, "text", sample.target))[:40] for sample in self.samples(count)]

    def preview(self, sample: Sample) -> tuple[Array, str]:
        """A sample's picture and its label as text, for the demo."""
        return read_image(sample.input), str(getattr(sample.target, "text", sample.target))

    def generate(self, count: int, out: PathLike | None = None, *, seed: int = 0) -> Path | list[Sample]:
        """Write `count` samples to a new folder that `train` reads or, without `out`, return them."""
        if count < 1 or seed < 0:
            raise ZooError("The count must be at least 1, and the seed at least 0.")
        self.check_ready()
        if out is None:
            return self.samples(count, seed)
        folder = Path(out).expanduser()
        with locked_folder(folder):
            claim_folder(folder)
            self._write_samples(count, seed, folder)
        return folder

    def _write_samples(self, count: int, seed: int, folder: Path) -> None:
        def write(index: int) -> str:
            sample = self.sample(index, seed)
            return self.write_sample(sample, f"{index:0{max(6, len(str(count)))}}", folder)

        try:
            self.write_index(tracked(ordered_map(write, range(count)), count, "Generating"), folder)
        except OSError as error:
            raise ZooError(f"Cannot write to {folder}: {error.strerror}.") from None

    def write_sample(self, sample: Sample, stem: str, folder: Path) -> str:
        """Write one sample's files and return its row of the label file."""
        (folder / f"{stem}.png").write_bytes(encode_image(sample.input))
        return label_row(f"{stem}.png", sample.target)

    def write_index(self, rows: Iterator[str], folder: Path) -> None:
        if content := "".join(rows):
            write_atomically(folder / LABEL_FILE, content.encode())

    def eval(
        self, data: "Data | None" = None, *, count: int | None = None, seed: int = 0, **reading: str | None
    ) -> Evaluation:
        """How well the reference model reads this generator's samples."""
        if data is not None:
            raise ZooError(f"{self.name} is scored on its own samples, by {self.reference}; give it no data.")
        reader = self.registry.load(self.reference, device=self.device)
        return reader.eval(self.samples(count or reader.task.evaluation_size, seed, TEST))
