"""The quads of a background's layers: gradients and images, each sized, placed and repeated."""

from collections.abc import Mapping, Sequence
from typing import Any

from grove_ui import limits
from grove_ui.document.assets import Assets
from grove_ui.scene import images, ramps
from grove_ui.scene import store as kinds
from grove_ui.scene.ramps import Size, in_pixels
from grove_ui.scene.resources import Resources
from grove_ui.scene.scene import QUAD
from grove_ui.scene.store import Store, pack_color
from grove_ui.style.backgrounds import BackgroundLayer
from grove_ui.style.gradients import Gradient
from grove_ui.style.types import WHITE, Color, NineSlice

# The bits of a tile's form for repeating across and down, as in shaders/common.glsl.
_ACROSS, _DOWN = 64, 256
_REPEATS = {"no-repeat": 0, "repeat": 1, "round": 1, "space": 2}
_PLACING = {f"background_{field}": field for field in ("size", "position", "repeat")}


def layers_of(values: Mapping[str, Any]) -> Sequence[BackgroundLayer]:
    """A style's layers, with what `background_size` and its like say of each."""
    layers: Sequence[BackgroundLayer] = values.get("background_image") or ()
    for name, field in _PLACING.items() if layers else ():
        if each := values.get(name):
            layers = [one._replace(**{field: each[n % len(each)]}) for n, one in enumerate(layers)]
    return layers


def needs_size(layers: Sequence[BackgroundLayer]) -> bool:
    """Whether their quads hold only for a box of one size."""
    return any(
        layer.is_placed or (type(layer.picture) is Gradient and ramps.follows_size(layer.picture))
        for layer in layers
    )


def layer_quads(
    layers: Sequence[BackgroundLayer],
    size: Size,
    resources: Resources,
    assets: Assets,
    sampling: int = 0,
    color: Color = WHITE,
) -> bytes:
    """The first is on top. `color` is a drawing's `currentColor`. Raises ValueError."""
    quads = []
    for layer in reversed(layers):
        if isinstance(picture := layer.picture, Gradient):
            quads.append(_gradient(layer, picture, size, resources.store))
        else:
            quads.append(_image(layer, picture, size, resources, assets, sampling, color))
    return b"".join(quads)


def _gradient(layer: BackgroundLayer, gradient: Gradient, size: Size, store: Store) -> bytes:
    x, y, tile, form = 0.0, 0.0, (0.0, 0.0), 0  # to the shader, a tile of no size is the whole box
    if layer.is_placed:
        x, y, tile, form = _tile(layer, size, None)
        if min(size := tile) <= 0:
            return b""
    place, geometry, span, features = ramps.ramp_of(store, gradient, size)
    numbers = (geometry[0] + form, *geometry[1:]), (*tile, *span)
    record = store.record(kinds.TILE, place, *numbers, features=features | kinds.TILES)
    return QUAD.pack(x, y, record, pack_color(WHITE))


def _image(
    layer: BackgroundLayer,
    skin: NineSlice,
    size: Size,
    resources: Resources,
    assets: Assets,
    sampling: int,
    color: Color,
) -> bytes:
    picture = resources.pictures.load(skin.image, assets)
    if picture.slices and not (any(skin.slices) or skin.region or layer.is_placed):
        skin = skin._replace(slices=picture.slices)
    images.check_slices(picture, skin)
    top, right, bottom, left = skin.slices
    x = y = 0.0
    look: images.Look = images.Fitted("fill", sampling, whole_box=True)
    if any(skin.slices) or skin.tile:
        look = images.Sliced((left, top, right, bottom), skin.scale, skin.tile, sampling)
    elif layer.is_placed:
        width, height = skin.region[2:] if skin.region else picture.size
        x, y, tile, form = _tile(layer, size, (width * skin.scale, height * skin.scale))
        if min(tile) <= 0:
            return b""
        look = images.Tiled(tile, form, sampling)
    record = images.record(resources.store, picture, skin.region, look, color)
    return QUAD.pack(x, y, record, pack_color(skin.tint))


def _tile(layer: BackgroundLayer, box: Size, own: Size | None) -> tuple[float, float, Size, int]:
    """Where one copy starts, its size, and how it repeats. A gradient has no size of its `own`."""
    wanted, repeats = layer.size or (None, None), layer.repeat or ("repeat", "repeat")
    tile = list(own or box)
    if not isinstance(wanted, str):
        for axis, length in enumerate(wanted):
            if length is not None:
                _resize(tile, axis, in_pixels(length, box[axis]), own and wanted[1 - axis] is None)
    elif own:
        zoom = (max if wanted == "cover" else min)(box[0] / own[0], box[1] / own[1])
        tile = [own[0] * zoom, own[1] * zoom]
    for axis in (0, 1):
        if repeats[axis] == "round" and tile[axis] > 0:
            follows = wanted[1 - axis] is None and repeats[1 - axis] != "round"
            copies = int(box[axis] / tile[axis] + 0.5)  # a half goes up, as in a browser
            _resize(tile, axis, box[axis] / max(1, copies), follows)
    width, height = (min(side, limits.LENGTH) if side > 0.01 else 0.0 for side in tile)
    x, y = map(in_pixels, layer.position or (0.0, 0.0), (box[0] - width, box[1] - height))
    x, y = (min(max(at, -limits.LENGTH), limits.LENGTH) for at in (x, y))
    return x, y, (width, height), _ACROSS * _REPEATS[repeats[0]] + _DOWN * _REPEATS[repeats[1]]


def _resize(tile: list[float], axis: int, side: float, in_proportion: object) -> None:
    if in_proportion:
        tile[1 - axis] *= side / tile[axis]
    tile[axis] = side
