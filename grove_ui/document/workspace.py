"""The files that are open for editing. Each step is saved at once, and can be undone.

So a crash loses nothing, and a text editor can have the same files open. What it saves meanwhile
is merged with a step, or with an undo, and is never written over.
"""

from __future__ import annotations

import codecs
import json
import os
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from grove_ui import stock
from grove_ui.document.assets import Assets
from grove_ui.document.atomic import replacing
from grove_ui.document.drafts import EditError, FileDraft
from grove_ui.document.line_merge import merged
from grove_ui.document.reading import decode
from grove_ui.document.source import Source
from grove_ui.errors import LayoutError

MOST_UNDONE = 100


class StaleError(EditError):
    """Something else has changed the same part of the file."""

    def __init__(self, file: Path) -> None:
        super().__init__(f"{file.name} has changed meanwhile in that place, so it was left alone")


class _FileChange(NamedTuple):
    path: str  # as the assets know it
    file: Path
    before: str
    after: str

    def reversed(self) -> _FileChange:
        return self._replace(before=self.after, after=self.before)


class _SavedStep(NamedTuple):
    label: str
    changes: list[_FileChange]


class EditStep:
    """Edits of any number of files, which are saved and undone together."""

    def __init__(self, workspace: Workspace, label: str) -> None:
        self._workspace = workspace
        self.label = label
        self._drafts: dict[str, tuple[Source, FileDraft]] = {}

    def draft(self, source: Source) -> FileDraft:
        """The same one for each call with that file. Raises `EditError` if it is locked."""
        if source.path not in self._drafts:
            if reason := self._workspace.why_locked(source):
                raise EditError(reason)
            self._drafts[source.path] = source, FileDraft(source)
        return self._drafts[source.path][1]

    @property
    def changes(self) -> list[_FileChange]:
        return [
            _FileChange(source.path, Path(source.name), source.content, draft.text)
            for source, draft in self._drafts.values()
            if draft.text != source.content
        ]

    def preview(self) -> None:
        """Show the drafts without saving them. Raises `EditError`."""
        self._workspace._show(self.changes)

    def commit(self) -> None:
        """Raises `EditError`, and then no file has changed."""
        self._workspace._finish(self, self.changes)

    def cancel(self) -> None:
        self._workspace._finish(self, [])


class Workspace:
    """`load` reads the files again through `assets`, and raises `LayoutError` to refuse a step."""

    def __init__(self, assets: Assets, load: Callable[[], object] = lambda: None) -> None:
        self._assets = assets
        self._load = load
        self._done: deque[_SavedStep] = deque(maxlen=MOST_UNDONE)
        self._undone: deque[_SavedStep] = deque(maxlen=MOST_UNDONE)
        self._open: EditStep | None = None
        self._shown: list[str] = []  # the paths of our drafts among those of the assets

    def why_locked(self, source: Source) -> str:
        """Why a file cannot be edited, or nothing if it can."""
        file = Path(source.name)
        if not source.content:
            return "this was made in Python, and is in no file"
        folders = map(stock.folder, ("layouts", "themes", "widgets"))
        if any(map(file.is_relative_to, folders)):
            return f"{file.name} is a stock file; set the property on the widget, or in a rule"
        if any(map(Path.is_file, file.parents)):
            return f"{file.name} is inside a zip file"
        if file.exists() and not os.access(file, os.W_OK):
            return f"{file.name} is read-only"
        return ""

    def begin(self, label: str) -> EditStep:
        """A step that lasts, such as a drag. One that is still open is committed first."""
        if self._open:
            self._open.commit()
        self._open = EditStep(self, label)
        return self._open

    @contextmanager
    def step(self, label: str) -> Iterator[EditStep]:
        step = self.begin(label)
        try:
            yield step
            step.commit()
        finally:
            step.cancel()

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    @property
    def undo_label(self) -> str:
        return self._done[-1].label if self._done else ""

    @property
    def redo_label(self) -> str:
        return self._undone[-1].label if self._undone else ""

    def forget(self) -> None:
        """Leave nothing to undo or redo."""
        self._done.clear()
        self._undone.clear()

    def undo(self) -> str:
        """Gives the step's label. Raises `EditError`."""
        return self._reverse(self._done, self._undone, "undo")

    def redo(self) -> str:
        return self._reverse(self._undone, self._done, "redo")

    def _reverse(self, steps: deque[_SavedStep], others: deque[_SavedStep], verb: str) -> str:
        if self._open:
            self._open.commit()
        if not steps:
            raise EditError(f"there is nothing to {verb}")
        label, changes = steps[-1]
        others.append(_SavedStep(label, self._save([change.reversed() for change in changes])))
        steps.pop()
        return label

    def _finish(self, step: EditStep, changes: list[_FileChange]) -> None:
        if self._open is not step:
            return
        self._open = None
        if changes:
            self._done.append(_SavedStep(step.label, self._save(changes)))
            self._undone.clear()
        elif self._shown:
            self._show_saved()

    def _save(self, changes: list[_FileChange]) -> list[_FileChange]:
        """Gives the changes as they were made, after merging with what the files now hold."""
        written: list[tuple[Path, bytes, bytes]] = []
        try:
            found = [_read(change.file) for change in changes]
            changes = list(map(_rebased, changes, found))
            self._show(changes)
            for change, before in zip(changes, found, strict=True):
                after = _encoded(change.after, like=before)
                _replace(change.file, before, after)
                written.append((change.file, before, after))
        except BaseException:
            for file, before, after in written:
                with suppress(EditError):
                    _replace(file, after, before)
            self._show_saved()
            raise
        self._drop_drafts()
        for change, (file, _, after) in zip(changes, written, strict=True):
            # What is shown is what was saved, so the watcher need not have it loaded again.
            stamp = self._assets.peek(change.path)
            with suppress(EditError):
                if _read(file) == after:
                    self._assets.used[change.path] = stamp
        return changes

    def _show(self, changes: list[_FileChange]) -> None:
        self._drop_drafts()
        self._shown = [change.path for change in changes]
        self._assets.drafts.update((change.path, change.after) for change in changes)
        try:
            self._load()
        except LayoutError as error:
            self._show_saved()
            raise EditError(error.diagnostics[0].message) from None

    def _show_saved(self) -> None:
        self._drop_drafts()
        with suppress(LayoutError):  # a mistake that was saved elsewhere is reported as usual
            self._load()

    def _drop_drafts(self) -> None:
        while self._shown:
            del self._assets.drafts[self._shown.pop()]


def _rebased(change: _FileChange, content: bytes) -> _FileChange:
    try:
        theirs = decode(content, change.file.name)
    except LayoutError:
        raise StaleError(change.file) from None
    if (text := merged(change.before, change.after, theirs)) is None:
        raise StaleError(change.file)
    return change._replace(before=theirs, after=text)


def _encoded(text: str, like: bytes) -> bytes:
    encoding: str = json.detect_encoding(like)
    if encoding in ("utf-16", "utf-32"):  # these have a mark, and Python would choose the order
        encoding += "-le" if like.startswith(codecs.BOM_LE) else "-be"
        text = "\ufeff" + text
    return text.encode(encoding)


def _read(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise EditError(f"cannot read {file.name}: {error.strerror}") from None


def _replace(file: Path, expected: bytes, content: bytes) -> None:
    def refuse_if_changed() -> None:
        if _read(file) != expected:
            raise StaleError(file)

    try:
        with replacing(file, last_check=refuse_if_changed) as draft:
            draft.write(content)
    except OSError as error:
        raise EditError(f"cannot write {file.name}: {error.strerror}") from None
