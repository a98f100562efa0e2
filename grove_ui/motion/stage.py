"""Shows what runs do to their widgets.

A longhand that is a cell of the node table is moved by NumPy, with no Python work per frame. Any
other, and any value that stands still, goes through the widget's style.
"""

from __future__ import annotations

from operator import attrgetter
from typing import Any

from grove_ui.core.tree import Element
from grove_ui.motion.blend import is_color
from grove_ui.motion.cell_animations import CellAnimations
from grove_ui.motion.runs import Run
from grove_ui.motion.tracks import KeyframeTrack, lanes_of
from grove_ui.scene.scene import COLUMNS, Scene
from grove_ui.style.properties import DEFAULTS

_by_cause = attrgetter("cause")


class Stage:
    """All the widgets of one UI that have runs."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.actors: dict[Element, Actor] = {}
        self.moving: dict[Actor, None] = {}
        self.sampled: dict[Actor, None] = {}  # those that move through their style
        self._numbers = CellAnimations(scene.nodes)
        self._colors = CellAnimations(scene.nodes, colors=True)

    def actor(self, element: Element) -> Actor:
        if element not in self.actors:
            self.actors[element] = Actor(element, self)
            element.forbid_reuse()
        return self.actors[element]

    def cells_of(self, longhand: str) -> CellAnimations:
        return self._colors if is_color(longhand) else self._numbers

    def write_cells(self, now: float) -> None:
        self._numbers.write(now)
        self._colors.write(now)


class Actor:
    """One widget's runs. Call `arrange` after changing them, and when one starts or ends."""

    def __init__(self, element: Element, stage: Stage) -> None:
        self.element = element
        self.stage = stage
        self.runs: list[Run] = []
        self._seen: dict[str, tuple[Run, KeyframeTrack]] = {}
        self._as_cells: dict[str, tuple[KeyframeTrack, str, float, float]] = {}
        self._shown: dict[str, Any] = {}

    def own(self, longhand: str) -> Any:
        """The value that the widget has without animation."""
        return self.element.base.get(longhand, DEFAULTS[longhand])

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
        self._seen, as_cells, is_sampled = {}, {}, False
        for longhand, (run, track) in tracks.items():
            own = self.own(longhand)
            track = track.over(own, self.element)
            if track.values.count(own) == len(track.values):
                continue
            self._seen[longhand] = run, track
            if run.paused_at is None and not run.has_ended(now) and run.period > 1e-6:
                if self._is_cell(longhand):
                    as_cells[longhand] = track, run.timing.direction, run.start, run.period
                else:
                    is_sampled = True
        self._move_cells(as_cells)
        self.sample(now)
        _enrol(self.stage.sampled, self, is_sampled)
        _enrol(self.stage.moving, self, is_sampled or bool(as_cells))
        self.element.is_animated = bool(self.runs)
        if not self.runs:
            self.stage.actors.pop(self.element, None)

    def sample(self, now: float) -> None:
        """Show the values that are not moved as cells."""
        shown = {name: self.current(name, now) for name in self._seen if name not in self._as_cells}
        if shown != self._shown:
            self._shown = shown
            self.element.show_animated(shown)

    def _is_cell(self, longhand: str) -> bool:
        if longhand == "color":  # children inherit it
            element = self.element
            return not (element.takes_children or element.mounted_children or element.extra_nodes)
        return longhand in COLUMNS

    def _move_cells(self, wanted: dict[str, tuple[KeyframeTrack, str, float, float]]) -> None:
        element, stage = self.element, self.stage
        for longhand in self._as_cells.keys() - wanted.keys():
            stage.cells_of(longhand).remove((element, longhand))
            value = element.computed.get(longhand, DEFAULTS[longhand])
            stage.scene.set_value(element.scene_index, longhand, value)
        for longhand, motion in wanted.items():
            if self._as_cells.get(longhand) != motion:
                track, direction, start, period = motion
                lanes = lanes_of(track, direction)
                row = stage.scene.expose(element.scene_index, longhand)
                stage.cells_of(longhand).add((element, longhand), lanes, row, start, period)
                if longhand == "background_color":
                    element.keep_filled()
        self._as_cells = wanted


def _enrol(members: dict[Actor, None], actor: Actor, is_member: bool) -> None:
    if is_member:
        members[actor] = None
    else:
        members.pop(actor, None)
