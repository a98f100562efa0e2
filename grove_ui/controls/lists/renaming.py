"""Renames the current row of a list or a tree."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from grove_ui import Event
from grove_ui.authoring import part_name, unwrap
from grove_ui.controls.lists.changeable_rows import ChangeableRows
from grove_ui.controls.lists.in_place import FieldRequest
from grove_ui.controls.lists.tab_separated import text_of

_INSET = 5.0  # the field's border and padding, so that its text lies where the label's did
_NARROWEST = 96.0


class Renaming:
    def __init__(self, control: ChangeableRows, field: str | int) -> None:
        self._field = field
        self._control, self._index = control, control.locate_current()
        self._value = control.value_at(self._index)
        self._text = text_of(self._name_of(control.item_at(self._index)))
        self._start = self._label_start()

    def _field_of(self, item: Any) -> Any:
        """None for an item that is its own name."""
        return None if isinstance(unwrap(item), str) else self._field

    def _name_of(self, item: Any) -> Any:
        field = self._field_of(item)
        return item if field is None else self._control.field_of(item, field)

    def _label_start(self) -> float:
        """How far into the row its name is shown."""
        control = self._control
        rows = (row for row in control.children if control.index_of(row) == self._index)
        if (row := next(rows, None)) is None:
            return 0.0
        texts = [each for each in row.walk() if each.type == "text" and each is not row]
        named = [e for e in texts if part_name(e) == "label" or e.plain_text == self._text]
        if (label := next(iter(named or texts), None)) is None:
            return 0.0
        outer, inner = row.rect, label.rect
        start = (
            outer.x + outer.width - inner.x - inner.width if control.is_rtl else inner.x - outer.x
        )
        return max(0.0, min(start - _INSET, outer.width - _NARROWEST))

    def start(self) -> bool:
        control, heard = self._control, list[Event]()
        item = control.item_at(self._index)
        if control.writes and self._name_of(item) is None:
            problem = f"an item has no field '{self._field}' to rename; set `text_field`"
            control.report(problem, "renamable")
            return False
        stop_listening = control.listen(control, "rename_start", heard.append)
        reason = control.ask("rename_start", self._text, item=item)
        stop_listening()
        if reason is not None:
            control.in_place.tell(reason, self._where)
            return False
        self._text = "" if heard[0].value is None else str(heard[0].value)
        label = control.context.translate("edit.rename", "Rename")
        control.in_place.open(FieldRequest(self._text, label, self._where, self._enter))
        return True

    def _where(self) -> Sequence[float] | None:
        control = self._control
        if not control.is_current(self._value) or (index := control.current_index) is None:
            return None
        self._index, (x, y, width, height) = index, control.row_box(index)
        return x + self._start * (not control.is_rtl), y, width - self._start, height

    def _enter(self, text: str) -> str | None:
        control, data, index = self._control, self._control.row_data, self._index
        item = control.item_at(index)
        if control.writes and not text.strip():
            return None  # as in a file manager, it keeps its name
        details = {"item": item, "old_value": self._text, "index": index}
        if (reason := control.ask_about([index], "rename_request", text, **details)) is not None:
            return reason
        if not control.writes:
            control.emit("rename", text, **details)
            return None
        selected = control.selected_indices
        with data.step(control.context.translate("edit.rename", "Rename")):
            try:
                field = self._field_of(item)
                name = text if field is None else data.location(item, field).convert(text)
                data.write([(item, field, name, self._spot)])
            except ValueError as error:
                return str(error)
            control.update_items()
            if index < len(control.items) and (field is None or data.is_frozen(item)):
                control.reselect(selected, index)
                details["item"] = control.item_at(index)
            control.emit("rename", name, **details)
        return None

    def _spot(self) -> tuple[Any, int]:
        nesting = self._control.nesting
        above, index = nesting.position(self._index, nesting.depth_of(self._index))
        return nesting.inside(above[-1]) if above else self._control.row_data.source, index
