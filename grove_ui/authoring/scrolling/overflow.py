"""How far the widgets in a scrolled box reach."""

from typing import Any

import numpy as np

from grove_ui.authoring.queries import pixels
from grove_ui.core import geometry, order
from grove_ui.core.tree import Element
from grove_ui.scene.scene import CLIP, PARENT

Reach = tuple[list[float], list[float]]


class Overflow:
    """All that is in the content, as arrays: finding how far it reaches visits no widget."""

    def __init__(self, content: Element) -> None:
        self.order = order.of(content)  # a new list whenever anything in it comes or goes
        self._content, self._scene = content, content.tree.scene
        self._flow = np.array([node.index for node in content.layout_node.flow], np.intp)
        self._rows = np.array(self.order[1:], np.intp)
        self._watched = np.concatenate((self._rows, self._flow))
        self._seen: object = None

    def _look(self) -> object:
        boxes = self._scene.boxes.array.take(self._watched, 0).tobytes()
        return boxes, [node.style.margin_bottom for node in self._content.layout_node.flow[-1:]]

    def has_moved(self) -> bool:
        seen, self._seen = self._seen, self._look()
        return seen != self._seen

    @property
    def is_outdated(self) -> bool:
        return self._seen != self._look()

    def reach(self, padding: list[float], rtl: bool) -> Reach:
        """The corners of all that can be scrolled to, with x from the side where lines start."""
        boxes, nodes = self._scene.boxes.array, self._scene.nodes.array
        top, width = self._content.scene_index, geometry.layout_box(self._content).width

        def corners(found: Any) -> tuple[Any, Any]:
            if rtl:
                found[:, 0] = width - found[:, 0] - found[:, 2]
            return found[:, :2].min(axis=0), (found[:, :2] + found[:, 2:]).max(axis=0)

        low, high = np.zeros(2), np.zeros(2)
        if len(self._flow):
            first, last = corners(boxes[self._flow])
            left, above, right, below = padding
            style = self._content.layout_node.flow[-1].style
            low = np.minimum(low, first - (right if rtl else left, above))
            below += pixels(style.margin_bottom, width)
            high = np.add(last, (left if rtl else right, below))
        found, parents = boxes.take(self._rows, 0), nodes[:, PARENT].take(self._rows).astype(int)
        while len(found):  # add each box's ancestors' corners, and drop those that one clips
            if (arrived := parents == top).any():
                high = np.maximum(high, corners(found[arrived])[1])
            # One that lies within its parent reaches no further than that does.
            outer, starts = boxes.take(parents, 0), found[:, :2]
            juts = (starts < 0) | (starts + found[:, 2:] > outer[:, 2:])
            if not (rising := (juts[:, 0] | juts[:, 1]) & ~arrived).any():
                break
            rising &= (parents >= 0) & (nodes[parents, CLIP] == 0)
            found, parents = found[rising], parents[rising]
            found[:, :2] += outer[rising, :2]
            parents = nodes[parents, PARENT].astype(int)
        return low.tolist(), high.tolist()
