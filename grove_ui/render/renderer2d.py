"""Rectangles, sprites, shapes and text, drawn by calls in each frame, on the UI's own batcher."""

import math
import os
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from grove_ui import limits
from grove_ui.document.assets import Assets
from grove_ui.render.backend import Backend, PerContext
from grove_ui.render.camera import Camera2D, to_point
from grove_ui.render.painter import DrawStats
from grove_ui.render.sprite_painter import SpritePainter
from grove_ui.scene.pictures import load_whole
from grove_ui.scene.resources import Resources
from grove_ui.scene.sprites import SpriteList, Texture, records_of
from grove_ui.scene.store import ROUND, SPRITE, ZEROS, Store, pack_color, pack_colors
from grove_ui.style.kinds import to_color
from grove_ui.style.types import File

if TYPE_CHECKING:
    from grove_ui.render.frame_shapes import FrameShapes
    from grove_ui.scene.sketch import Sketch

_WHITE = 0xFFFFFFFF
_FLIPS = {None: (1, 1), False: (1, 1), True: (-1, 1), "x": (-1, 1), "y": (1, -1), "xy": (-1, -1)}
_BLENDS = {"normal": False, "add": True}
_LARGEST = 1e30  # well inside float32


class Renderer2D:
    """Call `begin_frame`, draw, and call `end_frame`, which draws it all in the current context.

    Lengths are world units under a camera, and otherwise logical pixels from the top left. With
    no `size`, each frame fills the OpenGL viewport. Order is by `z`, then by call. With
    `blend="add"`, a call brightens what is under it.

    Lines, circles and polygons may be many at once, along a first axis, with one colour and size
    for all or one for each. Their `style` is a path's `fill_rule` and `stroke_` properties.
    """

    def __init__(
        self,
        size: Sequence[float] | None = None,
        scale: float = 1.0,
        camera: Camera2D | None = None,
        assets: Assets | None = None,
    ) -> None:
        self._resources = Resources()
        self._store = self._resources.store
        self._list = SpriteList(self._store)
        self._per_context = PerContext(partial(SpritePainter, self._list))
        self._shapes: FrameShapes | None = None
        self._assets = assets or Assets()
        self._fixed_size = size is not None
        self._origin = (0, 0)
        self._in_frame = False
        self._set_view(size or (1280, 720), scale)
        self.camera = camera
        self.pixelated = False  # what `load_texture` takes by default
        self.stats = DrawStats()

    def _set_view(self, size: Sequence[float], scale: float) -> None:
        if not 0 < scale < math.inf:
            raise ValueError(f"scale must be a positive number, not {scale!r}")
        self._list.size, self._list.scale = to_point(size, "size"), scale

    @property
    def size(self) -> tuple[float, float]:
        return self._list.size

    @property
    def camera(self) -> Camera2D | None:
        """It applies to the calls that follow, and may change within a frame."""
        return self._camera

    @camera.setter
    def camera(self, camera: Camera2D | None) -> None:
        self._camera = camera
        if camera is not None:
            camera.size = self._list.size

    def load_texture(self, source: Any, *, pixelated: bool | None = None) -> Texture:
        """From a path, a Pillow image, a NumPy array or a `HostTexture`."""
        if isinstance(source, str | os.PathLike):
            source = File(os.fspath(source), "")
        picture = load_whole(source, self._resources.pictures, self._assets)
        return Texture(picture, self.pixelated if pixelated is None else pixelated)

    def begin_frame(self, size: Sequence[float] | None = None, scale: float | None = None) -> None:
        """Start a frame. A `size` or `scale` holds for later frames too."""
        scale = self._list.scale if scale is None else scale
        self._fixed_size |= size is not None
        if not self._fixed_size:
            x, y, width, height = Backend.current().gl.viewport()
            self._origin, size = (x, y), (width / scale, height / scale)
        self._set_view(self._list.size if size is None else size, scale)
        self.camera = self._camera
        self._store.collect()  # before the list is cleared, so that what it shows is kept
        self._in_frame = True
        self._list.clear()
        if self._shapes:
            self._shapes.clear()

    def end_frame(self) -> DrawStats:
        """Draw into the bound framebuffer, over what is there."""
        self._require_frame()
        self._in_frame = False
        if self._shapes:
            self._shapes.finish()
        self.stats = self._draw()
        return self.stats

    def _draw(self) -> DrawStats:
        painter = self._per_context.get()
        try:
            return painter.draw(self._origin)
        except BaseException:
            self._per_context.owner = None  # it has taken changes that may not have arrived
            raise
        finally:
            painter.backend.state.restore()

    def close(self) -> None:
        """Free its OpenGL objects."""
        self._resources.pictures.close()
        self._in_frame = False
        self._per_context.close()

    def _require_frame(self) -> None:
        if not self._in_frame:
            raise RuntimeError("call begin_frame() first; in an App, draw in an on_render hook")

    def _mapping(self, blend: str) -> tuple[float, float, float, bool]:
        """The offset and zoom from the caller's units to device pixels, and whether colours add."""
        self._require_frame()
        camera, scale, adds = self._camera, self._list.scale, _BLENDS.get(blend)
        if adds is None:
            raise ValueError(f"blend is 'normal' or 'add', not {blend!r}")
        if camera is None:
            return 0.0, 0.0, scale, adds
        x, y = camera.offset
        return x * scale, y * scale, camera.zoom * scale, adds

    def draw_rect(
        self,
        rect: Sequence[float],
        color: Any,
        *,
        radius: float = 0.0,
        rotation: float = 0.0,
        z: float = 0.0,
        blend: str = "normal",
    ) -> None:
        """Fill `(x, y, width, height)`. `rotation` is degrees clockwise about its centre."""
        x, y, width, height = rect
        _require_finite(radius)
        radii = (max(radius, 0.0),) * 4
        if radius:
            self._list.features |= ROUND
        record = self._store.record(SPRITE, self._store.white, ZEROS, radii)
        x, y = x + min(width, 0), y + min(height, 0)
        self._add(record, x, y, width, height, color, rotation, z, blend)

    def draw_sprite(
        self,
        texture: Texture,
        position: Sequence[float],
        size: Sequence[float] | None = None,
        *,
        region: Sequence[float] | None = None,
        tint: Any = None,
        rotation: float = 0.0,
        flip: str | bool | None = None,
        z: float = 0.0,
        blend: str = "normal",
    ) -> None:
        """`position` is its top left before rotation. `flip` is "x", "y" or "xy"."""
        if not isinstance(texture, Texture):
            raise TypeError(f"expected a texture from load_texture(), not {texture!r}")
        if region is not None:
            texture = texture.region(*region)
        if flip not in _FLIPS:
            raise ValueError(f"flip is 'x', 'y', 'xy' or None, not {flip!r}")
        (x, y), (across, down) = position, _FLIPS[flip]
        width, height = texture.size if size is None else size
        record = texture.record(self._store)
        self._add(record, x, y, width * across, height * down, tint, rotation, z, blend)

    def _add(
        self,
        record: int,
        x: float,
        y: float,
        width: float,
        height: float,
        color: Any,
        rotation: float,
        z: float,
        blend: str,
    ) -> None:
        sprites = self._list
        _require_finite(abs(x) + abs(y) + abs(width) + abs(height) + abs(rotation) + abs(z))
        if rotation:
            sprites.features |= ROUND
        view = sprites.view(*self._mapping(blend)) + 1
        sprites.add(x, y, record, _packed(color), (width, height, rotation % 360, view), z)

    def draw_sprites(
        self,
        textures: Texture | Sequence[Texture],
        positions: ArrayLike,
        sizes: ArrayLike | None = None,
        *,
        indices: ArrayLike | None = None,
        tints: Any = None,
        rotations: ArrayLike | None = None,
        z: ArrayLike = 0.0,
        blend: str = "normal",
    ) -> None:
        """Draw a sprite at each row of `positions`, which is (n, 2).

        `indices` chooses among several textures. The rest are one value for all, or one for each
        sprite. A negative size flips. Tints are uint8 from 0 to 255, or floats from 0 to 1.
        """
        view = self._list.view(*self._mapping(blend))
        points = _floats("positions", positions)
        count = len(points) if points.ndim else 0
        if points.shape != (count, 2) and points.shape != (0,):
            raise ValueError(f"positions must have the shape (n, 2), not {points.shape}")
        if not count:
            return
        if isinstance(z, int | float):
            _require_finite(z)
        else:
            z = _floats("z", z, (count,)).copy()
        is_one_tint = tints is None or isinstance(tints, str) or np.ndim(tints) == 1
        records, tint = _records(self._store, textures), _packed(tints) if is_one_tint else 0
        chosen, run = None if indices is None else np.asarray(indices), None
        if is_one_tint and sizes is None and rotations is None:
            choice = None if chosen is None else (chosen.dtype, chosen.shape, chosen.tobytes())
            run = count, view, tint, records.tobytes(), choice
        if run is None or not self._list.repeats(run):
            quads, shapes = self._list.room(count, view + (sizes is not None))
            quads.view(np.uint64)[:, 1] = _each(records | np.uint64(tint << 32), chosen, count)
            if not is_one_tint:
                quads[:, 3] = _packed_rows(np.asarray(tints), count)
            if sizes is not None:
                shapes[:, :2] = _floats("sizes", sizes, (count, 2))
            if rotations is not None:
                self._list.features |= ROUND
                shapes[:, 2] = _floats("rotations", rotations, (count,))
        self._list.keep(points, z, run)

    def draw_text(
        self,
        text: object,
        position: Sequence[float],
        color: Any = "#fff",
        *,
        size: float = 16.0,
        font: "str | os.PathLike[str] | None" = None,
        weight: int = 400,
        align: str = "left",
        width: float = math.inf,
        z: float = 0.0,
        blend: str = "normal",
    ) -> None:
        """`position` is its top, at its left, centre or right as `align` says.

        It wraps at `width`. `font` is a file, or the name of an installed family.
        """
        from grove_ui.scene.labels import find_font, label

        (x, y), (left, top, zoom, adds) = to_point(position), self._mapping(blend)
        _require_finite(abs(x) + abs(y) + abs(z))
        if not 0 < size <= limits.FONT_SIZE:
            raise ValueError(f"a text's size is from 0 to {limits.FONT_SIZE}, not {size!r}")
        # Half-pixel steps keep a zooming camera from filling the atlas with every size it passes.
        pixels = min(max(round(2 * size * zoom) / 2, 1.0), limits.FONT_SIZE)
        families = () if font is None else (find_font(os.fspath(font), self._assets),)
        look = pixels, families, weight, align, width * pixels / size
        glyphs = label(self._resources, str(text), *look)
        quads, _ = self._list.room(len(glyphs), self._list.view(left, top, zoom, adds))
        quads[:, 2], quads[:, 3] = glyphs[:, 2], _packed(color)
        origin = complex(round(x * zoom + left), round(y * zoom + top))
        self._list.keep((glyphs.view(np.complex64)[:, :1] + origin).view(np.float32), z)

    def draw_line(
        self,
        start: ArrayLike,
        end: ArrayLike,
        color: Any,
        width: ArrayLike = 1.0,
        *,
        z: float = 0.0,
        blend: str = "normal",
        **style: Any,
    ) -> None:
        """From one point to another, or from each row of an (n, 2) array to that of another."""
        self._sketch(z, blend).line(start, end, _tints(color), width, style)

    def draw_lines(
        self,
        points: ArrayLike,
        color: Any,
        width: ArrayLike = 1.0,
        *,
        closed: bool = False,
        bezier: bool = False,
        z: float = 0.0,
        blend: str = "normal",
        **style: Any,
    ) -> None:
        """One line with round corners through (n, 2) points, or one through each of (m, n, 2).

        With `bezier`, the points are a start and then two controls and an end for each curve.
        """
        self._sketch(z, blend).lines(points, _tints(color), width, style, closed, bezier)

    def draw_circle(
        self,
        center: ArrayLike,
        radius: ArrayLike,
        color: Any,
        *,
        width: float | None = None,
        z: float = 0.0,
        blend: str = "normal",
    ) -> None:
        """One, or one at each of (n, 2) points. With a `width` it is a ring, inside the radius."""
        self._sketch(z, blend).circle(center, radius, _tints(color), width)

    def draw_polygon(
        self, points: ArrayLike, color: Any, *, z: float = 0.0, blend: str = "normal", **style: Any
    ) -> None:
        """Fill (n, 2) points, or each of (m, n, 2). It may be concave, and cross itself."""
        self._sketch(z, blend).polygon(points, _tints(color), style)

    def draw_path(
        self,
        d: str,
        fill: Any = None,
        stroke: Any = None,
        stroke_width: float = 1.0,
        *,
        z: float = 0.0,
        blend: str = "normal",
        **style: Any,
    ) -> None:
        """SVG path data. With neither a `fill` nor a `stroke`, it is filled with white."""
        inside = _ink("white" if fill is None and stroke is None else fill)
        self._sketch(z, blend).path(d, inside, _ink(stroke), stroke_width, style)

    def _sketch(self, z: float, blend: str) -> "Sketch":
        if self._shapes is None:
            from grove_ui.render.frame_shapes import FrameShapes

            self._shapes = FrameShapes(self._list)
        _require_finite(z)
        return self._shapes.sketch_at(self._mapping(blend), z)


