"""Many upright rectangles as one array."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from grove_ui.scene.scene import Nodes

FAR = 1e9
Edges = NDArray[np.float64]  # (4, n): the left, top, right and bottom of each of n rectangles
NOWHERE: Edges = np.array([[FAR], [FAR], [-FAR], [-FAR]])  # which adds nothing to a union
OUTWARD = np.array([[-1], [-1], [1], [1]])


def has_area(edges: Edges) -> NDArray[np.bool_]:
    return np.asarray((edges[0] < edges[2]) & (edges[1] < edges[3]))


def areas(edges: Edges) -> Edges:
    """They mean something only for those that `has_area`."""
    return np.asarray((edges[2] - edges[0]) * (edges[3] - edges[1]))


def overlap(first: Edges, second: Edges) -> Edges:
    return np.concatenate((np.fmax(first[:2], second[:2]), np.fmin(first[2:], second[2:])))


def joined(first: Edges, second: Edges) -> Edges:
    return np.concatenate((np.fmin(first[:2], second[:2]), np.fmax(first[2:], second[2:])))


def confined(edges: Edges, limits: Edges) -> Edges:
    """The overlap, or `NOWHERE`."""
    edges = overlap(edges, limits)
    return np.where(has_area(edges), edges, NOWHERE)


def without(edges: Edges, holes: Edges) -> Edges:
    """Four for each, which cover what lies outside its hole. A hole has area, or is `NOWHERE`."""
    left, top, right, bottom = edges
    high, low = np.fmax(top, holes[1]), np.fmin(bottom, holes[3])
    above = left, top, right, np.fmin(bottom, holes[1])
    below = left, np.fmax(top, holes[3]), right, bottom
    before = left, high, np.fmin(right, holes[0]), low
    after = np.fmax(left, holes[2]), high, right, low
    return np.hstack((above, below, before, after))


def united(edges: Edges, firsts: Nodes | Sequence[int] = (0,)) -> Edges:
    """One around each run of them, which goes from one of the `firsts` to the next."""
    low, high = np.fmin.reduceat(edges[:2], firsts, 1), np.fmax.reduceat(edges[2:], firsts, 1)
    return np.concatenate((low, high))
