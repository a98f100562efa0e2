"""The base for controls that scroll."""

from grove_ui.authoring.scrolling.scroller import Scroller

__all__ = ["Scroller"]
