"""CRNN as a zoo model: its config, and the steps that the core calls."""

import logging
import re
import unicodedata
from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Literal

import numpy as np
from pydantic import Field

import zoo
from zoo.arrays import Array, Batch, Rng
from zoo.images import read_image
from zoo.parallel import ordered_map
from zoo.results import UNREAD, Reading
from zoo.training import Callback
from zoo_crnn import alphabet, batches
from zoo_crnn.decoding import decode, pool_look_alikes, shapes_of
from zoo_crnn.packing import one_by_one, pack
from zoo_crnn.preprocess import FRAME, HEIGHT, natural_width, normalise, stack, trim
from zoo_crnn.views import elected, other_views, widened
from zoo_crnn.vocabulary import Vocabulary

if TYPE_CHECKING:
    from torch import Tensor, nn

log = logging.getLogger("zoo")

#: Letters that differ by smaller marks than English ones do, which more frames tell apart.
DENSE = re.compile("[À-ÖØ-öø-ə\u0386-\u04ff\u1e80-\u1ef9]")
#: A vote seldom mends a reading whose characters are on average less likely than this. Most are not text at all.
NEARLY_READ = 0.65


class CRNNConfig(zoo.Config):
    outside_network = frozenset(
        {"allowlist", "second_look", "vote", "wider_look", "rehearsal", "rehearsal_data", "vocabulary", "trim"}
    )
    per_request = frozenset({"allowlist"})

    trunk: Literal["fast", "classic"] = "fast"
    #: Of the fast trunk: the stem, three stages, the frames and the context branch.
    channels: tuple[int, int, int, int, int, int] = (32, 80, 128, 192, 256, 384)
    hidden: int = Field(128, ge=1)
    #: The width of the features that tell ideographs apart.
    rank: int = Field(192, ge=1)
    #: Squeeze every line to this width, as the paper does.
    width: int | None = Field(None, ge=16, multiple_of=FRAME)
    #: A closed alphabet: labels are upper-cased if it has no lower case, and lose what it lacks.
    characters: str | None = Field(None, min_length=1)
    #: Read only these characters.
    allowlist: str | None = Field(None, min_length=1)
    #: Cut off a wide margin around the line.
    trim: bool = True
    #: A short line, not on white paper, that is read less confidently than this is tried wider and in negative.
    second_look: float = Field(0.6, ge=0, le=1)
    #: The second look also tries it narrower, straightened and cut otherwise, and the readings vote.
    vote: bool = False
    #: A line with accents, Cyrillic, Greek or nothing that is read less confidently than this is tried wider.
    wider_look: float = Field(0, ge=0, le=1)
    #: In fine-tuning, how many lines of `rehearsal_data` join each of the user's, lest general text be forgotten.
    rehearsal: float = Field(1, ge=0, le=10)
    #: A generator's name, or labelled lines. Only lines that the model's alphabet can spell are used.
    rehearsal_data: str | Path = "synth-lines"
    #: What fine-tuning learnt of the user's words. It settles doubtful readings.
    vocabulary: Vocabulary | None = Field(None, repr=False)


