"""Images at a size that suits a browser."""

from PIL import Image

from zoo.arrays import Array

#: The height is WebP's limit, which a long screenshot can pass.
LARGEST = (2400, 16383)


def for_screen(pixels: Array) -> Image.Image:
    image = Image.fromarray(pixels)
    image.thumbnail(LARGEST)
    return image
