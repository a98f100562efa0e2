"""The path of one longhand through an animation."""

from bisect import bisect_right
from functools import lru_cache
from typing import Any, NamedTuple

from grove_ui.core.styling import absolute
from grove_ui.core.tree import Element
from grove_ui.motion.blend import blend, bounds, is_color, premultiplied
from grove_ui.motion.cell_animations import Lane, Waveform
from grove_ui.motion.curves import ease
from grove_ui.scene.scene import COLUMNS
from grove_ui.style.sheets import Keyframes
from grove_ui.style.theme import Theme
from grove_ui.style.types import Easing

OWN = object()  # where a keyframe is missing: the value that the widget has without animation


class KeyframeTrack(NamedTuple):
    longhand: str
    offsets: tuple[float, ...]  # from 0 to 1
    values: tuple[Any, ...]
    easings: tuple[Easing, ...]  # from each value to the next

    def over(self, own: Any, element: Element) -> "KeyframeTrack":
        """The track for an element whose own value is `own`."""
        name = self.longhand
        values = [own if value is OWN else absolute(element, name, value) for value in self.values]
        return KeyframeTrack(name, self.offsets, tuple(values), self.easings)

    def at(self, progress: float) -> Any:
        if progress >= 1:
            return self.values[-1]
        index = bisect_right(self.offsets, progress) - 1
        start, end = self.offsets[index : index + 2]
        amount = ease(self.easings[index], (progress - start) / (end - start))
        return blend(self.longhand, self.values[index], self.values[index + 1], amount)


def between(longhand: str, first: Any, last: Any, easing: Easing) -> KeyframeTrack:
    return KeyframeTrack(longhand, (0.0, 1.0), (first, last), (easing,))


@lru_cache(maxsize=256)
def tracks_of(keyframes: Keyframes, easing: Easing, theme: Theme) -> tuple[KeyframeTrack, ...]:
    """A track for each longhand that any keyframe sets."""
    stops: dict[str, dict[float, tuple[Any, Easing]]] = {}
    for frame in keyframes:
        for longhand, value in frame.declarations.resolve(theme).items():
            known = stops.setdefault(longhand, {0.0: (OWN, easing), 1.0: (OWN, easing)})
            known[frame.offset] = value, frame.easing or easing
    tracks = []
    for longhand, known in stops.items():
        offsets = tuple(sorted(known))
        values, easings = zip(*map(known.__getitem__, offsets), strict=True)
        tracks.append(KeyframeTrack(longhand, offsets, values, easings[:-1]))
    return tuple(tracks)


def numbers_of(value: Any) -> tuple[float, ...]:
    """The cells of a value in the node table."""
    return value if isinstance(value, tuple) else (value,)


@lru_cache(maxsize=1024)
def lanes_of(track: KeyframeTrack, direction: str) -> tuple[Lane, ...]:
    """A lane for each cell of a longhand in the node table, as if for the first row."""
    longhand = track.longhand
    rows = map(premultiplied if is_color(longhand) else numbers_of, track.values)
    lanes = []
    for cell, values in enumerate(zip(*rows, strict=True), COLUMNS[longhand]):
        first, span = 0.0, 1.0
        if len(values) == 2:  # so that all with this easing share one curve
            first, span, values = values[0], values[1] - values[0], (0.0, 1.0)
        shape = Waveform(track.offsets, values, track.easings, direction)
        lanes.append(Lane(cell, shape, first, span, *bounds(longhand)))
    return tuple(lanes)
