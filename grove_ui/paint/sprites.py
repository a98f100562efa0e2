"""Quads that are listed afresh for each frame, and the textures that they show."""

from collections.abc import Sequence
from struct import Struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grove_ui.paint import images, store
from grove_ui.paint.images import Region
from grove_ui.paint.pictures import Bitmap, Picture, premultiplied
from grove_ui.paint.scene import QUAD, Drawing, Span
from grove_ui.paint.store import STORE

_SHAPE = Struct("<4f")  # width, height, rotation, view; see `place` in shaders/quad.vert
_REMEMBERED_LISTS = 32
_ROW = np.complex128  # any type of 16 bytes lets NumPy move whole rows at once


class Texture:
    """An image, or a part of one, that sprites show. `size` is in its own pixels."""

    __slots__ = ("_area", "_picture", "_pixelated")

    def __init__(self, picture: Picture, pixelated: bool, area: Region | None = None) -> None:
        if area:
            images.check_region(picture, area)
        self._picture, self._pixelated, self._area = picture, pixelated, area

    @property
    def size(self) -> tuple[float, float]:
        return self._area[2:] if self._area else self._picture.size

    @property
    def width(self) -> float:
        return self.size[0]

    @property
    def height(self) -> float:
        return self.size[1]

    def region(self, x: float, y: float, width: float, height: float) -> "Texture":
        """A part of it, measured from its top left."""
        left, top = self._area[:2] if self._area else (0, 0)
        return Texture(self._picture, self._pixelated, (left + x, top + y, width, height))

    def split(self, columns: int, rows: int = 1) -> list["Texture"]:
        """Its equal parts, counted along the rows."""
        whole = 0, 0, *self.size
        return [self.region(*images.cell(whole, columns, rows, n)) for n in range(columns * rows)]

    def update(self, source: Any) -> None:
        """Replace the pixels of the whole image with those of a Pillow image or an array."""
        if not isinstance(self._picture, Bitmap):
            raise ValueError("only a texture made from pixels can be updated")
        if self._picture.replace(premultiplied(source)):
            _known().clear()

    def record(self) -> int:
        known, key = _known(), (self._picture, self._area, self._pixelated)
        record: int | None = known.get(key)
        if record is None:
            where, sampling = (
                images.place(self._picture, self._area),
                store.PIXELS * self._pixelated,
            )
            record = STORE.record(store.SPRITE, where, (0, 0, *self.size), features=sampling)
            known[key] = record
        return record


def records_of(textures: Sequence[Texture]) -> NDArray[np.uint64]:
    """A game passes the same textures in every frame, so the latest few lists are remembered."""
    recent, key = _known().setdefault("lists", {}), tuple(textures)
    records: NDArray[np.uint64] | None = recent.get(key)
    if records is None:
        if len(recent) >= _REMEMBERED_LISTS:
            recent.clear()
        records = recent[key] = np.fromiter(map(Texture.record, key), np.uint64, len(key))
    return records


def _known() -> dict[object, Any]:
    """Records of textures, which last until an eviction or until a texture's pixels move."""
    known: dict[object, Any] | None = STORE.cache.get(Texture)
    if known is None:
        known = STORE.cache[Texture] = {}
    return known


class SpriteList(Drawing):
    """Drawn by Z, and then in the order added. `boxes` holds views, and `extras` shapes."""

    def __init__(self) -> None:
        super().__init__()
        self.features = store.SPRITES
        self._quads = np.zeros((256, 4), np.uint32)
        self._shapes = np.zeros((256, 4), np.float32)
        self.clear()

    def clear(self) -> None:
        self.quads = 0
        self._views: dict[tuple[float, float, float], int] = {}
        self._z: float | None = 0.0
        self._layers: list[tuple[int, Any]] = []  # where Z changes: the first quad, its Z or Zs

    def view(self, x: float, y: float, zoom: float) -> int:
        """The code, for a shape, of a mapping to device pixels. Add 1 if the shape has a size."""
        code = self._views.get((x, y, zoom))
        if code is None:
            row = len(self._views)
            self.boxes.reserve(row + 1)
            self.boxes.array[row] = x, y, zoom, 0
            self.boxes.touched.add(row)
            code = self._views[x, y, zoom] = 2 * row
        return code

    def add(self, quad: tuple[float, float, int, int], shape: tuple[float, ...], z: float) -> None:
        at = self.quads
        if at == len(self._quads):
            self._grow(at + 1)
        QUAD.pack_into(self._quads.data, 16 * at, *quad)
        _SHAPE.pack_into(self._shapes.data, 16 * at, *shape)
        if z != self._z:
            self._z = z
            self._layers.append((at, z))
        self.quads = at + 1

    def room(self, count: int, view: int) -> tuple[NDArray[np.uint32], NDArray[np.float32]]:
        """Rows for more quads and their shapes, to fill in and then `keep`."""
        rows = slice(self.quads, self.quads + count)
        if rows.stop > len(self._quads):
            self._grow(rows.stop)
        shapes = self._shapes[rows]
        shapes.view(_ROW).fill(np.frombuffer(_SHAPE.pack(0, 0, 0, view), _ROW)[0])
        return self._quads[rows], shapes

    def keep(self, count: int, z: float | NDArray[np.float32]) -> None:
        if isinstance(z, np.ndarray) or z != self._z:
            self._z = None if isinstance(z, np.ndarray) else z
            self._layers.append((self.quads, z))
        self.quads += count

    def _grow(self, count: int) -> None:
        while len(self._quads) < count:
            self._quads, self._shapes = store.doubled(self._quads), store.doubled(self._shapes)

    @property
    def changed(self) -> bool:
        return True

    def take_changes(self) -> tuple[list[Span], list[Span]]:
        count = self.quads
        self.instances, self.extras = self._quads[:count], self._shapes[:count].view(np.uint32)
        if self._layers:
            depths = np.zeros(count, np.float32)
            ends = [start for start, _ in self._layers[1:]] + [count]
            for (start, z), end in zip(self._layers, ends, strict=True):
                depths[start:end] = z
            if (depths[1:] < depths[:-1]).any():
                order = depths.argsort(kind="stable")
                self.instances = self.instances.view(_ROW)[order].view(np.uint32)
                self.extras = self.extras.view(_ROW)[order].view(np.uint32)
        everything = [(0, count)] if count else []
        return everything, everything
