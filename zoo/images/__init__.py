"""The one image reader: paths, bytes, Pillow images and arrays become upright 8-bit arrays."""

import io
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias, TypeGuard

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps, JpegImagePlugin, TiffImagePlugin, UnidentifiedImageError

from zoo.arrays import Array
from zoo.errors import ZooError, require_extra
from zoo.images.limits import MAX_PIXELS, Resolution, check_page_count, check_size, source_name
from zoo.images.pixels import as_grey, as_pixels
from zoo.images.plain_files import read_plain

__all__ = ["MAX_PIXELS", "SUFFIXES", "ImageSource", "Resolution", "encode_image", "read_image", "source_name"]

#: A file's path, its content, a Pillow image or an array. A PyTorch tensor counts as an array.
ImageSource: TypeAlias = str | os.PathLike[str] | bytes | Image.Image | Array
Decoder: TypeAlias = Callable[[], tuple[Array, Resolution | None]]

#: Named, because Pillow would hand some other formats to outside programs.
FORMATS = {
    "PNG": ".png .apng",
    "JPEG": ".jpg .jpeg .jpe .jfif .jif .mpo",
    "BMP": ".bmp .dib",
    "GIF": ".gif",
    "PPM": ".pnm .pbm .pgm .ppm",
    "TIFF": ".tif .tiff",
    "WEBP": ".webp",
    "JPEG2000": ".jp2 .j2k .j2c .jpc .jpf .jpx",
    "AVIF": ".avif",
    "HEIF": ".heic .heif .hif",
}
#: The endings of the image files that are read.
SUFFIXES = frozenset(" ".join(FORMATS.values()).split())
ONE_PAGE = tuple(SUFFIXES - set(FORMATS["TIFF"].split()))
#: Viewers look this far for the start of a PDF.
PDF_HEAD = 1024
#: Cameras and screens claim less than this, which says nothing of the paper's size.
LEAST_SCAN_DPI = 100
#: The pixels of a fax are up to this many times as tall as wide, or as wide as tall. More is a false claim.
MAX_STRETCH = 4.5
#: Bicubic resizing leaves a tensor's values outside their range by up to about this share.
OVERSHOOT = 0.25


@dataclass
class PageLoader:
    """Calling it decodes one page in its true proportions, and fills in `dpi` and `stretch`."""

    #: Counted from 1.
    number: int
    decode: Decoder
    dpi: Resolution | None = None
    #: How much wider and taller the decoded page is than the file's own pixels.
    stretch: tuple[float, float] = (1, 1)

    def __call__(self) -> Array:
        pixels, self.dpi = self.decode()
        if not self.dpi or max(self.dpi) < 1.05 * min(self.dpi):
            return pixels
        size = pixels.shape[1::-1]
        width, height = (round(side * max(self.dpi) / dpi) for side, dpi in zip(size, self.dpi, strict=True))
        self.stretch = width / size[0], height / size[1]
        return cv2.resize(pixels, (width, height), interpolation=cv2.INTER_LINEAR)


def read_image(source: ImageSource, *, colour: bool = True, page: int | None = 0, least_side: int = 0) -> Array:
    """One image as a viewer shows it: RGB (height, width, 3), or grey (height, width) without `colour`.

    With `page=None`, a file of several pages is refused. With `least_side`, a large JPEG is decoded more quickly,
    at a fraction of its size that leaves its longer side at least so long.
    """
    if _is_array(source):
        return _from_array(source, colour)
    if not page and (pixels := read_plain(source, colour)) is not None:
        return pixels
    with opened_image(source) as image:
        frames = [0] if image is source else _page_frames(image, source)
        if page is None and len(frames) > 1:
            raise ZooError(f"{source_name(source)} has {len(frames)} pages, and this takes one image. 'ocr' reads all.")
        page = page or 0
        if frame := frames[page] if page < len(frames) else page:
            image.seek(frame)
        return _decode(image, source, colour, least_side)


def read_frame(source: ImageSource, frame: int, colour: bool) -> tuple[Array, Resolution | None]:
    """One of `frames_of`, and its resolution."""
    if _is_array(source):
        return _from_array(source, colour), None
    with opened_image(source) as image:
        if frame:
            image.seek(frame)
        check_size(*image.size, source_name(source))
        if dpi := resolution(image):
            check_size(image.width, int(image.height * max(dpi) / min(dpi)), source_name(source))
        return _decode(image, source, colour), dpi


def open_pages(source: ImageSource, *, colour: bool) -> list[PageLoader]:
    """A function for each page that decodes it, so that a long document is never in memory whole."""
    decoders: list[Decoder]
    if is_pdf(source):
        from zoo.images.pdf import page_units, render_page

        decoders = [partial(render_page, source, page, unit, colour) for page, unit in enumerate(page_units(source))]
    else:
        decoders = [partial(read_frame, source, frame, colour) for frame in frames_of(source)]
    return [PageLoader(number, decode) for number, decode in enumerate(decoders, 1)]


def may_have_pages(source: ImageSource) -> bool:
    """Told without opening it, since a small image is decoded in little more time than its pages are counted."""
    if isinstance(source, str | os.PathLike):
        return not os.fspath(source).lower().endswith(ONE_PAGE)
    return isinstance(source, bytes) and not source.startswith((b"\x89PNG", b"\xff\xd8\xff"))


def first_page(source: ImageSource, *, colour: bool, least_side: int = 0) -> Array:
    """Of an image or a PDF."""
    if may_have_pages(source):
        return open_pages(source, colour=colour)[0]()
    return read_image(source, colour=colour, least_side=least_side)


