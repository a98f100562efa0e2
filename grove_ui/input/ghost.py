"""The picture of a dragged widget that follows the pointer."""

from __future__ import annotations

import os
from typing import Any

from grove_ui.core import geometry, styling
from grove_ui.core.tree import Element, Member
from grove_ui.scene.boxes import box_quads

_MOST_COPIES = 300


def _build(element: Element, parent: Element, **style: Any) -> None:
    tree = parent.tree
    tree.builder.build(tree.builder.blank("panel"), tree.context, parent, element)
    element.inline = {name: (raw, os.curdir) for name, raw in style.items()}


class _Lookalike(Element):
    """Draws what a node of another element draws, with none of its behaviour."""

    def __init__(self, original: Element, node: int, parent: Element, budget: list[int]) -> None:
        super().__init__()
        scene = original.tree.scene
        left, top, width, height = scene.box(node)
        if isinstance(parent, Ghost):
            left = top = 0
        _build(self, parent, position="absolute", left=left, top=top, width=width, height=height)
        self._original, self._node = original, node
        self._node_style, self._scrolled = scene.style(node), tuple(scene.offset(node))
        if isinstance(parent, Ghost):  # which is placed by bounds that count the offset already
            self._scrolled = 0.0, 0.0
        if effects := self._node_style.effects:  # the focus ring stays with the focus
            self._node_style.effects = effects._replace(ring=None)
        members: list[Member] = []
        if node == original.scene_index:
            inside = [(original, extra) for extra in original.extra_nodes]
            for each in inside + [
                (child, child.scene_index) for child in original.painted_children
            ]:
                if budget[0] > 0:
                    budget[0] -= 1
                    members.append(_Lookalike(*each, self, budget))
        self.members = members

    def content_quads(self) -> bytes:
        tree, node, original = self.tree, self.scene_index, self._original
        tree.scene.set_style(node, self._node_style, tree.scene.parent(node))
        tree.scene.set_offset(node, *self._scrolled)
        if not original.computed:
            return b""
        if self._node != original.scene_index:
            return tree.scene.gather([self._node])[0].tobytes()
        if original.computed.get("outline_width"):
            box = box_quads({**original.computed, "outline_width": 0}, tree.resources, tree.assets)
        else:
            box = styling.box_of(original)
        return box + original.content_quads()


class Ghost(Element):
    """A layer that holds the copy, and is never hit."""

    top_layer = True

    def __init__(self, source: Element, is_backed: bool = False) -> None:
        """A row has no background of its own, so its copy needs one to be read over others."""
        super().__init__()
        _, _, width, height = geometry.layout_box(source)
        box: dict[str, Any] = {"left": 0, "top": 0, "width": width, "height": height}
        if is_backed:
            box |= {"background": "$surface_raised", "box_shadow": "$shadow_popup"}
            box |= {"border_radius": "$radius_sm"}
        # It hangs from the root without being one of its children, so the program never meets it.
        _build(self, source.tree.root, **box, pointer_events="none", opacity=0.85)
        self.props["disabled"] = True
        self.members = [_Lookalike(source, source.scene_index, self, [_MOST_COPIES])]
        self._offset: tuple[float, float] | None = None

    def mounted(self) -> None:
        self.tree.scene.set_layer(self.scene_index)  # or its parts would show through each other

    def show(self) -> None:
        self.tree.mounter.mount(self)

    def hide(self) -> None:
        self.tree.mounter.unmount(self)

    def place(self, x: float, y: float) -> None:
        if self.is_mounted and self._offset != (x, y):
            self._offset = x, y
            self.set_offset(x, y)
