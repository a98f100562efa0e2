"""Linear, radial and conic gradients, and CSS's positions."""

from typing import Any, NamedTuple

from grove_ui.errors import suggest
from grove_ui.layout.style import Percent
from grove_ui.style.arithmetic import Amount, added, evaluate, is_formula, scaled
from grove_ui.style.kinds import COLOR, Kind, choice, refusal, to_color
from grove_ui.style.lengths import DEGREES_PER, SIGNED_SPACE, SPACE, spread_evenly, to_degrees
from grove_ui.style.types import Color
from grove_ui.style.words import call, is_numeric, words

MOST_STOPS = 64
SHAPES = ("linear", "radial", "conic")
EXTENTS = ("closest-side", "farthest-side", "closest-corner", "farthest-corner")

Point = tuple[Amount, Amount]  # from the top left
CENTER: Point = Percent(0.5), Percent(0.5)

_FUNCTIONS = [f"{prefix}{shape}-gradient" for prefix in ("", "repeating-") for shape in SHAPES]
_SIDES = {"top": 0.0, "right": 90.0, "bottom": 180.0, "left": 270.0}
_CORNERS = {"right top": 45.0, "bottom right": 135.0, "bottom left": 225.0, "left top": 315.0}
_EDGES = {"left": 0.0, "top": 0.0, "center": 0.5, "right": 1.0, "bottom": 1.0}
_RADIAL_WORD = choice("circle", "ellipse", *EXTENTS)


class Stop(NamedTuple):
    position: Amount | None  # None lies evenly between its neighbours; a conic's are in degrees
    color: Color | None  # None for a hint, which says where its neighbours are mixed equally


class Gradient(NamedTuple):
    """As in CSS, an angle of 0 points up and 90 right.

    With `to_corner` the angle (45, 135, 225 or 315) holds in a square stretched over the box.
    """

    shape: str
    stops: tuple[Stop, ...]
    angle: float = 0.0
    to_corner: bool = False
    center: Point = CENTER
    extent: str | Point = "farthest-corner"  # of a radial one: one of `EXTENTS`, or two radii
    circle: bool = False
    repeating: bool = False


class GradientColor(tuple[float, ...]):
    """A `color` that is a gradient. To whatever needs a plain colour, it is the first stop's."""

    gradient: Gradient

    @classmethod
    def of(cls, gradient: Gradient) -> "GradientColor":
        made = cls(gradient.stops[0].color or ())
        made.gradient = gradient
        return made

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GradientColor) and other.gradient == self.gradient

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.gradient)


def is_position_word(word: Any) -> bool:
    return is_numeric(word) or (isinstance(word, str) and word in _EDGES)


def to_position(parts: list[Any]) -> Point:
    """One to four words, as in `top`, `25% 10px` or `right 8px bottom 8px`."""
    expected = "a position such as center, 25% 10px or right 8px bottom 8px"
    if not (1 <= len(parts) <= 4 and all(map(is_position_word, parts))):
        raise refusal(expected, " ".join(map(str, parts)))
    axes: list[tuple[str, Any]] = []  # an edge, and the distance from it
    for word in parts:
        if not is_numeric(word):
            axes.append((word, None))
        elif len(parts) > 2 and axes and axes[-1][1] is None and axes[-1][0] != "center":
            axes[-1] = axes[-1][0], word
        else:
            axes.append(("", word))
    x, y = [*axes, ("center", None)][:2]
    if x[0] in ("top", "bottom") or y[0] in ("left", "right"):
        x, y = y, x
    if len(axes) > 2 or x[0] in ("top", "bottom") or y[0] in ("left", "right"):
        raise refusal(expected, " ".join(map(str, parts)))
    return _from_edge(*x), _from_edge(*y)


def _from_edge(edge: str, distance: Any) -> Amount:
    if distance is None:
        return Percent(_EDGES[edge])
    length: Amount = SIGNED_SPACE.parse(distance, "")
    return added(Percent(1.0), scaled(length, -1)) if _EDGES.get(edge) else length


def _stop_position(word: str, shape: str) -> Amount:
    if shape != "conic" or word.endswith("%"):
        length: Amount = SIGNED_SPACE.parse(word, "")
        return length or Percent(0.0)
    degrees = evaluate(word, DEGREES_PER, percent=True) if is_formula(word) else to_degrees(word)
    return degrees if isinstance(degrees, Percent) else Percent(degrees / 360)


