"""What the tasks that take whole pages share."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from zoo.arrays import Array
from zoo.images import SUFFIXES, ImageSource, PageLoader, open_pages
from zoo.models.examples import drawn_pages
from zoo.models.task import Task
from zoo.results import Polygon, polygon_of


class PagedTask(Task):
    suffixes = SUFFIXES | {".pdf"}
    paged = True
    example_folder = Path(__file__).parents[1] / "examples/pages"
    picture_first = True
    examples = staticmethod(drawn_pages)

    def open(self, source: ImageSource, colour: bool) -> Sequence[PageLoader]:
        return open_pages(source, colour=colour)

    def finish(self, load: PageLoader, result: Any) -> Any:
        """A fax is read in its true proportions, and its polygons are given in the pixels of its file."""
        result.page = load.number
        return result if load.stretch == (1, 1) else self.scaled(result, 1 / np.array(load.stretch))

    def scaled(self, result: Any, factors: Array) -> Any:
        """A page's result, with x and y multiplied by `factors`."""
        raise NotImplementedError

    def draw_page(self, image: Array, result: Any) -> Array:
        raise NotImplementedError

    def draw(self, source: ImageSource, result: Any) -> list[Array]:
        return list(self.pictures(source, result))

    def pictures(self, source: ImageSource, result: Any) -> Iterator[Array]:
        loaders = self.open(source, True)
        for page in result.by_page():
            image = (load := loaders[page.page - 1])()
            yield self.draw_page(image, self.scaled(page, np.array(load.stretch)))


def scaled_polygon(polygon: Polygon, factors: Array) -> Polygon:
    return polygon_of(np.array(polygon) * factors)
