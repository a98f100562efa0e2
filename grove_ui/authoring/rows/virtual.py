"""A scroller that has widgets only for the items in view: the base of list, table and tree."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import Any

from grove_ui.authoring.arranging import set_style
from grove_ui.authoring.control_element import ControlElement
from grove_ui.authoring.queries import pixels
from grove_ui.authoring.rows.item_fields import field_of, fields_of
from grove_ui.authoring.rows.line_sizes import LineSizes
from grove_ui.authoring.rows.recycler import Recycler
from grove_ui.authoring.rows.row_host import Row, RowHost
from grove_ui.bindings.values import explain
from grove_ui.core.event import Event
from grove_ui.core.repeat import Repeat
from grove_ui.core.widget import Widget, element_of
from grove_ui.scene.scene import NODE_WIDTH, OFFSET

_MOST_ROWS = 5_000  # in view at once
_FAR = 100_000.0  # where a pinned row waits
_scene_index = attrgetter("scene_index")
_GAPS = ("column_gap", "row_gap")
_MARGINS = ("margin_left", "margin_right"), ("margin_top", "margin_bottom")
_ALIGNMENTS = {"start": 0.0, "center": 0.5, "end": 1.0, "nearest": None}


class _VirtualElement(ControlElement):
    repeater = Recycler


class Virtual(RowHost, element=_VirtualElement):
    """Items stand in lines, one each or several in a grid, and lines follow along `_axis`.

    Every row is laid out in the first cell, and then offset to its place in the view. Offsets are
    therefore always small, and float32 holds them exactly however long the list is.
    """

    def __init__(self, **properties: Any) -> None:
        self._rows: Recycler | None = None
        self._lines = LineSizes()
        self._axis = 1
        self._count = 0  # items
        self._across = 1  # items in a line
        self._lead = self._trail = self._gap = 0.0  # before, after and between lines
        self._stride = self._breadth = 0.0  # across lines: a cell with its gap; all the content
        self._insets: dict[str, Any] = {"position": "absolute"}
        self._growth: int | None = None  # items gained since the rows were last matched to them
        self._anchor = 0  # the line that stays put while others turn out to have another size
        self._first_in_view = 0  # a line
        self._aim: tuple[int, float | None] | None = None  # the item being scrolled to
        self._is_calibrated = False
        self._is_unordered = False
        self._boxes: list[float] = []  # the rows' sizes with margins, and then the greatest breadth
        super().__init__(**properties)

    # For subclasses.

    @property
    def items(self) -> Sequence[Any]:
        """The result of `order_items`."""
        return () if self._rows is None else self._rows.items

    @property
    def is_numbered(self) -> bool:
        """Whether the `for` is over `enumerate(...)`, so that each item is an index and a value."""
        return self._rows is not None and self._rows.is_numbered

    @property
    def built_rows(self) -> Sequence[Row]:
        """Those in view, in order, and perhaps one more."""
        return () if self._rows is None else self._rows.shown

    def field_of(self, item: Any, field: str | int) -> Any:
        """An item's field, or None, within the limits that expressions have."""
        return field_of(self._tree.reactor, item, field)

    def fields_of(self, items: Any, field: str | int) -> list[Any]:
        """`field_of` each item, and much quicker."""
        return fields_of(self._tree.reactor, items, field)

    def request_order(self) -> None:
        """Have `order_items` called again before the next layout."""
        self._is_unordered = True
        if self.is_mounted:
            self.request_refresh()

    def is_order_stale(self) -> bool:
        """Asked in every update: whether the data has changed, so that `order_items` must run."""
        return False

    def fit_row(self, widget: Widget) -> None:
        set_style(widget, True, **self._insets)

    def cells_across(self, room: float, gap: float) -> tuple[int, float]:
        """How many items make a line, and how broad each is."""
        return 1, room

    def _poll(self) -> None:
        """Look for changes that no binding would notice. Called in every update."""
        if self._rows is not None and self.is_order_stale():
            self._rows.rearrange()
        if self._rows is not None and self._rows.is_stale():
            # No row moves until a new length is taken in, so the view would follow them twice.
            if self._rows.has_other_length(self._count):
                self._rows.rearrange()
            else:
                self.items_changed()

    # For its rows.

    def _attach(self, rows: Recycler) -> bool:
        self.request_arrange()
        if rows not in self._loops()[-1:]:  # the last `for` wins: the user's over the look's
            return False
        if (old := self._rows) is not None and old is not rows:
            old.stop()
            old.clear()
        self._rows = rows
        rows.revive()
        return True

    def _loops(self) -> list[Recycler]:
        return [member for member in self._element.members or () if isinstance(member, Recycler)]

    def _detach(self, rows: Repeat) -> None:
        if self._rows is rows:
            self._rows = None
            self.request_arrange()

    def items_changed(self) -> None:
        rows = self._rows
        if rows is None:
            return
        growth, self._count = len(rows.items) - self._count, len(rows.items)
        self._growth = growth + (self._growth or 0)
        self._lines.resize(-(-self._count // self._across))
        if self._is_measured:
            self._follow_items(rows, self._growth)

    def _follow_items(self, rows: Recycler, growth: int) -> None:
        """What the reader sees stays where it is when items come or go before it."""
        lines, across, wanted = self._lines, self._across, self.wanted()
        matters = rows.shown and lines.usual and (lines.unusual or wanted[self._axis] > 0)
        shift = rows.drift(rows.shown[:2], growth) if matters else None
        if shift != 0:
            line, by = rows.first // across, round((shift or 0) / across)
            before = lines.start(line)
            if lines.unusual:
                lines.shift(line, by)
                self._boxes = []
            if 0 < wanted[self._axis] == self.scrolled[self._axis]:
                wanted[self._axis] += lines.start(max(0, line + by)) - before
        self._fit_extent(wanted)
        self._tree.needs_layout = self._tree.moved = True

    # For everyone.

    @property
    def children(self) -> list[Widget]:
        """The rows that are in view, in order."""
        if not self.is_mounted:
            return []
        self._tree.settle()
        if self._rows is None or not (self._lines.usual and self._count):
            return []
        first, last = self._lines_in_view()
        shown = range(first * self._across, last * self._across)
        return [r.widget for r in self._rows.shown if r.index in shown and r._element.is_mounted]

    def index_of(self, widget: Widget) -> int | None:
        """The place in the sequence of the row that is or holds a widget."""
        row = self._row_of(widget)
        return None if row is None else row.index

    def _row_of(self, widget: Widget) -> Row | None:
        path = (element := element_of(widget), *element.ancestors())
        rows = [] if self._rows is None else self._rows.shown + self._rows.pinned
        return next((row for row in rows if row._element in path), None)

    def scroll_to(self, index: int, align: str = "nearest") -> None:
        """Bring an item into view: at the `start`, `center` or `end`, or the `nearest` of those."""
        if align not in _ALIGNMENTS:
            raise ValueError(f"expected one of {', '.join(_ALIGNMENTS)}, not {align!r}")
        if self.is_mounted:
            self._tree.settle()
            self.catch_up()
            if not -self._count <= index < self._count:
                raise IndexError(f"there is no item {index} among {self._count:,}")
        self._aim = index, _ALIGNMENTS[align]
        if self.is_mounted:
            self.halt()
            self._take_aim()
            self.request_refresh()

    def _take_aim(self) -> None:
        if self._aim is None or not (self._is_measured and self._lines.usual and self._count):
            return
        (index, share), axis = self._aim, self._axis
        line = index % self._count // self._across
        start = self._lead + self._lines.start(line)
        end = start + self._lines.size(line) - self._gap
        covered = self.covered(axis)
        if share is None:
            self.bring_into_view(axis, start - self._lead + covered, end + self._trail, covered)
        else:
            self.steer(axis, (start - covered) * (1 - share) + (end - self.view_size[axis]) * share)

    # Hooks.

    @property
    def main_axis(self) -> int:
        return 1

    def reveal_margin(self, axis: int) -> float:
        """Enough for the next row to show, and so to be there for Tab and the arrows."""
        return super().reveal_margin(axis) + self._gap

    def mounted(self) -> None:
        super().mounted()
        self.watch("update", self._try_poll)
        self.watch("input", self._try_poll)

    def _try_poll(self) -> None:
        try:
            self._poll()
        except Exception as error:  # the sequence is the program's own
            self.report(explain(error), "items")

    def catch_up(self) -> None:
        """Take in items that the program has added, removed or replaced since the last update."""
        self._tree.passes.bind()
        if self._rows is not None and self._rows.has_other_length(self._count):
            self._rows.rearrange()

    def arrange(self) -> None:
        super().arrange()
        if self._axis != self.main_axis:
            self._axis, self._is_calibrated = self.main_axis, False
        loops = self._loops()
        others = (
            c for c in self._fixtures if c.part_owner is not self._element and not c.top_layer
        )
        is_wrong = sum(rows.context.owner is not self._element for rows in loops) > 1 or (
            not loops and any(others)
        )
        advice = f"a {self.type} takes one child with 'for'; for any other content, use a scroll"
        self.report(advice if is_wrong else None, "type")

    def _order_if_asked(self) -> None:
        is_unordered, self._is_unordered = self._is_unordered, False
        if is_unordered and self._rows is not None:
            self._rows.rearrange()

    def refresh(self) -> None:
        self._order_if_asked()
        if self._is_stale or not self._is_measured or self._aim or not self._lines.usual:
            super().refresh()
        else:
            self.catch_up()
            self._go_to(*self.wanted())

    def view_changed(self) -> None:
        axis, own, rows = self._axis, self._element.computed, self._rows
        cross, padding = 1 - axis, self._padding()
        sides = ["left", "top", "right", "bottom"]
        if self._is_rtl:
            sides[0], sides[2] = sides[2], sides[0]
            padding[0], padding[2] = padding[2], padding[0]
        self._lead, self._trail = padding[axis] + self.covered(axis), padding[2 + axis]
        self._gap, gap = pixels(own.get(_GAPS[axis])), pixels(own.get(_GAPS[cross]))
        edges = padding[cross] + padding[2 + cross]
        room = self.view_size[cross] - edges
        across, cell = self.cells_across(room, gap)
        self._stride, self._breadth = cell + gap, edges + across * (cell + gap) - gap
        insets = {
            "position": "absolute",
            sides[axis]: 0.0,
            sides[2 + axis]: None,
            sides[cross]: padding[cross],
            sides[2 + cross]: padding[2 + cross] + room - cell,
        }
        if across != self._across:
            first = 0 if rows is None else rows.first
            self._lines.forget()
            if self.scrolled[axis] == self.wanted()[axis]:  # keep the same items in view
                line = first // across - first // self._across
                self._element.props[("scroll_x", "scroll_y")[axis]] = (
                    self.scrolled[axis] + line * self._lines.usual
                )
            self._across, self._is_calibrated = across, False
        self._lines.resize(-(-self._count // across))
        self._boxes = []
        if insets != self._insets:
            self._insets = insets
            self.refit_rows()
        if self._growth is not None and rows is not None and rows.shown:  # as while it was hidden
            self._follow_items(rows, self._growth)

    def refit_rows(self) -> None:
        """Have `fit_row` called for each row that is built."""
        if self._rows is not None:
            for row in self._rows.rows:
                self._rows.fit(row)

    def measure_content(self) -> None:
        rows, lines, tree = self._rows, self._lines, self._tree
        if self._turns.has_new_work:
            tree.needs_layout = tree.moved = True  # the rows' boxes are about to change
        elif rows is None or not rows.shown:
            if rows is not None and self._count and not lines.usual:
                self._show(0, min(self._across, self._count))  # to see how large they are
            else:
                self._fit_extent(self.wanted())
        else:
            cells, axis = tree.scene.boxes.cells, self._axis
            nodes = list(map(_scene_index, rows.elements))
            boxes = list(map(cells[2 + axis :: 4].__getitem__, nodes))
            near, far = _MARGINS[axis]
            for at, element in enumerate(rows.elements):
                if near in (style := element.computed) or far in style:
                    boxes[at] += pixels(style.get(near)) + pixels(style.get(far))
            boxes.append(max(map(cells[3 - axis :: 4].__getitem__, nodes)))
            if boxes != self._boxes:
                self._boxes = boxes
                self._learn(rows, boxes)
            elif self._aim or self.wanted() != self.scrolled:
                self._fit_extent(self.wanted())
                self._drop_aim()

    def _learn(self, rows: Recycler, boxes: list[float]) -> None:
        """Take the sizes of the rows, and keep what the reader sees in place."""
        lines, axis, across, wanted = self._lines, self._axis, self._across, self.wanted()
        gap = self._gap
        sizes = [box + gap if box + gap > 1.0 else 1.0 for box in boxes[:-1]]
        if across > 1:
            sizes = [max(sizes[at : at + across]) for at in range(0, len(sizes), across)]
        if lines.usual:
            first, anchor = rows.first // across, min(self._anchor, lines.count)
            before, at = lines.start(anchor), wanted[axis]
            is_at_end = at == math.inf or at >= self._length() - self.view_size[axis] > 0
            is_uniform = len(sizes) > 2 and min(sizes) == max(sizes) != lines.size(first)
            if not self._is_calibrated or (is_uniform and not lines.unusual):
                self._is_calibrated = len(sizes) > 2
                lines.usual = sorted(sizes)[len(sizes) // 2]
                lines.forget()
            lines.learn(first, sizes)
            if wanted[axis] > 0:
                wanted[axis] += math.inf if is_at_end else lines.start(anchor) - before
        else:
            lines.usual = sizes[0]
            self._boxes = []
            self.request_arrange()  # how many fit across may depend on their size
        self._fit_extent(wanted)
        self._drop_aim()

    def _drop_aim(self) -> None:
        """Once no more rows are coming, the lines in view have their true sizes."""
        self._take_aim()
        if not self._tree.needs_layout and self._is_measured:
            self._aim = None
            self._anchor = self._first_in_view

    def _fit_extent(self, position: list[float]) -> None:
        lines, cross = self._lines, 1 - self._axis
        if self._count and not lines.usual and self._rows is not None:
            return  # no row has been measured yet, so keep the position that was asked for
        extent = [0.0, 0.0]
        extent[self._axis], extent[cross] = self._length(), self._breadth
        if self._boxes and self._across == 1:
            extent[cross] += max(0.0, self._boxes[-1] - self._stride)
        self.set_extent(*extent)
        self.settle_at(position)

    def _length(self) -> float:
        """Of all the content, along the axis."""
        lines = self._lines
        length = lines.start(lines.count) - self._gap if self._count and self._rows else 0.0
        return self._lead + length + self._trail

    def _lines_in_view(self) -> tuple[int, int]:
        lines, start = self._lines, self.scrolled[self._axis] - self._lead
        first = lines.at(start + self._gap + self.covered(self._axis))
        last = lines.at(start + self.view_size[self._axis] - 0.01) + 1
        return first, min(last, first + max(1, _MOST_ROWS // self._across))

    def place(self) -> None:
        rows, lines, across = self._rows, self._lines, self._across
        if rows is None or (self._count and not lines.usual):
            return
        first, last = self._lines_in_view() if self._count else (0, 0)
        self._first_in_view = first
        # As lines slide by, one fewer fits now and then. It is cheaper to keep it than to rebuild.
        if (last - first) * across < len(rows.shown):
            if last < lines.count:
                last += 1
            elif first:
                first -= 1
        start, end = first * across, min(last * across, self._count)
        if self._growth is not None or (start, end - start) != (rows.first, len(rows.shown)):
            seen = rows.first // across
            self._anchor = seen if first < seen < last and self._growth is None else first
            self._show(start, end)
        self._offset_rows(rows)

    def _show(self, start: int, end: int) -> None:
        rows, tree, growth = self._rows, self._tree, self._growth
        assert rows is not None
        self._growth = None
        try:
            if rows.has_other_length(self._count):  # the sequence was edited in place meanwhile
                self._growth = growth
                self.request_order()
                return
            if growth is None:
                rows.slide(start, end)
            else:
                rows.rematch(start, end, growth)
        except Exception as error:  # the sequence is the program's own
            self.report(explain(error), "items")
            return
        if tree.problems.current:
            self.report(None, "items")
        if self._lines.unusual or self._aim or tree.to_relink:
            self._boxes = []
            tree.needs_layout = tree.moved = True

    def _offset_rows(self, rows: Recycler) -> None:
        lines, axis, across, nodes = self._lines, self._axis, self._across, self._tree.scene.nodes
        cells, touch = nodes.cells, nodes.touched.add
        signs = -1.0 if self._is_rtl else 1.0, 1.0
        forward, sideways = signs[axis], signs[1 - axis]
        origin = self._lead - self.scrolled[axis]
        along = (origin + lines.start(rows.first // across)) * forward
        aside = margin = -self.scrolled[1 - axis] * sideways
        step, stride = lines.usual * forward, self._stride * sideways
        unusual, main, cross = lines.unusual, OFFSET + axis, OFFSET + 1 - axis
        for index, element in enumerate(rows.elements, rows.first):
            if element.is_mounted:
                touch(node := element.scene_index)
                cells[node * NODE_WIDTH + main] = along
                cells[node * NODE_WIDTH + cross] = aside
            if across > 1:
                if (index + 1) % across:
                    aside += stride
                    continue
                aside = margin
            along += step + unusual.get(index // across, 0.0) * forward if unusual else step
        for row in rows.pinned:
            line, column = divmod(row.index, across)
            along = max(-_FAR, min(origin + lines.start(line), _FAR)) * forward
            aside = margin + column * stride
            if row._element.is_mounted:
                row._element.set_offset(*((aside, along) if axis else (along, aside)))
        self._tree.moved = True

    def describe(self, widget: Widget) -> Mapping[str, Any]:
        if widget is self:
            return {"size_of_set": self._count}
        row = self._row_of(widget)
        return {"position_in_set": row.index} if row and row.widget is widget else {}

    # Input.

    def handle_focus(self, event: Event) -> None:
        if row := self._row_of(event.target):
            row._had_focus = True

    def handle_reveal(self, event: Event) -> None:
        row = self._row_of(event.target)
        if row is not None and self._rows is not None and row in self._rows.pinned:
            self.scroll_to(row.index)
        super().handle_reveal(event)
