"""The base of every control."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, cast

from grove_ui.authoring.context import Cancel, UIContext
from grove_ui.authoring.control_element import ControlElement
from grove_ui.authoring.graphics import Graphics
from grove_ui.authoring.measuring import Size
from grove_ui.bindings.values import explain
from grove_ui.core.committing import edits_of, place_behind
from grove_ui.core.event import Event
from grove_ui.core.subjects import Subjects, binding_of
from grove_ui.core.tree import Element, Tree
from grove_ui.core.widget import TypedWidget, Widget, element_of, reached_from
from grove_ui.input.router import Router

if TYPE_CHECKING:
    from grove_ui.model.location import Location


class Control(TypedWidget, element=ControlElement, refines=True):
    """A widget whose class holds its behaviour. It has a look in a file, paints itself, or both."""

    takes_focus = True
    layout_defaults: ClassVar[Mapping[str, Any]] = {"flex_shrink": 0.0}  # any rule overrides them
    look_names: ClassVar[Mapping[str, Any]] = {}  # what its look reads beside props, at first
    part_roles: ClassVar[Mapping[str, str]] = {}  # for screen readers; "" passes over a part

    shows_refusals = False  # whether it tells the user of a value that `bind` could not write
    records_commits = True  # False keeps them out of `ui.history`, as for a view's arrangement
    seals_parts = False  # True keeps layouts from hearing of its parts, which show what is private

    _grove_measures = _grove_paints = False
    _grove_reported: frozenset[str] = frozenset()  # the keys at which `report` has a mistake

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        measure, paint = cls.measure, cls.paint
        cls._grove_measures = callable(measure) and measure is not Control.measure
        cls._grove_paints = callable(paint) and paint is not Control.paint

    if TYPE_CHECKING:

        @property
        def _element(self) -> ControlElement: ...
        @property
        def _tree(self) -> Tree: ...

    else:  # these are read often, and so run no Python
        _element = property(element_of)
        _tree = property(attrgetter("_grove_element.tree"))

    @property
    def _router(self) -> Router:
        return self._tree.service(Router)

    @property
    def context(self) -> UIContext:
        """The UI that it is in."""
        return self._tree.service(UIContext)

    # Hooks.

    def sync(self) -> None:
        """Derive states and look names from the props. Called on mounting and on each change."""

    def mounted(self) -> None:
        self.sync()

    def changed(self, name: str) -> None:
        self.sync()

    def restyled(self) -> None:
        """Its computed style is there for the first time, or has changed."""

    def refresh(self) -> None:
        """Called once before the next layout, after `request_refresh`. Its parts are up to date."""

    def request_refresh(self) -> None:
        """Have `refresh`, `measure` and `paint` called."""
        if (element := self._element).is_mounted:
            element.tree.to_refresh[element] = None

    def measure(self, width: float) -> Size:
        """The size of what it paints, within `width` if it can be. That may be 0 or infinite."""
        return Size(0.0, 0.0)

    def paint(self, graphics: Graphics) -> None:
        """Draw. Called after a change to its props, states, style or size."""

    def request_paint(self) -> None:
        if (element := self._element).is_mounted:
            element.request_paint()

    def subject_changed(self) -> None:
        """It now stands for something else: forget what belonged to the record or item before.

        A list has given its row to another item; or, once `check_subject` has been called, its
        `value` is bound to another place.
        """

    def check_subject(self) -> None:
        """Have `subject_changed` called from now on, and at once if the change is not yet seen."""
        element = self._element
        if element.is_mounted and not element.is_leaving:
            element.tree.service(Subjects).check(element)

    def state_changed(self, name: str, on: bool) -> None:
        """A state that selectors test was switched, by input or by `set_state`."""

    @property
    def has_own_state(self) -> bool:
        """Whether it remembers more than its props say, so that a list must not reuse it."""
        return False

    # Edits.

    def begin_edit(self) -> None:
        """Make one edit of all that it commits until `end_edit`. A press needs no such call."""
        if self.is_mounted:
            edits_of(self._element).begin(self._element)

    def end_edit(self) -> None:
        """Send `commit` now, if the edit has changed the value."""
        if self._element.is_built:
            edits_of(self._element).end(self._element)

    @property
    def bound_place(self) -> Location | None:
        """Where `bind` leads now, if it has one."""
        binding = binding_of(self._element) if self.is_mounted else None
        place = binding and binding.name == "bind" and place_behind(self._element, binding)
        return place.location if place else None

    def place_of(self, prop: str) -> Location | None:
        """Where a new value of a prop belongs: in the place that it reads, or else in the prop.

        None if it is worked out by an expression, or if the layout may not write there.
        """
        from grove_ui.model.location import Location

        if (binding := binding_of(self._element, prop)) is None:
            return Location(self, prop)
        place = place_behind(self._element, binding)
        return place.location if place and place.is_open else None

    def ask(self, name: str, value: Any, **details: Any) -> str | None:
        """Send an event that handlers can `refuse`. Returns the reason, or None if none did."""
        reasons: list[str] = []
        self.emit(name, value, refuse=lambda reason="": reasons.append(str(reason)), **details)
        return next(iter(reasons), None)

    # Its look.

    def publish(self, **names: Any) -> None:
        """Give some of `look_names` new values."""
        if (look := self._element.look) is not None:
            known = look.scope.names
            for name, value in names.items():
                if known.get(name) != value:
                    look.scope.set(name, value)

    def name_assigned(self, name: str, value: Any) -> None:
        """A handler or a `bind` in its look wrote one of `look_names`. ValueError refuses it."""
        self.publish(**{name: value})

    def parts(self, name: str) -> list[Widget]:
        """Each mounted widget that its look marks `part: name`, such as the rows of a `for`."""
        element = self._element
        found, pending = [], list(reversed(element.mounted_children))
        owners: set[Element | None] = {
            element
        }  # its parts may lie inside those of a control in its look
        while pending:
            part = pending.pop()
            if part.part_owner in owners and not part.is_leaving:
                if part.part_owner is element and part.part_name == name:
                    found.append(cast(Widget, reached_from(element, part)))
                owners.add(part)
                pending += reversed(part.mounted_children)
        return found

    def part_index(self, name: str, event: Event) -> int | None:
        """Which of the parts of this name an event came through."""
        path = {event.target, *event.target.ancestors()}
        return next((i for i, part in enumerate(self.parts(name)) if part in path), None)

    def report(self, problem: str | None, key: str = "type") -> None:
        """List a mistake in `ui.errors`, at this key of the widget. None says that it is mended."""
        if problem is not None or key in self._grove_reported:  # a binding's error there stays
            self._grove_reported = self._grove_reported - {key} | ({key} if problem else set())
            self._element.report(key, problem)

    # Calls that end when it is unmounted.

    def start_timer(self, name: str, seconds: float, function: Callable[[], object]) -> None:
        """Call a function later, in place of any that was waiting under this name."""
        self.stop_timer(name)
        self._until_unmounted(name, lambda: self._tree.clock.after(seconds, function))

    def stop_timer(self, name: str) -> None:
        self._end(name)

    def watch(self, moment: str, function: Callable[..., object]) -> Cancel:
        """As `context.watch`. Asking for the same again changes nothing.

        An exception in the function is listed in `ui.errors`.
        """

        def guarded(*arguments: Any) -> None:
            try:
                function(*arguments)
            except Exception as error:  # it may read the program's objects, which can raise
                self._tree.problems.report(self._element, f"on_{moment}", explain(error), error)

        return self._until_unmounted(
            (moment, function), lambda: self.context.watch(moment, guarded)
        )

    def listen(self, widget: Widget, event: str, function: Callable[[Event], object]) -> Cancel:
        """Hear another widget's event. Asking for the same again changes nothing."""

        def begin() -> Cancel:
            widget.on(event, function)
            return lambda: widget.off(event, function)

        return self._until_unmounted((element_of(widget), event, function), begin)

    def _until_unmounted(self, key: Hashable, begin: Callable[[], Cancel]) -> Cancel:
        element = self._element
        if element.is_mounted:
            undo = element.undo = element.undo or {}
            if key not in undo:
                undo[key] = begin()
        return lambda: self._end(key)

    def _end(self, key: Hashable) -> None:
        if (undo := self._element.undo) and (cancel := undo.pop(key, None)):
            cancel()

    # Input.

    @property
    def is_rtl(self) -> bool:
        return self._element.computed.get("direction") == "rtl"

    def step_of(self, event: Event, vertical: bool) -> int:
        """For `navigate`: 1 toward the end of a row or column, -1 toward its start, else 0."""
        return int(event.dy if vertical else -event.dx if self.is_rtl else event.dx)

    def grab_input(self, on: bool) -> None:
        """While it has the focus, take every press as a `chord` event, and nothing else."""
        router, element = self._router, self._element
        if on or router.grabber is element:
            router.grab(element if on else None)

    # Screen readers.

    @property
    def aria_name(self) -> str:
        """What a screen reader calls it."""
        return str(self.aria_label or self._element.props.get("text") or self.tooltip)

    @property
    def aria_focus(self) -> Widget | None:
        """The part that a reader should take for focused, while the focus is in the control."""
        return None

    def describe(self, widget: Widget) -> Mapping[str, Any]:
        """More to tell a reader of itself or of one of its parts or rows, by AccessKit's names."""
        return {}