def _require_finite(number: float) -> None:
    if not abs(number) < _LARGEST:
        raise ValueError("positions, sizes, angles and z must be finite numbers")


def _floats(name: str, values: ArrayLike, shape: tuple[int, ...] = ()) -> NDArray[np.float32]:
    array = np.asarray(values, np.float32)
    if 0 in np.isfinite(array).tobytes():
        raise ValueError(f"{name} must be finite numbers")
    try:
        return np.broadcast_to(array, shape) if shape else array
    except ValueError:
        raise ValueError(f"{name} must have the shape {shape}, not {array.shape}") from None


def _records(store: Store, textures: Texture | Sequence[Texture]) -> NDArray[np.uint64]:
    try:
        return records_of(store, [textures] if isinstance(textures, Texture) else textures)
    except (AttributeError, TypeError):
        raise TypeError("expected a texture from load_texture(), or a list of them") from None


def _each(
    choices: NDArray[np.uint64], indices: NDArray[Any] | None, count: int
) -> NDArray[np.uint64]:
    if indices is None:
        if len(choices) not in (1, count):
            raise ValueError("with several textures, give `indices`, or a texture for each sprite")
        return choices
    if indices.shape != (count,) or indices.dtype.kind not in "iu":
        raise ValueError(f"indices must be {count} whole numbers, one for each position")
    try:
        return choices.take(indices.astype(np.intp, copy=False))
    except IndexError:
        raise ValueError(f"an index is past the {len(choices)} textures") from None


def _packed(color: Any) -> int:
    if color is None:
        return _WHITE
    return _packed_once(color) if type(color) is str else _packed_once(*color)


def _tints(color: Any) -> int | NDArray[np.uint32]:
    is_one = color is None or isinstance(color, str) or np.ndim(color) < 2
    return _packed(color) if is_one else pack_colors(np.asarray(color))


def _ink(color: Any) -> int | None:
    is_none = color is None or (isinstance(color, str) and color == "none")
    return None if is_none else _packed(color)


@lru_cache(maxsize=1024, typed=True)  # an alpha of 1 is not one of 1.0
def _packed_once(*color: Any) -> int:
    return pack_color(to_color(color[0] if len(color) == 1 else color))


def _packed_rows(tints: NDArray[Any], count: int) -> NDArray[np.uint32]:
    if tints.shape not in ((count, 3), (count, 4)):
        raise ValueError(f"tints must have the shape ({count}, 3 or 4), not {tints.shape}")
    return pack_colors(tints)
