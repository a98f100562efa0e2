"""A scene as a list of passes: runs of quads, and the push and pop of each layer.

A layer is a node with all that is in it, drawn as one picture. A node is one if it has asked to be,
or if its clip, or its rotation, would take more masks than the shader has for one quad.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from grove_ui.scene import resolve
from grove_ui.scene.scene import Nodes, Scene

_FEW = 48  # nodes; NumPy is the slower way for so few


class QuadRun(NamedTuple):
    nodes: list[int]  # whose quads it draws, back to front


class PushLayer(NamedTuple):
    """Until the matching pop, passes draw into this node's layer."""

    node: int


class PopLayer(NamedTuple):
    """Draws the layer into the one around it, with its node's opacity and its ancestors' clips."""

    node: int


Pass = QuadRun | PushLayer | PopLayer


class PassList:
    """Kept up to date for one reader. A scene with no layers is one run."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._nesting: object = None
        self.layers: set[int] = set()  # nodes
        self.passes: list[Pass] = []
        self.masks = 0  # the most that any quad takes
        self.layer_of: Nodes = np.zeros(0, np.intp)  # by node: the innermost that it is, or is in

    def update(self, reordered: bool, most_masks: int) -> bool:
        """With no `most_masks` there are no layers. Returns whether `passes` is a new list."""
        scene, layers = self._scene, self.layers
        if self._nesting != (scene.nesting_version, most_masks):
            self._nesting = scene.nesting_version, most_masks
            self.masks, for_clips = _clip_layers(scene, most_masks or 3)
            layers = scene.layers | for_clips if most_masks else set()
        has_grown = layers and len(self.layer_of) <= len(scene.quads)
        if not (reordered or layers != self.layers or has_grown):
            return False
        self.layers = layers
        if layers:
            self.layer_of = resolve.nearest(scene, list(layers))
        self.passes = self._with_layers() if layers and scene.order else [QuadRun(scene.order)]
        return True

    def _with_layers(self) -> list[Pass]:
        scene, order, layer_of = self._scene, self._scene.order, self.layer_of
        inside = layer_of[order]
        passes: list[Pass] = []
        opened = [-1]
        for start, end in pairwise(
            [0, *(np.flatnonzero(np.diff(inside)) + 1).tolist(), len(order)]
        ):
            layer = int(inside[start])
            is_new = layer == order[start]
            while opened[-1] != (layer_of[scene.parent(layer)] if is_new else layer):
                passes.append(PopLayer(opened.pop()))
            if is_new:
                opened.append(layer)
                passes.append(PushLayer(layer))
            passes.append(QuadRun(order[start:end]))
        return passes + [PopLayer(layer) for layer in opened[:0:-1]]


def _clip_layers(scene: Scene, most: int) -> tuple[int, set[int]]:
    """The most masks that a quad takes, and the nodes that must be layers to keep to `most`.

    A rounded clip takes a mask. So does a square one, for a quad that any ancestor rotates.
    """
    if not (scene.clipping and (scene.turning or any(scene.clipping.values()))):
        return 0, set()
    clipping, turning, layers, needed = scene.clipping, scene.turning, set(), 0
    known = {-1: (0, 0, False)}

    def above(node: int) -> tuple[int, int, bool]:
        """Down to and with a node: its layer's clips and rounded ones, and any rotation."""
        nonlocal needed
        clips, rounded, turns = known.get(parent := scene.parent(node)) or above(parent)
        if node in clipping or node in turning or node in scene.layers:
            own = node in clipping, clipping.get(node, False)
            clips, rounded, turns = clips + own[0], rounded + own[1], turns or node in turning
            if node in scene.layers or (clips if turns else rounded) > most:
                clips, rounded = own
                layers.add(node)
            needed = max(needed, clips if turns else rounded)
        known[node] = clips, rounded, turns
        return known[node]

    nodes = clipping.keys() | turning
    if len(nodes) > _FEW:
        needed, nodes = _most_masked(scene, np.fromiter(nodes, np.intp), most)
    for node in nodes:
        above(node)
    return needed, layers


def _most_masked(scene: Scene, nodes: Nodes, most: int) -> tuple[int, set[int]]:
    """The most masks that any of these could take, and those that would take too many."""
    clipping = np.fromiter(scene.clipping, np.intp)
    counts = np.zeros((len(scene.quads) + 1, 3), np.intp)  # clips, rounded ones, rotations
    counts[clipping, 0], counts[clipping, 1] = 1, np.fromiter(scene.clipping.values(), bool)
    counts[list(scene.turning), 2] = 1
    totals, above = counts[nodes], scene.parents(nodes)
    while above.max() >= 0:
        totals += counts[above]
        above = np.where(above < 0, -1, scene.parents(above))
    masks = np.where(totals[:, 2], totals[:, 0], totals[:, 1])
    return min(int(masks.max()), most), set(nodes[masks > most].tolist())
