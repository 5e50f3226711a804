"""PP-OCR's two networks in the `ocr` pipeline."""

from typing import Any

import zoo
from zoo.arrays import Array
from zoo.models.base import Origin

#: Settings that go to both parts.
SHARED = ("folder", "runtime")


class Reader(zoo.Model[zoo.Config]):
    """Takes every setting of `ocr`. It cannot be saved or exported: the weights remain PaddlePaddle's files."""

    task_name = "ocr"
    config_class = zoo.Config

    def __init__(self, origin: Origin, config: dict[str, Any]) -> None:
        super().__init__(origin, {})
        settings = {key: value for key, value in config.items() if key not in SHARED}
        entries = {entry.name: entry for entry in zoo.list_models()}
        for part in ("detector", "recognizer"):
            entry = entries.get(str(config.get(part)))
            if entry and entry.architecture.startswith("ppocr-"):
                settings = {f"{part}.{key}": config[key] for key in SHARED if key in config} | settings
        pipeline: Any = zoo.load("ocr", device=origin.device, **settings)
        self._pipeline = pipeline
        self.config, self.parts, self.colour = pipeline.config, pipeline.parts, pipeline.colour

    def check_ready(self) -> None:
        self._pipeline.check_ready()

    def predict_batch(self, inputs: list[Array]) -> list[Any]:
        return list(self._pipeline.predict_batch(inputs))
