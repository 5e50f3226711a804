"""Training batches. Each is decided by the seed and its number alone, which makes resuming exact."""

import math
import os
from collections.abc import Iterator, Sequence
from itertools import chain, count, islice

import cv2
import numpy as np
import torch
from torch.utils.data import DataLoader, Dataset

from zoo.arrays import Array, Batch
from zoo.data.opening import SampleGenerator
from zoo.errors import ZooError
from zoo.parallel import batched
from zoo.samples import Sample
from zoo.training.callbacks import Training
from zoo.training.settings import Settings
from zoo.training.trainable import Trainable

# Keep these random streams apart from each other and from a generator's own.
SHUFFLE, AUGMENT = 100, 101


def epoch_size(data: Sequence[Sample] | SampleGenerator, settings: Settings) -> int:
    return len(data) if isinstance(data, Sequence) else settings.count


class Chunks(Dataset[list[Batch] | ZooError]):
    """An endless run of samples, reshuffled on every pass, cut into chunks of a few batches."""

    def __init__(self, model: Trainable, training: Training) -> None:
        self.model, self.data, self.transforms = model, training.data, training.transforms
        self.seed, self.epoch_size = training.settings.seed, epoch_size(training.data, training.settings)
        self.batch_size = min(training.settings.batch_size, self.epoch_size)
        self._order: tuple[int, Array] | None = None

    def steps_per_epoch(self, batches_per_step: int) -> int:
        return math.ceil(self.epoch_size / (self.batch_size * batches_per_step))

    def one_epoch(self) -> list[Sample]:
        return [self._sample(position) for position in range(self.epoch_size)]

    def __getitem__(self, number: int) -> list[Batch] | ZooError:
        size = self.batch_size * self.model.batches_per_chunk
        try:
            samples = [self._sample(position) for position in range(number * size, (number + 1) * size)]
            rng = np.random.default_rng((self.seed, AUGMENT, number))
            for transform in self.transforms:
                samples = transform(samples, rng)
            return self.model.make_batches(samples, rng)
        except ZooError as error:
            return error  # Raised in a worker, it would come back wrapped in a traceback.

    def _sample(self, position: int) -> Sample:
        if not isinstance(self.data, Sequence):
            return self.data.sample(position, self.seed)
        epoch, place = divmod(position, len(self.data))
        if self._order is None or self._order[0] != epoch:
            self._order = epoch, np.random.default_rng((self.seed, SHUFFLE, epoch)).permutation(len(self.data))
        return self.data[int(self._order[1][place])]


def stream_batches(
    chunks: Chunks, step: int, lanes: range, width: int, workers: int, pin: bool
) -> Iterator[dict[str, torch.Tensor]]:
    """The batches of `lanes`, from `step` on.

    A step takes one batch from each of `width` lanes, which take chunks in turn. So it holds the same batches
    whether the lanes are processes, accumulated batches or both.
    """
    first, skip = divmod(step, chunks.model.batches_per_chunk)
    loader = DataLoader(
        chunks,
        batch_size=None,
        sampler=(turn * width + lane for turn in count(first) for lane in lanes),
        num_workers=workers,
        pin_memory=pin,
        worker_init_fn=_lower_priority,
        generator=torch.Generator(),
    )
    steps = (step for turn in batched(map(_checked, loader), len(lanes)) for step in zip(*turn, strict=True))
    return chain.from_iterable(islice(steps, skip, None))


def _checked(chunk: list[dict[str, torch.Tensor]] | ZooError) -> list[dict[str, torch.Tensor]]:
    if isinstance(chunk, ZooError):
        raise chunk
    return chunk


def _lower_priority(worker: int) -> None:
    """The card idles whenever the training process has to wait for a CPU."""
    cv2.setNumThreads(0)
    if hasattr(os, "nice"):
        os.nice(5)
