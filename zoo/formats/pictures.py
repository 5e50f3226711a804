"""The annotated picture."""

from collections.abc import Iterable, Iterator
from itertools import islice

from zoo.errors import ZooError
from zoo.formats.base import Format, Prediction
from zoo.images import encode_image


class Pictures(Format):
    """What `Task.draw` makes, as PNG."""

    name = "png"
    suffix = ".png"
    media_type = "image/png"
    binary = True

    def chunks(self, predictions: Iterable[Prediction]) -> Iterator[bytes]:
        pictures = list(islice((picture for pair in predictions for picture in self.task.pictures(*pair)), 2))
        if len(pictures) > 1:
            raise ZooError("A picture shows one page, and there are more. Give --out a folder.")
        yield from map(encode_image, pictures)
