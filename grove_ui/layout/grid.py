"""Grid: sizes the columns, then the rows, and aligns each item in its area."""

from collections.abc import Collection
from itertools import compress
from math import inf
from operator import attrgetter, itemgetter

from grove_ui.layout.grid_axis import Axis
from grove_ui.layout.grid_items import GridItem, items_of
from grove_ui.layout.grid_placement import Explicit, Span, cover, expand, first_placed, place
from grove_ui.layout.metrics import Metrics, clamp, spacing
from grove_ui.layout.node import Algorithm, Arrangement, Frame, Node, Spot
from grove_ui.layout.sizing import baseline
from grove_ui.layout.style import Percent, Template, TrackRepeat

_frame_of, _height_and_metrics = itemgetter(2), itemgetter(1, 3)


def _explicit(
    template: Template, gap: float | Percent, room: float | None, least: float, most: float
) -> Explicit:
    """With no definite room, an automatic `repeat` fits the most, or else covers the least."""
    between = spacing(gap, room)
    if room is None and most < inf:
        room = most
    if room is None and least > 0:
        return expand(template, between, least, True)
    return expand(template, between, room, False)


def _repeats_to_fit(template: Template) -> bool:
    return any(
        isinstance(entry, TrackRepeat) and isinstance(entry.times, str) for entry in template
    )


class _Grid:
    """One layout of a grid container. Sizes are of its content box, and None if indefinite."""

    def __init__(self, node: Node, m: Metrics, width: float | None, height: float | None) -> None:
        style = node.style
        self.m, self.rtl = m, style.direction == "rtl"
        limits = m.min_width - m.edge_x, m.max_width - m.edge_x
        across = _explicit(style.grid_template_columns, style.column_gap, width, *limits)
        limits = m.min_height - m.edge_y, m.max_height - m.edge_y
        down = _explicit(style.grid_template_rows, style.row_gap, height, *limits)

        if areas := style.grid_template_areas:
            cover(across, len(areas.value[0]), style.grid_auto_columns)
            cover(down, len(areas.value), style.grid_auto_rows)

        counts, flow = (len(across.tracks), len(down.tracks)), style.grid_auto_flow
        axes = style.justify_items, style.align_items, self.rtl
        basis = counts, areas, flow, axes
        if node.cells is None or node.cells[0] != basis:
            items, cells = items_of(node, axes), place(node.flow, flow, areas, *counts)
            aligned = any(map(attrgetter("by_baseline"), items))
            node.cells = basis, items, aligned, cells, first_placed(*cells)
        self.items: list[GridItem]
        _, self.items, self._has_baselines, (columns, rows), self._first = node.cells
        self.columns = Axis(
            across, style.grid_auto_columns, columns, style.column_gap, style.justify_content
        )
        self.rows = Axis(down, style.grid_auto_rows, rows, style.row_gap, style.align_content)
        self.rows.restart(height)
        self.by_height = False  # the columns depend on the rows

    def size_columns(self, room: float | None, rows_known: bool) -> float:
        """Size and position the columns, and return their min-content width."""
        columns, rows = self.columns, self.rows
        demands = []
        columns.restart(room)
        if intrinsic := columns.intrinsic(room):
            heights = {
                down: rows.box(*down)[1] if rows_known else rows.fixed_size(rows.between(*down))
                for down in rows.distinct
            }
            items, acrosses, downs = self._items_in(columns, intrinsic)
            widths = map(GridItem.widths, items, map(heights.__getitem__, downs))
            # Like items in the same tracks need ask only once.
            asked = dict.fromkeys(zip(acrosses, widths, strict=True))
            for across, (m, low, high, by_height) in asked:
                demands.append(columns.demand(intrinsic[across], m, True, low, high))
                self.by_height |= by_height
        narrowest = columns.size(demands, room, room or 0.0)
        if room is None:
            columns.position(0.0, inf, False)
        else:
            columns.position(self.m.edge_left, room, self.rtl)
        return narrowest

    def size_rows(self, room: float | None, least: float) -> float:
        """Size and position the rows, and return their height before any is stretched."""
        columns, rows = self.columns, self.rows
        demands = []
        rows.restart(room)
        if intrinsic := rows.intrinsic(room):
            widths = {across: width for across, (_, width) in columns.boxes().items()}
            items, acrosses, downs = self._items_in(rows, intrinsic)
            fits = map(GridItem.fit, items, map(widths.__getitem__, acrosses))
            frames = [*map(_frame_of, fits)]
            shims = self._shims(items, downs, frames, True)
            asked = dict.fromkeys(zip(downs, map(_height_and_metrics, frames), shims, strict=True))
            for down, (height, m), shim in asked:
                above = 0.0 if shim is None else shim
                demands.append(rows.demand(intrinsic[down], m, False, height, height, above))
        rows.size(demands, room, least if room is None else room)
        rows.position(self.m.edge_top, inf if room is None else room, False)
        return rows.extent

    def spots(self) -> tuple[list[Spot], Spot | None]:
        """Each item's spot, and the one that gives the grid its baseline."""
        columns, rows, first = self.columns, self.rows, self._first
        lefts, tops = columns.boxes(), rows.boxes()
        spots: list[Spot] = []
        for item, across, down in zip(self.items, columns.spans, rows.spans, strict=True):
            (left, width), (top, height) = lefts[across], tops[down]
            x, y, frame = item.fit(width, height)
            spots.append((item.node, left + x, top + y, frame))
        if self._has_baselines:
            shims = self._shims(self.items, rows.spans, [spot[3] for spot in spots], False)
            for number in reversed(range(len(spots))):
                if (shim := shims[number]) is not None:
                    node, x, y, frame = spots[number]
                    spots[number] = node, x, y + shim, frame
                    if rows.spans[number][0] == rows.spans[first][0]:
                        first = number
        return spots, spots[first] if spots else None

    def _items_in(
        self, axis: Axis, spans: Collection[Span]
    ) -> tuple[list[GridItem], list[Span], list[Span]]:
        """The items that have these spans on one axis, with their columns and their rows."""
        items, acrosses, downs = self.items, self.columns.spans, self.rows.spans
        if len(spans) == len(axis.distinct):
            return items, acrosses, downs
        mask = [*map(spans.__contains__, axis.spans)]
        return [*compress(items, mask)], [*compress(acrosses, mask)], [*compress(downs, mask)]

    def _shims(
        self, items: list[GridItem], downs: list[Span], frames: list[Frame], are_intrinsic: bool
    ) -> list[float | None]:
        """How far down each item must go to share its row's baseline, if it does share it."""
        rows = self.rows
        shims: list[float | None] = [None] * len(items)
        ascents: dict[int, float] = {}
        lowest: dict[int, float] = {}  # by row
        for number, item in enumerate(items if self._has_baselines else ()):
            frame, (start, end) = frames[number], downs[number]
            if item.by_baseline and item.shares_baseline(
                frame[3], are_intrinsic or rows.fixed_size(rows.between(start, end)) is None
            ):
                ascent = ascents[number] = frame[3].margin_top + baseline(item.node, frame)
                lowest[start] = max(lowest.get(start, ascent), ascent)
        for number, ascent in ascents.items():
            shims[number] = lowest[downs[number][0]] - ascent
        return shims


