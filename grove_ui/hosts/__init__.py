"""Adapters that join a UI to someone else's window. Each imports only its own library."""

from importlib import import_module
from types import ModuleType


def __getattr__(name: str) -> ModuleType:
    if name in ("glfw", "pygame", "pyglet", "sdl2", "texture"):
        return import_module(f"{__name__}.{name}")
    advice = "each library has a Host of its own, such as grove_ui.hosts.pygame.Host"
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}; {advice}")
