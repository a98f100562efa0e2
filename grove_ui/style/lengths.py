"""Lengths, and the flex and grid values made of them."""

import math
import re
from itertools import pairwise
from typing import Any, cast

from grove_ui import limits
from grove_ui.errors import suggest
from grove_ui.layout.style import (
    SIZE_KEYWORDS,
    Areas,
    FitContent,
    Fr,
    GridSpan,
    Percent,
    Placement,
    Template,
    Track,
    TrackRepeat,
)
from grove_ui.style.arithmetic import evaluate, is_formula, limited
from grove_ui.style.kinds import Kind, Schema, integer, refusal, to_number, within
from grove_ui.style.words import call, is_list, sides, split, words

NUMBER_OR_TEXT: Schema = {"type": ["number", "string"]}
ANY_WORDS: Schema = {"type": ["number", "string", "array"]}
_AMOUNT = r"^\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?(px|r?em|vw|vh|vmin|vmax{})?\s*$"
_FORMULA: Schema = {"type": "string", "pattern": r"^(calc|min|max|clamp)\("}
DEGREES_PER = {"deg": 1.0, "grad": 0.9, "rad": 180 / math.pi, "turn": 360.0}
_PIXEL = {"px": 1.0}
_AREA_NAME = r"[^\W\d][\w-]*"


def to_pixels(raw: Any, low: float = -limits.LENGTH, high: float = limits.LENGTH) -> float:
    if is_formula(raw):
        return cast(float, limited(evaluate(raw, _PIXEL), low, high))
    return within(to_number(raw, "a length such as 12 or 12px", "px"), low, high)


def to_degrees(raw: Any) -> float:
    if is_formula(raw):
        raw = evaluate(raw, DEGREES_PER)
    unit = next((unit for unit in DEGREES_PER if str(raw).endswith(unit)), "deg")
    degrees = to_number(raw, "an angle such as 45 or 45deg", unit) * DEGREES_PER[unit]
    return within(degrees, -1e9, 1e9)


def to_fraction(raw: Any) -> float:
    """`50%` or 0.5."""
    if isinstance(raw, str) and raw.endswith("%"):
        return to_number(raw, "a percentage", "%") / 100
    return to_number(raw, "a number or a percentage")


def spread_evenly(given: dict[int, float], count: int) -> list[float]:
    """The places of a gradient's or an easing's stops, from those that were written, as in CSS."""
    places = {0: 0.0, count - 1: 1.0} | given
    for before, after in pairwise(sorted(places)):
        places[after] = max(places[after], places[before])
        step = (places[after] - places[before]) / (after - before)
        places |= {at: places[before] + step * (at - before) for at in range(before + 1, after)}
    return [places[at] for at in range(count)]


class Length(Kind):
    """Pixels, and perhaps percentages and keywords. `auto` and `none` become None."""

    __slots__ = ("high", "low")

    def __init__(
        self,
        *keywords: str,
        percent: bool = True,
        low: float = 0,
        high: float = limits.LENGTH,
    ) -> None:
        self.low, self.high = low, high
        expected = ", ".join(
            ["a length such as 12", "12px", *(["50%"] if percent else []), *keywords]
        )
        expected = " or ".join(expected.rsplit(", ", 1))

        def parse(raw: Any, folder: str) -> Any:
            if isinstance(raw, str):
                if raw in keywords:
                    return None if raw in ("auto", "none") else raw
                if is_formula(raw):
                    return limited(evaluate(raw, _PIXEL, percent), low, high)
                if percent and raw.endswith("%"):
                    share = to_number(raw, expected, "%")
                    return Percent(within(share, -1e5 if low < 0 else 0, 1e5) / 100)
                if raw[:1].isalpha() and (advice := suggest(raw, keywords)):
                    raise refusal(expected, raw, advice)
            return within(to_number(raw, expected, "px"), low, high)

        forms: list[Schema] = [
            {"type": "number", "minimum": low, "maximum": high},
            {"type": "string", "pattern": _AMOUNT.format("|%" if percent else "")},
            _FORMULA,
            *([{"enum": list(keywords)}] if keywords else []),
        ]
        name = " | ".join(["length", *(["percent"] if percent else []), *keywords])
        super().__init__(name, parse, {"anyOf": forms})


