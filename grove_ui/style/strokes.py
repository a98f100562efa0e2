"""The values of SVG's fill and stroke properties."""

import math
from typing import Any

from grove_ui.style.backgrounds import to_paint
from grove_ui.style.kinds import COLOR, Kind, refusal
from grove_ui.style.lengths import ANY_WORDS, to_pixels
from grove_ui.style.types import TRANSPARENT
from grove_ui.style.words import MOST_LAYERS, words


def _ink(raw: Any, folder: str) -> Any:
    return TRANSPARENT if isinstance(raw, str) and raw.lower() == "none" else to_paint(raw)


def _dashes(raw: Any, folder: str) -> tuple[float, ...]:
    parts = [] if raw == "none" else words(raw.replace(",", " ") if isinstance(raw, str) else raw)
    if len(parts) > MOST_LAYERS:
        raise refusal(f"at most {MOST_LAYERS} lengths of dashes and gaps", raw)
    return tuple(to_pixels(part, 0) for part in parts)


def blend_dashes(first: tuple[float, ...], last: tuple[float, ...], amount: float) -> Any:
    """As in CSS, each is repeated until they are as long. None if they would be too long."""
    first, last = first or (0.0,), last or (0.0,)
    count = math.lcm(len(first), len(last))
    if count > MOST_LAYERS:
        return None
    pairs = zip(first * (count // len(first)), last * (count // len(last)), strict=True)
    return tuple(max(0.0, start + (end - start) * amount) for start, end in pairs)


INK = Kind("color | none", _ink, COLOR.schema)
DASHES = Kind("lengths | none", _dashes, ANY_WORDS)
