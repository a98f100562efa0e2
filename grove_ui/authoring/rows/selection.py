"""Which rows of a list are selected, and where they go as its items come, go and move.

A list's `value` cannot say that alone: two rows may show equal items, and a key may be edited.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import compress, count, islice, repeat
from operator import eq, is_not
from typing import TYPE_CHECKING, Any

from grove_ui import limits
from grove_ui.bindings.values import same

if TYPE_CHECKING:
    from grove_ui.authoring.rows.recycler import Recycler

_BATCH = 4096  # items whose keys are worked out together
_FEW = 8  # up to so many picks are searched for one by one, and more in batches
_MOST_COPIED = 20_000  # items; in a longer sequence, equal ones are told apart by place alone
_POLLED = 64  # picks in one frame

LikelyRows = Callable[[Sequence[Any], Sequence[Any]], Sequence[int] | None]


class Pick:
    """A row that is selected, or that keys act on."""

    __slots__ = ("branch", "identity", "index", "item", "value", "was_found")

    def __init__(self, value: Any, identity: Hashable) -> None:
        self.value, self.identity = value, identity
        self.index: int | None = None  # None while no row shows it
        self.item: Any = None
        self.branch: Any = None  # in a tree, the node that it is in
        self.was_found = False  # a value that has had no row yet may be waiting for its data

    def may_be_in(self, rows: Recycler, branch: Any) -> bool:
        """Equal texts in two branches of a tree are two nodes. Any other node may have moved."""
        is_text = self.was_found and rows.key is None and isinstance(self.value, str)
        return not is_text or branch is self.branch


class Selection:
    def __init__(self, likely_rows: LikelyRows) -> None:
        self._likely_rows = likely_rows
        self.picks: list[Pick] = []  # one for each of the list's values, in their order
        self.indices: set[int] = set()
        self.current: Pick | None = None
        self._count = 0  # items, when the picks were last placed
        self._items: list[Any] | None = None  # a copy of them as they were then
        self._polled = 0

    def pick(self, rows: Recycler, first: int, last: int) -> list[Pick]:
        """A new pick for each of a run of rows."""
        items = rows.between(first, min(last, first + limits.EXPRESSION_ITEMS))
        picks = [Pick(None, None) for _ in items]
        _put(rows, picks, range(first, first + len(items)), items)
        if not (self.picks or self.current):
            self._remember(rows)
        return picks

    def choose(self, picks: list[Pick]) -> None:
        self.picks = picks
        self.indices = {pick.index for pick in picks if pick.index is not None}

    def adopt(self, rows: Recycler, values: Sequence[Any]) -> list[Pick]:
        """Take the list's value. Returns the picks that are new, which have no rows yet."""
        if len(values) == len(self.picks) and all(map(same, values, self.values)):
            return []
        known: dict[Hashable, list[Pick]] = {}
        for pick, identity in zip(
            self.picks[::-1], rows.identities(self.values[::-1]), strict=True
        ):
            known.setdefault(identity, []).append(pick)
        self.picks, new = [], []
        for value, identity in zip(values, rows.identities(list(values)), strict=True):
            if known.get(identity):
                pick = known[identity].pop()
                pick.value = value
            else:
                new.append(pick := Pick(value, identity))
            self.picks.append(pick)
        return new

    @property
    def values(self) -> list[Any]:
        return [pick.value for pick in self.picks]

    def follow(self, rows: Recycler, new: Sequence[Pick] = (), everywhere: bool = False) -> None:
        """Find each pick's row among the items as they are now. One that has none gets no index.

        A sequence that fetches its items is searched only in view, unless told otherwise.
        """
        items, fresh = rows.items, set(new)
        growth = len(items) - self._count
        head = tail = 0
        if self._items and len(items) <= 2 * _MOST_COPIED:
            head, tail = common_ends(self._items, list(items))
        kept, lost = [], []
        for pick in self.picks if self.current is None else [*self.picks, self.current]:
            if pick.index is not None and not head <= pick.index < self._count - tail:
                pick.index += growth * (pick.index >= head)
                kept.append(pick)
            elif pick not in fresh:
                lost.append(pick)
        _put(rows, kept, [pick.index or 0 for pick in kept])  # a key may have been edited in place
        search = _Search(rows, {p.index for p in kept if p is not self.current}, self._likely_rows)
        search.everywhere |= everywhere
        if self.current in lost:  # it may share its row with a selected one
            lost.remove(self.current)
            alone = _Search(rows, set(), self._likely_rows)
            alone.place([self.current], head, len(items) - tail, growth, self._items)
        search.place(lost, head, len(items) - tail, growth, self._items)
        search.place(list(new), 0, len(items), 0, None)
        self.choose(self.picks)
        self._remember(rows)

    def _remember(self, rows: Recycler) -> None:
        self._count = len(rows.items)
        is_cheap = rows.is_in_memory and self._count <= _MOST_COPIED
        is_cheap = is_cheap and self._likely_rows((), ()) is None
        self._items = list(rows.items) if is_cheap else None

    def meet(self, rows: Recycler, index: int, item: Any) -> None:
        """A row has come into view: it may be one that could not be searched for."""
        if len(self.indices) < len(self.picks) and index not in self.indices:
            identity = rows.key_of(item)
            for pick in self.picks:
                if pick.index is None and pick.identity == identity:
                    _put(rows, [pick], [index], [item])
                    self.indices.add(index)
                    return

    def is_outdated(self, rows: Recycler, values: Any) -> bool:
        """Whether the value or a selected row has changed in place. Asks a few at a time."""
        if len(values) != len(self.picks) or len(rows.items) != self._count:
            return True
        start = self._polled if self._polled < len(self.picks) else 0
        self._polled = start + _POLLED
        some = self.picks[start : self._polled]
        if isinstance(values, set | frozenset):
            if not all(pick.value in values for pick in some):
                return True
        elif not all(map(same, values[start : self._polled], (pick.value for pick in some))):
            return True
        placed = [pick for pick in some if pick.index is not None and rows.is_in_memory]
        now = rows.keys_of([rows.items[pick.index or 0] for pick in placed])
        return now != [pick.identity for pick in placed]


