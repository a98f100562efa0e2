"""The rules that are for one widget alone, such as `#play:hover`, and edits that heed them.

What is written on a widget beats every rule. So a property that differs by state has its usual
value in the rule `#play`, and not on the widget.
"""

from __future__ import annotations

import re
from itertools import count
from typing import TYPE_CHECKING, Any

from grove_ui.document.drafts import EditError
from grove_ui.style.properties import PROPERTIES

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
        self.selector = f"#{widget.template.id}"
        own = re.compile(rf"{re.escape(self.selector)}(:[^\s,>]+)?")
        styles = (widget.source.data.get("styles") or {}) if widget.template.id else {}
        rules = {
            m[1] or "": data or {} for key, data in styles.items() if (m := own.fullmatch(key))
        }
        self.rules: dict[str, dict[str, Any]] = rules if rules and self._has_own_id() else {}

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
        """For a state or a part. The widget is given an id if it has none."""
        widget = self._widget
        if value is None and not self.rules:
            return
        selector = f"#{self._given_id(draft)}"
        if value is not None and "::" not in suffix:
            node = draft.data(widget.keys)
            if bound := overlapping(name, [key for key in node if key in widget.template.bound]):
                raise EditError(f"{bound[0]} is bound on the widget, which beats any state")
            for other in _entangled(
                name, [key for key in node if key in widget.template.style.raw]
            ):
                set_in_rule(draft, ("styles", selector), other, None)
                draft.move((*widget.keys, other), ("styles", selector, other))
        set_in_rule(draft, ("styles", selector + suffix), name, value)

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
        for keys, selector in _naming(draft, self.selector[1:], str(id)):
            if id is None or "${" in id:
                raise EditError(f"the rule {keys[-1]} needs this id")
            draft.rename(keys, selector)

    def _given_id(self, draft: FileDraft) -> str:
        widget = self._widget
        if "id" in widget.node and not self._has_own_id():
            raise EditError("its id is not its own, so give it a class and edit that")
        if not draft.has((*widget.keys, "id")):
            taken = {each.template.id for each in self._written}
            names = (f"{widget.template.type}_{number}" for number in count(1))
            free = (name for name in names if name not in taken and name not in draft.text)
            draft.set((*widget.keys, "id"), next(free))
        return str(draft.data((*widget.keys, "id")))


def _entangled(name: str, plain: list[str]) -> list[str]:
    """What must leave a widget together, since the later of two that overlap wins."""
    found = overlapping(name, plain)
    for each in found:
        found += [other for other in overlapping(each, plain) if other not in found]
    return [each for each in plain if each in found]
