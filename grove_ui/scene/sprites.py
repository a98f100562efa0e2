"""Quads that are listed afresh for each frame, and the textures that they show."""

from collections.abc import Sequence
from struct import Struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grove_ui.float_table import FloatTable
from grove_ui.scene import images, store
from grove_ui.scene.atlas import HostTexture
from grove_ui.scene.pictures import Bitmap
from grove_ui.scene.pixels import Region, premultiplied
from grove_ui.scene.scene import QUAD, Drawing, Span
from grove_ui.scene.store import STORE

_POINT = Struct("<2f")
_SHAPE = Struct("<4f")  # width, height, rotation, view; see `place` in shaders/quad.vert
_REMEMBERED_LISTS = 32
_ROW = np.complex128  # any type of 16 bytes lets NumPy move whole rows at once


class Texture:
    """An image, or a part of one, that sprites show. `size` is in its own pixels."""

    __slots__ = ("_area", "_picture", "_pixelated")

    def __init__(
        self, picture: Bitmap | HostTexture, pixelated: bool, area: Region | None = None
    ) -> None:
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
    """Drawn by Z, and then in the order added.

    `boxes` holds views and `extras` shapes. Positions are in `nodes`, not in the quads, because
    for most sprites they are all that changes from one frame to the next.
    """

    def __init__(self) -> None:
        super().__init__()
        self.features = store.SPRITES
        self.nodes = FloatTable(2)
        self._quads = np.zeros((len(self.nodes.array), 4), np.uint32)
        self._shapes = np.zeros((len(self.nodes.array), 4), np.float32)
        self._runs: dict[int, object] = {}  # by first row
        self._unsent: list[Span] = []
        self._sent_differs = False  # whether what was last sent is not these rows
        self.clear()

    def clear(self) -> None:
        self.quads = self._written = 0  # more are written than kept only after a mistake
        self._old_runs, self._runs = self._runs, {}
        if self._unsent:  # the last frame was never drawn
            self._unsent, self._sent_differs = [], True
        self._views: dict[tuple[float, float, float], int] = {}
        self._z: float | None = 0.0
        self._layers: list[tuple[int, Any]] = []  # where Z changes: the first quad, its Z or Zs

    def view(self, x: float, y: float, zoom: float) -> int:
        """The code, for a shape, of a mapping to device pixels. Add 1 if the shape has a size."""
        code = self._views.get((x, y, zoom))
        if code is None:
            row = len(self._views)
            self.boxes.reserve(row + 1)
            _SHAPE.pack_into(self.boxes.cells, 16 * row, x, y, zoom, 0)
            self.boxes.touch_range(row, row + 1)
            code = self._views[x, y, zoom] = 2 * row
        return code

    def add(
        self, x: float, y: float, record: int, tint: int, shape: tuple[float, ...], z: float
    ) -> None:
        at, unsent = self.quads, self._unsent
        if at == len(self._quads):
            self._grow(at + 1)
        _POINT.pack_into(self.nodes.cells, 8 * at, x, y)
        QUAD.pack_into(self._quads.data, 16 * at, 0, 0, record, tint)
        _SHAPE.pack_into(self._shapes.data, 16 * at, *shape)
        if z != self._z:
            self._z = z
            self._layers.append((at, z))
        unsent.append((unsent.pop()[0] if unsent and unsent[-1][1] == at else at, at + 1))
        self.quads = at + 1

    def room(self, count: int, view: int) -> tuple[NDArray[np.uint32], NDArray[np.float32]]:
        """Rows for more quads and their shapes, to fill in and then `keep`."""
        start, end = self.quads, self.quads + count
        self._grow(end)
        self._unsent.append((start, end))
        self._written = max(self._written, end)
        shapes = self._shapes[start:end]
        shapes.view(_ROW).fill(np.frombuffer(_SHAPE.pack(0, 0, 0, view), _ROW)[0])
        return self._quads[start:end], shapes

    def repeats(self, run: object) -> bool:
        """Whether the next rows still hold this run from the last frame, and need no `room`."""
        return self._written <= self.quads and self._old_runs.get(self.quads) == run

    def keep(self, positions: NDArray[np.float32], z: Any, run: object = None) -> None:
        """Finish the next rows. `z` is a number or an array, and `run` says what is in them."""
        start, end = self.quads, self.quads + len(positions)
        self.nodes.array[start:end] = positions
        if isinstance(z, np.ndarray) or z != self._z:
            self._z = None if isinstance(z, np.ndarray) else z
            self._layers.append((start, z))
        if run is not None:
            self._runs[start] = run
        self.quads = end

    def _grow(self, count: int) -> None:
        while len(self._quads) < count:
            self._quads, self._shapes = store.doubled(self._quads), store.doubled(self._shapes)
            self.nodes.reserve(len(self._quads))

    @property
    def changed(self) -> bool:
        return True

    def take_changes(self) -> tuple[list[Span], list[Span]]:
        count = self.quads
        self.instances, self.extras = self._quads[:count], self._shapes[:count].view(np.uint32)
        self.nodes.touch_range(0, count)
        spans = [(low, min(high, count)) for low, high in self._unsent if low < min(high, count)]
        differed, self._unsent = self._sent_differs, []
        self._sent_differs = bool(self._layers) and self._sort()
        if count and (differed or self._sent_differs):
            spans = [(0, count)]
        return spans, spans

    def _sort(self) -> bool:
        """Returns whether anything was out of order."""
        depths = np.zeros(self.quads, np.float32)
        ends = [start for start, _ in self._layers[1:]] + [self.quads]
        for (start, z), end in zip(self._layers, ends, strict=True):
            depths[start:end] = z
        if not (depths[1:] < depths[:-1]).any():
            return False
        order = depths.argsort(kind="stable")
        self.instances = self.instances.take(order, axis=0)
        self.extras = self.extras.take(order, axis=0)
        self.nodes.array[: self.quads] = self.nodes.array.take(order, axis=0)
        return True
