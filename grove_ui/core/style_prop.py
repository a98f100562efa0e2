"""Style properties as Python attributes of a widget."""

from __future__ import annotations

import os
from _thread import get_ident
from collections.abc import Mapping
from functools import partial
from typing import Any, Generic, Self, overload

from grove_ui.core.styling import authored, set_style, slide
from grove_ui.core.tree import Element
from grove_ui.layout.style import Percent
from grove_ui.style.gradients import GradientColor
from grove_ui.style.kinds import Read, Written
from grove_ui.style.path_data import PathData, spelled
from grove_ui.style.properties import BORDER_WIDTHS, LONGHANDS, PROPERTIES, SIDE_COLORS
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
        value = self._computed(authored(element))
        if element.is_built and not _is_plain(value):  # only its spelling can be assigned again
            return element.template.style.raw.get(self.name, value)
        return value

    def _computed(self, values: Mapping[str, Any]) -> Any:
        longhands = PROPERTIES[self.name].longhands
        if self.name == "background":
            longhands = ("background_color",)
            if image := values.get("background_image"):
                return image
        elif self.name == "border":
            longhands = (*BORDER_WIDTHS, "border_color")
        elif self.name == "border_color":
            longhands = SIDE_COLORS
        found = [_as_written(name, values) for name in longhands]
        return found[0] if found.count(found[0]) == len(found) else tuple(found)

    def __set__(self, widget: Any, raw: Written | None) -> None:
        element: Element = widget._grove_element
        if not element.is_built:  # tokens can only be looked up once it is in a UI
            element.inline = {**(element.inline or {}), self.name: (raw, os.curdir)}
        elif get_ident() == element.tree.thread:
            set_style(self.name, element.template.folder, element, raw)
        else:
            element.tree.clock.post(partial(self.__set__, widget, raw))


class TranslateProp(StyleProp):
    __slots__ = ()

    def __set__(self, widget: Any, raw: Any) -> None:
        element: Element = widget._grove_element
        if not (element.is_direct and get_ident() == element.tree.thread and slide(element, raw)):
            StyleProp.__set__(self, widget, raw)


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
