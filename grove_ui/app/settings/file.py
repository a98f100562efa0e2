"""A settings file: a section for each version of the game that has saved in it.

The newest section's `version`, `values` and `notes` are at the top, and the rest are in `older`.
"""

import json
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from grove_ui.app.settings.form import Saved
from grove_ui.document.atomic import write_atomically

FILE_BYTES = 256 * 2**20
_LOCK_SECONDS = 2.0  # a lock that is held for longer was left by a crash


class Section(NamedTuple):
    values: dict[str, Saved]
    notes: dict[str, Saved]


def read(path: Path) -> dict[int, Section]:
    """By version. Raises OSError, or ValueError or RecursionError if it is damaged."""
    try:
        if path.stat().st_size > FILE_BYTES:
            raise ValueError("it is too large")
        data = json.loads(path.read_bytes(), parse_float=_finite, parse_constant=_finite)
    except FileNotFoundError:
        return {}
    newest = _section(data)
    older = data.get("older")
    return dict([*map(_section, older if isinstance(older, list) else ()), newest])


def write(path: Path, sections: dict[int, Section]) -> None:
    newest, *older = (
        {"version": version, "values": values} | ({"notes": notes} if notes else {})
        for version, (values, notes) in sorted(sections.items(), reverse=True)
    )
    text = json.dumps(newest | ({"older": older} if older else {}), indent=2, allow_nan=False)
    if len(text) >= FILE_BYTES:
        raise ValueError(f"the file would be over {FILE_BYTES // 2**20} MB")
    write_atomically(path, f"{text}\n".encode())


def set_aside(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}.damaged-{n}") for n in count(1))
    return path.rename(next(name for name in names if not name.exists()))


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keeps other programs from saving between our reading of the file and our writing."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = path.with_name(f".{path.name}.lock")
    holder, deadline = None, math.inf
    while time.monotonic() < deadline:
        with suppress(FileExistsError):
            lock.touch(exist_ok=False)
            break
        with suppress(FileNotFoundError):
            if holder != (holder := lock.stat().st_mtime_ns):
                deadline = time.monotonic() + _LOCK_SECONDS
        time.sleep(0.002)
    try:
        yield
    finally:
        lock.unlink(missing_ok=True)


def _section(data: Any) -> tuple[int, Section]:
    match data:
        case {"version": int(version), "values": dict(values)}:
            notes = data.get("notes")
            return version, Section(values, notes if isinstance(notes, dict) else {})
    raise ValueError("it lacks 'version' or 'values'")


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text[:20]} is not a finite number")
    return number
