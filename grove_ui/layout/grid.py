"""Grid: sizes the columns, then the rows, and aligns each item in its area."""

from math import inf

from grove_ui.layout.alignment import auto_margin_share, share_before, stretch_of
from grove_ui.layout.grid_axis import Axis
from grove_ui.layout.grid_placement import Explicit, cover, expand, place
from grove_ui.layout.grid_tracks import Demand
from grove_ui.layout.metrics import Metrics, clamp, plain_metrics, spacing
from grove_ui.layout.node import DEFINITE, FREE, Algorithm, Arrangement, Frame, Node, Spot
from grove_ui.layout.sizing import (
    NO_STRETCH,
    STRETCH,
    WEAK_STRETCH,
    baseline,
    contributions,
    follows_height,
    metrics_of,
    used_height,
    used_width,
)
from grove_ui.layout.style import Percent, Style, Template, TrackRepeat


class _GridItem:
    """A child and how it is aligned. An automatic margin aligns it too, but never overflows."""

    __slots__ = (
        "by_baseline", "node", "safe_x", "safe_y", "share_x", "share_y", "stretch_x", "stretch_y",
    )  # fmt: skip

    def __init__(self, node: Node, parent: Style) -> None:
        self.node = node
        style = node.style
        m = plain_metrics(style)
        image = node.content is not None and node.content.ratio is not None
        justify = parent.justify_items if style.justify_self == "auto" else style.justify_self
        align = parent.align_items if style.align_self == "auto" else style.align_self
        margins_x = auto_margin_share(style.margin_left, style.margin_right)
        margins_y = auto_margin_share(style.margin_top, style.margin_bottom)
        self.safe_x, self.safe_y = margins_x is not None, margins_y is not None
        rtl = parent.direction == "rtl"
        self.share_x = share_before(justify, False, rtl) if margins_x is None else margins_x
        self.share_y = share_before(align) if margins_y is None else margins_y
        self.stretch_x = self.stretch_y = NO_STRETCH
        if m.auto_width and not self.safe_x:
            self.stretch_x = stretch_of(justify, image)
        if m.auto_height and not self.safe_y:
            self.stretch_y = stretch_of(align, image)
        self.by_baseline = align == "baseline" and not self.safe_y

    def shares_baseline(self, m: Metrics, intrinsic_rows: bool) -> bool:
        """An empty box cannot if its height, and so its baseline, depends on such rows."""
        empty = not self.node.flow and (self.node.content is None or m.image)
        return self.by_baseline and not (
            empty and intrinsic_rows and isinstance(m.style.height, Percent)
        )

    def known_height(self, m: Metrics, room: float | None) -> float | None:
        if self.stretch_y and room is not None:
            return clamp(room - m.margin_y, m.min_height, m.max_height)
        return m.height

    def frame(self, width: float, height: float | None) -> Frame:
        """The item's size in an area of this size."""
        node = self.node
        m = metrics_of(node, width, height)
        known = self.known_height(m, height)
        if m.ratio and self.stretch_x and self.stretch_y == WEAK_STRETCH:
            known = None
        firm = self.stretch_y != WEAK_STRETCH
        own_width = used_width(node, m, width - m.margin_x, self.stretch_x, known, firm)
        if known is None or (m.ratio and self.stretch_y != STRETCH):
            return own_width, used_height(node, m, own_width), FREE, m
        return own_width, known, DEFINITE if self.stretch_y else FREE, m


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
        basis = counts, areas, flow, style.justify_items, style.align_items, self.rtl
        if node.cells is None or node.cells[0] != basis:
            items = [_GridItem(child, style) for child in node.flow]
            node.cells = basis, items, place(node.flow, flow, areas, *counts)
        self.items: list[_GridItem] = node.cells[1]
        columns, rows = node.cells[2]
        self.columns = Axis(
            across, style.grid_auto_columns, columns, style.column_gap, style.justify_content
        )
        self.rows = Axis(down, style.grid_auto_rows, rows, style.row_gap, style.align_content)
        self.rows.reset(height)
        self.by_height = False  # the columns depend on the rows

    def size_columns(self, room: float | None, rows_known: bool) -> float:
        """Size and position the columns, and return their min-content width."""
        columns, rows = self.columns, self.rows
        intrinsic = columns.reset(room)
        demands = []
        if any(intrinsic):
            for item, (start, end), down in zip(self.items, columns.spans, rows.spans, strict=True):
                if not (intrinsic[start] or any(intrinsic[start:end])):
                    continue
                if rows_known:
                    height: float | None = rows.box(*down)[1]
                else:
                    height = rows.fixed_size(rows.tracks[down[0] : down[1]])
                m = metrics_of(item.node, None, height)
                low, high = contributions(item.node, m, item.known_height(m, height))
                demands.append(columns.demand(columns.tracks[start:end], m, True, low, high))
                if (item.stretch_y or m.percent_height) and follows_height(item.node, m):
                    self.by_height = True
        narrowest = columns.size(demands, room, room or 0.0)
        if room is None:
            columns.position(0.0, inf, False)
        else:
            columns.position(self.m.edge_left, room, self.rtl)
        return narrowest

    def size_rows(self, room: float | None, least: float) -> float:
        """Size and position the rows, and return their height before any is stretched."""
        columns, rows = self.columns, self.rows
        intrinsic = rows.reset(room)
        measured = []
        baselines: dict[int, float] = {}
        if any(intrinsic):
            for item, (start, end), across in zip(
                self.items, rows.spans, columns.spans, strict=True
            ):
                if not (intrinsic[start] or any(intrinsic[start:end])):
                    continue
                frame = item.frame(columns.box(*across)[1], None)
                ascent = None
                if item.shares_baseline(frame[3], True):
                    ascent = frame[3].margin_top + baseline(item.node, frame)
                    baselines[start] = max(baselines.get(start, ascent), ascent)
                measured.append((start, end, frame, ascent))
        demands: list[Demand] = []
        for start, end, (_, height, _, m), ascent in measured:
            shim = 0.0 if ascent is None else baselines[start] - ascent
            demands.append(rows.demand(rows.tracks[start:end], m, False, height, height, shim))
        rows.size(demands, room, least if room is None else room)
        rows.position(self.m.edge_top, inf if room is None else room, False)
        return rows.extent

    def spots(self) -> tuple[list[Spot], Spot | None]:
        """Each item's spot, and the one that gives the grid its baseline."""
        columns, rows, rtl = self.columns, self.rows, self.rtl
        spots: list[Spot] = []
        aligned: dict[int, list[tuple[int, float]]] = {}
        for item, across, down in zip(self.items, columns.spans, rows.spans, strict=True):
            x, width = columns.box(*across)
            y, height = rows.box(*down)
            frame = own_width, own_height, _, m = item.frame(width, height)
            free = width - own_width - m.margin_x
            x += free * (rtl if item.safe_x and free < 0 else item.share_x)
            free = height - own_height - m.margin_y
            y += 0.0 if item.safe_y and free < 0 else free * item.share_y
            if item.by_baseline and item.shares_baseline(
                m, rows.fixed_size(rows.tracks[down[0] : down[1]]) is None
            ):
                ascent = m.margin_top + baseline(item.node, frame)
                aligned.setdefault(down[0], []).append((len(spots), ascent))
            x += m.margin_left + m.shift_x(rtl)
            spots.append((item.node, x, y + m.margin_top + m.shift_y, frame))
        for group in aligned.values():
            shared = max(ascent for _, ascent in group)
            for number, ascent in group:
                node, x, y, frame = spots[number]
                spots[number] = node, x, y + shared - ascent, frame
        if not spots:
            return spots, None
        first_row, _, first = min(
            (down[0], across[0], number)
            for number, (down, across) in enumerate(zip(rows.spans, columns.spans, strict=True))
        )
        return spots, spots[aligned[first_row][0][0] if first_row in aligned else first]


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
