"""hOCR 1.2: XHTML with the place of each page, line and word."""

import re
from collections.abc import Iterable, Iterator
from html import escape

from zoo.formats.base import Format, Prediction
from zoo.results import Line, Page, Word

HEAD = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE html>
<html xmlns="http://www.w3.org/1999/xhtml">
<head>
<title>OCR results</title>
<meta http-equiv="Content-Type" content="text/html; charset=utf-8"/>
<meta name="ocr-system" content="plugzoo"/>
<meta name="ocr-capabilities" content="ocr_page ocr_par ocr_line ocrx_word ocrp_poly ocrp_wconf"/>
</head>
<body>
"""
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Hocr(Format):
    name = "hocr"
    suffix = ".hocr"
    tasks = ("ocr",)

    def chunks(self, predictions: Iterable[Prediction]) -> Iterator[bytes]:
        yield HEAD.encode()
        for number, page in enumerate((page for _, document in predictions for page in document.pages), 1):
            yield NOT_XML.sub("\ufffd", _page(page, number)).encode()
        yield b"</body>\n</html>\n"


def _page(page: Page, number: int) -> str:
    image = page.source.replace('"', '\\"')
    title = escape(f'image "{image}"; bbox 0 0 {page.width} {page.height}; ppageno {page.page - 1}')
    lines = "".join(_line(line, f"{number}_{place}") for place, line in enumerate(page.lines, 1))
    return f'<div class="ocr_page" id="page_{number}" title="{title}">\n{lines}</div>\n'


def _line(line: Line, key: str) -> str:
    words = "".join(
        f'<span class="ocrx_word" id="word_{key}_{place}" title="{_bbox(word)}; x_wconf {line.confidence * 100:.0f}">'
        f"{escape(word.text)}</span>{' ' * word.spaced}"
        for place, word in enumerate(line.words, 1)
    )
    corners = " ".join(f"{value:.0f}" for point in line.polygon for value in point)
    return (
        f'<p class="ocr_par" title="{_bbox(line)}">'
        f'<span class="ocr_line" id="line_{key}" title="{_bbox(line)}; poly {corners}">{words}</span></p>\n'
    )


def _bbox(found: Line | Word) -> str:
    return "bbox " + " ".join(str(max(0, edge)) for edge in found.bounds)
