"""Whether a row's widgets may show another item, and making them as good as new."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from grove_ui.bindings.state import MISSING
from grove_ui.bindings.values import alike
from grove_ui.core import styling
from grove_ui.core.components import layers
from grove_ui.core.members import widgets_in
from grove_ui.core.widget import Widget

if TYPE_CHECKING:
    from grove_ui.templates.model import Template

_IMPOSED = "\0"  # in place of a folder, for a style property that the list has set


def impose(widget: Widget, name: str, value: Any) -> None:
    """Set a style property as part of arranging rows: it does not count as the row's state."""
    if (widget._written or {}).get(name) != (value, _IMPOSED):
        styling.set_style(name, _IMPOSED, widget, value)


class Written(NamedTuple):
    """What the files say of a widget."""

    bound: frozenset[str]
    props: dict[str, Any]
    classes: tuple[str, ...] | None  # None if they are bound


def _written(widget: Widget) -> Written:
    templates = [template for template, _ in layers(widget)]
    bound = {name for template in templates for name in template.bound}
    if any(template.bind is not None for template in templates):
        bound.add("value")
    props = {name: prop.default for name, prop in widget._recipe.routes[0].items()}
    for template in reversed(templates):
        props |= template.props
    classes = None if "class" in templates[0].bound else templates[0].classes
    return Written(frozenset(bound), props, classes)


class RowContents:
    """A row's widgets, each beside what the files say of it. Good until any come or go."""

    __slots__ = ("_checks", "_followers", "_is_extended", "_keepers", "_order", "_widgets")

    def __init__(self, row: Widget, known: dict[Template, Written]) -> None:
        tree, owner = row.tree, row.part_owner
        self._order = row._order
        self._widgets = [row]
        self._checks: list[tuple[Widget, Written]] = []
        for widget in self._widgets:
            self._widgets += widgets_in(widget._members)
            maker = widget.part_owner
            # The inside of a control follows from the control's props.
            if maker is owner or maker is None or maker.look_scope is None:
                if widget._template not in known:
                    known[widget._template] = _written(widget)
                self._checks.append((widget, known[widget._template]))
        # A text field, say, has a caret and an undo history that are not props.
        self._keepers = [w for w in self._widgets if hasattr(type(w), "has_own_state")]
        self._followers = [
            w for w in self._widgets if type(w).subject_changed is not Widget.subject_changed
        ]
        self._is_extended = bool(tree.added) and any(w in tree.added for w in self._widgets)

    @property
    def is_current(self) -> bool:
        """A row's drawing order is dropped whenever a widget in it comes or goes."""
        row = self._widgets[0]
        return row._order is self._order and (self._order is not None or not row._members)

    def is_plain(self) -> bool:
        """Whether the row holds nothing that its item and its file do not say."""
        for widget, (bound, props, classes) in self._checks:
            if widget._listeners or widget.is_animated:
                return False
            if widget._classes is not classes and classes not in (None, widget._classes):
                return False
            own = widget.own_props
            if own and not bound.issuperset(own) and _differs(own, bound, props):
                return False
            if written := widget._written:
                for name in written:
                    if written[name][1] is not _IMPOSED and name not in bound:
                        return False
            if widget._inner and _has_state(widget, bound, props):
                return False
        if self._keepers and any(widget.has_own_state for widget in self._keepers):
            return False
        return not self._is_extended

    def renew(self) -> None:
        """Have each binding applied again, over any write since, and with no transition."""
        tree = self._widgets[0].tree
        frame, queue = tree.frame, tree.reactor.dirty
        for widget in self._followers:
            widget.subject_changed()
        for widget in self._widgets:
            widget._styled_in = frame
            styles: Any = widget._written or ()
            for binding in widget._bindings:
                name = binding.name
                if name not in styles or styles[name][0] is not binding.value:
                    binding.value = MISSING
                    queue[binding.order] = binding


def _differs(values: dict[str, Any], bound: frozenset[str], props: dict[str, Any]) -> bool:
    for name, value in values.items():
        written = props.get(name, value)
        if value is written or name in bound:
            continue
        if not (value == written if isinstance(value, int | float) else alike(value, written)):
            return True
    return False


def _has_state(instance: Widget, bound: frozenset[str], props: dict[str, Any]) -> bool:
    for origin in instance._inner:
        if origin.state and not alike(origin.state.state, origin.state._initial):
            return True
        if origin.scope is not instance.look_scope and _differs(origin.scope.names, bound, props):
            return True
    return False
