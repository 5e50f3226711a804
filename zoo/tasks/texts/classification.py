"""Classifying texts."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from zoo.data.options import ReadOptions
from zoo.errors import ZooError
from zoo.models.examples import opinions
from zoo.results import Classification
from zoo.samples import Sample
from zoo.tasks.classification import Classifying
from zoo.tasks.texts.labelled_texts import read_labelled_texts

MAX_CHARACTERS = 100_000


class TextClassification(Classifying):
    """Type a sentence, and compare the models' answers."""

    name = "text-classification"
    title = "Text"
    result_class = Classification
    example_folder = Path(__file__).parents[1] / "examples/opinions"
    examples = staticmethod(opinions)
    input_kind = "text"
    data_layout = "CSV, TSV, .xlsx or JSON Lines with a text and a label in each row, or fastText's __label__ lines"

    def open(self, source: Any, colour: bool) -> Sequence[Callable[[], Any]]:
        if isinstance(source, str) and len(source) > MAX_CHARACTERS:
            raise _too_long(source, f"'{source[:20]}...'")
        return super().open(source, colour)

    def score(self, metrics: dict[str, float]) -> float:
        """On a few hundred texts, accuracy is noisy enough to favour a half-trained model."""
        return metrics.get("likelihood", metrics["accuracy"])

    def read(self, path: Path, options: ReadOptions) -> list[Sample]:
        samples = read_labelled_texts(path, options)
        for sample in samples:
            if len(sample.input) > MAX_CHARACTERS:
                raise _too_long(sample.input, sample.origin)
        return samples


def _too_long(text: str, place: str) -> ZooError:
    return ZooError(f"{place}: the text has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}.")
