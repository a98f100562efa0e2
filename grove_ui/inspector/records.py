"""What has happened lately in the inspected UI: its events and its frames."""

from __future__ import annotations

from collections import deque
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple

from grove_ui.core.passes import TIMED
from grove_ui.core.widget import element_of
from grove_ui.inspector.captions import Secrets, label_of, number

if TYPE_CHECKING:
    from grove_ui.core.event import Event
    from grove_ui.ui import Stats

MOST_EVENTS = 500
MOST_FRAMES = 60
_TIMED = (*TIMED, "render")
_CEILINGS = (1, 2, 4, 8, 16.7, 33.3, 50, 100, 250, 1000)  # milliseconds
_FREQUENT = ("pointer_move", "pointer_enter", "pointer_leave", "pan", "wheel", "render", "reveal")


class LogEntry(NamedTuple):
    key: int
    time: str
    name: str
    target: str
    detail: str


class EventLog:
    def __init__(self, secrets: Secrets) -> None:
        self.entries: deque[LogEntry] = deque(maxlen=MOST_EVENTS)
        self.hears_motion = False
        self._secrets = secrets
        self._keys = count()

    def hear(self, event: Event) -> None:
        if self.hears_motion or event.name not in _FREQUENT:
            target = element_of(event.target)
            time, detail = f"{target.tree.clock.time:.2f}", self._detail(event)
            self.entries.append(
                LogEntry(next(self._keys), time, event.name, label_of(target), detail)
            )

    def _detail(self, event: Event) -> str:
        if any(getattr(w, "is_secret", False) for w in (event.target, *event.target.ancestors())):
            return ""  # neither its value, nor the keys that make it
        if event.value is not None or event.text:
            self._secrets.look()
            return self._secrets.brief(event.text or event.value)
        at = f"{number(round(event.x))}, {number(round(event.y))}" if event.x or event.y else ""
        return f"{event.button or event.key} {at}".strip()


class FrameLog:
    def __init__(self) -> None:
        self._frames: deque[Stats] = deque(maxlen=MOST_FRAMES)
        self.add = self._frames.append

    def graph(self) -> dict[str, Any]:
        """A bar for each frame, in percent of the ceiling, and figures for each pass."""
        rows = [[1000 * frame.seconds.get(name, 0.0) for name in _TIMED] for frame in self._frames]
        totals = [sum(row) for row in rows]
        tallest = sorted(totals or [0.0])[len(totals) * 9 // 10]  # a rare stall is cut off
        ceiling = next((each for each in _CEILINGS if each >= tallest), tallest)
        bars = [[round(min(100.0, 100 * part / ceiling), 1) for part in row] for row in rows]
        columns = [*zip(*rows, strict=True), totals] if rows else [[0.0]] * (len(_TIMED) + 1)
        passes = [
            [name, *(f"{ms:.2f}" for ms in (times[-1], sum(times) / len(times), max(times)))]
            for name, times in zip((*_TIMED, "total"), columns, strict=True)
        ]
        last = self._frames[-1] if rows else None
        counts = last[:4] if last else (0, 0, 0, 0)
        names = ("draw calls", "quads", "bytes sent", "laid out")
        return {
            "bars": [[0.0] * len(_TIMED)] * (MOST_FRAMES - len(bars)) + bars,
            "ceiling": f"{ceiling:.4g} ms",
            "passes": passes,
            "counts": [[name, f"{amount:,}"] for name, amount in zip(names, counts, strict=True)],
        }
