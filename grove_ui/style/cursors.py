"""The pointer's shape: a keyword, or an image with a hotspot and a keyword to fall back on."""

import re
from typing import Any, NamedTuple

from grove_ui.style.backgrounds import image_name
from grove_ui.style.kinds import Kind, choice
from grove_ui.style.types import File

_KEYWORD = choice(
    *("auto", "default", "pointer", "text", "move", "grab", "grabbing", "crosshair", "wait"),
    *("progress", "not-allowed", "none", "ew-resize", "ns-resize", "nesw-resize", "nwse-resize"),
    *("col-resize", "row-resize"),
)
_AFTER_IMAGE = r"(?: ([0-9]{1,4}) ([0-9]{1,4}))?(?:, ?([a-z-]+))?$"


class CursorImage(NamedTuple):
    image: File
    hotspot: tuple[int, int] | None = None
    fallback: str = "default"


def _cursor(raw: Any, folder: str) -> Any:
    if isinstance(raw, File):
        return CursorImage(raw)
    if isinstance(raw, str) and (rest := re.search(_AFTER_IMAGE, raw)):
        x, y, fallback = rest.groups()
        if name := image_name(raw[: rest.start()]):
            hotspot = (int(x), int(y)) if x else None
            return CursorImage(File(name, folder), hotspot, _KEYWORD.parse(fallback or "auto", ""))
    return _KEYWORD.parse(raw, folder)


_IMAGE = {"type": "string", "pattern": r"\.|^url\("}
CURSOR = Kind(f"{_KEYWORD.name} | an image", _cursor, {"anyOf": [_KEYWORD.schema, _IMAGE]})
