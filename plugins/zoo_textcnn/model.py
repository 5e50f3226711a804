"""TextCNN as a zoo model: the steps that the core calls."""

import logging
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

import zoo
from zoo import Origin, Weights
from zoo.arrays import Array, Batch, Rng
from zoo.parallel import batched
from zoo.training import Callback
from zoo_textcnn.config import TextCNNConfig
from zoo_textcnn.ragged import padded
from zoo_textcnn.tokens import is_word, script_of, stray_scripts, tokenise
from zoo_textcnn.vectors import read_vectors
from zoo_textcnn.vocabulary import PAD, UNKNOWN, Corpus, Vocabulary

if TYPE_CHECKING:
    from torch import Tensor, nn

#: Training sees a random stretch of a longer text, to bound a batch's memory. Prediction reads it all.
TRAINING_TOKENS = 512
#: Places, padding included, in one batch for prediction.
PREDICTION_TOKENS = 2**13
#: The most padding in such a batch, which costs about as much as one more call of the graph.
PREDICTION_PADDING = 64
#: Long texts are encoded about this many characters at a time, to bound the memory.
PART_CHARACTERS = 2**19
#: Of more texts than this, a sample decides the vocabulary, and training takes fewer epochs.
LARGE_DATA = 200_000
#: On a CPU, the convolutions learn from about this many texts of a larger batch. They cost ten times the shortcut.
CONVOLVED_TEXTS = 256
#: Too small to show in a confidence, and enough for the network to choose the label of a text with no known word.
LEAST_SHARE = 1e-7

log = logging.getLogger("zoo")


