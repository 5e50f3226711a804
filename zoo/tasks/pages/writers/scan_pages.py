"""An image as a PDF page, with no loss: a JPEG is not encoded again, and all else is compressed losslessly."""

import re
import zlib
from pathlib import Path

import numpy as np
import pikepdf
from pikepdf import Name
from PIL import ExifTags, Image

from zoo.arrays import Array
from zoo.images import ImageSource, opened_image, read_frame, resolution
from zoo.images.pdf import POINTS_PER_INCH

#: A page of unknown resolution gets the width of A4.
A4_INCHES = 8.27
LONGEST_PAGE_INCHES = 200
#: For each EXIF orientation, the matrix that turns the unit square upright.
UPRIGHT = {
    2: (-1, 0, 0, 1, 1, 0),
    3: (-1, 0, 0, -1, 1, 1),
    4: (1, 0, 0, -1, 0, 1),
    5: (0, -1, -1, 0, 1, 1),
    6: (0, -1, 1, 0, 0, 1),
    7: (0, 1, 1, 0, 0, 0),
    8: (0, 1, -1, 0, 1, 0),
}
SEGMENT = re.compile(rb"\xff([\xc0-\xfe])(..)", re.DOTALL)
START_OF_SCAN, END_OF_IMAGE = b"\xda", b"\xff\xd9"
#: APP1 to APP13, APP15 and comments. The other two APPs tell a decoder what the colours mean.
METADATA = bytes([*range(0xE1, 0xEE), 0xEF, 0xFE])


def add_scan(pdf: pikepdf.Pdf, source: ImageSource, frame: int) -> pikepdf.Page:
    """Append one frame of an image to `pdf`, as a page in its true proportions."""
    jpeg, orientation, colour, dpi = None, 1, True, None
    if not isinstance(source, np.ndarray | Image.Image):
        with opened_image(source) as image:
            image.seek(frame)
            dpi, size, colour = resolution(image), image.size, image.mode not in ("1", "L")
            if image.format in ("JPEG", "MPO") and image.mode in ("L", "RGB"):  # MPO is a phone's JPEG.
                jpeg = _picture_alone(source if isinstance(source, bytes) else Path(source).read_bytes())
                orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
    if jpeg:
        picture = _image_object(pdf, jpeg, Name.DCTDecode, size, colour)
    else:
        pixels, dpi = read_frame(source, frame, colour)
        picture, size = _lossless(pdf, pixels), pixels.shape[1::-1]

    turn = pikepdf.Matrix(*UPRIGHT.get(orientation, ()))
    inches = np.divide(size if turn.a else size[::-1], dpi or max(min(size) / A4_INCHES, POINTS_PER_INCH))
    width, height = (inches * POINTS_PER_INCH * min(1, LONGEST_PAGE_INCHES / inches.max())).round(4).tolist()
    page = pdf.add_blank_page()
    page.MediaBox = pikepdf.Array([0, 0, width, height])
    page.add_resource(picture, Name.XObject, Name.Scan)
    page.Contents = pdf.make_stream(b"q %s cm /Scan Do Q" % (turn @ pikepdf.Matrix().scaled(width, height)).encode())
    return page


def _lossless(pdf: pikepdf.Pdf, pixels: Array) -> pikepdf.Stream:
    """In no more colours and bits than the pixels use."""
    if pixels.ndim == 3 and all(np.array_equal(pixels[..., 0], pixels[..., plane]) for plane in (1, 2)):
        pixels = pixels[..., 0]
    bilevel = pixels.ndim == 2 and not ((pixels > 0) & (pixels < 255)).any()
    data = zlib.compress((np.packbits(pixels, axis=1) if bilevel else pixels).tobytes())
    return _image_object(pdf, data, Name.FlateDecode, pixels.shape[1::-1], pixels.ndim == 3, 1 if bilevel else 8)


def _image_object(
    pdf: pikepdf.Pdf, data: bytes, coding: Name, size: tuple[int, int], colour: bool, bits: int = 8
) -> pikepdf.Stream:
    return pdf.make_stream(
        data,
        Type=Name.XObject,
        Subtype=Name.Image,
        Filter=coding,
        Width=size[0],
        Height=size[1],
        ColorSpace=Name.DeviceRGB if colour else Name.DeviceGray,
        BitsPerComponent=bits,
    )


def _picture_alone(jpeg: bytes) -> bytes:
    """Without EXIF, which may say where a photo was taken, and without the previews or video that phones append."""
    kept, start = [jpeg[:2]], 2
    while (segment := SEGMENT.search(jpeg, start)) and segment[1] != START_OF_SCAN:
        start = segment.start(2) + int.from_bytes(segment[2])
        if segment[1] not in METADATA:
            kept.append(jpeg[segment.start() : start])
    return b"".join([*kept, *jpeg[start:].partition(END_OF_IMAGE)[:2]])
