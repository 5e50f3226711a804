"""What each layout of a page is made of."""

from collections.abc import Callable

from zoo_synth.blocks import (
    centred_lines,
    fields,
    heading,
    menu,
    paragraph,
    picture,
    separator,
    table,
    till_rows,
    vertical_columns,
)
from zoo_synth.sheet import Sheet, Strip, Type
from zoo_synth.special_blocks import contents, diagram_labels, links, listing, machine_print, unknown_script

Block = Callable[[Sheet, Strip, Type], float]
#: How often each block appears in each layout.
LAYOUTS: dict[str, dict[Block, float]] = {
    "prose": {
        paragraph: 70,
        heading: 14,
        picture: 12,
        centred_lines: 4,
        separator: 2,
        vertical_columns: 4,
        contents: 5,
        unknown_script: 6,
        listing: 3,
    },
    "columns": {paragraph: 62, heading: 14, picture: 10, table: 10, separator: 4},
    "form": {
        fields: 42,
        table: 12,
        paragraph: 12,
        heading: 11,
        centred_lines: 8,
        menu: 8,
        separator: 4,
        picture: 3,
        machine_print: 4,
        unknown_script: 2,
        diagram_labels: 3,
    },
    "table": {table: 62, heading: 12, paragraph: 12, fields: 10, menu: 4},
    "receipt": {till_rows: 46, centred_lines: 22, separator: 22, heading: 6, picture: 4},
    "screenshot": {menu: 30, paragraph: 24, heading: 20, picture: 12, table: 7, fields: 7, listing: 25, links: 15},
}
