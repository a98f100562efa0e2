"""Backgrounds: colours, gradients and nine-slice images."""

import math
from collections.abc import Mapping
from typing import Any

from grove_ui import limits
from grove_ui.errors import suggest
from grove_ui.style.arithmetic import evaluate, is_formula
from grove_ui.style.kinds import COLOR, FILE, Kind, choice, refusal, to_color, to_number, within
from grove_ui.style.lengths import PIXELS, four, spread_evenly, to_fraction, to_pixels
from grove_ui.style.types import (
    TRANSPARENT,
    WHITE,
    Color,
    File,
    LinearGradient,
    NineSlice,
    RadialGradient,
    Stop,
)
from grove_ui.style.words import call, check_keys, is_numeric, words

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tga", ".svg", ".svgz")
MOST_STOPS = 32

_DEGREES_PER = {"deg": 1.0, "grad": 0.9, "rad": 180 / math.pi, "turn": 360.0}
_SIDES = {"top": 0.0, "right": 90.0, "bottom": 180.0, "left": 270.0}
_CORNERS = {"right top": 45.0, "bottom right": 135.0, "bottom left": 225.0, "left top": 315.0}
_PLACES = {"left": 0.0, "top": 0.0, "center": 0.5, "right": 1.0, "bottom": 1.0}
_EXTENTS = ("farthest-corner", "farthest-side", "closest-corner", "closest-side")
_REPEAT = choice("stretch", "tile")
_SLICES = four(PIXELS)


def to_degrees(raw: Any) -> float:
    if is_formula(raw):
        raw = evaluate(raw, _DEGREES_PER)
    unit = next((unit for unit in _DEGREES_PER if str(raw).endswith(unit)), "deg")
    degrees = to_number(raw, "an angle such as 45 or 45deg", unit) * _DEGREES_PER[unit]
    return within(degrees, -1e9, 1e9)


def _stops(arguments: list[str]) -> tuple[Stop, ...]:
    colors: list[Color] = []
    offsets: dict[int, float] = {}
    for argument in arguments[: MOST_STOPS + 1]:
        color, *places = words(argument) or [""]
        for place in places[:2] or [None]:
            if place is not None:
                if place != "0" and not place.endswith("%"):
                    raise refusal("a percentage after a gradient's colour", place)
                offsets[len(colors)] = within(to_fraction(place), -100, 100)
            colors.append(to_color(color))
    if not 2 <= len(colors) <= MOST_STOPS:
        raise ValueError(f"a gradient takes 2 to {MOST_STOPS} colours")
    return tuple(map(Stop, spread_evenly(offsets, len(colors)), colors))


def _linear(arguments: list[str]) -> LinearGradient:
    first, *towards = words(arguments[0]) or [""]
    if first == "to":
        side = " ".join(sorted(towards))
        if side not in _SIDES and side not in _CORNERS:
            raise refusal("a side or corner, such as to right or to top left", arguments[0])
        return LinearGradient(_stops(arguments[1:]), (_SIDES | _CORNERS)[side], side in _CORNERS)
    if is_numeric(first):
        return LinearGradient(_stops(arguments[1:]), to_degrees(arguments[0]))
    return LinearGradient(_stops(arguments))


def _center(parts: list[str]) -> tuple[float, float]:
    x, y = [*parts, "center", "center"][:2]
    if x in ("top", "bottom") or y in ("left", "right"):
        x, y = y, x
    for place in (x, y):
        if place not in _PLACES and place != "0" and not place.endswith("%"):
            raise refusal("a percentage, left, top, center, right or bottom", place)
    across, down = (_PLACES[p] if p in _PLACES else within(to_fraction(p), -99, 99) for p in (x, y))
    return across, down


def _radial(arguments: list[str]) -> RadialGradient:
    parts = words(arguments[0]) or [""]
    if parts[0] not in ("circle", "ellipse", "at", *_EXTENTS) and not is_numeric(parts[0]):
        return RadialGradient(_stops(arguments))
    at = parts.index("at") if "at" in parts else len(parts)
    shape = [choice("circle", "ellipse", *_EXTENTS).parse(word, "") for word in parts[:at]]
    extent = next((word for word in shape if word in _EXTENTS), _EXTENTS[0])
    center = _center(parts[at + 1 :])
    return RadialGradient(_stops(arguments[1:]), center, "circle" in shape, extent)


