"""Lists a folder for the file dialog. That may take seconds, so it is done on another thread."""

# ruff: noqa: PTH111, PTH112
# os.path answers False where Path raises, as for a folder that may not be entered.

from __future__ import annotations

import fnmatch
import os
import re
import stat
import string
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from grove_ui.controls.lists.sorting import finish, folded, order_of

MOST_FILES = 500_000
_USUAL_FOLDERS = {
    "Desktop": "monitor",
    "Documents": "file-text",
    "Downloads": "download",
    "Pictures": "image",
}


class FileEntry(NamedTuple):
    name: str
    is_folder: bool
    size: int
    modified: float  # 0 if it is not known
    is_hidden: bool


class FolderQuery(NamedTuple):
    """Which of a folder's entries to show, and in what order."""

    patterns: Sequence[str] | None  # None for no files at all
    search: str
    shows_hidden: bool
    sort_by: str
    descending: bool


def read_folder(folder: Path, is_wanted: Callable[[], bool]) -> list[FileEntry]:
    """Raises OSError if it cannot be read. Stops early once it is no longer wanted."""
    entries: list[FileEntry] = []
    with os.scandir(folder) as found:
        for each in found:
            if len(entries) == MOST_FILES or not is_wanted():
                break
            entries.append(_entry(each))
    return _ordered(entries, [entry.name for entry in entries], descending=False)


def _entry(found: os.DirEntry[str]) -> FileEntry:
    name, is_hidden = found.name, found.name.startswith(".")
    try:
        facts = found.stat()
    except OSError:  # a broken link, or a folder that may be listed but not entered
        return FileEntry(name, False, 0, 0.0, is_hidden)
    is_hidden |= bool(getattr(facts, "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN)
    is_folder = stat.S_ISDIR(facts.st_mode)
    return FileEntry(name, is_folder, 0 if is_folder else facts.st_size, facts.st_mtime, is_hidden)


def _ordered(entries: list[FileEntry], keys: list[object], descending: bool) -> list[FileEntry]:
    """In small steps, since one long call of `sorted` would stop the UI's thread as well."""
    return [entries[index] for index in finish(order_of(keys, descending)).tolist()]


def matcher(patterns: Sequence[str]) -> Callable[[str], object]:
    """Letter case is ignored, since cameras write .JPG."""
    return re.compile("|".join(map(fnmatch.translate, patterns)), re.IGNORECASE).match


def shown_entries(entries: list[FileEntry], query: FolderQuery) -> list[FileEntry]:
    """Of entries in the order of their names. Folders come first."""
    matches, search = matcher(query.patterns or ()), folded(query.search)
    shown = [
        entry
        for entry in entries
        if query.shows_hidden or not entry.is_hidden
        if entry.is_folder or (query.patterns is not None and matches(entry.name))
        if not search or search in folded(entry.name)
    ]
    if query.sort_by != "name":
        keys = [getattr(entry, query.sort_by) for entry in shown]
        shown = _ordered(shown, keys, query.descending)
    elif query.descending:
        shown.reverse()
    return [each for each in shown if each.is_folder] + [
        each for each in shown if not each.is_folder
    ]


def places() -> list[dict[str, str]]:
    """The folders at the dialog's side: a `label`, an `icon` and a `path` for each."""
    found = []
    with suppress(RuntimeError):  # there is no home
        home = Path.home()
        found.append(("Home", "house", home))
        found += [(name, icon, home / name) for name, icon in _USUAL_FOLDERS.items()]
    with suppress(OSError):  # the working folder has been deleted
        found.append((Path.cwd().name, "folder-open", Path.cwd()))
    if sys.platform == "win32":
        found += [
            (f"{drive}:", "hard-drive", Path(f"{drive}:/")) for drive in string.ascii_uppercase
        ]
    else:
        drives = (
            Path("/Volumes")
            if sys.platform == "darwin"
            else Path("/media", Path(os.path.expanduser("~")).name)
        )
        found += [("Drives", "usb", drives), ("Computer", "hard-drive", Path("/"))]
    unique = {path: (label, icon) for label, icon, path in reversed(found) if label}
    return [
        {"label": unique[path][0], "icon": unique[path][1], "path": str(path)}
        for path in dict.fromkeys(path for _, _, path in found)
        if path in unique and os.path.isdir(path)
    ]
