"""What the browser is told of a reading. All of it is plain text but `formatted`."""

import re
from collections.abc import Sequence
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from zoo.results import Document
from zoo_demo.workbench.reading import Reading, Sheet

#: The only HTML that a document's Markdown holds: a table whose cells span.
TABLE = re.compile(r'(</?(table|tr|th|td)( (row|col)span="\d+")*>|[^<>])*')


def _table_or_text(_: Any, tokens: Sequence[Token], index: int, *__: Any) -> str:
    html = tokens[index].content
    return html if TABLE.fullmatch(html) else escape(html)


MARKDOWN = MarkdownIt("js-default", {"html": True}).disable(["html_inline", "image", "link", "autolink", "reference"])
MARKDOWN.add_render_rule("html_block", _table_or_text)


def progress(reading: Reading, place: int | None) -> dict[str, Any]:
    sheets, failure, reading.failure = reading.sheets or [], reading.failure, ""
    files = {upload.name: number for number, upload in enumerate(reading.uploads)}
    return {
        "done": reading.is_done,
        "place": place,
        "failure": failure,
        "problems": reading.refusals + [sheet.problem for sheet in sheets if sheet.problem],
        "files": list(files),
        "sheets": [
            {
                "file": files[sheet.upload.name],
                "number": sheet.number,
                "pending": sheet.is_pending,
                "read": bool(sheet.page),
                "lines": len(sheet.page.lines) if sheet.page else 0,
                "unread": len(sheet.page.unread) if sheet.page else 0,
                "doubts": len(sheet.doubts - sheet.corrections.keys()),
                "corrections": len(sheet.corrections),
                "checked": sheet.checked,
            }
            for sheet in sheets
        ],
    }


def lines_of(sheet: Sheet) -> dict[str, Any]:
    """A block or a cell takes so many of the lines, in their order."""
    if not (page := sheet.page):
        return {"problem": sheet.problem, "lines": [], "blocks": []}
    return {
        "size": [page.width, page.height],
        "lines": [
            {
                "text": line.text,
                "polygon": line.polygon,
                "confidence": line.confidence,
                "doubtful": index in sheet.doubts,
                "correction": sheet.corrections.get(index),
            }
            for index, line in enumerate(page.all_lines)
        ],
        "blocks": [
            {
                "kind": block.kind,
                "count": len(block.lines),
                "cells": [
                    [cell.row, cell.column, cell.row_span, cell.column_span, len(cell.lines)] for cell in block.cells
                ],
            }
            for block in page.all_blocks
        ],
    }


def texts_of(reading: Reading, sheet: Sheet) -> dict[str, str]:
    """The page as the downloads have it."""
    document = reading.document(sheet.upload)
    alone = Document([page for page in (document.pages if document else ()) if page.page == sheet.number])
    markdown = alone.markdown
    return {"text": alone.text, "markdown": markdown, "formatted": MARKDOWN.render(markdown)}
