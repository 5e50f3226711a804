"""`synth-docs` as a zoo model."""

import io
import json
import zlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal, cast

import pikepdf

import zoo
from zoo import PageContent, gather
from zoo.arrays import Array, Rng
from zoo.results import Rendering
from zoo.tasks.recognition import PageInput, assemble, open_inputs
from zoo_synth.assets import default_folder
from zoo_synth.dice import Dice
from zoo_synth.documents.composition import PAPERS
from zoo_synth.documents.families import FAMILIES
from zoo_synth.documents.labelling import labelled_blocks
from zoo_synth.documents.typesetting import Typesetter, typesetter
from zoo_synth.documents.writer import Writer, call
from zoo_synth.languages import LANGUAGES, language_of
from zoo_synth.text import Texts

#: The languages of the pages that are not in Chinese.
OTHERS = {"en": 16, "de": 1, "fr": 1, "es": 0.5, "ru": 0.5}
#: The most that `predict` sets on its one page.
MOST_CHARACTERS, MOST_LINES = 10_000, 200


class DocsConfig(zoo.Config):
    #: The kinds of document to draw; by default, all.
    families: tuple[Literal[*FAMILIES], ...] = ()  # type: ignore[valid-type]


@dataclass
class TypesetPage(PageContent):
    pdf: bytes = b""


class SynthDocs(zoo.Generator[DocsConfig]):
    config_class = DocsConfig
    feeds = ("layout",)
    reference = "layout"

    @cached_property
    def texts(self) -> Texts:
        return Texts(default_folder())

    @property
    def _typesetter(self) -> Typesetter:
        return typesetter(default_folder())

    def check_ready(self) -> None:
        zoo.require_extra("typeset", self.name, "typst")

    def draw_sample(self, rng: Rng) -> zoo.Sample:
        """Its origin is the name of its family."""
        dice = Dice(int(rng.bit_generator.random_raw()))
        family = dice.weighted({name: FAMILIES[name][1] for name in self.config.families or FAMILIES})
        compose, _, chinese = FAMILIES[family]
        code = "zh" if dice.chance(chinese) else dice.weighted(OTHERS)
        language = LANGUAGES[code if code == "zh" or self.texts.has_prose(code) else "en"]
        writer = Writer(self.texts, language, self._typesetter.fonts, dice)
        pdf = self._typesetter.pdf(compose(writer))
        _, content, _ = gather(_first_page(pdf), lambda _: [])
        if not content.words:  # All that it holds is too tall for the first page.
            return self.draw_sample(rng)
        return zoo.Sample(TypesetPage(**vars(content), pdf=pdf), labelled_blocks(pdf, content, writer.labels), family)

    def write_sample(self, sample: zoo.Sample, stem: str, folder: Path) -> str:
        """A PDF of the page, and its blocks as `ocr` would write them if it made no mistake."""
        page = assemble(_first_page(sample.input.pdf), lambda _: [], lambda _: sample.target)
        with pikepdf.open(io.BytesIO(sample.input.pdf)) as pdf:
            del pdf.pages[1:]
            pdf.save(folder / f"{stem}.pdf", deterministic_id=True)
        row = json.dumps({"source": f"{stem}.pdf", **page.fields()}, ensure_ascii=False)
        (folder / f"{stem}.json").write_text(row + "\n", "utf-8")
        return ""

    def preview(self, sample: zoo.Sample) -> tuple[Array, str]:
        page = assemble(_first_page(sample.input.pdf), lambda _: [], lambda _: sample.target)
        pixels = cast(Array, open_inputs(sample.input.pdf, colour=True, pdf_text=False)[0]())
        return pixels, "\n".join(f"{block.kind}: {block.text}" for block in page.blocks)

    def example_inputs(self, count: int) -> list[str]:
        return [self.texts.running(LANGUAGES["en"], 40, Dice(seed)) for seed in range(count)]

    def predict_batch(self, inputs: list[str]) -> list[Rendering]:
        return [self._render(text) for text in inputs]

    def _render(self, text: str) -> Rendering:
        """Each line of the text as a paragraph, on a page as long as they need."""
        if len(text) > MOST_CHARACTERS or text.count("\n") > MOST_LINES:
            raise zoo.ZooError(f"A page holds at most {MOST_CHARACTERS:,} characters and {MOST_LINES} lines.")
        dice = Dice(zlib.crc32(text.encode(errors="replace")))
        w = Writer(self.texts, language_of(text), self._typesetter.fonts, dice)
        paragraphs = [call("par", w.text("paragraph", line)) for line in text.splitlines()]
        pdf = self._typesetter.checked_pdf(w.page(paragraphs, PAPERS[0][0], None, 50.0))
        return Rendering(cast(Array, open_inputs(pdf, colour=False, pdf_text=False)[0]()), text)


def _first_page(pdf: bytes) -> PageInput:
    return cast(PageInput, open_inputs(pdf, colour=False, pages="1")[0]())
