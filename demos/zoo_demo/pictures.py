"""Images at a size that suits a browser."""

import base64
import io

from PIL import Image

from zoo.arrays import Array

#: The height is WebP's limit, which a long screenshot can pass.
LARGEST = (2400, 16383)
PREVIEW = (720, 480)


def for_screen(pixels: Array, largest: tuple[int, int] = LARGEST) -> Image.Image:
    image = Image.fromarray(pixels)
    image.thumbnail(largest)
    return image


def as_data_url(pixels: Array) -> str:
    file = io.BytesIO()
    for_screen(pixels, PREVIEW).save(file, "WEBP")
    return f"data:image/webp;base64,{base64.b64encode(file.getvalue()).decode()}"
