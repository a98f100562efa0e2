"""The `table` control."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from grove_ui import limits
from grove_ui.bindings import IDENTITY
from grove_ui.controls.list_fields import FIELD
from grove_ui.controls.list_reuse import impose
from grove_ui.controls.selectable import Selectable
from grove_ui.controls.table_columns import COLUMNS
from grove_ui.controls.table_order import SortedRows
from grove_ui.core.prop import Prop
from grove_ui.input.local_points import local_point
from grove_ui.input.router import Router
from grove_ui.style.kinds import BOOLEAN, LIST, Kind, number, optional

if TYPE_CHECKING:
    from grove_ui.core.event import Event
    from grove_ui.core.widget import Widget

_RESIZE_STEP = 16.0
_WIDTH = optional(number(1, limits.LENGTH))
_WIDTHS = Kind(
    "list of numbers",
    lambda raw, folder: tuple(_WIDTH.parse(each, folder) for each in LIST.parse(raw, folder)),
    {"type": ["array", "null"], "items": _WIDTH.schema},
)


class Table(Selectable):
    """Rows under headings that sort them. A child with a `for` replaces the usual row."""

    type = "table"
    aria_role = "table"
    events = ("sort", "resize")
    repeater: ClassVar[Any] = SortedRows
    usual_selection = "single"
    arranged_by = (*Selectable.arranged_by, "column_widths")

    rows = Prop(LIST, (), "Any sequence of mappings, objects or tuples.", IDENTITY)
    columns = Prop(COLUMNS, (), "Each a field's name, or a mapping with `title`, `field` and more.")
    key_field = Prop(optional(FIELD), None, "The field that tells rows apart, and is the `value`.")
    sort_by = Prop(optional(FIELD), None, "The field that rows are in the order of.")
    descending = Prop(BOOLEAN, False, "Whether the greatest comes first.")
    sorts = Prop(BOOLEAN, True, "False leaves the sorting to the program's `on_sort`.")
    column_widths = Prop(_WIDTHS, (), "Widths as the user has dragged them; null for the others.")

    _rows: SortedRows | None
    _tracks = "1fr"
    _header_height = 0.0
    _is_unsorted = False
    _dragged: tuple[int, float] | None = None  # a column, and its width less the pointer's x

    def unmounted(self) -> None:
        super().unmounted()
        self._dragged = None

    def changed(self, name: str) -> None:
        super().changed(name)
        if name in ("sort_by", "descending", "sorts", "key_field"):
            self._is_unsorted = True
            self.request_refresh()

    def refresh(self) -> None:
        is_unsorted, self._is_unsorted = self._is_unsorted, False
        if is_unsorted and self._rows is not None:
            self._rows.rearrange()
        super().refresh()

    def poll(self) -> None:
        if self._rows is not None and self._rows.is_out_of_order():
            self._rows.rearrange()
        super().poll()

    # The header and the rows are grids with the same tracks.

    @property
    def headings(self) -> Sequence[Widget]:
        """The widget at the top of each column."""
        self.tree.rebuild()
        header = self.part("header")
        return () if header is None else header.mounted_children

    def _widths(self) -> list[float | None]:
        given = [*self.column_widths, *[None] * len(self.columns)]
        return [width or column.width for column, width in zip(self.columns, given, strict=False)]

    def cells_across(self, room: float, gap: float) -> tuple[int, float]:
        sizes = list(zip(self._widths(), self.columns, strict=True))
        tracks = (f"{width}px" if width else f"minmax({c.min_width}px, 1fr)" for width, c in sizes)
        self._tracks = " ".join(tracks) or "1fr"
        return 1, max(room, sum(width or column.min_width for width, column in sizes))

    def fit(self, widget: Widget) -> None:
        super().fit(widget)
        impose(widget, "grid_template_columns", self._tracks)

    def covered(self, axis: int) -> float:
        return self._header_height * axis

    def view_changed(self) -> None:
        header = self.part("header")
        self._header_height = header.layout_box.height if header and header.is_mounted else 0.0
        super().view_changed()
        for widget in (header, *(self._rows.rows if self._rows else ())):
            if widget is not None:
                self.fit(widget)
        if bar := self.part("bar_y"):
            impose(bar, "top", self._header_height)

    def measure(self) -> None:
        header = self.part("header")
        if header and header.is_mounted and header.layout_box.height != self._header_height:
            self.view_changed()
        super().measure()

    def place(self) -> None:
        super().place()
        if (header := self.part("header")) and header.is_mounted:
            header.set_offset(self._at[0] if self._is_rtl else -self._at[0], 0.0)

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
            widths[:at] = [heading.layout_box.width for heading in self.headings[:at]]
            least = min(column.min_width, column.width or column.min_width)
            widths[at] = max(least, min(round(width), limits.LENGTH))
            self.column_widths = widths[: len(self.columns)]
            self.emit("resize", self.column_widths)

    def _reach(self, event: Event) -> float:
        x = local_point(self, event.x, event.y)[0]
        return -x if self._is_rtl else x

    def handle_press(self, event: Event) -> None:
        at = self._column_of(event)
        if at is None or event.button != "left" or event.target.part_name != "grip":
            return super().handle_press(event)
        self._dragged = at, self.headings[at].layout_box.width - self._reach(event)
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
        step = -step if self._is_rtl else step
        self._resize(at, self.headings[at].layout_box.width + step * _RESIZE_STEP)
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
        router = self.tree.service(Router)
        if event.dy > 0 and self._column_of(event) is not None and self._can_choose:
            router.focus(self, "arrow")
            return event.stop()
        super().handle_navigate(event)
        if event.target is self and event.dy < 0 and not event.stopped and self.headings:
            fields = [column.field for column in self.columns]
            at = fields.index(self.sort_by) if self.sort_by in fields else 0
            if router.focus(self.headings[at], "arrow"):
                event.stop()
        return None

    def handle_edge(self, event: Event) -> None:
        if event.related not in self.headings:
            super().handle_edge(event)

    def handle_reveal(self, event: Event) -> None:
        if (at := self._column_of(event)) is None:
            return super().handle_reveal(event)
        widths = [heading.layout_box.width for heading in self.headings[: at + 1]]
        return self.bring_into_view(0, sum(widths[:-1]), sum(widths))
