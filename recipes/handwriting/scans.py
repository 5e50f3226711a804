"""Glyphs as they arrive: written with any pen on a form, then scanned or photographed."""

import cv2
import numpy as np

from zoo.arrays import Array, Rng

FRAMES = ("box", "cut box", "ruled line", "ruled paper", "comb", "circle", "corner", "open box", "blank")


def cut(ink: Array) -> Array:
    left, top, width, height = cv2.boundingRect((ink > ink.max() // 5).view(np.uint8))
    return ink[top : top + height, left : left + width]


def rewritten(ink: Array, rng: Rng) -> Array:
    """Bright ink on black, at another size and with another pen."""
    ink = cut(ink)
    zoom = rng.uniform(30, 80) / max(ink.shape)
    stretch = np.exp(rng.uniform(-0.2, 0.2))
    ink = cv2.resize(np.pad(ink, 2), None, fx=zoom * stretch, fy=zoom, interpolation=cv2.INTER_CUBIC)
    ink = cv2.GaussianBlur(ink, (0, 0), 0.3 * max(zoom, 1))
    # The height at which a soft stroke is cut gives the width of the pen.
    level = rng.uniform(0.2, 0.55) * np.percentile(ink[ink > 0.1 * ink.max()], 90)
    return cut(cv2.convertScaleAbs(((ink - level) * 4 * 255 / ink.max() + 128).clip(0, 255)))


def on_form(ink: Array, frame: str | None, rng: Rng) -> Array:
    """The ink in one of `FRAMES`, or in none. One in four lies far enough off centre to touch or cross its frame."""
    height, width = ink.shape
    round_frame = frame == "circle"
    cell = int((np.hypot(height, width) if round_frame else max(height, width)) * rng.uniform(1.15, 1.8))
    narrow = cell if round_frame else max(int(1.2 * width), int(cell * rng.uniform(0.7, 1.2)))
    margin = 0 if frame == "cut box" else int(cell * rng.uniform(0.1, 0.35))
    pen = max(1, round(cell * rng.uniform(0.008, 0.035)))
    sheet = np.zeros((cell + 2 * margin, narrow + 2 * margin), np.uint8)
    left, top, right, bottom, far = margin, margin, margin + narrow - 1, margin + cell - 1, 9 * cell
    tick = bottom - int(cell * rng.uniform(0.2, 0.5))
    sides = [
        (left, top, left, bottom),
        (left, bottom, right, bottom),
        (right, bottom, right, top),
        (right, top, left, top),
    ]
    rule = (-far, bottom, far, bottom)
    lines = {
        "box": sides,
        "cut box": sides,
        "ruled line": [rule],
        "ruled paper": [rule, (-far, top, far, top)],
        "comb": [rule, (left, tick, left, bottom), (right, tick, right, bottom)]
        if rng.random() < 0.5
        else [rule, (-far, top, far, top), sides[0], sides[2]],
        "corner": [sides[1], sides[2 * rng.integers(2)]],
        "open box": sides[:3],
        "blank": [sides[1]],
    }
    for x, y, to_x, to_y in lines.get(frame or "", ()):
        cv2.rectangle(sheet, (x - pen // 2, y - pen // 2), (to_x + (pen - 1) // 2, to_y + (pen - 1) // 2), 255, -1)
    if round_frame:
        cv2.circle(sheet, (margin + cell // 2,) * 2, cell // 2, 255, pen, cv2.LINE_AA)
    sheet = cv2.convertScaleAbs(sheet, alpha=rng.uniform(0.4, 1))

    stray = 1.2 if rng.random() < 0.25 else 0.6
    room = np.array([narrow - width, cell - height]) / 2
    place = margin + room * (1 + stray * rng.uniform(-1, 1, 2) * (0.5 if round_frame else 1))
    if frame in ("ruled line", "blank"):
        place[1] = bottom - height - cell * rng.uniform(-0.06, 0.2)
    shift = np.array([[1, 0, place[0].round()], [0, 1, place[1].round()]])
    sheet = np.maximum(sheet, cv2.warpAffine(ink, shift, sheet.shape[::-1]))
    turn = cv2.getRotationMatrix2D((sheet.shape[1] / 2, sheet.shape[0] / 2), rng.normal(0, 1.5) * bool(margin), 1)
    return cv2.warpAffine(sheet, turn, sheet.shape[::-1], borderMode=cv2.BORDER_REPLICATE)


def scanned(ink: Array, rng: Rng) -> Array:
    """As dark ink on paper: in one bit, or blurred and grainy, with perhaps a speck of dirt."""
    if rng.random() < 0.15:
        ink = cv2.circle(ink.copy(), rng.integers(ink.shape[::-1]).tolist(), int(rng.integers(2)), 200, -1)
    if rng.random() < 0.25:
        return np.where(ink + rng.normal(0, 12, ink.shape) > 70, 0, 255).astype(np.uint8)
    paper = rng.uniform(170, 255)
    soft = cv2.GaussianBlur(ink, (0, 0), rng.uniform(0.3, 0.9))
    page = paper * (1 - soft * rng.uniform(0.55, 1) / 255) + rng.normal(0, rng.uniform(0, 4), ink.shape)
    return page.clip(0, 255).astype(np.uint8)
