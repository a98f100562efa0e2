"""What moving rows, renaming them and editing their cells all need of their control."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from grove_ui import Event, Prop, kinds
from grove_ui.authoring import ancestry, same, unwrap
from grove_ui.authoring.rows import Selectable
from grove_ui.controls.lists.row_nesting import Nesting

if TYPE_CHECKING:
    from grove_ui.authoring.rows.row_data import RowData
    from grove_ui.controls.lists.in_place import InPlace


class ChangeableRows(Selectable):
    look_names: ClassVar[Mapping[str, Any]] = {"mark": None, "notice": None}
    part_roles: ClassVar[Mapping[str, str]] = {"mark": "status", "notice": "alert"}

    writes = Prop(kinds.BOOLEAN, True, "False leaves changing the data to the program's handlers.")

    line_length = 1  # rows side by side
    _in_place: InPlace | None = None

    @property
    def can_change(self) -> bool:
        """Whether the user may change its data in some way."""
        return False

    @property
    def records_commits(self) -> bool:  # type: ignore[override]
        """Where the data can be changed, undo is for that, and not for the selection."""
        return not self.can_change

    @property
    def level_width(self) -> float:
        """How far a row is set in for each one that it lies inside."""
        return 0.0

    @cached_property
    def nesting(self) -> Nesting:
        return Nesting(self)

    @cached_property
    def row_data(self) -> RowData:
        from grove_ui.authoring.rows.row_data import RowData

        return RowData(self)

    @property
    def in_place(self) -> InPlace:
        if self._in_place is None:
            from grove_ui.controls.lists.in_place import InPlace

            self._in_place = InPlace(self)
        return self._in_place

    def item_at(self, index: int) -> Any:
        return self.items[index][1] if self.is_numbered else self.items[index]

    def is_current(self, value: Any) -> bool:
        """Whether the current row is still the one that had this `value_at`."""
        self.catch_up()
        index = self.current_index
        is_there = index is not None and index < len(self.items)
        return is_there and same(unwrap(self.value_at(index or 0)), unwrap(value))

    def ask_about(self, rows: Iterable[int], name: str, value: Any, **details: Any) -> str | None:
        """As `ask`. It is also refused if a handler has put other items in these rows."""
        if not (self.context.is_heard(self, name) or hasattr(self, f"handle_{name}")):
            return self.ask(name, value, **details)  # spares a look at each row of a long selection
        held = {row: unwrap(self.value_at(row)) for row in rows if 0 <= row < len(self.items)}
        if (reason := self.ask(name, value, **details)) is not None:
            return reason
        self.catch_up()
        count = len(self.items)
        if all(row < count and same(unwrap(self.value_at(row)), held[row]) for row in held):
            return None
        return self.context.translate("edit.rows_changed", "The rows have changed meanwhile")

    def name_at(self, index: int) -> str:
        """What a screen reader hears a row called."""
        row = next((row.widget for row in self.built_rows if row.index == index), None)
        texts = (getattr(each, "plain_text", "") for each in (row.walk() if row else ()))
        return next(filter(None, texts), str(index + 1))

    def expand_row(self, index: int) -> None:
        """Show what is inside a row."""

    def offer_menu(
        self, event: Event, commands: Sequence[tuple[str, str, Callable[[], object]]]
    ) -> None:
        """Open a context menu of keys for translation, labels and functions, if nobody has one."""
        links = ancestry(event.target)
        if event.stopped or any(self.context.is_heard(link, "right_click") for link in links):
            return
        event.stop()
        translate = self.context.translate
        self.context.show_menu(
            self, (event.x, event.y), [(translate(key, text), act) for key, text, act in commands]
        )

    # Hooks.

    def changed(self, name: str) -> None:
        super().changed(name)
        if name in ("reorderable", "renamable", "editable", "selectable"):
            self.drop_edits()
            self.request_arrange()

    def refresh(self) -> None:
        if self.can_change:
            self.row_data.detach_from_file()
        super().refresh()

    def drop_edits(self) -> None:
        """End whatever the user has begun, and change nothing."""
        if self._in_place:
            self._in_place.close()

    def unmounted(self) -> None:
        self.drop_edits()
        super().unmounted()

    def subject_changed(self) -> None:
        self.drop_edits()
        super().subject_changed()

    def place(self) -> None:
        super().place()
        if self._in_place:
            self._in_place.show()
