"""Values part of the way between two others."""

from itertools import zip_longest
from typing import Any

from grove_ui import limits
from grove_ui.layout.style import Calc, Percent
from grove_ui.style.arithmetic import Amount, added, limited, scaled
from grove_ui.style.backgrounds import BackgroundLayer
from grove_ui.style.borders import EllipticalRadius
from grove_ui.style.effects import WIDEST_TEXT_EFFECT
from grove_ui.style.gradients import Gradient, GradientColor, Stop
from grove_ui.style.path_data import blend_paths
from grove_ui.style.properties import ANIMATED, LONGHANDS
from grove_ui.style.strokes import blend_dashes
from grove_ui.style.types import TRANSPARENT, Color, LineHeight, Shadow, TextOutline

_UNBOUNDED = (-float(limits.LENGTH), float(limits.LENGTH))
_MOST_TERMS = 200
_TOP_LEFT = ((0.0, 0.0),)
_RANGES = {
    "flex_grow": (0.0, _UNBOUNDED[1]),
    "flex_shrink": (0.0, _UNBOUNDED[1]),
    "aspect_ratio": (1e-6, 1e6),
    "font_weight": (1.0, 1000.0),
}


def is_color(longhand: str) -> bool:
    return longhand.endswith("color") or longhand in ("fill", "stroke")


def bounds(longhand: str) -> tuple[float, float]:
    """The range that an easing which overshoots must not leave."""
    if is_color(longhand):
        return 0.0, 1.0
    return LONGHANDS[longhand].plain or _RANGES.get(longhand, _UNBOUNDED)


def premultiplied(color: Color) -> Color:
    red, green, blue, alpha = color
    return red * alpha, green * alpha, blue * alpha, alpha


def can_blend(longhand: str, first: Any, last: Any) -> bool:
    """False for keywords such as `auto`."""
    return _blend(longhand, first, last, 0.5) is not None


def blend(longhand: str, first: Any, last: Any, amount: float) -> Any:
    """What cannot be blended flips half way, as in CSS."""
    if amount not in (0.0, 1.0) and (value := _blend(longhand, first, last, amount)) is not None:
        return value
    return first if amount < 0.5 else last


def _blend(longhand: str, first: Any, last: Any, amount: float) -> Any:
    if longhand not in ANIMATED:
        return None
    if is_color(longhand):
        return _ink(first, last, amount) if first and last else None
    if longhand == "d":
        return blend_paths(first, last, amount)
    if longhand == "stroke_dasharray":
        return blend_dashes(first, last, amount)
    if own := LONGHANDS[longhand].blend:
        return own(first, last, amount)
    if longhand in ("background_image", "mask_image"):
        return blend_pictures(first, last, amount)
    if longhand in ("background_size", "background_position"):
        start = _TOP_LEFT if longhand == "background_position" else None
        return _each(first or start, last or start, amount)
    if longhand.endswith("shadow"):
        return _shadows(first, last, amount)
    if longhand == "text_outline":
        return _outline(first, last, amount)
    if EllipticalRadius in (type(first), type(last)):
        ends = (end if isinstance(end, tuple) else (end, end) for end in (first, last))
        return EllipticalRadius(
            *(_length(a, b, amount, 0.0) or 0.0 for a, b in zip(*ends, strict=True))
        )
    low, high = bounds(longhand)
    if isinstance(first, int | float) and isinstance(last, int | float):
        value = _between(first, last, amount, low, high)
        return round(value) if longhand == "font_weight" else value
    if isinstance(first, Percent) or isinstance(last, Percent):
        return _length(first, last, amount, low)
    if isinstance(first, LineHeight):
        if not (isinstance(last, LineHeight) and first.relative == last.relative):
            return None
        return first._replace(amount=_between(first.amount, last.amount, amount, 0.0))
    if isinstance(first, tuple) and isinstance(last, tuple):
        return tuple(_between(*ends, amount) for ends in zip(first, last, strict=True))
    return None


def _between(
    first: float,
    last: float,
    amount: float,
    low: float = _UNBOUNDED[0],
    high: float = _UNBOUNDED[1],
) -> float:
    return min(high, max(low, first + (last - first) * amount))


def _length(first: Any, last: Any, amount: float, low: float = _UNBOUNDED[0]) -> Amount | None:
    """Pixels, percentages and formulas blend with each other, as a sum of both ends."""
    if not (isinstance(first, Amount) and isinstance(last, Amount)):
        return None
    if type(first) is type(last) is Percent:  # as a bar's width is
        fraction = first.fraction + (last.fraction - first.fraction) * amount
        return limited(Percent(fraction), low, _UNBOUNDED[1])
    if _size(first) + _size(last) > _MOST_TERMS:  # each change of course adds some
        return last
    return limited(added(scaled(first, 1 - amount), scaled(last, amount)), low, _UNBOUNDED[1])