def frames_of(source: ImageSource) -> list[int]:
    """The frames of an image that are its pages. A Pillow image is the frame that it is on."""
    if _is_array(source) or isinstance(source, Image.Image):
        return [0]
    with opened_image(source) as image:
        return _page_frames(image, source)


def _page_frames(image: Image.Image, source: object) -> list[int]:
    """The further frames of a GIF or a phone's JPEG are not pages, nor are a TIFF's thumbnails and masks."""
    if not isinstance(image, TiffImagePlugin.TiffImageFile) or image.n_frames == 1:
        return [0]
    check_page_count(image.n_frames, source)
    frames = []
    for frame in range(image.n_frames):
        image.seek(frame)
        tags = image.tag_v2
        if not tags.get(ExifTags.Base.NewSubfileType, 0) & 0b101 and tags.get(ExifTags.Base.SubfileType) != 2:
            frames.append(frame)
    image.seek(0)
    return frames or list(range(image.n_frames))


def resolution(image: Image.Image) -> Resolution | None:
    """What an undecoded image says of its resolution once upright, if a scanner could have said so."""
    if not image.format:  # Made from another, perhaps by resizing, and so it holds that one's figures.
        return None
    try:
        across, down = (round(float(dpi), 1) for dpi in image.info["dpi"])
    except (KeyError, TypeError, ValueError):
        return None
    if not (LEAST_SCAN_DPI <= max(across, down) < 100_000 and across and 1 / MAX_STRETCH < down / across < MAX_STRETCH):
        return None
    turned = across != down and image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
    return (down, across) if turned else (across, down)


def is_pdf(source: object) -> bool:
    """By content, since uploads and bytes have no telling name. Mail and web servers leave headers before it."""
    if not isinstance(source, str | os.PathLike | bytes):
        return False
    # The image reader says what is wrong with a file that does not open.
    with suppress(OSError, ValueError, Image.DecompressionBombError), _opened_file(source) as file:
        if b"%PDF-" in file.read(PDF_HEAD):
            try:
                _identify(file, source_name(source))  # An image's metadata may name the PDF that it came from.
            except UnidentifiedImageError:
                return True
    return False


def encode_image(image: Array, suffix: str = ".png") -> bytes:
    """The content of a file, from a grey or RGB image."""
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
        with _opened_file(source) as file:
            if not file.read(1):
                raise ZooError(f"{name} is empty.")
            yield _identify(file, name)
    except UnidentifiedImageError:
        if is_pdf(source):
            raise ZooError(f"{name} is a PDF, and this takes images. The model 'ocr' reads PDFs.") from None
        raise ZooError(f"{name} is not an image in a known format.") from None
    except Image.DecompressionBombError:
        raise ZooError(f"{name} is too large; the limit is {MAX_PIXELS:,} pixels.") from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError, RuntimeError) as error:
        raise ZooError(f"Cannot read {name}: {getattr(error, 'strerror', None) or error}.") from None


def _opened_file(source: str | os.PathLike[str] | bytes) -> BinaryIO:
    return io.BytesIO(source) if isinstance(source, bytes) else Path(source).open("rb")


def _identify(file: BinaryIO, name: str) -> Image.Image:
    file.seek(4)
    if file.read(4) != b"ftyp":
        return Image.open(file, formats=[kind for kind in FORMATS if kind not in ("AVIF", "HEIF")])
    with suppress(UnidentifiedImageError):
        return Image.open(file, formats=["AVIF"])
    require_extra("heic", f"Reading {name} as HEIC", "pillow_heif")
    import pillow_heif

    pillow_heif.register_heif_opener()
    return Image.open(file, formats=["HEIF"])


def _decode(image: Image.Image, source: object, colour: bool, least_side: int = 0) -> Array:
    check_size(*image.size, source_name(source))
    if image is source:
        return as_pixels(ImageOps.exif_transpose(image), colour)
    if isinstance(image, JpegImagePlugin.JpegImageFile):
        holds_rgb = image.info.get("adobe_transform") == 0 or image.layer[0][0] == ord("R")
        width, height = (max(1, side * least_side // max(image.size)) for side in image.size)
        # Y is the luminance, so no colours are converted.
        image.draft("RGB" if colour or holds_rgb else "YCbCr", (width, height) if least_side else None)
    image.load()
    ImageOps.exif_transpose(image, in_place=True)
    return as_pixels(image, colour)


def _is_array(source: object) -> TypeGuard[Array]:
    return isinstance(source, np.ndarray) or hasattr(source, "detach")  # A tensor, told without importing torch.


def _from_tensor(tensor: Any) -> Array:
    """Channels come first, as in torchvision, unless the shape says otherwise."""
    array: Array = (tensor.float() if tensor.is_floating_point() else tensor).numpy(force=True)
    if array.ndim == 4:
        raise ZooError(f"A tensor of shape {array.shape} is a batch. Give its images as a list: list(batch)")
    if array.size and array.min() < -OVERSHOOT * max(1, array.max()):
        raise ZooError("This tensor has negative values, so it looks normalised. Give 0 to 1, or 0 to 255.")
    if array.dtype.kind == "f" and array.size and array.max() < 1 + 2 * OVERSHOOT:
        array = array.clip(0, 1)
    channels_first = array.ndim == 3 and array.shape[0] <= 4 and array.shape[0] <= array.shape[2]
    return np.ascontiguousarray(array.transpose(1, 2, 0) if channels_first else array)


def _from_array(array: Array, colour: bool) -> Array:
    if not isinstance(array, np.ndarray):
        array = _from_tensor(array)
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
        return array if colour else as_grey(array)
    return as_pixels(Image.fromarray(array), colour)
