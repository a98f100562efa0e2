"""A grid's explicit tracks, and the cells that its items take (CSS Grid, 7.2 and 8.5)."""

from collections.abc import Mapping, Sequence
from itertools import cycle, islice, pairwise
from math import ceil, floor
from operator import attrgetter
from typing import NamedTuple

from grove_ui import limits
from grove_ui.layout.metrics import EPSILON, pixels
from grove_ui.layout.node import Node
from grove_ui.layout.style import (
    GRID_LINES,
    Areas,
    GridSpan,
    Placement,
    Template,
    Track,
    TrackRepeat,
)

Span = tuple[int, int]  # a start line and an end line
_lines_of = attrgetter(*(f"style.{name}" for name in GRID_LINES))


class Explicit(NamedTuple):
    tracks: list[Track]
    collapsible: range  # those from `auto-fit`, which vanish if empty


class Cells:
    """The grid along one axis. Lines count from its first, which may be implicit."""

    def __init__(self, spans: list[Span], before: int, total: int) -> None:
        self.spans = spans  # by item
        self.distinct = set(spans)
        self.before = before  # implicit tracks ahead of the explicit ones
        self.total = total


def _fixed_size(track: Track, room: float | None) -> float:
    low, high = pixels(track.low, room), pixels(track.high, room)
    return max(low or 0.0, high or 0.0)