def _size(length: Amount) -> int:
    return 1 + sum(map(_size, length.value[1])) if isinstance(length, Calc) else 1


def _color(first: Color, last: Color, amount: float) -> Color:
    """Blended premultiplied, so that a fade from transparent does not pass through grey."""
    if not (alpha := _between(first[3], last[3], amount, 0.0, 1.0)):
        return TRANSPARENT
    was, will_be = first[3] * (1 - amount) / alpha, last[3] * amount / alpha
    mixed = [first[at] * was + last[at] * will_be for at in range(3)]
    red, green, blue = [0.0 if each < 0 else 1.0 if each > 1 else each for each in mixed]
    return red, green, blue, alpha


def _ink(first: Any, last: Any, amount: float) -> Any:
    """Colours, of which either may be a gradient."""
    start, end = getattr(first, "gradient", None), getattr(last, "gradient", None)
    if start is end is None:
        return _color(first, last, amount)
    mixed = _gradient(start or _flat(end, first), end or _flat(start, last), amount)
    return mixed and GradientColor.of(mixed)


def _flat(like: Any, color: Color) -> Any:
    return like._replace(stops=tuple(Stop(at, own and color) for at, own in like.stops))


def blend_pictures(first: Any, last: Any, amount: float) -> tuple[BackgroundLayer, ...] | None:
    """The layers of two backgrounds, if each pair is one image or two gradients of one kind."""
    if not (first and last and len(first) == len(last)):
        return None
    layers = []
    for start, end in zip(first, last, strict=True):
        picture = start.picture if start.picture == end.picture else None
        if type(start.picture) is type(end.picture) is Gradient:
            picture = _gradient(start.picture, end.picture, amount)
        if picture is None or (placing := _each(start[1:], end[1:], amount)) is None:
            return None
        layers.append(BackgroundLayer(picture, *placing))
    return tuple(layers)


def _gradient(first: Gradient, last: Gradient, amount: float) -> Gradient | None:
    """The one with fewer stops repeats its last."""
    count = max(len(first.stops), len(last.stops))
    ends = [(*each.stops, *[each.stops[-1]] * count)[:count] for each in (first, last)]
    (places, colors), (last_places, last_colors) = (zip(*each, strict=True) for each in ends)
    parts = _each((places, *first[2:]), (last_places, *last[2:]), amount)
    if (
        parts is None
        or first.shape != last.shape
        or [*map(bool, colors)] != [*map(bool, last_colors)]
    ):
        return None
    mixed = (a and _color(a, b, amount) for a, b in zip(colors, last_colors, strict=True))
    return Gradient(first.shape, tuple(map(Stop, parts[0], mixed)), *parts[1:])


def _each(first: Any, last: Any, amount: float) -> Any:
    """Nested tuples of lengths. None if they differ in anything but those."""
    if not (isinstance(first, tuple) and isinstance(last, tuple)):
        return _length(first, last, amount)
    if len(first) != len(last):
        return None
    mixed = []
    for start, end in zip(first, last, strict=True):
        mixed.append(start if start == end else _each(start, end, amount))
        if mixed[-1] is None and start != end:
            return None
    return tuple(mixed)


def _shadows(first: Any, last: Any, amount: float) -> tuple[Shadow, ...] | None:
    blended = []
    for start, end in zip_longest(first, last):
        nothing = Shadow(0.0, 0.0, color=TRANSPARENT, inset=(start or end).inset)
        start, end = start or nothing, end or nothing
        if start.inset != end.inset:
            return None
        blended.append(
            Shadow(
                _between(start.x, end.x, amount),
                _between(start.y, end.y, amount),
                _between(start.blur, end.blur, amount, 0.0),
                _between(start.spread, end.spread, amount),
                _color(start.color, end.color, amount),
                start.inset,
            )
        )
    return tuple(blended)


def _outline(first: Any, last: Any, amount: float) -> TextOutline | None:
    if first is None and last is None:
        return None
    start, end = first or last._replace(width=0.0), last or first._replace(width=0.0)
    width = _between(start.width, end.width, amount, 0.0, WIDEST_TEXT_EFFECT)
    return TextOutline(width, _color(start.color, end.color, amount))
