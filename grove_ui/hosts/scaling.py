"""How many of a framebuffer's pixels make one logical pixel."""

import math
from typing import Any, NamedTuple

from grove_ui import limits

SMALLEST, LARGEST = 0.1, float(limits.SCALE)


class Scaling(NamedTuple):
    """`factor` is the player's setting. With a `reference_size` the UI grows with the window, so
    that this much always fits; without one it follows the display's density.
    """

    factor: float = 1.0
    reference_size: tuple[float, float] | None = None
    pixel_art: bool = False  # whole numbers only

    def checked(self) -> "Scaling":
        if not SMALLEST <= self.factor <= LARGEST:
            raise ValueError(f"a scale is from {SMALLEST} to {LARGEST:g}, not {self.factor}")
        size = self.reference_size
        if size is not None and (len(size) != 2 or not all(1 <= n < math.inf for n in size)):
            raise ValueError(f"reference_size is a width and a height in pixels, not {size}")
        return self

    def options(self) -> dict[str, Any]:
        """The same, as an adapter's keyword arguments."""
        return dict(zip(("scale", "reference_size", "pixel_art"), self, strict=True))

    def scale_for(self, width: int, height: int, density: float) -> float:
        if self.reference_size:
            density = min(width / self.reference_size[0], height / self.reference_size[1])
        scale = min(max(density * self.factor, SMALLEST), LARGEST)
        return max(1.0, float(math.floor(scale + 1e-6))) if self.pixel_art else scale
