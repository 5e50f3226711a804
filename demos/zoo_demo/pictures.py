"""Images at a size that suits a browser."""

import base64
import io
import tempfile
from pathlib import Path

from PIL import Image

from zoo.arrays import Array
from zoo.geometry import resize

#: A long screenshot stays legible.
LARGEST = (2400, 16384)
PREVIEW = (720, 480)


def for_screen(pixels: Array, largest: tuple[int, int] = LARGEST) -> Image.Image:
    size = pixels.shape[1], pixels.shape[0]
    zoom = min(most / side for most, side in zip(largest, size, strict=True))
    return Image.fromarray(resize(pixels, *(max(1, round(side * zoom)) for side in size)) if zoom < 1 else pixels)


def as_file(pixels: Array, folder: Path) -> str:
    """A JPEG, because the WebP that Gradio would make takes as long as reading the page."""
    path = Path(tempfile.mkdtemp(dir=folder), "picture.jpg")
    for_screen(pixels).convert("RGB").save(path, quality=90, subsampling=0)
    return str(path)


def as_data_url(pixels: Array) -> str:
    file = io.BytesIO()
    for_screen(pixels, PREVIEW).save(file, "WEBP")
    return f"data:image/webp;base64,{base64.b64encode(file.getvalue()).decode()}"
