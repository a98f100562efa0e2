"""Starts and ends runs: from styles, from widgets coming and going, and from the program."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from grove_ui.core.event import emit
from grove_ui.core.tree import Element
from grove_ui.motion.blend import can_blend
from grove_ui.motion.curves import ease
from grove_ui.motion.runs import Cause, Run
from grove_ui.motion.stage import Actor, Stage
from grove_ui.motion.tracks import OWN, KeyframeTrack, between, tracks_of
from grove_ui.style.declarations import unknown_animation
from grove_ui.style.properties import DEFAULTS, SIDE_COLORS
from grove_ui.style.sheets import Keyframes
from grove_ui.style.types import Animation, Transition

if TYPE_CHECKING:
    from grove_ui.core.tree import Tree
    from grove_ui.motion.playback import Playback

Values = Mapping[str, Any]
_ANNOUNCED = (Cause.ANIMATION, Cause.ENTER, Cause.PROGRAM)
_FROM_STYLE = (Cause.ANIMATION, Cause.TRANSITION, Cause.ENTER)


class Animator:
    """The motion of one UI. While nothing that is shown moves, it takes no part in a frame."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.stage = Stage(tree.scene)
        self._reduced = False
        self._cascade, self._document = tree.cascade, tree.document
        self._root_style = tree.root_style  # which is new whenever `vw` and `rem` may be
        self._ended: dict[Actor, None] = {}  # those that wait to be arranged: see `finish`
        self._checked_order: int | None = None  # when it was last asked whether motion is in view
        self._has_enters = False  # whether any widget has had an `enter`
        self._returning: list[Element] = []  # reused widgets, which enter once they are restyled
        tree.hooks.animate.add(self._write)
        tree.hooks.unmount.add(self.clear)
        tree.hooks.reuse.add(self._replay)

    @property
    def reduced(self) -> bool:
        """Changes are immediate, and keyframes stand still."""
        return self._reduced

    @reduced.setter
    def reduced(self, on: object) -> None:
        self._reduced = bool(on)
        for actor in list(self.stage.actors.values()):
            for run in actor.runs:
                self._schedule(actor, run)
            self.arrange(actor)

    def restyled(self, element: Element, old: Values, new: Values, is_new: bool) -> None:
        actor = self.stage.actors.get(element)
        if new.get("exit"):
            element.forbid_reuse()
        self._has_enters |= bool(new.get("enter"))
        # A screen is complete in its first frame, and a theme or a reload changes it at once.
        is_sudden = self._reduced or self._is_outdated()
        enters = is_new and not is_sudden and new.get("enter") and self._appears(element)
        changes = {} if is_new or is_sudden else _transitions(old, new)
        if not (actor or enters or changes or new.get("animation")):
            return
        if actor and not (enters or changes or actor.heeds(old, new)):
            return
        actor = self.stage.actor(element)
        if not is_new:
            self._retarget(actor, old, changes)
        if enters and not any(run.cause is Cause.ENTER for run in actor.runs):
            for timing in new["enter"]:
                fill = "both" if timing.fill in ("forwards", "both") else "backwards"
                self.start(actor, self._keyframed(actor, Cause.ENTER, timing._replace(fill=fill)))
        self._follow_animations(actor, new.get("animation", ()))
        self.arrange(actor)

    def leave(self, element: Element, done: Callable[[], None]) -> bool:
        if self._reduced or not element.is_shown:
            return False
        actor, now = self.stage.actor(element), self.tree.clock.time
        runs = [
            self._keyframed(actor, Cause.EXIT, timing._replace(fill="both"))
            for timing in element.computed["exit"]
        ]
        for run in runs:  # it may be half way in, so it leaves from where it is
            run.tracks = [
                track._replace(values=(actor.current(track.longhand, now), *track.values[1:]))
                if track.values[0] is OWN
                else track
                for track in run.tracks
            ]
            self.start(actor, run)
        max(runs, key=lambda run: run.end).on_end = lambda is_complete: (
            done() if is_complete else None
        )
        self.arrange(actor)
        return True

    def animate(self, element: Element, *args: Any, **kwargs: Any) -> Playback:
        from grove_ui.motion.playback import animate

        return animate(self, element, *args, **kwargs)

    def keyframes(self, name: str) -> Keyframes:
        """Raises ValueError if neither the layout nor the theme has them."""
        in_layout, in_theme = self.tree.document.animations, self.tree.theme.animations
        found: Keyframes | None = in_layout.get(name) or in_theme.get(name)
        if found is None:
            raise ValueError(unknown_animation(name, [*in_layout, *in_theme]))
        return found

    def start(self, actor: Actor, run: Run) -> None:
        if run.cause not in _FROM_STYLE:  # which `_replay` sees to
            actor.element.forbid_reuse()
        actor.runs.append(run)
        self._schedule(actor, run)

    def stop(self, actor: Actor, run: Run) -> None:
        """Take a run away, wherever it has got to."""
        actor.runs.remove(run)
        _conclude(run, is_complete=False)

    def pause(self, actor: Actor, run: Run, paused: bool) -> None:
        run.set_paused(paused, self.tree.clock.time)
        self._schedule(actor, run)

    def finish(self, actor: Actor, run: Run) -> None:
        """Bring a run to its end, and say so."""
        run.is_over = True
        # An `animation` stays listed, or the next restyle would play it again.
        if run.cause is Cause.ANIMATION:  # its widget often goes, or is reused, in this very frame
            self._ended[actor], self.tree.moved = None, True
            self.tree.hooks.bound.add(self._arrange_ended)
        else:
            if not run.is_seen(self.tree.clock.time):
                actor.runs.remove(run)
            self.arrange(actor)
        _conclude(run, is_complete=True)
        if run.cause in _ANNOUNCED and actor.element.is_mounted and not actor.element.is_leaving:
            emit(actor.element, "animation_end", run.timing.name or None)

    def arrange(self, actor: Actor) -> None:
        self._ended.pop(actor, None)
        actor.arrange(self.tree.clock.time)
        self._checked_order = None
        self.tree.moved = True

    def _arrange_ended(self) -> None:
        self.tree.hooks.bound.discard(self._arrange_ended)
        for actor in list(self._ended):
            self.arrange(actor)

    def _is_outdated(self) -> bool:
        """Whether this frame brings a new theme or a reload."""
        return self._cascade is not self.tree.cascade or self._document is not self.tree.document

    def _appears(self, element: Element) -> bool:
        """Whether it came after the screen did, and not in a row that was only scrolled to."""
        tree, links = self.tree, (element, *element.ancestors())
        is_scrolled_to = False in map(tree.refilled.get, links)
        return tree.root.styled_in != tree.clock.frame and not is_scrolled_to

    def _keyframed(self, actor: Actor, cause: Cause, timing: Animation) -> Run:
        run = Run(cause, timing, (), self.tree.clock.time)
        self._look_up(actor, run)
        return run

    def _look_up(self, actor: Actor, run: Run) -> None:
        problem = None
        try:
            run.keyframes = self.keyframes(run.timing.name)
        except ValueError as error:  # a name from a binding or from Python
            run.keyframes, problem = (), str(error)
        if problem or self.tree.problems.current:
            self.tree.problems.report(actor.element, run.cause.name.lower(), problem)
        run.tracks = tracks_of(run.keyframes, run.timing.easing, self.tree.theme)

    def _follow_animations(self, actor: Actor, wanted: Sequence[Animation]) -> None:
        """As in CSS, one that is still named carries on, with its new timing."""
        spare = [run for run in actor.runs if run.cause is Cause.ANIMATION]
        if [run.timing for run in spare] == list(wanted):
            return
        for timing in wanted:
            run = next((run for run in spare if run.timing.name == timing.name), None)
            if run is None:
                run = Run(Cause.ANIMATION, timing, (), self.tree.clock.time)
            else:
                spare.remove(run)
                actor.runs.remove(run)
                run.retime(timing)
                run.is_over = run.is_over and run.end <= self.tree.clock.time
            run.set_paused(timing.paused, self.tree.clock.time)
            self._look_up(actor, run)
            self.start(actor, run)
        for run in spare:
            self.stop(actor, run)

    def _retarget(self, actor: Actor, old: Values, changes: Mapping[str, Transition]) -> None:
        """Start transitions, and drop the motion towards any value that is no longer wanted."""
        now = self.tree.clock.time
        led: set[str] = set()  # already on the way to the new value
        abandoned: dict[str, tuple[KeyframeTrack, float]] = {}  # with how far each had got
        for run in [run for run in actor.runs if run.keyframes is None]:
            stale = [track for track in run.tracks if track.values[-1] != actor.own(track.longhand)]
            abandoned |= {track.longhand: (track, run.progress(now)) for track in stale}
            run.tracks = [track for track in run.tracks if track not in stale]
            led.update(track.longhand for track in run.tracks)
            if not run.tracks:
                self.stop(actor, run)
        for longhand in changes.keys() - led:
            _, duration, easing, delay = changes[longhand]
            first, last = old.get(longhand, DEFAULTS[longhand]), actor.own(longhand)
            if first is None and longhand in SIDE_COLORS:
                first = old.get("border_color")
            if longhand in abandoned:
                track, progress = abandoned[longhand]
                first = track.at(progress)
                if last == track.values[0] and easing.curve != "spring":
                    # Going back takes only as long as the way it had come.
                    duration *= min(1.0, abs(ease(track.easings[0], progress)))
            if duration + delay > 0 and first != last and can_blend(longhand, first, last):
                timing = Animation("", duration, easing, delay, fill="backwards")
                tracks = [between(longhand, first, last, easing)]
                self.start(actor, Run(Cause.TRANSITION, timing, tracks, now))

    def _schedule(self, actor: Actor, run: Run) -> None:
        if run.cancel_timer is not None:
            run.cancel_timer()
        if run.cause is Cause.ANIMATION or run.timing.iterations == math.inf:
            run.is_still = self._reduced
        elif self._reduced:
            run.retime(run.timing._replace(duration=0.0, delay=0.0))
        wait = run.next_change(self.tree.clock.time) - self.tree.clock.time
        if wait != math.inf:
            run.cancel_timer = self.tree.clock.after(wait, lambda: self._reach(actor, run))

    def _reach(self, actor: Actor, run: Run) -> None:
        """It is time for a run to start or to end."""
        if run.has_ended(self.tree.clock.time):
            self.finish(actor, run)
        else:
            self._schedule(actor, run)
            self.arrange(actor)

    def clear(self, element: Element) -> None:
        """Stop all that a widget is playing or holding."""
        if actor := self.stage.actors.get(element):
            for run in actor.runs.copy():
                self.stop(actor, run)
            self.arrange(actor)

    def _replay(self, row: Element, is_new_item: bool) -> None:
        """A row is getting another item. As in a new row, animations start and nothing eases."""
        actors, enters = self.stage.actors, is_new_item and self._has_enters
        if not (actors or enters):
            return
        for element in row.walk() if row.mounted_children else (row,):
            if enters and element.base.get("enter"):
                self._returning.append(element)
            if actor := actors.get(element):
                for run in actor.runs.copy():
                    if run.cause is Cause.ANIMATION:
                        run.rewind(self.tree.clock.time)
                        self._schedule(actor, run)
                    elif run.cause in _FROM_STYLE:
                        self.stop(actor, run)
                self.arrange(actor)

    def _tick(self, dt: float) -> None:
        for actor in self.stage.sampled:
            actor.sample(self.tree.clock.time)
        self.tree.moved = True

    def _write(self) -> None:
        """Last in a frame, since restyling a widget overwrites its cells."""
        tree, stage = self.tree, self.stage
        while self._returning:
            if (element := self._returning.pop()).is_mounted:
                self.restyled(element, element.base, element.base, True)
        if self._is_outdated() or self._root_style is not tree.root_style:
            self._cascade, self._document = tree.cascade, tree.document
            self._root_style = tree.root_style
            for actor in list(stage.actors.values()):
                for run in actor.runs:
                    if run.cause is Cause.ANIMATION:
                        self._look_up(actor, run)
                self.arrange(actor)
        if self._checked_order != tree.order_version:
            self._checked_order = tree.order_version
            if not any(actor.element.is_shown for actor in stage.moving):
                tree.hooks.tick.discard(self._tick)
            elif self._tick not in tree.hooks.tick:
                tree.hooks.tick.add(self._tick)
                self._tick(0.0)
        if self._tick in tree.hooks.tick:
            stage.write_cells(tree.clock.time)


def _transitions(old: Values, new: Values) -> dict[str, Transition]:
    """The transition of each longhand that has one and has changed."""
    if "none" in (old.get("display"), new.get("display")):
        return {}
    return {
        longhand: transition
        for transition in new.get("transition", ())
        for longhand in transition.longhands
        if old.get(longhand, DEFAULTS[longhand]) != new.get(longhand, DEFAULTS[longhand])
    }


def _conclude(run: Run, is_complete: bool) -> None:
    if run.cancel_timer is not None:
        run.cancel_timer()
    on_end, run.on_end, run.is_over = run.on_end, None, True
    if on_end is not None:
        on_end(is_complete)
