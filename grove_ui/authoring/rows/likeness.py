"""Which spare row to give to which item: one that already shows the same `if`s and ticks."""

from collections.abc import Sequence
from typing import Any

from grove_ui.bindings import Binding, Expression, Loop, Scope
from grove_ui.core.tree import Element

_MOST_SWITCHES = 4


class Likeness:
    """A *switch* is an expression of a row that is true or false, such as `item.is_new`.

    Turning one mounts, restyles and lays out, which costs many times what a new text does.
    """

    def __init__(self, row: Element, loop: Loop) -> None:
        self._reactor, self._loop, scope = row.tree.reactor, loop, row.context.scope
        assert scope.parent is not None
        self._scope: Scope = scope.parent
        found: dict[Expression, None] = {}
        for element in row.walk():
            conditions = (child.condition for child in element.built_children)
            for binding in (*element.bindings, *conditions):
                if not isinstance(binding, Binding) or binding.scope is not scope:
                    continue
                if type(binding.value) is bool and not binding.volatile:
                    found[binding.expression] = None
        names = set(loop.names)
        self.switches = [each for each in found if names & set(each.names)][:_MOST_SWITCHES]

    def pair(self, old: Sequence[Any], new: Sequence[Any]) -> list[int]:
        """The indices of `old` in a new order, so that as many as can be are beside a like item."""
        items, columns = [*old, *new[: len(old)]], []
        for switch in self.switches.copy():
            try:
                values = self._reactor.values(self._loop, switch, self._scope, items)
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
