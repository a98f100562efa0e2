"""Which of a scene's nodes are in which, for many at once."""

from collections.abc import Sequence

import numpy as np

from grove_ui.scene.scene import PARENT, Nodes, Scene


def distinct(nodes: Nodes) -> Nodes:
    """As `np.unique`, which is slower, and stalls its first caller to import `numpy.ma`."""
    return np.flatnonzero(np.bincount(nodes + 1)) - 1


def grouped(nodes: Nodes) -> tuple[Nodes, Nodes]:
    """The different ones, and the place of each among those."""
    found = distinct(nodes)
    return found, found.searchsorted(nodes)


def with_ancestors(scene: Scene, nodes: Nodes) -> Nodes:
    found = np.zeros(len(scene.quads), bool)
    while len(nodes):
        found[nodes] = True
        nodes = scene.parents(nodes)
        nodes = nodes[(nodes >= 0) & ~found[nodes]]
    return np.flatnonzero(found)


def nearest(scene: Scene, nodes: Nodes | list[int]) -> Nodes:
    """For every node, the innermost of these that it is or is in, or else -1. Index -1 has -1."""
    found = all_parents(scene)
    nodes = np.asarray(nodes, np.intp)
    found[nodes] = nodes
    while (further := found.take(found)).tobytes() != found.tobytes():  # quicker than `any`
        found = further
    return found


def all_parents(scene: Scene, tops: Sequence[int] = ()) -> Nodes:
    """By node, and then -1 for the window. The `tops` have none."""
    parents = np.empty((count := len(scene.quads)) + 1, np.intp)
    parents[:count], parents[count] = scene.nodes.array[:count, PARENT], -1
    if len(tops):
        parents[list(tops)] = -1
    return parents
