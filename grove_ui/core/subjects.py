"""Tells a widget when it has come to stand for something else: another record, or another item.

A widget's *subject* is the place that its `value` is bound to. `bind: notes[at].text` has a new one
when `at` changes, even if both notes hold the same text, so comparing values cannot tell.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from grove_ui.bindings.values import same
from grove_ui.core.components import layer_of

if TYPE_CHECKING:
    from grove_ui.bindings import Binding
    from grove_ui.core.tree import Tree
    from grove_ui.core.widget import Widget

Place = list[tuple[Any, Any]]  # an object and a field or key of it, then any further keys


def binding_of(widget: Widget, name: str = "value") -> Binding | None:
    """What gives a prop its value. Where that only passes a component's prop on, the caller's."""
    names = (name, "bind") if name == "value" else (name,)
    binding = next((each for each in widget._bindings if each.name in names), None)
    for layer in range(len(widget._inner) + 1):
        template, origin = layer_of(widget, layer)
        is_bind = name == "value" and template.bind is not None
        expression = template.bind.expression if is_bind else template.bound.get(name)  # type: ignore[union-attr]
        if expression is not None:
            prop, owner = expression.name, origin.owner
            is_prop = owner is not None and prop in owner._recipe.routes[origin.layer]
            if is_prop and expression.field is None and owner is not widget:
                return binding_of(owner, prop) or binding  # type: ignore[arg-type]
            break
    return binding


def _place(binding: Binding) -> Place:
    """Read a binding afresh, and say where its value is."""
    binding.evaluate(changed=False)
    first = binding.trail
    binding.evaluate(changed=False)
    place: Place = []
    is_keyed = _reads_keyed_row(binding)
    for (owner, key), (again, _) in zip(first, binding.trail, strict=False):
        if not is_keyed and same(owner, again):
            place = [(owner, key)]
        else:  # a proxy that is made for each read, or a new copy of the row's item
            place.append((None, key))
    return [(None, binding.expression.text), *place]


def _reads_keyed_row(binding: Binding) -> bool:
    """Whether it reads the item of a row with a `key`, which is one subject while that lasts."""
    widget: Widget = binding.target
    holders = [binding.scope.holder(name) for name in binding.expression.names[:1]]
    for row in (widget, *widget.ancestors()):
        loop, key = row._template.loop, row._template.key
        if loop is not None and key is not None and row._origin.scope in holders:
            return not loop.is_keyed_by_index(key)
    return False


class Subjects:
    """Follows the subjects of the widgets that have asked for it."""

    def __init__(self, tree: Tree) -> None:
        self._watched: dict[Widget, tuple[Binding, object]] = {}  # each with the last trail seen
        tree.after_change.append(self._review)
        tree.on_unmount.append(lambda widget: self._watched.pop(widget, None))

    def check(self, widget: Widget, announce: bool = True) -> None:
        binding = binding_of(widget)
        before, place = widget._subject, [] if binding is None else _place(binding)
        widget._subject = place
        if binding is None:
            self._watched.pop(widget, None)
        else:
            self._watched[widget] = binding, binding.trail
        is_same = before is None or (len(before) == len(place) and all(map(same, before, place)))
        if announce and not is_same:
            widget.subject_changed()

    def _review(self) -> None:
        for widget, (binding, trail) in list(self._watched.items()):
            # Evaluating leaves a new trail, and a reload disposes of the binding.
            if (binding.trail is not trail or not binding.order) and widget.is_mounted:
                self.check(widget)