def expand(template: Template, gap: float, room: float | None, at_least: bool) -> Explicit:
    """Write out each `repeat`. An automatic one fits in `room`, or with `at_least` covers it."""
    tracks: list[Track] = []
    automatic, position = None, 0
    for entry in template:
        if not isinstance(entry, TrackRepeat):
            tracks.append(entry)
        elif isinstance(entry.times, str):
            automatic, position = entry, len(tracks)
        elif len(tracks) < limits.GRID_TRACKS:
            tracks += entry.tracks * min(entry.times, ceil(limits.GRID_TRACKS / len(entry.tracks)))
    collapsible = range(0)
    if automatic is not None:
        times = 1
        if room is not None:
            others = sum(_fixed_size(track, room) + gap for track in tracks)
            once = sum(max(_fixed_size(track, room), 1.0) + gap for track in automatic.tracks)
            fits = (room + gap - others) / once
            times = ceil(fits - EPSILON) if at_least else floor(fits + EPSILON)
            times = max(1, min(times, limits.GRID_TRACKS // len(automatic.tracks)))
        tracks[position:position] = automatic.tracks * times
        if automatic.times == "auto-fit":
            collapsible = range(position, position + len(automatic.tracks) * times)
    return Explicit(tracks[: limits.GRID_TRACKS], collapsible)


def cover(explicit: Explicit, count: int, automatic: Sequence[Track]) -> None:
    """Add the tracks that named areas have beyond the template."""
    explicit.tracks.extend(islice(cycle(automatic), max(0, count - len(explicit.tracks))))


def line_names(areas: Areas | None) -> tuple[Mapping[str, int], Mapping[str, int]]:
    return areas.lines if areas else ({}, {})


def line_index(line: int, explicit: int) -> int:
    """A CSS line number as a count from the first explicit line."""
    line = max(-limits.GRID_TRACKS, min(line, limits.GRID_TRACKS))
    return line - 1 if line > 0 else explicit + 1 + line


def resolve(
    start: Placement, end: Placement, explicit: int, names: Mapping[str, int]
) -> tuple[int | None, int]:
    """An item's first line, or None if that is automatic, and its span."""
    if start is None and end is None:
        return None, 1
    # As in CSS, a name that the grid lacks is the first line after it.
    if isinstance(start, str):
        start = names.get(f"{start}-start") or names.get(start, explicit + 2)
    if isinstance(end, str):
        end = names.get(f"{end}-end") or names.get(end, explicit + 2)
    if isinstance(start, int) and isinstance(end, int):
        first, last = line_index(start, explicit), line_index(end, explicit)
        return min(first, last), abs(last - first) or 1
    span = start if isinstance(start, GridSpan) else end
    count = min(span.value, limits.GRID_TRACKS) if isinstance(span, GridSpan) else 1
    if isinstance(start, int):
        return line_index(start, explicit), count
    return line_index(end, explicit) - count if isinstance(end, int) else None, count


class _Occupancy:
    """Which cells are taken: one bit mask for each row, or each column if items flow down."""

    def __init__(self) -> None:
        self.masks: list[int] = []

    def take(self, major: int, rows: int, minor: int, columns: int) -> None:
        masks, bits = self.masks, ((1 << columns) - 1) << minor
        if major + rows > len(masks):
            masks += [0] * (major + rows - len(masks))
        for line in range(major, major + rows):
            masks[line] |= bits

    def first_free(self, major: int, rows: int, minor: int, columns: int) -> int:
        """The first column from `minor` on where an item fits in these rows."""
        taken = 0
        for mask in self.masks[major : major + rows]:
            taken |= mask
        return _first_gap(taken, minor, columns)

    def first_row(self, major: int, rows: int, minor: int, columns: int, stop: int) -> int:
        """The first row from `major` on where an item fits between columns `minor` and `stop`."""
        while True:
            taken = 0
            for line in reversed(range(major, min(major + rows, len(self.masks)))):
                taken |= self.masks[line]
                if _first_gap(taken, minor, columns) + columns > stop:
                    major = line + 1
                    break
            else:
                return major


def _first_gap(taken: int, start: int, length: int) -> int:
    """The lowest run of this many clear bits, from bit `start` on."""
    bits = (1 << length) - 1
    while clash := (taken >> start) & bits:
        start += clash.bit_length()
        rest = taken >> start
        start += (~rest & (rest + 1)).bit_length() - 1
    return start


def _shifted(
    wishes: list[tuple[int | None, int]],
) -> tuple[list[tuple[int | None, int]], int]:
    """Renumber lines so that none is negative; also gives the tracks that this adds."""
    before = -min([0, *(start for start, _ in wishes if start is not None)])
    if before:
        wishes = [(None if start is None else start + before, span) for start, span in wishes]
    return wishes, before


def place(
    nodes: Sequence[Node], flow: str, areas: Areas | None, columns: int, rows: int
) -> tuple[Cells, Cells]:
    """The columns and rows of each node, in a grid with this many explicit ones."""
    if nodes and not any(map(any, map(_lines_of, nodes))):
        if "column" in flow:
            return _in_turn(len(nodes), columns, rows)
        return _in_turn(len(nodes), rows, columns)[::-1]
    styles, names = [node.style for node in nodes], line_names(areas)
    across = [resolve(s.grid_column_start, s.grid_column_end, columns, names[0]) for s in styles]
    down = [resolve(s.grid_row_start, s.grid_row_end, rows, names[1]) for s in styles]
    across, down = _affordable(across), _affordable(down)
    if "column" in flow:
        return _auto_place(across, down, columns, rows, "dense" in flow)
    return _auto_place(down, across, rows, columns, "dense" in flow)[::-1]


def first_placed(columns: Cells, rows: Cells) -> int:
    """The number of the first item in reading order."""
    top = min(rows.distinct, default=(0,))[0]
    in_top = [number for number, (start, _) in enumerate(rows.spans) if start == top]
    return min(in_top, key=lambda number: columns.spans[number][0], default=0)


def _in_turn(count: int, rows: int, columns: int) -> tuple[Cells, Cells]:
    """What `_auto_place` comes to if each item takes just the next cell."""
    width = max(columns, 1)
    height = ceil(count / width)
    across = [*islice(cycle(pairwise(range(width + 1))), count)]
    down = [span for span in pairwise(range(height + 1)) for _ in range(min(width, count))]
    return Cells(down[:count], 0, max(rows, height)), Cells(across, 0, width)


def _affordable(wishes: list[tuple[int | None, int]]) -> list[tuple[int | None, int]]:
    """Work grows with the sum of the spans, so past any real grid's they are cut short."""
    longest = max(4, 10 * limits.GRID_TRACKS // max(1, len(wishes)))
    if sum(span for _, span in wishes) <= 2 * longest * len(wishes):
        return wishes
    return [(start, min(span, longest)) for start, span in wishes]


def _auto_place(
    majors: list[tuple[int | None, int]],
    minors: list[tuple[int | None, int]],
    explicit_rows: int,
    explicit_columns: int,
    dense: bool,
) -> tuple[Cells, Cells]:
    """Written for items that flow along rows; the caller swaps the axes for columns."""
    majors, rows_before = _shifted(majors)
    minors, columns_before = _shifted(minors)
    wishes = list(enumerate(zip(majors, minors, strict=True)))
    row_spans, column_spans = [(0, 0)] * len(wishes), [(0, 0)] * len(wishes)
    occupancy = _Occupancy()
    last = 3 * limits.GRID_TRACKS + len(wishes)  # items beyond this line pile up before it

    def put(number: int, row: int, rows: int, column: int, columns: int) -> None:
        row, column = min(row, last - rows), min(column, last - columns)
        occupancy.take(row, rows, column, columns)
        row_spans[number], column_spans[number] = (row, row + rows), (column, column + columns)

    for number, ((row, rows), (column, columns)) in wishes:
        if row is not None and column is not None:
            put(number, row, rows, column, columns)
    cursors: dict[int, int] = {}
    for number, ((row, rows), (column, columns)) in wishes:
        if row is not None and column is None:
            column = occupancy.first_free(row, rows, 0 if dense else cursors.get(row, 0), columns)
            cursors[row] = column + columns
            put(number, row, rows, column, columns)

    width = max(
        [
            explicit_columns + columns_before,
            *(end for _, end in column_spans),
            *((start or 0) + span for start, span in minors),
        ]
    )
    at_row = at_column = 0
    resume: dict[object, int] = {}  # dense: no earlier row has room for an item of this shape
    for number, ((row, rows), (column, columns)) in wishes:
        if row is not None:
            continue
        if dense:
            at_row, at_column = resume.get((rows, column, columns), 0), 0
        if column is not None:
            at_row += column < at_column
            at_row = occupancy.first_row(at_row, rows, column, columns, column + columns)
            at_column = column
        else:
            at_column = occupancy.first_free(at_row, rows, at_column, columns)
            if at_column + columns > width:
                at_row = occupancy.first_row(at_row + 1, rows, 0, columns, width)
                at_column = occupancy.first_free(at_row, rows, 0, columns)
        put(number, at_row, rows, at_column, columns)
        at_column += columns
        if dense:
            resume[rows, column, columns] = at_row

    # Without explicit tracks, the grid ends where its items do, even if that is before line 1.
    height = max([explicit_rows and explicit_rows + rows_before, *(end for _, end in row_spans)])
    width = max([explicit_columns and width, *(end for _, end in column_spans)])
    return Cells(row_spans, rows_before, height), Cells(column_spans, columns_before, width)
