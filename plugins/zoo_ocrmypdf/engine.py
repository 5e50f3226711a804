"""What OCRmyPDF asks of an engine, for one page's image at a time."""

import logging
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from ocrmypdf import OcrEngine, OcrOptions, OrientationConfidence
from PIL import Image

import zoo
from zoo.formats import render
from zoo.results import Document, Page
from zoo.tasks.recognition import text_only_pdf
from zoo_ocrmypdf.angles import orientation, skew

DEFAULT_MODEL = "ocr"


def model_for(options: OcrOptions) -> zoo.Model[Any]:
    return _load(str(getattr(options, "zoo_model", DEFAULT_MODEL)))


@lru_cache(1)
def _load(name: str) -> zoo.Model[Any]:
    model = zoo.load(name)
    if model.task_name != "ocr":
        raise zoo.ZooError(f"--zoo-model must read whole pages, as 'ocr' does, and {name} does {model.task_name}.")
    model.check_ready()
    return model


class ZooEngine(OcrEngine):
    @staticmethod
    def version() -> str:
        return version("plugzoo")

    @staticmethod
    def creator_tag(options: OcrOptions) -> str:
        return str(ZooEngine())

    def __str__(self) -> str:
        return f"plugzoo {self.version()}"

    @staticmethod
    def languages(options: OcrOptions) -> set[str]:
        """Empty, so that any `--language` passes: a model reads its whole alphabet, and reports what it cannot."""
        return set()

    @staticmethod
    def get_orientation(input_file: Path, options: OcrOptions) -> OrientationConfidence:
        return orientation(model_for(options), input_file)

    @staticmethod
    def get_deskew(input_file: Path, options: OcrOptions) -> float:
        return skew(model_for(options), input_file)

    @staticmethod
    def generate_hocr(input_file: Path, output_hocr: Path, output_text: Path, options: OcrOptions) -> None:
        document = _read(input_file, output_text, options)
        output_hocr.write_bytes(render("hocr", model_for(options).task, [(input_file, document)]))

    @staticmethod
    def generate_pdf(input_file: Path, output_pdf: Path, output_text: Path, options: OcrOptions) -> None:
        [page] = _read(input_file, output_text, options).pages
        # OCRmyPDF stretches the layer over the page, but first clips it to the page's unturned box.
        # A small one survives that on pages that are stored on their side.
        output_pdf.write_bytes(text_only_pdf(page, size=72))


def _read(image: Path, sidecar: Path, options: OcrOptions) -> Document:
    if options.tesseract.timeout == 0:  # OCRmyPDF's documented way to process pages without reading them.
        with Image.open(image) as opened:
            document = Document([Page(*opened.size, [])])
    else:
        document = model_for(options).predict(image)
    if warning := document.warning():
        logging.getLogger("ocrmypdf.zoo").warning(warning)  # Below OCRmyPDF's logger, which adds the page's number.
    sidecar.write_bytes(render("text", model_for(options).task, [(image, document)]))
    return document
