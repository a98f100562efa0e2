"""Gives elements the states that `:first-child`, `:nth-child()` and their like test.

It is only called while some selector has one of those.
"""

from collections.abc import Iterable

from grove_ui.core.tree import Element


def number_children(parent: Element) -> None:
    """A control's own parts are counted apart from the children that it was given."""
    groups: dict[Element | None, list[Element]] = {}
    rows: set[Element] = set()
    for member in parent.members or ():
        if not isinstance(member, Element) and (window := member.window()):
            _number(*window)
            rows.update(member.rows)
    for child in parent.mounted_children:
        if not (child.is_leaving or child.top_layer or child in rows):
            owner = child.context.owner
            groups.setdefault(owner if owner and owner.look else None, []).append(child)
    for children in groups.values():
        _number(enumerate(children), len(children))


def _number(places: Iterable[tuple[int, Element]], count: int) -> None:
    for index, child in places:
        for state, nth in child.tree.cascade.positions.items():
            child.set_state(state, nth.matches(index, count))
