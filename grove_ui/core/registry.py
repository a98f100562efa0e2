"""The widget types that are written in Python."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from importlib import import_module
from pathlib import Path
from typing import TypeVar

from grove_ui import stock
from grove_ui.core.event import COMMON_EVENTS
from grove_ui.core.prop import Prop
from grove_ui.core.widget import UIPanel, Widget
from grove_ui.templates.model import WidgetType

W = TypeVar("W", bound=type[Widget])

_CONTROLS = (
    "button", "checkbox", "dialog", "dropdown", "icon", "key_capture", "list", "listener", "menu",
    "number_input", "popup", "progress", "prompt", "radio_group", "scroll", "slider", "split",
    "switch", "table", "tabs", "text_area", "text_input", "toast", "tooltip", "tree", "viewport",
    "window",
    "text_view",
)  # fmt: skip

# Stock classes are named, not imported, so that a screen pays only for those that it uses.
_STOCK = {
    "text": ("grove_ui.primitives.text", "UIText"),
    "image": ("grove_ui.primitives.image", "UIImage"),
    **{name: (f"grove_ui.controls.{name}", name.title().replace("_", "")) for name in _CONTROLS},
    "tree": ("grove_ui.controls.tree_view", "TreeView"),
    "window": ("grove_ui.controls.floating_window", "FloatingWindow"),
}


def props_of(cls: type[Widget]) -> dict[str, Prop]:
    members = (item for base in reversed(cls.__mro__) for item in vars(base).items())
    return {name: prop for name, prop in dict(members).items() if isinstance(prop, Prop)}


class Registry(Mapping[str, WidgetType]):
    """Type names, with the class and the declaration of each."""

    def __init__(self) -> None:
        self._classes: dict[str, type[Widget]] = {"panel": UIPanel}
        self._described: dict[str, WidgetType] = {}
        self._looks: dict[str, str] = {}

    def register(self, name: str, cls: type[Widget], look: str | None = None) -> None:
        if not (isinstance(cls, type) and issubclass(cls, Widget)):
            raise TypeError(f"a widget type must be a subclass of Widget, not {cls!r}")
        if name in _STOCK or name in ("panel", "slot"):
            raise ValueError(f"'{name}' is a stock type; choose another name")
        self._classes[name] = cls
        self._described.pop(name, None)
        cls.type = name
        if look is not None:
            self._looks[name] = look

    def widget_class(self, name: str) -> type[Widget] | None:
        if name not in self._classes and name in _STOCK:
            module, attribute = _STOCK[name]
            self._classes[name] = getattr(import_module(module), attribute)
        return self._classes.get(name)

    def name_of(self, cls: type[Widget]) -> str:
        """The type of a class, or of its nearest base that has one."""
        names = {known: name for name, known in self._classes.items()}
        stock_names = {place: name for name, place in _STOCK.items()}
        for base in cls.__mro__:
            if name := names.get(base) or stock_names.get((base.__module__, base.__name__)):
                return name
        return "panel"

    def __getitem__(self, name: str) -> WidgetType:
        if name not in self._described:
            cls = self.widget_class(name)
            if cls is None:
                raise KeyError(name)
            props = props_of(cls)
            own_events = (event for base in cls.__mro__ for event in vars(base).get("events", ()))
            events = (*COMMON_EVENTS, *own_events, *(["change"] if "value" in props else []))
            look = stock.folder("widgets") / f"{name}.yaml"
            self._described[name] = WidgetType(
                name,
                props,
                tuple(dict.fromkeys(events)),
                cls.takes_children,
                cls.__doc__ or "",
                str(look) if name in _STOCK and look.exists() else self._looks.get(name),
                frozenset(dir(cls)).difference(props),
            )
        return self._described[name]

    def __contains__(self, name: object) -> bool:
        return name in self._classes or name in _STOCK

    def __iter__(self) -> Iterator[str]:
        return iter({"panel": None, **_STOCK, **self._classes})

    def __len__(self) -> int:
        return len(self._classes.keys() | _STOCK.keys())


TYPES = Registry()


def register_widget(
    name: str | W, cls: W | None = None, look: object = None
) -> W | Callable[[W], W]:
    """Add a type written in Python: `register_widget("gauge", Gauge)`, or as a class decorator.

    Without a name, the type is the class's name in snake_case. `look` is a layout file that holds
    a component of the same name, which then gives the widget its parts.
    """
    if isinstance(name, str):
        type_name = name
    else:
        type_name, cls = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name.__name__).lower(), name

    def register(cls: W) -> W:
        TYPES.register(type_name, cls, None if look is None else str(Path(str(look)).absolute()))
        return cls

    return register if cls is None else register(cls)
