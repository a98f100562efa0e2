"""Declarative, hot-reloading UI for Python games, simulations and tools."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from grove_ui import authoring as authoring
    from grove_ui import hosts as hosts
    from grove_ui import testing as testing
    from grove_ui.app import App as App
    from grove_ui.bindings import plain as plain
    from grove_ui.bindings import readonly as readonly
    from grove_ui.core.event import Event as Event
    from grove_ui.core.geometry import Rect as Rect
    from grove_ui.core.handler_prop import HandlerProp as HandlerProp
    from grove_ui.core.prop import Prop as Prop
    from grove_ui.core.registry import register_widget as register_widget
    from grove_ui.core.widget import UIPanel as UIPanel
    from grove_ui.core.widget import Widget as Widget
    from grove_ui.errors import Diagnostic as Diagnostic
    from grove_ui.errors import LayoutError as LayoutError
    from grove_ui.model.field_hints import Hint as Hint
    from grove_ui.primitives.image import UIImage as UIImage
    from grove_ui.primitives.text import UIText as UIText
    from grove_ui.render.camera import Camera2D as Camera2D
    from grove_ui.render.camera import Camera3D as Camera3D
    from grove_ui.render.egl import DriverError as DriverError
    from grove_ui.render.renderer2d import Renderer2D as Renderer2D
    from grove_ui.render.targets import HostFramebuffer as HostFramebuffer
    from grove_ui.render.targets import MemoryTarget as MemoryTarget
    from grove_ui.render.targets import TextureTarget as TextureTarget
    from grove_ui.scene.atlas import HostTexture as HostTexture
    from grove_ui.stock_classes import *  # noqa: F403
    from grove_ui.style import kinds as kinds
    from grove_ui.ui import UI as UI
    from grove_ui.ui import load as load

__version__ = "0.2.7"

# Each name is imported on first use, so that a program pays only for what it needs.
_HOMES = {
    "App": "app",
    "Camera2D": "render.camera",
    "Camera3D": "render.camera",
    "Diagnostic": "errors",
    "DriverError": "render.egl",
    "Event": "core.event",
    "HandlerProp": "core.handler_prop",
    "Hint": "model.field_hints",
    "HostFramebuffer": "render.targets",
    "HostTexture": "scene.atlas",
    "LayoutError": "errors",
    "MemoryTarget": "render.targets",
    "Prop": "core.prop",
    "Rect": "core.geometry",
    "Renderer2D": "render.renderer2d",
    "TextureTarget": "render.targets",
    "UI": "ui",
    "UIImage": "primitives.image",
    "UIPanel": "core.widget",
    "UIText": "primitives.text",
    "Widget": "core.widget",
    "load": "ui",
    "plain": "bindings",
    "readonly": "bindings",
    "register_widget": "core.registry",
}
_MODULES = {
    "authoring": "authoring",
    "hosts": "hosts",
    "kinds": "style.kinds",
    "testing": "testing",
}
_HOST_ADVICE = "; over a pygame game, use grove_ui.hosts.pygame.Host(grove_ui.load('menu.yaml'))"

__all__ = list(_HOMES)


def _stock_homes() -> dict[str, str]:
    """Not in `__all__`: `from grove_ui import *` would load every control, and hide a `List`."""
    paths = import_module(f"{__name__}.core.registry").STOCK_CLASSES.values()
    return {name: home for home, _, name in (path.rpartition(".") for path in paths)}


def _find(name: str) -> Any:
    if name in _MODULES:
        globals()[name] = import_module(f"{__name__}.{_MODULES[name]}")
    elif home := _HOMES.get(name) or (name[:1].isupper() and _stock_homes().get(name)):
        globals()[name] = getattr(import_module(f"{__name__}.{home}"), name)
    else:  # as for each `from grove_ui import some_module`, before Python looks for the file
        advice = _HOST_ADVICE if name in ("Host", "UIManager") else ""
        raise AttributeError(f"module '{__name__}' has no attribute '{name}'{advice}")
    return globals()[name]


if not TYPE_CHECKING:  # or a checker would let any name pass
    __getattr__ = _find


def __dir__() -> list[str]:
    return [*_HOMES, *_MODULES, *_stock_homes().keys() - _HOMES.keys()]
