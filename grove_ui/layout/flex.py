"""Flexbox: lines, cross sizes and alignment, and a container's own widths."""

from math import inf
from operator import attrgetter

from grove_ui.layout.alignment import distribute
from grove_ui.layout.flex_items import Axes, FlexItem, align_lines, axes_of, flex_line, items_of
from grove_ui.layout.metrics import EPSILON, Metrics, clamp, spacing
from grove_ui.layout.node import FREE, Algorithm, Arrangement, Node, Spot
from grove_ui.layout.rigid import PACK_SIZE, arrange_rigid
from grove_ui.layout.sizing import (
    baseline,
    contributions,
    follows_height,
    metrics_of,
    used_height,
)
from grove_ui.layout.style import Percent, Style

_is_special = attrgetter("special")


def _gaps(style: Style, row: bool, width: float | None, height: float | None) -> list[float]:
    """The gap between items, and the gap between lines."""
    across, down = style.column_gap, style.row_gap
    if isinstance(across, Percent):
        across = spacing(across, width)
    if isinstance(down, Percent):
        down = spacing(down, height)
    return [across, down] if row else [down, across]


def _break_lines(items: list[FlexItem], room: float, gap: float) -> list[list[FlexItem]]:
    lines: list[list[FlexItem]] = []
    line: list[FlexItem] = []
    used = -gap
    room += EPSILON
    for item in items:
        used += item.size + item.margin + gap
        if used > room and line:
            lines.append(line)
            line, used = [], item.size + item.margin
        line.append(item)
    lines.append(line)
    return lines


def _length(line: list[FlexItem], gap: float) -> float:
    used = -gap
    for item in line:
        used += item.size + item.margin + gap
    return used


def _measure_across(line: list[FlexItem], row: bool, width: float) -> float:
    """Give each flexed item its cross size, and return the line's."""
    extent = 0.0
    above = below = -inf
    for item in line:
        node, m = item.node, item.m
        if row:
            if item.known_height is not None:
                item.cross = item.known_height
            elif item.measured_at != item.main:
                item.cross = used_height(node, m, item.main)
                item.measured_at = item.main
        elif item.refits:
            item.fitted = item.width_in(width - m.margin_x)
        outer = (item.cross if row else item.fitted) + item.cross_margin
        if item.by_baseline:
            item.ascent = m.margin_left
            if row:
                item.ascent = m.margin_top + baseline(node, (item.main, item.cross, FREE, m))
            above, below = max(above, item.ascent), max(below, outer - item.ascent)
            outer = above + below
        if outer > extent:
            extent = outer
    return extent


def _place_line(
    line: list[FlexItem], axes: Axes, justify: str, free: float, gap: float,
    at: float, across: float, extent: float, spots: list[Spot],
) -> None:  # fmt: skip
    """Add a spot for each item, from the left or top. The line starts at `at`, `across`."""
    row = axes.row
    margin = line_baseline = 0.0
    if any(map(_is_special, line)):
        special = list(filter(_is_special, line))
        autos = sum(item.auto_before + item.auto_after for item in special)
        if autos and free > 0:
            margin, free = free / autos, 0.0
        line_baseline = _line_baseline(special, axes, extent)
    if justify != "normal" or axes.backwards:
        before, between = distribute(justify, free, len(line), axes.reverse, axes.main_flip)
        at += before
        gap += between
    for item in reversed(line) if axes.backwards else line:
        m, main = item.m, item.main
        room = extent - item.cross_margin
        if row:
            cross = clamp(room, m.min_height, m.max_height) if item.stretches else item.cross
        elif item.stretches:
            cross = clamp(room, m.min_width, m.max_width)
        else:
            cross = item.width_in(room) if axes.wraps else item.fitted
        offset = (room - cross) * item.share
        start = at + item.lead
        if item.special:
            start += margin * item.auto_before
            at += margin * (item.auto_before + item.auto_after)
            if item.by_baseline:
                offset = line_baseline - item.ascent
            elif item.auto_cross and room < cross:
                offset = (room - cross) * axes.cross_flip
        offset += across + item.cross_lead
        if row:
            spots.append((item.node, start, offset, (main, cross, item.mode, m)))
        else:
            spots.append((item.node, offset, start, (cross, main, item.mode, m)))
        at += main + item.margin + gap


def _line_baseline(items: list[FlexItem], axes: Axes, extent: float) -> float:
    """Where the shared baseline lies, with its items as near the line's start as they can be."""
    aligned = [item for item in items if item.by_baseline]
    if not aligned:
        return 0.0
    if not axes.lines_backwards:
        return max(item.ascent for item in aligned)
    return extent - max(
        (item.cross if axes.row else item.fitted) + item.cross_margin - item.ascent
        for item in aligned
    )


def _lead(line: list[FlexItem], axes: Axes, spots: list[Spot]) -> Spot:
    """Which of the line just placed gives the container its baseline."""
    if axes.row:
        for position, item in enumerate(line):
            if item.by_baseline:
                return spots[-1 - position if axes.backwards else position - len(line)]
    return spots[-1 if axes.main_flip else -len(line)]


