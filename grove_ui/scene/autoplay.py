"""Keeps the time of the animated pictures that no widget steers, as in a background or a text."""

import math
from collections.abc import Callable, Iterable

from grove_ui.scene.picture_cache import PictureFile
from grove_ui.scene.reels import Timeline

Call = Callable[[], object]


class Autoplayer:
    """All that show one picture are in step. It starts anew whenever it comes into sight."""

    def __init__(self, after: Callable[[float, Call], Call], on_due: Call) -> None:
        self._after, self._on_due = after, on_due
        self._starts: dict[PictureFile, float] = {}
        self._cancel: Call = lambda: None
        self.is_reduced = False  # whether the player has asked for less motion

    def holds(self, timeline: Timeline) -> bool:
        """One that ends still plays, since the program may be waiting for that."""
        return self.is_reduced and timeline.steps == math.inf

    def advance(self, in_sight: Iterable[PictureFile], now: float) -> dict[PictureFile, int]:
        """The frame of each. `on_due` is called when the next one is."""
        self._cancel()
        self._starts = {file: self._starts.get(file, now) for file in in_sight}
        due = {}
        for file, start in self._starts.items():
            assert file.reel
            timeline = file.reel.timeline
            due[file] = (0, math.inf) if self.holds(timeline) else timeline.at(now - start)
        wait = min((left for _, left in due.values()), default=math.inf)
        if wait < math.inf:
            self._cancel = self._after(wait, self._on_due)
        return {file: frame for file, (frame, _) in due.items()}
