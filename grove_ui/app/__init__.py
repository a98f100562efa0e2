"""A window, a loop, and what a game needs around its UI."""

from grove_ui.app.app import App
from grove_ui.app.surface import NoDisplayError

__all__ = ["App", "NoDisplayError"]
