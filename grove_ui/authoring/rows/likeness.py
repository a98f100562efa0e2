"""Which spare row to give to which item: one that already shows the same `if`s and ticks."""

from collections.abc import Sequence
from typing import Any

from grove_ui.bindings import Binding, Expression, Loop, Scope, compile_loop
from grove_ui.bindings.values import SCALARS
from grove_ui.core.tree import Element

_MOST_SWITCHES = 4

# Expressions that lead from an item to a value. Each is evaluated on what the one before gave.
Way = tuple[tuple[Loop, Expression, Scope], ...]


class Likeness:
    """A *switch* is an expression of a row that is true or false, such as `item.is_new`.

    Turning one mounts, restyles and lays out, which costs many times what a new text does.
    """

    def __init__(self, row: Element, loop: Loop) -> None:
        self._reactor, self._loop, self._scope = row.tree.reactor, loop, row.context.scope
        self._records: dict[tuple[Scope, str], Way] = {}  # that components are given, by prop
        found: dict[Expression, Way] = {}
        for element in row.walk():
            for layer, instance in enumerate(element.inner):
                outer = element.layer(layer)[1].scope
                for prop in element.bindings:
                    if prop.scope is outer and type(prop.value) not in SCALARS:
                        self._records[instance.scope, prop.name] = self._way_to(prop)
            conditions = (child.condition for child in element.built_children)
            for binding in (*element.bindings, *conditions):
                if not isinstance(binding, Binding) or type(binding.value) is not bool:
                    continue
                if way := self._way_to(binding):
                    found[way[-1][1]] = way
        self.switches = list(found.values())[:_MOST_SWITCHES]

    def _way_to(self, binding: Binding) -> Way:
        """Empty if its value does not follow from the item."""
        expression, scope = binding.expression, binding.scope
        for name in () if binding.volatile else expression.names:
            if scope is self._scope and scope.parent and name in self._loop.names:
                return ((self._loop, expression, scope.parent),)
            if way := self._records.get((scope, name)):
                return *way, (compile_loop(f"{name} in items"), expression, scope)
        return ()

    def pair(self, old: Sequence[Any], new: Sequence[Any]) -> list[int]:
        """The indices of `old` in a new order, so that as many as can be are beside a like item."""
        items, columns = [*old, *new[: len(old)]], []
        for switch in self.switches.copy():
            try:
                values = items
                for step in switch:
                    values = self._reactor.values(*step, values)
                columns.append(list(map(bool, values)))
            except Exception:  # it does not hold for every item, as under another `if`
                self.switches.remove(switch)
        kinds = list(zip(*columns, strict=True)) or [()] * len(items)
        waiting: dict[tuple[bool, ...], list[int]] = {}
        for at, kind in enumerate(kinds[: len(old)]):
            waiting.setdefault(kind, []).append(at)
        chosen = [like.pop() if (like := waiting.get(kind)) else None for kind in kinds[len(old) :]]
        rest = [at for like in waiting.values() for at in like]
        return [rest.pop() if at is None else at for at in chosen] + rest
