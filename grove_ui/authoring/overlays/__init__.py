"""Bases for controls that open and close, and for what is drawn above the screen."""

from grove_ui.authoring.overlays.overlay import POPUPS, TOASTS, TOOLTIPS, WINDOWS, Opener, Overlay
from grove_ui.authoring.overlays.placement import PLACEMENT, against_edge, on_screen
from grove_ui.authoring.overlays.popover import Popover
from grove_ui.authoring.overlays.text_words import marked_word, marked_words
from grove_ui.primitives.text_links import MarkedWord

__all__ = [
    "PLACEMENT", "POPUPS", "TOASTS", "TOOLTIPS", "WINDOWS", "MarkedWord", "Opener", "Overlay",
    "Popover", "against_edge", "marked_word", "marked_words", "on_screen",
]  # fmt: skip
