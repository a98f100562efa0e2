"""The widget types that are written in Python."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from importlib import import_module
from pathlib import Path
from typing import TypeVar, overload

from grove_ui import stock
from grove_ui.core.event import COMMON_EVENTS
from grove_ui.core.prop import props_of
from grove_ui.core.widget import Widget
from grove_ui.document.assets import StrPath
from grove_ui.templates.model import SLOT, STOCK, VALUE_EVENTS, WidgetType

W = TypeVar("W", bound=type[Widget])

# Where each stock type's class is. It is imported on first use, so a screen pays only for those
# that it has.
STOCK_CLASSES = {
    "panel": "core.widget.UIPanel",
    "text": "primitives.text.UIText",
    "image": "primitives.image.UIImage",
    "path": "primitives.path.PathWidget",
    "canvas": "primitives.canvas.CanvasWidget",
    "button": "controls.basic.button.Button",
    "checkbox": "controls.basic.checkbox.Checkbox",
    "color_input": "controls.editors.color_input.ColorInput",
    "date_input": "controls.editors.date_input.DateInput",
    "color_bar": "controls.charts.color_bar.ColorBar",
    "dialog": "controls.popups.dialog.Dialog",
    "disclosure": "controls.containers.disclosure.Disclosure",
    "dock": "controls.docking.dock_space.Dock",
    "dropdown": "controls.popups.dropdown.Dropdown",
    "form": "controls.forms.form_control.Form",
    "file_dialog": "controls.files.file_dialog.FileDialog",
    "icon": "controls.basic.icon.Icon",
    "key_capture": "controls.chords.key_capture.KeyCapture",
    "keyboard": "controls.keyboard.keyboard.Keyboard",
    "list": "controls.lists.list.List",
    "listener": "controls.basic.listener.Listener",
    "menu": "controls.popups.menu.Menu",
    "menu_bar": "controls.popups.menu_bar.MenuBar",
    "number_input": "controls.fields.number_input.NumberInput",
    "plot": "controls.charts.plot.Plot",
    "path_input": "controls.editors.path_input.PathInput",
    "popup": "controls.popups.popup.Popup",
    "progress": "controls.basic.progress.Progress",
    "prompt": "controls.chords.prompt.Prompt",
    "radial_menu": "controls.popups.radial_menu.RadialMenu",
    "radio_group": "controls.basic.radio_group.RadioGroup",
    "scroll": "controls.containers.scroll.Scroll",
    "slider": "controls.basic.slider.Slider",
    "split": "controls.containers.split.Split",
    "switch": "controls.basic.switch.Switch",
    "table": "controls.lists.table.Table",
    "tabs": "controls.containers.tabs.Tabs",
    "text_area": "controls.fields.text_area.TextArea",
    "text_input": "controls.fields.text_input.TextInput",
    "toast": "controls.popups.toast.Toast",
    "tooltip": "controls.popups.tooltip.Tooltip",
    "tree": "controls.lists.tree_view.TreeView",
    "vector_input": "controls.editors.vector_input.VectorInput",
    "viewport": "primitives.viewport.Viewport",
    "window": "controls.popups.floating_window.FloatingWindow",
    "plot_layer": "controls.charts.plot_layer.PlotLayer",
    "text_view": "authoring.editing.text_view.TextView",
}


class Registry(Mapping[str, WidgetType]):
    """Type names, with the class and the declaration of each.

    A registered type hides a stock type of the same name, which is then still `STOCK + name`.
    """

    def __init__(self) -> None:
        self.registered: dict[str, tuple[type[Widget], str | None]] = {}
        self._described: dict[str, WidgetType] = {}

    def register(self, name: str, cls: type[Widget], look: str | None = None) -> None:
        if not (isinstance(cls, type) and issubclass(cls, Widget)):
            raise TypeError(f"a widget type must be a subclass of Widget, not {cls!r}")
        if name in ("panel", SLOT) or name.startswith(STOCK):
            raise ValueError(f"a type cannot be named '{name}'; choose another name")
        self.registered[name] = cls, look or self.registered.get(name, (cls, None))[1]
        self._described.pop(name, None)
        cls.type, cls._grove_type = name, (name, False)

    def __getitem__(self, name: str) -> WidgetType:
        if name not in self._described:
            plain = name.removeprefix(STOCK)
            cls, look = self.registered.get(name) or _stock_class(plain)
            props = props_of(cls)
            own_events = (event for base in cls.__mro__ for event in vars(base).get("events", ()))
            events = (*COMMON_EVENTS, *own_events, *VALUE_EVENTS * ("value" in props))
            self._described[name] = WidgetType(
                plain,
                props,
                tuple(dict.fromkeys(events)),
                cls.takes_children,
                cls.__doc__ or "",
                look,
                cls,
                is_stock=name not in self.registered,
            )
        return self._described[name]

    def __contains__(self, name: object) -> bool:
        is_stock = isinstance(name, str) and name.removeprefix(STOCK) in STOCK_CLASSES
        return is_stock or name in self.registered

    def __iter__(self) -> Iterator[str]:
        return iter({**STOCK_CLASSES, **self.registered})

    def __len__(self) -> int:
        return len(self.registered.keys() | STOCK_CLASSES.keys())


def _stock_class(name: str) -> tuple[type[Widget], str | None]:
    """With the path of its look, if it has one."""
    module, _, attribute = STOCK_CLASSES[name].rpartition(".")
    look = stock.folder("widgets") / f"{name}.yaml"
    cls = getattr(import_module(f"grove_ui.{module}"), attribute)
    return cls, str(look) if look.exists() else None


TYPES = Registry()


@overload
def register_widget(name: W, *, look: StrPath | None = None) -> W: ...
@overload
def register_widget(name: str, cls: W, look: StrPath | None = None) -> W: ...
@overload
def register_widget(
    name: str | None = None, cls: None = None, look: StrPath | None = None
) -> Callable[[W], W]: ...
def register_widget(
    name: str | W | None = None, cls: W | None = None, look: StrPath | None = None
) -> W | Callable[[W], W]:
    """Add a type written in Python: `register_widget("gauge", Gauge)`, or as a class decorator.

    Without a name, the type is the class's name in snake_case. `look` is a layout file that holds
    a component of the same name, which then gives the widget its parts.
    """
    if not (name is None or isinstance(name, str)):
        name, cls = None, name
    given = name

    def register(cls: W) -> W:
        type_name = given or re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", cls.__name__).lower()
        TYPES.register(type_name, cls, None if look is None else str(Path(str(look)).absolute()))
        return cls

    return register if cls is None else register(cls)
