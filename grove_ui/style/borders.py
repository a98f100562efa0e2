"""Borders, outlines and corners."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from grove_ui.style.arithmetic import Amount
from grove_ui.style.backgrounds import CURRENT_COLOR, PAINT, to_paint
from grove_ui.style.kinds import Kind, choice, refusal, to_color
from grove_ui.style.lengths import ANY_WORDS, SPACE, four, to_pixels
from grove_ui.style.words import check_keys, is_list, is_numeric, split, words

# The first eight are numbered as in the shader. The last two leave a side no width.
STYLES = (
    *("solid", "dashed", "dotted", "double", "groove", "ridge", "inset", "outset"),
    *("none", "hidden"),
)
STYLE = choice(*STYLES)

_LINE_SCHEMA = {"type": ["number", "string", "array", "object"]}
_RADII = four(SPACE)
_COLORS = four(Kind("color", lambda raw, folder: to_color(raw), {}))


class EllipticalRadius(NamedTuple):
    """Unlike those of a circular corner, percentages are of the box's width and of its height."""

    across: Amount
    down: Amount


def to_line(raw: Any, example: str, styles: bool = False) -> tuple[float, str, Any]:
    """A width, a style and perhaps a colour that is yet to be parsed, as in `1px solid red`."""
    if isinstance(raw, Mapping):
        check_keys(raw, "width", "color", *["style"] * styles)
        style = STYLE.parse(raw.get("style", "solid"), "")
        return to_pixels(raw.get("width", 1), 0), style, raw.get("color")
    parts = words(raw)
    if parts == ["none"]:
        return 0.0, "solid", None
    widths = [to_pixels(word, 0) for word in parts if is_numeric(word)]
    named = [word for word in parts if word in STYLES]
    colors = [word for word in parts if not is_numeric(word) and word not in STYLES]
    if not styles and set(named) - {"solid"}:
        raise ValueError(f"this line is always solid; only a border can be {named[0]}")
    if len(widths) != 1 or len(colors) > 1 or len(named) > 1:
        expected = "a width, a style and a colour" if styles else "a width and a colour"
        raise refusal(f"{expected}, such as {example}", raw)
    return widths[0], named[0] if named else "solid", colors[0] if colors else None


def _outline(raw: Any, folder: str) -> tuple[float, Any]:
    width, _, color = to_line(raw, "1px red")
    return width, CURRENT_COLOR if color is None else to_paint(color)


def _border(raw: Any, folder: str) -> tuple[Any, ...]:
    """Four widths, four styles, and then as `_border_color`."""
    width, style, color = to_line(raw, "1px dashed red", styles=True)
    paint = CURRENT_COLOR if color is None else to_paint(color)
    return *[width] * 4, *[style] * 4, paint, *[None] * 4


def _side(raw: Any, folder: str) -> tuple[Any, ...]:
    width, style, color = to_line(raw, "1px dashed red", styles=True)
    return width, style, None if color is None else to_color(color)


def _border_color(raw: Any, folder: str) -> tuple[Any, ...]:
    """The colour that the sides share, and then each side's own, or None."""
    parts = words(raw)
    if len(parts) < 2 or is_numeric(parts[0]):  # a list of numbers is one colour
        return to_paint(raw), None, None, None, None
    colors = _COLORS.parse(raw, folder)
    return colors[0], *colors


def _halves(raw: Any) -> list[Any]:
    """What stands on each side of a slash."""
    has_slash = is_list(raw) and any(isinstance(part, str) and "/" in part for part in raw)
    text = " ".join(map(str, raw)) if has_slash else raw
    halves = split(text, "/") if isinstance(text, str) and "/" in text else [raw]
    if len(halves) > 2:
        raise refusal("radii with at most one slash, such as 50% / 20px", raw)
    return halves


def _radii(raw: Any, folder: str) -> tuple[Any, ...]:
    across, *down = (_RADII.parse(half, folder) for half in _halves(raw))
    return tuple(map(EllipticalRadius, across, down[0]) if down else across)


def _corner(raw: Any, folder: str) -> Any:
    radii = [SPACE.parse(word, folder) for half in _halves(raw) for word in words(half)]
    if len(radii) not in (1, 2):
        raise refusal("a radius, or two for an ellipse", raw)
    return EllipticalRadius(*radii) if radii[1:] else radii[0]


OUTLINE = Kind("width color", _outline, _LINE_SCHEMA)
BORDER = Kind("width style color", _border, _LINE_SCHEMA)
SIDE = Kind("width style color", _side, _LINE_SCHEMA)
BORDER_COLOR = Kind("1 to 4 of color", _border_color, {"anyOf": [PAINT.schema, {"type": "array"}]})
CORNER = Kind("1 or 2 of length | percent", _corner, ANY_WORDS)
CORNERS = Kind("1 to 4 of length | percent, perhaps / 1 to 4 more", _radii, ANY_WORDS)
