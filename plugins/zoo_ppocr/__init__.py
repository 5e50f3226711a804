"""PaddlePaddle's PP-OCRv6 weights, run by the zoo's own pipeline."""

from zoo import Entry, hookimpl
from zoo_ppocr.files import GRAPH, SETTINGS, local_copy

ZOO_API = 1


@hookimpl
def zoo_architectures() -> dict[str, str]:
    return {
        "ppocr-det": "zoo_ppocr.detector:Detector",
        "ppocr-rec": "zoo_ppocr.recognizer:Recognizer",
    }


@hookimpl
def zoo_files(entry: Entry) -> list[str]:
    repository = entry.config.get("repository", "")
    folder = local_copy(repository, entry.config.get("folder")) if repository else None
    place = folder if folder and (folder / GRAPH).is_file() else repository
    return [f"{place}/{GRAPH}", f"{place}/{SETTINGS}"]
