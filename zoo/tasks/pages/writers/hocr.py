"""hOCR 1.2: XHTML with the place of each page, line and word."""

import math
import re
from collections.abc import Iterable, Iterator
from html import escape
from itertools import count

import numpy as np

from zoo.formats.base import NOT_XML, Format, Prediction
from zoo.results import Block, Cell, Line, Page
from zoo.results.base import Placed

HEAD = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE html>
<html xmlns="http://www.w3.org/1999/xhtml">
<head>
<title>OCR results</title>
<meta http-equiv="Content-Type" content="text/html; charset=utf-8"/>
<meta name="ocr-system" content="plugzoo"/>
<meta name="ocr-capabilities" content="ocr_page ocr_carea ocr_par ocr_line ocrx_word ocrp_poly ocrp_wconf"/>
</head>
<body>
"""
#: How far down a line's box, which has margins, its letters stand: without descenders, and with.
BASELINES = (0.85, 0.71)
DESCENDER = re.compile(r"[gjpqyç()\[\]{}_руфβγζημξρφχψ]")
#: A PDF's own lines have tighter boxes.
PDF_BASELINE = 0.78


class Hocr(Format):
    name = "hocr"
    suffix = ".hocr"
    other_suffixes = (".html",)
    media_type = "text/vnd.hocr+html"
    caption = "hOCR"

    def chunks(self, predictions: Iterable[Prediction]) -> Iterator[bytes]:
        yield HEAD.encode()
        number = 0
        for _, document in predictions:
            before = number
            for page in document.pages:
                number = max(number + 1, before + page.page)  # A page that could not be read keeps its number.
                yield NOT_XML.sub("\ufffd", _page(page, number)).encode()
        yield b"</body>\n</html>\n"


def _page(page: Page, number: int) -> str:
    image = page.source.replace('"', '\\"')
    resolution = "; scan_res {:.0f} {:.0f}".format(*page.dpi) if page.dpi else ""
    title = escape(f'image "{image}"; bbox 0 0 {page.width} {page.height}; ppageno {number - 1}{resolution}')
    keys = (f"{number}_{place}" for place in count(1))
    blocks = "".join(_block(block, f"{number}_{place}", keys) for place, block in enumerate(page.all_blocks, 1))
    return f'<div class="ocr_page" id="page_{number}" title="{title}">\n{blocks}</div>\n'


def _block(block: Block, key: str, line_keys: Iterator[str]) -> str:
    """An area holds a paragraph, or one for each cell. Readers of hOCR know no more, so the kind is a property."""
    paragraphs = []
    for part in block.parts:
        place = (
            f"; x_cell {part.row} {part.column} {part.row_span} {part.column_span}" if isinstance(part, Cell) else ""
        )
        lines = "".join(_line(line, next(line_keys)) for line in part.lines)
        paragraphs.append(f'<p class="ocr_par" title="{_bbox(part)}{place}">\n{lines}</p>\n')
    title = f"{_bbox(block)}; x_kind {block.kind}" + f"; x_level {block.level}" * bool(block.level)
    return f'<div class="ocr_carea" id="block_{key}" title="{title}">\n{"".join(paragraphs)}</div>\n'


def _line(line: Line, key: str) -> str:
    words = "".join(
        f'<span class="ocrx_word" id="word_{key}_{place}" title="{_bbox(word)}; x_wconf {line.confidence * 100:.0f}">'
        f"{escape(word.text)}</span>{' ' * word.spaced}"
        for place, word in enumerate(line.words, 1)
    )
    corners = " ".join(f"{value:.0f}" for point in line.polygon for value in point)
    title = f"{_bbox(line)}; {_slant(line)}; poly {corners}"
    return f'<span class="ocr_line" id="line_{key}" title="{title}">{words}</span>\n'


def _slant(line: Line) -> str:
    """Quarter turns go into `textangle`, and the rest into the slope of `baseline`, which is measured once upright."""
    corners = np.array(line.polygon, float) @ (1, 1j)  # As complex numbers, which a product turns.
    depth = PDF_BASELINE if line.origin == "pdf" else BASELINES[bool(DESCENDER.search(line.text))]
    start, end = corners[:2] + depth * (corners[[3, 2]] - corners[:2])
    turns = round(-np.angle(end - start) / (math.pi / 2)) % 4
    left, top, right, bottom = (max(0, edge) for edge in line.bounds)
    start, end, *box = np.array([start, end, complex(left, top), complex(right, bottom)]) * 1j**turns
    slope = (end - start).imag / ((end - start).real or 1)
    offset = start.imag + slope * (min(np.real(box)) - start.real) - max(np.imag(box))
    return f"textangle {90 * turns}; " * bool(turns) + f"baseline {slope:z.4f} {offset:z.0f}"


def _bbox(found: Placed) -> str:
    return "bbox " + " ".join(str(max(0, edge)) for edge in found.bounds)
