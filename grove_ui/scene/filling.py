"""What a path covers, on the CPU: for hit tests and masks. A point is `x + y * 1j`."""

import ctypes
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from grove_ui.scene.flattening import flatten_path
from grove_ui.style.path_data import PathData

_MOST_OUTLINE_POINTS = 32_000  # FreeType counts them in 16 bits
_FARTHEST = 2**22  # pixels; FreeType's numbers overflow beyond


@lru_cache(maxsize=64)
def _edges(path: PathData, density: float) -> tuple[NDArray[np.complex64], ...]:
    """The start and the end of each line; and the same without those that only close a fill."""
    lines = flatten_path(path, density)
    firsts, lasts = lines.contours()
    starts, ends = lines.points, np.roll(lines.points, -1)
    ends[lasts] = starts[firsts]
    return starts, ends, np.delete(starts, lasts), np.delete(ends, lasts)


@lru_cache(maxsize=1024)
def edges_around(path: PathData) -> tuple[float, ...]:
    """Its left, top, right and bottom, or a little more: a curve's control points count."""
    points = path.array.view(float).reshape(-1, 2)
    low, high = np.fmin.reduce(points, initial=np.inf), np.fmax.reduce(points, initial=-np.inf)
    return *low.tolist(), *high.tolist()


def contains(path: PathData, point: complex, rule: str = "nonzero", density: float = 1.0) -> bool:
    """Whether its fill covers a point. `density` is the pixels on screen for each of its units."""
    starts, ends = (each - np.complex128(point) for each in _edges(path, density)[:2])
    crosses = (starts.real <= 0) != (ends.real <= 0)
    starts, ends = starts[crosses], ends[crosses]
    rightward = np.sign(ends.real - starts.real)
    winding = int(rightward[(starts.conj() * ends).imag * rightward > 0].sum())
    return bool(winding % 2 if rule == "evenodd" else winding)


def distance(path: PathData, point: complex, density: float = 1.0) -> float:
    """From a point to the nearest of its lines."""
    starts, ends = _edges(path, density)[2:]
    spans, offsets = ends - starts, np.complex128(point) - starts
    shares = (offsets * spans.conj()).real / (abs(spans) ** 2).clip(1e-12)
    return float(abs(offsets - spans * shares.clip(0, 1)).min(initial=np.inf))


def coverage(
    path: PathData,
    size: tuple[int, int],
    scale: float = 1.0,
    offset: complex = 0j,
    rule: str = "nonzero",
) -> NDArray[np.uint8]:
    """Its fill from 0 to 255, top row first, with each point at `point * scale + offset`."""
    import freetype as ft

    width, height = size
    pixels, lines = np.zeros((height, width), np.uint8), flatten_path(path, scale)
    if len(lines.points) > _MOST_OUTLINE_POINTS:
        raise ValueError(f"a clip or a mask is limited to {_MOST_OUTLINE_POINTS:,} lines")
    if not (pixels.size and len(lines.points)):
        return pixels
    placed = (lines.points.astype(complex) * scale + offset).view(float).clip(-_FARTHEST, _FARTHEST)
    points = (placed * 64).round().astype(ctypes.c_long)
    lasts, on_curve = lines.contours()[1].astype(np.int16), np.ones(len(lines.points), np.uint8)
    outline, bitmap = ft.FT_Outline(len(lasts), len(on_curve)), ft.FT_Bitmap(height, width, -width)
    outline.points = points.ctypes.data_as(type(outline.points))
    outline.tags = on_curve.ctypes.data_as(type(outline.tags))
    outline.contours = lasts.ctypes.data_as(type(outline.contours))
    outline.flags = ft.FT_OUTLINE_EVEN_ODD_FILL if rule == "evenodd" else 0
    bitmap.buffer = pixels.ctypes.data_as(type(bitmap.buffer))
    bitmap.num_grays, bitmap.pixel_mode = 256, ft.FT_PIXEL_MODE_GRAY
    if ft.FT_Outline_Get_Bitmap(ft.get_handle(), ctypes.byref(outline), ctypes.byref(bitmap)):
        raise ValueError("the path is too large or too intricate for a clip or a mask")
    return pixels
