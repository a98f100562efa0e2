"""Carets and selections: between indices of the text and points, in logical pixels.

An index where a line wraps has two places. `upstream` chooses the end of the earlier line.
"""

from bisect import bisect_left, bisect_right
from itertools import accumulate
from typing import NamedTuple

from unicode_segmentation_rs import graphemes

from grove_ui.text.lines import Lines

Rect = tuple[float, float, float, float]  # x, y, width, height


class Caret(NamedTuple):
    index: int  # type: ignore[assignment]
    upstream: bool = False


class _Cell(NamedTuple):
    """One grapheme on a line."""

    start: int
    end: int
    left: float
    right: float
    level: int


def caret_rect(lines: Lines, index: int, upstream: bool = False) -> Rect:
    """A rectangle of no width and the line's height. An index inside a grapheme is its start."""
    row = row_of(lines, index, upstream)
    line, stops = lines[row], _stops(lines, row)
    indices = sorted(stops)
    return stops[indices[max(bisect_right(indices, index) - 1, 0)]], line.y, 0.0, line.height


def row_of(lines: Lines, index: int, upstream: bool = False) -> int:
    """The line that a caret is on."""
    row = lines.row_of(index)
    return row - 1 if upstream and row and lines[row - 1].end == index else row


def caret_at(lines: Lines, x: float, y: float) -> Caret:
    """The place nearest to a point."""
    row = lines.row_at(y)
    stops = _stops(lines, row)
    nearest = min(stops, key=lambda index: abs(stops[index] - x))
    return Caret(nearest, lines.row_of(nearest) != row)


def step(lines: Lines, index: int, direction: int, upstream: bool = False) -> Caret | None:
    """The next place to the left (-1) or right (1), or None past either end of the text."""
    row = row_of(lines, index, upstream)
    line, stops = lines[row], _stops(lines, row)
    order = sorted(stops, key=lambda stop: (stops[stop], -stop if line.rtl else stop))
    here = max((stop for stop in stops if stop <= index), default=line.start)
    position = order.index(here) + direction
    if 0 <= position < len(order):
        return Caret(order[position])  # at a wrap, that shows at the start of the next line
    forward = (direction > 0) != line.rtl
    row += 1 if forward else -1
    if not 0 <= row < len(lines):
        return None
    target = lines[row].start if forward else lines[row].end
    if target == here:  # the same index on another line would look like no move at all
        others = sorted(_stops(lines, row))
        target = others[min(1, len(others) - 1)] if forward else others[max(len(others) - 2, 0)]
    return Caret(target)


def selection_rects(lines: Lines, start: int, end: int) -> list[Rect]:
    """What covers a range. Mixed directions give several rectangles on one line."""
    start, end = sorted((start, end))
    rects: list[Rect] = []
    for row in range(lines.row_of(start), lines.row_of(end) + 1) if start < end else ():
        line = lines[row]
        if start <= line.start and line.end <= end and lines.flow.align != "justify":
            placed, scale = lines.placed(row), lines.scale  # no need to find the graphemes
            spans = [(placed[0][0] / scale, (placed[-1][0] + placed[-1][1].word[0]) / scale)]
        else:
            cells = _cells(lines, row)
            first = bisect_right(cells, start, key=lambda cell: cell.end)
            spans = [(cell.left, cell.right) for cell in cells[first : bisect_left(cells, (end,))]]
        if start <= line.end < end and row + 1 < len(lines) and lines[row + 1].start > line.end:
            edge, newline = line.x + (0 if line.rtl else line.width), line.height / 4
            spans.append((edge - newline, edge) if line.rtl else (edge, edge + newline))
        merged: list[list[float]] = []
        for left, right in sorted(spans):
            if merged and left <= merged[-1][1] + 0.01:
                merged[-1][1] = max(right, merged[-1][1])
            else:
                merged.append([left, right])
        rects += [
            (left, line.y, right - left, line.height) for left, right in merged if right > left
        ]
    return rects


def _cells(lines: Lines, row: int) -> list[_Cell]:
    """A line's graphemes in logical order, without its newline."""
    if (cells := lines.cells.get(row)) is not None:
        return cells
    cells, scale, end = [], lines.scale, lines[row].end
    for left, piece in lines.placed(row):
        sign = -1 if piece.level & 1 else 1
        index, x = piece.start, left + piece.word[0] * (sign < 0)
        for length, advance in piece.advances() if piece.text else ():
            edges = sorted((x / scale, (x + sign * advance) / scale))
            if index < end:
                cells.append(_Cell(index, index + length, edges[0], edges[1], piece.level))
            index, x = index + length, x + sign * advance
    cells.sort()
    lines.cells[row] = cells
    return cells


def _stops(lines: Lines, row: int) -> dict[int, float]:
    """The x of each place on a line.

    Where two directions meet, the caret keeps to the less deeply embedded side. Then every place
    has its own x, and the arrow keys reach them all.
    """
    if (stops := lines.stops.get(row)) is not None:
        return stops
    line, cells = lines[row], _cells(lines, row)
    left = min((cell.left for cell in cells), default=line.x)
    right = max((cell.right for cell in cells), default=line.x)
    first, last = (right, left) if line.rtl else (left, right)
    stops = lines.stops[row] = {}
    clusters = graphemes(lines.shaped.text[line.start : line.end], True)  # one may span two pieces
    starts = set(accumulate(map(len, clusters), initial=line.start))
    before, level = first, int(line.rtl)
    for cell in cells:
        leading, trailing = (cell.right, cell.left) if cell.level & 1 else (cell.left, cell.right)
        if cell.start in starts:
            stops[cell.start] = before if level < cell.level else leading
        before, level = trailing, cell.level
    stops[cells[-1].end if cells else line.start] = last
    return stops
