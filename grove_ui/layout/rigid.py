"""Flexbox in bulk, for a container of many children whose sizes are all fixed.

Such children are kept as arrays. A new layout then only moves them, and visits none of them.
"""

from bisect import bisect_right
from collections.abc import Sequence

import numpy as np

from grove_ui.layout.alignment import distribute, share_before
from grove_ui.layout.flex_items import Axes, align_lines
from grove_ui.layout.metrics import EPSILON, Metrics, clamp
from grove_ui.layout.node import FREE, Arrangement, Frame, Node, Pack
from grove_ui.layout.sizing import metrics_of

PACK_SIZE = 24  # with fewer children, NumPy's overhead is more than it saves


def _rigid_frame(m: Metrics) -> Frame | None:
    style = m.style
    if m.width is None or m.height is None or m.varies or m.auto_margins:
        return None
    if style.flex_grow or style.flex_basis is not None or style.align_self != "auto":
        return None
    if m.left or m.right or m.shift_y or m.width + m.margin_x < 0 or m.height + m.margin_y < 0:
        return None
    return m.width, m.height, FREE, m


def _pack(nodes: Sequence[Node]) -> Pack | None:
    known: dict[Metrics, Frame] = {}
    frames = []
    for node in nodes:
        m = metrics_of(node, None, None)
        frame = known.get(m) or _rigid_frame(m)
        if frame is None:
            return None
        known[m] = frame
        frames.append(frame)
    return Pack(nodes, frames)


def arrange_rigid(
    node: Node, m: Metrics, axes: Axes, inner_width: float, tallest: float, low: float, high: float,
    gap: float, line_gap: float,
) -> Arrangement | None:  # fmt: skip
    """The container's arrangement, or None if a child is not rigid or would have to shrink."""
    if node.pack is None:
        node.pack = _pack(node.flow) or False
    pack = node.pack
    if not pack or axes.align_items == "baseline" or gap < 0:
        return None
    style, row, count = node.style, axes.row, len(pack.nodes)
    main, cross = (0, 1) if row else (1, 0)
    edges, edge_list = pack.edges(main, gap)

    breaks = [0]
    if axes.wraps:
        reach = (inner_width if row else tallest) + gap + EPSILON
        start = 0
        while start < count:
            end = bisect_right(edge_list, edge_list[start] + reach, start) - 1
            start = end if end > start else start + 1
            breaks.append(start)
    else:
        breaks.append(count)
    bounds = np.array(breaks)
    starts, counts = bounds[:-1], bounds[1:] - bounds[:-1]
    origins = edges[starts]
    lengths = edges[bounds[1:]] - origins - gap
    extents = np.maximum.reduceat(pack.outer[cross], starts)
    lines = len(starts)
    longest = float(lengths.max())
    used = float(extents.sum()) + line_gap * (lines - 1)

    content_height = (used if row else longest) + m.edge_y
    height = clamp(content_height, low, high)
    rooms = inner_width, height - m.edge_y
    if pack.shrinks and longest > rooms[main] + EPSILON:
        return None

    along = edges[:-1] - origins.repeat(counts)
    if axes.backwards:
        along = lengths.repeat(counts) - along - pack.outer[main]
    if style.justify_content != "normal" or axes.backwards:
        spacing = np.array(
            [
                distribute(style.justify_content, free, n, axes.reverse, axes.main_flip)
                for free, n in zip((rooms[main] - lengths).tolist(), counts.tolist(), strict=True)
            ]
        ).repeat(counts, axis=0)
        rank = np.arange(count) - starts.repeat(counts)
        if axes.backwards:
            rank = counts.repeat(counts) - 1 - rank
        along += spacing[:, 0] + spacing[:, 1] * rank

    before, between, extra = 0.0, 0.0, rooms[cross] - used
    if axes.wraps:
        before, between, extra = align_lines(style.align_content, axes, extra, lines)
    extents += extra
    steps = extents + (line_gap + between)
    ends = steps.cumsum()
    across = (before + (ends[-1] - ends if axes.lines_backwards else ends - steps)).repeat(counts)
    share = share_before(axes.align_items, axes.wrap_reverse, axes.cross_flip)
    if share:
        across += (extents.repeat(counts) - pack.outer[cross]) * share

    xs, ys = (along, across) if row else (across, along)
    xs += pack.margins[0] + m.edge_left
    ys += pack.margins[1] + m.edge_top
    line = lines - 1 if axes.wrap_reverse else 0
    first = breaks[line + 1] - 1 if axes.reverse else breaks[line]
    lead = pack.nodes[first], float(xs[first]), float(ys[first]), pack.frames[first]
    result = Arrangement(height, content_height, (), lead, axes.is_sensitive(style))
    result.bulk = pack, xs, ys
    return result
