"""The `table` control."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from math import inf
from typing import Any

from grove_ui import Event, HandlerProp, Prop, Widget, kinds, limits
from grove_ui.authoring import (
    IDENTITY,
    computed_style,
    layout_box,
    local_point,
    part_name,
    pixels,
    set_offset,
    set_style,
)
from grove_ui.authoring.rows import FIELD, Selectable
from grove_ui.controls.lists.table_columns import COLUMNS
from grove_ui.controls.lists.table_order import Ordered, Sorter

_RESIZE_STEP = 16.0
_SPARE = 2  # columns built on each side of the view, so that most scrolling changes no row
_MARGIN = 32.0  # pixels beside the view, for padding and for what overflows a cell
_ALWAYS_BUILT = 12  # columns; a table with more has cells only for those in view
_WIDTH = kinds.optional(kinds.number(1, limits.LENGTH))
_WIDTHS = kinds.Kind(
    "list of numbers",
    lambda raw, folder: tuple(_WIDTH.parse(each, folder) for each in kinds.LIST.parse(raw, folder)),
    {"type": ["array", "null"], "items": _WIDTH.schema},
)


class Table(Selectable):
    """Rows under headings that sort them. A child with a `for` replaces the usual row."""

    type = "table"
    aria_role = "table"
    part_roles = {"header": "row", "heading": "column_header", "skipped": ""}
    look_names = {"first_column": 0, "last_column": _ALWAYS_BUILT, "tracks": "1fr"}
    usual_selection = "single"
    arranged_by = (*Selectable.arranged_by, "column_widths")

    rows = Prop(kinds.LIST, (), "Any sequence of mappings, objects or tuples.", IDENTITY)
    columns = Prop(COLUMNS, (), "Each a field's name, or a mapping with `title`, `field` and more.")
    key_field = Prop(
        kinds.optional(FIELD), None, "The field that tells rows apart, and is the `value`."
    )
    sort_by = Prop(kinds.optional(FIELD), None, "The field that rows are in the order of.")
    descending = Prop(kinds.BOOLEAN, False, "Whether the greatest comes first.")
    sorts = Prop(kinds.BOOLEAN, True, "False leaves the sorting to the program's `on_sort`.")
    column_widths = Prop(_WIDTHS, (), "Widths as the user has dragged them; null for the others.")
    on_sort = HandlerProp("A heading was clicked. `value` is its field.")
    on_resize = HandlerProp("The user has dragged a column's edge.")

    _tracks = "1fr"
    _edges: Sequence[float] = ()  # where each column starts, if there are too many to build
    _built = range(0)  # the columns that the look's own rows have cells for
    _header_height = 0.0
    _dragged: tuple[int, float] | None = None  # a column, and its width less the pointer's x

    def __init__(self, **properties: Any) -> None:
        self._sorter = Sorter(self)
        super().__init__(**properties)

    def unmounted(self) -> None:
        super().unmounted()
        self._dragged = None

    def changed(self, name: str) -> None:
        super().changed(name)
        if name in ("sort_by", "descending", "sorts", "key_field"):
            self.request_order()

    def order_items(self, source: Sequence[Any]) -> Sequence[Any]:
        items = self._sorter.order(source)
        self.set_state("sorting", self._sorter.is_busy)
        if self._sorter.is_busy:
            self.start_timer("sort", 0.0, self._go_on_sorting)
        return items

    def _go_on_sorting(self, *budget: float) -> None:
        self._sorter.work(*budget)
        if self._sorter.is_busy:
            self.start_timer("sort", 0.0, self._go_on_sorting)
        else:
            self.request_order()

    @property
    def children(self) -> list[Widget]:
        """The rows that are in view, in order. A sort that is under way is finished first."""
        rows = super().children
        if not self._sorter.is_busy:
            return rows
        self._go_on_sorting(inf)
        return super().children

    def is_order_stale(self) -> bool:
        return self._sorter.is_out_of_order()

    def find_item(self, item: Any, items: Sequence[Any]) -> int | None:
        if not isinstance(items, Ordered):
            return super().find_item(item, items)
        at = super().find_item(item, items.source)
        return None if at is None else int((items.order == at).argmax())

    # The header and the rows are grids with the same tracks.

    @property
    def headings(self) -> Sequence[Widget]:
        """The widget at the top of each column."""
        header = self.part("header")
        return header.children if header and header.is_mounted else ()

    def _widths(self) -> list[float | None]:
        given = [*self.column_widths, *[None] * len(self.columns)]
        return [width or column.width for column, width in zip(self.columns, given, strict=False)]

    def cells_across(self, room: float, gap: float) -> tuple[int, float]:
        sizes = list(zip(self._widths(), self.columns, strict=True))
        tracks = (f"{width}px" if width else f"minmax({c.min_width}px, 1fr)" for width, c in sizes)
        self._tracks = " ".join(tracks) or "1fr"
        edges = list(accumulate((width or column.min_width for width, column in sizes), initial=0))
        self._edges = edges if len(sizes) > _ALWAYS_BUILT and edges[-1] > room else ()
        self._choose_columns()
        return 1, max(room, edges[-1])

    def _choose_columns(self) -> None:
        """Have the look's own rows show the columns in view, after a gap for those before them."""
        edges, tracks, built = self._edges, self._tracks, range(len(self.columns))
        if edges and (header := self.part("header")):
            gap = pixels(computed_style(header).get("column_gap"))
            starts = [edge + at * gap for at, edge in enumerate(edges)] if gap else edges
            left, right = self.scrolled[0], self.scrolled[0] + self.view_size[0]
            first = max(0, min(bisect_right(starts, left - _MARGIN), built.stop) - 1)
            last = min(built.stop, bisect_right(starts, right + _MARGIN))
            old, most = self._built, last - first + 2 * _SPARE
            if old.start <= first and last <= old.stop <= built.stop and len(old) <= most:
                built = old
            else:
                built = range(max(0, first - _SPARE), min(built.stop, last + _SPARE))
            widths = [end - edge for edge, end in pairwise(edges[built.start : built.stop + 1])]
            skipped = [starts[built.start] - gap] if built.start else []
            tracks = " ".join(f"{width}px" for width in skipped + widths)
        self._built = built
        last = built.stop if edges else max(built.stop, _ALWAYS_BUILT)
        self.publish(first_column=built.start, last_column=last, tracks=tracks)

    def fit_row(self, widget: Widget) -> None:
        super().fit_row(widget)
        if part_name(widget) != "own_row":
            set_style(widget, important=True, grid_template_columns=self._tracks)

    def covered(self, axis: int) -> float:
        return self._header_height * axis

    def view_changed(self) -> None:
        header = self.part("header")
        self._header_height = layout_box(header).height if header and header.is_mounted else 0.0
        super().view_changed()
        self.refit_rows()
        if header is not None:
            self.fit_row(header)
        if bar := self.part("bar_y"):
            set_style(bar, important=True, top=self._header_height)

    def measure_content(self) -> None:
        header = self.part("header")
        if header and header.is_mounted and layout_box(header).height != self._header_height:
            self.view_changed()
        super().measure_content()

    def place(self) -> None:
        if self._edges:
            self._choose_columns()
        super().place()
        if (header := self.part("header")) and header.is_mounted:
            set_offset(header, self.scrolled[0] if self.is_rtl else -self.scrolled[0], 0.0)

    def describe(self, widget: Widget) -> Mapping[str, Any]:
        if part_name(widget) == "cell" and self._edges and widget.parent:
            cells = [each for each in widget.parent.children if part_name(each) == "cell"]
            return {"column_index": self._built.start + cells.index(widget)}
        return super().describe(widget)

    # Input on the header.

    def _column_of(self, event: Event) -> int | None:
        path = (event.target, *event.target.ancestors())
        found = (at for at, heading in enumerate(self.headings) if heading in path)
        return next((at for at in found if at < len(self.columns)), None)

    def _sort(self, at: int) -> None:
        column = self.columns[at]
        if column.sortable:
            self.descending = self.sort_by == column.field and not self.descending
            self.sort_by = column.field
            self.emit("sort", column.field, descending=self.descending)

    def _resize(self, at: int, width: float) -> None:
        column, widths = self.columns[at], [*self.column_widths, *[None] * len(self.columns)]
        if column.resizable:
            # Those before it keep their widths, so that its edge stays under the pointer.
            widths[:at] = [layout_box(heading).width for heading in self.headings[:at]]
            least = min(column.min_width, column.width or column.min_width)
            widths[at] = max(least, min(round(width), limits.LENGTH))
            self.column_widths = widths[: len(self.columns)]
            self.emit("resize", self.column_widths)

    def _reach(self, event: Event) -> float:
        x = local_point(self, event.x, event.y)[0]
        return -x if self.is_rtl else x

    def handle_press(self, event: Event) -> None:
        at = self._column_of(event)
        if at is None or event.button != "left" or part_name(event.target) != "grip":
            return super().handle_press(event)
        self._dragged = at, layout_box(self.headings[at]).width - self._reach(event)
        event.tap = False
        return event.stop()

    def handle_pointer_move(self, event: Event) -> None:
        if self._dragged is None or self._dragged[0] >= len(self.columns):
            return super().handle_pointer_move(event)
        self._resize(self._dragged[0], self._dragged[1] + self._reach(event))
        return event.stop()

    def handle_pan_start(self, event: Event) -> None:
        if self._dragged is None:
            super().handle_pan_start(event)

    def handle_release(self, event: Event) -> None:
        self._dragged = None
        super().handle_release(event)

    def handle_click(self, event: Event) -> None:
        if (at := self._column_of(event)) is None:
            return super().handle_click(event)
        self._sort(at)
        return event.stop()

    def _step_width(self, event: Event, step: int) -> bool:
        if not step or (at := self._column_of(event)) is None:
            return False
        step = -step if self.is_rtl else step
        self._resize(at, layout_box(self.headings[at]).width + step * _RESIZE_STEP)
        event.stop()
        return True

    def handle_key(self, event: Event) -> None:
        step = {"left": -1, "right": 1}.get(event.key, 0) * ("shift" in event.modifiers)
        if not self._step_width(event, step):
            super().handle_key(event)

    def handle_pad(self, event: Event) -> None:
        if not self._step_width(event, {"lb": -1, "rb": 1}.get(event.button, 0)):
            super().handle_pad(event)

    def handle_navigate(self, event: Event) -> None:
        """Up from the first row is the header, and down from there the rows."""
        if event.dy > 0 and self._column_of(event) is not None and self.can_choose:
            self.context.focus(self, "arrow")
            return event.stop()
        super().handle_navigate(event)
        if event.target is self and event.dy < 0 and not event.stopped and self.headings:
            fields = [column.field for column in self.columns]
            at = fields.index(self.sort_by) if self.sort_by in fields else 0
            if self.context.focus(self.headings[at], "arrow"):
                event.stop()
        return None

    def handle_edge(self, event: Event) -> None:
        if event.related not in self.headings:
            super().handle_edge(event)

    def handle_reveal(self, event: Event) -> None:
        if (at := self._column_of(event)) is None:
            return super().handle_reveal(event)
        widths = [layout_box(heading).width for heading in self.headings[: at + 1]]
        return self.bring_into_view(0, sum(widths[:-1]), sum(widths))
