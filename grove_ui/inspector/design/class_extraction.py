"""Moves what is written on widgets into a new class, and leaves them looking the same."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import TYPE_CHECKING

from grove_ui.assist.vocabulary import Vocabulary
from grove_ui.document.drafts import EditError
from grove_ui.inspector.own_rules import OwnRules, overlapping
from grove_ui.style.selectors import ALWAYS, Compound, parse_selectors, specificity

if TYPE_CHECKING:
    from grove_ui.core.tree import Element
    from grove_ui.inspector.workbench import Workbench
    from grove_ui.inspector.written import WrittenWidget
    from grove_ui.style.sheets import Rule
    from grove_ui.templates.model import Document, Template

_ONE_CLASS = 0, 1, 0  # the new rule's specificity


def extract_class(bench: Workbench, widgets: list[WrittenWidget], name: str) -> list[str]:
    """Takes the style properties that all the widgets have alike, and their own rules too.

    Gives those that stayed, since a class would have lost them to another rule. Raises `EditError`.
    """
    widgets = sorted(widgets, key=lambda each: each.keys)  # a copy follows what has the comments
    first, document = widgets[0], bench.ui.tree.document
    _check_name(bench, name)
    if any(widget.source is not first.source for widget in widgets):
        raise EditError("these widgets are in different files")
    shared = [
        key
        for key, raw in first.template.style.raw.items()
        if all(repr(each.template.style.raw.get(key)) == repr(raw) for each in widgets)
    ]
    moved = shared
    for widget in widgets:
        moved = _movable(moved, widget, set(_rivals(bench, document, widget)))
    owners = [OwnRules(bench.written, widget) for widget in widgets]
    rules = owners[0].rules
    are_alike = all(repr(each.rules) == repr(rules) and each.is_by_id for each in owners)
    if not are_alike or any(map(partial(_would_lose, bench, owners), widgets)):
        rules = {}
    if not (moved or rules):
        is_beaten = shared or (are_alike and owners[0].rules)
        reason = "other rules would beat a class" if is_beaten else "no style is written in common"
        raise EditError(f"there is nothing to extract: {reason}")
    with bench.files.step(f"Extract .{name}") as step:
        draft = step.draft(first.source)
        for own, suffix in product(owners, rules):
            if own is owners[0]:
                draft.rename(("styles", own.selector + suffix), f".{name}{suffix}")
            else:
                draft.delete(("styles", own.selector + suffix))
        for widget in widgets:
            draft.set((*widget.keys, "class"), _with_class(widget.node.get("class"), name))
            for key in moved:
                if widget is first:  # with its comments
                    draft.move((*widget.keys, key), ("styles", f".{name}", key))
                else:
                    draft.delete((*widget.keys, key))
    return [key for key in shared if key not in moved]


def _check_name(bench: Workbench, name: str) -> None:
    if not re.fullmatch(r"[A-Za-z_][\w-]*", name):
        raise EditError("a class's name is letters, digits, _ and -")
    tree = bench.ui.tree
    styled = Vocabulary(tree.theme, tree.assets, tree.document).classes()
    written = " ".join(str(widget.node.get("class", "")) for widget in bench.written)
    if name in (*(each.label for each in styled), *re.findall(r"[\w-]+", written)):
        raise EditError(f"there is already a class '{name}'")


def _with_class(classes: object, name: str) -> object:
    return [*classes, name] if isinstance(classes, list) else f"{classes or ''} {name}".lstrip()


def _movable(keys: list[str], widget: WrittenWidget, rivals: set[str]) -> list[str]:
    """One that stays keeps those that it overlaps, or their order would no longer count."""
    node = widget.source.node(widget.node)
    if node is None or node.anchor:
        raise EditError("other widgets are made from this one's anchor; edit the file")
    own = {entry.name for entry in node.entries}  # and not merged in
    style = widget.template.style.raw
    stays = [key for key in style if key not in keys or key not in own or overlapping(key, rivals)]
    stays += [key for key in keys if node.find("<<") and key not in stays]
    for key in stays:
        stays += [other for other in overlapping(key, style) if other not in stays]
    return [key for key in keys if key not in stays]


def _rivals(bench: Workbench, document: Document, widget: WrittenWidget) -> Iterator[str]:
    """The properties that something between a widget and a class in strength may ever set."""
    layers = _layers(document, widget.template)
    for inner in layers[1:]:
        yield from inner.style.raw
    # A component's root also has the type, id and classes that each instance is given.
    users = [each for each in bench.written if widget.template in _layers(document, each.template)]
    is_last = widget.source is document.sources[-1]  # then the new rule comes after all others
    for rule in document.sheet:
        strength = specificity(rule.selector)
        is_stronger = strength > _ONE_CLASS or (strength == _ONE_CLASS and not is_last)
        if is_stronger and any(_may_match(bench, rule, user) for user in users):
            yield from rule.declarations.raw


def _would_lose(bench: Workbench, owners: list[OwnRules], widget: WrittenWidget) -> bool:
    """Whether another rule may beat the widget's own, once they are those of a class."""
    texts = (each.selector + suffix for each in owners for suffix in each.rules)
    own = {selector for text in texts for selector in parse_selectors(text)}
    names = [name for data in owners[0].rules.values() for name in data]
    parts = {suffix.partition("::")[2] for suffix in owners[0].rules}

    def is_for_its_part(rule: Rule) -> bool:
        owner = rule._replace(selector=rule.selector[:-1])
        is_same_part = rule.selector[-1].part in parts
        return is_same_part and (not owner.selector or _may_match(bench, owner, widget))

    return any(
        (rule.selector not in own or rule.condition is not ALWAYS)
        and specificity(rule.selector) >= _ONE_CLASS
        and any(overlapping(name, rule.declarations.raw) for name in names)
        and (_may_match(bench, rule, widget) or is_for_its_part(rule))
        for rule in bench.ui.tree.document.sheet
    )


def _layers(document: Document, template: Template) -> list[Template]:
    """It, then the root of the component that it is an instance of, and so on."""
    layers = [template]
    while (component := document.component(layers[-1].type)) and component.root not in layers:
        layers.append(component.root)
    return layers


def _may_match(bench: Workbench, rule: Rule, widget: WrittenWidget) -> bool:
    """In any state, and with any class or id that a binding might give."""
    *outer, subject = rule.selector
    if not _may_be(subject, _layers(bench.ui.tree.document, widget.template)):
        return False
    elements = bench.written.elements(widget)
    if widget.keys[0] != "root" or not elements:  # it may come to be anywhere
        return True
    return any(all(_may_be_above(each, element) for each in outer) for element in elements)


def _may_be_above(compound: Compound, element: Element) -> bool:
    return any(_may_be(compound, list(each.templates)) for each in element.ancestors())


def _may_be(compound: Compound, layers: list[Template]) -> bool:
    bound = {name for layer in layers for name in layer.bound}
    classes = {name for layer in layers for name in layer.classes}
    return (
        compound.type in (None, *(layer.type for layer in layers))
        and compound.part in (None, *(layer.part for layer in layers))
        and ("id" in bound or compound.id in (None, *(layer.id for layer in layers)))
        and ("class" in bound or compound.classes <= classes)
    )
