"""A zip file as a layer of assets. Nothing is ever extracted."""

import lzma
import os
import posixpath
import zipfile
import zlib

from grove_ui import limits
from grove_ui.document.assets import Stamp, check_size, file_stamp

_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, OSError)


class Archive:
    """Reopens the file when it changes, and holds no handle between reads on any platform."""

    def __init__(self, path: str) -> None:
        self.path = path
        self._stamp = file_stamp(path)
        self._entries = self._list()

    def on_disk(self, name: str) -> str:
        return self.path

    def stamp(self, name: str) -> Stamp:
        entry = self._current().get(name.replace(os.sep, "/"))
        return entry and (entry.CRC, entry.file_size)

    def read(self, name: str, limit: int) -> bytes:
        entry = self._entries[name.replace(os.sep, "/")]
        shown = f"{self.path}{os.sep}{name}"
        check_size(shown, entry.file_size, limit)
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # The other methods are unpacked with no bound on memory.
            raise ValueError(f"'{shown}' is not compressed with Deflate; zip it again with that")
        try:
            with zipfile.ZipFile(self.path) as archive, archive.open(entry.filename) as file:
                return file.read(entry.file_size)
        except (*_DAMAGE, KeyError) as error:
            raise ValueError(f"cannot read '{shown}': {error}") from None

    def names(self, folder: str) -> list[str]:
        prefix = posixpath.join(folder.replace(os.sep, "/"), "")
        inside = (name[len(prefix) :] for name in self._current() if name.startswith(prefix))
        return [name.partition("/")[0] for name in inside]

    def _current(self) -> dict[str, zipfile.ZipInfo]:
        stamp = file_stamp(self.path)
        if stamp != self._stamp:
            try:
                self._entries = self._list()
            except ValueError:  # half written: its files are missing until the next change
                self._entries = {}
            self._stamp = stamp
        return self._entries

    def _list(self) -> dict[str, zipfile.ZipInfo]:
        try:
            with zipfile.ZipFile(self.path) as archive:
                entries = archive.infolist()
        except (*_DAMAGE, ValueError) as error:
            raise ValueError(f"'{self.path}' is not a usable zip file: {error}") from None
        if len(entries) > limits.ZIP_ENTRIES:
            raise ValueError(f"'{self.path}' holds more than {limits.ZIP_ENTRIES:,} files")
        # An entry named "../x" or "/x" matches no canonical name, so it is never read.
        return {
            posixpath.normpath(entry.filename.replace("\\", "/")): entry
            for entry in entries
            if not entry.is_dir()
        }
