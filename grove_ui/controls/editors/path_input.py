"""The `path_input` control."""

import os
from pathlib import Path, PurePath
from typing import Any

from grove_ui import Event, Prop, kinds
from grove_ui.controls.editors.spelled import SpelledInput


def _path(raw: Any, folder: str) -> Any:
    if not (raw is None or isinstance(raw, str | PurePath)):
        raise kinds.refusal("a path", raw)
    return raw


class PathInput(SpelledInput, reusable=True):
    """The path of a file or a folder, typed or chosen in a dialog."""

    type = "path_input"

    value = Prop(
        kinds.Kind("path | null", _path, {"type": ["string", "null"]}, takes_text=True),
        None,
        "A `Path`, or text if it was given as text.",
    )
    mode = Prop(kinds.choice("open", "save", "folder"), "open", "What its dialog asks for.")
    filters = Prop(kinds.ANY, None, "Which files its dialog lists, as a `file_dialog` takes them.")

    _dialog: Any = None

    def spell(self) -> str:
        return "" if self.value is None else os.fspath(self.value)

    def understand(self, text: str) -> Any:
        return text if isinstance(self.value, str) else Path(text)

    def sync(self) -> None:
        super().sync()
        self.request_refresh()

    def refresh(self) -> None:
        if self.open and self._dialog is None:
            self.check_subject()
            self._dialog = self.context.create(
                "file_dialog", mode=self.mode, start=self.value or None, filters=self.filters,
                on_change=self._take, on_close=self._forget_dialog,
            )  # fmt: skip
            self._dialog.add_until_closed()
            self._dialog.show()
        elif not self.open and self._dialog is not None:
            self._dialog.close()

    def subject_changed(self) -> None:
        super().subject_changed()
        self.close()  # the file was being chosen for another record

    def unmounted(self) -> None:
        if self._dialog is not None:
            self.context.post(self._dialog.close)
        super().unmounted()

    def _forget_dialog(self) -> None:
        self._dialog = None
        self.close()

    def _take(self, event: Event) -> None:
        if self.is_mounted:
            self.commit(self.understand(os.fspath(event.value)))

    def handle_file_drop(self, event: Event) -> None:
        if not self.read_only and len(event.value) == 1:
            event.stop()
            self.commit(self.understand(os.fspath(event.value[0])))
