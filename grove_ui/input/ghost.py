"""The picture of a dragged widget that follows the pointer."""

from __future__ import annotations

from grove_ui.core import editing, styling
from grove_ui.core.widget import Widget
from grove_ui.scene.boxes import box_quads

_MOST_COPIES = 300


class _Lookalike(Widget):
    """Draws what another widget draws, with none of its behaviour."""

    takes_children = True

    def __init__(self, original: Widget, budget: list[int], left: float, top: float) -> None:
        _, _, width, height = original.layout_box
        super().__init__(position="absolute", left=left, top=top, width=width, height=height)
        self._original = original
        scene, node = original.tree.scene, original.scene_index
        self._node_style, self._scrolled = scene.style(node), tuple(scene.offset(node))
        for child in original.painted_children:
            if budget[0] > 0:
                budget[0] -= 1
                self.add(_Lookalike(child, budget, *child.layout_box[:2]))

    def content_quads(self) -> bytes:
        tree, node, original = self.tree, self.scene_index, self._original
        tree.scene.set_style(node, self._node_style, tree.scene.parent(node))
        tree.scene.set_offset(node, *self._scrolled)
        if not original.computed:
            return b""
        if original.computed.get("outline_width"):  # the focus ring stays with the focus
            box = box_quads({**original.computed, "outline_width": 0}, tree.resources, tree.assets)
        else:
            box = styling.box_of(original)
        return box + original.content_quads()


class Ghost(Widget):
    """A layer that holds the copy, and is never hit."""

    takes_children = top_layer = True

    def __init__(self, source: Widget) -> None:
        _, _, width, height = source.layout_box
        super().__init__(left=0, top=0, width=width, height=height)
        self.set(pointer_events="none", disabled=True, opacity=0.85)
        self._offset: tuple[float, float] | None = None
        self.add(_Lookalike(source, [_MOST_COPIES], 0, 0))
        # It hangs from the root without being one of its children, so the program never meets it.
        self.parent = source.tree.root
        editing.adopt(source.tree, self)

    def mounted(self) -> None:
        self.tree.scene.set_layer(self.scene_index)  # or its parts would show through each other

    def show(self) -> None:
        self.tree.builder.mount(self)

    def hide(self) -> None:
        self.tree.builder.unmount(self)

    def place(self, x: float, y: float) -> None:
        if self.is_mounted and self._offset != (x, y):
            self._offset = x, y
            self.set_offset(x, y)
