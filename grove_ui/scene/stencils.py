"""One colour through a mask, as a glyph is: markers, boxes and a control's own masks."""

import math
from collections.abc import Callable
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import ArrayLike, NDArray

from grove_ui import limits
from grove_ui.scene.atlas import Page
from grove_ui.scene.pixels import check_size
from grove_ui.scene.scene import QUAD, Scene
from grove_ui.scene.store import GLYPH, Store
from grove_ui.style.path_data import to_points

LARGEST_MARKER = 128

# Each tells how far a point is from its middle, such that its edge is at about 1 and all look alike
# in weight.
MARKERS: dict[str, Callable[[Any, Any], Any]] = {
    "circle": np.hypot,
    "square": lambda x, y: np.maximum(abs(x), abs(y)) / 0.88,
    "diamond": lambda x, y: (abs(x) + abs(y)) / 1.25,
    "triangle": lambda x, y: np.maximum(y, 0.866 * abs(x) - 0.5 * y) / 0.66,
    "cross": lambda x, y: np.maximum(
        np.minimum(abs(x - y), abs(x + y)) / 0.42, (abs(x) + abs(y)) / 1.8
    ),
}
_REACH = 1.35  # of any of them
_SAMPLES = 6  # along each side of a pixel


def marker_quads(
    store: Store, centers: ArrayLike, shape: str, size: float, scale: float, tint: int
) -> bytes:
    if shape not in MARKERS:
        raise ValueError(f"a marker's shape is one of {', '.join(MARKERS)}, not {shape!r}")
    if not 0 <= size <= LARGEST_MARKER:
        raise ValueError(f"a marker's size is from 0 to {LARGEST_MARKER}, not {size:g}")
    if not (across := round(size * scale * 4) / 4):
        return b""
    key = "marker", shape, across
    if key not in store.places:
        store.places[key] = store.place_glyph(_coverage(shape, across))[1]
    side = store.places[key].region[2]
    record = store.record(GLYPH, store.places[key], (0, 0, side, side))
    return _stamps(centers, scale, side / 2, record, tint)


def box_stamps(
    store: Store, corners: ArrayLike, width: float, height: float, scale: float, tint: int
) -> bytes:
    """No side is rounded away, so that a hairline shows at any scale."""
    if width <= 0 or height <= 0:
        return b""
    record = store.rect(max(1, round(width * scale)), max(1, round(height * scale)))
    return _stamps(corners, scale, 0, record, tint)


def _stamps(places: ArrayLike, scale: float, back: float, record: int, tint: int) -> bytes:
    """A quad that starts so many device pixels `back` from each place."""
    points = to_points(places)
    is_near = abs(points) <= limits.LENGTH  # which NaN is not
    if not is_near.all():
        points = points[is_near.all(1)]
    quads = np.empty((len(points), 4), np.float32)
    quads[:, :2] = np.floor(points * scale + (0.5 - back))
    quads.view(np.uint64)[:, 1] = record | tint << 32
    return quads.tobytes()


def _coverage(shape: str, across: float) -> NDArray[np.uint8]:
    side = 2 * math.ceil(across / 2 * _REACH - 0.5) + 1  # odd, so that it has a middle pixel
    along = ((np.arange(side * _SAMPLES) + 0.5) / _SAMPLES - side / 2) / (across / 2)
    is_inside = MARKERS[shape](along, along[:, None]) <= 1
    shares = is_inside.reshape(side, _SAMPLES, side, _SAMPLES).mean((1, 3))
    return np.asarray(shares * 255 + 0.5, np.uint8)


class Stencils:
    """A node keeps its texture while the size stays, so a mask may change in every frame."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._pages: WeakValueDictionary[int, Page] = WeakValueDictionary()  # the store holds them

    def draw(self, node: int, coverage: Any, size: tuple[int, int], tint: int) -> None:
        coverage = np.asarray(coverage)
        if coverage.ndim != 2 or coverage.dtype != np.uint8:
            raise ValueError(
                f"a stencil is a 2D array of uint8, not {coverage.shape} of {coverage.dtype}"
            )
        (height, width), store = coverage.shape, self._scene.store
        check_size(width, height)
        page = self._pages.get(node)
        if page is None or page.pixels.shape[:2] != coverage.shape:
            page = self._pages[node] = Page(np.empty((height, width, 4), np.uint8))
        np.multiply(coverage, np.uint32(0x01010101), out=page.pixels.view(np.uint32)[..., 0])
        page.version += 1
        record = store.record(GLYPH, store.place_in(page, (0, 0, width, height)), (0, 0, *size))
        self._scene.draw(node, QUAD.pack(0, 0, record, tint))
        self._scene.touch()
