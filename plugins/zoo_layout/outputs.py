"""What the columns of the network's outputs mean."""

from zoo import KINDS

LEVELS = 4
#: Of a segment: its block's kind, its heading's level, and whether its cell spans rows and columns.
KIND, LEVEL, SPANS = slice(0, len(KINDS)), slice(len(KINDS), len(KINDS) + LEVELS), slice(-2, None)
NODE_OUTPUTS = len(KINDS) + LEVELS + 2
#: Of two neighbours: whether they share a block, a cell, a line of either, a row and a column.
SAME_BLOCK, SAME_CELL, SAME_LINE, SAME_ROW, SAME_COLUMN = range(EDGE_OUTPUTS := 5)
TABLE, FIGURE, CAPTION, HEADING, PARAGRAPH = map(KINDS.index, ("table", "figure", "caption", "heading", "paragraph"))
