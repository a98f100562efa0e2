"""Whether a row's widgets may show another item, and making them as good as new."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from grove_ui.bindings.state import MISSING
from grove_ui.bindings.values import alike
from grove_ui.tree import styling
from grove_ui.tree.components import layers
from grove_ui.tree.members import widgets_in

if TYPE_CHECKING:
    from grove_ui.templates.model import Template
    from grove_ui.tree.widget import Widget

_IMPOSED = "\0"  # in place of a folder, for a style property that the list has set


def impose(widget: Widget, name: str, value: Any) -> None:
    """Set a style property as part of arranging rows: it does not count as the row's state."""
    if (widget._written or {}).get(name) != (value, _IMPOSED):
        styling.set_style(name, _IMPOSED, widget, value)


class _Written(NamedTuple):
    """What the files say of a widget."""

    bound: frozenset[str]
    props: dict[str, Any]
    classes: tuple[str, ...] | None  # None if they are bound


def _written(widget: Widget) -> _Written:
    templates = [template for template, _ in layers(widget)]
    bound = {name for template in templates for name in template.bound}
    if any(template.bind is not None for template in templates):
        bound.add("value")
    props = {name: prop.default for name, prop in widget._recipe.routes[0].items()}
    for template in reversed(templates):
        props |= template.props
    classes = None if "class" in templates[0].bound else templates[0].classes
    return _Written(frozenset(bound), props, classes)


class Inspector:
    """Compares the rows of one list with their templates."""

    def __init__(self) -> None:
        self.known: dict[Template, _Written] = {}

    def reusable(self, row: Widget) -> list[Widget] | None:
        """A row's widgets, unless one holds something that its item and its file do not say."""
        family, known, owner = [row], self.known, row._origin.owner
        added = row.tree.added
        for widget in family:
            if widget._members:
                family += widgets_in(widget._members)
                if added and any(map(added.__contains__, widget._members)):
                    return None
            maker = widget._origin.owner
            if maker is not owner and maker is not None and maker.look_scope is not None:
                continue  # the inside of a control follows from the control's props
            written = known.get(widget._template)
            if written is None:
                written = known[widget._template] = _written(widget)
            bound, props, classes = written
            if widget._listeners or widget.is_animated:
                return None
            if widget._classes is not classes and classes not in (None, widget._classes):
                return None
            own = widget.own_props
            if not bound.issuperset(own) and _differs(own, bound, props):
                return None
            if widget._written:
                for name, (_, folder) in widget._written.items():
                    if folder is not _IMPOSED and name not in bound:
                        return None
            if widget._inner and _has_state(widget, bound, props):
                return None
        return family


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


def renew(family: list[Widget]) -> None:
    """Have each binding applied again, over any write since, and with no transition."""
    tree = family[0].tree
    frame, queue = tree.frame, tree.reactor.dirty
    for widget in family:
        widget._styled_in = frame
        for binding in widget._bindings:
            binding.value = MISSING
            queue[binding.order] = binding
