"""The guard on what tools write: an output replaces nothing but an earlier output of its kind."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from grove_ui.document.assets import Assets, StrPath
from grove_ui.document.atomic import replacing


class OutputError(ValueError):
    """A file was not written, and what was there is as it was."""

    def __init__(self, path: StrPath, cause: str) -> None:
        super().__init__(f"cannot write '{path}': {cause}")


class Output(NamedTuple):
    """A kind of file that a tool makes."""

    name: str  # as in "it is not ..."
    is_ours: Callable[[Path], bool]  # it may raise anything for a file of another kind

    def check(self, path: Path, inputs: Iterable[StrPath] = ()) -> None:
        """Raise OutputError if writing there would lose anything."""
        spare_inputs(path, inputs)
        if not os.path.exists(path):  # noqa: PTH110 (which never raises)
            return
        if not path.is_file():
            raise OutputError(path, "it is not a file")
        if not os.access(path, os.W_OK):
            raise OutputError(path, "it is read-only")
        with suppress(Exception):
            if not path.stat().st_size or self.is_ours(path):
                return
        raise OutputError(path, f"it exists, and is not {self.name}; move it, or use another name")

    @contextmanager
    def writing(self, path: Path, inputs: Iterable[StrPath] = ()) -> Iterator[BinaryIO]:
        self.check(path, inputs)
        try:
            with replacing(path) as file:
                yield file
        except OSError as error:
            raise OutputError(path, error.strerror or str(error)) from None


def spare_inputs(path: StrPath, inputs: Iterable[StrPath]) -> None:
    """Raise OutputError if it is one of them, under any name."""
    for other in inputs:
        with suppress(OSError):  # one of the two does not exist
            if Path(path).samefile(other):
                raise OutputError(path, "it is one of the files that are read; use another name")


def files_read(*assets: Assets) -> list[str]:
    return [file for each in assets for path in list(each.used) for file in each.on_disk(path)]
