"""Paints a box again when its size changes, for the few styles whose quads depend on that."""

from grove_ui.core.tree import Element, Tree


class FittedBoxes:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._sizes: dict[Element, tuple[float, float]] = {}  # at which each was last painted

    def size_of(self, element: Element) -> tuple[float, float]:
        """Its size now. It is painted again once that has changed."""
        _, _, width, height = self._tree.scene.box(element.scene_index)
        self._sizes[element] = width, height
        self._tree.hooks.settled.add(self._review)
        return width, height

    def _review(self) -> None:
        cells = self._tree.scene.boxes.cells
        outdated = [
            element
            for element, (width, height) in self._sizes.items()
            if not element.is_mounted
            or cells[(at := 4 * element.scene_index) + 2] != width
            or cells[at + 3] != height
        ]
        for element in outdated:
            del self._sizes[element]
            if element.is_mounted:
                element.box = None
                element.request_paint()
        if not self._sizes:
            self._tree.hooks.settled.discard(self._review)
