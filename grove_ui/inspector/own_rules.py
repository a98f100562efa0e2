"""The rules that are for one widget alone, such as `#play:hover`, and edits that heed them.

What is written on a widget beats every rule. So a property that differs by state has its usual
value in the rule `#play`, and not on the widget. The root of a component goes by the component's
name instead, since an instance may give it another id.
"""

from __future__ import annotations

import re
from contextlib import suppress
from itertools import count
from typing import TYPE_CHECKING, Any

from grove_ui.document.drafts import EditError
from grove_ui.style.properties import PROPERTIES
from grove_ui.templates.keywords import NEIGHBOURS

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Mapping

    from grove_ui.document.drafts import FileDraft
    from grove_ui.document.syntax import Keys
    from grove_ui.inspector.written import WrittenWidget, WrittenWidgets


def overlapping(name: str, others: Iterable[str]) -> list[str]:
    """The style properties among `others` that set any of what `name` does."""
    longhands = set(PROPERTIES[name].longhands)
    return [
        each for each in others if each in PROPERTIES and longhands & {*PROPERTIES[each].longhands}
    ]


def set_in_rule(draft: FileDraft, rule: Keys, name: str, value: Any) -> None:
    """None takes it out, and with it a rule that would be left empty."""
    if value is not None:
        draft.set((*rule, name), value)
    elif draft.has((*rule, name)):
        is_last = len(draft.data(rule)) == 1
        draft.delete(rule if is_last else (*rule, name), prune=is_last)


def copy_rules(draft: FileDraft, old_id: str, new_id: str) -> None:
    """Have a copy of a widget look as the first does."""
    for keys, selector in _naming(draft, old_id, new_id):
        alternatives = re.split(r",\s*(?![^(]*\))", selector)
        copy = (*keys[:-1], ", ".join(each for each in alternatives if f"#{new_id}" in each))
        if not draft.has(copy):
            draft.set(copy, draft.data(keys))


def _naming(draft: FileDraft, old_id: str, new_id: str) -> Iterator[tuple[Keys, str]]:
    """Each rule of the file that names an id, with its selector as it would be for another."""
    mention = re.compile(rf"#{re.escape(old_id)}(?![\w-])")
    if not (mention.search(draft.text) and draft.has(("styles",))):
        return
    for key, data in (draft.data(("styles",)) or {}).items():
        inner = [(key, each) for each in data or ()] if key.startswith("@") else [(key,)]
        for keys in inner:
            if mention.search(keys[-1]):
                yield ("styles", *keys), mention.sub(lambda _: f"#{new_id}", keys[-1])


class OwnRules:
    """`rules` are by what follows the id in their selectors: nothing, `:hover` or `::fill`."""

    def __init__(self, written: WrittenWidgets, widget: WrittenWidget) -> None:
        self._written, self._widget = written, widget
        self.is_by_id = not (widget.is_root and widget.keys[0] == "components")
        self.selector = f"#{widget.template.id}" if self.is_by_id else str(widget.keys[1])
        own = re.compile(rf"{re.escape(self.selector)}(:[^\s,>]+)?")
        self._styles = styles = widget.source.data.get("styles") or {}
        rules = {
            m[1] or "": data or {} for key, data in styles.items() if (m := own.fullmatch(key))
        }
        is_own = rules and (not self.is_by_id or self._has_own_id())
        self.rules: dict[str, dict[str, Any]] = rules if is_own else {}

    @property
    def values(self) -> dict[str, Any]:
        """What is written for its usual state, on it or in its rule."""
        return self.rules.get("", {}) | self._widget.node

    def set(self, draft: FileDraft, values: Mapping[str, Any]) -> None:
        """Write each where it leaves the states working. None takes one out."""
        inline = {}
        for name, value in values.items():
            if name == "id":
                self._rename(draft, value)
            if self._belongs_in_rule(name, value):
                set_in_rule(draft, ("styles", self.selector), name, value)
            else:
                inline[name] = value
        draft.update(self._widget.keys, inline)

    def set_for(self, draft: FileDraft, suffix: str, name: str, value: Any) -> None:
        """For a state or a part. The widget is given an id if it needs one."""
        if value is not None and "::" not in suffix:
            self.give_way(draft, name)
        if value is not None or self.rules:
            set_in_rule(draft, ("styles", self._named(draft) + suffix), name, value)

    def give_way(self, draft: FileDraft, name: str) -> None:
        """Move what would beat a rule for this property from the widget to its own rule."""
        keys, template = self._widget.keys, self._widget.template
        node = draft.data(keys)
        if bound := overlapping(name, [key for key in node if key in template.bound]):
            raise EditError(f"{bound[0]} is bound on the widget, which beats any state")
        for other in _entangled(name, [key for key in node if key in template.style.raw]):
            for rival in () if self.is_by_id else (f".{each}" for each in template.classes):
                if overlapping(other, self._styles.get(rival) or ()):
                    raise EditError(f"{other} is on both {self.selector} and {rival}; reset one")
            rule = "styles", self._named(draft)
            set_in_rule(draft, rule, other, None)
            draft.move((*keys, other), (*rule, other))

    def delete(self, draft: FileDraft) -> None:
        for suffix in self.rules:
            with suppress(EditError):  # it has an anchor that others use
                draft.delete(("styles", self.selector + suffix), prune=True)

    def _has_own_id(self) -> bool:
        id = self._widget.template.id
        return bool(id) and sum(each.template.id == id for each in self._written) == 1

    def _belongs_in_rule(self, name: str, value: Any) -> bool:
        node, template = self._widget.node, self._widget.template
        if name not in PROPERTIES or name in template.props:
            return False
        own = (data for suffix, data in self.rules.items() if "::" not in suffix)
        is_inline = overlapping(name, node) or "${" in str(value)
        is_free = not is_inline or (value is None and name not in node)
        return is_free and any(overlapping(name, data) for data in own)

    def _rename(self, draft: FileDraft, id: str | None) -> None:
        if not self._has_own_id():
            return
        old = str(self._widget.template.id)
        for other in self._written if id else ():
            if other.source is self._widget.source:
                draft.update(other.keys, {k: id for k in NEIGHBOURS if other.node.get(k) == old})
        for keys, selector in _naming(draft, old, str(id)):
            if id is None or "${" in id:
                raise EditError(f"the rule {keys[-1]} needs this id")
            draft.rename(keys, selector)

    def _named(self, draft: FileDraft) -> str:
        """Its selector, once it has an id."""
        widget = self._widget
        if not self.is_by_id:
            return self.selector
        if "id" in widget.node and not self._has_own_id():
            raise EditError("its id is not its own, so give it a class and edit that")
        if not draft.has((*widget.keys, "id")):
            taken = {each.template.id for each in self._written}
            names = (f"{widget.template.type}_{number}" for number in count(1))
            free = (name for name in names if name not in taken and name not in draft.text)
            draft.set((*widget.keys, "id"), next(free))
        return f"#{draft.data((*widget.keys, 'id'))}"


def _entangled(name: str, plain: list[str]) -> list[str]:
    """What must leave a widget together, since the later of two that overlap wins."""
    found = overlapping(name, plain)
    for each in found:
        found += [other for other in overlapping(each, plain) if other not in found]
    return [each for each in plain if each in found]
