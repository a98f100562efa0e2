"""Finds files: on disk, or only inside layered folders and zip archives."""

# Paths are plain strings here: they are keys of caches on the loading path.
# ruff: noqa: PTH100, PTH113, PTH118, PTH119, PTH123

import os
import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import Protocol

from grove_ui import limits, stock
from grove_ui.document.stamps import Stamp, file_stamp
from grove_ui.errors import suggest

StrPath = str | os.PathLike[str]
LONGEST_PATH = 1024
_BEFORE_PART = r"(?i)\.json#"


class AssetRoot(Protocol):
    """A tree of files. Names are relative to `path`."""

    path: str

    def stamp(self, name: str) -> Stamp: ...
    def read(self, name: str, count: int) -> bytes: ...
    def names(self, folder: str) -> list[str]: ...
    def on_disk(self, name: str) -> str: ...


class Assets:
    """Reads the files of one UI, and remembers which were asked for.

    With `roots`, names are looked up in those folders and zip files, the last one first, and
    nothing else but the stock files can be read. Canonical paths are always absolute and
    normalised: a layered file is named as if it lay in the first root.
    """

    def __init__(self, roots: Iterable[StrPath] | StrPath | None = None) -> None:
        if isinstance(roots, str | os.PathLike):
            roots = [roots]
        self._layers = None if roots is None else [_open_layer(root) for root in roots]
        if self._layers == []:
            raise ValueError("assets needs at least one folder or zip file")
        self.used: dict[str, Stamp] = {}  # every path asked for, as it was when last read
        self.drafts: dict[str, str] = {}  # unsaved text that stands in for a file, by path
        self.check: Callable[[str, Assets, str | None], None] | None = None  # raises ValueError
        self.minds_case = False  # refuses names that only Windows and macOS would find
        self._passed: dict[str, Stamp] = {}

    @property
    def is_confined(self) -> bool:
        return self._layers is not None

    def resolve(self, name: StrPath, folder: str | None = None) -> str:
        """The canonical path of a name written in a file in `folder`, or given by the program."""
        name = os.fspath(name)
        if len(name) > LONGEST_PATH:
            raise ValueError(f"the path '{name[:60]}…' is over {LONGEST_PATH:,} characters long")
        if "://" in name:
            raise ValueError(f"'{name}' is a URL, and nothing is ever fetched; use a local file")
        if folder:
            path = os.path.normpath(os.path.join(folder, name.replace("\\", "/")))
            if self.minds_case and self.peek(path):
                self._require_case(path, os.path.normpath(folder))
            return path
        path = os.path.abspath(name)
        if self._layers is None:
            return path
        base = self._layers[0].path
        for layer in self._layers:
            if (inside := _relative(path, layer.path)) and layer.stamp(inside):
                return os.path.join(base, inside)
        return os.path.normpath(os.path.join(base, name))

    def resolve_part(self, name: str, folder: str | None = None) -> tuple[str, str | None]:
        """The path and the part in `items.json#sword`, unless a file has that whole name."""
        path = self.resolve(name, folder)
        if "#" in name and (found := re.search(_BEFORE_PART, name)) and not self.peek(path):
            return self.resolve(name[: found.end() - 1], folder), name[found.end() :]
        return path, None

    def read(self, path: str, limit: int = limits.ASSET_BYTES) -> bytes:
        """A file's bytes. Raises ValueError with the cause."""
        self.used[path] = self.peek(path)
        return self.fetch(path, limit, limit)

    def fetch(
        self, path: str, count: int = limits.ASSET_BYTES, limit: int = limits.ASSET_BYTES
    ) -> bytes:
        """The first `count` bytes of a file, without counting as a use. Safe from any thread."""
        if (draft := self.drafts.get(path)) is not None:
            content = draft.encode(errors="replace")
            check_size(path, len(content), limit)
            return content[:count]
        layer, name, stamp = self._find(path)
        if not (layer and stamp):
            raise ValueError(self.why_missing(path))
        check_size(os.path.join(layer.path, name), stamp[-1], limit)
        try:
            return layer.read(name, min(count, stamp[-1]))
        except OSError as error:
            raise ValueError(f"cannot read '{self.locate(path)}': {error.strerror}") from None

    def require(self, path: str, part: str | None = None) -> None:
        """Raise the ValueError that `read` would if there is no such file, or `check`'s."""
        stamp = self.stamp(path)
        if not stamp:
            raise ValueError(self.why_missing(path))
        if self.check and part is not None:  # which rests on other files too
            self.check(path, self, part)
        elif self.check and self._passed.get(path) != stamp:
            self.check(path, self, None)
            self._passed[path] = stamp

    def stamp(self, path: str) -> Stamp:
        """A value that changes when the file does, or None if it cannot be found."""
        stamp = self.peek(path)
        self.used.setdefault(path, stamp)
        return stamp

    def peek(self, path: str) -> Stamp:
        """Like `stamp`, without counting as a use."""
        if (draft := self.drafts.get(path)) is not None:
            return hash(draft), len(draft)
        return self._find(path)[2]

    def listdir(self, folder: str) -> list[str]:
        """The names in a folder, across all layers."""
        layers, name = self._candidates(folder)
        return sorted({entry for layer in layers for entry in layer.names(name)})

    def locate(self, path: str) -> str:
        """Where the file really is, for messages."""
        layer, name, _ = self._find(path)
        return os.path.join(layer.path, name) if layer else path

    def on_disk(self, path: str) -> list[str]:
        """Every real file whose change or arrival may alter what `path` reads."""
        layers, name = self._candidates(path)
        return [layer.on_disk(name) for layer in layers]

    def _require_case(self, path: str, folder: str) -> None:
        """In the part of a path that a file in `folder` wrote."""
        while _relative(folder, path) is None and os.path.basename(path):
            path, written = os.path.split(path)
            names = self.listdir(path)
            real = [name for name in names if name.lower() == written.lower()]
            if real and written not in real:
                raise ValueError(
                    f"'{written}' is spelt '{real[0]}' on disk; letter case matters in a zip file"
                    " and on Linux"
                )

    def _candidates(self, path: str) -> tuple[list[AssetRoot], str]:
        if self._layers is None:
            return [_DISK], path
        path = os.path.normpath(path)
        if (name := _relative(path, self._layers[0].path)) is not None:
            return self._layers[::-1], name
        if any(_relative(path, folder) is not None for folder in _stock_folders()):
            return [_DISK], path
        return [], path

    def _find(self, path: str) -> tuple[AssetRoot | None, str, Stamp]:
        layers, name = self._candidates(path)
        for index, layer in enumerate(layers):
            if stamp := layer.stamp(name):
                return layer, name, (index, *stamp)
        return None, name, None

    def why_missing(self, path: str, advises: bool = True) -> str:
        """With `advises`, it searches the folder for the name that may have been meant."""
        layers, name = self._candidates(path)
        if not layers:
            return f"'{path}' is outside the assets, so it is not read"
        if self._layers and any(_is_escaping_link(layer, name) for layer in layers):
            return f"'{path}' is a link that leads outside the assets, so it is not read"
        if any(os.path.isdir(layer.on_disk(name)) for layer in layers):  # noqa: PTH112
            return f"'{path}' is a folder, not a file"
        folder, name = os.path.split(path)
        advice = suggest(name, self.listdir(folder)) if advises else ""
        return f"cannot find the file '{path}'{advice}"


