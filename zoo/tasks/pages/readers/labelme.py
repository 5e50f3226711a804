"""labelme: a JSON file for each image, whose shapes are labelled with their text."""

import base64
from pathlib import Path, PureWindowsPath
from typing import Any

import numpy as np

from zoo.errors import ZooError
from zoo.geometry import rectangle
from zoo.samples import Region, Sample
from zoo.tasks.pages.readers.image_paths import ImageIndex
from zoo.tasks.pages.readers.regions import make_region, page_label, upright

NOT_BOXES = ("point", "points", "line", "linestrip", "circle", "mask")


def read_labelme(content: dict[str, Any], path: Path, pictures: ImageIndex) -> list[Sample]:
    try:
        shapes = [shape for shape in content["shapes"] if shape.get("shape_type") not in NOT_BOXES]
        regions = [_region(shape, text, path) for shape, text in zip(shapes, _texts(shapes), strict=True)]
        image: Path | bytes
        try:
            image = pictures.find([path.stem, PureWindowsPath(content.get("imagePath") or "").stem], path)
        except ZooError:
            if not content.get("imageData"):
                raise
            image = base64.b64decode(content["imageData"])
    except (ValueError, KeyError, TypeError, AttributeError):
        raise ZooError(f'{path}: expected labelme\'s "shapes", each with a "label" and its "points".') from None
    return [Sample(image, page_label(regions), str(path))]


def _texts(shapes: list[dict[str, Any]]) -> list[str]:
    """Some label each shape with a class, such as "text" or "date", and type what it says as its description."""
    labels, descriptions = [shape["label"] for shape in shapes], [shape.get("description") or "" for shape in shapes]
    classes = all(descriptions) and len(set(labels)) < len(set(descriptions))
    return [text if classes or label == "text" else label for label, text in zip(labels, descriptions, strict=True)]


def _region(shape: dict[str, Any], text: str, path: Path) -> Region:
    # labelme keeps it among the shape's flags, and X-AnyLabeling beside them.
    difficult = (shape | (shape.get("flags") or {})).get("difficult") in (True, "true")
    try:
        points = np.array(shape["points"], float)
        if shape.get("shape_type") == "rectangle":
            points = rectangle(*points.min(axis=0), *points.max(axis=0))
        return upright(make_region(points, text, difficult))
    except (ValueError, TypeError):
        raise ZooError(f"{path}: the points of the shape {text!r} make no rectangle or polygon.") from None
