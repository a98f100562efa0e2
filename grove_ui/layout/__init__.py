"""CSS flexbox, grid and absolute positioning for a tree of boxes. It knows no widgets."""

from grove_ui.layout.engine import LayoutTree
from grove_ui.layout.node import Content, Node
from grove_ui.layout.style import FIELDS, Percent, Style

__all__ = ["FIELDS", "Content", "LayoutTree", "Node", "Percent", "Style"]