def _arrange(
    node: Node, m: Metrics, width: float, low: float, high: float, seen: float | None
) -> Arrangement:
    style = node.style
    axes = axes_of(style.flex_direction, style.flex_wrap, style.direction, style.align_items)
    row, edge_y = axes.row, m.edge_y
    inner_width = width - m.edge_x
    inner_seen = None if seen is None else seen - edge_y
    gap, line_gap = _gaps(style, row, inner_width, inner_seen)
    tallest = high - edge_y if inner_seen is None else inner_seen  # where columns wrap
    if len(node.flow) >= PACK_SIZE and node.pack is not False:
        packed = arrange_rigid(node, m, axes, inner_width, tallest, low, high, gap, line_gap)
        if packed is not None:
            return packed

    items = items_of(node, axes, inner_width, inner_seen)
    sensitive = axes.is_sensitive(style)
    for item in items:
        if item.sensitive:
            sensitive = True
            break
    if axes.wraps:
        lines = _break_lines(items, inner_width if row else tallest, gap)
        lengths = [_length(line, gap) for line in lines]
    else:
        lines, lengths = [items], [_length(items, gap)]
    if row:
        main_room = inner_width
    else:
        content_height = max(0.0, *lengths) + edge_y
        height = clamp(content_height, low, high)
        main_room = height - edge_y

    frees, extents = [], []
    for line, length in zip(lines, lengths):  # noqa: B905 (a keyword slows the call)
        frees.append(flex_line(line, main_room - length, row))
        extents.append(_measure_across(line, row, inner_width))
    used = sum(extents) + line_gap * (len(lines) - 1)
    if row:
        content_height = used + edge_y
        height = clamp(content_height, low, high)
        cross_room, at, across = height - edge_y, m.edge_left, m.edge_top
    else:
        cross_room, at, across = inner_width, m.edge_top, m.edge_left

    extra = cross_room - used
    if axes.wraps:
        before, between, extra = align_lines(style.align_content, axes, extra, len(lines))
        across += before
        line_gap += between
    spots: list[Spot] = []
    lead = None
    first = len(lines) - 1 if axes.wrap_reverse else 0
    for number in range(len(lines))[:: -1 if axes.lines_backwards else 1]:
        line, extent = lines[number], extents[number] + extra
        justify = style.justify_content
        _place_line(line, axes, justify, frees[number], gap, at, across, extent, spots)
        across += extent + line_gap
        if number == first:
            lead = _lead(line, axes, spots)
    return Arrangement(height, content_height, spots, lead, sensitive)


def _widths(node: Node, m: Metrics, height: float | None) -> tuple[float, float, bool]:
    style = node.style
    axes = axes_of(style.flex_direction, style.flex_wrap, style.direction, style.align_items)
    inner_height = None if height is None else height - m.edge_y
    gap, line_gap = _gaps(style, axes.row, None, inner_height)
    if axes.row:
        return _row_widths(node, axes, inner_height, gap)

    narrow = wide = 0.0
    by_height = axes.wraps
    outer = {}
    for child in node.flow:
        child_m = metrics_of(child, None, inner_height)
        low, high = contributions(child, child_m, child_m.height)
        outer[child] = high = high + child_m.margin_x
        narrow, wide = max(narrow, low + child_m.margin_x), max(wide, high)
        if child_m.percent_height and follows_height(child, child_m):
            by_height = True
    if axes.wraps:
        if height is None:
            height = m.max_height if m.height is None else m.height
        lines = _break_lines(items_of(node, axes, None, inner_height), height - m.edge_y, gap)
        wide = line_gap * (len(lines) - 1)
        for line in lines:
            wide += max(0.0, *(outer[item.node] for item in line))
    return narrow, wide, by_height


def _row_widths(
    node: Node, axes: Axes, height: float | None, gap: float
) -> tuple[float, float, bool]:
    """Each item adds its own width, or its flex basis if it cannot flex towards that width."""
    narrow = wide = gap * (len(node.flow) - 1)
    largest, by_height = 0.0, False
    for child in node.flow:
        m = metrics_of(child, None, height)
        style = child.style
        if style.flex_basis is None and m.ratio is None and not m.varies and height is None:
            low, high = alone = contributions(child, m, m.height)
        else:
            item = FlexItem(child, axes, m)
            item.measure(None, height, None)
            low, high = alone = contributions(child, m, item.known_height)
            if not item.from_content:
                base, stays_up, stays_down = item.base, not style.flex_shrink, not style.flex_grow
                if (stays_up and base > low) or (stays_down and base < low):
                    low = item.size
                if (stays_up and base > high) or (stays_down and base < high):
                    high = item.size
        largest = max(largest, alone[0] + m.margin_x)
        narrow += low + m.margin_x
        wide += high + m.margin_x
        by_height = by_height or follows_height(child, m)
    return largest if axes.wraps else narrow, wide, by_height


FLEX = Algorithm(_widths, _arrange)