def _stops(arguments: list[str], shape: str) -> tuple[Stop, ...]:
    stops: list[Stop] = []
    for argument in arguments[: MOST_STOPS + 1]:
        parts = words(argument)
        colors = [to_color(word) for word in parts or [""] if not is_numeric(word)]
        places = [_stop_position(word, shape) for word in parts if is_numeric(word)]
        if len(colors) > 1 or len(places) > 1 + len(colors):
            raise refusal("a colour and up to two positions, such as red 10px 50%", argument)
        color = colors[0] if colors else None
        stops += [Stop(place, color) for place in places] or [Stop(None, color)]
    if not 2 <= len(stops) <= MOST_STOPS:
        raise ValueError(f"a gradient takes 2 to {MOST_STOPS} colours")
    marks = "".join("c" if stop.color else "h" for stop in stops)
    if "hh" in f"h{marks}h":
        raise ValueError("a position with no colour must lie between two colours")
    given = {at: stop.position for at, stop in enumerate(stops) if stop.position is not None}
    fractions = {at: each.fraction for at, each in given.items() if type(each) is Percent}
    if len(fractions) == len(given):  # settled here, so that any two such gradients can blend
        evenly = spread_evenly(fractions, len(stops))
        stops = [Stop(Percent(at), stop.color) for at, stop in zip(evenly, stops, strict=True)]
    return tuple(stops)


def _linear(parts: list[str]) -> dict[str, Any]:
    if len(parts) == 1 and parts != ["to"]:
        return {"angle": to_degrees(parts[0])}
    side = " ".join(sorted(parts[1:]))
    if parts[0] != "to" or (side not in _SIDES and side not in _CORNERS):
        raise refusal("an angle, or a side or corner such as to top left", " ".join(parts))
    return {"angle": (_SIDES | _CORNERS)[side], "to_corner": side in _CORNERS}


def _radial(parts: list[str]) -> dict[str, Any]:
    radii = [SPACE.parse(word, "") for word in parts if is_numeric(word)]
    named = [_RADIAL_WORD.parse(word, "") for word in parts if not is_numeric(word)]
    extents = [word for word in named if word in EXTENTS]
    circle = "circle" in named or (len(radii) == 1 and "ellipse" not in named)
    if not radii:
        return {"circle": circle, "extent": extents[0] if extents else EXTENTS[-1]}
    if extents or len(radii) != 2 - circle or (circle and isinstance(radii[0], Percent)):
        expected = "one radius for a circle, not in %, or two for an ellipse"
        raise refusal(expected, " ".join(parts))
    return {"circle": circle, "extent": (radii[0], radii[-1])}


def _conic(parts: list[str]) -> dict[str, Any]:
    if parts and (len(parts) != 2 or parts[0] != "from"):
        raise refusal("a start such as from 90deg", " ".join(parts))
    return {"angle": to_degrees(parts[1]) if parts else 0.0}


def to_gradient(raw: Any) -> Gradient | None:
    """None if it is not meant as one."""
    function, arguments = call(raw)
    if "grad" not in function:
        return None
    if function not in _FUNCTIONS:
        raise ValueError(f"unknown gradient '{function}'{suggest(function, _FUNCTIONS)}")
    shape, parts = function.split("-")[-2], words(arguments[0])
    fields: dict[str, Any] = {"angle": 180.0} if shape == "linear" else {}
    if "in" in parts:
        raise ValueError("a gradient's colours mix in sRGB; there is no choice of colour space")
    is_numbers = all(map(is_numeric, parts)) or "at" in parts
    if parts and (is_numbers or {"to", "from", "circle", "ellipse", *EXTENTS}.intersection(parts)):
        del arguments[0]
        if shape != "linear" and "at" in parts:
            fields["center"] = to_position(parts[parts.index("at") + 1 :])
            parts = parts[: parts.index("at")]
        fields |= {"linear": _linear, "radial": _radial, "conic": _conic}[shape](parts)
    return Gradient(shape, _stops(arguments, shape), repeating="repeat" in function, **fields)


def _ink(raw: Any, folder: str) -> Any:
    gradient = isinstance(raw, str) and "gradient" in raw and to_gradient(raw.strip())
    return GradientColor.of(gradient) if gradient else to_color(raw)


INK = Kind("color | gradient", _ink, COLOR.schema)
