"""The one image reader: paths, bytes, Pillow images and arrays become upright 8-bit arrays."""

import io
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TypeAlias

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from zoo.arrays import Array
from zoo.errors import ZooError

ImageSource: TypeAlias = str | os.PathLike[str] | bytes | Image.Image | Array

MAX_PIXELS = 80_000_000  # An A3 page at 600 dpi has 70 million.
MAX_PAGES = 10_000
SUFFIXES = frozenset(
    [".bmp", ".gif", ".heic", ".heif", ".jpeg", ".jpg", ".pbm", ".pgm", ".png", ".ppm", ".tif", ".tiff", ".webp"]
)
# Named, because Pillow would hand some other formats to outside programs.
FORMATS = ("PNG", "JPEG", "BMP", "GIF", "PPM", "TIFF", "WEBP")
PDF_HEAD = 1024
PDF_START = re.compile(rb"(\xef\xbb\xbf)?\s*%PDF-")


def source_name(source: object) -> str:
    if isinstance(source, str | os.PathLike):
        return str(source)
    return "<bytes>" if isinstance(source, bytes) else "<image>"


def read_image(source: ImageSource, *, colour: bool = True, page: int = 0) -> Array:
    """One image as a viewer shows it: RGB (height, width, 3), or grey (height, width) without `colour`."""
    if isinstance(source, np.ndarray):
        return _from_array(source, colour)
    with opened_image(source) as image:
        if page:
            image.seek(page)
        check_size(*image.size, source_name(source))
        if image is source:
            image = ImageOps.exif_transpose(image)
        else:
            if not colour:
                image.draft("L", None)  # A JPEG then skips its colour planes.
            image.load()
            ImageOps.exif_transpose(image, in_place=True)
        return _pixels(image, colour)


def open_pages(source: ImageSource, *, colour: bool) -> list[Callable[[], Array]]:
    """A function for each page that decodes it, so that a long document is never in memory whole."""
    count, pdf = 1, is_pdf(source)
    if pdf:
        from zoo.formats.pdf_pages import count_pages, render_page

        count = count_pages(source)
    elif not isinstance(source, np.ndarray | Image.Image):
        with opened_image(source) as image:
            if image.format == "TIFF":  # The further frames of a GIF or a phone's JPEG are not pages.
                count = getattr(image, "n_frames", 1)
    if count > MAX_PAGES:
        raise ZooError(f"{source_name(source)} has {count:,} pages; the limit is {MAX_PAGES:,}.")
    if pdf:
        return [partial(render_page, source, page, colour) for page in range(count)]
    return [partial(read_image, source, colour=colour, page=page) for page in range(count)]


def is_pdf(source: object) -> bool:
    """By content, since uploads and bytes have no telling name."""
    if isinstance(source, str | os.PathLike):
        try:
            with Path(source).open("rb") as file:
                source = file.read(PDF_HEAD)
        except (OSError, ValueError):  # The image reader says what is wrong with it.
            return False
    return isinstance(source, bytes) and PDF_START.match(source[:PDF_HEAD]) is not None


def check_size(width: int, height: int, name: str) -> None:
    if not width or not height:
        raise ZooError(f"{name} has no pixels.")
    if width * height > MAX_PIXELS:
        raise ZooError(f"{name} is {width:,}×{height:,}; the limit is {MAX_PIXELS:,} pixels.")


def encode_image(image: Array, suffix: str = ".png") -> bytes:
    pixels = cv2.cvtColor(image, cv2.COLOR_RGB2BGR) if image.ndim == 3 else image
    return cv2.imencode(suffix, pixels)[1].tobytes()


@contextmanager
def opened_image(source: object) -> Iterator[Image.Image]:
    """The undecoded image. What Pillow raises while it is in use becomes an error naming the file."""
    name = source_name(source)
    if not isinstance(source, str | os.PathLike | bytes | Image.Image):
        raise ZooError(f"Expected an image (a path, bytes, a Pillow image or an array), not {type(source).__name__}.")
    try:
        if isinstance(source, Image.Image):
            yield source
            return
        with io.BytesIO(source) if isinstance(source, bytes) else Path(source).open("rb") as file:
            start = file.read(8)
            if not start:
                raise ZooError(f"{name} is empty.")
            if is_pdf(start):
                raise ZooError(f"{name} is a PDF, and this takes images. The model 'ocr' reads PDFs.")
            formats: tuple[str, ...] = FORMATS
            if start[4:] == b"ftyp":
                import pillow_heif

                pillow_heif.register_heif_opener()
                formats = ("HEIF",)
            yield Image.open(file, formats=formats)
    except UnidentifiedImageError:
        raise ZooError(f"{name} is not an image in a known format.") from None
    except Image.DecompressionBombError:
        raise ZooError(f"{name} is too large; the limit is {MAX_PIXELS:,} pixels.") from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError) as error:
        raise ZooError(f"Cannot read {name}: {getattr(error, 'strerror', None) or error}.") from None


def _pixels(image: Image.Image, colour: bool) -> Array:
    if image.mode.startswith(("I", "F")):
        # Deep images often use only part of their range, and Pillow's conversion clips at 255.
        deep = np.nan_to_num(np.asarray(image, np.float32)).clip(0)
        image = Image.fromarray((deep * (255 / (deep.max() or 1))).round().astype(np.uint8))
    elif image.has_transparency_data:
        image = _flatten(image.convert("RGBA"))
    mode = "RGB" if colour else "L"
    return np.asarray(image if image.mode == mode else image.convert(mode))


def _flatten(image: Image.Image) -> Image.Image:
    """Lay a transparent image on a ground that its ink shows against."""
    counts = image.convert("L").histogram(image.getchannel("A"))
    dark, light = sum(counts[:128]), sum(counts[128:])
    if light <= 0.02 * dark or dark + light > 0.6 * image.width * image.height:
        ground = "white"
    else:
        ground = "black" if dark <= 0.02 * light else "grey"
    return Image.alpha_composite(Image.new("RGBA", image.size, ground), image)


def _from_array(array: Array, colour: bool) -> Array:
    if array.ndim == 3 and array.shape[2] == 1:
        array = array[..., 0]
    if array.ndim not in (2, 3) or (array.ndim == 3 and array.shape[2] > 4) or array.dtype.kind not in "biuf":
        raise ZooError(f"An image array holds numbers as (height, width[, 3]), not {array.dtype} {array.shape}.")
    check_size(array.shape[1], array.shape[0], "<image>")
    if array.dtype != np.uint8:
        values = np.nan_to_num(array.astype(np.float32)).clip(0)
        peak = float(values.max())
        array = (values * (255 if peak <= 1 else 255 / max(peak, 255))).round().astype(np.uint8)
    if array.ndim == 2:
        return cv2.cvtColor(array, cv2.COLOR_GRAY2RGB) if colour else array
    if array.shape[2] == 3:
        return array if colour else cv2.cvtColor(array, cv2.COLOR_RGB2GRAY)
    return _pixels(Image.fromarray(array), colour)
