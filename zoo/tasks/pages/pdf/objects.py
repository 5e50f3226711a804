"""The things that a page paints, in the order in which it paints them."""

import ctypes
from dataclasses import dataclass
from typing import Any

import numpy as np
from pypdfium2 import raw

from zoo.arrays import Array
from zoo.images.pixels import LUMINANCE
from zoo.tasks.pages.pdf.calls import address, children, filled, function, returned

TEXT, PATH, IMAGE, FORM = raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_FORM


@dataclass
class Objects:
    """Each array has a row for each object. Places are in points, from the top left of the page as it is shown."""

    handles: Array
    kinds: Array
    bounds: Array
    #: The 3×3 matrix from the space of the page or form that holds the object.
    matrices: Array
    in_form: Array
    #: The fill's luminance and opacity, from 0 to 255.
    shades: Array
    opacities: Array


def page_matrix(page: Any, points_per_unit: float) -> Array:
    """From a page's own units to points from its top left, once it is cropped and turned. Points are rows."""
    steps, (width, height) = 1 << 20, page.get_size()

    def landing(x: int, y: int) -> list[float]:
        across, up = ctypes.c_double(), ctypes.c_double()
        raw.FPDF_DeviceToPage(page, 0, 0, steps, steps, 0, x, y, across, up)
        return [across.value, up.value, 1]

    corners = np.array([[0, 0, 1], [width * points_per_unit, 0, 1], [0, height * points_per_unit, 1]])
    matrix: Array = np.linalg.lstsq([landing(0, 0), landing(steps, 0), landing(0, steps)], corners)[0]
    return matrix


def objects_of(page: Any, matrix: Array) -> Objects:
    handles: list[int] = []
    kinds: list[int] = []
    holders: list[int] = []
    matrices = [matrix]

    def walk(found: list[int], holder: int) -> None:
        for handle, kind in zip(found, map(function("FPDFPageObj_GetType"), found), strict=True):
            if kind == FORM:
                matrices.append(own_matrices([handle])[0] @ matrices[holder])
                walk(children(handle, "FPDFFormObj_CountObjects", "FPDFFormObj_GetObject"), len(matrices) - 1)
            else:
                handles.append(handle)
                kinds.append(kind)
                holders.append(holder)

    walk(children(address(page.raw), "FPDFPage_CountObjects", "FPDFPage_GetObject"), 0)
    placed = np.array(matrices)[holders]
    edges = np.nan_to_num(filled("FPDFPageObj_GetBounds", (len(handles), 4), np.float32, handles))
    corners = edges[:, [[0, 1], [2, 1], [2, 3], [0, 3]]] @ placed[:, :2, :2] + placed[:, 2:, :2]
    colours = filled("FPDFPageObj_GetFillColor", (len(handles), 4), np.uint32, handles)
    return Objects(
        np.array(handles, np.int64),
        np.array(kinds, int),
        bounds_of(corners),
        placed,
        np.array(holders, int) > 0,
        colours[:, :3] @ LUMINANCE,
        colours[:, 3],
    )


def own_matrices(handles: list[int]) -> Array:
    values = filled("FPDFPageObj_GetMatrix", (len(handles), 6), np.float32, handles, struct=True)
    return np.concatenate([values.reshape(-1, 3, 2), np.broadcast_to([[0], [0], [1]], (len(values), 3, 1))], axis=2)


def bounds_of(corners: Array) -> Array:
    return np.concatenate([corners.min(axis=-2), corners.max(axis=-2)], axis=-1)


def show(handles: Array, shown: bool) -> None:
    """Put objects into what PDFium draws, or take them out."""
    returned("FPDFPageObj_SetIsActive", handles.tolist(), [shown] * len(handles))
