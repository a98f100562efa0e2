"""A table's data: its rows in order, and the columns that it shows of them."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf
from typing import TYPE_CHECKING, Any

import numpy as np

from grove_ui import Prop, Widget, kinds, limits
from grove_ui.authoring import IDENTITY, computed_style, layout_box, measure_text, unwrap
from grove_ui.authoring.rows import FIELD
from grove_ui.controls.lists.reorderable import Reorderable
from grove_ui.controls.lists.sorting import WORK_A_FRAME, SortKey
from grove_ui.controls.lists.table_columns import COLUMNS, MOST_COLUMNS, Column
from grove_ui.controls.lists.table_order import Ordered, Sorter

if TYPE_CHECKING:
    from grove_ui.authoring.rows.frames import Cells
    from grove_ui.controls.lists.frame_rows import FrameRows
    from grove_ui.controls.lists.inferring import Survey

_SAMPLE = 32  # rows from each end, to infer columns from
_SURVEY_INTERVAL = 0.5  # seconds between looks at the rows in view, for the same purpose
_CELL_MARGINS = 26.0
_ARROW_ROOM = 18.0  # beside a heading


class Tabular(Reorderable):
    rows = Prop(kinds.LIST, (), "A sequence of records, a data frame or an array.", IDENTITY)
    columns = Prop(COLUMNS, (), "Each a field's name, or a mapping. By default, every field.")
    key_field = Prop(
        kinds.optional(FIELD), None, "The field that tells rows apart, and is the `value`."
    )
    sort_by = Prop(kinds.optional(FIELD), None, "The field that rows are in the order of.")
    descending = Prop(kinds.BOOLEAN, False, "Whether the greatest comes first.")
    sorts = Prop(kinds.BOOLEAN, True, "False leaves the sorting to the program's `on_sort`.")
    editable = Prop(kinds.BOOLEAN, False, "Whether the user can type in cells, and paste.")

    built_columns = range(0)  # those that the look's own rows have cells for
    _frame_rows: FrameRows | None = None
    _survey: Survey | None = None
    _surveyed: Any = None  # the sequence that it last looked at
    _next_survey = 0.0
    _inferred: tuple[Column, ...] | None = None

    def __init__(self, **properties: Any) -> None:
        self._sorter = Sorter(self)
        super().__init__(**properties)

    @property
    def can_change(self) -> bool:
        return self.reorderable or self.editable

    @property
    def can_reorder(self) -> bool:
        return self.reorderable and self.sort_by is None

    @property
    def has_cells(self) -> bool:
        """Whether it has a cell cursor."""
        return self.editable or self.selectable

    @property
    def headings(self) -> Sequence[Widget]:
        """The widget at the top of each column."""
        header = self.part("header")
        return header.children if header and header.is_mounted else ()

    @property
    def _unseen(self) -> set[Any]:
        """The fields that no cell shows now. A row of the user's own may read any."""
        columns, built = self.shown_columns, self.built_columns
        if len(built) == len(columns) or not len(self.rows):
            return set()
        unseen = {column.field for column in columns[: built.start] + columns[built.stop :]}
        return unseen - {self.sort_by, self.key_field}

    def reveal_column(self, at: int) -> None:
        widths = [layout_box(heading).width for heading in self.headings[: at + 1]]
        self.bring_into_view(0, sum(widths[:-1]), sum(widths))

    def changed(self, name: str) -> None:
        super().changed(name)
        if name in ("sort_by", "descending", "sorts", "key_field", "columns"):
            self.request_order()
        if name == "columns":
            self._inferred = self._surveyed = None

    def subject_changed(self) -> None:
        self._survey = self._surveyed = None
        self.request_order()
        super().subject_changed()

    # The order of the rows.

    def order_items(self, source: Sequence[Any]) -> Sequence[Any]:
        rows = self._order_frame(source)
        items = self._sorter.order(source) if rows is None else rows
        self._follow_sorting()
        if source is not self._surveyed or not self.shown_columns:
            self._begin_survey(source, items)
        return items

    def _order_frame(self, source: Any) -> FrameRows | None:
        """None for a sequence that is not stored by column."""
        data, rows, self._frame_rows = unwrap(source), self._frame_rows, None
        if rows is not None and data is rows.frame.native:
            if len(data) != len(rows):
                rows.adopt(data)
        elif not any(hasattr(type(data), name) for name in ("dtype", "columns")):
            rows = None
        else:
            from grove_ui.authoring.rows.frames import frame_of
            from grove_ui.controls.lists.frame_rows import FrameRows

            frame = frame_of(data)
            if frame is None or (frame.has_views and data is not source):  # those could be written
                rows = None
            elif rows is None:
                rows = FrameRows(frame, self._write_cell)
            else:
                rows.adopt(data, is_keyed=self.is_keyed)
        self._frame_rows = rows
        if rows is not None:
            is_sorted = self.sort_by is not None and self.sorts
            key = SortKey(self.sort_by, self.descending) if is_sorted else None  # type: ignore[arg-type]
            rows.order(key, self.context.time, self.items is rows)
        return rows

    @property
    def _sorting(self) -> FrameRows | Sorter:
        return self._sorter if self._frame_rows is None else self._frame_rows

    def _follow_sorting(self) -> None:
        self.set_state("sorting", self._sorting.is_busy)
        if self._sorting.is_busy:
            self.start_timer("sort", 0.0, self._go_on_sorting)

    def _go_on_sorting(self, budget: float = WORK_A_FRAME) -> None:
        self._sorting.work(budget)
        if self._sorting.is_busy:
            self._follow_sorting()
        else:
            self.request_order()

    @property
    def children(self) -> list[Widget]:
        """The rows that are in view, in order. A sort that is under way is finished first."""
        rows = super().children
        if not self._sorting.is_busy:
            return rows
        self._go_on_sorting(inf)
        return super().children

    def is_order_stale(self) -> bool:
        rows, built = self._frame_rows, self.built_rows
        if self._survey is not None and self.context.time >= self._next_survey:
            self._infer([row.item for row in built])
        if rows is None:
            return self._sorter.is_out_of_order()
        first = built[0].index if built else 0
        in_view = range(first, first + len(built))
        return len(rows.frame) != len(rows) or rows.is_out_of_order(
            self.context.time, in_view, self._unseen
        )

    def find_item(self, item: Any, items: Sequence[Any]) -> int | None:
        if not isinstance(items, Ordered):
            return super().find_item(item, items)
        at = super().find_item(item, items.source)
        return None if at is None else int((items.order == at).argmax())

    def likely_rows(self, items: Sequence[Any], values: Sequence[Any]) -> Sequence[int] | None:
        rows = self._frame_rows
        if rows is None or not items:
            return None if rows is None else ()
        if not self.is_keyed or self.key_field is not None:
            return rows.indices_of(items, self.key_field, values)
        # A `key` of the row's own is most often one of its fields.
        found = (at for name in rows.frame.names for at in rows.indices_of((), name, values))
        return sorted({*rows.indices_of(items, None, ()), *found})

    # Changes to a frame.

    def write_frame(self, cells: Cells) -> None:
        """An immutable frame is replaced by an edited one, in the place that it came from."""
        rows, data = self._frame_rows, self.row_data
        assert rows is not None
        old = data.source
        rows.adopt(old, ())
        new = self._surveyed = rows.frame.write(cells)
        rows.adopt(new, list(cells))
        if new is not old:
            try:
                data.replace_source(new)
            finally:  # the place may refuse it, or be no place at all
                if data.source is old:
                    rows.adopt(old, list(cells))
        self.request_order()

    def _write_cell(self, position: int, name: str, value: Any) -> None:
        if self._frame_rows is not None:
            self.write_frame(
                {name: (np.array([position]), self._frame_rows.frame.pack(name, [value]))}
            )

    def cells_written(self, changes: Sequence[Any]) -> None:
        """Keep the selection on rows that were replaced by edited copies."""
        selected, current = self.selected_indices, self.current_index
        is_replaced = self._frame_rows is None and self.row_data.is_frozen(changes[0].item)
        if is_replaced and not self.is_keyed:
            self.reselect(selected, current)
        self._next_survey = 0.0
        self.request_order()

    # The columns.

    @property
    def shown_columns(self) -> tuple[Column, ...]:
        """`columns`, with what is inferred from the rows."""
        return self.columns if self._inferred is None else self._inferred

    def example_of(self, field: str | int) -> Any:
        """A value that an inferred column has had, or None."""
        guess = self._survey.guesses.get(field) if self._survey else None
        return guess and guess.example

    def _begin_survey(self, source: Any, items: Sequence[Any]) -> None:
        """Columns are inferred where the look's own rows have none; and formats for a frame's."""
        self._surveyed, rows = source, self._frame_rows
        is_wanted = not self.columns and len(self.rows) > 0
        if not (is_wanted or (rows is not None and not rows.frame.has_views)):
            if self.columns:
                self._survey = self._inferred = None
                self.publish(columns=self.columns)
            return
        from grove_ui.controls.lists.inferring import Survey

        self._survey, count = self._survey or Survey(self.fields_of), len(items)
        places = {*range(min(count, _SAMPLE))}
        if rows is not None or isinstance(source, list | tuple | np.ndarray):
            places.update(range(max(0, count - _SAMPLE), count))
        sample = [items[at] for at in sorted(places)] if rows is None else rows.at(sorted(places))
        self._infer(sample, is_afresh=True)

    def _infer(self, records: Sequence[Any], is_afresh: bool = False) -> None:
        survey, rows = self._survey, self._frame_rows
        if survey is None:
            return
        self._next_survey = self.context.time + _SURVEY_INTERVAL
        survey.take(records, None if rows is None else rows.frame.names, is_afresh, self._unseen)
        guesses = survey.guesses
        if self.columns:
            found = [guesses[c.field].fill(c) if c.field in guesses else c for c in self.columns]
            self.report(None if rows is None else survey.complaint(self.columns), "columns")
        else:
            found = [guess.column(self._room_for) for guess in guesses.values()]
            problem = f"a table has at most {MOST_COLUMNS} columns; name those to show in `columns`"
            self.report(problem if len(found) > MOST_COLUMNS else None, "inferred columns")
        if (columns := tuple(found[:MOST_COLUMNS])) != self._inferred:
            self._inferred = columns
            self.publish(columns=columns)
            self.request_arrange()

    def _room_for(self, title: str, text: str) -> float:
        if not computed_style(self):
            return _CELL_MARGINS
        digits = {"font_variant_numeric": "tabular-nums"}
        heading = measure_text(self, title[:40], inf, font_size="$font_sm", font_weight=600).width
        width = max(heading + _ARROW_ROOM, measure_text(self, text, inf, **digits).width)
        return min(round(width + _CELL_MARGINS), limits.LENGTH)

    def arrange(self) -> None:
        super().arrange()
        self.publish(columns=self.shown_columns)  # a reload gives the look the prop's again

    def restyled(self) -> None:
        super().restyled()
        self._infer(())