class CRNN(zoo.NeuralModel[CRNNConfig]):
    preprocessing = (
        "Cut a wide margin down to a fifth of the ink's height. "
        "Resize to 32 rows, and to config.width or else the nearest multiple of 8 columns, after widening a line of "
        "w < 320 columns by the factor 1.5 - w / 640. Stretch the contrast to 0..255, with light ink on black. "
        "Class 0 is CTC's blank, and class n is labels[n - 1]."
    )
    task_name = "recognition"
    config_class = CRNNConfig
    dynamic_axes: ClassVar = {"images": {0: "batch", 3: "width"}}
    output_names = ("classes", "probabilities")
    int8_operators = ("Conv", "Add", "Relu", "MaxPool", "Resize")
    dynamic_int8_operators = ("MatMul", "LSTM")
    joins_batches = True
    portable = True
    batches_per_chunk = 8
    heads = ("plain_head", "ideograph_head")
    training_defaults: ClassVar = {
        "optimizer": "muon",
        "learning_rate": 2e-3,
        "batch_size": 32,
        "weight_decay": 0.05,
    }
    tuning_defaults: ClassVar = {
        "optimizer": "adamw",
        "learning_rate": 2e-4,
        "epochs": 3,
        "min_steps": 400,
        "batch_size": 16,
        "count": 4000,
    }

    @property
    def batch_size(self) -> int:  # type: ignore[override]
        return 8 if self.device == "cpu" else 512

    def initial_labels(self) -> list[str]:
        return alphabet.ordered(self.config.characters or "")

    def build_network(self) -> "nn.Module":
        from zoo_crnn.network import ClassicTrunk, FastTrunk, Network

        config, plain = self.config, alphabet.count_plain(self.labels)
        if config.trunk == "fast" and (config.width or 0) % (2 * FRAME):
            raise zoo.ZooError(f"The fast trunk needs a width that is a multiple of {2 * FRAME}.")
        trunk = FastTrunk(config.channels, config.hidden) if config.trunk == "fast" else ClassicTrunk()
        return Network(trunk, plain, len(self.labels) - plain, config.rank)

    def build_predictor(self, network: Any) -> "nn.Module":
        from zoo_crnn.network import Predictor

        return Predictor(network)

    def example_batch(self) -> Batch:
        return {"images": np.zeros((1, 1, HEIGHT, self.config.width or 96), np.uint8)}

    def predict_batch(self, inputs: list[Array]) -> list[Reading]:
        trimmed = list(map(self._trim, inputs))
        return _on_whole_images(self._read_crops([crop for crop, _ in trimmed]), inputs, trimmed)

    def to_tensor(self, inputs: Sequence[Any]) -> "Tensor":
        import torch

        crops = [self._trim(image)[0] for image in self.load_inputs(inputs)]
        lines = [normalise(crop, self._width(crop)) for crop in crops]
        return torch.from_numpy(stack(lines, max(line.shape[1] for line in lines)))

    def to_results(self, logits: "Tensor", inputs: Sequence[Any]) -> list[Reading]:
        from zoo_crnn.logits import candidates

        images = self.load_inputs(inputs)
        trimmed = list(map(self._trim, images))
        frames = [self._width(crop) // FRAME for crop, _ in trimmed]
        if logits.shape[1:] != (max(frames), len(self.labels) + 1):
            raise zoo.ZooError("These are not the logits of model.to_tensor(inputs), for the same inputs.")
        lines = zip(*candidates(logits), frames, strict=True)
        readings = [self._decode(classes[:count], probabilities[:count]) for classes, probabilities, count in lines]
        return _on_whole_images(readings, images, trimmed)

    def to_loss(self, logits: "Tensor", inputs: Sequence[Any], targets: Sequence[str]) -> "Tensor":
        from zoo_crnn.logits import whole_ctc_loss

        labels = list(map(self._label, targets))
        numbers = {character: number for number, character in enumerate(self.labels, 1)}
        if unknown := "".join(sorted(set("".join(labels)) - numbers.keys())):
            raise zoo.ZooError(f"{self.name} lacks {unknown[:50]!r}. Add to its alphabet: model.adapt([], characters)")
        for label in labels:
            if batches.frames_needed(label) > logits.shape[1]:
                log.warning("The label %.50r is too long for its image, so it teaches nothing.", label)
        return whole_ctc_loss(logits, [[numbers[character] for character in label] for label in labels])

    def _width(self, crop: Array) -> int:
        return self.config.width or natural_width(crop)

    def _trim(self, image: Array) -> tuple[Array, int]:
        return trim(image) if self.config.trim else (image, 0)

    def _crop_of(self, sample: zoo.Sample) -> Array:
        return self._trim(read_image(sample.input, colour=False))[0]

    def _read_crops(self, inputs: list[Array]) -> list[Reading]:
        lines = [normalise(image, self._width(image)) for image in inputs]
        readings = self._read(lines)
        if self.config.width or self.config.allowlist:
            return readings
        views = list(map(self._other_views, inputs, lines, readings))
        rivals = iter(self._read([view for own in views for view in own]))
        return [elected([first, *islice(rivals, len(own))]) for first, own in zip(readings, views, strict=True)]

    def _other_views(self, image: Array, line: Array, first: Reading) -> list[Array]:
        many = self.config.vote and first.confidence ** (1 / max(2, len(first.text))) > NEARLY_READ
        if 0 < first.confidence < self.config.second_look and (views := other_views(image, line, many)):
            return views  # The wider one is among them.
        if first.confidence < self.config.wider_look and (DENSE.search(first.text) or first.text in ("", UNREAD)):
            return [widened(image, line)]
        return []

    def _read(self, lines: list[Array]) -> list[Reading]:
        readings = {}
        # Batching gains a CPU nothing, and padding would cost it time.
        for places, batch in (one_by_one if self.device == "cpu" else pack)(lines):
            classes, probabilities = self.run(batch)
            for line, row, frames in places:
                readings[line] = self._decode(classes[row, frames], probabilities[row, frames])
        return [readings[index] for index in range(len(lines))]

    def _decode(self, classes: Array, probabilities: Array) -> Reading:
        classes, probabilities = pool_look_alikes(classes, probabilities, self._shapes)
        line = decode(classes, probabilities, self.labels, self._gate, self._shapes, self._allowed)
        if self.config.vocabulary and not self.config.allowlist:
            return self.config.vocabulary.revise(line, classes, probabilities, self.labels)
        return line

    @cached_property
    def _gate(self) -> int:
        return alphabet.count_plain(self.labels) + 1

    @cached_property
    def _shapes(self) -> Array:
        return shapes_of(self.labels, self.config.allowlist)

    @cached_property
    def _allowed(self) -> Array | None:
        allowlist = self.config.allowlist
        return np.array([False, *(character in allowlist for character in self.labels)]) if allowlist else None

    def check_ready(self) -> None:
        super().check_ready()
        if unknown := [character for character in self.config.allowlist or "" if character not in self.labels]:
            raise zoo.ZooError(f"The allowlist has characters that {self.name} cannot read: {''.join(unknown)}")

    def relabel(self, labels: list[str]) -> None:
        super().relabel(labels)
        for cached in ("_gate", "_shapes", "_allowed"):
            vars(self).pop(cached, None)

    def callbacks(self, tuning: bool) -> list[Callback]:
        from zoo_crnn.tuning import tuning_callbacks

        return tuning_callbacks(self) if tuning else []

    def adapt(self, samples: Sequence[zoo.Sample], known_labels: Sequence[str]) -> None:
        for problem in filter(None, ordered_map(self._label_problem, samples)):
            log.warning(problem)
        if not self.config.characters:
            brought = {character for sample in samples for character in self._label(sample.target)}
            grown = alphabet.ordered([*self.labels, *known_labels, *sorted(brought)])
            if grown != self.labels:
                self.relabel(grown)

    def _label_problem(self, sample: zoo.Sample) -> str | None:
        label, width = self._label(sample.target), natural_width(self._crop_of(sample))
        if not label:
            return f"{sample.origin or 'A sample'}: the label is empty, so the image is learnt as blank."
        if batches.frames_needed(label) * FRAME > (self.config.width or width):
            return f"{sample.origin or 'A sample'}: the label is too long for its image ({len(label)} characters)."
        return None

    def _label(self, text: str) -> str:
        # What has no ink, such as a zero-width space, must not become a class.
        text = " ".join("".join(filter(str.isprintable, word)) for word in unicodedata.normalize("NFC", text).split())
        if closed := self.config.characters:
            return "".join(
                character for character in (text.upper() if closed.isupper() else text) if character in closed
            )
        return text

    def carry_over(self, old: "nn.Module", new: "nn.Module", old_labels: list[str]) -> None:
        from zoo_crnn.growing import copy_heads

        super().carry_over(old, new, old_labels)
        copy_heads(old, new, old_labels, self.labels)

    def make_batches(self, samples: list[zoo.Sample], rng: Rng) -> list[Batch]:
        lines = [(self._crop_of(sample), self._label(sample.target)) for sample in samples]
        numbers = {character: number for number, character in enumerate(self.labels, 1)}
        # A generator may stray outside the alphabet that it declared; such a line is learnt without the stray.
        lines = [(image, "".join(filter(numbers.__contains__, text))) for image, text in lines]
        return batches.make_batches(lines, self.batches_per_chunk, numbers, self._gate, self.config.width, rng)

    def loss(self, network: Any, batch: "dict[str, Tensor]") -> "Tensor":
        from zoo_crnn.loss import ctc_loss

        return ctc_loss(network, batch)


def _on_whole_images(readings: list[Reading], images: list[Array], trimmed: list[tuple[Array, int]]) -> list[Reading]:
    for image, (crop, left), reading in zip(images, trimmed, readings, strict=True):
        if crop is not image:
            reading.offsets = [(left + offset * crop.shape[1]) / image.shape[1] for offset in reading.offsets]
    return readings
