"""A few words of a very long row, so that finding a caret there does not visit all of it."""

from bisect import bisect_right
from typing import NamedTuple

from grove_ui.text import Flow, Line, Lines, Paragraph, scripts

LONG = 200  # characters
_BESIDE = 2  # unbreakable units on either side, since a grapheme may span two
_FLUSH = Flow(wrap="nowrap", editable=True)


class Excerpt(NamedTuple):
    """Lines that stand in for part of others: from an index on, and with their corner at x, y."""

    lines: Lines
    start: int = 0
    x: float = 0.0
    y: float = 0.0


def is_long_run(lines: Lines, line: Line) -> bool:
    """Whether a row is long, and simply runs from left to right."""
    return (
        line.end - line.start > LONG
        and lines.flow.wrap == "nowrap"
        and not scripts.has_right_to_left(lines.shaped.text[line.start : line.end])
    )


def around_index(lines: Lines, index: int) -> Excerpt:
    line = lines[lines.row_of(index)]
    if not is_long_run(lines, line):
        return Excerpt(lines)
    return _around(lines, line, bisect_right(lines.shaped.offsets, index) - 1)


def around_point(lines: Lines, x: float, y: float) -> Excerpt:
    line, shaped = lines[lines.row_at(y)], lines.shaped
    if not is_long_run(lines, line):
        return Excerpt(lines)
    along = shaped.edges[_units(lines, line)[0]] + (x - line.x) * lines.scale
    return _around(lines, line, bisect_right(shaped.edges, along) - 1)


def _units(lines: Lines, line: Line) -> tuple[int, int]:
    """A row's first unit, and the one after its last."""
    offsets = lines.shaped.offsets
    return bisect_right(offsets, line.start) - 1, bisect_right(offsets, line.end - 1)


def _around(lines: Lines, line: Line, unit: int) -> Excerpt:
    shaped, (first, last) = lines.shaped, _units(lines, line)
    unit = max(first, min(unit, last - 1))
    low, high = max(first, unit - _BESIDE), min(last, unit + 1 + _BESIDE)
    start, end = shaped.offsets[low], shaped.offsets[high]
    x = line.x + (shaped.edges[low] - shaped.edges[first]) / lines.scale
    return Excerpt(Paragraph(shaped.text[start:end], shaped.font, _FLUSH).lines(), start, x, line.y)
