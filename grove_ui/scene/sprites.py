"""Quads that are listed afresh for each frame, and the textures that they show."""

from collections.abc import Sequence
from struct import Struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grove_ui.bounded import BoundedDict
from grove_ui.float_table import FloatTable
from grove_ui.scene import images
from grove_ui.scene.atlas import HostTexture
from grove_ui.scene.pictures import Bitmap
from grove_ui.scene.pixels import Region, premultiplied
from grove_ui.scene.scene import QUAD
from grove_ui.scene.store import PIXELS, SPRITE, SPRITES, Store, doubled

Span = tuple[int, int]  # from a first row up to, but not including, a last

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

    def at(self, seconds: float) -> "Texture":
        """The frame of an animated file or a sheet's tag that shows so long after its start."""
        if isinstance(self._picture, Bitmap) and self._picture.at:
            return Texture(self._picture.at(seconds), self._pixelated, self._area)
        return self

    def update(self, source: Any) -> None:
        """Replace the pixels of the whole image with those of a Pillow image or an array."""
        if not isinstance(self._picture, Bitmap):
            raise ValueError("only a texture made from pixels can be updated")
        if self._picture.replace(premultiplied(source)):
            for store in self._picture.stores:
                _known(store).clear()

    def record(self, store: Store) -> int:
        known, key = _known(store), (self._picture, self._area, self._pixelated)
        record: int | None = known.get(key)
        if record is None:
            if isinstance(self._picture, Bitmap):
                self._picture.stores.add(store)
            where = images.place(store, self._picture, self._area)
            sampling = PIXELS * self._pixelated
            record = known[key] = store.record(SPRITE, where, (0, 0, *self.size), features=sampling)
        return record


def records_of(store: Store, textures: Sequence[Texture]) -> NDArray[np.uint64]:
    """A game passes the same textures in every frame, so the latest few lists are remembered."""
    known, key = _known(store), tuple(textures)
    recent = known.get("lists") or known.setdefault("lists", BoundedDict(_REMEMBERED_LISTS))
    records: NDArray[np.uint64] | None = recent.get(key)
    if records is None:
        each = (Texture.record(texture, store) for texture in key)
        records = recent[key] = np.fromiter(each, np.uint64, len(key))
    return records


def _known(store: Store) -> dict[object, Any]:
    """Records of textures, which last until an eviction or until a texture's pixels move."""
    known: dict[object, Any] = store.cache.get(Texture) or store.cache.setdefault(Texture, {})
    return known


class SpriteList:
    """Drawn by Z, and then in the order added.

    Positions are apart from the quads, because for most sprites they are all that changes from
    one frame to the next.
    """

    def __init__(self, store: Store) -> None:
        self.store = store
        self.size: tuple[float, float] = (0.0, 0.0)
        self.scale = 1.0
        self.features = SPRITES  # of the shader, beside those that its records call for
        self.views = FloatTable(4)
        store.drawings.add(self)
        self.positions = FloatTable(2)
        self._quads = np.zeros((len(self.positions.array), 4), np.uint32)
        self._shapes = np.zeros((len(self.positions.array), 4), np.float32)
        self._runs: dict[int, object] = {}  # by first row
        self._unsent: list[Span] = []
        self._sent_differs = False  # whether what was last sent is not these rows
        self.clear()

    def clear(self) -> None:
        self.quads = self._written = 0  # more are written than kept only after a mistake
        self._old_runs, self._runs = self._runs, {}
        if self._unsent:  # the last frame was never drawn
            self._unsent, self._sent_differs = [], True
        self._view_codes: dict[tuple[float, float, float, bool], int] = {}
        self._expansion: tuple[list[int], NDArray[np.uint32], NDArray[np.intp]] | None = None
        self._z: float | None = 0.0
        self._layers: list[tuple[int, Any]] = []  # where Z changes: the first quad, its Z or Zs

    def view(self, x: float, y: float, zoom: float, adds: bool) -> int:
        """The code, for a shape, of a mapping to device pixels. Add 1 if the shape has a size.

        What `adds` brightens what is under it, and hides none of that.
        """
        code = self._view_codes.get((x, y, zoom, adds))
        if code is None:
            row = len(self._view_codes)
            self.views.reserve(row + 1)
            _SHAPE.pack_into(self.views.cells, 16 * row, x, y, zoom, adds)
            code = self._view_codes[x, y, zoom, adds] = 2 * row
        return code

    def add(
        self, x: float, y: float, record: int, tint: int, shape: tuple[float, ...], z: float
    ) -> None:
        at, unsent = self.quads, self._unsent
        if at == len(self._quads):
            self._grow(at + 1)
        _POINT.pack_into(self.positions.cells, 8 * at, x, y)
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
        self.positions.array[start:end] = positions
        if isinstance(z, np.ndarray) or z != self._z:
            self._z = None if isinstance(z, np.ndarray) else z
            self._layers.append((start, z))
        if run is not None:
            self._runs[start] = run
        self.quads = end

    def expand(self, rows: list[int], quads: NDArray[np.uint32], ends: NDArray[np.intp]) -> None:
        """Have each of these rows stand for a run of `quads`, up to its end, in this frame."""
        self._expansion = rows, quads, ends

    def _grow(self, count: int) -> None:
        while len(self._quads) < count:
            self._quads, self._shapes = doubled(self._quads), doubled(self._shapes)
            self.positions.reserve(len(self._quads))

    def records(self) -> NDArray[np.uint32]:
        return self._quads[: self.quads, 2]

    def take_parts(self) -> list[tuple[NDArray[Any], list[Span]]]:
        """Its quads, shapes, views and positions, each with the rows that are new since last."""
        count = self.quads
        quads, shapes, positions = self._quads[:count], self._shapes[:count], self.positions.array
        spans = [(low, min(high, count)) for low, high in self._unsent if low < min(high, count)]
        differed, self._unsent = self._sent_differs, []
        order, sources = self._sorted() if self._layers else None, None
        if self._expansion:
            order, sources, quads = self._expanded(np.arange(count) if order is None else order)
        self._sent_differs = order is not None
        if order is not None:
            quads, shapes = (
                quads.take(order if sources is None else sources, 0),
                shapes.take(order, 0),
            )
            positions, count = positions.take(order, 0), len(order)
        if count and (differed or self._sent_differs):
            spans = [(0, count)]
        views = self.views.array, [(0, len(self._view_codes))]
        return [(quads, spans), (shapes, spans), views, (positions, [(0, count)])]

    def _expanded(self, order: NDArray[np.intp]) -> tuple[Any, Any, NDArray[np.uint32]]:
        """For each quad to draw, its row and its place in the third: the rows' and the runs'."""
        assert self._expansion
        (rows, more, ends), count = self._expansion, self.quads
        sizes, firsts = np.ones(count, np.intp), np.arange(count)
        sizes[rows] = np.diff(ends, prepend=0)
        firsts[rows] = count + ends - sizes[rows]
        sizes, firsts = sizes[order], firsts[order]
        sources = np.arange(sizes.sum()) + (firsts - sizes.cumsum() + sizes).repeat(sizes)
        return order.repeat(sizes), sources, np.concatenate((self._quads[:count], more))

    def _sorted(self) -> NDArray[np.intp] | None:
        """The order by Z, unless they are in it already."""
        depths = np.zeros(self.quads, np.float32)
        ends = [start for start, _ in self._layers[1:]] + [self.quads]
        for (start, z), end in zip(self._layers, ends, strict=True):
            depths[start:end] = z
        return depths.argsort(kind="stable") if (depths[1:] < depths[:-1]).any() else None
