"""The OCR pipeline: a detector, a recogniser, then reading order."""

from zoo import hookimpl

ZOO_API = 1


@hookimpl
def zoo_architectures() -> dict[str, str]:
    return dict.fromkeys(("ocr", "ppocr"), "zoo_ocr.model:OCR")  # Users' registries of format 1 may name either.
