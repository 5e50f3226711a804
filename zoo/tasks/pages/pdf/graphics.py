"""A page's ruling lines, its pictures, and the places that may hold writing which is not text."""

from dataclasses import dataclass

import cv2
import numpy as np
from pypdfium2 import raw

from zoo.arrays import Array
from zoo.images.pixels import LUMINANCE
from zoo.tasks.pages.pdf.calls import filled, returned
from zoo.tasks.pages.pdf.objects import IMAGE, PATH, TEXT, Objects, bounds_of, own_matrices

#: Lengths are in points. A rule is no thicker than this, and a picture no smaller.
RULE_WIDTH, PICTURE_SIDE = 3.0, 6.0
#: Drawings this close together are one picture.
PICTURE_GAP = 5
#: A filled curve of more points is no bullet, wedge or rounded box, and may be a letter.
GLYPH_POINTS = 19
#: Plotter fonts are small strokes, at least this many together.
STROKE_SIZE, STROKES = 20, 12
#: A path of more points is a drawing, and is not searched for rules.
MOST_POINTS = 4000
#: Shades that differ by less make no edge.
EDGE = 4
#: Graphics are compared on a grid of points, or a coarser one where a page is longer than this.
GRID_SIDE = 1500


@dataclass
class Graphics:
    rules: Array
    pictures: Array
    #: Images, and drawings that may be outlined letters.
    writing: Array
    #: For each of the page's objects, whether it paints an area, and so may hide text.
    solid: Array
    #: The paths that are no writing.
    plain: Array
    #: The finest detail of `writing`, in pixels to the point, which is infinite for a drawing.
    detail: float


def graphics_of(objects: Objects, size: Array, patterned: Array) -> Graphics:
    """`patterned` lists the paths that are filled with a picture."""
    bounds, kinds = objects.bounds, objects.kinds
    sides = bounds[:, 2:] - bounds[:, :2]
    thin, shown = sides.min(axis=1) <= RULE_WIDTH, ((bounds[:, 2:] > 0) & (bounds[:, :2] < size)).all(axis=1)
    paths = np.flatnonzero((kinds == PATH) & shown)
    handles = objects.handles[paths].tolist()
    fills, strokes = filled("FPDFPath_GetDrawMode", (len(paths), 2), np.int32, handles).T > 0
    fills &= objects.opacities[paths] > 0
    counts = returned("FPDFPath_CountSegments", handles)
    pens = filled("FPDFPageObj_GetStrokeColor", (len(paths), 4), np.uint32, handles)
    strokes &= pens[:, 3] > 0
    inks = np.where(strokes, pens[:, :3] @ LUMINANCE, objects.shades[paths])

    # Most paths are one line or one thin box, and their bounds say all.
    bars = thin[paths] & (counts <= 5) & (fills | strokes)
    marks = [(paths[bars], bounds[paths[bars]], inks[bars])]
    drawn = ~bars & (fills | strokes)
    is_small = sides[paths].max(axis=1) < 2 * PICTURE_SIDE
    if len(searched := np.flatnonzero(drawn & (counts > 1) & (counts <= np.where(is_small, 5, MOST_POINTS)))):
        (edges, edged), (boxes, boxed), drawn[searched] = _straight_parts(objects, paths[searched], counts[searched])
        edged, boxed = searched[edged], searched[boxed]
        tints = 255 - (255 - objects.shades[paths]) * objects.opacities[paths] / 255
        kept = (fills & ~drawn)[boxed]
        marks.append((paths[boxed[kept]], boxes[kept], tints[boxed[kept]]))
        kept = strokes[edged]
        marks.append((paths[edged[kept]], edges[kept], inks[edged[kept]]))

    grid = _Grid(size)
    images = np.flatnonzero((kinds == IMAGE) & shown)
    pixels = filled("FPDFImageObj_GetImagePixelSize", (len(images), 2), np.uint32, objects.handles[images].tolist())
    flat = images[(pixels.max(axis=1) < 3) & thin[images]]  # dvips draws a rule as an image of one pixel.
    details = np.sqrt(pixels.prod(axis=1, dtype=float) / sides[images].prod(axis=1).clip(1))[~thin[images]]
    images = images[pixels.max(axis=1) >= 3]
    marks.append((flat, bounds[flat], np.zeros(len(flat))))
    order, boxes, shades = (np.concatenate(column) for column in zip(*marks, strict=True))
    by_order = np.argsort(order, kind="stable")

    drawn |= (is_picture := np.isin(paths, patterned))
    glyphs = paths[is_picture | (drawn & fills & (counts > GLYPH_POINTS))]
    pen_marks = paths[drawn & ~fills & (counts > 2) & (sides[paths].max(axis=1) < STROKE_SIZE)]
    writing = [grid.clusters(bounds[np.concatenate([images, glyphs])]), grid.clusters(bounds[pen_marks], STROKES)]
    drawings = np.concatenate([images, paths[drawn], np.flatnonzero((kinds == raw.FPDF_PAGEOBJ_SHADING) & shown)])
    drawings = drawings[sides[drawings].prod(axis=1) < 0.8 * size.prod()]  # A larger one is the page's ground.
    solid = (kinds != TEXT) & (kinds != PATH) & ~thin
    solid[paths] = ~thin[paths] & (fills | (strokes & (_pen_widths(handles) > RULE_WIDTH)))
    plain = np.setdiff1d(paths, np.concatenate([glyphs, pen_marks]) if len(writing[1]) else glyphs)
    detail = np.inf if len(plain) < len(paths) else float(details.max(initial=0))
    rules = grid.rules(boxes[by_order], shades[by_order])
    return Graphics(rules, grid.clusters(bounds[drawings]), np.concatenate(writing), solid, plain, detail)


