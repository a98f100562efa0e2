"""For every node, a rectangle outside which nothing in its subtree can be hit."""

import numpy as np
from numpy.typing import NDArray

from grove_ui.scene.scene import (
    CLIP,
    OFFSET,
    PARENT,
    ROTATE,
    SCALE,
    TRANSLATE,
    TRANSLATE_PERCENT,
    Scene,
)

Rows = NDArray[np.intp]


class Bounds:
    """Follows the scene's tables, and works only on the rows that were written.

    A rectangle is stored as left, top, -right, -bottom, so that a union is one minimum. `outer` is
    in the parent's coordinates, which makes scrolling a subtree a change to one row.
    """

    def __init__(self, scene: Scene) -> None:
        self._boxes, self._nodes = scene.boxes, scene.nodes
        self._written: set[int] = set()
        self._low = self._high = 0
        self.outer: NDArray[np.float32] = np.zeros((0, 4), np.float32)
        # Around a node's children. It only ever grows between rebuilds, which is safe.
        self._inner = self.outer
        self.measured = 0  # rows, ever
        scene.boxes.follower = scene.nodes.follower = self._note

    def _note(self, rows: set[int], low: int, high: int) -> None:
        self._written |= rows
        if high:
            self._low, self._high = (
                min(low, self._low if self._high else low),
                max(high, self._high),
            )

    def update(self) -> list[Rows]:
        """Catch up with the tables, and return the rows whose `outer` changed."""
        self._boxes.report()
        self._nodes.report()
        count = min(len(self._boxes.array), len(self._nodes.array))
        written = len(self._written) + self._high - self._low
        if count != len(self.outer) or written > count / 2:
            self.outer = np.full((count, 4), np.nan, np.float32)
            self.cells: memoryview[float] = self.outer.data.cast("B").cast("f")
            self._inner = np.zeros((count, 4), np.float32)
            rows = np.arange(count)
        elif written:
            rows = np.append(np.fromiter(self._written, np.intp), np.arange(self._low, self._high))
        else:
            return []
        self._written.clear()
        self._low = self._high = 0
        moved = []
        with np.errstate(all="ignore"):  # absurd scales overflow, and then nothing is hit
            while len(rows):
                outer = self._measure(rows)
                moved.append(rows[(outer != self.outer[rows]).any(axis=1)])
                self.outer[rows] = outer
                parents = self._nodes.array[rows, PARENT].astype(np.intp)
                grows = (parents >= 0) & (outer < self._inner[parents]).any(axis=1)
                rows = parents[grows]
                if len(rows):
                    for side in range(4):
                        np.fmin.at(self._inner[:, side], rows, outer[grows, side])
                    rows = np.flatnonzero(np.bincount(rows))
        return moved

    def _measure(self, rows: Rows) -> NDArray[np.float32]:
        self.measured += len(rows)
        boxes, nodes = self._boxes.array[rows], self._nodes.array[rows, : TRANSLATE_PERCENT + 2]
        size = boxes[:, 2:]
        inner = np.where(nodes[:, CLIP, None] == 0, self._inner[rows], 0)
        low, high = inner[:, :2], np.maximum(size, -inner[:, 2:])
        scale = nodes[:, SCALE : SCALE + 2]
        centre, half = (low + high - size) / 2 * scale, (high - low) / 2 * abs(scale)
        if nodes[:, ROTATE].any():
            angle = np.radians(nodes[:, ROTATE, None])
            cos, sin = np.cos(angle), np.sin(angle)
            centre = centre * cos + centre[:, ::-1] * sin * np.array([-1, 1], np.float32)
            half = half * abs(cos) + half[:, ::-1] * abs(sin)
        centre += boxes[:, :2] + size * (0.5 + nodes[:, TRANSLATE_PERCENT:])
        centre += nodes[:, TRANSLATE : TRANSLATE + 2] + nodes[:, OFFSET : OFFSET + 2]
        half += 1  # room for rounding
        return np.hstack((centre - half, -centre - half))
