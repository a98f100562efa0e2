"""From a widget's computed style to its node's row and the quads of its box.

Widgets with one style share both, whatever their sizes, unless that style `follows_size`.
"""

from collections.abc import Mapping
from typing import Any

from grove_ui.document.assets import Assets
from grove_ui.layout.style import Calc, Percent
from grove_ui.scene import fills, ramps, scene
from grove_ui.scene import store as kinds
from grove_ui.scene.node_effects import END_OF_MASK, effects_of
from grove_ui.scene.ramps import Size
from grove_ui.scene.resources import Resources
from grove_ui.scene.scene import COLUMNS, QUAD, NodeStyle
from grove_ui.scene.shader_files import effect_quads
from grove_ui.scene.store import ZEROS, Four, Store, pack_color
from grove_ui.style.arithmetic import Amount
from grove_ui.style.borders import STYLES, EllipticalRadius
from grove_ui.style.gradients import Gradient, GradientColor
from grove_ui.style.properties import RADII
from grove_ui.style.types import WHITE, Shadow

Values = Mapping[str, Any]

ANY_SIZE = 1.0, 1.0

_SIDES = ("left", "top", "right", "bottom")
_BORDERS = tuple(f"border_{side}_width" for side in _SIDES)
_PADDINGS = tuple(f"padding_{side}" for side in _SIDES)
# With any of these a box may come to be seen through a write to its row alone.
_FILLED = frozenset(("background_color", "transition", "animation", "enter", "exit", "shader"))


def sampling_of(values: Values) -> int:
    """The feature that a style's `image_rendering` asks for."""
    return kinds.PIXELS if values.get("image_rendering") == "pixelated" else 0


def follows_size(values: Values) -> bool:
    """Whether it has lengths that the shader cannot stretch over a box of any size."""
    color = values.get("color")
    return (
        has_formula_radii(values)
        or (type(color) is GradientColor and ramps.follows_size(color.gradient))
        or (bool(values.get("background_image")) and fills.needs_size(fills.layers_of(values)))
        or (bool(values.get("mask_image")) and fills.needs_size(values["mask_image"]))
    )


def has_formula_radii(values: Values) -> bool:
    for name in RADII:
        kind = type(values.get(name))
        if kind is Calc or (kind is EllipticalRadius and Calc in map(type, values[name])):
            return True
    return False


def node_style(values: Values, size: Size = ANY_SIZE) -> NodeStyle:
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
            if type(radius) is not EllipticalRadius:
                row[column] = radius if type(radius) is float else _radius_cell(radius, min(size))
            else:
                row[column], down = map(_radius_cell, radius, size)
                row[column + scene.RADII_DOWN - scene.RADII] = down or 1e-6  # 0 means a circle
    return NodeStyle(row, effects_of(values))


def _radius_cell(radius: Amount, whole: float) -> float:
    if isinstance(radius, Percent):
        return max(0.0, radius.of(whole)) if type(radius) is Calc else min(0.0, -radius.fraction)
    return max(0.0, radius)


def box_quads(values: Values, resources: Resources, assets: Assets, size: Size = ANY_SIZE) -> bytes:
    """Mask, shadows, background, border and outline. Raises ValueError for a bad file."""
    store, layers = resources.store, fills.layers_of(values)
    borders = tuple(values.get(name, 0.0) for name in _BORDERS)
    shadows: tuple[Shadow, ...] = (values.get("box_shadow") or ())[::-1]
    quads = [_shadow(store, shadow, ZEROS) for shadow in shadows if not shadow.inset]
    if mask := values.get("mask_image"):
        quads[:0] = (
            fills.layer_quads(mask, size, resources, assets, sampling_of(values)),
            END_OF_MASK,
        )
    # Around a clip path, the outline is one of the layer's effects.
    if (width := values.get("outline_width", 0.0)) > 0 and not values.get("clip_path"):
        color = values.get("outline_color") or values.get("color") or (1.0, 1.0, 1.0, 1.0)
        ring = _ring(store, (values.get("outline_offset", 0.0), 1, 0, 0), (width,) * 4)
        outline = QUAD.pack(0, 0, ring, pack_color(color))
    else:
        outline = b""
    if shader := values.get("shader"):
        quads += outline, effect_quads(shader, resources, assets)
        outline = b""

    color = values.get("color", WHITE)
    # A colour, one gradient and a plain border are a single quad, with no seam between them.
    lone = layers[0].picture if len(layers) == 1 and not layers[0].is_placed else None
    gradient = lone if isinstance(lone, Gradient) else None
    pictures = () if gradient else layers
    sides = _sides(store, values) if any(borders) else b""
    widths = ZEROS if pictures or sides else borders
    if gradient or any(widths) or not _FILLED.isdisjoint(values):
        quads.append(_fill(store, gradient, widths, size))
    if pictures:
        sampling = sampling_of(values)
        quads.append(fills.layer_quads(pictures, size, resources, assets, sampling, color[:]))
        if any(borders) and not sides:
            sides = QUAD.pack(0, 0, _ring(store, ZEROS, borders), 0)
    quads += sides, *(_shadow(store, shadow, borders) for shadow in shadows if shadow.inset)
    if type(color) is GradientColor:  # it draws nothing, but keeps the record and its page at hand
        outline += QUAD.pack(0, 0, _ink(store, color, size), 0)
    return b"".join(quads) + outline


def ink_cells(store: Store, color: GradientColor, size: Size) -> tuple[float, ...]:
    """What a node's colour becomes: its alpha, past 1, tells glyphs the record of the gradient."""
    return *color[:3], 2.0 + _ink(store, color, size)


def _ink(store: Store, color: GradientColor, size: Size) -> int:
    place, geometry, span, features = ramps.ramp_of(store, color.gradient, size)
    return store.record(0, place, geometry, (color[3], 0, *span), features=features | kinds.INKS)


def _fill(store: Store, gradient: Gradient | None, borders: Four, size: Size) -> bytes:
    plain = store.white, ZEROS, (0, 0), 0
    place, geometry, span, features = ramps.ramp_of(store, gradient, size) if gradient else plain
    features |= kinds.BORDERS * any(borders)
    return QUAD.pack(*span, store.record(kinds.BOX, place, geometry, borders, features=features), 0)


def _sides(store: Store, values: Values) -> bytes:
    """The border, unless it is solid and of one colour."""
    colors = [values.get(f"border_{side}_color") for side in _SIDES]
    styles = [STYLES.index(values.get(f"border_{side}_style", "solid")) for side in _SIDES]
    if not (any(colors) or any(styles)):
        return b""
    packed = [pack_color(color) if color else 0 for color in colors]
    rgb = tuple(each & 0xFFFFFF if each else -1 for each in packed)
    rest = tuple((each >> 24) + 256 * style for each, style in zip(packed, styles, strict=True))
    is_dashed = not {"dashed", "dotted"}.isdisjoint(STYLES[style] for style in styles)
    features = kinds.BORDERS | kinds.STYLED_BORDERS | kinds.DASHED_BORDERS * is_dashed
    return QUAD.pack(0, 0, store.record(kinds.SIDES, store.white, rgb, rest, features=features), 0)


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
