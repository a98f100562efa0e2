"""A stack of layouts in one window, which share their state and actions."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary, ref

from grove_ui.bindings.budget import SLOW_ACTION
from grove_ui.bindings.calls import StockAction
from grove_ui.core.widget import element_of
from grove_ui.errors import suggest
from grove_ui.input import events
from grove_ui.live import LiveFile
from grove_ui.ui import UI

if TYPE_CHECKING:
    from grove_ui.core.event import Event
    from grove_ui.document.assets import StrPath

MOST_SCREENS = 64
TRANSITION_SECONDS = 0.2
# The side from which a screen slides in, as fractions of the window. With (0, 0) it fades in.
TRANSITIONS = {
    "fade": (0, 0),
    "slide": (1, 0),
    "slide_up": (0, 1),
    "none": None,
}
_POINTER = (events.PointerMove, events.PointerButton, events.Wheel, events.Touch, events.FileDrop)


class Screen(NamedTuple):
    ui: UI
    modal: bool = False
    transition: str = "fade"


class Passage(NamedTuple):
    """A transition that is under way."""

    shown: list[UI]  # the screens in view once it has ended
    # Each moving screen, with where it starts and ends: -1 is yet to come, 0 in place, 1 gone.
    moves: list[tuple[UI, float, float]]
    away: tuple[int, int]  # from `TRANSITIONS`

    def show(self, progress: float) -> None:
        eased = 1 - (1 - progress) ** 3
        for ui, start, end in self.moves:
            distance = start + (end - start) * eased
            if any(self.away):
                x, y = (-distance * n * side for n, side in zip(self.away, ui.size, strict=True))
                ui.tree.root.show_animated({"translate": (x, y)})
            else:
                ui.tree.root.show_animated({"opacity": 1 - abs(distance)})


class Screens:
    """Only the top screen gets input. Those under a modal one stay in view, and live."""

    def __init__(self, first: UI) -> None:
        self.top = first
        self.shown = [first]  # back to front
        self.rearranged = False  # since it was last drawn
        # The owner sets these: to take an event before the UI, to hear of each one after the UI
        # has had it, and to answer a layout's `quit`.
        self.intercept: Callable[[events.InputEvent], bool] = lambda event: False
        self.overhear: Callable[[events.InputEvent, bool], None] = lambda event, used: None
        self.on_quit: Callable[[], None] = lambda: None
        self._home = first  # never closed: other threads may hold it, to `post`
        self.carry_on = first.tree.carry_on
        self._stack = [Screen(first)]
        self._alive = [first]  # the stack, and those that have left it but are not yet closed
        self._passage: Passage | None = None
        self._progress = 0.0  # of the passage, from 0 to 1; negative before its first update
        self._listening = first  # the screen that last got input
        self._pads: dict[int, events.PadAdded] = {}
        self._pointer: events.PointerMove | None = None
        self._platform = first.platform
        self._size: tuple[float, float, float | None] = (*first.size, first.scale)
        _OWNERS[first.tree] = ref(self)
        for name, action in _ACTIONS.items():
            first.tree.reactor.actions.setdefault(name, action)

    def push(self, path: StrPath, modal: bool = False, transition: str = "fade") -> UI:
        """Open a layout over the others. One with a mistake raises LayoutError instead."""
        if len(self._stack) >= MOST_SCREENS:
            raise ValueError(f"too many screens are open: the limit is {MOST_SCREENS}")
        screen = self._open(path, modal, transition)
        self._rearrange([*self._stack, screen], transition, forward=True)
        return screen.ui

    def replace(self, path: StrPath, modal: bool | None = None, transition: str = "fade") -> UI:
        """Open a layout in place of the top one, and as modal as that was, unless told."""
        modal = self._stack[-1].modal if modal is None else modal
        screen = self._open(path, modal, transition)
        self._rearrange([*self._stack[:-1], screen], transition, forward=True)
        return screen.ui

    def pop(self, transition: str | None = None) -> None:
        """Close the top screen, the way it came unless told. The last one stays."""
        transition = _checked(transition or self._stack[-1].transition)
        if len(self._stack) > 1:
            self._rearrange(self._stack[:-1], transition, forward=False)

    def __len__(self) -> int:
        return len(self._stack)

    def __iter__(self) -> Iterator[UI]:
        return (screen.ui for screen in self._stack)

    def __getitem__(self, index: int) -> UI:
        return self._stack[index].ui

    def _like_first(self, path: StrPath) -> UI:
        first = self._home
        is_watched = first.tree.service(LiveFile).watcher is not None
        ui = UI(path, first.size, first.scale, watch=is_watched, share=first)
        ui.wake, ui.on_cue, ui.inspectable = first.wake, first.on_cue, first.inspectable
        return ui

    def _open(self, path: StrPath, modal: bool, transition: str) -> Screen:
        transition = _checked(transition)
        ui = self._like_first(self._found(path))
        ui.platform, ui.pixel_art = self._platform, self.pixel_art
        ui.resize(*self._size)
        for pad in self._pads.values():
            ui.handle(pad)
        self._alive.append(ui)
        _OWNERS[ui.tree] = ref(self)
        return Screen(ui, bool(modal), transition)

    def _found(self, path: StrPath) -> StrPath:
        """A name that leads to no file is tried beside the top layout, as a handler's is."""
        assets, top = self.top.tree.assets, self.top.path
        if top and isinstance(path, str | Path) and not assets.peek(assets.resolve(path)):
            beside = assets.resolve(path, str(Path(top).parent))
            if assets.peek(beside):
                return beside
        return path

    def _in_view(self) -> list[UI]:
        covers = [index for index, screen in enumerate(self._stack) if not screen.modal]
        return [screen.ui for screen in self._stack[max(covers, default=0) :]]

    def _rearrange(self, stack: list[Screen], transition: str, forward: bool) -> None:
        """A handler may be running, so closing and input wait for the next `update`."""
        self._end_passage()
        before, self._stack = self._in_view(), stack
        after, self.top, self.rearranged = self._in_view(), stack[-1].ui, True
        self.shown, away = after, TRANSITIONS[transition]
        if away and not self.top.reduced_motion:
            far = 1.0 if forward else -1.0
            moves = [(ui, -far, 0.0) for ui in after if ui not in before]
            moves += [(ui, 0.0, far) for ui in before if ui not in after]
            self.shown = list(dict.fromkeys(before + after if forward else after + before))
            self._passage, self._progress = Passage(after, moves, away), -1.0
            self._passage.show(0.0)

    def _travel(self, passage: Passage, dt: float) -> None:
        first = self._progress < 0  # that `dt` is mostly the time that loading took
        self._progress = 0.0 if first else self._progress + dt / TRANSITION_SECONDS
        if self._progress < 1:
            passage.show(self._progress)
        else:
            self._end_passage()

    def _end_passage(self) -> None:
        if self._passage:
            for ui, _, _ in self._passage.moves:
                ui.tree.root.show_animated(None)
            self.shown, self._passage, self.rearranged = self._passage.shown, None, True

    def _hand_over(self) -> None:
        """Move input to the new top screen. The old one will see no releases, so it lets go."""
        previous, self._listening = self._listening, self.top
        if previous.inspector:
            previous.inspector.move_to(self.top)
        previous.handle(events.FocusLost())
        previous.handle(events.PointerLeft())
        self._platform.stop_text_input()
        self._platform.set_cursor("default")
        if self._pointer:
            self.top.handle(self._pointer)
        if previous.input.device:  # a player with a pad keeps pad prompts, and the focus ring
            self.top.input.note_press(previous.input.device, previous.input.pad_name)
            self.top.input.focus_keeper.show_ring(previous.input.shows_ring)

    def _retire(self) -> None:
        for ui in [ui for ui in self._alive if ui not in self.shown and ui not in self]:
            if ui is not self._home and not ui.tree.reactor.busy:  # async actions get to finish
                self._alive.remove(ui)
                ui.close()
            elif ui.path is not None:
                ui.load(None)

    # The rest is the part of a UI's interface that hosts use, applied to the whole stack.

    @property
    def platform(self) -> events.Platform:
        return self._platform

    @platform.setter
    def platform(self, platform: events.Platform) -> None:
        self._platform = platform
        for ui in self._alive:
            ui.platform = platform

    @property
    def pixel_art(self) -> bool:
        return self.top.pixel_art

    @pixel_art.setter
    def pixel_art(self, on: bool) -> None:
        for ui in self._alive:
            ui.pixel_art = on

    @property
    def wants_pointer(self) -> bool:
        return self._stack[-1].modal or self.top.wants_pointer

    @property
    def sleep_time(self) -> float:
        if self._passage or any(ui.tree.reactor.busy for ui in self._alive):
            return 0.0
        return min(ui.sleep_time for ui in self.shown)

    @property
    def needs_draw(self) -> bool:
        return self.rearranged or any(ui.needs_draw for ui in self.shown)

    def handle(self, event: events.InputEvent) -> bool:
        if self._listening is not self.top:
            self._hand_over()
        if isinstance(event, events.PadAdded | events.PadRemoved):
            self._pads.pop(event.device, None)
            if isinstance(event, events.PadAdded):
                self._pads[event.device] = event
            for ui in self._alive:
                ui.handle(event)
            used = False
        else:
            if isinstance(event, events.PointerMove | events.PointerLeft):
                self._pointer = event if isinstance(event, events.PointerMove) else None
            blocked = self._stack[-1].modal and isinstance(event, _POINTER)
            used = self.intercept(event) or self.top.handle(event) or blocked
        self.overhear(event, used)
        return used

    def resize(self, width: float, height: float, scale: float | None = None) -> None:
        self._size = width, height, scale
        for ui in self._alive:
            ui.resize(width, height, scale)

    def update(self, dt: float) -> None:
        if len(self._alive) == 1:
            self.top.update(dt)
            return
        if self._listening is not self.top:
            self._hand_over()
        if self._passage:
            self._travel(self._passage, dt)
        self._retire()
        for ui in self._alive.copy():
            ui.update(dt)
        if self.top.tree.clock.frame == 0:  # it has just opened; any that it opens wait a frame
            self.top.update(0)

    def to_draw(self) -> list[UI]:
        """Those in view, back to front, for a caller that is about to draw them."""
        if self._passage and self._progress <= 0:  # styling drops the offset
            self.top.tree.settle()
            self._passage.show(0.0)
        self.rearranged = False
        return self.shown

    def unwind(self) -> None:
        """Close all but the first UI, which belongs to whoever made it."""
        self._rearrange([Screen(self._home)], "none", forward=False)
        self._listening = self._home
        while len(self._alive) > 1:
            self._alive.pop().close()

    def close(self) -> None:
        while self._alive:
            self._alive.pop().close()


