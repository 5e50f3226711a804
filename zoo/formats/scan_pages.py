"""An image as a PDF page, with no loss: a JPEG is not encoded again, and all else is compressed losslessly."""

import io
import re
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
from PIL import ExifTags, Image

from zoo.formats.pdf_pages import POINTS_PER_INCH
from zoo.images import ImageSource, opened_image, read_image

#: Cameras and screens claim less than this, which says nothing of the paper's size.
LEAST_SCAN_DPI = 100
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


def scan_as_pdf(source: ImageSource, page: int) -> bytes:
    """A PDF of one page. The caller holds the PDFium lock."""
    dpi, jpeg, orientation, colour = 0.0, None, 1, True
    if not isinstance(source, np.ndarray | Image.Image):
        with opened_image(source) as image:
            image.seek(page)
            dpi, size, colour = float(image.info.get("dpi", (0,))[0]), image.size, image.mode not in ("1", "L")
            if image.format in ("JPEG", "MPO") and image.mode in ("L", "RGB"):  # MPO is a phone's JPEG.
                jpeg = _picture_alone(source if isinstance(source, bytes) else Path(source).read_bytes())
                orientation = image.getexif().get(ExifTags.Base.Orientation, 1)

    document, file = pdfium.PdfDocument.new(), io.BytesIO()
    try:
        picture = pdfium.PdfImage.new(document)
        if jpeg:
            picture.load_jpeg(io.BytesIO(jpeg), inline=True)
        else:
            pixels = read_image(source, colour=colour, page=page)
            grey = colour and all(np.array_equal(pixels[..., 0], pixels[..., plane]) for plane in (1, 2))
            bitmap = pdfium.PdfBitmap.from_pil(Image.fromarray(pixels[..., 0] if grey else pixels))
            picture.set_bitmap(bitmap)
            size = bitmap.width, bitmap.height
            bitmap.close()
        dpi = max(dpi if dpi >= LEAST_SCAN_DPI else min(size) / A4_INCHES, max(size) / LONGEST_PAGE_INCHES, 72)
        turn = pdfium.PdfMatrix(*UPRIGHT.get(orientation, ()))
        width, height = (side * POINTS_PER_INCH / dpi for side in (size if turn.a else size[::-1]))
        picture.set_matrix(turn.scale(width, height))
        sheet = document.new_page(width, height)
        sheet.insert_obj(picture)
        sheet.gen_content()
        document.save(file)
    finally:
        document.close()
    return file.getvalue()


def _picture_alone(jpeg: bytes) -> bytes:
    """Without EXIF, which may say where a photo was taken, and without the previews or video that phones append."""
    kept, start = [jpeg[:2]], 2
    while (segment := SEGMENT.search(jpeg, start)) and segment[1] != START_OF_SCAN:
        start = segment.start(2) + int.from_bytes(segment[2])
        if segment[1] not in METADATA:
            kept.append(jpeg[segment.start() : start])
    return b"".join([*kept, *jpeg[start:].partition(END_OF_IMAGE)[:2]])