def _arrange(
    node: Node, m: Metrics, width: float, low: float, high: float, seen: float | None
) -> Arrangement:
    inner_width, edges = width - m.edge_x, m.edge_y
    room = None if seen is None else seen - edges
    grid = _Grid(node, m, inner_width, room)
    rows = grid.rows
    grid.size_columns(inner_width, False)
    content_height = grid.size_rows(room, m.min_height - edges) + edges
    height = clamp(content_height, low, high)
    follows_room = rows.follows_room()
    if room is None or height != seen:
        room = height - edges
        if low == high or follows_room:
            grid.size_rows(room, room)
        else:
            rows.position(m.edge_top, room, False)
    if grid.by_height:
        grid.size_columns(inner_width, True)
        grid.size_rows(room, room)

    sensitive = (
        follows_room
        or grid.by_height
        or seen is not None
        or height != content_height
        or _repeats_to_fit(node.style.grid_template_rows)
    )
    result = Arrangement(height, content_height, *grid.spots(), sensitive)
    result.areas = grid.columns, rows
    return result


def _widths(node: Node, m: Metrics, height: float | None) -> tuple[float, float, bool]:
    room = None if height is None else height - m.edge_y
    grid = _Grid(node, m, None, room)
    narrowest = grid.size_columns(None, False)
    if grid.by_height:
        grid.size_rows(room, m.min_height - m.edge_y)
        narrowest = grid.size_columns(None, True)
    by_height = grid.by_height or _repeats_to_fit(node.style.grid_template_rows)
    return narrowest, grid.columns.extent, by_height


GRID = Algorithm(_widths, _arrange)
