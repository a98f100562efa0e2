"""Style properties as Python attributes of a widget."""

from __future__ import annotations

import os
from _thread import get_ident
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, Generic, Self, overload

from grove_ui.core.styling import authored, detached, inherited_by, set_style, slide, style_key
from grove_ui.core.tree import Element
from grove_ui.layout.style import Percent
from grove_ui.style.gradients import GradientColor
from grove_ui.style.kinds import Read, Written
from grove_ui.style.path_data import PathData, spelled
from grove_ui.style.properties import INHERITED, LONGHANDS, PROPERTIES, SIDE_COLORS
from grove_ui.style.types import hex_color


class StyleProp(Generic[Read, Written]):
    """Reads back what was assigned, or else the computed value. Assigning None undoes it."""

    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, widget: None, owner: type | None = None) -> Self: ...
    @overload
    def __get__(self, widget: object, owner: type | None = None) -> Read: ...
    def __get__(self, widget: Any, owner: type | None = None) -> Any:
        if widget is None:
            return self
        element: Element = widget._grove_element
        if element.inline and self.name in element.inline:
            return element.inline[self.name][0]
        if element.is_mounted:
            element.tree.passes.rebuild()
        value = self._computed(values := authored(element))
        if _is_plain(value) or not element.is_built:
            return value
        # The engine's own form cannot be assigned again, but the way that it was written can.
        longhands = set(PROPERTIES[self.name].longhands)
        for name, raw in _written(element):
            if not longhands.isdisjoint(PROPERTIES[name].longhands):
                return raw if name == self.name else value
        return None if longhands.isdisjoint(values) else value

    def _computed(self, values: Mapping[str, Any]) -> Any:
        longhands = PROPERTIES[self.name].longhands
        if self.name == "background":
            longhands = ("background_color",)
            if image := values.get("background_image"):
                return image
        elif self.name == "border":
            longhands = PROPERTIES["border_top"].longhands
        elif self.name == "border_color":
            longhands = SIDE_COLORS
        found = [_as_written(name, values) for name in longhands]
        if found.count(found[0]) == len(found):
            return found[0]
        return tuple("auto" if each is None else each for each in found)

    def __set__(self, widget: Any, raw: Written | None) -> None:
        element: Element = widget._grove_element
        if not element.is_built:  # tokens can only be looked up once it is in a UI
            element.inline = {**(element.inline or {}), self.name: (detached(raw), os.curdir)}
        elif get_ident() == element.tree.thread:
            set_style(self.name, element.template.folder, element, raw)
        else:
            element.tree.clock.post(partial(self.__set__, widget, detached(raw)))


class TranslateProp(StyleProp):
    __slots__ = ()

    def __set__(self, widget: Any, raw: Any) -> None:
        element: Element = widget._grove_element
        if not (element.is_direct and get_ident() == element.tree.thread and slide(element, raw)):
            StyleProp.__set__(self, widget, raw)


def _written(element: Element) -> Iterator[tuple[str, Any]]:
    """The properties and values that are written for an element, the strongest first."""
    yield from ((name, raw) for name, (raw, _) in reversed((element.inline or {}).items()))
    key, inherited = style_key(element), inherited_by(element)
    rules = inherited.rules(key) if inherited else []
    for declarations in reversed([*(rule.declarations for rule in rules), *key[-1]]):
        yield from reversed(list(declarations.raw.items()))
    if element.parent is not None:
        outer = _written(element.parent)
        yield from (
            (name, raw) for name, raw in outer if PROPERTIES[name].longhands[0] in INHERITED
        )


def _is_plain(value: Any) -> bool:
    if type(value) is tuple:
        return all(isinstance(each, str | int | float | None) for each in value)
    return isinstance(value, str | int | float | None)


def _as_written(name: str, values: Mapping[str, Any]) -> Any:
    declared = LONGHANDS[name]
    value = values.get(name, declared.default)
    if value is None and name in SIDE_COLORS:
        return _as_written("border_color", values)
    if declared.spell:
        return declared.spell(name, value)
    if type(value) is Percent:
        return f"{value.fraction * 100:g}%"
    if type(value) is PathData:
        return spelled(value)
    is_color = name.endswith(("color", "fill", "stroke"))
    if is_color and isinstance(value, tuple) and type(value) is not GradientColor:
        return hex_color(value)
    return value
