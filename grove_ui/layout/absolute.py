"""Absolutely positioned boxes (CSS Positioned Layout, 4), which never affect their parent."""

from math import inf
from typing import NamedTuple

from grove_ui.layout.alignment import auto_margin_share, share_before, stretch_of
from grove_ui.layout.flex_items import axes_of
from grove_ui.layout.grid_placement import line_names
from grove_ui.layout.metrics import clamp
from grove_ui.layout.node import DEFINITE, FREE, Frame, Node, Spot
from grove_ui.layout.sizing import (
    NO_STRETCH,
    STRETCH,
    WEAK_STRETCH,
    arrange_in,
    metrics_of,
    used_height,
    used_width,
)
from grove_ui.layout.style import Style

_CENTRED = ("space-around", "space-evenly")


class _Slot(NamedTuple):
    """Along one axis, the part of the containing block that the box's insets leave."""

    start: float
    size: float
    share: float  # of the free space, before the box
    bounded: bool  # both insets are set


def _slot(
    before: float | None, after: float | None, size: float, static: float, share: float, flip: bool
) -> _Slot:
    """With no insets the box stays where the flow would put it: aligned by `share` on `static`."""
    if before is not None and after is not None:
        room = size - before - after
        return _Slot(before + room if flip and room < 0 else before, max(room, 0.0), flip, True)
    if before is not None:
        return _Slot(before, size - before, 0.0, False)
    if after is not None:
        return _Slot(0.0, size - after, 1.0, False)
    if share == 0.5:
        half = min(static, size - static)
        return _Slot(static - half, 2 * half, share, False)
    return _Slot(0.0, static, share, False) if share else _Slot(static, size - static, 0.0, False)


def _offset(
    slot: _Slot,
    outer: float,
    block: float,
    keyword: str,
    margins: float | None,
    flip: bool,
    clips: bool,
) -> float:
    """Where the margin box starts. `margins` is the share that an automatic margin takes."""
    free = slot.size - outer
    if not slot.bounded:
        return slot.start + free * slot.share
    if margins is not None:
        return slot.start + free * margins
    offset = slot.start + free * share_before(keyword, False, flip)
    if free < 0 and keyword != "normal":
        # An aligned box that overflows its slot is kept within its containing block, if it can be.
        low, high = min(slot.start, 0.0), max(slot.start + slot.size, block) - outer
        if clips:  # what passes the far edge could be scrolled to
            low, high = (-inf, high) if flip else (low, inf)
        offset = min(max(offset, low), high) if flip else max(min(offset, high), low)
    return offset


def _static_shares(style: Style, parent: Style) -> tuple[float, float]:
    """How the box would be aligned, across and down, as its parent's only child."""
    align = parent.align_items if style.align_self == "auto" else style.align_self
    if parent.display == "grid":
        justify = parent.justify_items if style.justify_self == "auto" else style.justify_self
        return share_before(justify, False, parent.direction == "rtl"), share_before(align)
    axes = axes_of(parent.flex_direction, parent.flex_wrap, parent.direction, parent.align_items)
    justify = "center" if parent.justify_content in _CENTRED else parent.justify_content
    main = share_before(justify, axes.reverse, axes.main_flip)
    cross = share_before(
        "start" if align == "baseline" else align, axes.wrap_reverse, axes.cross_flip
    )
    return (main, cross) if axes.row else (cross, main)


def place_absolute(node: Node, parent: Node, frame: Frame, fill: bool = False) -> Spot:
    """The node's spot in a parent with this frame. `fill` takes its automatic insets as zero."""
    style, outer_style = node.style, parent.style
    outer_width, outer_height, _, outer_m = frame
    rtl = outer_style.direction == "rtl"
    x, y = outer_style.border_left_width, outer_style.border_top_width
    block_width = outer_width - x - outer_style.border_right_width
    block_height = outer_height - y - outer_style.border_bottom_width
    share_x, share_y = _static_shares(style, outer_style)
    if outer_style.display == "grid" and parent.algorithm is not None:
        columns, rows = arrange_in(parent, parent.algorithm, frame).areas
        names = line_names(outer_style.grid_template_areas)
        x, block_width = columns.area(
            style.grid_column_start, style.grid_column_end, names[0], x, block_width
        )
        y, block_height = rows.area(
            style.grid_row_start, style.grid_row_end, names[1], y, block_height
        )
        static_x, static_y = block_width * share_x, block_height * share_y
    else:
        static_x = outer_m.edge_left - x + (outer_width - outer_m.edge_x) * share_x
        static_y = outer_m.edge_top - y + (outer_height - outer_m.edge_y) * share_y

    m = metrics_of(node, block_width, block_height)
    left, right, top, bottom = m.left, m.right, m.top, m.bottom
    if fill:
        left, right, top, bottom = left or 0.0, right or 0.0, top or 0.0, bottom or 0.0
    across = _slot(left, right, block_width, static_x, share_x, rtl)
    down = _slot(top, bottom, block_height, static_y, share_y, False)
    justify = "normal" if fill or style.justify_self == "auto" else style.justify_self
    align = "normal" if fill or style.align_self == "auto" else style.align_self
    stretch_x = stretch_of(justify, m.image) if across.bounded and m.auto_width else NO_STRETCH
    stretch_y = stretch_of(align, m.image) if down.bounded and m.auto_height else NO_STRETCH

    height = m.height
    if stretch_y and not (m.ratio and stretch_x and stretch_y == WEAK_STRETCH):
        height = clamp(down.size - m.margin_y, m.min_height, m.max_height)
    width = used_width(node, m, across.size - m.margin_x, stretch_x, height)
    mode = DEFINITE
    if height is None or (m.ratio and stretch_y != STRETCH):
        height, mode = used_height(node, m, width), FREE

    margins_x = margins_y = None
    if m.auto_margins:
        margins_x = auto_margin_share(style.margin_left, style.margin_right)
        margins_y = auto_margin_share(style.margin_top, style.margin_bottom)
        if margins_x == 0.5 and width + m.margin_x > across.size:
            margins_x = float(rtl)
    clips = outer_style.overflow != "visible"
    x += _offset(across, width + m.margin_x, block_width, justify, margins_x, rtl, clips)
    y += _offset(down, height + m.margin_y, block_height, align, margins_y, False, clips)
    return node, x + m.margin_left, y + m.margin_top, (width, height, mode, m)