def _nine_slice(raw: Mapping[str, Any], folder: str) -> NineSlice:
    check_keys(raw, "image", "slice", "scale", "repeat", "region", "tint")
    image = FILE.parse(raw.get("image"), folder)
    if image is None:
        raise ValueError("a nine-slice needs an image: {image: art/frame.png, slice: 8}")
    region = None
    if "region" in raw:
        parts = [to_pixels(part, 0) for part in words(raw["region"])]
        if len(parts) != 4 or not (parts[2] and parts[3]):
            raise refusal("a region as [x, y, width, height], with some area", raw["region"])
        region = parts[0], parts[1], parts[2], parts[3]
    return NineSlice(
        image,
        _SLICES.parse(raw.get("slice", 0), folder),
        within(to_number(raw.get("scale", 1)), 0.01, limits.FONT_SIZE),
        _REPEAT.parse(raw.get("repeat", "stretch"), folder) == "tile",
        region,
        to_color(raw["tint"]) if "tint" in raw else WHITE,
    )


def image_name(raw: Any) -> str | None:
    """The path in `url(art/sky.png)` or `art/sky.png`."""
    if not isinstance(raw, str):
        return None
    if raw.startswith("url(") and raw.endswith(")"):
        return raw[4:-1].strip().strip("'\"")
    return raw if raw.lower().endswith(IMAGE_SUFFIXES) else None


def _picture(raw: Any, folder: str) -> LinearGradient | RadialGradient | NineSlice | None:
    """The gradient or image in a background, or None if it is something else."""
    if isinstance(raw, Mapping):
        return _nine_slice(raw, folder)
    if isinstance(raw, File) or image_name(raw):
        return _nine_slice({"image": image_name(raw) or raw}, folder)
    function, arguments = call(raw)
    if function == "linear-gradient":
        return _linear(arguments)
    if function == "radial-gradient":
        return _radial(arguments)
    if "grad" in function:
        advice = suggest(function, ["linear-gradient", "radial-gradient"])
        raise ValueError(f"unknown gradient '{function}'{advice}")
    return None


def _background_image(raw: Any, folder: str) -> Any:
    picture = _picture(raw, folder)
    if picture is None and raw != "none":
        raise refusal("a gradient, an image or none", raw)
    return picture


class CurrentColor(tuple[float, ...]):
    """A colour that follows the widget's `color`. The cascade fills it in."""


CURRENT_COLOR = CurrentColor((0.5, 0.5, 0.5, 1.0))


def to_paint(raw: Any, folder: str = "") -> Any:
    """A colour, or `currentcolor`."""
    is_current = isinstance(raw, str) and raw.lower() == "currentcolor"
    return CURRENT_COLOR if is_current else to_color(raw)


def _background(raw: Any, folder: str) -> tuple[Any, Any]:
    picture = _picture(raw, folder)
    return (TRANSPARENT if picture or raw == "none" else to_paint(raw)), picture


_NINE_SLICE = {
    "type": "object",
    "required": ["image"],
    "additionalProperties": False,
    "properties": {
        "image": {"type": "string", "description": "The image's path."},
        "slice": {"description": "Top, right, bottom and left margins, in the image's pixels."},
        "scale": {"description": "Logical pixels per pixel of the image."},
        "repeat": {"type": "string", "examples": ["stretch", "tile"]},
        "region": {"description": "The x, y, width and height of a part of a sprite sheet."},
        "tint": {"description": "A colour that multiplies the image."},
    },
}
PAINT = Kind("color", to_paint, COLOR.schema)
BACKGROUND = Kind(
    "color | gradient | image", _background, {"anyOf": [*COLOR.schema["anyOf"], _NINE_SLICE]}
)
BACKGROUND_IMAGE = Kind(
    "gradient | image | none", _background_image, {"anyOf": [{"type": "string"}, _NINE_SLICE]}
)
