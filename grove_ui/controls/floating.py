"""Layers that a UI makes for itself, and that no layout mentions."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from grove_ui.controls.layer import Layer
    from grove_ui.core.tree import Tree


def make(tree: Tree, type: str, **properties: Any) -> Any:
    layer = tree.builder.build(tree.builder.blank(type), tree.origin, None)
    layer.set(**properties)
    return layer


def float_over(layer: Layer) -> None:
    """Put a layer in the root until it closes, even if the root's type takes no children."""
    tree = layer.tree
    layer.parent, layer.is_disposable = tree.root, True
    tree.builder.expand(tree.root).append(layer)
    tree.added.add(layer)
    tree.builder.start(layer)
