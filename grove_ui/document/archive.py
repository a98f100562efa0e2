"""A zip file as a layer of assets. Nothing is ever extracted."""

import io
import os
import posixpath
import zipfile
import zlib
from pathlib import Path
from typing import NamedTuple

from grove_ui import limits
from grove_ui.document.stamps import Stamp, file_stamp

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError)

_ENTRY_MARK = b"PK\1\2"  # begins each entry of the directory
_ENTRY_BYTES = 512  # far more than the average one takes


class _GuardedFile(io.RawIOBase):
    """Is open only during a read, since Windows lets nobody replace or delete an open file.

    It refuses a crowded directory, which `zipfile` reads whole and then unpacks with no bound.
    """

    def __init__(self, path: str) -> None:
        self._path, self._position, self._size = Path(path), 0, Path(path).stat().st_size
        self.is_opening = True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        if (position := (0, self._position, self._size)[whence] + offset) < 0:
            raise OSError("the file is too short")
        self._position = position
        return position

    def read(self, size: int = -1) -> bytes:
        if not self.is_opening or size <= limits.ZIP_ENTRIES * _ENTRY_BYTES:
            with self._path.open("rb") as file:
                file.seek(self._position)
                data = file.read(size)
            self._position += len(data)
            if not self.is_opening or data.count(_ENTRY_MARK) <= limits.ZIP_ENTRIES:
                return data
        raise ValueError(f"it holds more than {limits.ZIP_ENTRIES:,} files")


class _Contents(NamedTuple):
    """One version of the file. The watcher's thread may move on to the next during a read."""

    stamp: Stamp
    archive: zipfile.ZipFile | None
    entries: dict[str, zipfile.ZipInfo]


class Archive:
    """Opens the file again whenever it has changed."""

    def __init__(self, path: str) -> None:
        self.path = path
        self._contents = self._open(file_stamp(path))

    def on_disk(self, name: str) -> str:
        return self.path

    def stamp(self, name: str) -> Stamp:
        entry = self._current().entries.get(name.replace(os.sep, "/"))
        return (entry.CRC, entry.file_size) if entry else None

    def read(self, name: str, count: int) -> bytes:
        _, archive, entries = self._current()
        entry, shown = entries.get(name.replace(os.sep, "/")), f"{self.path}{os.sep}{name}"
        if not archive or not entry:
            raise ValueError(f"cannot read '{shown}': the zip file has just changed")
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # The other methods are unpacked with no bound on memory.
            raise ValueError(f"'{shown}' is not compressed with Deflate; zip it again with that")
        try:
            with archive.open(entry) as file:
                return file.read(count)
        except _DAMAGE as error:
            raise ValueError(f"cannot read '{shown}': {error}") from None

    def names(self, folder: str) -> list[str]:
        prefix = posixpath.join(folder.replace(os.sep, "/"), "")
        inside = (name for name in self._current().entries if name.startswith(prefix))
        return [name[len(prefix) :].partition("/")[0] for name in inside]

    def _current(self) -> _Contents:
        stamp = file_stamp(self.path)
        if stamp != self._contents.stamp:
            try:
                self._contents = self._open(stamp)
            except ValueError:  # half written: its files are missing until the next change
                self._contents = _Contents(stamp, None, {})
        return self._contents

    def _open(self, stamp: Stamp) -> _Contents:
        try:
            archive = zipfile.ZipFile(file := _GuardedFile(self.path))
        except _DAMAGE as error:
            raise ValueError(f"'{self.path}' is not a usable zip file: {error}") from None
        file.is_opening = False
        # An entry named "../x" or "/x" matches no canonical name, so it is never read.
        entries = {
            posixpath.normpath(entry.filename.replace("\\", "/")): entry
            for entry in archive.infolist()
            if entry.filename and not entry.is_dir()
        }
        return _Contents(stamp, archive, entries)
