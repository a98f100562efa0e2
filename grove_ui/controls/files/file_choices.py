"""What the file dialog's props may say, and what it makes of a name that is typed."""

# ruff: noqa: PTH100, PTH111, PTH112, PTH120
# os.path answers False where Path raises, as for a folder that may not be entered.

from __future__ import annotations

import os
import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from grove_ui import kinds
from grove_ui.controls.files.folder_reading import matcher

Filters = dict[str, tuple[str, ...]]
ANY_FILE = ("*",)
MOST_PATTERNS = 1000  # of one filter; and the most filters
_ONE_SUFFIX = re.compile(r"\*((?:\.[\w+-]+)+)")
# Windows calls such a file missing, or takes its name for a device, a stream or another file.
_NOT_ON_WINDOWS = re.compile(
    r"""[<>:"|?*\x00-\x1f]|[. ]$|^(con|prn|aux|nul|com[1-9]|lpt[1-9]) *(\.|$)|^.{256}""",
    re.IGNORECASE,
)


def _patterns(raw: Any) -> tuple[str, ...]:
    """`png` and `.png` mean `*.png`, and a text may hold several patterns."""
    listed = re.split(r"[;,\s]+", raw) if isinstance(raw, str) else kinds.LIST.parse(raw, "")
    if len(listed) > MOST_PATTERNS:
        raise ValueError(f"a filter has at most {MOST_PATTERNS:,} patterns")
    texts = [text for each in listed if (text := kinds.TEXT.parse(each, ""))]
    if not texts:
        raise kinds.refusal('patterns such as ["*.png", "*.jpg"]', raw)
    suffixes = (re.fullmatch(r"\.?(\w+)|\.([\w.]+)", text) for text in texts)
    return tuple(
        "*" if text == "*.*" else f"*.{suffix[1] or suffix[2]}" if suffix else text
        for text, suffix in zip(texts, suffixes, strict=True)
    )


def _filters(raw: Any, folder: str) -> Filters:
    if isinstance(raw, Mapping):
        if len(raw) > MOST_PATTERNS:
            raise ValueError(f"a dialog has at most {MOST_PATTERNS:,} filters")
        return {kinds.TEXT.parse(label, ""): _patterns(raw[label]) for label in raw}
    return {", ".join(patterns := _patterns(raw)): patterns} if raw else {}


def _start(raw: Any, folder: str) -> str:
    return os.fsdecode(raw) if isinstance(raw, os.PathLike) else kinds.TEXT.parse(raw, folder)


FILTERS: kinds.Kind[Filters, Any] = kinds.Kind(
    "file filters", _filters, {"type": ["object", "array", "string", "null"]}
)
START: kinds.Kind[str, Any] = kinds.Kind(
    "path", _start, {"type": ["string", "null"]}, takes_text=True
)


def typed_path(text: str, folder: Path) -> Path:
    """Without the space or quotes that a copied path may have, unless a file is so named."""
    if not os.path.lexists(folder / text):
        text = re.sub(r"""^(["'])(.*)\1$""", r"\2", text.strip())
        text = os.path.expanduser(text)
    return Path(os.path.normpath(folder / text))


def starting_place(start: str, usual: Path | None) -> tuple[Path, str]:
    """The nearest folder that exists, and the name of the file that `start` ends in, if any."""
    try:
        base = usual if usual and not os.path.dirname(start) and start != "." else Path.cwd()
    except OSError:  # the working folder has been deleted
        base = Path(os.path.abspath(os.sep))
    path = Path(os.path.normpath(base / os.path.expanduser(start)))
    folder = next((each for each in (path, *path.parents) if os.path.isdir(each)), base)
    return folder, path.name if start and folder != path else ""


def with_suffix(path: Path, chosen: Sequence[str], filters: Filters) -> Path:
    """A file to save gets the chosen filter's suffix, unless it suits one of the filters."""
    known = [each for patterns in filters.values() if patterns != ANY_FILE for each in patterns]
    suffix = _ONE_SUFFIX.fullmatch(chosen[0])
    if suffix is None or matcher(known)(path.name):
        return path
    return path.with_name(path.name + suffix[1])


def is_reserved(name: str) -> bool:
    """Whether no file can have this name, although the system would not say so when asked."""
    return sys.platform == "win32" and bool(_NOT_ON_WINDOWS.search(name))
