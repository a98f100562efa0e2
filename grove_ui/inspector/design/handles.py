"""The handles of a selected widget: where they are, and what dragging one writes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import islice, pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from grove_ui.core import geometry
from grove_ui.core.geometry import Rect
from grove_ui.inspector.box_model import box_model
from grove_ui.inspector.design import rectangles
from grove_ui.inspector.design.drop_places import direction_of, is_absolute
from grove_ui.inspector.design.rectangles import across, end, middle
from grove_ui.inspector.field_editors import shorthand, sides_of
from grove_ui.inspector.own_rules import OwnRules
from grove_ui.layout.metrics import spacing
from grove_ui.style.properties import SIDES

if TYPE_CHECKING:
    from grove_ui.core.tree import Element
    from grove_ui.inspector.design.picking import PickedWidget
    from grove_ui.inspector.written import WrittenWidgets

Values = dict[str, Any]  # by property; None removes one

AXES = {"top": 1, "right": 0, "bottom": 1, "left": 0}
SIGNS = {"top": -1, "right": 1, "bottom": 1, "left": -1}  # the way that leads out of the box
OPPOSITES = {"top": "bottom", "right": "left", "bottom": "top", "left": "right"}
SIZES = ("width", "height")
GAPS = ("column_gap", "row_gap")
_CORNERS = (("top", "left"), ("top", "right"), ("bottom", "right"), ("bottom", "left"))
_FLEX = ("flex", "flex_grow", "flex_basis")
# In the canvas's units.
_GRIP, _BAR, _CLEARANCE, _ROOMY = 4.0, 8.0, 10.0, 56.0
_MOST_GAPS = 12


class CanvasHandle(NamedTuple):
    kind: str  # size, padding, margin or gap
    sides: tuple[str, ...]  # two for a corner; for a gap, the side toward which it grows
    box: Rect  # on the page: where it can be grabbed
    band: Rect | None = None  # the space that it sets

    @property
    def cursor(self) -> str:
        if len(self.sides) == 2:
            return "nwse-resize" if SIGNS[self.sides[0]] == SIGNS[self.sides[1]] else "nesw-resize"
        return "ns-resize" if AXES[self.sides[0]] else "ew-resize"


def handles_of(picked: PickedWidget, is_container: bool, factor: float) -> list[CanvasHandle]:
    """The first that holds a point is the one that is meant. `factor` magnifies the page."""
    element, unit = picked.element, 1 / factor
    box, model, found = geometry.bounds(element), box_model(element), []
    is_root = element.parent is None
    for sides in () if is_root else _CORNERS:
        spot = Rect(edge_of(box, sides[1]), edge_of(box, sides[0]), 0, 0)
        found.append(CanvasHandle("size", sides, rectangles.grown(spot, _GRIP * unit)))
    inner = rectangles.inset(box, model.border)
    for side, margin, padding in zip(SIDES, model.margin, model.padding, strict=True):
        is_roomy = min(box[2:]) * factor >= (_ROOMY / 2 if is_container else _ROOMY)
        if is_roomy and (padding or (is_container and not is_root)):
            found.append(_band_handle("padding", inner, side, -padding, unit))
        if not (is_root or element.top_layer or is_absolute(element)):
            found.append(_band_handle("margin", box, side, margin, unit))
    if is_container:
        found += islice(_gap_handles(element, unit), _MOST_GAPS)
    for side in () if is_root else SIDES:
        # Mostly outside, so that a thin widget can still be dragged by its middle.
        start = edge_of(box, side) - (1 if SIGNS[side] > 0 else _GRIP) * unit
        found.append(
            CanvasHandle("size", (side,), across(box, AXES[side], start, (_GRIP + 1) * unit))
        )
    return found


def edge_of(box: Rect, side: str) -> float:
    return end(box, AXES[side]) if SIGNS[side] > 0 else box[AXES[side]]


def _bar(band: Rect, axis: int, place: float, unit: float) -> Rect:
    spot = across(across(band, 1 - axis, middle(band, 1 - axis)), axis, place)
    thin, long = -_GRIP * unit, -_BAR * unit
    return rectangles.inset(spot, [thin, long, thin, long] if axis else [long, thin, long, thin])


def _band_handle(kind: str, box: Rect, side: str, outward: float, unit: float) -> CanvasHandle:
    axis, edge, sign = AXES[side], edge_of(box, side), SIGNS[side]
    band = across(box, axis, min(edge, edge + sign * outward), abs(outward))
    away = max(abs(outward) / 2, _CLEARANCE * unit * (1 if kind == "margin" else 0.6))
    place = edge + sign * away * (1 if kind == "margin" else -1)
    return CanvasHandle(kind, (side,), _bar(band, axis, place, unit), band)


def _gap_handles(element: Element, unit: float) -> Iterator[CanvasHandle]:
    children = (element.slot_host or element).painted_children
    flowing = list(islice((each for each in children if not is_absolute(each)), 4 * _MOST_GAPS))
    for pair in pairwise(rectangles.bounds_of(flowing)):
        for axis in (1, 0):
            first, second = sorted(pair, key=lambda box: box[axis])
            if (length := second[axis] - end(first, axis)) >= -0.5:
                band = across(rectangles.around(pair), axis, end(first, axis), max(0, length))
                bar = _bar(band, axis, middle(band, axis), unit)
                yield CanvasHandle("gap", ("bottom" if axis else "right",), bar, band)
                break


def gap_of(element: Element, axis: int) -> float:
    return spacing(element.computed.get(GAPS[axis]), box_model(element).content[axis])


def like(raw: Any, pixels: float, whole: float) -> Any:
    """A length in the unit of the one that it replaces: a percentage stays one."""
    if isinstance(raw, str) and raw.rstrip().endswith("%") and whole > 0:
        return f"{round(100 * pixels / whole, 1):g}%"
    return round(pixels)


class StartingBox:
    """A widget as it was when a drag began. Its methods give what to write, for a drag so far."""

    def __init__(self, written: WrittenWidgets, picked: PickedWidget) -> None:
        element, self._node = picked.element, OwnRules(written, picked.written).values
        self.element, self.model = element, box_model(element)
        self.box = geometry.layout_box(element)
        self.gaps = gap_of(element, 0), gap_of(element, 1)
        self._style = dict(element.computed)
        self._is_absolute = is_absolute(element) or element.top_layer
        parent = None if element.top_layer else element.parent
        self._whole: tuple[float, ...] = element.tree.size
        border: tuple[float, ...] = (0.0,) * 4
        self._main_axis = None
        if parent is not None:
            outer = box_model(parent)
            border, inner = (
                outer.border,
                rectangles.inset(geometry.layout_box(parent), outer.border),
            )
            self._whole = inner[2:] if self._is_absolute else outer.content
            if not self._is_absolute and parent.computed.get("display") != "grid":
                self._main_axis = direction_of(parent)[0]
        self._corner = (self.box.x - border[3], self.box.y - border[0])
        if element.top_layer:
            self._corner = geometry.rect(element)[:2]

    def shifted(self, by: rectangles.Point) -> Values:
        """An absolute widget keeps to the sides that it is measured from."""
        values: Values = {}
        for axis, pair in enumerate((("left", "right"), ("top", "bottom"))):
            for side in [side for side in pair if self._is_pinned(side)] or pair[:1]:
                if by[axis] or not self._is_pinned(side):
                    values |= self._inset(side, by[axis] * SIGNS[side])
        return values

    def resized(self, side: str, outward: float) -> Values:
        axis, name = AXES[side], SIZES[AXES[side]]
        outward = max(outward, -self.box[axis + 2])
        values = {name: like(self._node.get(name), self.box[axis + 2] + outward, self._whole[axis])}
        if self._is_absolute:
            is_held_opposite = self._is_pinned(OPPOSITES[side])
            if self._is_pinned(side) and is_held_opposite and self._style.get(name) is None:
                return self._inset(side, outward)  # it is stretched between the two
            if self._is_pinned(side) or (SIGNS[side] < 0 and not is_held_opposite):
                values |= self._inset(side, outward)
        elif axis == self._main_axis and (
            self._style.get("flex_grow") or self._style.get("flex_basis") is not None
        ):  # or the size would count for nothing
            own: Values = {key: None for key in _FLEX if key in self._node}
            values |= own or {"flex": "none"}
        return values

    def spaced(self, kind: str, lengths: Mapping[str, float]) -> Values:
        """New padding or margins for some sides, in the shorthand if that is what the file has."""
        old = self._node.get(kind)
        apart = [side for side in SIDES if f"{kind}_{side}" in self._node]
        if len(lengths) == 4:
            return {f"{kind}_{side}": None for side in apart} | {kind: round(lengths["top"])}
        if old is None or apart or not (four := sides_of(old)):
            return {f"{kind}_{side}": round(length) for side, length in lengths.items()}
        for side, length in lengths.items():
            four[SIDES.index(side)] = round(length)
        return {kind: shorthand(four, like=old)}

    def gapped(self, axis: int, length: float) -> Values:
        is_apart = GAPS[axis] in self._node or self.gaps[0] != self.gaps[1]
        return {GAPS[axis] if is_apart else "gap": round(length)}

    def _is_pinned(self, side: str) -> bool:
        return self._style.get(side) is not None

    def _inset(self, side: str, outward: float) -> Values:
        axis, margin = AXES[side], self.model.margin[SIDES.index(side)]
        whole, distance = self._whole[axis], self._corner[axis] - margin
        if self._is_pinned(side):
            distance = spacing(self._style[side], whole)
        return {side: like(self._node.get(side), distance - outward, whole)}
