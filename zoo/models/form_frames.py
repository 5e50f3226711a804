"""Finds what a form prints around a handwritten character: ruled lines, a box, a comb's ticks or a circle."""

from typing import NamedTuple

import cv2
import numpy as np

from zoo.arrays import Array
from zoo.models.form_rules import DASH_GAP, LEAST_SIDE, THICKEST, TILT, Rule, find_rules

#: Shares of the ink's longer side: the smallest character in a frame, and the thickest line that is certain to be
#: one. The strokes of type are as straight, and thicker.
SMALLEST, THIN = 0.08, 0.06


class Frame(NamedTuple):
    #: A mask of the character without it.
    character: Array
    #: False where it could as well be strokes of the character, as in 二 or 四.
    certain: bool


def may_be_framed(mask: Array, image_shape: tuple[int, ...]) -> bool:
    """A quick test that most bare characters fail. `mask` is cut to the ink."""
    height, width = mask.shape
    if max(height, width) < LEAST_SIDE or min(height, width) < 8:
        return False
    if height == image_shape[0] or width == image_shape[1]:
        return True
    if max(height, width) < 1.5 * LEAST_SIDE:
        return False
    rows, columns = height // 6, width // 6
    level = [cv2.countNonZero(cv2.reduce(strip, 0, cv2.REDUCE_MAX)) / width for strip in (mask[:rows], mask[-rows:])]
    if max(level) < 0.9 and min(level) < 0.6:
        return False
    sides = [
        cv2.countNonZero(cv2.reduce(s, 1, cv2.REDUCE_MAX)) / height for s in (mask[:, :columns], mask[:, -columns:])
    ]
    return bool(min(level + sides) >= 0.6 or (max(level) >= 0.9 and max(sides) >= 0.9))


def find_frame(mask: Array) -> Frame | None:
    """In a mask of all the image's ink. None also if nothing but a frame is there."""
    left, top, width, height = cv2.boundingRect(_without_dirt(mask))
    if max(width, height) < LEAST_SIDE or cv2.countNonZero(mask) > 0.5 * width * height:
        return None
    place = np.s_[top : top + height, left : left + width]
    cut = np.ascontiguousarray(mask[place])
    # By direction, whether the ink starts and ends at the image's edges.
    edges = (left <= 1, left + width >= mask.shape[1] - 1), (top <= 1, top + height >= mask.shape[0] - 1)
    frame = _ruled_frame(cut, edges)
    if not (frame and frame.certain) and (ring := _ring(cut)) and (ring.certain or not frame):
        frame = ring
    if not frame:
        return None
    character = np.zeros_like(mask)
    character[place] = frame.character
    return Frame(character, frame.certain)


