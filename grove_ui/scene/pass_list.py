"""A scene as a list of passes: one that draws each layer, and one for what is outside them.

A layer is a node with all that is in it, drawn as one picture. A node is one if:

- it has asked to be, or has an effect such as a filter;
- it is translucent, and its parts could show through each other;
- its clip, or its rotation, would take more masks than the shader has for one quad;
- it has a transform, and something in it has a blend mode, which CSS then confines to it.
"""

from itertools import pairwise

import numpy as np

from grove_ui.scene import ancestry
from grove_ui.scene.changes import Changes
from grove_ui.scene.fades import Fades
from grove_ui.scene.scene import ROTATE, TRANSLATE_PERCENT, Nodes, Scene
from grove_ui.scene.store import TRANSFORMS

_FEW = 48  # nodes; NumPy is the slower way for so few


class PassList:
    """Kept up to date for one reader. A scene with no layers is one pass."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._nesting: object = None
        self._fades = Fades(scene)
        self._for_clips: set[int] = set()  # and those that have asked to be layers
        self._roles: dict[int, tuple[object, ...]] = {}  # of the layers that have effects
        self._blended: list[int] = []
        self._isolating: set[int] = set()
        self.layers: set[int] = set()  # nodes
        self.readers: set[int] = set()  # the layers that are made from what is under them
        self.see_through: set[int] = set()  # those that are readers only for another's sake
        # By layer, outer ones first and -1 before all: the items that it draws, back to front. An
        # item is a node, or `~node` for the picture of that node's layer.
        self.passes: dict[int, list[int]] = {-1: []}
        self.masks = 0  # the most that any quad takes
        self.layer_of: Nodes = np.zeros(0, np.intp)  # by node: the innermost that it is, or is in

    def update(self, changes: Changes, most_masks: int) -> bool:
        """With no `most_masks` there are no layers. Returns whether `passes` are new."""
        scene, layers, roles = self._scene, self.layers, self._roles
        if is_new := self._nesting != (scene.nesting_version, most_masks):
            self._nesting = scene.nesting_version, most_masks
            self._follow_nesting(most_masks or 3)
        if scene.fading or changes.faded:
            is_new |= self._fades.update(changes)
        if self._blended and (isolating := _isolating(scene, self._blended)) != self._isolating:
            self._isolating, is_new = isolating, True
        if is_new:
            layers = self._for_clips.union(self._roles, self._fades.layers, self._isolating)
            layers = layers if most_masks else set()
            # Whether a layer is faded decides whether the readers in it see through it.
            is_new = layers != self.layers or roles != self._roles or bool(self.readers)
        has_grown = layers and len(self.layer_of) <= len(scene.quads)
        if not (changes.reordered or is_new or has_grown):
            return False
        self.layers = layers
        if layers:
            self.layer_of = ancestry.nearest(scene, list(layers))
        if self._roles or self.readers:
            self._find_readers()
        self.passes = self._with_layers() if layers and scene.order else {-1: scene.order}
        return True

    def _follow_nesting(self, most_masks: int) -> None:
        scene = self._scene
        self.masks, for_clips = _clip_layers(scene, most_masks, min(self.masks, most_masks))
        self._for_clips, self._isolating = scene.layers | for_clips, set()
        self._roles = {node: each.roles for node, each in scene.effects.items() if each.is_layer}
        self._blended = [n for n in self._roles if scene.effects[n].blend_mode != "normal"]

    def _find_readers(self) -> None:
        """They see no further than the layer around them, if CSS has one there.

        The fade of a whole screen or popup is an exception, so that it does not hide the game.
        """
        scene, self.see_through = self._scene, set()
        self.readers = {
            n for n in self.layers & self._roles.keys() if scene.effects[n].reads_backdrop
        }
        for node in self.readers:
            while (node := int(self.layer_of[scene.parent(node)])) >= 0:
                is_faded = node in scene.fading and scene.parent(node) >= 0
                if is_faded or node in self._roles or node in self._isolating:
                    break
                self.see_through.add(node)
        self.readers |= self.see_through

    def _with_layers(self) -> dict[int, list[int]]:
        scene, order = self._scene, self._scene.order
        inside = self.layer_of.take(np.fromiter(order, np.intp, len(order)))
        starts = np.concatenate(([True], inside[1:] != inside[:-1])).nonzero()[0]
        layers = inside[starts]
        outers = self.layer_of[scene.parents(layers)].tolist()
        passes: dict[int, list[int]] = {-1: []}
        runs = pairwise([*starts.tolist(), len(order)])
        for (start, end), layer, outer in zip(runs, layers.tolist(), outers, strict=True):
            if layer == order[start]:
                passes[outer].append(~layer)
                passes[layer] = order[start:end]
            else:
                passes[layer] += order[start:end]
        return passes


def _isolating(scene: Scene, blended: list[int]) -> set[int]:
    """The nearest ancestor of each that has a transform."""
    if not scene.features & TRANSFORMS:
        return set()
    is_changed = scene.nodes.array[:, ROTATE:TRANSLATE_PERCENT] != (0, 1, 1)
    transformed = np.flatnonzero(is_changed.ravel()) // 3
    with_matrix = [node for node, effects in scene.effects.items() if effects.has_transform]
    found = ancestry.nearest(scene, [*transformed.tolist(), *with_matrix])
    return set(found[scene.parents(np.array(blended))].tolist()) - {-1}


def _clip_layers(scene: Scene, most: int, usual: int) -> tuple[int, set[int]]:
    """The most masks that a quad takes, and the nodes that must be layers to keep to `most`.

    A rounded clip takes a mask. So does a square one, for a quad that any ancestor rotates. If no
    quad could take more than the `usual` number, that is given.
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

    # Rotated marks and icons come and go all the time, and most lie under a clip or two at most.
    if len(clipping) <= _FEW and max([above(node)[0] for node in clipping]) <= usual:
        return usual, layers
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
