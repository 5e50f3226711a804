"""The OCR pipeline: a detector, a recogniser, then reading order."""

from zoo import hookimpl

ZOO_API = 1


@hookimpl
def zoo_architectures() -> dict[str, str]:
    return {"ocr": "zoo_ocr.model:OCR"}