class Folder:
    """Files on disk. With a `path`, links that lead out of it are not followed."""

    def __init__(self, path: str = "") -> None:
        self.path = path
        self._real = os.path.realpath(path) if path else ""

    def on_disk(self, name: str) -> str:
        return os.path.join(self.path, name)

    def contains(self, name: str) -> bool:
        if not self.path:
            return True
        try:
            return _relative(os.path.realpath(self.on_disk(name)), self._real) is not None
        except (OSError, ValueError):
            return False

    def stamp(self, name: str) -> Stamp:
        return file_stamp(self.on_disk(name)) if self.contains(name) else None

    def read(self, name: str, count: int) -> bytes:
        with open(self.on_disk(name), "rb") as file:
            return file.read(count)

    def names(self, folder: str) -> list[str]:
        try:
            return os.listdir(self.on_disk(folder)) if self.contains(folder) else []  # noqa: PTH208
        except (OSError, ValueError):
            return []


_DISK = Folder()


def check_size(path: str, size: int, limit: int) -> None:
    if size > limit:
        raise ValueError(f"'{path}' is too large: the limit is {limit // 2**20} MB")


def _open_layer(root: StrPath) -> AssetRoot:
    path = os.path.abspath(root)
    if os.path.isfile(path):
        from grove_ui.document.archive import Archive

        return Archive(path)
    if not os.path.isdir(path):  # noqa: PTH112
        raise ValueError(f"cannot find the assets folder or zip file '{path}'")
    return Folder(path)


def _is_escaping_link(layer: AssetRoot, name: str) -> bool:
    return isinstance(layer, Folder) and not layer.contains(name)


def _relative(path: str, folder: str) -> str | None:
    """`path` from `folder`, or None if it lies outside."""
    folded, prefix = os.path.normcase(path), os.path.normcase(os.path.join(folder, ""))
    if folded == os.path.normcase(folder):
        return ""
    return path[len(prefix) :] if folded.startswith(prefix) else None


@cache
def _stock_folders() -> tuple[str, ...]:
    return tuple(str(stock.folder(name)) for name in ("layouts", "shaders", "themes", "widgets"))
