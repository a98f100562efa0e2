"""Turns a widget into a component and an instance of it, which look and act as it did.

What the widget reads from the loops and the component around it becomes props. What would mean
something else inside a component, such as a widget with an id, stays where it was and reaches its
place through a slot.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from grove_ui.bindings.handlers import Assignment
from grove_ui.core.registry import TYPES
from grove_ui.document.drafts import EditError
from grove_ui.inspector.own_rules import overlapping
from grove_ui.style.selectors import compounds
from grove_ui.templates.keywords import KEYWORDS
from grove_ui.templates.model import SLOT

if TYPE_CHECKING:
    from grove_ui.document.drafts import FileDraft
    from grove_ui.document.syntax import Keys
    from grove_ui.inspector.workbench import Workbench
    from grove_ui.inspector.written import WrittenWidget
    from grove_ui.templates.model import Template

# These say which instance it is and where it goes, so they stay on the instance.
_OF_THE_INSTANCE = ("id", "if", "for", "key", "slot", "part", "bind", "open", "title", "anchor")
# Other controls, such as `split`, treat each child in its own way, and a slot is one child to them.
_TAKING_SLOTS = ("panel", "scroll", "button", "dialog", "window", "popup", "disclosure")
_PLACING = ("position", "inset", "grid_area")


class _SlotPlan(NamedTuple):
    """Neighbours that stay outside. `keys` lead from the widget to the first of them."""

    keys: Keys
    templates: list[Template]


def extract_component(bench: Workbench, widget: WrittenWidget, name: str) -> int:
    """Gives how many widgets stayed outside it, in slots. Raises `EditError`."""
    template, document = widget.template, bench.ui.tree.document
    _check(bench, widget, name)
    private = _component_names(bench, widget)
    if _is_pinned(template, private):
        raise EditError(f"what is in this {template.type} has ids or names that would stop working")
    slots = list(_slots(template, (), private))
    outside = [each for slot in slots for each in slot.templates]
    stays = [key for key in widget.node if _stays(key, template)]
    inner = [e.names for key, e in template.bound.items() if key not in stays]
    read = [name for names in inner for name in names]
    read += [name for child in template.children for name in _free_names(child, outside)]
    local = private | set(_loop_names(bench, widget))
    props = [each for each in dict.fromkeys(read) if each in local]
    for prop in props:
        if prop in (*KEYWORDS, *stays, "value", *document.widget_type(template.type).props):
            raise EditError(f"'{prop}' would be a prop, but that name is taken; rename it first")
    with bench.files.step(f"Extract {name}") as step:
        draft, home = step.draft(widget.source), ("components", name)
        draft.wrap([widget.keys], {"type": name}, comments_stay=True)
        inside = (*widget.keys, "children", 0)
        handlers = [key for key in stays if key.startswith("on_")]
        for key in [*(key for key in stays if key not in handlers), *props, *handlers]:
            if key in props:
                draft.set((*widget.keys, key), f"${{{key}}}")
            else:
                draft.move((*inside, key), (*widget.keys, key))
        for number, slot in reversed(list(enumerate(slots, 1))):
            slot_name = slot.templates[0].id or f"slot_{number}"
            _leave_outside(draft, inside, slot, slot_name if slots[1:] else None)
        if props:
            draft.set((*home, "props"), {prop: {"type": "any"} for prop in props})
        draft.move(inside, (*home, "root"), prune=True)
    return len(outside)


def _check(bench: Workbench, widget: WrittenWidget, name: str) -> None:
    document = bench.ui.tree.document
    if not re.fullmatch(r"[a-z][a-z0-9_]*", name):
        raise EditError("a component's name is small letters, digits and _")
    rules = (*document.sheet, *bench.ui.tree.theme.sheet)
    selected = {each.type for rule in rules for each in compounds(rule.selector)}
    if name in (SLOT, *selected, *document.declarations) or name in document.types:
        raise EditError(f"there is already a type '{name}'")
    if widget.template.type == SLOT:
        raise EditError("a slot cannot be a component")
    if widget.keys[0] == "components" and widget.keys[1] not in document.own_types:
        raise EditError("this is in the look of a control; edit the file")
    node = widget.source.node(widget.node)
    if node is None or node.anchor or node.find("<<") or node.keys != widget.keys:
        raise EditError("this widget shares its text with others through an anchor; edit the file")


def _stays(key: str, template: Template) -> bool:
    is_style = key in template.style.raw or (key in template.bound and key not in template.props)
    places = is_style and any(overlapping(each, [key]) for each in _PLACING)
    return key in _OF_THE_INSTANCE or key.startswith("on_") or places


def _component_names(bench: Workbench, widget: WrittenWidget) -> set[str]:
    """The props and the state of the component that it is written in."""
    if widget.keys[0] != "components":
        return set()
    component = bench.ui.tree.document.components[str(widget.keys[1])]
    return {*component.props, *component.state}


def _loop_names(bench: Workbench, widget: WrittenWidget | None) -> Iterator[str]:
    while widget:
        yield from widget.template.loop.names if widget.template.loop else ()
        widget = bench.written.parent(widget)


def _free_names(template: Template, outside: list[Template]) -> Iterator[str]:
    """What it and its children read, but for the names of their own loops."""
    if template in outside:
        return
    expressions = [*template.bound.values(), template.condition, template.key]
    expressions.append(template.bind.expression if template.bind else None)
    for step in (step for handler in template.handlers.values() for step in handler.steps):
        if isinstance(step, Assignment):
            expressions += step.target.expression, step.value
        else:
            expressions.append(step.arguments)
    names = [name for expression in expressions if expression for name in expression.names]
    names += [name for child in template.children for name in _free_names(child, outside)]
    if loop := template.loop:
        names = [*loop.source.names, *(name for name in names if name not in loop.names)]
    yield from names


def _slots(parent: Template, keys: Keys, private: set[str]) -> Iterator[_SlotPlan]:
    def place(pair: tuple[int, Template]) -> tuple[bool, str | None]:
        return _must_stay(pair[1], private), pair[1].slot

    for (stays, _), group in groupby(enumerate(parent.children), place):
        pairs = list(group)
        if stays:
            yield _SlotPlan((*keys, "children", pairs[0][0]), [child for _, child in pairs])
        else:
            for index, child in pairs:
                yield from _slots(child, (*keys, "children", index), private)


def _must_stay(template: Template, private: set[str], is_in_row: bool = False) -> bool:
    """A slot's children cannot see a loop inside the component, so such a loop stays whole."""
    is_in_row |= template.loop is not None
    handlers = template.handlers.values()
    places = [
        step.target for each in handlers for step in each.steps if isinstance(step, Assignment)
    ]
    assigned = [place.expression for place in (*places, template.bind) if place]
    assigned += filter(None, [template.bound.get("open")])  # closing writes it back
    return (
        template.type == SLOT
        or template.part is not None
        or (template.id is not None and not is_in_row)
        or any(handler.emits for handler in handlers)
        or any(each.name in private and not each.field for each in assigned)
        or _is_pinned(template, private, is_in_row)
        or (is_in_row and any(_must_stay(each, private, True) for each in template.children))
    )


def _is_pinned(template: Template, private: set[str], is_in_row: bool = False) -> bool:
    """Whether a child must stay, but no slot can stand in for it."""
    is_fussy = template.type in TYPES and template.type not in _TAKING_SLOTS
    return is_fussy and any(_must_stay(each, private, is_in_row) for each in template.children)


def _leave_outside(draft: FileDraft, inside: Keys, slot: _SlotPlan, name: str | None) -> None:
    """Move widgets out to be the instance's first children, and put a slot in their place."""
    *parent, index = (*inside, *slot.keys)
    named = {"name": name, "slot": slot.templates[0].slot}
    draft.insert((*parent, index), {"type": SLOT, **{k: v for k, v in named.items() if v}})
    for number in range(len(slot.templates)):
        moved = draft.move((*parent, int(index) + 1), (*inside[:-1], number + 1))
        if name:
            draft.set((*moved, "slot"), name)
        elif draft.has((*moved, "slot")):
            draft.delete((*moved, "slot"))
