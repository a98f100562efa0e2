"""Backgrounds: a colour, and layers of gradients and images over it."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from grove_ui import limits
from grove_ui.style.arithmetic import Amount
from grove_ui.style.gradients import Gradient, Point, is_position_word, to_gradient, to_position
from grove_ui.style.kinds import COLOR, FILE, Kind, choice, refusal, to_color, to_number, within
from grove_ui.style.lengths import ANY_WORDS, PIXELS, Length, four, to_pixels
from grove_ui.style.types import TRANSPARENT, WHITE, File, NineSlice
from grove_ui.style.words import check_keys, is_list, is_numeric, layers, split, words

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tga", ".svg", ".svgz")

_URL = r"""url\(\s*("[^"]*"|'[^']*'|(?:[^()]|\([^()]*\))*)\s*\)"""
_PICTURE = r"(?i)\.[a-z]{3,4}\b|url\(|gradient\("
_PLAIN_COLOR = re.compile(r"#\w+|(rgb|hsl)a?\([\d\s.,/%]*\)")
_ONE_WAY = {"repeat-x": ("repeat", "no-repeat"), "repeat-y": ("no-repeat", "repeat")}
_REPEAT_WORDS = ("repeat", "no-repeat", "space", "round", *_ONE_WAY)
_TILING = choice(*_REPEAT_WORDS)
_REPEAT = choice("stretch", "tile")
_SLICES = four(PIXELS)
_SIDE = Length("auto", "cover", "contain")

TileSize = str | tuple[Amount | None, Amount | None]  # `cover`, `contain`, or sides; None is auto


class BackgroundLayer(NamedTuple):
    """A picture that is not placed, by any of the other three, is stretched over the box."""

    picture: Gradient | NineSlice
    size: TileSize | None = None
    position: Point | None = None
    repeat: tuple[str, str] | None = None

    @property
    def is_placed(self) -> bool:
        return any(self[1:])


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
    """The path in `url(art/sky.png)`, `art/sky.png` or `art/items.json#sword`."""
    if not isinstance(raw, str):
        return None
    if url := raw.startswith("url(") and re.fullmatch(_URL, raw):
        return url[1].strip().strip("'\"")
    lower = raw.lower()
    is_sprite = ".json#" in lower and "url(" not in lower
    return raw if is_sprite or lower.endswith(IMAGE_SUFFIXES) else None


def _picture(raw: Any, folder: str) -> Gradient | NineSlice | None:
    """The gradient or image in a background, or None if it is something else."""
    if isinstance(raw, Mapping):
        return _nine_slice(raw, folder)
    if isinstance(raw, File) or image_name(raw):
        return _nine_slice({"image": image_name(raw) or raw}, folder)
    return to_gradient(raw)


def _size(parts: list[Any]) -> TileSize:
    sides = [_SIDE.parse(word, "") for word in parts]
    if len(sides) == 1:
        return sides[0] if isinstance(sides[0], str) else (sides[0], None)
    if len(sides) != 2 or any(isinstance(side, str) for side in sides):
        raise refusal("cover, contain, or a width and a height", " ".join(map(str, parts)))
    return sides[0], sides[1]


def _repeat(parts: list[Any]) -> tuple[str, str]:
    ways = [way for word in parts for way in _ONE_WAY.get(_TILING.parse(word, ""), [word])]
    if len(ways) not in (1, 2):
        raise refusal("one way to repeat, or one for each axis", " ".join(parts))
    return ways[0], ways[-1]


def _is_plain_color(raw: Any) -> bool:
    """Hex digits, one function or channels, as most bound backgrounds are."""
    if type(raw) is str:
        return _PLAIN_COLOR.fullmatch(raw) is not None
    return is_list(raw) and len(raw) > 2 and is_numeric(raw[1]) and is_numeric(raw[0])


def _parts(raw: Any) -> list[Any]:
    """The layers as they were written. A colour's numbers are one, and so is a path with commas."""
    if not (is_list(raw) or (isinstance(raw, str) and "," in raw)):
        return [] if isinstance(raw, str) and raw == "none" else [raw]
    if _is_plain_color(raw):
        return [raw]
    if image_name(raw) and not re.search(_PICTURE, raw.rpartition(",")[0]):
        return [raw]
    return layers(raw)


def _layer(raw: Any, folder: str) -> tuple[BackgroundLayer | None, Any]:
    """`picture position / size repeat`, and the colour among them if there is one."""
    if not isinstance(raw, str) or image_name(raw) or " " not in raw:
        picture = _picture(raw, folder)
        return (BackgroundLayer(picture), None) if picture else (None, to_paint(raw))
    picture, color, repeat = None, None, []
    placing: list[list[str]] = [[]]  # the words before a slash, and those after it
    for word in words(re.sub(r"gradient\s+\(", "gradient(", raw)):
        if picture is None and (picture := _picture(word, folder)):
            continue
        for at, part in enumerate(split(word, "/")):
            placing += [[]] * bool(at)
            if part in _REPEAT_WORDS:
                repeat.append(part)
            elif is_position_word(part) or part in ("auto", "cover", "contain"):
                placing[-1].append(part)
            elif part and color is None:
                color = to_paint(part)
            elif part:
                raise refusal("commas between a background's layers", raw)
    position, *sizes = placing
    if len(sizes) > 1 or (picture is None and (position or sizes or repeat)):
        raise refusal("a colour, or a layer such as url(sky.png) center / cover no-repeat", raw)
    if picture is None:
        return None, color
    size, place = _size(sizes[0]) if sizes else None, to_position(position) if position else None
    return BackgroundLayer(picture, size, place, _repeat(repeat) if repeat else None), color


def _background(raw: Any, folder: str) -> tuple[Any, tuple[BackgroundLayer, ...] | None]:
    if _is_plain_color(raw):
        return to_color(raw), None
    parsed = [_layer(part, folder) for part in _parts(raw)]
    if any(color for _, color in parsed[:-1]):
        raise ValueError("only the last layer of a background can be a colour")
    color = parsed[-1][1] if parsed else None
    return color or TRANSPARENT, tuple(layer for layer, _ in parsed if layer) or None


def _background_image(raw: Any, folder: str) -> tuple[BackgroundLayer, ...] | None:
    parsed = [_layer(part, folder) for part in _parts(raw)]
    if any(color for _, color in parsed):
        raise refusal("a gradient, an image or none", raw)
    return tuple(layer for layer, _ in parsed if layer) or None


def _for_each_layer(name: str, parse_one: Callable[[list[Any]], Any]) -> Kind:
    """Commas part the layers. A list with none in it is one value, as `[40, 20]` is."""

    def parse(raw: Any, folder: str) -> tuple[Any, ...]:
        is_one = is_list(raw) and len(raw) <= 4 and all(len(words(part)) == 1 for part in raw)
        is_one = is_one and all(part not in ("cover", "contain", *_ONE_WAY) for part in raw)
        return tuple(parse_one(words(part)) for part in ([raw] if is_one else layers(raw)))

    return Kind(name, parse, ANY_WORDS)


class CurrentColor(tuple[float, ...]):
    """A colour that follows the widget's `color`. The cascade fills it in."""


CURRENT_COLOR = CurrentColor((0.5, 0.5, 0.5, 1.0))


def to_paint(raw: Any, folder: str = "") -> Any:
    """A colour, or `currentcolor`."""
    is_current = isinstance(raw, str) and raw.lower() == "currentcolor"
    return CURRENT_COLOR if is_current else to_color(raw)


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
_LAYERS = {"anyOf": [{"type": "string"}, _NINE_SLICE, {"type": "array"}]}
BACKGROUND = Kind("color | gradients and images", _background, _LAYERS)
BACKGROUND_IMAGE = Kind("gradients and images | none", _background_image, _LAYERS)
SIZES = _for_each_layer("cover | contain | width height", _size)
POSITIONS = _for_each_layer("position", to_position)
REPEATS = _for_each_layer(" | ".join(_REPEAT_WORDS), _repeat)
