"""Drawing labelled images."""

from zoo.arrays import Array
from zoo.images import read_image
from zoo.models.task import Task
from zoo.results import Rendering


class Generation(Task):
    name = "generation"
    input_kind = "text"

    def draw(self, source: str, result: Rendering) -> list[Array]:
        return [read_image(result.image)]
