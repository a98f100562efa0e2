"""From a widget's computed style to its node's row and the quads of its box.

Neither depends on the widget's size or place, so widgets with one style share both.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from grove_ui.document.assets import Assets
from grove_ui.layout.style import Calc, Percent
from grove_ui.scene import images, scene
from grove_ui.scene import store as kinds
from grove_ui.scene.resources import Resources
from grove_ui.scene.scene import COLUMNS, QUAD, NodeStyle
from grove_ui.scene.shader_files import load_effect
from grove_ui.scene.store import ZEROS, AtlasPlace, Four, Store, pack_color
from grove_ui.style.properties import RADII
from grove_ui.style.types import LinearGradient, NineSlice, RadialGradient, Shadow, Stop

Values = Mapping[str, Any]

RAMP_WIDTH = 512

_SIDES = ("left", "top", "right", "bottom")
_BORDERS = tuple(f"border_{side}_width" for side in _SIDES)
_PADDINGS = tuple(f"padding_{side}" for side in _SIDES)
_EXTENTS = ("closest-side", "farthest-side", "closest-corner", "farthest-corner")
# With any of these a box may come to be seen through a write to its row alone.
_FILLED = frozenset(("background_color", "transition", "animation", "enter", "exit", "shader"))


def sampling_of(values: Values) -> int:
    """The feature that a style's `image_rendering` asks for."""
    return kinds.PIXELS if values.get("image_rendering") == "pixelated" else 0


def node_style(values: Values) -> NodeStyle:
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
    row[scene.CLIP] = values.get("overflow", "visible") != "visible"
    if not values.keys().isdisjoint(RADII):
        for column, name in enumerate(RADII, scene.RADII):
            radius = values.get(name, 0.0)
            radius = Percent(radius.of(100) / 100) if isinstance(radius, Calc) else radius
            row[column] = -radius.fraction if isinstance(radius, Percent) else radius
    return NodeStyle(row)


def box_quads(values: Values, resources: Resources, assets: Assets) -> bytes:
    """Shadows, background, border and outline. Raises ValueError for a file that is no good."""
    store, image = resources.store, values.get("background_image")
    borders = tuple(values.get(name, 0.0) for name in _BORDERS)
    shadows: tuple[Shadow, ...] = (values.get("box_shadow") or ())[::-1]
    quads = [_shadow(store, shadow, ZEROS) for shadow in shadows if not shadow.inset]
    if (width := values.get("outline_width", 0.0)) > 0:
        color = values.get("outline_color") or values.get("color") or (1.0, 1.0, 1.0, 1.0)
        ring = _ring(store, (values.get("outline_offset", 0.0), 1, 0, 0), (width,) * 4)
        outline = QUAD.pack(0, 0, ring, pack_color(color))
    else:
        outline = b""
    if shader := values.get("shader"):
        quads += outline, QUAD.pack(0, 0, store.effect(load_effect(shader, assets, store)), 0)
        outline = b""

    is_skinned = isinstance(image, NineSlice)
    if not _FILLED.isdisjoint(values) or (not is_skinned and (image or any(borders))):
        quads.append(_fill(store, None, ZEROS) if is_skinned else _fill(store, image, borders))
    if isinstance(image, NineSlice):
        quads.append(_skin(resources, image, sampling_of(values), assets))
        if any(borders):
            quads.append(QUAD.pack(0, 0, _ring(store, ZEROS, borders), 0))
    quads += (_shadow(store, shadow, borders) for shadow in shadows if shadow.inset)
    return b"".join(quads) + outline


def _fill(store: Store, gradient: LinearGradient | RadialGradient | None, borders: Four) -> bytes:
    features = kinds.BORDERS if any(borders) else 0
    where, form = store.white, ZEROS
    if gradient:
        features, where = features | kinds.GRADIENTS, _ramp(store, gradient.stops)
        if isinstance(gradient, LinearGradient):
            form = 1, gradient.angle % 360, gradient.to_corner, 0
        else:
            form = 2 + _EXTENTS.index(gradient.extent) + 4 * gradient.circle, *gradient.center, 0
    return QUAD.pack(0, 0, store.record(kinds.BOX, where, form, borders, features=features), 0)


def _ramp(store: Store, stops: tuple[Stop, ...]) -> AtlasPlace:
    """A row of the atlas. Colours mix premultiplied, so a fade to transparent does not grey."""
    place = store.places.get(stops)
    if place is None:
        colors = np.array([stop.color for stop in stops])
        colors[:, :3] *= colors[:, 3:]
        offsets, along = [stop.offset for stop in stops], np.linspace(0, 1, RAMP_WIDTH)
        along = np.pad(along, 1, "edge")
        row = np.stack([np.interp(along, offsets, channel) for channel in colors.T], axis=1)
        place, block = store.allocate(RAMP_WIDTH + 2, 3, (1.5, 1.5, RAMP_WIDTH - 1, 0))
        block[:], store.places[stops] = row * 255 + 0.5, place
    return place


def _ring(store: Store, outset: Four, widths: Four) -> int:
    reach = max(0.0, outset[0] + outset[1] * widths[0])
    return store.record(
        kinds.OUTLINE, store.white, outset, widths, features=kinds.BORDERS, reach=reach
    )


def _shadow(store: Store, shadow: Shadow, borders: Four) -> bytes:
    x, y, blur, spread = numbers = shadow[:4]
    kind, reach = kinds.SHADOW, max(1.0, max(abs(x), abs(y)) + spread + 1.4 * blur)
    if shadow.inset:
        kind, reach = kinds.INSET_SHADOW, 0.0
    record = store.record(kind, store.white, numbers, borders, features=kinds.SHADOWS, reach=reach)
    return QUAD.pack(0, 0, record, pack_color(shadow.color))


def _skin(resources: Resources, skin: NineSlice, sampling: int, assets: Assets) -> bytes:
    picture = resources.pictures.load(skin.image, assets)
    images.check_slices(picture, skin)
    top, right, bottom, left = skin.slices
    look: images.Look = images.Fitted("fill", sampling, whole_box=True)
    if any(skin.slices) or skin.tile:
        look = images.Sliced((left, top, right, bottom), skin.scale, skin.tile, sampling)
    record = images.record(resources.store, picture, skin.region, look)
    return QUAD.pack(0, 0, record, pack_color(skin.tint))
