"""Reading one line of text from its image, and what every reader of lines or pages needs."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from zoo.data.label_file import LABEL_FILE
from zoo.data.options import ReadOptions
from zoo.images import read_image
from zoo.models.examples import drawn_lines
from zoo.models.task import Task
from zoo.results import Reading
from zoo.samples import Sample
from zoo.tasks.pages.allowlist import Seen, restricted
from zoo.tasks.pages.assembly import assemble
from zoo.tasks.pages.content import upright_matrix
from zoo.tasks.pages.drawings import is_drawing
from zoo.tasks.pages.inputs import PageInput
from zoo.tasks.pages.look_alikes import FOLDED, in_script_of_page, one_script_a_word, unmixed
from zoo.tasks.pages.metrics import character_error_rate, comparable, word_f1, words
from zoo.tasks.pages.opening import open_inputs, page_ranges
from zoo.tasks.pages.page_or_line import holds_several_lines
from zoo.tasks.pages.readers.line_crops import cut_lines
from zoo.tasks.pages.readers.page_sets import read_lines
from zoo.tasks.pages.writers.paddle import PaddleLines
from zoo.tasks.pages.writers.searchable import text_only_pdf

__all__ = [
    "FOLDED",
    "PageInput",
    "Recognition",
    "Seen",
    "assemble",
    "cut_lines",
    "in_script_of_page",
    "is_drawing",
    "one_script_a_word",
    "open_inputs",
    "page_ranges",
    "restricted",
    "text_only_pdf",
    "unmixed",
    "upright_matrix",
    "word_f1",
    "words",
]


class Recognition(Task):
    """Read an image of one line of print."""

    name = "recognition"
    title = "Lines"
    result_class = Reading
    formats = (PaddleLines,)
    example_folder = Path(__file__).with_name("examples") / "lines"
    picture_first = True
    examples = staticmethod(drawn_lines)
    data_layout = (
        f"{LABEL_FILE} (an image's path, a tab, its text), such a table as CSV or .xlsx, "
        "NAME.gt.txt beside each image, LMDB, or labelled pages"
    )
    evaluation_size = 2000

    def better_task(self, source: Any, result: Reading) -> str | None:
        if len(result.text) > 2 and result.confidence > 0.2:  # A word on a patterned ground has many marks too.
            return None
        return "ocr" if holds_several_lines(read_image(source, colour=False), len(result.text)) else None

    def read(self, path: Path, options: ReadOptions) -> list[Sample]:
        return read_lines(path, options)

    def metrics(self, targets: Sequence[str], results: Sequence[Reading]) -> dict[str, float]:
        texts = [result.text for result in results]

        def share_equal(form: Callable[[str], str]) -> float:
            return sum(form(truth) == form(text) for truth, text in zip(targets, texts, strict=True)) / len(texts)

        return {
            "accuracy": share_equal(comparable),
            "alnum_accuracy": share_equal(lambda text: "".join(filter(str.isalnum, comparable(text).lower()))),
            "cer": character_error_rate(targets, texts),
        }

    def score(self, metrics: dict[str, float]) -> float:
        return 1 - metrics["cer"]