def screens_of(event: Event) -> Screens:
    """The stack that an event came from. The UIs of several windows may share actions."""
    owner = _OWNERS.get(element_of(event.current).tree)
    if owner is None or (screens := owner()) is None:
        raise ValueError("only a UI in an App or a host has screens")
    return screens


def beside_layout(name: str, event: Event) -> str:
    element = element_of(event.current)
    return element.tree.assets.resolve(name, element.template.folder)


def _push(path: str, modal: bool = False, transition: str = "fade", *, event: Event) -> None:
    screens_of(event).push(beside_layout(path, event), modal, transition)


def _replace(
    path: str, modal: bool | None = None, transition: str = "fade", *, event: Event
) -> None:
    screens_of(event).replace(beside_layout(path, event), modal, transition)


def _pop(transition: str | None = None, *, event: Event) -> None:
    screens_of(event).pop(transition)


def _quit(*, event: Event) -> None:
    screens_of(event).on_quit()


_OWNERS: WeakKeyDictionary[object, ref[Screens]] = WeakKeyDictionary()  # by tree
_ACTIONS = {
    "push": StockAction(_push, SLOW_ACTION),
    "replace": StockAction(_replace, SLOW_ACTION),
    "pop": StockAction(_pop, 0),
    "quit": StockAction(_quit, 0),
}


def _checked(transition: str) -> str:
    if transition not in TRANSITIONS:
        advice = suggest(transition, TRANSITIONS) or f"; use {', '.join(TRANSITIONS)}"
        raise ValueError(f"unknown transition {str(transition)[:40]!r}{advice}")
    return transition
