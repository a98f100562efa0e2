"""The rows of one form, kept in step with its object. It knows no widgets."""

from collections.abc import Mapping, MutableSequence, Sequence, Sized
from itertools import count, islice, zip_longest
from typing import Any, NamedTuple, get_args

from grove_ui.authoring import unknown_key
from grove_ui.authoring.models import blank, keys_of, unwrapped
from grove_ui.authoring.options import OPTIONS
from grove_ui.authoring.typed import Location
from grove_ui.controls.forms.form_cell import FormCell
from grove_ui.controls.forms.form_row import TAKE_BLANKS, FormRow, make_row

PAGE = 100  # rows that are shown before the user asks for more
_ROWS_A_FRAME = 10  # that are added while some of those are still to be built
_FEW = 12  # the most fields of an object that starts unfolded
_NO_ITEM = object()


class _Known(NamedTuple):
    cell: FormCell
    number: int  # see `FormRow`
    kind: Any = None  # of the value that the row was made for
    row: FormRow | None = None


class FormRows:
    """The first review makes only `at_once` rows, so that a long form appears without a pause."""

    def __init__(self, whole: FormCell, fields: Any, none: str, at_once: int) -> None:
        self.whole, self._fields, self._none = whole, fields, none
        self.rows: tuple[FormRow, ...] = ()
        self.problem: str | None = None
        self.is_list = self.can_add = False
        self.unshown = 0
        self._wanted, self._shown = PAGE, min(at_once, PAGE)
        self._known: dict[Any, _Known] = {}  # by key
        self._numbers = count()
        self._items: list[Any] = []  # of a list, as they were last seen
        self._length = 0  # of that list
        self._outline: tuple[Any, ...] | None = None

    def restart(self, fields: Any) -> None:
        """Choose the editors again, and keep what is unfolded."""
        self._fields, self._outline = fields, None
        self._known = {key: each._replace(kind=None) for key, each in self._known.items()}

    def show_more(self, more: int) -> None:
        self._wanted += more
        self.grow()

    @property
    def is_growing(self) -> bool:
        return self._shown < self._wanted and len(self._known) == self._shown

    def grow(self) -> None:
        self._shown, self._outline = min(self._shown + _ROWS_A_FRAME, self._wanted), None

    def show_key(self, key: Any) -> bool:
        """Have a row for this key at the next review. False if the object has no such key."""
        if key not in self._known:
            if key not in (keys := self._keys(None)):
                return False
            self._shown = self._wanted = max(self._wanted, keys.index(key) + 1)
            self._outline = None
        return True

    def review(self) -> bool:
        """Make the rows again if there are other keys or kinds of value. True if it did."""
        if self.whole.kind() is Exception:  # a getter raised, which the outer form reports
            return False
        self.follow_records()
        outline = self._look_over()
        if outline == self._outline:
            return False
        if self._outline and self._outline[0] is not outline[0]:
            self._known, self._numbers = {}, count()
        self._rebuild()
        self._outline = self._look_over()
        return True

    def _look_over(self) -> tuple[Any, ...]:
        owner = self.whole.read()
        size = len(owner) if isinstance(owner, Sized) else len(getattr(owner, "__dict__", ()))
        keys = list(islice(owner, self._shown)) if isinstance(owner, Mapping) else None
        return type(owner), size, keys, [each.cell.kind() for each in self._known.values()]

    def follow_records(self) -> bool:
        """A row goes with its item, so that it stays unfolded and keeps what is being typed.
        True if any has moved, which the next review shows."""
        had, length = self._items, self._length
        if not had or self.whole.kind() is Exception:
            return False
        self._note_items(self.whole.read())
        pairs = zip_longest(had, self._items, fillvalue=_NO_ITEM)
        changed = [(at, old, new) for at, (old, new) in enumerate(pairs) if old is not new]
        left, moved = {}, {}
        for at, old, _ in changed:
            # A number or a text may have been written there, unless items have come or gone.
            row = self._known[at].row if at in self._known else None
            if row and (row.editor == "form" or length != self._length):
                left[id(old)] = at
        for at, _, new in changed:
            if id(new) in left:
                moved[at] = self._known.pop(left.pop(id(new)))._replace(kind=None)
                moved[at].cell.move_to(at)
        if moved:
            self._known |= moved
            self._items, self._outline = [], None
        return bool(moved)

    def _note_items(self, owner: Any) -> None:
        items = owner if isinstance(owner, Sequence) else ()
        self._items, self._length = list(islice(items, self._shown)), len(items)

    def _keys(self, most: int | None) -> list[Any]:
        keys = keys_of(self.whole.read())
        if isinstance(self._fields, tuple) and keys is not None:
            there = set(keys)
            keys = [key for key in self._fields if key in there]
        return list(islice(keys or (), most))

    def _rebuild(self) -> None:
        whole, owner, keys = self.whole, self.whole.read(), self._keys(self._shown)
        self._known = {
            key: self._known.get(key) or _Known(whole.child(key), next(self._numbers))
            for key in keys
        }
        self.problem = self._misnamed(owner)
        for key, known in self._known.items():
            try:
                self._known[key] = self._renewed(key, known)
            except Exception as error:  # from a hint, or from a getter of the program's
                self._known[key], self.problem = _Known(*known[:2]), f"{key}: {error}"
        self.rows = tuple(each.row for each in self._known.values() if each.row)
        self._note_items(owner)
        place = whole.place()
        has_any_length = ... in get_args(unwrapped(place and place.annotation)[0])
        can_grow = isinstance(owner, MutableSequence) or (type(owner) is tuple and has_any_length)
        self.is_list = can_grow and not whole.is_locked()
        room = whole.hints().get("max_length", getattr(owner, "maxlen", None))
        self.can_add = self.is_list and (room is None or len(owner) < room)
        self.unshown = 0
        if len(keys) == self._wanted:
            self.unshown = len(owner if can_grow else self._keys(None)) - len(keys)

    def _misnamed(self, owner: Any) -> str | None:
        """A mapping may get the key later, but a class has all its fields."""
        if not self._fields or isinstance(owner, Mapping | list | None):
            return None
        names = list(keys_of(owner) or ())
        wrong = next((name for name in self._fields if name not in names), None)
        return None if wrong is None else unknown_key(wrong, list(map(str, names)))

    def _renewed(self, key: Any, known: _Known) -> _Known:
        """An editor is not replaced for a value that it could have given, such as None."""
        cell, number, kind, row = known
        value, editor = cell.read(), row.editor if row and kind else None
        is_own = editor in TAKE_BLANKS if value is None else editor == "text_input"
        if kind == cell.kind() or (is_own and isinstance(value, float | None)):
            return known
        is_hinted = isinstance(self._fields, Mapping) and key in self._fields
        new = make_row(cell, self._fields[key] if is_hinted else {}, self._none)
        if new and new.editor == "form" and not (row and row.editor == "form"):
            is_small = len(list(islice(keys_of(value) or (), _FEW + 1))) <= _FEW
            is_near = len(list(cell.lineage())) == 2 and not isinstance(key, int)
            cell.open = cell.hints().get("open", (is_small and is_near) or kind is type(None))
        return _Known(cell, number, cell.kind(), new and new._replace(number=number))

    # Changes to a list. Each returns whether the list and its owners allowed it.

    def add(self) -> bool:
        whole, items = self.whole, self.whole.read()
        end, last = len(items), items[-1] if items else None
        annotation = Location(items, end, whole.place()).annotation or (None if items else str)
        options = [each.value for each in OPTIONS.parse(whole.hints().get("options"), "")]
        new = sorted(options, key=lambda each: each in items)[:1]  # an unused one, if there is one
        if not whole.attempt(lambda: whole.splice(end, 0, new or [blank(annotation, last)])):
            return False
        self._shown = self._wanted = self._wanted + 1
        self._outline = None
        self._rebuild()
        if end in self._known:
            self._known[end].cell.open = True
        return True

    def remove(self, index: int) -> bool:
        return self.whole.attempt(lambda: self.whole.splice(index, 1, []))

    def swap(self, first: int) -> bool:
        """Exchange an item with the next."""
        whole, items = self.whole, self.whole.read()
        return 0 <= first < len(items) - 1 and whole.attempt(
            lambda: whole.splice(first, 2, [items[first + 1], items[first]])
        )
