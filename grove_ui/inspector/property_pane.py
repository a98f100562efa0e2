"""The Properties pane: an editor for each property of the selected widgets, or of a rule."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from grove_ui.core import geometry
from grove_ui.document.drafts import EditError
from grove_ui.inspector import field_editors as editors
from grove_ui.inspector import nine_slices, property_groups
from grove_ui.inspector.edit_targets import RuleTarget, WidgetTarget
from grove_ui.inspector.field_sheet import FieldOptions, FieldRow, FieldSheet
from grove_ui.inspector.origins import Origins
from grove_ui.inspector.property_fields import RING_OF, RINGS, PropertyFields
from grove_ui.style.properties import PROPERTIES, expand
from grove_ui.templates.model import SLOT

if TYPE_CHECKING:
    from grove_ui.core.tree import Element
    from grove_ui.document.workspace import EditStep
    from grove_ui.inspector.field_completion import FieldCompletion
    from grove_ui.inspector.origins import WrittenMapping
    from grove_ui.inspector.workbench import Workbench
    from grove_ui.templates.model import Template

_STATES = ("hover", "pressed", "focus", "disabled")


class PropertyGroup(NamedTuple):
    title: str
    rows: list[FieldRow]
    is_open: bool
    set_count: int
    hidden: int  # how many more there are
    shows_all: bool = False
    box: dict[str, Any] | None = None


class PropertyPane(FieldSheet):
    def __init__(self, bench: Workbench, origins: Origins) -> None:
        super().__init__(bench)
        self._origins = origins
        self._selector = ""  # of the rule that is edited; or empty, or `::part`, for the widgets
        self._state = ""
        self._opened: dict[str, bool] = {}  # by title, where the user has chosen
        self._showing_all: set[str] = set()
        self._as_text: str | None = None
        self._shown_for: object = None
        self._chosen_for: object = None
        self._document: object = None  # that the rows were read from
        self._completion: FieldCompletion | None = None
        bench.show(property_groups=[], property_head=None, palette=[])
        bench.panel.state.update(property_search="", only_set=False)
        bench.on(edit_target=self.choose_target, edit_state=self.choose_state)
        bench.on(fold_group=self._opened.__setitem__)
        bench.on(show_all=lambda title: self._showing_all.symmetric_difference_update([title]))

    def choose_target(self, selector: str) -> None:
        self._selector = selector
        self.refresh()

    def choose_state(self, state: str) -> None:
        """The widget is held in that state meanwhile, so that the edits show."""
        self._bench.selection.release_states()
        self._state = state
        if state:
            self._bench.selection.hold(state)
        self.refresh()

    # Reading.

    def refresh(self) -> None:
        bench, selection, panel = self._bench, self._bench.selection, self._bench.panel.state
        element, widget = selection.element, selection.widget
        chosen = (widget.source.path, widget.keys) if widget else element
        if self._chosen_for != chosen:
            self._chosen_for, self._selector, self._state = chosen, "", ""
            self.end_trial()
        if self._state and selection.is_live and self._state not in selection.held:
            if self._document is not bench.ui.tree.document:  # which may have made it anew
                selection.hold(self._state)
            elif self._state not in element.states:  # it was let go elsewhere
                self._state = ""
        now = (
            (selection.version, bench.ui.tree.document, bench.ui.tree.theme.name),
            (frozenset(element.states), element.classes, geometry.rect(element)[2:]),
            (self._selector, self._state, self._as_text, panel["property_search"]),
            (panel["only_set"], self._opened.copy(), self._showing_all.copy()),
        )
        if self._shown_for != now and not self._is_trying:
            self._shown_for, self._document = now, bench.ui.tree.document
            self._read()

    def _read(self) -> None:
        bench, selection = self._bench, self._bench.selection
        widget, document = selection.widget, bench.ui.tree.document
        template = widget.template if widget else selection.element.template
        if template.type == SLOT:
            bench.show(property_head=None, property_groups=[])
            return
        why_locked = cache(bench.files.why_locked)
        rules = self._origins.written_rules()
        rules = {selector: rule for selector, rule in rules.items() if not why_locked(rule.source)}
        element = selection.element if selection.is_live else None
        layers, causes = self._origins.of(element) if element else ([], {})
        matching = [layer.title for layer in layers if layer.title in rules and not layer.ancestor]
        parts = dict((element and widget and element.parts) or {})
        targets = self._targets(template, matching) | _part_targets(parts, template, rules)
        if self._selector not in targets:
            self._selector = next(iter(targets))
        owner, _, name = self._selector.partition("::")
        state = self._state and f":{self._state}"
        in_state = self._selector + state
        if part := parts.get(name):  # the state is still the control's
            element, template, causes = part, part.template, self._origins.of(part)[1]
            in_state = f"{owner}{state}::{name}"
        self._target: RuleTarget | WidgetTarget
        if owner:
            source = widget.source if widget else document.sources[-1]
            self._target = RuleTarget(rules, self._selector, in_state, source)
        else:
            widgets = [each for each in selection.widgets if each.template.type != SLOT]
            self._target = WidgetTarget(bench, widgets, in_state)
        type = document.widget_type(template.type)
        self._fields = PropertyFields(self, bench, type, self._target, element, causes)
        self._fields.as_text = self._as_text
        is_checkable = "value" in type.props and editors.is_switch(type.props["value"])
        head = {
            "target": self._selector,
            "targets": [{"label": label, "value": key} for key, label in targets.items()],
            "state": self._state,
            "states": ["", *_STATES, *["checked"] * is_checkable],
            "file": Path(self._target.source.name).name,
            "lock": self._fields.lock,
        }
        self._show_palette()
        bench.show(property_head=head, property_groups=self._groups(template))

    def _targets(self, template: Template, matching: list[str]) -> dict[str, str]:
        """What can be edited: labels, by selector. `matching` are those of the editable rules."""
        selection, type = self._bench.selection, template.type
        element, many = selection.element, len(selection.widgets)
        targets = {}
        if selection.widget:
            targets[""] = f"This {type}" if many == 1 else f"These {many} widgets"
        elif element.part_name and (owner := element.part_owner):
            part = f"{owner.template.type}::{element.part_name}"
            targets[part] = f"Every {part}"
        for name in element.classes if selection.is_live else template.classes:
            targets[f".{name}"] = f"Class .{name}"
        for selector in matching:
            takes_state = not re.search("[,:]", selector.replace("::", ""))
            if takes_state and selector not in (type, f"#{template.id}"):
                targets.setdefault(selector, f"Rule {selector}")
        return targets | {type: f"Every {type}"}

    def _groups(self, template: Template) -> list[PropertyGroup]:
        fields, panel = self._fields, self._bench.panel.state
        is_box = template.type in ("panel", "scroll") and not template.part
        is_box |= bool(template.children)
        plans = property_groups.style_groups(fields.type, fields.style, fields.parent_style, is_box)
        if self._target.is_on_widgets:
            own = property_groups.own_group(fields.type)
            plans = [own, *plans, *property_groups.behaviour_groups(fields.type)]
        words = panel["property_search"].lower().replace("-", " ").replace("_", " ").split()
        written, groups = set(self._target.names()), []
        for title, usual, others, starts_open in plans:
            names, count = usual + others, len(written.intersection(usual + others))
            if words or panel["only_set"]:
                names = [name for name in names if name in written or not panel["only_set"]]
                names = [n for n in names if property_groups.is_found(n, title, words)]
                groups += [PropertyGroup(title, fields.rows(names), True, count, 0)] * bool(names)
                continue
            if not (usual or count):  # it would do nothing here, though a search finds it
                continue
            is_open = self._opened.get(title, starts_open or bool(count))
            shows_all = title in self._showing_all
            shown = [n for n in others if shows_all or (n in written and n not in RING_OF)]
            rows = fields.rows(usual + shown) if is_open else []
            box = fields.box() if is_open and title == property_groups.BOX else None
            hidden = len(others) - len(shown)
            groups.append(PropertyGroup(title, rows, is_open, count, hidden, shows_all, box))
        return groups

    # Writing.

    def _edit(self, step: EditStep, name: str, value: Any) -> Path:
        return self._target.edit(step, *self._whole(name, value))

    def _whole(self, name: str, value: Any) -> tuple[str, Any]:
        """What to write for a row that is only a piece of a property's value."""
        if name in nine_slices.FIELDS:
            return "background", nine_slices.changed(self._fields.background, name, value)
        ring = RING_OF.get(name)
        if ring and "${" not in str(value) and not any(self._target.holders(name)):
            raws = [each.data[ring] if each else None for each in self._target.holders(ring)]
            sides = editors.sides_of(raws[0])
            if sides and raws[0] is not None and raws.count(raws[0]) == len(raws):
                # A side that a shorthand gives is changed there.
                sides[RINGS[ring].index(name)] = 0 if value is None else value
                name, value = ring, editors.shorthand(sides, like=raws[0])
        return name, value

    def _catch_up(self) -> None:
        """An entry goes to the widgets that it was typed for, though others be selected by now."""
        if self._document is not self._bench.ui.tree.document:
            chosen = self._chosen_for
            self.refresh()
            if chosen != self._chosen_for:
                raise EditError("the widget has changed meanwhile, so it was left alone")

    def _try(self, name: str, value: Any) -> None:
        bench = self._bench
        if name in nine_slices.FIELDS:
            name, value = self._whole(name, value)
        if self._fields.declared(name) is not PROPERTIES.get(name):  # a prop takes a reload
            super()._try(name, value)
            return
        expand(name, value, bench.ui.tree.tokens)
        if isinstance(self._target, RuleTarget):
            bench.trial.in_rule(self._target.selector, {name: value}, self._target.source.folder)
            return
        shown = (e for widget in bench.selection.widgets for e in bench.written.elements(widget))
        parts = (each.part(self._selector[2:]) if self._selector else each for each in shown)
        bench.trial.on_elements(filter(None, parts), {name: value})

    def _first_number(self, row: FieldRow) -> float:
        selection = self._bench.selection
        is_size = selection.is_live and row.name in ("width", "height")
        return round(getattr(geometry.rect(selection.element), row.name)) if is_size else 0

    def _show_as_text(self, row: FieldRow | None) -> None:
        self._as_text = row.name if row else None
        self.refresh()

    def _options(self, row: FieldRow, text: str, caret: int) -> FieldOptions:
        from grove_ui.inspector.field_completion import FieldCompletion

        bench, declared = self._bench, self._fields.declared(row.name)
        if self._completion is None or self._completion.document is not bench.ui.tree.document:
            self._completion = FieldCompletion(bench)
        widget = bench.selection.widget
        if widget and not self._selector:
            names = self._completion.names(widget, row.name, text, caret)
            if names.options or "${" in text:
                return names
        if row.name == "class":
            return self._completion.classes(text, caret)
        if declared is None:
            return FieldOptions(caret, [])
        return self._completion.values(declared, self._target.source.folder, text, caret)


def _part_targets(
    parts: dict[str, Element], template: Template, rules: dict[str, WrittenMapping]
) -> dict[str, str]:
    """Each part of a control that shows, and the rules for it that its type and classes have."""
    targets, owners = {}, [template.type, *(f".{name}" for name in template.classes)]
    for name in (name for name, part in parts.items() if part.is_mounted):
        targets[f"::{name}"] = f"Its {name}"
        shared = (f"{owner}::{name}" for owner in owners)
        targets |= {selector: f"Rule {selector}" for selector in shared if selector in rules}
    return targets