def _put(
    rows: Recycler,
    picks: Sequence[Pick],
    indices: Iterable[int],
    items: Sequence[Any] | None = None,
) -> None:
    """Tie picks to rows. One that had a row takes the value of the new one, which may differ."""
    indices = list(indices)
    items = [rows.items[index] for index in indices] if items is None else items
    values = rows.values(items) if items else []
    for pick, index, item, value, identity in zip(
        picks, indices, items, values, rows.identities(values), strict=True
    ):
        if identity != pick.identity and (pick.was_found or pick.identity is None):
            pick.value = value
        pick.index, pick.item, pick.identity, pick.was_found = index, item, identity, True
        pick.branch = rows.host.branch_of(index)


def common_ends(before: Sequence[Any], items: Sequence[Any]) -> tuple[int, int]:
    """How many items at the start and at the end are the very ones that were there."""
    most = min(len(before), len(items))
    head = next(compress(count(), map(is_not, before, items)), most)
    tail = next(compress(count(), map(is_not, reversed(before), reversed(items))), most)
    return head, min(tail, most - head)


class _Search:
    """Finds rows for picks, and gives no row to two."""

    def __init__(self, rows: Recycler, taken: set[Any], likely_rows: LikelyRows) -> None:
        self._rows, self._taken, self._likely_rows = rows, taken, likely_rows
        self.everywhere = rows.is_in_memory

    def place(
        self, picks: list[Pick], start: int, stop: int, growth: int, before: list[Any] | None
    ) -> None:
        """Look between two indices, the likeliest places first."""
        rows = self._rows
        items = [pick.item if pick.was_found else pick.value for pick in picks]
        likely = self._likely_rows(items, [pick.value for pick in picks])
        if likely is None:
            self._search(picks, start, stop, growth, before)
        else:
            for pick in picks:
                pick.index = None
            likely = likely[: len(picks) + _BATCH]
            self._match(picks, likely, [rows.items[at] for at in likely])
        found = [pick for pick in picks if pick.index is not None]
        _put(rows, found, [pick.index or 0 for pick in found])

    def _search(
        self, picks: list[Pick], start: int, stop: int, growth: int, before: list[Any] | None
    ) -> None:
        rows = self._rows
        guesses = [(pick, pick.index) for pick in picks if pick.index is not None]
        for pick in picks:
            pick.index = None
        for shift in dict.fromkeys((0, growth)):
            places = [at + shift for pick, at in guesses if pick.index is None]
            places = sorted(at for at in places if start <= at < stop)
            self._match(picks, places, [rows.items[at] for at in places])
        waiting = [pick for pick in picks if pick.index is None]
        is_few = len(waiting) <= _FEW and self.everywhere
        if is_few:
            for pick in waiting:
                is_item = pick.was_found or rows.key is None
                at = rows.find(pick.item if pick.was_found else pick.value) if is_item else None
                if at is not None and start <= at < stop:
                    self._take(pick, at)
        self._match_run(picks, max(start, rows.first), min(stop, rows.first + len(rows.shown)))
        if is_few and rows.key is None:
            for pick in waiting:
                if pick.index is None:
                    self._match_equal(pick, start, stop, before)
        elif self.everywhere:
            for first in range(start, min(stop, limits.EXPRESSION_ITEMS), _BATCH):
                waiting = [pick for pick in waiting if pick.index is None]
                self._match_run(waiting, first, min(first + _BATCH, stop))

    def _take(self, pick: Pick, index: int) -> bool:
        if index in self._taken or not pick.may_be_in(self._rows, self._rows.host.branch_of(index)):
            return False
        self._taken.add(index)
        pick.index = index
        return True

    def _match_run(self, picks: list[Pick], start: int, stop: int) -> None:
        if start < stop and any(pick.index is None for pick in picks):
            self._match(picks, range(start, stop), self._rows.between(start, stop))

    def _match(self, picks: list[Pick], indices: Sequence[int], items: Sequence[Any]) -> None:
        """Give picks those of some rows that have their identity."""
        wanted: dict[Hashable, list[Pick]] = {}
        for pick in reversed(picks if items else ()):
            if pick.index is None:
                wanted.setdefault(pick.identity, []).append(pick)
        identities = self._rows.keys_of(items) if wanted else ()
        for at, identity in zip(indices, identities, strict=False):
            if (twins := wanted.get(identity)) and self._take(twins[-1], at):
                twins.pop()

    def _match_equal(self, pick: Pick, start: int, stop: int, before: list[Any] | None) -> None:
        """An equal item will do if it is new, as a copy is that was loaded or computed again."""
        rows = self._rows
        items = islice(rows.items, start, min(stop, limits.EXPRESSION_ITEMS))
        values = (item for _, item in items) if rows.is_numbered else items
        others = set(map(id, before or ())) - {id(pick.item)}
        try:
            for at in compress(count(start), map(eq, values, repeat(pick.value))):
                if id(rows.items[at]) not in others and self._take(pick, at):
                    return
        except (TypeError, ValueError):  # arrays have no plain answer to ==
            pass
