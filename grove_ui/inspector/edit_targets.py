"""Where the Properties pane writes: on the selected widgets or in a rule, perhaps for a state."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from grove_ui.inspector.origins import WrittenMapping
from grove_ui.inspector.own_rules import OwnRules, set_in_rule
from grove_ui.style.properties import PROPERTIES
from grove_ui.templates.keywords import KEYWORDS

if TYPE_CHECKING:
    from grove_ui.document.source import Source
    from grove_ui.document.workspace import EditStep
    from grove_ui.inspector.workbench import Workbench
    from grove_ui.inspector.written import WrittenWidget


class RuleTarget:
    """A rule, which is made when it first gets a property. `rules` are the editable ones.

    `in_state` is its selector. If it is new, it goes beside the rule for `selector`.
    """

    is_on_widgets = False

    def __init__(
        self, rules: dict[str, WrittenMapping], selector: str, in_state: str, source: Source
    ) -> None:
        self.selector = in_state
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
        set_in_rule(step.draft(self.source), (*self._section, self.selector), name, value)
        return Path(self.source.name)


class WidgetTarget:
    """The selected widgets or, given a `suffix` such as `:hover` or `::fill`, their own rules."""

    def __init__(self, bench: Workbench, widgets: list[WrittenWidget], suffix: str) -> None:
        self._bench, self._suffix = bench, suffix
        self._widgets = [(each, OwnRules(bench.written, each)) for each in widgets]
        self.source = widgets[-1].source
        self.is_on_widgets = not suffix  # so that props, handlers and bindings can be written too

    def holders(self, name: str) -> list[WrittenMapping | None]:
        """For each widget, the mapping in which it is written, if any."""
        return [
            next((each for each in self._mappings(*pair) if name in each.data), None)
            for pair in self._widgets
        ]

    def names(self) -> list[str]:
        return [name for each in self._mappings(*self._widgets[-1]) for name in each.data]

    def _mappings(self, widget: WrittenWidget, own: OwnRules) -> list[WrittenMapping]:
        source = widget.source
        found = [] if self._suffix else [WrittenMapping(source, widget.node)]
        if data := own.rules.get(self._suffix):
            selector = own.selector + self._suffix
            found.append(WrittenMapping(source, data, source.data["styles"], selector))
        return found

    def edit(self, step: EditStep, name: str, value: Any) -> Path:
        is_for_any = name in PROPERTIES or name in KEYWORDS
        for widget, own in self._widgets:
            draft = step.draft(widget.source)
            type = self._bench.ui.tree.document.widget_type(widget.template.type)
            if self._suffix:
                if value is not None and "::" not in self._suffix:
                    self._clear_roots(step, widget, name)
                own.set_for(draft, self._suffix, name, value)
            elif is_for_any or name in type.props or name[3:] in type.events:
                own.set(draft, {name: value})
        return Path(self.source.name)

    def _clear_roots(self, step: EditStep, widget: WrittenWidget, name: str) -> None:
        """What is written on a component's root would beat the rule of an instance too."""
        bench, type = self._bench, widget.template.type
        component = bench.ui.tree.document.components.get(type)
        keys = "components", type, "root"
        root = component and bench.written.at(component.root.source.path, keys)
        if root and root != widget and not bench.files.why_locked(root.source):
            OwnRules(bench.written, root).give_way(step.draft(root.source), name)
            self._clear_roots(step, root, name)
