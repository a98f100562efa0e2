"""The `path` widget."""

from collections.abc import Mapping
from typing import Any

from grove_ui import limits
from grove_ui.bindings import IDENTITY
from grove_ui.bindings.values import unwrap
from grove_ui.core.prop import Prop
from grove_ui.core.widget import TypedWidget
from grove_ui.primitives.path_element import PathElement
from grove_ui.style import kinds
from grove_ui.style.kinds import BOOLEAN, Kind, optional, refusal, to_number, within
from grove_ui.style.path_data import to_points

_CHECKED = 1000
_FARTHEST = 1e15  # of a view box, which may be in any units, such as seconds since 1970


def _points(raw: Any, folder: str) -> Any:
    source = unwrap(raw)
    is_long = isinstance(source, list | tuple) and len(source) > _CHECKED
    to_points(source[:_CHECKED] if is_long else source)  # the rest is read when it is drawn
    return raw  # by reference, so that edits in place are seen


def _view_box(raw: Any, folder: str) -> tuple[float, ...]:
    parts = raw.replace(",", " ").split() if isinstance(raw, str) else raw
    if isinstance(parts, Mapping) or not hasattr(parts, "__len__") or len(parts) != 4:
        raise refusal("x, y, width and height, such as 0 0 24 24", raw)
    box = tuple(within(to_number(part), -_FARTHEST, _FARTHEST) for part in parts)
    if min(box[2:]) < 1e-6:
        raise ValueError("its width and its height must be more than 0")
    return box


_PAIR = {"type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 2}
_POINTS = Kind("pairs", _points, {"type": "array", "items": _PAIR})
_FOUR = {"type": "array", "items": {"type": "number"}, "minItems": 4, "maxItems": 4}
_VIEW_BOX = Kind("x y width height", _view_box, {"anyOf": [{"type": "string"}, _FOUR]})


class PathWidget(TypedWidget, element=PathElement, passive=True):
    """Lines, curves and shapes, from SVG path data in `d` or from `points`."""

    type = "path"
    takes_children = True
    aria_role = "image"

    points = Prop(
        optional(_POINTS), None, "Pairs or an (n, 2) array to join up, in place of `d`.", IDENTITY
    )
    closed = Prop(BOOLEAN, False, "Whether the last of the `points` is joined to the first.")
    bezier = Prop(
        BOOLEAN, False, "Takes the `points` as a start, and then two controls and an end for each."
    )
    view_box = Prop(optional(_VIEW_BOX), None, "The part of the path's plane that fills its box.")
    object_fit = Prop(
        kinds.choice("contain", "fill"),
        "contain",
        "`fill` stretches the `view_box`, and leaves strokes in pixels.",
    )
    path_length = Prop(
        optional(kinds.number(1e-6, limits.LENGTH)),
        None,
        "What the path measures, for its dashes. With 1, they are shares of its length.",
    )