def _without_dirt(mask: Array) -> Array:
    """Dashes stay, since each lies near the next."""
    side = max(cv2.boundingRect(mask)[2:])
    spread = cv2.dilate(mask, _square(DASH_GAP * side / 3))
    for outline in cv2.findContours(spread, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if max(cv2.boundingRect(outline)[2:]) < 2 + 1.5 * SMALLEST * side:
            cv2.drawContours(spread, [outline], 0, 0, cv2.FILLED)
    kept: Array = spread & mask
    return kept


def _ruled_frame(mask: Array, edges: tuple[tuple[bool, bool], ...]) -> Frame | None:
    side, sizes = max(mask.shape), mask.shape[::-1]
    found = find_rules(mask, upright=False) + find_rules(cv2.transpose(mask), upright=True)
    surest = max(found, key=lambda rule: rule.length * (1 + rule.exact) / (rule.thickness + 4), default=None)
    found = [rule for rule in found if surest and rule.matches(surest)]

    def at_edges(rule: Rule) -> tuple[bool, bool]:
        (first, last), slack = edges[rule.upright], 1 + DASH_GAP * side
        return first and rule.start <= slack, last and rule.end >= sizes[rule.upright] - 1 - slack

    def joined(rule: Rule, others: list[Rule]) -> list[bool]:
        slack = 2 + rule.thickness + DASH_GAP * side / 4
        return [any(rule.meets(other, end, slack) for other in others) for end in (rule.start, rule.end)]

    def anchored(rule: Rule) -> bool:
        return all(edge or joint for edge, joint in zip(at_edges(rule), joined(rule, found), strict=True))

    def is_outer(rule: Rule) -> bool:
        return bool(abs(rule.middle / sizes[not rule.upright] - 0.5) > 0.3)

    outer = list(filter(is_outer, found))
    spanning = [rule for rule in outer if rule.length >= 0.9 * sizes[rule.upright]]
    rules = [rule for rule in found if anchored(rule) or (rule in outer and any(joined(rule, outer)))]
    # A lone line that stops short of the image's edges is a blank to write on, or an open frame's side.
    rules += [
        rule for rule in spanning if rule not in rules and (rule.upright or 2 * rule.middle > sizes[1] or not rules)
    ]
    if not rules:
        return None
    printed = np.zeros_like(mask)
    for rule in rules:
        rule.draw(printed)
    thickness = max(rule.thickness for rule in rules)
    character = _in_cell(_without(mask, printed, thickness), printed, rules)
    left, top, width, height = cv2.boundingRect(character)
    if max(width, height) < max(6, SMALLEST * min(rule.length for rule in rules)):
        return None

    def overhang(rule: Rule) -> float:
        first, length = (top, height) if rule.upright else (left, width)
        return min(first - rule.start, rule.end + 1 - first - length) / rule.length

    def is_ruling(rule: Rule) -> bool:
        """A character that was cut out with no margin, such as 二 or 十, reaches the image's edges too."""
        before, length = (left, width) if rule.upright else (top, height)
        first, last = edges[not rule.upright]
        clear = not (first and before <= 1) and not (last and before + length >= sizes[not rule.upright] - 1)
        thin = rule.thickness < 1 + 0.04 * rule.length
        is_bar = max(width, height) > max(2 * min(width, height), 0.35 * rule.length)
        crosses = len(rules) == 1 and is_bar and 0.2 < (rule.middle - before) / length < 0.8
        return all(at_edges(rule)) and rule.blunt and thin and clear and not crosses and overhang(rule) > 0.05

    if max(map(overhang, rules)) < 0.03:
        return None
    cornered = any(any(joined(rule, rules)) for rule in rules)
    # The inner strokes of 四 or 万 hang from the top one.
    hangs = any(not rule.upright and 0 <= top - rule.middle + thickness < 2 * thickness + 2 for rule in rules)
    held = min(map(overhang, rules)) > (-0.15 if len(rules) > 3 else 0)  # A stroke may run out of a whole box.
    boxed = cornered and held and thickness < 1 + THIN * side and not hangs
    certain = all(rule.exact for rule in rules) and (boxed or any(map(is_ruling, rules)))
    return Frame(_rejoined(character, mask, thickness), certain)


def _ring(mask: Array) -> Frame | None:
    """A circle, an oval or any other closed line around the rest."""
    side = max(mask.shape)
    outline = max(cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0], key=len)
    hull = cv2.convexHull(outline)
    area, length = cv2.contourArea(hull), cv2.arcLength(hull, True)
    if area < 0.5 * mask.size or len(hull) < 4:
        return None
    inside = cv2.fillConvexPoly(np.zeros_like(mask), hull, 1)
    depth = cv2.distanceTransform(np.pad(inside, 1), cv2.DIST_L2, 3)[1:-1, 1:-1]
    # The share of each layer, from the hull inwards, that is ink.
    layers = np.bincount(depth[(mask & inside) > 0].round().astype(int), minlength=side)[1:] / length
    deepest = int(layers.argmax() + (layers[layers.argmax() :] < 0.15).argmax())
    thickness = layers[:deepest].sum()
    if thickness < 0.7 or thickness > 1 + THICKEST * side or deepest > 2 + 0.12 * side:
        return None
    printed = (depth <= deepest + 1).view(np.uint8)
    character = _without(mask, printed, thickness)
    if (size := max(cv2.boundingRect(character)[2:])) < max(6, 2 * SMALLEST * side):
        return None
    whole = _rejoined(character, mask, thickness)
    apart = not cv2.hasNonZero(cv2.bitwise_and(cv2.dilate(character, _square(1)), printed & mask))
    _, (wide, tall), _ = cv2.minAreaRect(hull)
    # An ellipse fills 0.785 of its rectangle, and a box with round corners nearly all.
    regular = 0.75 < area / (wide * tall) < 0.81 or area > 0.94 * wide * tall
    exact = regular and deepest <= thickness + 1.5 + 0.005 * side and cv2.contourArea(outline) > 0.9 * area
    return Frame(whole, bool(exact and apart and thickness < 1 + THIN * side and size < 0.85 * side))


