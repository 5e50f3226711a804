"""An image as a PDF page, with no loss: a JPEG keeps its own bytes, and all else is compressed losslessly."""

import io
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


def scan_as_pdf(source: ImageSource, page: int) -> bytes:
    """A PDF of one page. The caller holds the PDFium lock."""
    dpi, jpeg = 0.0, None
    if not isinstance(source, np.ndarray | Image.Image):
        with opened_image(source) as image:
            image.seek(page)
            dpi, size = float(image.info.get("dpi", (0,))[0]), image.size
            upright = image.getexif().get(ExifTags.Base.Orientation, 1) == 1
            if image.format == "JPEG" and image.mode in ("L", "RGB") and upright:
                jpeg = source if isinstance(source, bytes) else Path(source).read_bytes()

    document, file = pdfium.PdfDocument.new(), io.BytesIO()
    try:
        picture = pdfium.PdfImage.new(document)
        if jpeg:
            picture.load_jpeg(io.BytesIO(jpeg), inline=True)
        else:
            pixels = read_image(source, page=page)
            grey = all(np.array_equal(pixels[..., 0], pixels[..., plane]) for plane in (1, 2))
            bitmap = pdfium.PdfBitmap.from_pil(Image.fromarray(pixels[..., 0] if grey else pixels))
            picture.set_bitmap(bitmap)
            size = bitmap.width, bitmap.height
            bitmap.close()
        dpi = max(dpi if dpi >= LEAST_SCAN_DPI else min(size) / A4_INCHES, max(size) / LONGEST_PAGE_INCHES, 72)
        width, height = (side * POINTS_PER_INCH / dpi for side in size)
        picture.set_matrix(pdfium.PdfMatrix().scale(width, height))
        sheet = document.new_page(width, height)
        sheet.insert_obj(picture)
        sheet.gen_content()
        document.save(file)
    finally:
        document.close()
    return file.getvalue()
