"""Pictures that have frames: where each one's pixels come from, and when each is shown."""

import math
from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import NamedTuple

from grove_ui.scene.atlas import Pixels
from grove_ui.scene.pixels import check_size

MOST_FRAMES = 10_000  # of one animation in a file
MOST_PIXELS = 2**31  # of all its frames
_SLACK = 1e-7  # seconds, since a timer may be due a rounding error before its frame is


def check_frames(count: int, size: tuple[int, int]) -> None:
    check_size(*size)
    if count > MOST_FRAMES:
        raise ValueError(f"it has more than the limit of {MOST_FRAMES:,} frames")
    if count * math.prod(size) > MOST_PIXELS:
        raise ValueError(f"its frames are over the limit of {MOST_PIXELS:,} pixels in all")


class Timeline(NamedTuple):
    ends: Sequence[float]  # when each frame ends, in ticks from the start of the first
    rate: float = 1000.0  # ticks a second
    steps: float = math.inf  # how many frames are shown, with repeats, before it stops

    @classmethod
    def even(cls, count: int, fps: float) -> "Timeline":
        return cls(range(1, count + 1), fps)

    @property
    def last(self) -> int:
        """The frame that it stops on."""
        return (-1 if self.steps == math.inf else int(self.steps) - 1) % len(self.ends)

    def first(self, count: int | None) -> "Timeline":
        """With only so many of its frames."""
        ends = self.ends[:count]
        return Timeline(ends, self.rate, max(1, self.steps * len(ends) / len(self.ends)))

    def at(self, seconds: float, first: int = 0) -> tuple[int, float]:
        """The frame that is due, and the seconds that it has left: infinity once all is over."""
        ends = self.ends
        ticks = (ends[first - 1] if first else 0) + (seconds + _SLACK) * self.rate
        laps, ticks = divmod(ticks, ends[-1])
        index = bisect_right(ends, ticks)
        if laps * len(ends) + index >= self.steps:
            return self.last, math.inf
        return index, (ends[index] - ticks) / self.rate + _SLACK


class Reel(NamedTuple):
    """An animated file, or a sprite in a sheet, which may well have one frame."""

    timeline: Timeline
    pixels: Callable[[int], Pixels]  # of a frame, on any thread. Raises ValueError

    @property
    def length(self) -> int:
        return len(self.timeline.ends)