PIXELS = Length(percent=False)
SIGNED_PIXELS = Length(percent=False, low=-limits.LENGTH)
SPACE = Length()
SIGNED_SPACE = Length(low=-limits.LENGTH)
OFFSET = Length("auto", low=-limits.LENGTH)
SIZE = Length("auto", *SIZE_KEYWORDS)
BASIS = Length("auto", "content", *SIZE_KEYWORDS)


def _several(kind: Kind, most: int) -> Schema:
    listed = {"type": "array", "items": kind.schema, "minItems": 1, "maxItems": most}
    return {"anyOf": [kind.schema, listed, {"type": "string", "pattern": r"\S\s+\S"}]}


def four(kind: Kind) -> Kind:
    """One to four values in CSS order, as a list or with spaces between."""

    def parse(raw: Any, folder: str) -> tuple[Any, ...]:
        return sides([kind.parse(word, folder) for word in words(raw)], raw)

    return Kind(f"1 to 4 of {kind.name}", parse, _several(kind, 4))


def two(kind: Kind) -> Kind:
    """Two values, or one for both."""

    def parse(raw: Any, folder: str) -> tuple[Any, Any]:
        values = [kind.parse(word, folder) for word in words(raw)]
        if len(values) not in (1, 2):
            raise refusal("one or two values", raw)
        return values[0], values[-1]

    return Kind(f"1 or 2 of {kind.name}", parse, _several(kind, 2))


def _ratio(raw: Any, folder: str) -> float | None:
    if raw == "auto":
        return None
    expected = "a ratio such as 1.5 or 16 / 9"
    parts = raw.split("/", 1) if isinstance(raw, str) else [raw]
    width, height = (within(to_number(part, expected), 0, 1e6) for part in [*parts, 1][:2])
    return within(width / height, 1e-6, 1e6) if width and height else None


def to_factor(raw: Any) -> float:
    return within(to_number(raw), 0, limits.LENGTH)


def _flex(raw: Any, folder: str) -> tuple[float, float, Any]:
    if raw == "none":
        return 0.0, 0.0, None
    if raw == "initial":
        return 0.0, 1.0, None
    factors: list[float] = []
    bases = []
    for word in words(raw):
        is_bare = not isinstance(word, str) or word[-1:].isdigit()
        if is_bare and len(factors) < 2:
            factors.append(to_factor(word))
        else:
            bases.append(BASIS.parse(word, folder))
    if len(bases) > 1 or not (factors or bases):
        raise refusal("grow, shrink and basis, such as 1 or 1 0 auto", raw)
    grow, shrink = [*factors, 1.0, 1.0][:2]
    return grow, shrink, bases[0] if bases else Percent(0.0)


_BREADTH = Length("auto", "min-content", "max-content")
_COUNT = integer(1, limits.GRID_TRACKS)
_LINE = integer(-limits.GRID_TRACKS, limits.GRID_TRACKS)


def _breadth(word: Any) -> Any:
    if isinstance(word, str) and word.endswith("fr"):
        return Fr(to_factor(word[:-2]))
    value = _BREADTH.parse(word, "")
    return "auto" if value is None else value


def _track(word: Any) -> Track:
    function, arguments = call(word)
    if function == "minmax" and len(arguments) == 2:
        low, high = map(_breadth, arguments)
        if isinstance(low, Fr):
            raise ValueError("the minimum of minmax() cannot be in fr; try minmax(0, 1fr)")
        return Track(low, high)
    if function == "fit-content" and len(arguments) == 1:
        return Track("auto", FitContent(SPACE.parse(arguments[0], "")))
    if function and not is_formula(word):
        raise refusal("a track such as 80, 1fr, minmax(80, 1fr) or fit-content(80)", word)
    size = _breadth(word)
    return Track("auto" if isinstance(size, Fr) else size, size)


def _tracks(raw: Any, folder: str = "") -> tuple[Track, ...]:
    parts = words(raw)
    if not 1 <= len(parts) <= limits.GRID_TRACKS:
        raise refusal(f"1 to {limits.GRID_TRACKS:,} tracks", raw)
    return tuple(map(_track, parts))


def _repeat(word: str, arguments: list[str]) -> TrackRepeat:
    if len(arguments) != 2:
        raise refusal("a count and tracks, such as repeat(3, 1fr)", word)
    times, tracks = arguments[0], _tracks(arguments[1])
    if times not in ("auto-fill", "auto-fit"):
        return TrackRepeat(_COUNT.parse(times, ""), tracks)
    if not all(any(isinstance(end, float | Percent) for end in track) for track in tracks):
        raise ValueError(f"{times} needs tracks with a fixed size, such as minmax(80, 1fr)")
    return TrackRepeat(times, tracks)


