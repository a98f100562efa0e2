"""Writes values back to the files that they came from, and takes that back."""

from __future__ import annotations

import os
from collections import deque
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from grove_ui import limits, stock
from grove_ui.core.registry import TYPES
from grove_ui.document.assets import Assets
from grove_ui.document.atomic import write_atomically
from grove_ui.errors import LayoutError
from grove_ui.inspector.rewrite import rewrite
from grove_ui.inspector.spans import Keys
from grove_ui.live import LiveFile
from grove_ui.templates.compiler import compile_file

if TYPE_CHECKING:
    from grove_ui.core.tree import Tree
    from grove_ui.document.source import Source
    from grove_ui.errors import Position
    from grove_ui.ui import UI

MOST_UNDONE = 100
_ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")


class EditError(ValueError):
    """An edit was refused, and no file was touched."""


class StaleError(EditError):
    """The file is no longer as it was read."""

    def __init__(self, file: Path) -> None:
        super().__init__(f"{file.name} has changed meanwhile, so it was left alone")


class WrittenMapping(NamedTuple):
    """A mapping in a file: a widget, or the properties of a rule."""

    source: Source
    data: dict[str, Any]
    section: object = None  # the mapping that a rule is in, and its key there
    selector: str | None = None

    def position(self, key: str | None = None) -> Position:
        if key is None and self.selector is not None:
            return self.source.key_position(self.section, self.selector)
        return self.source.key_position(self.data, key)


class Change(NamedTuple):
    file: Path
    before: bytes
    after: bytes


class Unrecorded(Assets):
    """A UI's files, read without its watcher taking note. `drafts` stand in for some."""

    def __init__(self, assets: Assets, drafts: dict[str, bytes] | None = None) -> None:
        vars(self).update(vars(assets), used={})
        self._drafts = drafts or {}

    def read(self, path: str, limit: int = limits.ASSET_BYTES) -> bytes:
        return self._drafts.get(path) or super().read(path, limit)


class History:
    """A service of the tree, so that it outlasts the inspector."""

    def __init__(self, tree: Tree) -> None:
        self.done: deque[Change] = deque(maxlen=MOST_UNDONE)
        self.undone: deque[Change] = deque(maxlen=MOST_UNDONE)


class FileEditor:
    """Each method reloads the UI once it has written, or else raises `EditError`."""

    def __init__(self, ui: UI) -> None:
        self._ui = ui
        self.history = ui.tree.service(History)

    def why_locked(self, source: Source) -> str:
        """Why a file cannot be edited, or nothing if it can."""
        file = Path(source.name)
        if not source.content:
            return "this was made in Python, and is in no file"
        if any(
            file.is_relative_to(stock.folder(name)) for name in ("layouts", "themes", "widgets")
        ):
            return f"{file.name} is a stock file; set the property on the widget, or in a rule"
        if any(map(Path.is_file, file.parents)):
            return f"{file.name} is inside a zip file"
        if file.exists() and not os.access(file, os.W_OK):
            return f"{file.name} is read-only"
        return ""

    def write(self, block: WrittenMapping, name: str, value: Any) -> Path:
        """Set one key of a block, if the layout would still load. Returns the file."""
        source, ui = block.source, self._ui
        if reason := self.why_locked(source):
            raise EditError(reason)
        file = Path(source.name)
        before = _read(file)
        # The text as the UI read it, in one encoding or another, unless the file has changed.
        forms = product(_ENCODINGS, ("", "\ufeff"))
        form = next((f for f in forms if (f[1] + source.content).encode(f[0]) == before), None)
        if form is None:
            raise StaleError(file)
        try:
            content = rewrite(source, (*_keys_to(block), name), value)
            after = (form[1] + content).encode(form[0])
            drafted = Unrecorded(ui.tree.assets, {source.path: after})
            live = ui.tree.service(LiveFile)
            compile_file(live.path, drafted, TYPES, live.chosen_theme)
        except LayoutError as error:
            raise EditError(error.diagnostics[0].message) from None
        except ValueError as error:
            raise EditError(str(error)) from None
        if after != before:
            self._replace(file, before, after)
            self.history.done.append(Change(file, before, after))
            self.history.undone.clear()
        return file

    def undo(self) -> Path:
        return self._step(self.history.done, self.history.undone, "undo")

    def redo(self) -> Path:
        return self._step(self.history.undone, self.history.done, "redo")

    def _step(self, changes: deque[Change], reversals: deque[Change], verb: str) -> Path:
        if not changes:
            raise EditError(f"there is nothing to {verb}")
        file, before, after = changes[-1]
        self._replace(file, after, before)
        changes.pop()
        reversals.append(Change(file, after, before))
        return file

    def _replace(self, file: Path, expected: bytes, content: bytes) -> None:
        if _read(file) != expected:
            raise StaleError(file)
        try:
            write_atomically(file, content)
        except OSError as error:
            raise EditError(f"cannot write {file.name}: {error.strerror}") from None
        self._ui.reload()


def _read(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise EditError(f"cannot read {file.name}: {error.strerror}") from None


def _keys_to(block: WrittenMapping) -> Keys:
    pending: list[tuple[Any, Keys]] = [(block.source.data, ())]
    while pending:
        value, keys = pending.pop()
        if value is block.data:
            return keys
        items = value.items() if isinstance(value, dict) else enumerate(value)
        inner = [(item, (*keys, key)) for key, item in items if isinstance(item, dict | list)]
        pending += reversed(inner)
    raise ValueError("this is not written in the file")
