"""Colour maps, for controls that take one as an `image` does."""

from grove_ui.style.color_tables import COLORMAP, VALUE_RANGE, colors_of

__all__ = ["COLORMAP", "VALUE_RANGE", "colors_of"]
