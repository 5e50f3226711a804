"""A third party's plugin with tasks of its own. Its models need no weights, so their answers are exact."""

import threading
import time
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

import numpy as np

import zoo
from zoo.formats import Format
from zoo.results import Classification, Line, Page, Result

ZOO_API = 1


@zoo.hookimpl
def zoo_architectures():
    return {f"guest-{name.lower()}": f"zoo_guest:{name}" for name in ("Meter", "Echo", "Sorter", "Stamper", "Reader")}


@zoo.hookimpl
def zoo_tasks():
    return {"ink-cover": "zoo_guest:InkCover", "echoing": "zoo_guest:Echoing", "unloadable": "zoo_guest:Missing"}


@zoo.hookimpl
def zoo_formats():
    return {"per-mille": "zoo_guest:PerMille"}


@zoo.hookimpl
def zoo_registry():
    return Path(__file__).with_name("registry.yaml")


@dataclass
class Cover(Result):
    share: float

    def __str__(self):
        return f"{self.share:.0%} ink"


@dataclass
class Reply(Result):
    backwards: str
    batch: int

    def __str__(self):
        return self.backwards


class PerMille(Format):
    name = "per-mille"
    suffix = ".ink"
    media_type = "text/x-ink"
    caption = "Per mille"
    result_class = Cover

    def chunks(self, predictions):
        for _, cover in predictions:
            yield f"{cover.share * 1000:.0f}‰".encode()


class InkCover(zoo.Task):
    """See how much of a picture is <b>ink</b>."""

    name = "ink-cover"
    result_class = Cover

    def examples(self, count):
        return [zoo.Sample(np.tile(np.arange(4) >= inked, (4, 1)), inked / 4) for inked in range(count)]


class Echoing(zoo.Task):
    name = "echoing"
    input_kind = "text"


class Meter(zoo.Model):
    task_name = "ink-cover"
    config_class = zoo.Config
    batch_size = 4

    def predict_batch(self, inputs):
        return [Cover(float((image < 128).mean())) for image in inputs]


class Echo(zoo.Model):
    """Crashes on "crash", refuses "refuse", and holds "hold FILE" until that file exists."""

    task_name = "echoing"
    config_class = zoo.Config
    batch_size = 8

    def predict_batch(self, inputs):
        for text in inputs:
            if text == "crash":
                raise RuntimeError("a secret")
            if text == "refuse":
                raise zoo.ZooError("not that")
            if text.startswith("hold "):
                release = Path(text.removeprefix("hold "))
                release.with_name(f"held-{threading.get_ident()}").touch()
                while not release.exists():
                    time.sleep(0.01)
        return [Reply(text[::-1], len(inputs)) for text in inputs]


class Sorter(zoo.Model):
    """Gives each text itself as its label."""

    task_name = "text-classification"
    config_class = zoo.Config

    def predict_batch(self, inputs):
        return [Classification(text, 0.75, {text: 0.75, "other": 0.25}) for text in inputs]


class Ink(Enum):
    BLACK = "black"
    GREY = "grey"


class StampConfig(zoo.Config):
    serial: int = 12345678901234567891
    ink: Ink = Ink.BLACK


class Stamper(zoo.Generator):
    """Labels each sample with its settings."""

    config_class = StampConfig

    def draw_sample(self, rng):
        return zoo.Sample(np.zeros((8, 40), np.uint8), f"{self.config.serial} {self.config.ink.value}")


class Reader(zoo.Model):
    task_name = "ocr"
    config_class = zoo.Config

    def predict_batch(self, inputs):
        line = Line("=1+1 <b>你好</b>", 0.5, [[1, 1], [30, 1], [30, 9], [1, 9]])
        # A black image also has a line that is not read.
        return [Page(*image.shape[::-1], [line], unread=[] if image.any() else [line.polygon]) for image in inputs]
