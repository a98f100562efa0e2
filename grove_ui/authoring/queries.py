"""What a control may ask about any widget: itself, one of its parts or one of its children.

These are functions and not members, so that they take no names from users' classes and components.
None of them runs a pass: they answer as of the last style and layout.
"""

from collections.abc import Mapping
from typing import Any

from grove_ui.core import geometry
from grove_ui.core.geometry import Rect
from grove_ui.core.widget import Widget, element_of, widget_of
from grove_ui.input import focus, local_points, traits
from grove_ui.layout import metrics
from grove_ui.style.kinds import to_color


def computed_style(widget: Widget) -> Mapping[str, Any]:
    """The longhands that are set on a widget or inherited by it. Empty until it is styled."""
    return element_of(widget).computed


def pixels(length: object, whole: float = 0.0) -> float:
    """A computed length as a number: a percentage is of `whole`, and `auto` is 0."""
    return 0.0 if length is None else metrics.pixels(length, whole) or 0.0


def color_of(widget: Widget, raw: Any) -> tuple[float, float, float, float]:
    """Any colour, or a token of the widget's theme, as four numbers up to 1. Raises ValueError."""
    return to_color(element_of(widget).tree.tokens.substitute(raw) if isinstance(raw, str) else raw)


def has_state(widget: Widget, name: str) -> bool:
    return name in element_of(widget).states


def layout_box(widget: Widget) -> Rect:
    """Its box within its parent's, unrounded and without its offset."""
    return geometry.layout_box(element_of(widget))


def content_box(widget: Widget) -> Rect:
    """What is inside its border and padding, from its own top left."""
    element = element_of(widget)
    scene, node = element.tree.scene, element.scene_index
    left, top, _, _ = scene.content_insets(node)
    return Rect(left, top, *scene.content_size(node))


def local_point(widget: Widget, x: float, y: float) -> tuple[float, float]:
    """A point in the window, measured from the widget's top left, with all transforms undone."""
    return local_points.local_point(element_of(widget), x, y)


def is_overlay(widget: Widget) -> bool:
    return element_of(widget).top_layer


def is_within(widget: Widget | None, ancestor: Widget | None) -> bool:
    """Whether a widget is `ancestor` or lies in it. False if either is None."""
    if widget is None or ancestor is None:
        return False
    return traits.is_within(element_of(widget), element_of(ancestor))


def ancestry(widget: Widget | None) -> list[Widget]:
    """A widget and its ancestors, as far as the root or the overlay that it is in."""
    return [link.widget for link in traits.chain(None if widget is None else element_of(widget))]


def laid_out_children(widget: Widget) -> list[Widget]:
    """The children that have a box in it, with its parts and those that are playing an exit."""
    return [
        child.widget
        for child in element_of(widget).mounted_children
        if not child.top_layer and child.computed.get("display") != "none"
    ]


def focusables(widget: Widget) -> list[Widget]:
    """All that can take the focus in a widget, itself included, in tree order."""
    return [each.widget for each in focus.focusables(element_of(widget))]


def owner_of(widget: Widget) -> Widget | None:
    """The control or instance whose component describes this widget, if any."""
    element = element_of(widget)
    owner = element.part_owner if element.is_built else None
    return widget_of(owner)


def given_children(control: Widget) -> list[Widget]:
    """What a control holds beside its look. A component that is built on it may have added some."""
    element = element_of(control)
    children = (element.look_host or element).mounted_children
    return [each.widget for each in children if not (each.is_leaving or element.has_in_look(each))]


def part_name(widget: Widget) -> str | None:
    return element_of(widget).part_name
