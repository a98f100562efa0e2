"""The `file_dialog` control."""

# ruff: noqa: PTH110, PTH112, PTH122
# os.path answers False where Path raises, as for a folder that may not be entered.

from __future__ import annotations

import os
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from grove_ui import Event, Prop, kinds
from grove_ui.authoring import UIContext, is_within
from grove_ui.authoring.overlays import Overlay
from grove_ui.controls.files import folder_reading
from grove_ui.controls.files.file_choices import (
    ANY_FILE,
    FILTERS,
    START,
    is_reserved,
    starting_place,
    typed_path,
    with_suffix,
)
from grove_ui.controls.files.folder_reading import FileEntry, FolderQuery

_PATIENCE = 0.008  # seconds to wait for a listing, so that a small folder shows in the same frame
# Seconds to wait in each later frame. The reader gives up the GIL at each file, and a loop that
# never sleeps would keep it for 5 ms each time.
_TURN = 0.004
_PROBLEMS = {
    "missing": "There is no such file or folder",
    "not_folder": "This is not a folder",
    "read_only": "You may not write there",
    "plain_name": "Give a name, and not a path",
    "reserved": "A file cannot have this name",
    "too_many": f"Only {folder_reading.MOST_FILES:,} of its files are listed",
}


class _LastFolder:
    """Where a UI's last file dialog ended, and so where the next one starts."""

    def __init__(self, context: UIContext) -> None:
        self.path: Path | None = None


class _FileRows:
    """Entries as the table reads them. Only those in view are ever put into words."""

    def __init__(self, entries: Sequence[FileEntry] = ()) -> None:
        self._entries = entries

    def __len__(self) -> int:
        return len(self._entries)

    def __getitem__(self, index: int) -> dict[str, Any]:
        name, is_folder, size, modified, _ = self._entries[index]
        is_dated = 0 < modified < 1e10
        return {
            "name": name,
            "is_folder": is_folder,
            "size": "" if is_folder else _size_text(size),
            "modified": time.strftime("%Y-%m-%d %H:%M", time.localtime(modified))
            if is_dated
            else "",
        }


def _size_text(size: float) -> str:
    for unit in ("B", "kB", "MB", "GB"):
        if size < 999.5:
            return f"{size:.{int(size < 9.95 and unit != 'B')}f} {unit}"
        size /= 1000
    return f"{size:,.1f} TB"


