"""Style properties as Python attributes of a widget."""

from __future__ import annotations

import os
from _thread import get_ident
from typing import TYPE_CHECKING, Any

from grove_ui.core.styling import set_style
from grove_ui.layout.style import Percent
from grove_ui.style.properties import LONGHANDS, PROPERTIES

if TYPE_CHECKING:
    from grove_ui.core.widget import Widget


class StyleProp:
    """Reads back what was assigned, or else the computed value. Assigning None undoes it."""

    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, widget: Widget | None, owner: type | None = None) -> Any:
        if widget is None:
            return self
        if widget._written and self.name in widget._written:
            return widget._written[self.name][0]
        if widget.is_mounted:
            widget.tree.rebuild()
        value = self._computed(widget)
        if widget._is_built and not _is_plain(value):  # only its spelling can be assigned again
            return widget._template.style.raw.get(self.name, value)
        return value

    def _computed(self, widget: Widget) -> Any:
        longhands = PROPERTIES[self.name].longhands
        if self.name == "background":
            longhands = ("background_color",)
            if image := widget._target.get("background_image"):
                return image
        values = [_as_written(name, widget) for name in longhands]
        return values[0] if values.count(values[0]) == len(values) else tuple(values)

    def __set__(self, widget: Widget, raw: Any) -> None:
        if not widget._is_built:  # tokens can only be looked up once it is in a UI
            widget._written = {**(widget._written or {}), self.name: (raw, os.curdir)}
        elif get_ident() == widget.tree.thread:
            set_style(self.name, widget._template.folder, widget, raw)
        else:
            widget.tree.post(lambda: self.__set__(widget, raw))


def _is_plain(value: Any) -> bool:
    if type(value) is tuple:
        return all(isinstance(each, str | int | float | None) for each in value)
    return isinstance(value, str | int | float | None)


def _as_written(name: str, widget: Widget) -> Any:
    declared = LONGHANDS[name]
    value = widget._target.get(name, declared.default)
    if isinstance(value, Percent):
        return f"{value.fraction * 100:g}%"
    if declared.kind.name == "color" and isinstance(value, tuple):
        digits = bytes(round(channel * 255) for channel in value).hex()
        return f"#{digits.removesuffix('ff')}"
    return value
