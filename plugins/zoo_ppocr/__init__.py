"""PaddlePaddle's PP-OCRv6 weights, run by the zoo's own pipeline."""

from zoo import hookimpl

ZOO_API = 1


@hookimpl
def zoo_architectures() -> dict[str, str]:
    return {
        "ppocr-det": "zoo_ppocr.detector:Detector",
        "ppocr-rec": "zoo_ppocr.recognizer:Recognizer",
    }