def _template(raw: Any, folder: str) -> Template:
    if raw == "none":
        return ()
    entries: list[Track | TrackRepeat] = []
    count = automatic = 0
    for word in words(raw):
        function, arguments = call(word)
        if function == "repeat":
            repeat = _repeat(word, arguments)
            automatic += isinstance(repeat.times, str)
            count += len(repeat.tracks) * (repeat.times if isinstance(repeat.times, int) else 1)
            entries.append(repeat)
        else:
            count += 1
            entries.append(_track(word))
        if count > limits.GRID_TRACKS:
            raise ValueError(f"the grid is over the limit of {limits.GRID_TRACKS:,} tracks")
    if automatic > 1:
        raise ValueError("only one repeat() may use auto-fill or auto-fit")
    return tuple(entries)


def _placement(raw: Any, folder: str) -> Placement:
    parts = words(raw)
    if parts == ["auto"]:
        return None
    if len(parts) == 2 and "span" in parts:
        return GridSpan(_COUNT.parse(parts[parts[0] == "span"], folder))
    if isinstance(raw, str) and parts != ["span"] and re.fullmatch(_AREA_NAME, raw.strip()):
        return raw.strip()
    line: int = _LINE.parse(raw, folder)
    if line == 0:
        raise ValueError("grid lines count from 1, or back from -1")
    return line


def placements(count: int) -> Kind:
    """Starts and then ends, with slashes between. An area's name stands for those left out too."""

    def parse(raw: Any, folder: str) -> tuple[Placement, ...]:
        given = split(raw, "/") if isinstance(raw, str) else words(raw)
        if not 1 <= len(given) <= count:
            raise refusal("an area's name, or lines such as 2, 1 / 3 or 1 / span 2", raw)
        lines = [_placement(line, folder) for line in given]
        for at in range(len(lines), count):
            start = lines[max(0, at - count // 2)]
            lines.append(start if isinstance(start, str) else None)
        return tuple(lines)

    return Kind("area | " + " / ".join(["line"] * count), parse, ANY_WORDS)


def _areas(raw: Any, folder: str) -> Areas | None:
    """Rows as a list, as lines of text, or in quotes as CSS has them."""
    if raw == "none":
        return None
    given = raw if is_list(raw) else re.split(r"[\n\"']", raw) if isinstance(raw, str) else []
    rows = [names for row in given if (names := words(row))]
    if not rows or len(set(map(len, rows))) > 1:
        raise refusal("rows with the same number of names, such as [head head, side main]", raw)
    if len(rows) * len(rows[0]) > limits.GRID_TRACKS:
        raise ValueError(f"the areas are over the limit of {limits.GRID_TRACKS:,} cells")
    cells: dict[str, list[tuple[int, int]]] = {}
    for y, row in enumerate(rows, 1):
        for x, name in enumerate(row, 1):
            if isinstance(name, str) and re.fullmatch(_AREA_NAME, name):
                cells.setdefault(name, []).append((x, y))
            elif str(name).strip("."):
                raise refusal("a name that starts with a letter, or . for an empty cell", name)
    lines: tuple[dict[str, int], dict[str, int]] = {}, {}
    for name, places in cells.items():
        (left, top), (right, bottom) = places[0], places[-1]
        if places != [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]:
            raise ValueError(f"the area '{name}' is not a rectangle")
        lines[0].update({f"{name}-start": left, f"{name}-end": right + 1})
        lines[1].update({f"{name}-start": top, f"{name}-end": bottom + 1})
    return Areas(tuple(map(tuple, rows)), lines)


RATIO = Kind("ratio", _ratio, NUMBER_OR_TEXT)
FACTOR = Kind("number", lambda raw, folder: to_factor(raw), {"type": "number", "minimum": 0})
FLEX = Kind("grow shrink basis", _flex, ANY_WORDS)
TRACKS = Kind("tracks", _tracks, ANY_WORDS)
TEMPLATE = Kind("tracks", _template, ANY_WORDS)
PLACEMENT = Kind("line | span n | area | auto", _placement, NUMBER_OR_TEXT)
AREAS = Kind("rows of names | none", _areas, {"type": ["string", "array"]}, takes_text=True)