class TextCNN(zoo.Classifier[TextCNNConfig]):
    task_name = "text-classification"
    config_class = TextCNNConfig
    dynamic_axes: ClassVar = {"inputs": {0: "batch", 1: "length"}}
    preprocessing = """
        Tokenise as zoo_textcnn.tokens.tokenise does. A token's digest is its 8-byte BLAKE2b, as a big-endian number.
        A pair's is 0x9E3779B97F4A7C15 times that of the token before, or of "", plus the token's, modulo 2**64. The
        last entry of `vocabulary` is "<buckets> N", and a term's bucket is that entry's position plus its digest
        modulo N. At each place give: the token's position (1 if unknown); the position of "<pair> " and the pair's
        digest in 16 hexadecimal digits, or else that pair's bucket (0 if N is); and, unless N is 0, the token's bucket.
        Pad with zeros.
        Afterwards, mix the output with equal probabilities, in proportion to the share of words that are unknown.
    """
    int8_operators = ("Conv", "Relu")
    batch_size = 1024
    batches_per_chunk = 8
    heads = ("convolutions.embeddings", "convolutions.head", "shortcut")
    training_defaults: ClassVar = {"epochs": 5, "learning_rate": 6e-3, "val_split": 0.05, "clip": None}

    def __init__(self, origin: Origin, config: dict[str, Any]) -> None:
        super().__init__(origin, config)
        self.vocabulary = Vocabulary()
        self.labels = self._take_vocabulary(self.labels)
        self._warned = False

    def build_network(self) -> "nn.Module":
        from zoo_textcnn.network import Network

        return Network(self.config, len(self.vocabulary.tokens), self.vocabulary.size, len(self.labels) or 2)

    def example_batch(self) -> Batch:
        return {"inputs": self.encode(["An example."] * 2, None)}

    def encode(self, inputs: list[str], rng: Rng | None) -> Array:
        texts = self.vocabulary.read(inputs)
        rows = self.vocabulary.encode(texts)
        if rng is None:
            return padded(rows, texts.starts, texts.lengths)
        hidden = rng.random(len(rows)) < self.config.token_dropout
        rows[hidden] = self.vocabulary.numbers[PAD]
        rows[hidden, 0] = self.vocabulary.numbers[UNKNOWN]
        lengths = np.minimum(texts.lengths, TRAINING_TOKENS)
        return padded(rows, texts.starts + rng.integers(texts.lengths - lengths + 1), lengths)

    def probabilities(self, inputs: list[str]) -> Array:
        """They fall to chance with the share of known words, since the network scores "!" as high as a review."""
        probabilities = np.empty((len(inputs), len(self.labels)))
        words, known = np.zeros((2, len(inputs)), np.intp)
        for part in _parts(inputs):
            texts = self.vocabulary.read(inputs[part])
            rows, worded = self.vocabulary.encode(texts), texts.tokens["is_word"] > 0
            for group in map(np.array, _similar_lengths(texts.lengths.tolist())):
                batch = {"inputs": padded(rows, texts.starts[group], texts.lengths[group])}
                probabilities[part][group] = self.run(batch)[0]
            words[part] = texts.count(worded)
            known[part] = texts.count(worded & (rows[:, 0] != self.vocabulary.numbers[UNKNOWN]))
        self._warn_if_foreign(int(known.sum()), int(words.sum()))
        shares, chance = np.where(known, known / words.clip(1), LEAST_SHARE), 1 / len(self.labels)
        return np.asarray(chance + shares[:, None] * (probabilities - chance))

    def suitability(self, source: str) -> float:
        """The share of its words that the model knows, less those of a script that strayed into its data."""
        words, strays = list(filter(is_word, tokenise(source))), stray_scripts(self.vocabulary.tokens)
        known = [word for word in words if self.vocabulary.knows(word) and script_of(word) not in strays]
        return len(known) / max(1, len(words))

    def _warn_if_foreign(self, known: int, words: int) -> None:
        if not self._warned and 2 * known < words:
            self._warned = True
            log.warning(
                "%s knows only %d of these %d words, so its answers are guesses. Train it on more such text: zoo train",
                *(self.name, known, words),
            )

    def defaults_for(self, samples: int) -> dict[str, Any]:
        """Large data is seen about a million texts' worth, in batches that spread the cost of each step."""
        return {"epochs": max(1, round(1_000_000 / samples)), "batch_size": 1024} if samples > LARGE_DATA else {}

    def adapt(self, samples: Sequence[zoo.Sample], known_labels: Sequence[str]) -> None:
        """The vocabulary always grows by the data's common terms, and the head is new if the classes are."""
        from zoo_textcnn import tables

        config, before, old_labels = self.config, self.vocabulary, self.labels
        # Filters that were learnt on other embeddings are of no use to new vectors.
        old: Any = self.network if self.has_weights and not config.vectors else None
        if not old and not config.vectors and config.embeddings != "random":
            raise zoo.ZooError(f"{config.embeddings} embeddings need --set vectors=FILE or vectors=hf://org/repo.")
        same_classes = {sample.target for sample in samples} <= set(old_labels)
        sampled = random.Random(0).sample(samples, LARGE_DATA) if len(samples) > LARGE_DATA else samples
        corpus = Corpus(self.decode(sampled))
        vocabulary = self._inherited(old) if old else Vocabulary()
        if not (same_classes and config.shortcut):
            vocabulary = Vocabulary(vocabulary.tokens)
        vocabulary = vocabulary.grown(corpus, config.max_tokens, config.max_pairs if config.shortcut else 0)
        vectors = self._read_vectors(vocabulary)
        vocabulary = Vocabulary([*vocabulary.terms, *vectors], vocabulary.buckets)

        super().adapt(samples, known_labels)
        self.relabel([*self.labels, *vocabulary.labels])
        new: Any = self.network
        if new.shortcut:
            tables.set_rarity(new.shortcut, vocabulary.rarity(corpus), len(samples))
        if vectors:
            tables.set_vectors(new, vocabulary, vectors)
        if old:
            tables.carry_over(old, new, before, vocabulary, same_classes)

    def _inherited(self, network: Any) -> Vocabulary:
        """What may pass into a new file. Weights that come in a package are public, and keep every term."""
        weights = self.entry and self.entry.weights
        if network.shortcut is None or (weights and weights.file.startswith("package://")):
            return self.vocabulary
        return self.vocabulary.without_rare(
            network.shortcut.rarity[:, 0].cpu().numpy(), float(network.shortcut.samples)
        )

    def _read_vectors(self, vocabulary: Vocabulary) -> dict[str, Array]:
        if not self.config.vectors:
            return {}
        wanted = dict.fromkeys(token for token in vocabulary.tokens if token not in (PAD, UNKNOWN))
        vectors = read_vectors(self.config.vectors, wanted, self.config.extra_words, self.config.dimension)
        log.info("Found vectors for %d of the data's %d tokens.", len(wanted.keys() & vectors.keys()), len(wanted))
        return vectors

    def carry_over(self, old: "nn.Module", new: "nn.Module", old_labels: list[str]) -> None:
        """Left to `adapt`, which also has the old vocabulary."""

    def make_batches(self, samples: list[zoo.Sample], rng: Rng) -> list[Batch]:
        """Texts of similar length go together, which halves the padding."""
        ordered = sorted(samples, key=lambda sample: len(sample.input))
        groups = list(batched(ordered, len(samples) // self.batches_per_chunk))
        make = super().make_batches
        return [make(groups[index], rng)[0] for index in rng.permutation(len(groups))]

    def loss(self, network: Any, batch: "dict[str, Tensor]") -> "Tensor":
        inputs, targets = batch["inputs"], batch["targets"]
        if not network.shortcut:
            return self.logit_loss(network.convolutions(inputs), batch)
        # Under one loss, whichever branch fitted the data first would leave the other nothing to learn.
        hinges = network.shortcut.learn(inputs, targets)
        loss: Tensor = hinges.mean() + network.shortcut.penalty()
        if len(targets) > CONVOLVED_TEXTS and self.device == "cpu" and "soft_targets" not in batch:
            loss += network.convolutions.sampled_loss(inputs, targets, hinges.detach().sqrt(), CONVOLVED_TEXTS)
            return loss
        return loss + self.logit_loss(network.convolutions(inputs), batch)

    def callbacks(self, tuning: bool) -> list[Callback]:
        self._warned = True  # The advice to train is no use to one who is training.
        return [BalanceBranches(self)]

    # A weights file lists the classes, then the vocabulary.

    def to_weights(self, *, half: bool = False, graph: bool = True) -> Weights:
        weights = super().to_weights(half=half, graph=graph)
        weights.labels = [*self.labels, *self.vocabulary.labels]
        weights.graph = weights.graph and replace(weights.graph, source=weights.digest())
        return weights

    def relabel(self, labels: list[str]) -> None:
        if self.has_weights:
            _ = self.network  # Built while its vocabulary still stands.
        super().relabel(self._take_vocabulary(labels))
        # From here on the vectors live in the tensors: later training neither needs their file nor starts over.
        self.config = self.config.model_copy(update={"vectors": None})

    def _take_vocabulary(self, labels: list[str]) -> list[str]:
        """Adopt the vocabulary if `labels` ends with one, and return the classes."""
        if PAD not in labels:
            return labels
        start = len(labels) - 1 - labels[::-1].index(PAD)
        self.vocabulary = Vocabulary.from_labels(labels[start:])
        return labels[:start]


@dataclass
class BalanceBranches(Callback):
    """Fits the three weights of the network's branches to the validation texts."""

    model: TextCNN

    def before_validation(self, samples: Sequence[zoo.Sample]) -> dict[str, float]:
        model: Any = self.model
        groups = batched(sorted(samples, key=lambda sample: len(sample.input)), 32)
        batches = ({"inputs": model.encode(model.decode(group), None), **model.targets(group)} for group in groups)
        likelihood = model.network.balance(batches)
        return {} if likelihood is None else {"likelihood": likelihood}


def _similar_lengths(lengths: list[int]) -> Iterator[list[int]]:
    """The indices, in batches that hold little padding."""
    group: list[int] = []
    tokens = 0
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        padded = len(group) * lengths[index]
        if group and (padded - tokens > PREDICTION_PADDING or padded + lengths[index] > PREDICTION_TOKENS):
            yield group
            group, tokens = [], 0
        group.append(index)
        tokens += lengths[index]
    if group:
        yield group


def _parts(texts: list[str]) -> list[slice]:
    """Runs of texts with about `PART_CHARACTERS` in each."""
    parts = np.cumsum(list(map(len, texts))) // PART_CHARACTERS
    return [slice(*ends) for ends in pairwise([0, *(np.flatnonzero(np.diff(parts)) + 1), len(texts)])]