def _pen_widths(handles: list[int]) -> Array:
    scales = np.sqrt(np.abs(np.linalg.det(own_matrices(handles))))
    widths: Array = filled("FPDFPageObj_GetStrokeWidth", (len(handles), 1), np.float32, handles)[:, 0] * scales
    return widths


def _straight_parts(
    objects: Objects, paths: Array, counts: Array
) -> tuple[tuple[Array, Array], tuple[Array, Array], Array]:
    """The bounds of paths' level and upright edges, and of their subpaths, each with its path's place in `paths`.

    Last, for each path, whether it is mostly something else.
    """
    owners, handles = np.repeat(np.arange(len(paths)), counts), objects.handles[paths]
    places = np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]
    segments = returned("FPDFPath_GetPathSegment", handles[owners].tolist(), places.tolist()).tolist()
    matrices = (own_matrices(handles.tolist()) @ objects.matrices[paths])[owners]
    points = filled("FPDFPathSegment_GetPoint", (len(segments), 2), np.float32, segments)
    points = points[:, :1] * matrices[:, 0, :2] + points[:, 1:] * matrices[:, 1, :2] + matrices[:, 2, :2]
    steps = np.where(places, returned("FPDFPathSegment_GetType", segments), raw.FPDF_SEGMENT_MOVETO)
    moves, runs = steps == raw.FPDF_SEGMENT_MOVETO, np.abs(points[1:] - points[:-1])
    straight = (steps[1:] == raw.FPDF_SEGMENT_LINETO) & (runs.min(axis=1) < 0.5)
    lengths, starts = runs.max(axis=1) * ~moves[1:], np.flatnonzero(moves)
    boxes = np.hstack([np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)])
    edges = bounds_of(np.stack([points[:-1], points[1:]], axis=1)[straight])
    curved = np.bincount(owners[1:], lengths * straight) < 0.75 * np.bincount(owners[1:], lengths)
    return (edges, owners[1:][straight]), (boxes, owners[starts]), curved


class _Grid:
    def __init__(self, size: Array) -> None:
        self.step = max(1.0, float(size.max()) / GRID_SIDE)
        self.size = np.maximum(np.ceil(size / self.step).astype(int), 2)

    def _cells(self, boxes: Array) -> Array:
        cells: Array = np.rint(boxes / self.step).clip(0, np.tile(self.size, 2)).astype(int)
        return cells

    def rules(self, boxes: Array, shades: Array) -> Array:
        """Of boxes painted in order: the thin ones that differ from their ground, and the edges of the others."""
        sides = boxes[:, 2:] - boxes[:, :2]
        thin = sides.min(axis=1) <= RULE_WIDTH
        if (shades[~thin] > 255 - EDGE).all():
            return np.compress(thin & (shades < 255 - EDGE) & (sides.max(axis=1) > 1), boxes, axis=0)
        ground = np.full(self.size[::-1], 255, np.uint8)
        for (left, top, right, bottom), shade in zip(self._cells(boxes[~thin]).tolist(), shades[~thin], strict=True):
            ground[top:bottom, left:right] = shade
        x, y = np.minimum(self._cells(boxes).reshape(-1, 2, 2).sum(axis=1) // 2, self.size - 1).T
        differs = np.abs(ground[y, x] - shades) > EDGE
        # A shaded cell is often several boxes, with seams between them that nobody sees.
        ground = cv2.medianBlur(ground, 3)
        across = _runs(cv2.absdiff(ground[1:], ground[:-1]) > EDGE)
        down = _runs((cv2.absdiff(ground[:, 1:], ground[:, :-1]) > EDGE).T)[:, [1, 0, 3, 2]]
        return np.vstack([boxes[thin & differs & (sides.max(axis=1) > 1)], across * self.step, down * self.step])

    def clusters(self, boxes: Array, least: int = 1) -> Array:
        """The bounds of each group of at least so many boxes that lie close together."""
        if len(boxes) > 1:
            cells = self._cells(boxes) // 2
            painted = np.zeros(self.size[::-1] // 2 + 1, np.uint8)
            for left, top, right, bottom in cells.tolist():
                painted[top : bottom + PICTURE_GAP // 2 + 1, left : right + PICTURE_GAP // 2 + 1] = 1
            labels = cv2.connectedComponents(painted)[1][cells[:, 1], cells[:, 0]]
        else:
            labels = np.zeros(len(boxes), int)
        order = np.argsort(labels)
        _, starts, counts = np.unique(labels[order], return_index=True, return_counts=True)
        boxes = boxes[order].clip(0, np.tile(self.size, 2) * self.step)
        groups = np.hstack([np.minimum.reduceat(boxes[:, :2], starts), np.maximum.reduceat(boxes[:, 2:], starts)])
        sides = groups[:, 2:] - groups[:, :2]
        large: Array = groups[(counts >= least) & (sides.min(axis=1) > 4) & (sides.max(axis=1) > 2 * PICTURE_SIDE)]
        return large


def _runs(edges: Array) -> Array:
    """The bounds of each long run along the rows of a mask."""
    rows = np.flatnonzero(edges.any(axis=1))
    found, columns = np.nonzero(np.diff(edges[rows], axis=1, prepend=False, append=False))
    y = rows[found[::2]] + 1
    runs = np.stack([columns[::2], y - 0.25, columns[1::2], y + 0.25], axis=1)
    long: Array = runs[runs[:, 2] - runs[:, 0] > RULE_WIDTH]
    return long
