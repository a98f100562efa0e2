"""`widget.animate(...)`, and the handle that it returns."""

from __future__ import annotations

from _thread import get_ident
from collections.abc import Callable, Generator, Mapping
from typing import TYPE_CHECKING, Any, Protocol

from grove_ui.core.styling import absolute, set_style
from grove_ui.core.tree import Element, Tree
from grove_ui.document.source import Source
from grove_ui.errors import Diagnostic
from grove_ui.motion.runs import Cause, Run
from grove_ui.motion.stage import Stage
from grove_ui.motion.tracks import KeyframeTrack, between, tracks_of
from grove_ui.style.properties import expand
from grove_ui.style.sheets import Keyframes, SheetReader
from grove_ui.style.timing import TIMING_KEYS, animation_fields, to_animation
from grove_ui.style.types import Animation

if TYPE_CHECKING:
    from grove_ui.motion.stage import Actor

_FILL_MODES = "none", "forwards", "backwards", "both"


class Player(Protocol):
    """What a playback needs of the `Animator`, which describes each method."""

    tree: Tree
    stage: Stage

    def keyframes(self, name: str) -> Keyframes: ...
    def start(self, actor: Actor, run: Run) -> None: ...
    def stop(self, actor: Actor, run: Run) -> None: ...
    def pause(self, actor: Actor, run: Run, paused: bool) -> None: ...
    def finish(self, actor: Actor, run: Run) -> None: ...
    def arrange(self, actor: Actor) -> None: ...


class Playback:
    """An animation that the program started. Awaiting it tells whether it got to its end."""

    needs_no_task = True  # when a handler returns it, as `lambda: widget.animate(...)` does

    def __init__(
        self, animator: Player, actor: Actor, run: Run, on_end: Callable[[], object] | None
    ) -> None:
        self._animator = animator
        self._actor = actor
        self._run = run
        self._on_end = on_end
        self._is_complete = False
        self._waiting: list[Callable[[], object]] = []
        run.on_end = self._ended

    @property
    def done(self) -> bool:
        """Whether it has ended or been cancelled."""
        return self._run.is_over

    def pause(self) -> None:
        self._set_paused(True)

    def resume(self) -> None:
        self._set_paused(False)

    def finish(self) -> None:
        """Jump to the end."""
        if not self.done:
            self._animator.finish(self._actor, self._run)

    def cancel(self) -> None:
        """Take its effect away, without `on_end`. The widget shows its own values again."""
        if self._run in self._actor.runs:
            self._animator.stop(self._actor, self._run)
            self._animator.arrange(self._actor)

    def __await__(self) -> Generator[Any, None, bool]:
        import asyncio

        if not self.done:
            ended = asyncio.Event()
            self._waiting.append(ended.set)
            yield from ended.wait().__await__()
        return self._is_complete

    def _set_paused(self, paused: bool) -> None:
        if not self.done:
            self._animator.pause(self._actor, self._run, paused)
            self._animator.arrange(self._actor)

    def _ended(self, is_complete: bool) -> None:
        self._is_complete = is_complete
        for wake in self._waiting:
            wake()
        if is_complete and self._on_end is not None:
            self._animator.tree.carry_on(self._on_end())


def animate(
    animator: Player,
    element: Element,
    animation: Any = None,
    *,
    on_end: Callable[[], object] | None = None,
    **options: Any,
) -> Playback:
    """Play keyframes, or move style properties to new values. Raises ValueError."""
    tree = animator.tree
    if get_ident() != tree.thread:
        raise RuntimeError("animate() must be called on the UI's thread; use ui.post")
    fields = animation_fields(animation) if isinstance(animation, str) else {"name": ""}
    fields |= {key: options.pop(key) for key in TIMING_KEYS if key in options}
    if animation is None and str(fields.get("fill", "none")) not in _FILL_MODES:
        options["fill"] = fields.pop("fill")  # a path's colour
    timing = to_animation(fields)
    if (animation is None) == (not options):
        raise TypeError("animate() takes either keyframes or style properties")
    goals: dict[str, Any] = {}
    for name, raw in options.items():
        goals.update(expand(name, raw, tree.theme.tokens, element.template.folder))
    keyframes = None if animation is None else _keyframes(animator, element, animation, timing)

    tree.passes.rebuild()
    actor = animator.stage.actor(element)
    goals = {longhand: absolute(element, longhand, goal) for longhand, goal in goals.items()}
    tracks: tuple[KeyframeTrack, ...] = tuple(
        between(longhand, actor.current(longhand, tree.clock.time), goal, timing.easing)
        for longhand, goal in goals.items()
    )
    if keyframes is None:
        timing = timing._replace(fill="backwards")
    else:
        tracks = tracks_of(keyframes, timing.easing, tree.theme)
    run = Run(Cause.PROGRAM, timing, tracks, tree.clock.time)
    run.keyframes = keyframes
    playback = Playback(animator, actor, run, on_end)
    _make_way(animator, actor, run)
    animator.start(actor, run)
    if element.is_mounted:
        animator.arrange(actor)
    for name, raw in options.items():
        set_style(name, element.template.folder, element, raw)
    if not element.is_mounted:
        playback.finish()
    return playback


def _keyframes(animator: Player, element: Element, given: Any, timing: Animation) -> Keyframes:
    if isinstance(given, str):
        return animator.keyframes(timing.name)
    frames = (
        {str(at): frame for at, frame in given.items()} if isinstance(given, Mapping) else given
    )
    source = Source("", {"frames": frames})
    source.folder = element.template.folder
    problems: list[Diagnostic] = []
    reader = SheetReader(source, problems)
    keyframes = reader.keyframes(source.data, "frames")
    reader.check(animator.tree.theme, animator.tree.assets)
    if problems:
        raise ValueError("; ".join(problem.message for problem in problems))
    return keyframes


def _make_way(animator: Player, actor: Actor, new: Run) -> None:
    """Take the new run's longhands from the program's earlier runs, and end those left empty."""
    taken = {track.longhand for track in new.tracks}
    for run in [run for run in actor.runs if run.cause is Cause.PROGRAM]:
        run.tracks = [track for track in run.tracks if track.longhand not in taken]
        if not run.tracks:
            animator.stop(actor, run)
