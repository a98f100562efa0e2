"""The program's own Pillow images, Surfaces and arrays, which it may change in place."""

from typing import Any

import numpy as np

from grove_ui.scene.atlas import Pixels
from grove_ui.scene.pictures import Bitmap
from grove_ui.scene.pixels import is_surface, premultiplied

# A larger image is compared one band a frame, so that a still one costs little.
PIXELS_PER_LOOK = 2**20


class LiveBitmap(Bitmap):
    def __init__(self, source: Any) -> None:
        super().__init__(self.pixels_of(source))
        self.source = source
        self._remember()
        self._row = 0

    def pixels_of(self, source: Any) -> Pixels:
        return premultiplied(source)

    def differs(self, thoroughly: bool = False) -> bool:
        """Whether the source has changed since `catch_up`."""
        source, seen, (width, height) = _content(self.source), self._seen, self.size
        rows = max(1, PIXELS_PER_LOOK // width)
        if _form(self.source) != self._form:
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
        self._remember()
        return self.replace(self.pixels_of(self.source if is_surface(self.source) else self._seen))

    def _remember(self) -> None:
        self._seen, self._form = _content(self.source).copy(), _form(self.source)


def _content(source: Any) -> Any:
    """A Surface as a view of its rows, which keeps it locked for as long as that is held."""
    if not is_surface(source):
        return source
    try:
        return np.asarray(source.get_view("3" if source.get_bytesize() == 3 else "2")).swapaxes(
            0, 1
        )
    except RuntimeError as error:  # it was the display's, and that has closed
        raise ValueError(str(error)) from None


def _form(source: Any) -> object:
    if is_surface(source):
        palette = source.get_bytesize() == 1 and source.get_palette()
        return source.get_size(), source.get_alpha(), source.get_colorkey(), palette
    return source.shape if isinstance(source, np.ndarray) else source.size
