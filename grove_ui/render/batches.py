"""Divides quads into draw calls. It is one, but for custom shaders and too many textures."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from grove_ui.scene.store import EFFECT, Effect, Store


class Batch(NamedTuple):
    low: int
    high: int
    pages: tuple[int, ...]
    effect: Effect | None = None
    owner: int = -1  # the node that has the effect
    textures: tuple[int, ...] = ()  # the pages for the effect's own samplers
    reader: int = -1  # the layer that it starts with, if that is made from what is drawn before


def is_plain(store: Store) -> bool:
    """Whether any quads make one batch, so that there is no need to look at them."""
    return len(store.pages) == 1 and not store.effects


def split(
    store: Store,
    slots: int,
    records: NDArray[Any],
    owners: NDArray[Any] | None = None,
    pages: NDArray[Any] | None = None,
) -> list[Batch]:
    """The arrays have an item for each quad. `pages` is for those that no record gives one."""
    pages = store.page_numbers.take(records) if pages is None else pages
    batches: list[Batch] = []
    done, count = 0, len(records)
    if store.effects and owners is not None:  # each applies to the rest of its node's quads
        markers = np.flatnonzero(store.features.take(records) & EFFECT).tolist()
        ends = np.append(np.flatnonzero(owners[1:] != owners[:-1]) + 1, count)
        for start, end in zip(markers, ends[ends.searchsorted(markers, "right")], strict=True):
            batches += _by_pages(pages, done, start, slots)
            effect, owner, done = store.effects[int(records[start])], int(owners[start]), int(end)
            textures = tuple(pages[start + 1 : start + 1 + len(effect.textures)].tolist())
            own, room = start + 1 + len(textures), slots - len(textures)
            done = own if effect.subtree else done
            for low, high, used, *_ in _by_pages(pages, own, done, room) or [Batch(own, own, ())]:
                batches.append(
                    Batch(low, high, used or (store.white.page,), effect, owner, textures)
                )
    return batches + _by_pages(pages, done, count, slots)


def _by_pages(pages: NDArray[Any], low: int, high: int, slots: int) -> list[Batch]:
    if low >= high:
        return []
    changes = np.append(
        low, np.flatnonzero(pages[low + 1 : high] != pages[low : high - 1]) + low + 1
    )
    each = pages[changes].tolist()
    if len(used := set(each)) <= slots:
        return [Batch(low, high, tuple(sorted(used)))]
    batches: list[Batch] = []
    bound: dict[int, None] = {}
    for at, page in zip(changes.tolist(), each, strict=True):
        if page not in bound and len(bound) == slots:
            batches.append(Batch(low, at, tuple(bound)))
            low, bound = at, {}
        bound[page] = None
    return [*batches, Batch(low, high, tuple(bound))]
