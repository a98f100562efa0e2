"""Replaces a file in one step, so that neither a reader nor a crash sees half of it."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(
    path: Path, mode: int = 0o666, last_check: Callable[[], None] | None = None
) -> Iterator[BinaryIO]:
    """A draft, which takes the file's place and permissions once it is whole. Raises OSError.

    `last_check` is called after the wait for the disk, and may raise to leave the file alone.
    """
    path = Path(os.path.realpath(path))  # a link stays a link
    path.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileNotFoundError):
        mode = path.stat().st_mode & 0o777
    draft = path.with_name(f".{path.name[:50]}.{os.urandom(6).hex()}")
    try:
        with open(draft, "xb", opener=partial(os.open, mode=mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # it is new, or the file system has no permissions
            shutil.copymode(path, draft)
        if last_check:
            last_check()
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_atomically(path: Path, content: bytes) -> None:
    """A new file is private."""
    with replacing(path, 0o600) as file:
        file.write(content)
