"""Which editor suits a property, from its declaration and its value."""

from __future__ import annotations

import math
import re
from typing import TYPE_CHECKING, Any, NamedTuple

from grove_ui.document.yaml_reader import scalar
from grove_ui.style.properties import StyleProperty

if TYPE_CHECKING:
    from grove_ui.style.kinds import Property

_NUMERIC = re.compile(r"^(?:1 (?:to 4|or 2) of )?(?:length|number|integer|angle|ratio|duration)\b")
_MOST_LETTERS = 20  # of the words that fit side by side as buttons
# For one pixel of a drag, or one press of an arrow key.
_STEPS = {"font_weight": 10, "line_height": 0.05, "scale": 0.01, "aspect_ratio": 0.01}
_STEPS |= dict.fromkeys(("flex_grow", "flex_shrink", "letter_spacing"), 0.1)


class Segment(NamedTuple):
    """One of a row of buttons. Without an icon it shows its value."""

    value: str
    icon: str = ""


class NumberRange(NamedTuple):
    step: float = 1
    low: float = -math.inf
    high: float = math.inf

    def moved(self, number: float, steps: float) -> float:
        number = round(min(self.high, max(self.low, number + steps * self.step)), 3)
        return int(number) if number == int(number) else number


def keywords(declared: Property) -> list[str]:
    """All that it takes, if that is a few words."""
    options = declared.kind.schema.get("anyOf", [declared.kind.schema])
    options = [each for each in options if each != {"type": "null"}]
    return list(options[0].get("enum", ())) if len(options) == 1 else []


def is_color(declared: Property) -> bool:
    return bool(re.match(r"(?:1 to 4 of )?color\b", declared.kind.name))


def is_switch(declared: Property) -> bool:
    return declared.kind.name == "boolean"


def number_range(declared: Property) -> NumberRange | None:
    """None unless a plain number will do."""
    if not (_NUMERIC.match(declared.kind.name) or declared.name in _STEPS):
        return None
    schema = declared.kind.schema.get("anyOf", [declared.kind.schema])[0]
    ends = schema.get("minimum", -math.inf), schema.get("maximum", math.inf)
    low, high = (isinstance(declared, StyleProperty) and declared.plain) or ends
    is_fine = declared.kind.name == "duration" or (
        high - low <= 1 and schema.get("type") != "integer"
    )
    return NumberRange(0.01 if is_fine else _STEPS.get(declared.name, 1), low, high)


def segments(declared: Property, is_row: bool, is_in_row: bool) -> list[Segment]:
    """The icons turn with the direction of the widget's children, or of its parent's."""
    along = "horizontal" if is_row else "vertical"
    match declared.name if isinstance(declared, StyleProperty) else "":
        case "flex_direction":
            icons = {"column": "arrow-down", "row": "arrow-right"}
            icons |= {"column-reverse": "arrow-up", "row-reverse": "arrow-left"}
        case "justify_content":
            icons = {end: f"align-{along}-justify-{end}" for end in ("start", "center", "end")}
            icons |= {gap: f"align-{along}-{gap}" for gap in ("space-between", "space-around")}
            icons["space-evenly"] = f"align-{along}-distribute-center"
        case "align_items":
            icons = _across(is_row)
        case "align_self":
            icons = _across(is_in_row)
        case "justify_items" | "justify_self":
            icons = _across(is_row=False)
        case "text_align":
            icons = {end: f"text-align-{end}" for end in ("start", "center", "end", "justify")}
        case _:
            words = keywords(declared)
            fits = len(words) <= 3 and sum(map(len, words)) <= _MOST_LETTERS
            icons = dict.fromkeys(words if fits else (), "")
    return [Segment(*pair) for pair in icons.items()]


def _across(is_row: bool) -> dict[str, str]:
    line, stretch = ("horizontal", "vertical") if is_row else ("vertical", "horizontal")
    icons = {end: f"align-{end}-{line}" for end in ("start", "center", "end")}
    return icons | {"stretch": f"stretch-{stretch}"}


def sides_of(raw: Any) -> list[Any] | None:
    """Top, right, bottom and left from a shorthand such as `[4, 8]`; None if it is intricate."""
    parts = raw.split() if isinstance(raw, str) else raw if isinstance(raw, list) else [raw]
    if not 1 <= len(parts) <= 4 or re.search(r"[({]", str(raw)):
        return None
    return [
        parts[at] for at in ((0, 0, 0, 0), (0, 1, 0, 1), (0, 1, 2, 1), range(4))[len(parts) - 1]
    ]


def shorthand(sides: list[Any], like: Any) -> Any:
    """Four sides as they are best written in place of `like`: in words or as a list, as it is."""
    short = shortest([scalar(side) if isinstance(side, str) else side for side in sides])
    is_spaced = isinstance(like, str) and " " in like
    return short[0] if len(short) == 1 else " ".join(map(str, short)) if is_spaced else short


def shortest(sides: list[Any]) -> list[Any]:
    """The reverse of `sides_of`."""
    return next(sides[:n] for n in (1, 2, 3, 4) if str(sides_of(sides[:n]) or sides) == str(sides))
