"""Shows what runs do to their widgets.

A longhand that is a cell of the node table is moved by NumPy, with no Python work per frame. Any
other, and any value that stands still, goes through the widget's style.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import Any

from grove_ui.bounded import BoundedDict
from grove_ui.core.styling import absolute
from grove_ui.core.tree import Element
from grove_ui.motion.blend import is_color
from grove_ui.motion.cell_animations import CellAnimations, Lane
from grove_ui.motion.runs import Run
from grove_ui.motion.tracks import KeyframeTrack, lanes_of
from grove_ui.scene.scene import COLUMNS, NODE_WIDTH, Scene
from grove_ui.style.gradients import GradientColor
from grove_ui.style.properties import DEFAULTS
from grove_ui.style.relative import Relative

_REMEMBERED = 1024
_BASES = "animation", "font_size", "color"  # keyframes may be in `em` or `currentColor`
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
        # Like widgets share their tracks, which are slow to hash. So these go by identity, and keep
        # each track alive beside its result.
        self._paths: dict[int, tuple[Any, Any, KeyframeTrack | None]] = BoundedDict(_REMEMBERED)
        self._lanes: dict[Any, tuple[Any, Sequence[Lane]]] = BoundedDict(_REMEMBERED)

    def actor(self, element: Element) -> Actor:
        if element not in self.actors:
            self.actors[element] = Actor(element, self)
        return self.actors[element]

    def path(self, track: KeyframeTrack, element: Element) -> KeyframeTrack | None:
        """A track with the element's own values filled in, or None if it goes nowhere."""
        own = element.base.get(track.longhand, DEFAULTS[track.longhand])
        if own is None:
            own = absolute(element, track.longhand, None)
        known = self._paths.get(id(track))
        if known is None or known[1] != own:
            path = track.over(own, element)
            known = track, own, None if path.values.count(own) == len(path.values) else path
            if Relative not in map(type, track.values):
                self._paths[id(track)] = known
        return known[2]

    def lanes(self, path: KeyframeTrack, direction: str) -> Sequence[Lane]:
        key = id(path), direction
        if key not in self._lanes:
            self._lanes[key] = path, lanes_of(path, direction)
        return self._lanes[key][1]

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
        value = self.element.base.get(longhand, DEFAULTS[longhand])
        return absolute(self.element, longhand, None) if value is None else value

    def current(self, longhand: str, now: float) -> Any:
        """The value that is seen."""
        if longhand not in self._seen:
            return self.own(longhand)
        run, track = self._seen[longhand]
        return track.at(run.progress(now))

    def arrange(self, now: float) -> None:
        """Decide which run each longhand follows, and by which way it is shown."""
        element, stage, runs = self.element, self.stage, self.runs
        seen, as_cells, shown, is_sampled = {}, {}, {}, False
        taken: set[str] = set()
        for run in sorted(runs, key=_by_cause)[::-1] if len(runs) > 1 else runs:
            if not run.is_seen(now):
                continue
            period = run.period
            is_moving = run.paused_at is None and not run.has_ended(now) and period > 1e-6
            for track in run.tracks:
                longhand = track.longhand
                path = None if longhand in taken else stage.path(track, element)
                taken.add(longhand)
                if path is not None:
                    seen[longhand] = run, path
                    if is_moving and self._is_cell(path):
                        as_cells[longhand] = path, run.timing.direction, run.start, period
                    else:
                        shown[longhand] = path.at(run.progress(now))
                        is_sampled |= is_moving
        self._seen = seen
        if as_cells or self._as_cells:
            self._move_cells(as_cells)
        self._show(shown)
        _enrol(stage.sampled, self, is_sampled)
        _enrol(stage.moving, self, is_sampled or bool(as_cells))
        element.is_animated = bool(runs)
        element.in_motion = frozenset([track.longhand for run in runs for track in run.tracks])
        if not runs:
            stage.actors.pop(element, None)

    def heeds(self, old: Mapping[str, Any], new: Mapping[str, Any]) -> bool:
        """Whether any of its runs rests on a value that has changed."""
        return any(old.get(name) != new.get(name) for name in (*_BASES, *self.element.in_motion))

    def sample(self, now: float) -> None:
        """Show the values that are not moved as cells."""
        sampled = (name for name in self._seen if name not in self._as_cells)
        self._show({name: self.current(name, now) for name in sampled})

    def _show(self, values: dict[str, Any]) -> None:
        if values != self._shown:
            self._shown = values
            self.element.show_animated(values)

    def _is_cell(self, path: KeyframeTrack) -> bool:
        if path.longhand == "color":  # children inherit it
            element = self.element
            if GradientColor in map(type, (*path.values, element.base.get("color"))):
                return False
            return not (element.takes_children or element.mounted_children or element.extra_nodes)
        return path.longhand in COLUMNS

    def _move_cells(self, wanted: dict[str, tuple[KeyframeTrack, str, float, float]]) -> None:
        element, stage = self.element, self.stage
        for longhand in self._as_cells.keys() - wanted.keys():
            stage.cells_of(longhand).remove((element, longhand))
            value = element.computed.get(longhand, DEFAULTS[longhand])
            stage.scene.settle_value(element.scene_index, longhand, value)
        for longhand, motion in wanted.items():
            if longhand not in self._as_cells:
                stage.scene.expose(element.scene_index, longhand)
                if longhand == "background_color":
                    element.keep_filled()
            elif self._as_cells[longhand] == motion:
                continue
            track, direction, start, period = motion
            lanes, row = stage.lanes(track, direction), element.scene_index * NODE_WIDTH
            stage.cells_of(longhand).add((element, longhand), lanes, row, start, period)
        self._as_cells = wanted


def _enrol(members: dict[Actor, None], actor: Actor, is_member: bool) -> None:
    if is_member:
        members[actor] = None
    else:
        members.pop(actor, None)
