"""The `table` control."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any

from grove_ui import Event, HandlerProp, Prop, Widget, kinds, limits
from grove_ui.authoring import (
    computed_style,
    layout_box,
    local_point,
    part_name,
    pixels,
    set_offset,
    set_style,
)
from grove_ui.controls.lists.table_columns import ColumnKey, column_keys
from grove_ui.controls.lists.tabular import Tabular

if TYPE_CHECKING:
    from grove_ui.controls.lists.cell_cursor import CellCursor

_RESIZE_STEP = 16.0
_SPARE = 2  # columns built on each side of the view, so that most scrolling changes no row
_MARGIN = 32.0  # pixels beside the view, for padding and for what overflows a cell
_ALWAYS_BUILT = 12  # columns; a table with more has cells only for those in view
_COMMANDS = ("edit", "copy", "cut", "paste", "delete", "select_all")
_WIDTH = kinds.optional(kinds.number(1, limits.LENGTH))
_WIDTHS = kinds.Kind(
    "list of numbers",
    lambda raw, folder: tuple(_WIDTH.parse(each, folder) for each in kinds.LIST.parse(raw, folder)),
    {"type": ["array", "null"], "items": _WIDTH.schema},
)


def _columns_to_build(in_view: range, built: range, total: int) -> range:
    """If possible those that are built or else as many, so that rows only hand their cells on."""
    count = len(in_view) + 2 * _SPARE
    if abs(len(built) - count) <= _SPARE:
        if built.start <= in_view.start and in_view.stop <= built.stop <= total:
            return built
        count = len(built)
    start = max(0, min(in_view.start - (count - len(in_view)) // 2, total - count))
    return range(start, min(start + count, total))


class Table(Tabular):
    """Rows under headings that sort them. A child with a `for` replaces the usual row."""

    type = "table"
    aria_role = "table"
    part_roles = {**Tabular.part_roles, "header": "row", "heading": "column_header", "skipped": ""}
    look_names = {
        **Tabular.look_names,
        "first_column": 0,
        "last_column": _ALWAYS_BUILT,
        "tracks": "1fr",
        "cursor": None,
        "cell_range": None,
    }
    usual_selection = "single"
    arranged_by = (*Tabular.arranged_by, "column_widths")

    column_widths = Prop(_WIDTHS, (), "Widths as the user has dragged them; null for the others.")
    on_sort = HandlerProp("A heading was clicked. `value` is its field.")
    on_resize = HandlerProp("The user has dragged a column's edge.")
    on_edit_request = HandlerProp("Cells are about to change. `event.refuse(reason)` forbids it.")
    on_edit = HandlerProp("The user has changed cells. `value` has a `CellChange` for each.")

    _tracks = "1fr"
    _edges: Sequence[float] = ()  # where each column starts, if there are too many to build
    _header_height = 0.0
    _cells: CellCursor | None = None
    _dragged: tuple[int, float] | None = None  # a column, and its width less the pointer's x
    _user_widths: Sequence[float | None] = ()  # `column_widths`, unless the program has set others
    _width_of: Mapping[ColumnKey, float | None] = {}  # the same, with columns that are now left out

    def unmounted(self) -> None:
        super().unmounted()
        self._dragged = None

    def drop_edits(self) -> None:
        super().drop_edits()
        if self._cells:
            self._cells.let_go()

    # The cell cursor.

    @property
    def _cursor(self) -> CellCursor:
        if self._cells is None:
            from grove_ui.controls.lists.cell_cursor import CellCursor

            self._cells = CellCursor(self)
        return self._cells

    def sync(self) -> None:
        super().sync()
        self.set_state("cells", self.has_cells)
        if self.has_cells or self._cells:
            self.watch("change", self._cursor.show)

    def state_changed(self, name: str, on: bool) -> None:
        super().state_changed(name, on)
        if name == "focus" and self._cells:
            self.request_refresh()

    @property
    def selected_cells(self) -> tuple[range, range] | None:
        """The indices of the rows and of the columns in the range, as they are shown."""
        return self._cursor.span if self.has_cells else None

    def perform(self, command: str) -> None:
        """Do what a key would: "edit", "copy", "cut", "paste", "delete" or "select_all"."""
        if command not in _COMMANDS:
            raise ValueError(f"expected one of {', '.join(_COMMANDS)}, not {command!r}")
        if command != "edit":
            self._cursor.perform(command)
        elif self._cursor.is_usable:
            self._cursor.edit()

    def _cells_take(self, event: Event) -> bool:
        """Offer the cursor an event that is for the table itself, or that came through a row."""
        if not self.has_cells or event.stopped or self.is_carrying or not self._cursor.is_usable:
            return False
        is_pointed = event.device in ("mouse", "touch")
        is_on_row = self.holds(event.target) and self.index_of(event.target) is not None
        if not (is_on_row if is_pointed else event.target is self):
            return False
        if is_taken := getattr(self._cursor, f"on_{event.name}")(event):
            event.stop()
        return bool(is_taken)

    def activate(self, index: int) -> bool:
        return (self.editable and self._cursor.edit()) or super().activate(index)

    def handle_text(self, event: Event) -> None:
        self._cells_take(event)

    def handle_right_click(self, event: Event) -> None:
        self._cells_take(event)
        super().handle_right_click(event)

    @property
    def aria_focus(self) -> Widget | None:
        row = super().aria_focus
        return (self._cursor.widget or row) if row and self.has_cells else row

    # The header and the rows are grids with the same tracks.

    def arrange(self) -> None:
        """A width that the user has dragged goes with its column."""
        if self._width_of and self.column_widths != self._user_widths:
            self._width_of = {}
        if self._width_of:
            self._user_widths = tuple(map(self._width_of.get, column_keys(self.shown_columns)))
            if self.column_widths != self._user_widths:
                self.column_widths = self._user_widths
        super().arrange()

    def _widths(self) -> list[float | None]:
        given = [*self.column_widths, *[None] * len(self.shown_columns)]
        return [
            width or column.width for column, width in zip(self.shown_columns, given, strict=False)
        ]

    def cells_across(self, room: float, gap: float) -> tuple[int, float]:
        sizes = list(zip(self._widths(), self.shown_columns, strict=True))
        tracks = (f"{width}px" if width else f"minmax({c.min_width}px, 1fr)" for width, c in sizes)
        self._tracks = " ".join(tracks) or "1fr"
        edges = list(accumulate((width or column.min_width for width, column in sizes), initial=0))
        self._edges = edges if len(sizes) > _ALWAYS_BUILT and edges[-1] > room else ()
        self._choose_columns()
        return 1, max(room, edges[-1])

    def _choose_columns(self) -> None:
        """Have the look's own rows show the columns in view, after a gap for those before them."""
        edges, tracks, built = self._edges, self._tracks, range(len(self.shown_columns))
        if edges and (header := self.part("header")):
            gap = pixels(computed_style(header).get("column_gap"))
            starts = [edge + at * gap for at, edge in enumerate(edges)] if gap else edges
            left, right = self.scrolled[0], self.scrolled[0] + self.view_size[0]
            first = max(0, min(bisect_right(starts, left - _MARGIN), built.stop) - 1)
            last = min(built.stop, bisect_right(starts, right + _MARGIN))
            built = _columns_to_build(range(first, last), self.built_columns, built.stop)
            widths = [end - edge for edge, end in pairwise(edges[built.start : built.stop + 1])]
            skipped = [starts[built.start] - gap] if built.start else []
            tracks = " ".join(f"{width}px" for width in skipped + widths)
        self.built_columns = built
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
        if self.has_cells and (at := self._cursor.index_of(widget)):
            rows, columns = self._cursor.span or ((), ())
            return {"column_index": at[1], "selected": at[0] in rows and at[1] in columns}
        if part_name(widget) == "cell" and self._edges and widget.parent:
            cells = [each for each in widget.parent.children if part_name(each) == "cell"]
            return {"column_index": self.built_columns.start + cells.index(widget)}
        return super().describe(widget)

    # Input on the header.

    def _column_of(self, event: Event) -> int | None:
        path = (event.target, *event.target.ancestors())
        found = (at for at, heading in enumerate(self.headings) if heading in path)
        return next((at for at in found if at < len(self.shown_columns)), None)

    def _sort(self, at: int) -> None:
        column = self.shown_columns[at]
        if column.sortable:
            self.descending = self.sort_by == column.field and not self.descending
            self.sort_by = column.field
            self.emit("sort", column.field, descending=self.descending)

    def _resize(self, at: int, width: float) -> None:
        column, widths = (
            self.shown_columns[at],
            [*self.column_widths, *[None] * len(self.shown_columns)],
        )
        if column.resizable:
            # Those before it keep their widths, so that its edge stays under the pointer.
            widths[:at] = [layout_box(heading).width for heading in self.headings[:at]]
            least = min(column.min_width, column.width or column.min_width)
            widths[at] = max(least, min(round(width), limits.LENGTH))
            self.column_widths = widths[: len(self.shown_columns)]
            self._user_widths = self.column_widths
            dragged = zip(column_keys(self.shown_columns), widths, strict=False)
            self._width_of = {**self._width_of, **dict(dragged)}
            self.emit("resize", self.column_widths)

    def _reach(self, event: Event) -> float:
        x = local_point(self, event.x, event.y)[0]
        return -x if self.is_rtl else x

    def handle_press(self, event: Event) -> None:
        at = self._column_of(event)
        if at is None or event.button != "left" or part_name(event.target) != "grip":
            super().handle_press(event)
            self._cells_take(event)
            return None
        self._dragged = at, layout_box(self.headings[at]).width - self._reach(event)
        event.tap = False
        return event.stop()

    def handle_pointer_move(self, event: Event) -> None:
        if self._cells and self._cells.on_pointer_move(event):
            return event.stop()
        if self._dragged is None or self._dragged[0] >= len(self.shown_columns):
            return super().handle_pointer_move(event)
        self._resize(self._dragged[0], self._dragged[1] + self._reach(event))
        return event.stop()

    def handle_pan_start(self, event: Event) -> None:
        if self._dragged is None:
            super().handle_pan_start(event)

    def handle_release(self, event: Event) -> None:
        self._dragged = None
        if self._cells:
            self._cells.let_go()
        super().handle_release(event)

    def handle_click(self, event: Event) -> None:
        if (at := self._column_of(event)) is None:
            return None if self._cells_take(event) else super().handle_click(event)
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
        if not (self._step_width(event, step) or self._cells_take(event)):
            super().handle_key(event)

    def handle_pad(self, event: Event) -> None:
        step = {"lb": -1, "rb": 1}.get(event.button, 0)
        if not (self._step_width(event, step) or self._cells_take(event)):
            super().handle_pad(event)

    def handle_navigate(self, event: Event) -> None:
        """Up from the first row is the header, and down from there the rows."""
        if event.dy > 0 and self._column_of(event) is not None and self.can_choose:
            self.context.focus(self, "arrow")
            return event.stop()
        if not self._cells_take(event):
            super().handle_navigate(event)
        if event.target is self and event.dy < 0 and not event.stopped and self.headings:
            fields = [column.field for column in self.shown_columns]
            at = fields.index(self.sort_by) if self.sort_by in fields else 0
            at = self._cursor.column if self.has_cells else at
            if self.context.focus(self.headings[at], "arrow"):
                event.stop()
        return None

    def handle_edge(self, event: Event) -> None:
        if event.related not in self.headings:
            super().handle_edge(event)

    def handle_reveal(self, event: Event) -> None:
        if (at := self._column_of(event)) is None:
            return super().handle_reveal(event)
        return self.reveal_column(at)
