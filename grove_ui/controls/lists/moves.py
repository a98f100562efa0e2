"""What is being moved among rows, and what a landing would mean for the data."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from grove_ui.controls.lists.changeable_rows import ChangeableRows
from grove_ui.controls.lists.landings import Landing


@dataclass(frozen=True)
class Move:
    """Where items are going. `index` counts their new siblings as if they had been taken out."""

    items: tuple[Any, ...]
    parent: Any  # None at the top level
    index: int
    before: Any  # the sibling that will follow them, or None
    origins: tuple[tuple[Any, int], ...]  # each item's parent and index; none for other payloads

    @property
    def is_void(self) -> bool:
        origins = enumerate(self.origins, self.index)
        return bool(self.origins) and all(
            parent is self.parent and index == at for at, (parent, index) in origins
        )


class Load:
    """What is being moved, as of the data now. A row inside another goes along with that."""

    def __init__(self, control: ChangeableRows, rows: Iterable[int], payload: Any = None) -> None:
        self._control, self._nesting = control, control.nesting
        self.rows: list[int] = []
        for row in sorted(rows):
            if not self.rows or row >= self._nesting.end_of(self.rows[-1]):
                self.rows.append(row)
        self.items = tuple(map(control.item_at, self.rows)) or (payload,)
        self._ids = set(map(id, self.items))
        spots = (self._nesting.position(row, self._nesting.depth_of(row)) for row in self.rows)
        self.origins = tuple((above[-1] if above else None, index) for above, index in spots)

    def move_to(self, landing: Landing) -> Move | None:
        """None if that would put an item inside itself."""
        nesting, gap = self._nesting, landing.gap
        above, index = nesting.position(gap, landing.depth - landing.is_into)
        if landing.is_into:
            above = (*above, self._control.item_at(gap))
            index = len(nesting.inside(above[-1]))
        if not self._ids.isdisjoint(map(id, above)):
            return None
        parent = above[-1] if above else None
        siblings, taken = nesting.inside(parent), [at for own, at in self.origins if own is parent]
        after = index
        for at in taken:
            after += at == after
        before = siblings[after] if after < len(siblings) else None
        if before is not None and self._control.is_numbered:
            before = before[1]
        return Move(self.items, parent, index - bisect_left(taken, index), before, self.origins)
