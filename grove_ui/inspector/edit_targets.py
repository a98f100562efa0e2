"""Where the Properties pane writes: on the selected widgets or in a rule, perhaps for a state."""

from __future__ import annotations

from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grove_ui.document.drafts import EditError
from grove_ui.inspector.origins import WrittenMapping
from grove_ui.style.properties import PROPERTIES

if TYPE_CHECKING:
    from collections.abc import Iterable

    from grove_ui.document.drafts import FileDraft
    from grove_ui.document.source import Source
    from grove_ui.document.syntax import Keys
    from grove_ui.document.workspace import EditStep
    from grove_ui.inspector.workbench import Workbench
    from grove_ui.inspector.written import WrittenWidget


def overlapping(name: str, others: Iterable[str]) -> list[str]:
    """The style properties among `others` that set any of what `name` does."""
    longhands = set(PROPERTIES[name].longhands)
    return [
        each for each in others if each in PROPERTIES and longhands & {*PROPERTIES[each].longhands}
    ]


class RuleTarget:
    """A rule, which is made when it first gets a property. `rules` are the editable ones."""

    is_on_widgets = False

    def __init__(
        self, rules: dict[str, WrittenMapping], selector: str, state: str, source: Source
    ) -> None:
        self.selector = f"{selector}:{state}" if state else selector
        self._rule = rules.get(self.selector)
        near = self._rule or rules.get(selector)
        self.source = near.source if near else source
        self._section = near.keys[:-1] if near else ("styles",)

    def holders(self, name: str) -> list[WrittenMapping | None]:
        """The mapping in which it is written, if any."""
        return [self._rule if self._rule and name in (self._rule.data or ()) else None]

    def names(self) -> list[str]:
        return list(self._rule.data or ()) if self._rule else []

    def edit(self, step: EditStep, name: str, value: Any) -> Path:
        _put(step.draft(self.source), (*self._section, self.selector), name, value, is_rule=True)
        return Path(self.source.name)


class WidgetTarget:
    """The selected widgets. A state of one is a rule for its id, such as `#play:hover`.

    What is written on a widget beats every rule. So a property that differs by state has its
    usual value in the rule `#play`, and not on the widget.
    """

    def __init__(self, bench: Workbench, widgets: list[WrittenWidget], state: str) -> None:
        self._bench, self._widgets, self._state = bench, widgets, state
        self.source = widgets[-1].source
        self.is_on_widgets = not state  # so that props, handlers and bindings can be written too

    def holders(self, name: str) -> list[WrittenMapping | None]:
        """For each widget, the mapping in which it is written, if any."""
        return [
            next((each for each in self._mappings(widget) if name in each.data), None)
            for widget in self._widgets
        ]

    def names(self) -> list[str]:
        return [name for each in self._mappings(self._widgets[-1]) for name in each.data]

    def _mappings(self, widget: WrittenWidget) -> list[WrittenMapping]:
        source, styles = widget.source, widget.source.data.get("styles") or {}
        selector = self._selector(widget.template.id)
        found = [] if self._state else [WrittenMapping(source, widget.node)]
        if styles.get(selector) and self._has_own_id(widget):
            found.append(WrittenMapping(source, styles[selector], styles, selector))
        return found

    def _selector(self, id: str | None) -> str:
        return f"#{id}:{self._state}" if self._state else f"#{id}"

    def _has_own_id(self, widget: WrittenWidget) -> bool:
        id = widget.template.id
        return bool(id) and sum(each.template.id == id for each in self._bench.written) == 1

    def edit(self, step: EditStep, name: str, value: Any) -> Path:
        document = self._bench.ui.tree.document
        is_keyword = name in ("id", "class", "if", "for", "key", "slot", "part")
        for widget in self._widgets:
            draft = step.draft(widget.source)
            type = document.widget_type(widget.template.type)
            is_style = name in PROPERTIES and name not in type.props
            if self._state:
                self._edit_state(draft, widget, name, value)
            elif is_style:
                self._edit_style(draft, widget, name, value)
            elif name == "id":
                self._edit_id(draft, widget, value)
            elif is_keyword or name in type.props or name[3:] in type.events or name == "bind":
                _put(draft, widget.keys, name, value)
        return Path(self.source.name)

    def _own_rules(self, widget: WrittenWidget) -> dict[str, Any]:
        styles, base = widget.source.data.get("styles") or {}, f"#{widget.template.id}"
        rules = {key: data or {} for key, data in styles.items() if key.partition(":")[0] == base}
        return rules if rules and self._has_own_id(widget) else {}

    def _edit_style(self, draft: FileDraft, widget: WrittenWidget, name: str, value: Any) -> None:
        rule, rules = ("styles", f"#{widget.template.id}"), self._own_rules(widget)
        is_in_rule = any(overlapping(name, data) for key, data in rules.items() if "::" not in key)
        is_inline = overlapping(name, widget.node) or "${" in str(value)
        if is_in_rule and (not is_inline or (value is None and name not in widget.node)):
            _put(draft, rule, name, value, is_rule=True)
        else:
            _put(draft, widget.keys, name, value)

    def _edit_id(self, draft: FileDraft, widget: WrittenWidget, value: Any) -> None:
        """Its rules follow it."""
        if rules := self._own_rules(widget):
            if value is None or "${" in value:
                raise EditError(f"the rule {next(iter(rules))} needs this id")
            for key in rules:
                draft.rename(("styles", key), f"#{value}{key[len(str(widget.template.id)) + 1 :]}")
        _put(draft, widget.keys, "id", value)

    def _edit_state(self, draft: FileDraft, widget: WrittenWidget, name: str, value: Any) -> None:
        if value is None and not self._has_own_id(widget):
            return
        id = self._given_id(draft, widget)
        written = overlapping(name, PROPERTIES) if value is not None else []
        for other in (each for each in draft.data(widget.keys) if each in written):
            if other in widget.template.bound:
                raise EditError(f"{other} is bound on the widget, which beats any state")
        for other in _entangled(name, draft.data(widget.keys), widget) if written else ():
            _put(draft, ("styles", f"#{id}"), other, None)
            draft.move((*widget.keys, other), ("styles", f"#{id}", other))
        _put(draft, ("styles", self._selector(id)), name, value, is_rule=True)

    def _given_id(self, draft: FileDraft, widget: WrittenWidget) -> str:
        if "id" in widget.node and not self._has_own_id(widget):
            raise EditError("its id is not its own, so give it a class and edit that")
        if not draft.has((*widget.keys, "id")):
            taken = {each.template.id for each in self._bench.written}
            names = (f"{widget.template.type}_{number}" for number in count(1))
            free = (name for name in names if name not in taken and name not in draft.text)
            draft.set((*widget.keys, "id"), next(free))
        return str(draft.data((*widget.keys, "id")))


def _entangled(name: str, node: dict[str, Any], widget: WrittenWidget) -> list[str]:
    """What must leave a widget together, since the later of two that overlap wins."""
    plain = [each for each in node if each in widget.template.style.raw]
    found = overlapping(name, plain)
    for each in found:
        found += [other for other in overlapping(each, plain) if other not in found]
    return [each for each in plain if each in found]


def _put(draft: FileDraft, keys: Keys, name: str, value: Any, is_rule: bool = False) -> None:
    """None takes it out, and with it a rule that would be left empty."""
    if value is not None:
        draft.set((*keys, name), value)
    elif draft.has((*keys, name)):
        is_last = is_rule and len(draft.data(keys)) == 1
        draft.delete(keys if is_last else (*keys, name), prune=is_last)
