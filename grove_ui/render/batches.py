"""Decides a drawing's draw calls. It is one, but for custom shaders and too many textures."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from grove_ui.scene import store
from grove_ui.scene.scene import Drawing, Span
from grove_ui.scene.shader_quads import Effect
from grove_ui.scene.store import STORE


class Batch(NamedTuple):
    low: int
    high: int
    pages: tuple[int, ...]
    effect: Effect | None = None


class Batches:
    """A drawing's batches, kept up to date by looking only at the quads that changed."""

    def __init__(self, slots: int) -> None:
        self._slots = slots
        self.batches: list[Batch] = []
        self.generation = -1

    def update(self, drawing: Drawing, quads: list[Span]) -> None:
        count = len(drawing.instances)
        if self.generation != STORE.generation:
            self.generation, self.batches, quads = STORE.generation, [], [(0, count)]
        if len(STORE.pages) == 1 and not STORE.effects:
            if not self.batches or self.batches[0].high != count:
                self.batches = [Batch(0, count, (0,))]
        elif not self._still_holds(drawing, quads):
            self.batches = _split(drawing, self._slots)

    def _still_holds(self, drawing: Drawing, changed: list[Span]) -> bool:
        batches = self.batches
        if not batches or batches[-1].high != len(drawing.instances):
            return False
        for low, high in changed:
            batch = next((batch for batch in batches if high <= batch.high), None)
            if not batch or low < batch.low or batch.effect:
                return False
            if STORE.effects and (features_of(drawing, low, high) & store.EFFECT).any():
                return False
            if not set(_pages(drawing, low, high).tolist()) <= {-1, *batch.pages}:
                return False
        return True


def features_of(drawing: Drawing, low: int, high: int) -> NDArray[np.uint16]:
    return STORE.features.take(drawing.instances[low:high, 2], mode="clip")


def _pages(drawing: Drawing, low: int, high: int) -> NDArray[np.int32]:
    """The page of each quad, or -1 where it is that of the quad before."""
    pages = STORE.page_numbers.take(drawing.instances[low:high, 2], mode="clip")
    pages[1:][pages[1:] == pages[:-1]] = -1
    return pages


def _split(drawing: Drawing, slots: int) -> list[Batch]:
    batches: list[Batch] = []
    done, count = 0, len(drawing.instances)
    markers = np.flatnonzero(features_of(drawing, 0, count) & store.EFFECT).tolist()
    if markers:  # each applies to the rest of its node's quads
        owners = drawing.extras[:, 0]
        ends = np.append(np.flatnonzero(owners[1:] != owners[:-1]) + 1, count)
        for start, end in zip(markers, ends[ends.searchsorted(markers, "right")], strict=True):
            effect = STORE.effects[int(drawing.instances[start, 2])]
            batches += _by_pages(drawing, done, start, slots, None)
            done = int(end)
            batches += _by_pages(drawing, start, done, slots, effect)
    return batches + _by_pages(drawing, done, count, slots, None)


def _by_pages(
    drawing: Drawing, low: int, high: int, slots: int, effect: Effect | None
) -> list[Batch]:
    if low >= high:
        return []
    pages = _pages(drawing, low, high)
    changes = np.flatnonzero(pages >= 0)
    used = np.flatnonzero(np.bincount(pages[changes])).tolist()
    if len(used) <= slots:
        return [Batch(low, high, tuple(used), effect)]
    batches: list[Batch] = []
    bound: dict[int, None] = {}
    for at, page in zip((changes + low).tolist(), pages[changes].tolist(), strict=True):
        if page not in bound and len(bound) == slots:
            batches.append(Batch(low, at, tuple(bound), effect))
            low, bound = at, {}
        bound[page] = None
    return [*batches, Batch(low, high, tuple(bound), effect)]
