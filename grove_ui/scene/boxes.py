"""From a widget's computed style to its node's row and the quads of its box.

Neither depends on the widget's size or place, so widgets with one style share both.
"""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from grove_ui.document.assets import Assets
from grove_ui.layout.style import Percent
from grove_ui.scene import scene, store
from grove_ui.scene.scene import QUAD
from grove_ui.scene.store import STORE, ZEROS, AtlasPlace, Four, pack_color
from grove_ui.style.properties import RADII
from grove_ui.style.types import LinearGradient, NineSlice, RadialGradient, Shadow, Stop

Values = Mapping[str, Any]

COLUMNS = {
    "translate": scene.TRANSLATE,
    "translate_percent": scene.TRANSLATE_PERCENT,
    "scale": scene.SCALE,
    "rotate": scene.ROTATE,
    "opacity": scene.OPACITY,
    "color": scene.COLOR,
    "background_color": scene.BACKGROUND,
    "border_color": scene.BORDER_COLOR,
}
RAMP_WIDTH = 512

_SIDES = ("left", "top", "right", "bottom")
_BORDERS = tuple(f"border_{side}_width" for side in _SIDES)
_PADDINGS = tuple(f"padding_{side}" for side in _SIDES)
_EXTENTS = ("closest-side", "farthest-side", "closest-corner", "farthest-corner")
# With any of these a box may come to be seen through a write to its row alone.
_FILLED = frozenset(("background_color", "transition", "animation", "enter", "exit", "shader"))


def snap_border(width: float, scale: float) -> float:
    """The logical width at which a border is drawn: whole device pixels, as in CSS."""
    return max(1, math.floor(width * scale + 0.01)) / scale if width > 0 else 0.0


def radii_of(values: Values) -> Four:
    if values.keys().isdisjoint(RADII):
        return ZEROS
    radii = (values.get(name, 0.0) for name in RADII)
    return tuple(-r.fraction if isinstance(r, Percent) else r for r in radii)


def sampling_of(values: Values) -> int:
    """The feature that a style's `image_rendering` asks for."""
    return store.PIXELS if values.get("image_rendering") == "pixelated" else 0


def node_row(values: Values) -> "memoryview[float]":
    """A whole row of `Scene.nodes`, with no parent and no offset."""
    row = scene.blank_row()
    for name in COLUMNS.keys() & values.keys():
        value = values[name]
        for column, number in enumerate(value if isinstance(value, tuple) else (value,)):
            row[COLUMNS[name] + column] = number
    if "border_color" not in values:
        row[scene.BORDER_COLOR : scene.BORDER_COLOR + 4] = row[scene.COLOR : scene.COLOR + 4]
    if not values.keys().isdisjoint(_BORDERS + _PADDINGS):
        for side in range(4):
            border, padding = values.get(_BORDERS[side], 0.0), values.get(_PADDINGS[side], 0.0)
            row[scene.CLIP_INSET + side] = border
            row[scene.CONTENT + side] = border + (0.0 if isinstance(padding, Percent) else padding)
    if values.get("overflow", "visible") != "visible":
        radii = radii_of(values)
        row[scene.CLIP] = scene.CLIP_ROUND if any(radii) else scene.CLIP_SQUARE
        for corner, radius in enumerate(radii):
            row[scene.CLIP_RADII + corner] = radius
    return memoryview(row)