def _without(mask: Array, printed: Array, thickness: float) -> Array:
    """The ink off the frame, less the slivers that its corners and rough edges leave."""
    rest = cv2.subtract(mask, printed)
    clear = cv2.subtract(rest, cv2.dilate(printed, _square(thickness / 2 + 0.02 * max(mask.shape))))
    pieces = cv2.connectedComponents(rest)[1]
    return np.isin(pieces, pieces[clear > 0], kind="table").view(np.uint8)


def _in_cell(character: Array, printed: Array, rules: list[Rule]) -> Array:
    """Without a comb's ticks, and without the labels and neighbours beyond a cell's sides."""
    count, pieces, stats, centres = cv2.connectedComponentsWithStats(character)
    starts, sizes, areas = stats[:, :2], stats[:, 2:4], stats[:, 4] * (np.arange(count) > 0)
    thickness, width = max(rule.thickness for rule in rules), character.shape[1]
    touching = np.isin(np.arange(count), pieces[cv2.dilate(printed, _square(1)) > 0])
    slim = sizes[:, 0] <= 1.3 * thickness + 2 + TILT / 2 * sizes[:, 1]
    bar = slim & (areas <= (1.3 * thickness + 1) * sizes[:, 1]) & touching
    kept = (areas > 0) & ~(bar & (np.abs(centres[:, 0] / width - 0.5) > 0.22))
    if not kept.any():  # A lone 1.
        kept = areas > 0
    walls = [[rule.middle for rule in rules if rule.upright == upright] for upright in (True, False)]
    walls[0] += centres[(areas > 0) & ~kept, 0].tolist()
    for axis, places in enumerate(walls):
        if len(places) == 2:
            within = (starts[:, axis] + sizes[:, axis] > min(places)) & (starts[:, axis] < max(places))
            is_central = min(places) < character.shape[1 - axis] / 2 < max(places)
            if areas[kept & within].sum() > areas[kept].sum() / (20 if is_central else 2):
                kept &= within
    # The tip of a stroke that crosses a side lies beyond it.
    reached = cv2.dilate(kept.astype(np.uint8).take(pieces), _square(thickness + 3))
    kept |= (areas > 0) & touching & np.isin(np.arange(count), pieces[reached > 0]) & (areas < areas[kept].sum() / 4)
    cell: Array = kept.astype(np.uint8).take(pieces)
    return cell


def _rejoined(character: Array, mask: Array, thickness: float) -> Array:
    """With the parts of the frame that its strokes cross or run into."""
    reach = _square(thickness + 1)
    bridged = cv2.morphologyEx(character, cv2.MORPH_CLOSE, reach, borderType=cv2.BORDER_CONSTANT, borderValue=0)
    return cv2.bitwise_and(cv2.dilate(bridged, _square(thickness / 2 + 1)), mask)


def _square(radius: float) -> Array:
    return np.ones((2 * max(1, round(radius)) + 1,) * 2, np.uint8)
