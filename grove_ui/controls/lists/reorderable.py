"""The props and the input by which rows are moved and renamed.

The modules that do the work are only imported when such input comes.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from grove_ui import Event, HandlerProp, Prop, Widget, kinds
from grove_ui.authoring import ancestry, part_name
from grove_ui.authoring.rows import FIELD, Row
from grove_ui.controls.lists.changeable_rows import ChangeableRows

if TYPE_CHECKING:
    from grove_ui.controls.lists.moving import Mover


class Reorderable(ChangeableRows):
    reorderable = Prop(kinds.BOOLEAN, False, "Whether the user can move rows.")
    on_move_request = HandlerProp("Rows are held over a place. `event.refuse()` forbids it.")
    on_move = HandlerProp("The user has moved rows. `value` is the `Move`.")

    _mover: Mover | None = None

    @property
    def can_change(self) -> bool:
        return bool(self.reorderable)

    @property
    def can_reorder(self) -> bool:
        return bool(self.reorderable)

    @property
    def mover(self) -> Mover:
        if self._mover is None:
            from grove_ui.controls.lists.moving import Mover

            self._mover = Mover(self)
        return self._mover

    # Hooks.

    def drop_edits(self) -> None:
        super().drop_edits()
        if self._mover:
            self._mover.end()

    def items_changed(self) -> None:
        super().items_changed()
        if self._mover:
            self._mover.outdate()

    def place(self) -> None:
        super().place()
        if self._mover:
            self._mover.show()

    def row_changed(self, row: Row) -> None:
        super().row_changed(row)
        if self._mover:
            row.widget.set_state("lifted", row.index in self._mover.lifted)

    def state_changed(self, name: str, on: bool) -> None:
        super().state_changed(name, on)
        if self._mover and not on:
            if name == "drop-target":
                self._mover.leave()
            elif name == "focus" and self._mover.by_keys:
                self._mover.end()

    def describe(self, widget: Widget) -> Mapping[str, Any]:
        if self._mover and part_name(widget) == "mark":
            return {"label": self._mover.describe()}
        return super().describe(widget)

    # Input.

    @property
    def is_carrying(self) -> bool:
        return self._mover is not None and self._mover.by_keys

    def handle_press(self, event: Event) -> None:
        super().handle_press(event)
        if self.is_carrying:
            self.mover.end()
        if self.can_reorder and event.drags is None and self.holds(event.target):
            self.catch_up()
            for row in self.built_rows:
                if row.widget in ancestry(event.target):
                    event.drags = row.widget, self.item_at(row.index)

    def handle_drag_start(self, event: Event) -> None:
        if self.can_reorder:
            self.mover.on_drag_start(event)

    def handle_drag_over(self, event: Event) -> None:
        if self.can_reorder:
            self.mover.on_drag_over(event)

    def handle_put(self, event: Event) -> None:
        self.mover.on_put(event)

    def handle_key(self, event: Event) -> None:
        if not (self.can_reorder and self.mover.takes(event)):
            super().handle_key(event)

    def handle_pad(self, event: Event) -> None:
        if not (self.can_reorder and self.mover.takes(event)):
            super().handle_pad(event)


class Renamable(Reorderable):
    renamable = Prop(kinds.BOOLEAN, False, "Whether the user can rename rows in place.")
    text_field = Prop(FIELD, "text", "The field that holds an item's name.")
    on_rename_start = HandlerProp("A row's field is opening. Set `value`, or call `refuse()`.")
    on_rename_request = HandlerProp("A name was entered. `event.refuse(reason)` forbids it.")
    on_rename = HandlerProp("The user has renamed `item`, from `old_value` to `value`.")

    @property
    def can_change(self) -> bool:
        return bool(self.reorderable or self.renamable)

    def rename(self, index: int | None = None) -> bool:
        """Let the user type a new name for a row, by default the current one."""
        from grove_ui.controls.lists.renaming import Renaming

        if not self.can_choose:
            return False
        self.current_index = self.locate_current() if index is None else index
        if (index := self.locate_current()) not in self.selected_indices:
            self.choose(index)
        return self.can_choose and Renaming(self, self.text_field).start()

    def activate(self, index: int) -> bool:
        return super().activate(index) or (self.renamable and self.rename(index))

    def handle_key(self, event: Event) -> None:
        is_asked = event.key == "f2" and not event.modifiers and event.target is self
        if self.renamable and is_asked and not event.stopped and self.rename():
            event.stop()
        else:
            super().handle_key(event)

    def handle_right_click(self, event: Event) -> None:
        super().handle_right_click(event)
        is_for_row = self.index_of(event.target) is not None or event.device in ("keyboard", "pad")
        if self.renamable and is_for_row and self.can_choose:
            value = self.value_at(self.locate_current())  # rows may go while the menu is open
            rename = "edit.rename", "Rename", lambda: self.is_current(value) and self.rename()
            self.offer_menu(event, [rename])
