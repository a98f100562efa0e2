"""Has what is under `scale` or `transform` drawn again at its final size, once that rests."""

from __future__ import annotations

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from grove_ui.core.tree import Element, Tree
from grove_ui.scene import ancestry, resolve
from grove_ui.scene.changes import Changes
from grove_ui.scene.scene import NODE_WIDTH, SCALE, Nodes

REST = 0.1  # seconds between two looks; a size that is the same in both has come to rest
MOST_ZOOM = 32
_LEAST_ZOOM = 0.1  # anything smaller is as good as hidden, and stays ready for its full size
_STEPS = 4096  # to each doubling, so that a zoom that was seen before is recognised
_TOLD_AT_ONCE = 400  # followers in one frame, since each may have to be tessellated again

Factors = NDArray[np.float32]  # by node


class Sharpener:
    """Each node's own factor rests by itself, so one that pulses holds no others back."""

    def __init__(self, tree: Tree) -> None:
        self._tree, self._scene = tree, tree.scene
        self.followers: dict[Element, None] = {}  # they get a `zoom`, and hear when it is new
        self._untold: dict[Element, None] = {}  # those whose `zoom` may be out of date
        self.zooms: Factors = np.ones(0, np.float32)  # with those of their ancestors
        self._rested = self._seen = self.zooms  # their own, at rest and at the last look
        self._scales: object = None  # to tell quickly that there is nothing new to look at
        self._version = -1
        self._is_waiting = self._is_due = self._is_zoomed = False
        tree.hooks.unmount.add(self._forget)

    def follow(self, element: Element) -> None:
        """Keep an element's `zoom` up to date while it is mounted."""
        if element not in self.followers:
            self.followers[element] = None
            if self._is_zoomed:
                self._tell(element)

    def _forget(self, element: Element) -> None:
        if element in self.followers:
            del self.followers[element]
            self._untold.pop(element, None)
            element.zoom = 1.0

    def serve(self, finish: bool = False) -> None:
        """Call before each draw of a scene that has transforms. With `finish`, all is at rest."""
        tree, scene = self._tree, self._scene
        if self._untold:
            self._tell_some(finish)
        if self._version == scene.version and not (finish or self._is_due):
            return
        changes, self._version = scene.changes(self._version)
        if missing := len(scene.quads) - len(self.zooms):
            self.zooms, self._rested, self._seen = (
                np.pad(each, (0, missing), constant_values=1)
                for each in (self.zooms, self._rested, self._seen)
            )
        is_reordered, rested = changes is None or changes.reordered, self._rested
        if finish or self._is_due:
            self._look(finish)
        elif not self._is_waiting and self._has_new_scales(changes):
            # What appears with a size of its own, while nothing moves, is at rest from the start.
            is_still = not tree.hooks.tick or tree.root.styled_in == tree.clock.frame
            self._look(is_reordered and is_still)
        redrawn = changes.redrawn if changes else range(len(scene.quads))
        if self._rested is not rested or (is_reordered and self._is_zoomed):
            self._spread(redrawn, finish)
        elif redrawn and self._is_zoomed:
            nodes = np.fromiter(redrawn, np.intp)
            self._swap_glyphs(nodes[self.zooms[nodes] != 1])

    def _has_new_scales(self, changes: Changes | None) -> bool:
        if changes is not None and not (changes.reordered or changes.affected):
            (rows, _, is_bulk), scaled = changes.nodes, self._scene.scaled
            if not (scaled and (is_bulk or not scaled.isdisjoint(rows))):
                return False
        return self._scales != self._read_scales()

    def _read_scales(self) -> object:
        scene, cells = self._scene, self._scene.nodes.cells
        starts = [node * NODE_WIDTH + SCALE for node in scene.scaled]
        return [(at, cells[at], cells[at + 1]) for at in starts], scene.matrices.array.tobytes()

    def _look(self, is_all_at_rest: bool) -> None:
        scene, self._scales, self._is_due = self._scene, self._read_scales(), False
        is_scaled = (scene.nodes.array[: len(self.zooms), SCALE : SCALE + 2] != 1).any(axis=1)
        is_scaled[list(scene.effects)] = True
        now = np.ones(len(is_scaled), np.float32)
        if len(nodes := is_scaled.nonzero()[0]):
            with np.errstate(all="ignore"):  # absurd scales overflow
                across, down, _ = resolve.land_all_in(scene, nodes)[resolve.TRANSFORM]
                now[nodes] = _rounded(np.maximum(abs(across), abs(down)))
        # What grows from a small size would be blurred on its way, and full size costs no glyphs.
        moving = np.where(now > 1.4 * self._rested, np.maximum(self._rested, 1), self._rested)
        rested = np.where((now == self._seen) | is_all_at_rest, now, moving)
        if (rested != self._rested).any():
            self._rested = rested
        self._seen = now
        if (rested != now).any() and not self._is_waiting:
            self._is_waiting = True
            self._tree.clock.after(REST, self._look_again)

    def _look_again(self) -> None:
        self._is_waiting, self._is_due = False, True
        self._scene.touch()

    def _spread(self, redrawn: Collection[int], finish: bool) -> None:
        """From the nodes that have a factor at rest to all that is in them."""
        scene, old, products = self._scene, self.zooms, np.ones(len(self.zooms))
        nearest = ancestry.nearest(scene, (self._rested != 1).nonzero()[0])
        nodes = (nearest[:-1] >= 0).nonzero()[0]
        scaled = nearest[nodes]
        while len(nodes):
            products[nodes] *= self._rested[scaled]
            scaled = nearest[scene.parents(scaled)]
            nodes, scaled = nodes[scaled >= 0], scaled[scaled >= 0]
        self.zooms = zooms = _rounded(products)
        self._is_zoomed, is_due = bool((zooms != 1).any()), zooms != old
        nodes = np.fromiter(redrawn, np.intp)
        is_due[nodes] |= zooms[nodes] != 1
        if is_due.any():
            self._untold = self.followers.copy()
            self._tell_some(finish)
            self._swap_glyphs(is_due.nonzero()[0])
            scene.touch()

    def _tell_some(self, finish: bool) -> None:
        """Give followers their zooms: all with `finish`, or else as many as suit one frame."""
        told = 0
        while self._untold and (finish or told < _TOLD_AT_ONCE):
            told += self._tell(self._untold.popitem()[0])
        if self._untold:
            self._tree.clock.after(0, self._scene.touch)
        self._tree.settle()

    def _tell(self, element: Element) -> bool:
        """Returns whether its zoom is new."""
        node = element.scene_index
        if node >= len(self.zooms) or element.zoom == (zoom := self.zooms.item(node)):
            return False
        element.zoom = zoom
        element.zoomed()
        return True

    def _swap_glyphs(self, nodes: Nodes) -> None:
        if len(nodes) and self._tree.resources.has_text:
            from grove_ui.scene.sharp_glyphs import SharpGlyphs

            glyphs = self._tree.resources.service(SharpGlyphs)
            glyphs.swap(self._scene, self._tree.resources.typesetter.glyphs, nodes, self.zooms)


def _rounded(zooms: NDArray[np.float64]) -> Factors:
    within = np.where(zooms >= _LEAST_ZOOM, np.minimum(zooms, MOST_ZOOM), 1.0)
    return np.asarray(2 ** (np.round(np.log2(within) * _STEPS) / _STEPS), np.float32)
