"""The points in a frame at which the parts above the core are called."""

from collections.abc import Callable
from typing import Any
from weakref import WeakSet


class Hook(dict[Callable[..., object], None]):
    """Functions to call, in the order in which they were added. Any may add or remove others."""

    __slots__ = ()

    def add(self, function: Callable[..., object]) -> None:
        self[function] = None

    def discard(self, function: Callable[..., object]) -> None:
        self.pop(function, None)

    def __call__(self, *arguments: Any) -> None:
        for function in tuple(self):
            if function in self:
                function(*arguments)


class Commands:
    """A command such as Save must find all that was typed, in any UI that shares its state."""

    def __init__(self) -> None:
        self.hooks: WeakSet[Hooks] = WeakSet()

    def prepare(self) -> None:
        for hooks in list(self.hooks):
            hooks.finish()


class Hooks:
    """One UI's hooks. core/passes.py calls those of a frame, and so gives their order."""

    def __init__(self) -> None:
        self.tick = Hook()  # in each update, with its seconds; the UI stays busy while it has any
        self.poll = Hook()  # in each update, but the UI may sleep
        self.bound = Hook()  # once bindings are up to date, and before styles are
        self.laid_out = Hook()
        # Once anything at all has changed, and has been laid out and painted:
        self.animate = Hook()
        self.anchor = Hook()
        self.place_overlays = Hook()
        self.review_input = Hook()
        self.settled = Hook()
        # Outside the passes:
        self.before_render = Hook()
        self.before_input = Hook()  # the program may have changed its data since the last update
        self.handled = Hook()  # after each of the host's input events
        self.new_theme = Hook()
        self.finish = Hook()  # end what the user has begun: the screen is going, or see `Commands`
        self.unmount = Hook()  # with the element
        self.new_subject = Hook()  # with the element: see core/subjects.py
        self.reuse = Hook()  # with the arguments of `begin_reuse`: the row must now seem new
        self.event = Hook()  # with each event, before anyone handles it; for tools
