"""Colour maps, which turn numbers into colours. themes/colormaps/ has the tables and credits."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grove_ui import stock
from grove_ui.bindings.values import native, unwrap
from grove_ui.style.kinds import COLOR, Kind, choice, optional, refusal, to_color, to_number
from grove_ui.style.types import Color

Colormap = str | tuple[Color, ...]  # a name, or colours that are evenly spaced
ValueRange = tuple[float | None, float | None]

NAMES = "viridis", "magma", "inferno", "plasma", "turbo", "coolwarm", "gray"
_NAME = choice(*NAMES, *(f"{name}_r" for name in NAMES))


def _colormap(raw: Any, folder: str) -> Colormap:
    raw = unwrap(raw)
    if isinstance(raw, str):
        return str(_NAME.parse(raw.lower().replace("grey", "gray"), folder))
    if isinstance(raw, Mapping) or not hasattr(raw, "__len__") or not 2 <= len(raw) <= 256:
        raise refusal("a name such as viridis, or a list of 2 to 256 colours", raw)
    return tuple(map(to_color, raw))


def _value_range(raw: Any, folder: str) -> ValueRange:
    raw = unwrap(raw)
    if isinstance(raw, str | Mapping) or not hasattr(raw, "__len__") or len(raw) != 2:
        raise refusal("[low, high], where null fits the data", raw)
    low, high = (None if end is None or end != end else to_number(end) for end in map(native, raw))
    return low, high


_COLORS = {"type": "array", "items": COLOR.schema, "minItems": 2, "maxItems": 256}
_ENDS = {"type": "array", "items": {"type": ["number", "null"]}, "minItems": 2, "maxItems": 2}
COLORMAP = optional(Kind("name | list of colours", _colormap, {"anyOf": [_NAME.schema, _COLORS]}))
VALUE_RANGE = optional(Kind("[low, high]", _value_range, _ENDS))


@lru_cache(maxsize=32)
def colors_of(colormap: Colormap) -> NDArray[np.uint8]:
    """Its 256 colours from the low end to the high, as rows of straight RGBA. They are shared."""
    table = np.full((256, 4), 255, np.uint8)
    if isinstance(colormap, str):
        tables = json.loads((stock.folder("themes") / "colormaps/colormaps.json").read_bytes())
        content = bytes.fromhex(tables[colormap.removesuffix("_r")])
        table[:, :3] = np.frombuffer(content, np.uint8).reshape(256, 3)
        return table[::-1] if colormap.endswith("_r") else table
    places = np.linspace(0, 255, len(colormap))
    for channel, stops in zip(table.T, np.array(colormap).T, strict=True):
        channel[:] = np.interp(np.arange(256), places, stops) * 255 + 0.5
    return table
