"""The UI that a control is in, as far as a control may know it."""

from _thread import get_ident
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from grove_ui.bindings.reader import Reader
from grove_ui.core.adding import adopt
from grove_ui.core.committing import history_of
from grove_ui.core.event import cue
from grove_ui.core.hooks import Hook
from grove_ui.core.tree import Tree
from grove_ui.core.widget import Widget, element_of, set_up, widget_of
from grove_ui.errors import suggest
from grove_ui.input.actions import Actions
from grove_ui.input.router import Router
from grove_ui.input.traits import listens
from grove_ui.templates.model import PROGRAM, STOCK, TOOLKIT

if TYPE_CHECKING:
    from grove_ui.model.history import UndoHistory

S = TypeVar("S")
Cancel = Callable[[], object]


class UIContext:
    """What all the controls of one UI share: its window, its clock and its input."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._router = tree.service(Router)
        self._shared: dict[Any, Any] = {}
        hooks = tree.hooks
        self._moments: dict[str, Hook] = {
            "tick": hooks.tick,
            "update": hooks.poll,
            "input": hooks.before_input,
            "layout": hooks.laid_out,
            "change": hooks.settled,
            "finish": hooks.finish,
            "actions": self._router.actions.changed,
            **self._router.hooks,
        }

    def shared(self, make: Callable[["UIContext"], S]) -> S:
        """This UI's one instance of a class, made on first use by calling it with the context."""
        if make not in self._shared:
            self._shared[make] = make(self)
        found: S = self._shared[make]
        return found

    def create(self, type: str | Callable[[], Widget], **properties: Any) -> Any:
        """A new widget of a class, or a stock or registered type, whatever a layout calls so."""
        tree = self._tree
        if isinstance(type, str):
            scope = TOOLKIT if STOCK + type in tree.document.types else PROGRAM
            widget = tree.builder.build(tree.builder.blank(type, scope), tree.context, None).widget
        else:
            adopt(tree, element_of(widget := type()))
        set_up(widget, properties)
        return widget

    def rebuild(self) -> None:
        """Run the bindings that are due, so that `if` and `for` have made their widgets."""
        self._tree.passes.rebuild()

    def show_menu(
        self,
        owner: Widget,
        point: tuple[float, float],
        commands: Sequence[tuple[str, Callable[[], Any] | None]],
    ) -> None:
        """Open a menu of labels. The chosen one's function is called once the focus is back.

        The menu closes if the widget that it is for leaves the UI or is disabled.
        """
        options = [
            {"label": label, "value": at, "disabled": function is None}
            for at, (label, function) in enumerate(commands)
        ]
        menu = self.create("menu", options=options, opens_on="none")
        functions = {at: function for at, (_, function) in enumerate(commands) if function}

        def is_usable() -> bool:
            return owner.is_mounted and owner.is_enabled

        def perform(at: int) -> None:
            if is_usable():
                functions[at]()

        menu.on("change", lambda event: self.post(partial(perform, event.value)))
        menu.show(point)
        menu.add_until_closed()
        menu.watch("change", lambda: is_usable() or menu.close())

    def cue(self, name: str) -> None:
        """Announce a moment that the theme may have a sound for, such as "focus"."""
        cue(self._tree, name)

    @property
    def size(self) -> tuple[float, float]:
        """The window's, in logical pixels."""
        return self._tree.size

    @property
    def scale(self) -> float:
        return self._tree.scale

    @property
    def locale(self) -> str:
        return self._tree.reactor.translator.locale

    def translate(self, key: str, english: str, **arguments: Any) -> str:
        """A control's own words: the program's message of this key, or else `english`."""
        reactor, default = self._tree.reactor, english.format(**arguments)
        reader = Reader.once(reactor)
        return str(reactor.translator.translate(reader, key, {**arguments, "default": default}))

    @property
    def history(self) -> "UndoHistory":
        """The same as `ui.history`."""
        return history_of(self._tree)

    # Time.

    @property
    def time(self) -> float:
        """The seconds that `update` has been given so far."""
        return self._tree.clock.time

    @property
    def is_ui_thread(self) -> bool:
        return get_ident() == self._tree.thread

    def post(self, function: Callable[[], object]) -> None:
        """Call a function in the next update. Safe from any thread."""
        self._tree.clock.post(function)

    def after(self, seconds: float, function: Callable[[], object]) -> Cancel:
        """Call a function later, while the UI may sleep. Returns what cancels that."""
        return self._tree.clock.after(seconds, function)

    def watch(self, moment: str, function: Callable[..., object]) -> Cancel:
        """Call a function at each moment of one kind. Returns what ends that."""
        if moment not in self._moments:
            raise ValueError(f"there is no moment '{moment}'{suggest(moment, self._moments)}")
        if moment == "actions":
            self._tree.hooks.poll.add(self._router.actions.refresh)  # the state may change them
        self._moments[moment].add(function)
        return lambda: self._moments[moment].discard(function)

    # Input.

    @property
    def focused(self) -> Widget | None:
        current = self._router.focus_keeper.current
        return widget_of(current)

    def focus(self, widget: Widget, cause: str = "program") -> bool:
        """Focus a widget, or the first in it that takes focus. `cause` becomes `event.value`."""
        return self._router.focus(element_of(widget), cause)

    @property
    def shows_ring(self) -> bool:
        """Whether the player is getting about by keys or pad."""
        return self._router.shows_ring

    def is_reachable(self, widget: Widget) -> bool:
        """Whether a widget is shown, and not behind a modal."""
        return self._router.focus_keeper.is_exposed(element_of(widget))

    @property
    def hovered(self) -> Widget | None:
        """The innermost widget under the mouse, even if it is disabled."""
        hovered = self._router.hovered
        return widget_of(hovered)

    @property
    def pointer(self) -> tuple[float, float] | None:
        """Where the mouse is, while it is in the window."""
        return self._router.pointer.position

    def widget_at(self, x: float, y: float) -> Widget | None:
        found = self._router.element_at(x, y)
        return widget_of(found)

    def is_held(self, key: str) -> bool:
        """Whether a key, or a button such as "pad_a", is down."""
        return any(chord.key == key for chord in self._router.buttons.chords.values())

    @property
    def is_dragging(self) -> bool:
        """Whether a payload is being carried."""
        return self._router.drag is not None

    @property
    def is_typing(self) -> bool:
        """Whether a field is taking text."""
        return self._router.editing is not None

    def take_typing(self, widget: Widget, box: Sequence[float] | None) -> None:
        """Send `text` events to the focused widget, with an input method beside a box in it.

        None ends that, as losing the focus does.
        """
        router, element = self._router, element_of(widget)
        if box is not None and router.focus_keeper.current is element:
            x, y, _, _ = widget.bounds
            router.start_editing(element, (x + box[0], y + box[1], box[2], box[3]))
        elif router.editing is element:
            router.stop_editing()

    @property
    def clipboard(self) -> str:
        return self._router.platform.get_clipboard()

    @clipboard.setter
    def clipboard(self, text: str) -> None:
        self._router.platform.set_clipboard(text)

    def is_heard(self, widget: Widget, event: str) -> bool:
        """Whether a widget has a handler or a listener for an event."""
        return listens(element_of(widget), (event,))

    @property
    def device(self) -> str | None:
        """Where the last press came from: "mouse", "touch", "keyboard" or "pad"."""
        return self._router.device

    @property
    def pad_name(self) -> str:
        return self._router.pad_name

    @property
    def actions(self) -> Actions:
        """The same as `ui.input.actions`."""
        return self._router.actions
