"""Tells a widget when it has come to stand for something else: another record, or another item.

A widget's *subject* is the place that its `value` is bound to. `bind: notes[at].text` has a new one
when `at` changes, even if both notes hold the same text, so comparing values cannot tell.
"""

from __future__ import annotations

from typing import Any

from grove_ui.bindings import Binding
from grove_ui.bindings.values import REALS, same
from grove_ui.core.tree import Element, Tree

Place = list[tuple[Any, Any]]  # an object and a field or key of it, then any further keys


def binding_of(element: Element, name: str = "value") -> Binding | None:
    """What gives a prop its value. Where that only passes a component's prop on, the caller's."""
    names = (name, "bind") if name == "value" else (name,)
    binding = next((each for each in element.bindings if each.name in names), None)
    for layer in range(len(element.inner) + 1):
        template, context = element.layer(layer)
        is_bind = name == "value" and template.bind is not None
        expression = template.bind.expression if is_bind else template.bound.get(name)  # type: ignore[union-attr]
        if expression is not None:
            prop, owner = expression.name, context.owner
            is_prop = owner is not None and prop in owner.resolved.routes[context.layer]
            if is_prop and expression.field is None and owner is not element:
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
        if not is_keyed and same(owner, again) and not _is_vector(owner):
            place = [(owner, key)]
        else:  # the owner is a mere value, or is a row's item: only its key counts
            place.append((None, key))
    return [(None, binding.expression.text), *place]


def _is_vector(owner: Any) -> bool:
    """A position that has moved is a new tuple, but no other subject."""
    return type(owner) is tuple and REALS.issuperset(map(type, owner))


def _reads_keyed_row(binding: Binding) -> bool:
    """Whether it reads the item of a row with a `key`, which is one subject while that lasts."""
    element: Element = binding.target
    holders = [binding.scope.holder(name) for name in binding.expression.names[:1]]
    for row in (element, *element.ancestors()):
        loop, key = row.template.loop, row.template.key
        if loop is not None and key is not None and row.context.scope in holders:
            return not loop.is_keyed_by_index(key)
    return False


class Subjects:
    """Follows the subjects of the widgets that have asked for it."""

    def __init__(self, tree: Tree) -> None:
        self._watched: dict[Element, tuple[Binding, object]] = {}  # each with the last trail seen
        tree.hooks.settled.add(self._review)
        tree.hooks.unmount.add(self._forget)

    def _forget(self, element: Element) -> None:
        self._watched.pop(element, None)

    def check(self, element: Element, announce: bool = True) -> None:
        binding = binding_of(element)
        before, place = element.subject, [] if binding is None else _place(binding)
        element.subject = place
        if binding is None:
            self._watched.pop(element, None)
        else:
            self._watched[element] = binding, binding.trail
        is_same = before is None or (len(before) == len(place) and all(map(same, before, place)))
        if announce and not is_same:
            element.tree.hooks.new_subject(element)
            element.subject_changed()

    def _review(self) -> None:
        for element, (binding, trail) in list(self._watched.items()):
            # A new trail means that it was evaluated again, and no `order` that a reload ended it.
            if (binding.trail is not trail or not binding.order) and element.is_mounted:
                self.check(element)
