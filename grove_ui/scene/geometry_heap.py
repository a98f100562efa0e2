"""The numbers that the quads of shapes refer to. scene/tessellation.py says what they are."""

import numpy as np
from numpy.typing import NDArray

MOST_SLOTS = 2_500_000  # of 32 bytes, for all the shapes of one store


class GeometryHeap:
    """Slots are only ever appended, so a renderer sends just the end, until `replace`."""

    def __init__(self) -> None:
        self.slots = np.zeros((0, 8), np.float32)
        self.top = 0  # how many are in use, or were
        self.kept = 0  # how many the last `replace` left
        self.generation = 0  # how many of those there have been

    @property
    def version(self) -> tuple[int, int]:
        return self.generation, self.top

    def edges(self, quads: NDArray[np.uint32]) -> NDArray[np.float64]:
        """Four rows: the left, top, right and bottom of the cell of each of these quads."""
        return self.slots[quads[:, 0].view(np.float32).astype(np.intp), :4].T.astype(float)

    def add(self, slots: NDArray[np.float32]) -> int:
        """Returns where the first one went."""
        start, end = self.top, self.top + len(slots)
        if end > MOST_SLOTS:
            raise ValueError(f"all the paths together are over the limit of {MOST_SLOTS:,} lines")
        if end > len(self.slots):
            grown = np.zeros((min(max(2 * end, 1024), MOST_SLOTS), 8), np.float32)
            grown[:start] = self.slots[:start]
            self.slots = grown
        self.slots[start:end], self.top = slots, end
        return start

    def replace(self, slots: NDArray[np.float32]) -> None:
        self.top, self.generation = 0, self.generation + 1
        self.add(slots)
        self.kept = self.top
