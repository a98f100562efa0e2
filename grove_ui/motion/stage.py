"""Shows what runs do to their widgets.

A longhand that is a cell of the node table moves in a bank, with no Python work per frame. Any
other, and any value that stands still, goes through the widget's style.
"""

from __future__ import annotations

from operator import attrgetter
from typing import TYPE_CHECKING, Any

from grove_ui.motion.blend import is_color
from grove_ui.motion.cell_animations import CellAnimations
from grove_ui.motion.runs import Run
from grove_ui.motion.tracks import KeyframeTrack, lanes_of
from grove_ui.scene.scene import COLUMNS, Scene
from grove_ui.style.properties import DEFAULTS

if TYPE_CHECKING:
    from grove_ui.core.widget import Widget

_by_cause = attrgetter("cause")


class Stage:
    """All the widgets of one UI that have runs."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.actors: dict[Widget, Actor] = {}
        self.moving: dict[Actor, None] = {}
        self.sampled: dict[Actor, None] = {}  # those that move through their style
        self._numbers = CellAnimations(scene.nodes)
        self._colors = CellAnimations(scene.nodes, colors=True)

    def actor(self, widget: Widget) -> Actor:
        if widget not in self.actors:
            self.actors[widget] = Actor(widget, self)
        return self.actors[widget]

    def bank(self, longhand: str) -> CellAnimations:
        return self._colors if is_color(longhand) else self._numbers

    def write_banks(self, now: float) -> None:
        self._numbers.write(now)
        self._colors.write(now)


class Actor:
    """One widget's runs. Call `arrange` after changing them, and when one starts or ends."""

    def __init__(self, widget: Widget, stage: Stage) -> None:
        self.widget = widget
        self.stage = stage
        self.runs: list[Run] = []
        self._seen: dict[str, tuple[Run, KeyframeTrack]] = {}
        self._banked: dict[str, tuple[KeyframeTrack, str, float, float]] = {}
        self._shown: dict[str, Any] = {}

    def own(self, longhand: str) -> Any:
        """The value that the widget has without animation."""
        return self.widget._target.get(longhand, DEFAULTS[longhand])

    def current(self, longhand: str, now: float) -> Any:
        """The value that is seen."""
        if longhand not in self._seen:
            return self.own(longhand)
        run, track = self._seen[longhand]
        return track.at(run.progress(now))

    def arrange(self, now: float) -> None:
        """Decide which run each longhand follows, and by which way it is shown."""
        tracks = {
            track.longhand: (run, track)
            for run in sorted(self.runs, key=_by_cause)
            if run.is_seen(now)
            for track in run.tracks
        }
        self._seen, banked, is_sampled = {}, {}, False
        for longhand, (run, track) in tracks.items():
            own = self.own(longhand)
            track = track.over(own)
            if track.values.count(own) == len(track.values):
                continue
            self._seen[longhand] = run, track
            if run.paused_at is None and not run.has_ended(now) and run.period > 1e-6:
                if self._is_cell(longhand):
                    banked[longhand] = track, run.timing.direction, run.start, run.period
                else:
                    is_sampled = True
        self._bank(banked)
        self.sample(now)
        _enrol(self.stage.sampled, self, is_sampled)
        _enrol(self.stage.moving, self, is_sampled or bool(banked))
        self.widget.is_animated = bool(self.runs)
        if not self.runs:
            self.stage.actors.pop(self.widget, None)

    def sample(self, now: float) -> None:
        """Show the values that no bank writes."""
        shown = {name: self.current(name, now) for name in self._seen if name not in self._banked}
        if shown != self._shown:
            self._shown = shown
            self.widget.show_animated(shown)

    def _is_cell(self, longhand: str) -> bool:
        if longhand == "color":  # children inherit it
            return not (self.widget.takes_children or self.widget.mounted_children)
        return longhand in COLUMNS

    def _bank(self, wanted: dict[str, tuple[KeyframeTrack, str, float, float]]) -> None:
        widget, stage = self.widget, self.stage
        for longhand in self._banked.keys() - wanted.keys():
            stage.bank(longhand).remove((widget, longhand))
            value = widget.computed.get(longhand, DEFAULTS[longhand])
            stage.scene.set_value(widget.scene_index, longhand, value)
        for longhand, motion in wanted.items():
            if self._banked.get(longhand) != motion:
                track, direction, start, period = motion
                lanes = lanes_of(track, direction)
                row = stage.scene.expose(widget.scene_index, longhand)
                stage.bank(longhand).add((widget, longhand), lanes, row, start, period)
                if longhand == "background_color":
                    widget.keep_filled()
        self._banked = wanted


def _enrol(members: dict[Actor, None], actor: Actor, is_member: bool) -> None:
    if is_member:
        members[actor] = None
    else:
        members.pop(actor, None)
