"""Drawing labelled images."""

from pathlib import Path

from zoo.arrays import Array
from zoo.images import read_image
from zoo.models.task import Task
from zoo.results import Rendering


class Generation(Task):
    """Draw labelled images to train on."""

    name = "generation"
    title = "Generators"
    result_class = Rendering
    example_folder = Path(__file__).with_name("examples") / "phrases"
    input_kind = "text"

    def draw(self, source: str, result: Rendering) -> list[Array]:
        return [read_image(result.image)]
