"""A widget's box model: as numbers, and as the bands that are drawn over it."""

from __future__ import annotations

from typing import Any, NamedTuple

from grove_ui.core import geometry
from grove_ui.core.tree import Element
from grove_ui.inspector.captions import label_of, number
from grove_ui.layout.metrics import pixels
from grove_ui.scene.resolve import snap_border
from grove_ui.style.properties import SIDES

Sides = tuple[float, ...]  # top, right, bottom, left
_TAG_HEIGHT = 26


class BoxModel(NamedTuple):
    margin: Sides
    border: Sides
    padding: Sides
    content: tuple[float, float]


def box_model(element: Element) -> BoxModel:
    style, parent = element.computed, element.parent
    base = element.tree.size[0] if parent is None else _content_size(parent)[0]
    margin = tuple(pixels(style.get(f"margin_{side}"), base) or 0.0 for side in SIDES)
    widths = (style.get(f"border_{side}_width", 0.0) for side in SIDES)
    border = tuple(snap_border(width, element.tree.scale) for width in widths)
    padding = tuple(pixels(style.get(f"padding_{side}"), base) or 0.0 for side in SIDES)
    return BoxModel(margin, border, padding, _content_size(element))


def _content_size(element: Element) -> tuple[float, float]:
    left, top, right, bottom = element.tree.scene.content_insets(element.scene_index)
    _, _, width, height = geometry.rect(element)
    return max(0.0, width - left - right), max(0.0, height - top - bottom)


def diagram(element: Element) -> dict[str, Any]:
    """The texts of the nested boxes on the Computed page."""
    model = box_model(element)
    rings = {
        ring: [number(length) if length else "–" for length in getattr(model, ring)]
        for ring in ("margin", "border", "padding")
    }
    for at, side in enumerate(SIDES):
        if element.computed.get(f"margin_{side}", 0) is None:
            rings["margin"][at] = "auto"
    x, y = map(number, geometry.rect(element)[:2])
    return rings | {"content": " × ".join(map(number, model.content)), "at": f"x {x}  y {y}"}


def highlight(element: Element, zoom: float, page: tuple[float, float]) -> dict[str, Any]:
    """Bands and a name tag, in the inspector's units from the page's corner."""
    model, rect = box_model(element), geometry.rect(element)
    x, y, width, height = (length * zoom for length in geometry.bounds(element))
    down, across = height / (rect.height or 1), width / (rect.width or 1)
    margin, border, padding = (
        [max(0.0, length) * (across if at % 2 else down) for at, length in enumerate(sides)]
        for sides in model[:3]
    )
    top, right, bottom, left = margin
    above, below = y - top - _TAG_HEIGHT, y + height + bottom + 4
    tag_top = above if above >= 0 else below if below + _TAG_HEIGHT <= page[1] else 4
    return {
        "box": [x - left, y - top, width + left + right, height + top + bottom],
        "margin": margin,
        "border": border,
        "padding": padding,
        "name": label_of(element),
        "size": f"{number(rect.width)} × {number(rect.height)}",
        "tag": [max(4.0, x - left), min(tag_top, page[1] - _TAG_HEIGHT)],
    }
