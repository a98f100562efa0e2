"""Wakes the images that loop for their next frames, but not while they are out of sight."""

from collections.abc import Callable
from functools import partial

import numpy as np

from grove_ui.core.tree import Element, Tree
from grove_ui.scene.visibility import Visibility

_REVIEW_SECONDS = 0.25  # between looks for images that have moved out of sight


class FrameTimers:
    """An image works its frame out from the time, so it loses nothing by not being woken."""

    def __init__(self, tree: Tree) -> None:
        self._tree, self._visibility = tree, Visibility(tree.scene)
        self._timers: dict[Element, Callable[[], None]] = {}  # what cancels each
        self._asleep: dict[Element, None] = {}
        self._drawn: set[int] = set()  # the scene's order
        self._order_version, self._reviewed_at = -1, 0.0
        tree.hooks.settled.add(self._review)

    def start(self, image: Element, seconds: float) -> Callable[[], None]:
        """Refresh an image after this time, or else once it is in sight. Returns how to cancel."""
        self._timers[image] = self._tree.clock.after(seconds, image.request_refresh)
        return partial(self._cancel, image)

    def _cancel(self, image: Element) -> None:
        self._asleep.pop(image, None)
        if cancel := self._timers.pop(image, None):
            cancel()

    def _review(self) -> None:
        tree, images = self._tree, [*self._asleep]
        is_reordered = self._order_version != tree.order_version
        if is_reordered or tree.clock.time >= self._reviewed_at + _REVIEW_SECONDS:
            images += self._timers
            self._reviewed_at = tree.clock.time
        if not images:
            return
        if is_reordered:
            self._drawn, self._order_version = set(tree.scene.order), tree.order_version
        nodes = [image.scene_index for image in images]
        are_near = self._visibility.of(np.array(nodes))[:, -1].tolist()
        for image, node, is_near in zip(images, nodes, are_near, strict=True):
            if is_near and node in self._drawn:
                if image in self._asleep:
                    del self._asleep[image]
                    image.request_refresh()
            elif image in self._timers:
                self._timers.pop(image)()
                self._asleep[image] = None
