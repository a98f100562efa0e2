"""Keeps the time of the animated pictures that no widget steers, as in a background or a text."""

import math
from collections.abc import Callable, Iterable

from grove_ui.scene.picture_cache import PictureFile

Call = Callable[[], object]


class Projector:
    """All that show one picture are in step. It starts anew whenever it comes into sight."""

    def __init__(self, after: Callable[[float, Call], Call], on_due: Call) -> None:
        self._after, self._on_due = after, on_due
        self._starts: dict[PictureFile, float] = {}
        self._cancel: Call = lambda: None

    def advance(self, in_sight: Iterable[PictureFile], now: float) -> dict[PictureFile, int]:
        """The frame of each. `on_due` is called when the next one is."""
        self._cancel()
        self._starts = {file: self._starts.get(file, now) for file in in_sight}
        due = {f: f.reel.timeline.at(now - start) for f, start in self._starts.items() if f.reel}
        wait = min((left for _, left in due.values()), default=math.inf)
        if wait < math.inf:
            self._cancel = self._after(wait, self._on_due)
        return {file: frame for file, (frame, _) in due.items()}
