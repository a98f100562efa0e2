"""Rewrites the CSS in an SVG drawing that resvg would paint black, or drop without a word."""

import re
from collections import ChainMap
from collections.abc import Callable, Container, Iterable
from contextlib import suppress

from grove_ui.style.kinds import to_color
from grove_ui.style.lengths import DEGREES_PER
from grove_ui.style.types import hex_color

NUMBER = r"[-+]?(?:\d{1,40}(?:\.\d{0,40})?|\.\d{1,40})(?:[eE][-+]?\d{1,3})?"
_PIXELS_PER = {
    "": 1, "px": 1, "pt": 4 / 3, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 9.6 / 2.54,
    "q": 2.4 / 2.54, "em": 16, "rem": 16, "ex": 8,
}  # fmt: skip
_COLORS = frozenset(("fill", "stroke", "color", "stop-color", "flood-color", "lighting-color"))
_LENGTHS = frozenset((
    "x", "y", "x1", "y1", "x2", "y2", "cx", "cy", "r", "rx", "ry", "dx", "dy", "width", "height",
    "stroke-width", "stroke-dasharray", "stroke-dashoffset", "font-size", "letter-spacing",
))  # fmt: skip
_TRANSFORMS = frozenset(("transform", "gradientTransform", "patternTransform"))
_REWRITTEN = _COLORS | _LENGTHS | _TRANSFORMS
_KEYWORDS = {
    word.lower(): word
    for word in ("none", "inherit", "currentColor", "context-fill", "context-stroke")
}
_LONGEST_VALUE = 1000  # of those that are rewritten
_MOST_VARIABLES = 16  # in one value, with those inside each other

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_BLOCK = re.compile(r"\{([^{}]*)\}")
_HEX = re.compile(r"#(?:[0-9a-fA-F]{3}){1,2}")
_ARGUMENT = r"(?:[^(),]|\((?:[^()]|\([^()]*\))*\))*"
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)")
_LIGHT_DARK = re.compile(rf"light-dark\(({_ARGUMENT}),{_ARGUMENT}\)")
_PAINT_SERVER = re.compile(r"""url\(\s*["']?([^"')\s]*)["']?\s*\)(.*)""", re.DOTALL)
_FOR_PRINT = re.compile(r"\s(?:icc-color|icc-named-color|device-\w+|cielab|cielch\w*)\(")
_DIMENSION = re.compile(rf"({NUMBER})([a-zA-Z]*)")

Variables = ChainMap[str, str]


def to_pixels(text: str) -> float:
    """A length, or 0 for one that is missing or is a share of something."""
    match = _DIMENSION.fullmatch(text.strip())
    return float(match[1]) * _PIXELS_PER.get(match[2].lower(), 0) if match else 0.0


def declarations(block: str) -> list[tuple[str, str]]:
    parts = (part.partition(":") for part in _COMMENT.sub("", block).split(";"))
    return [(name.strip(), value.strip()) for name, colon, value in parts if colon]


def variables_in(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    return {
        name: value for name, value in pairs if name[:2] == "--" and len(value) <= _LONGEST_VALUE
    }


def ignored(name: str, value: str) -> str:
    is_outside = "url(" in value and "url(#" not in value
    cause = "no other file is read" if is_outside else "it is not understood"
    return f"the {name[:40]} '{value.strip()[:60]}' is ignored: {cause}"


class Styles:
    """`report` hears of what is ignored, and `spend` of each value's growth in characters."""

    def __init__(
        self, sheets: str, report: Callable[[str], object], spend: Callable[[int], object]
    ) -> None:
        self._report, self._spend = report, spend
        # The first value of each wins, since later ones are usually for a dark theme.
        pairs = [pair for block in _BLOCK.findall(sheets) for pair in declarations(block)]
        self.variables = ChainMap(variables_in(reversed(pairs)))

    def sheet(self, text: str) -> str:
        def rewritten(block: re.Match[str]) -> str:
            return f"{{{self._block(declarations(block[1]), {}, self.variables)}}}"

        return _BLOCK.sub(rewritten, _COMMENT.sub("", text).replace(":root", "svg"))

    def element(self, attributes: dict[str, str], variables: Variables) -> Variables:
        """Rewrite its attributes in place. Returns the variables that its children inherit."""
        pairs = declarations(attributes.pop("style")) if "style" in attributes else []
        styled = dict(pairs)
        if own := variables_in(pairs):
            variables = variables.new_child(own)
        for name, value in list(attributes.items()):
            if name in _REWRITTEN or "var(" in value:
                if (known := self._value(name, value, variables)) is not None:
                    attributes[name] = known
                else:
                    del attributes[name]
                    if value.strip() and name not in styled:
                        self._report(ignored(name, value))
        if pairs:
            attributes["style"] = self._block(pairs, attributes, variables)
        return variables

    def _block(
        self, pairs: list[tuple[str, str]], fallbacks: Container[str], variables: Variables
    ) -> str:
        """As in CSS, a value that cannot be read gives way to an earlier one or an attribute."""
        kept: dict[str, str] = {}
        for name, text in pairs:
            name = name.lower()
            value, bang, priority = text.partition("!")
            if name.startswith("--") or "data:" in value:  # a font, which the split has cut short
                continue
            if (known := self._value(name, value.strip(), variables)) is not None:
                kept[name] = known + bang + priority
            elif name not in kept and name not in fallbacks:
                self._report(ignored(name, value))
        return ";".join(f"{name}:{value}" for name, value in kept.items())

    def _value(self, name: str, given: str, variables: Variables) -> str | None:
        """As resvg reads it, or None if it cannot be had."""

        def looked_up(use: re.Match[str]) -> str:
            return variables.get(use[1], use[2] or "var(")

        value = given
        if len(value) > _LONGEST_VALUE:
            return value
        for _ in range(_MOST_VARIABLES):
            if "var(" not in value or len(value) > _LONGEST_VALUE:
                break
            value = _VARIABLE.sub(looked_up, value, count=1)
        self._spend(len(value) - len(given))
        if "var(" in value:
            return None
        if name in _COLORS:
            return _paint(value.strip())
        if name in _LENGTHS:
            return _DIMENSION.sub(_length, value)
        return _DIMENSION.sub(_plain_number, value) if name in _TRANSFORMS else value


def _paint(value: str) -> str | None:
    if _HEX.fullmatch(value):
        return value
    if server := _PAINT_SERVER.fullmatch(value):
        fallback = _color(server[2].strip()) if server[2] else None
        return f"url({server[1]}) {fallback or ''}" if server[1].startswith("#") else fallback
    return _color(value)


def _color(value: str) -> str | None:
    value = _FOR_PRINT.split(value.lower())[0].strip()  # which follow their sRGB fallback
    if pair := _LIGHT_DARK.fullmatch(value):
        value = pair[1].strip()
    if value in _KEYWORDS:
        return _KEYWORDS[value]
    with suppress(ValueError):
        return hex_color(to_color(value))
    return None


def _length(match: re.Match[str]) -> str:
    return f"{to_pixels(match[0])}" if match[2].lower() in ("rem", "q") else match[0].lower()


def _plain_number(match: re.Match[str]) -> str:
    """CSS gives units to a transform's numbers, and resvg reads none."""
    per = DEGREES_PER.get(match[2]) or (match[2] and _PIXELS_PER.get(match[2]))
    return f"{float(match[1]) * per}" if per else match[0]
