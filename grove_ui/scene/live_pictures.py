"""The program's own Pillow images and arrays, which it may change in place at any time."""

from typing import Any

import numpy as np

from grove_ui.scene.pictures import Bitmap
from grove_ui.scene.pixels import premultiplied

# A larger image is compared one band a frame, so that a still one costs little.
PIXELS_PER_LOOK = 2**20


class LiveBitmap(Bitmap):
    def __init__(self, source: Any) -> None:
        super().__init__(premultiplied(source))
        self.source = source
        self._seen = source.copy()
        self._row = 0

    def differs(self, thoroughly: bool = False) -> bool:
        """Whether the source has changed since `catch_up`."""
        source, seen, (width, height) = self.source, self._seen, self.size
        rows = max(1, PIXELS_PER_LOOK // width)
        if _form(source) != _form(seen):
            return True
        if rows < height and not thoroughly:
            top = self._row
            self._row = top + rows if top + rows < height else 0
            if isinstance(source, np.ndarray):
                source, seen = source[top : top + rows], seen[top : top + rows]
            else:
                band = 0, top, width, min(height, top + rows)
                source, seen = source.crop(band), seen.crop(band)
        return bool(source.tobytes() != seen.tobytes())

    def catch_up(self) -> bool:
        """Take the source's pixels. Returns whether records must be made again."""
        self._seen = self.source.copy()
        return self.replace(premultiplied(self._seen))


def _form(source: Any) -> object:
    return source.shape if isinstance(source, np.ndarray) else source.size