class FileDialog(Overlay):
    """Asks for a file to open, a file to save, or a folder."""

    type = "file_dialog"
    part_roles = {"problem": "alert"}
    takes_children = False
    announces = False  # its dialog does
    opens_with_if = True
    records_commits = False
    seals_parts = True  # it lists files that the user has not chosen to share
    look_names = {
        "places": (),
        "folder": "",
        "entries": (),
        "file_kinds": (),
        "shows_hidden": False,
        "is_loading": False,
        "problem": None,
        "replacing": "",
        "is_naming": False,
    }

    mode = Prop(kinds.choice("open", "save", "folder"), "open", "What it asks for.")
    start = Prop(START, "", "The folder that it opens in, or a file there whose name it offers.")
    filters = Prop(FILTERS, {}, 'The kinds of file to list, as in {Images: ["*.png", "*.jpg"]}.')
    multiple = Prop(kinds.BOOLEAN, False, "Whether several files can be opened at once.")
    value = Prop(kinds.ANY, None, "The `Path` last chosen or, with `multiple`, a list of them.")

    _is_browsing = False
    _folder = Path()
    _places: Sequence[dict[str, str]] = ()
    _entries: list[FileEntry] | None = None  # all of the folder's, once they are read
    _request: object = None  # stands for the listing that is awaited
    _shows_hidden = False
    _picked: tuple[str, list[str]] = "", []  # what a selection put in the field, and its names
    _target: Path | None = None  # the file that the user is asked about replacing

    def sync(self) -> None:
        self.request_refresh()

    def unmounted(self) -> None:
        self._is_browsing, self._request = False, None
        super().unmounted()

    def changed(self, name: str) -> None:
        super().changed(name)
        if name == "open":
            self._is_browsing, self._request, self._entries = False, None, None
            self.publish(replacing="", is_naming=False)

    def closed(self) -> None:
        self.publish(entries=())

    def refresh(self) -> None:
        super().refresh()
        if not self.open:
            return
        for part, event, listener in self._listeners():
            if widget := self.part(part):
                self.listen(widget, event, listener)
        if not self._is_browsing:
            self._is_browsing = True
            folder, name = starting_place(self.start, self.context.shared(_LastFolder).path)
            labels = [*self.filters, *([] if ANY_FILE in self.filters.values() else [""])]
            self._places = folder_reading.places()
            self.publish(places=self._places, file_kinds=labels, is_loading=True)
            self._picked = "", []
            self._set("kind", 0)
            self._set("name", name if self.mode != "folder" else "")
            self._folder = folder
            self.start_timer("begin", 0, self._begin)  # the dialog and its rows get a frame each

    def _begin(self) -> None:
        if not self.open:
            return
        self._go(self._folder)
        field = self.part("name")
        if field and self.context.device in (None, "mouse", "keyboard"):
            field.start_editing()  # typing replaces the name that is offered, but for its suffix
            field.select(0, len(os.path.splitext(field.value)[0]))

    def _listeners(self) -> list[tuple[str, str, Callable[[Event], object]]]:
        return [
            ("dialog", "close", self._cancel),
            ("dialog", "click", self._click),
            ("dialog", "key", self._key),
            ("dialog", "file_drop", self._take_drop),
            ("location", "submit", self._submit_location),
            ("search", "change", self._list),
            ("kind", "change", self._list),
            ("files", "sort", self._list),
            ("files", "change", self._select),
            ("files", "activate", self._activate),
            ("name", "submit", self._accept),
            ("new_name", "submit", self._make_folder),
            ("naming", "click", self._click),
            ("naming", "close", self._end_question),
            ("question", "click", self._click),
            ("question", "close", self._end_question),
        ]

    # Its parts. A look that the program registers may lack any of them.

    def _get(self, part: str, default: Any, prop: str = "value") -> Any:
        widget = self.part(part)
        return (getattr(widget, prop) if widget else None) or default

    def _set(self, part: str, value: Any, prop: str = "value") -> None:
        if widget := self.part(part):
            setattr(widget, prop, value)

    def _complain(self, about: Path | str, cause: str | Exception) -> None:
        key = cause if isinstance(cause, str) else "failed"
        text = _PROBLEMS.get(key) or getattr(cause, "strerror", None) or str(cause)
        name = (about.name or str(about)) if isinstance(about, Path) else about
        self.publish(problem={"name": name[:80], "key": key, "text": text})

    @property
    def _patterns(self) -> tuple[str, ...]:
        choices = [*self.filters.values(), ANY_FILE]
        return choices[min(self._get("kind", 0), len(choices) - 1)]

    # Browsing.

    def _go(self, folder: Path) -> None:
        if self.mode != "save" and self._get("name", "") == self._picked[0]:
            self._set("name", "")
        self._folder, self._entries, self._picked = folder, None, ("", [])
        self._set("location", str(folder))
        self._set("search", "")
        self._set("files", [] if self._is_multiple else None)
        self._set("files", 0, "scroll_y")
        self.publish(folder=str(folder), entries=())
        self._list()

    @property
    def _is_multiple(self) -> bool:
        return self.multiple and self.mode == "open"

    def _list(self, event: Event | None = None) -> None:
        query = FolderQuery(
            None if self.mode == "folder" else self._patterns,
            self._get("search", ""),
            self._shows_hidden,
            self._get("files", "name", "sort_by"),
            self._get("files", False, "descending"),
        )
        folder, known = self._folder, self._entries
        request = self._request = object()
        results: list[Any] = []

        def work() -> None:
            try:
                entries = known or folder_reading.read_folder(
                    folder, lambda: self._request is request
                )
                results.append((entries, folder_reading.shown_entries(entries, query), None))
            except OSError as error:
                results.append((None, [], error))

        def wait(seconds: float = _TURN) -> None:
            if self._request is not request:
                return
            reader.join(seconds)
            if reader.is_alive():
                self.start_timer("read", 0, wait)
            elif results:
                self._request = None
                self._show(*results[0])

        self.publish(is_loading=True, problem=None)
        reader = threading.Thread(target=work, name="grove-ui-folder", daemon=True)
        reader.start()
        wait(_PATIENCE)

    def _show(
        self, entries: list[FileEntry] | None, shown: list[FileEntry], error: OSError | None
    ) -> None:
        self._entries = entries
        self.publish(entries=_FileRows(shown), is_loading=False)
        if error is not None:
            self._complain(self._folder, error)
        elif entries and len(entries) == folder_reading.MOST_FILES:
            self._complain(self._folder, "too_many")

    def _submit_location(self, event: Event) -> None:
        path = typed_path(event.value, self._folder)
        if os.path.isdir(path):
            self._go(path)
        elif os.path.lexists(path) or (self.mode == "save" and os.path.isdir(path.parent)):
            self._offer(path)
        else:
            self._complain(path, "missing")

    def _offer(self, path: Path) -> None:
        """Go to a file, and leave it to the user to accept that."""
        self._go(path.parent)
        if self.mode != "folder":
            self._pick([path.name])

    def _take_drop(self, event: Event) -> None:
        event.stop()
        (self._go if os.path.isdir(path := event.value[0]) else self._offer)(path)

    def _select(self, event: Event) -> None:
        names = list(event.value) if self._is_multiple else [event.value] * bool(event.value)
        if self.mode == "save":  # passing over a folder must not lose the name that was typed
            names = [name for name in names if not os.path.isdir(self._folder / name)]
        if names or self.mode != "save":
            self._pick(names)

    def _pick(self, names: list[str]) -> None:
        """The field cannot hold every name that a file can have, so the names are kept too."""
        text = ", ".join(names[:20]) + "…" * (len(names) > 20)
        self._set("name", text)
        self._picked = self._get("name", ""), names
        self.publish(problem=None)

    def _activate(self, event: Event) -> None:
        name = event.item["name"]
        if event.item["is_folder"]:
            self._go(self._folder / name)
            return
        if name not in self._picked[1] or self._get("name", "") != self._picked[0]:
            self._pick([name])
        self._accept()

    def _key(self, event: Event) -> None:
        is_back = event.key == "backspace" and is_within(event.target, self.part("files"))
        if is_back or event.value == "alt+up":
            event.stop()
            self._go(self._folder.parent)
        elif event.value in ("ctrl+l", "meta+l") and (location := self.part("location")):
            event.stop()
            self.context.focus(location, "tab")

    def _click(self, event: Event) -> None:
        commands: dict[str, Callable[[], object]] = {
            "up": lambda: self._go(self._folder.parent),
            "hidden": self._toggle_hidden,
            "new_folder": self._ask_for_name,
            "cancel": self.close,
            "accept": self._accept,
            "create": self._make_folder,
            "replace": lambda: self._finish([self._target]) if self._target else None,
            "keep": self._end_question,
            "no_folder": self._end_question,
        }
        for place, button in zip(self._places, self.parts("place"), strict=False):
            if is_within(event.target, button):
                self._go(Path(place["path"]))
        for name, command in commands.items():
            if is_within(event.target, self.part(name)):
                command()

    def _toggle_hidden(self) -> None:
        self._shows_hidden = not self._shows_hidden
        self.publish(shows_hidden=self._shows_hidden)
        self._list()

    def _ask_for_name(self) -> None:
        self._set("new_name", "")
        self.publish(is_naming=True, problem=None)
        self.request_refresh()

    def _make_folder(self, event: Event | None = None) -> None:
        name = self._get("new_name", "").strip()
        if Path(name).name != name or name in ("", ".."):
            self._complain(name, "plain_name")
            return
        if is_reserved(name):
            self._complain(name, "reserved")
            return
        try:
            (self._folder / name).mkdir()
        except (OSError, ValueError) as error:
            self._complain(name, error)
            return
        self._end_question()
        self._go(self._folder / name)

    def _end_question(self, event: Event | None = None) -> None:
        self._target = None
        self.publish(replacing="", is_naming=False, problem=None)

    # Answering.

    def _cancel(self, event: Event) -> None:
        self.close()

    def _accept(self, event: Event | None = None) -> None:
        text, (shown, names) = self._get("name", ""), self._picked
        is_picked = bool(names) and text == shown
        paths = [self._folder / name for name in names] if is_picked else []
        path = paths[0] if paths else typed_path(text, self._folder)
        if self.mode == "folder":
            if os.path.isdir(path):
                self._finish([path])
            else:
                self._complain(path, "not_folder" if os.path.lexists(path) else "missing")
        elif not (text.strip() or is_picked):
            return
        elif len(paths) < 2 and os.path.isdir(path):
            self._set("name", "")
            self._go(path)
        elif self.mode == "save":
            self._save_as(path if is_picked else with_suffix(path, self._patterns, self.filters))
        elif missing := [each for each in paths or [path] if not os.path.exists(each)]:
            self._complain(missing[0], "missing")
        elif files := [each for each in paths or [path] if not os.path.isdir(each)]:
            self._finish(files)

    def _save_as(self, path: Path) -> None:
        if is_reserved(path.name):
            self._complain(path, "reserved")
            return
        try:
            path.lstat()
        except FileNotFoundError:
            if not os.path.isdir(path.parent):
                self._complain(path.parent, "missing")
            elif not os.access(path.parent, os.W_OK):
                self._complain(path.parent, "read_only")
            else:
                self._finish([path])
        except (OSError, ValueError) as error:  # such as a name that is too long
            self._complain(path, error)
        else:
            if os.path.isdir(path):  # once it has its suffix
                self._go(path)
            elif os.path.exists(path) and not os.access(path, os.W_OK):
                self._complain(path, "read_only")
            else:
                self._target = path
                self.publish(replacing=path.name)
                self.request_refresh()

    def _finish(self, paths: list[Path]) -> None:
        self.context.shared(_LastFolder).path = (
            paths[0] if self.mode == "folder" else paths[0].parent
        )
        self.close()
        if self.is_mounted:
            self.commit(paths if self._is_multiple else paths[0])
