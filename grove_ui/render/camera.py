"""Which part of a world is in view."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

Point = tuple[float, float]


def to_point(value: Any, name: str = "position") -> Point:
    try:
        x, y = (value.x, value.y) if hasattr(value, "x") else value
        if math.isfinite(x + y):
            return float(x), float(y)
    except (TypeError, ValueError):
        pass
    raise ValueError(f"{name} must be two finite numbers, not {value!r}")


class Camera2D:
    """`position` is the world point at the centre of the view. As on screen, y points down.

    `size` is the view's, in logical pixels. A renderer keeps that of its camera up to date.
    """

    def __init__(
        self,
        position: Sequence[float] = (0.0, 0.0),
        zoom: float = 1.0,
        size: Sequence[float] = (1280, 720),
    ) -> None:
        self.position = position
        self.zoom = zoom
        self.size = to_point(size, "size")

    @property
    def position(self) -> Point:
        return self._position

    @position.setter
    def position(self, value: Sequence[float]) -> None:
        self._position = to_point(value)

    @property
    def zoom(self) -> float:
        """Logical pixels for each unit of the world."""
        return self._zoom

    @zoom.setter
    def zoom(self, value: float) -> None:
        if not 0 < value < math.inf:
            raise ValueError(f"zoom must be a positive number, not {value!r}")
        self._zoom = float(value)

    @property
    def offset(self) -> Point:
        """Where on screen the world's origin is."""
        (x, y), (width, height) = self._position, self.size
        return width / 2 - x * self._zoom, height / 2 - y * self._zoom

    def world_to_screen(self, point: Any) -> Any:
        """A point, or a NumPy array of them, in the window's logical pixels."""
        (left, top), zoom = self.offset, self._zoom
        if isinstance(point, np.ndarray):
            return point * zoom + (left, top)
        x, y = to_point(point, "a point")
        return x * zoom + left, y * zoom + top

    def screen_to_world(self, point: Any) -> Any:
        """The inverse of `world_to_screen`."""
        (left, top), zoom = self.offset, self._zoom
        if isinstance(point, np.ndarray):
            return (point - (left, top)) / zoom
        x, y = to_point(point, "a point")
        return (x - left) / zoom, (y - top) / zoom


class Camera3D:
    """Sees a 3D world through `matrix`, the game's projection times its view."""

    def __init__(self, matrix: Any = None, size: Sequence[float] = (1280, 720)) -> None:
        self.matrix = np.eye(4) if matrix is None else matrix
        self.size = to_point(size, "size")

    @property
    def matrix(self) -> Any:
        """Four rows, which take `(x, y, z, 1)` on their right to OpenGL's clip space."""
        return self._matrix

    @matrix.setter
    def matrix(self, value: Any) -> None:
        matrix = np.array(value, float)
        if matrix.shape not in ((4, 4), (16,)) or not np.isfinite(matrix).all():
            raise ValueError("matrix must be 4 rows of 4 finite numbers, or 16 column by column")
        self._matrix = matrix.reshape(4, 4).T if matrix.ndim == 1 else matrix

    def project(self, points: Any) -> tuple[Any, Any]:
        """Where `(n, 3)` points lie in the window, and their depths. Those behind it get NaN."""
        matrix = self._matrix
        with np.errstate(all="ignore"):
            x, y, z, w = (np.asarray(points, float) @ matrix[:, :3].T + matrix[:, 3]).T
            w = np.where((w > 0) & (z >= -w), w, np.nan)
            places = np.stack((1 + x / w, 1 - y / w), -1) * self.size / 2
            # With perspective, w is the distance whichever way the game's z runs.
            return places, w if matrix[3, :3].any() else z / w
