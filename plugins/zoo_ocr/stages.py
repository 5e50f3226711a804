"""Reading a page, stage by stage. Each takes the page and gives its lines as they should now be."""

from collections.abc import Callable, Sequence

from zoo.tasks.recognition import in_script_of_page
from zoo_ocr.dashes import settle_dashes
from zoo_ocr.finding import find_lines, level_page
from zoo_ocr.gutters import split_at_gutters
from zoo_ocr.joining import join_overlapping, join_spaced
from zoo_ocr.line_splitting import split_touching
from zoo_ocr.orientation import read_lines, reread_columns, turn_lines, turn_page
from zoo_ocr.page import PageState, ReadBox
from zoo_ocr.rows import order_by_rows
from zoo_ocr.sorting import mark_unread

Stage = Callable[[PageState], list[ReadBox]]


def unify_script(page: PageState) -> list[ReadBox]:
    """A word made only of look-alikes, such as СССР, is in the script of the rest of the page."""
    texts = in_script_of_page([line.reading.text for line in page.lines])
    return [line.with_text(text) for line, text in zip(page.lines, texts, strict=True)]


def apply_allowlist(page: PageState) -> list[ReadBox]:
    """Lines with no allowed character go. Unread ones stay, since they may hold some."""
    if not page.read_allowed:
        return page.lines
    again = iter(page.read_allowed([line.box for line in page.lines if line.reading.text]))
    pairs = [(line, next(again) if line.reading.text else line) for line in page.lines]
    return [new for old, new in pairs if new.reading.text or not old.reading.text]


#: benchmarks/stages.py measures what each gains.
STAGES: tuple[Stage, ...] = (
    find_lines,
    level_page,
    turn_page,
    read_lines,
    turn_lines,
    reread_columns,
    split_touching,
    mark_unread,
    settle_dashes,
    order_by_rows,
    join_overlapping,
    split_at_gutters,
    unify_script,
    apply_allowlist,
    join_spaced,
)


def run_stages(page: PageState, stages: Sequence[Stage] = STAGES) -> list[ReadBox]:
    for stage in stages:
        page.lines = stage(page)
        if not page.lines:
            break
    return page.lines