def box_quads(values: Values, scale: float, assets: Assets) -> bytes:
    """Shadows, background, border and outline. Raises ValueError for a file that is no good."""
    radii, image = radii_of(values), values.get("background_image")
    borders = tuple(values.get(name, 0.0) for name in _BORDERS)
    shadows: tuple[Shadow, ...] = (values.get("box_shadow") or ())[::-1]
    quads = [_shadow(shadow, radii, ZEROS) for shadow in shadows if not shadow.inset]
    if (width := values.get("outline_width", 0.0)) > 0:
        color = values.get("outline_color") or values.get("color") or (1.0, 1.0, 1.0, 1.0)
        ring = _ring((values.get("outline_offset", 0.0), 1, 0, 0), radii, (width,) * 4)
        outline = QUAD.pack(0, 0, ring, pack_color(color))
    else:
        outline = b""
    if shader := values.get("shader"):
        from grove_ui.scene.shader_quads import effect_record

        quads += outline, QUAD.pack(0, 0, effect_record(shader, assets), 0)
        outline = b""

    is_skinned = isinstance(image, NineSlice)
    if not _FILLED.isdisjoint(values) or (not is_skinned and (image or any(borders))):
        quads.append(_fill(None, radii, ZEROS) if is_skinned else _fill(image, radii, borders))
    if isinstance(image, NineSlice):
        quads.append(_skin(image, radii, sampling_of(values), assets))
        if any(borders):
            quads.append(QUAD.pack(0, 0, _ring(ZEROS, radii, borders), 0))
    quads += (_shadow(shadow, radii, borders) for shadow in shadows if shadow.inset)
    return b"".join(quads) + outline


def _fill(gradient: LinearGradient | RadialGradient | None, radii: Four, borders: Four) -> bytes:
    features = store.BORDERS if any(borders) else store.ROUND if any(radii) else 0
    where, form = STORE.white, ZEROS
    if gradient:
        features, where = features | store.GRADIENTS, _ramp(gradient.stops)
        if isinstance(gradient, LinearGradient):
            form = 1, gradient.angle % 360, gradient.to_corner, 0
        else:
            form = 2 + _EXTENTS.index(gradient.extent) + 4 * gradient.circle, *gradient.center, 0
    record = STORE.record(store.BOX, where, form, radii, borders, features=features)
    return QUAD.pack(0, 0, record, 0)


def _ramp(stops: tuple[Stop, ...]) -> AtlasPlace:
    """A row of the atlas. Colours mix premultiplied, so a fade to transparent does not grey."""
    found: AtlasPlace | None = STORE.cache.get(stops)
    if found is None:
        colors = np.array([stop.color for stop in stops])
        colors[:, :3] *= colors[:, 3:]
        offsets, along = [stop.offset for stop in stops], np.linspace(0, 1, RAMP_WIDTH)
        page, x, y = STORE.allocate(RAMP_WIDTH + 2, 3)
        along = np.pad(along, 1, "edge")
        row = np.stack([np.interp(along, offsets, channel) for channel in colors.T], axis=1)
        STORE.pixels(page)[y : y + 3, x : x + RAMP_WIDTH + 2] = row * 255 + 0.5
        found = STORE.cache[stops] = AtlasPlace(page, (x + 1.5, y + 1.5, RAMP_WIDTH - 1, 0))
    return found


def _ring(outset: Four, radii: Four, widths: Four) -> int:
    return STORE.record(store.OUTLINE, STORE.white, outset, radii, widths, features=store.BORDERS)


def _shadow(shadow: Shadow, radii: Four, borders: Four) -> bytes:
    kind = store.INSET_SHADOW if shadow.inset else store.SHADOW
    record = STORE.record(kind, STORE.white, shadow[:4], radii, borders, features=store.SHADOWS)
    return QUAD.pack(0, 0, record, pack_color(shadow.color))


def _skin(skin: NineSlice, radii: Four, sampling: int, assets: Assets) -> bytes:
    from grove_ui.scene import images, pictures

    picture = pictures.load_picture(skin.image, assets)
    images.check_slices(picture, skin)
    top, right, bottom, left = skin.slices
    look: images.Look = images.Fitted("fill", radii, sampling, whole_box=True)
    if any(skin.slices) or skin.tile:
        look = images.Sliced((left, top, right, bottom), skin.scale, skin.tile, radii, sampling)
    record = images.record(picture, skin.region, look)
    return QUAD.pack(0, 0, record, pack_color(skin.tint))
