"""Whether a row's widgets may show another item, and making them as good as new."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from grove_ui.authoring.control import Control
from grove_ui.bindings.state import MISSING
from grove_ui.bindings.values import alike
from grove_ui.core.prop import OWN
from grove_ui.core.tree import Element

if TYPE_CHECKING:
    from grove_ui.templates.model import Template


class Written(NamedTuple):
    """What the files say of a widget."""

    bound: frozenset[str]
    props: dict[str, Any]
    classes: tuple[str, ...] | None  # None if they are bound


def _written(element: Element) -> Written:
    templates = element.templates
    bound = {name for template in templates for name in template.bound}
    if any(template.bind is not None for template in templates):
        bound.add("value")
    props = {name: prop.default for name, prop in element.resolved.routes[0].items()}
    for template in reversed(templates):
        props |= template.props
    classes = None if "class" in templates[0].bound else templates[0].classes
    return Written(frozenset(bound), props, classes)


def _overrides(element: Element, hook: str) -> bool:
    cls = type(element.behaviour)
    return issubclass(cls, Control) and getattr(cls, hook) is not getattr(Control, hook)


class RowContents:
    """A row's widgets, each beside what the files say of it. Good until any come or go."""

    __slots__ = ("_checks", "_elements", "_followers", "_is_extended", "_keepers", "_order")

    def __init__(self, row: Element, known: dict[Template, Written]) -> None:
        tree, owner = row.tree, row.part_owner
        self._order = row.order
        self._elements = [row]
        self._checks: list[tuple[Element, Written]] = []
        for element in self._elements:
            self._elements += element.built_children
            maker = element.part_owner
            # The inside of a control follows from the control's props.
            if maker is owner or maker is None or maker.look is None:
                if element.template not in known:
                    known[element.template] = _written(element)
                self._checks.append((element, known[element.template]))
        # A text field, say, has a caret and an undo history that are not props.
        self._keepers = [w for w in self._elements if _overrides(w, "has_own_state")]
        self._followers = [w for w in self._elements if _overrides(w, "subject_changed")]
        self._is_extended = bool(tree.added) and any(w in tree.added for w in self._elements)

    @property
    def is_current(self) -> bool:
        """A row's drawing order is dropped whenever a widget in it comes or goes."""
        row = self._elements[0]
        return row.order is self._order and (self._order is not None or not row.members)

    def is_plain(self) -> bool:
        """Whether the row holds nothing that its item and its file do not say."""
        for element, (bound, props, classes) in self._checks:
            if element.listeners and not element.is_reusable:
                return False
            if element.is_animated or element.leaving:
                return False
            if element.classes is not classes and classes not in (None, element.classes):
                return False
            own = element.props
            if own and not bound.issuperset(own) and _differs(own, bound, props):
                return False
            if element.inline and not bound.issuperset(element.inline):
                return False
            if element.inner and _has_state(element, bound, props):
                return False
        if self._keepers and any(element.behaviour.has_own_state for element in self._keepers):
            return False
        return not self._is_extended

    def renew(self) -> None:
        """Have each binding applied again, over any write since."""
        tree = self._elements[0].tree
        queue = tree.reactor.dirty
        for element in self._followers:
            element.subject_changed()
        for element in self._elements:
            if not (element.is_reusable or isinstance(element.behaviour, Control)):
                element.subject_changed()  # a text or an image, which may be playing
            styles: Any = element.inline or ()
            for binding in element.bindings:
                name = binding.name
                if name not in styles or styles[name][0] is not binding.value:
                    binding.value = MISSING
                    queue[binding.order] = binding


def _differs(values: dict[str, Any], bound: frozenset[str], props: dict[str, Any]) -> bool:
    for key, value in values.items():
        name = key.removeprefix(OWN)
        written = props.get(name, value)
        if value is written or name in bound:
            continue
        if not (value == written if isinstance(value, int | float) else alike(value, written)):
            return True
    return False


def _has_state(instance: Element, bound: frozenset[str], props: dict[str, Any]) -> bool:
    for context in instance.inner:
        if context.state and not context.state.is_as_declared:
            return True
        if context is not instance.look and _differs(context.scope.names, bound, props):
            return True
    return False
