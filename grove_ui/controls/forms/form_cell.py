"""One field of a form's object: reads it, and writes it as the object and its owners allow."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, MutableSequence, Sequence, Sized
from contextlib import suppress
from copy import copy
from enum import Enum, Flag
from functools import partial
from typing import Any, Protocol
from weakref import ref

import numpy as np

from grove_ui import Event, kinds, readonly
from grove_ui.authoring import UIContext, same, unwrap
from grove_ui.authoring.models import (
    complaint,
    has_checks,
    is_data,
    is_fixed_field,
    is_frozen,
    keys_of,
    replaced,
    trial_copy,
    validated,
)
from grove_ui.authoring.typed import Location, StandIn

_REFUSALS = (ValueError, TypeError, ArithmeticError, AssertionError, AttributeError)
_PLAIN = frozenset([int, float, bool, str])
_TITLES = ("name", "title", "label", "id")
_BOUNDS: dict[str, tuple[Callable[[Any, Any], Any], str]] = {
    "above": (lambda value, end: value > end, "Must be more than {end}"),
    "below": (lambda value, end: value < end, "Must be less than {end}"),
    "min_length": (lambda value, end: len(value) >= end, "The least length is {end}"),
    "max_length": (lambda value, end: len(value) <= end, "The greatest length is {end}"),
}


class CellOwner(Protocol):
    """The outermost form."""

    read_only: Any
    undoable: Any

    @property
    def context(self) -> UIContext: ...

    def announce(self, event: str, cell: FormCell, old_value: Any = None) -> None: ...


class FormCell(StandIn):
    """Cells form a tree that mirrors the object. Each is a key in whatever its parent cell holds
    now, so it stays valid when an edit replaces a frozen owner with a copy. The root holds the
    object itself or, if that is frozen, the place that it came from.

    Expressions can read public attributes but call no methods, so `form()` and `hints()` are
    methods to keep them from the look.
    """

    def __init__(self, form: CellOwner, parent: FormCell | None = None, key: Any = None) -> None:
        self._form, self._parent, self._key = form, parent, key
        self._place: Location | None = None
        self._held: Any = None
        self._hints: Mapping[str, Any] = {}
        self._is_top = self._was_locked = False
        self._shows_refusals = self._was_typed = self._was_refused = False
        self._secret: tuple[str, Any] | None = None  # the typed text, and the secret before it
        self.error = ""
        self.open = False

    @classmethod
    def top(cls, form: CellOwner, held: Any, place: Location | None) -> FormCell:
        """For a form's whole object. If that is frozen, writes go on up to what holds it."""
        keys: list[Any] = []
        while place and place.parent and is_frozen(held) and is_frozen(place.owner):
            place, keys = place.parent, [place.key, *keys]
        cell = cls(form)
        cell._place, cell._held = place, None if place and is_frozen(held) else held
        for key in keys:
            cell = cell.child(key)
        cell._is_top = True
        return cell

    def child(self, key: Any) -> FormCell:
        return FormCell(self._form, self, key)

    def move_to(self, index: int) -> None:
        """Its item has another place in the list."""
        self._key, self._place = index, None

    def configure(self, hints: Mapping[str, Any], shows_refusals: bool) -> None:
        self._hints, self._shows_refusals = hints, shows_refusals
        self._was_locked = self.is_locked()

    def hints(self) -> Mapping[str, Any]:
        return self._hints

    def form(self) -> CellOwner:
        return self._form

    def lineage(self) -> Iterator[FormCell]:
        """Itself and those above it, as far as the form's whole object."""
        yield self
        if self._parent and not self._is_top:
            yield from self._parent.lineage()

    def path(self) -> str:
        keys = [cell._key for cell in self.lineage()][-2::-1]
        return "".join(f"[{key}]" if type(key) is int else f".{key}" for key in keys).lstrip(".")

    # Reading.

    def place(self, with_parents: bool = True) -> Location | None:
        if self._parent is None:
            return self._place
        outer = self._parent.place() if with_parents else None
        return Location(self._parent.read(), self._key, outer)

    def _raw(self) -> Any:
        if self._parent is None:
            return self._place.read() if self._held is None and self._place else self._held
        owner, place = self._parent.read(), self._place
        if place is None or place.owner is not owner:  # kept, as every frame reads each cell
            if isinstance(owner, Flag):
                return type(owner)[self._key] in owner
            if keys_of(owner) is None:  # the owner has gone, and the form has yet to notice
                return None
            place = self._place = Location(owner, self._key)
        return place.read()

    def read(self) -> Any:
        value = self._raw()
        if type(value) in _PLAIN:
            return value
        return value if is_data(value := unwrap(value)) else None

    def kind(self) -> Any:
        """What its editor depends on: the value's type, and whether a number is finite."""
        try:
            value = self.read()
        except Exception:  # from a getter of the program's, which is listed when the row is made
            return Exception
        return "not finite" if isinstance(value, float) and value - value != 0 else type(value)

    def is_data(self) -> bool:
        return is_data(unwrap(self._raw()))

    def is_locked(self) -> bool:
        """Whether neither it nor anything in it may be edited."""
        raw, parent = self._raw(), self._parent
        if self._form.read_only or self._hints.get("read_only") or unwrap(raw) is not raw:
            return True
        if parent is None:
            return self._place is None and is_frozen(raw)
        return parent.is_locked() or is_fixed_field(parent.read(), self._key)

    @property
    def value(self) -> Any:
        value = self.read()
        return readonly(value) if self._was_locked else value

    @value.setter
    def value(self, value: Any) -> None:
        self._edit(lambda: self.write(self._converted(value)))

    @property
    def text(self) -> str:
        """For a value that is typed. One of pydantic's secrets starts blank."""
        value = self.read()
        if hasattr(value, "get_secret_value"):
            return self._secret[0] if self._secret else ""
        if isinstance(value, set | frozenset):
            names = (each.name if isinstance(each, Enum) else str(each) for each in value)
            return ", ".join(sorted(names))
        return kinds.TEXT.parse(value, "")

    @text.setter
    def text(self, text: str) -> None:
        held = self.read()
        if hasattr(held, "get_secret_value"):
            before = self._secret[1] if self._secret else held
            self._edit(lambda: self.write(type(held)(text) if text else before))
            self._secret = text, before
        else:
            self._edit(lambda: self.write(self._converted(text)))

    @property
    def summary(self) -> str:
        """A few words for something that has no editor, or whose fields are folded away."""
        value = self.read()
        if isinstance(value, np.ndarray):
            return f"{' × '.join(map(str, value.shape))} {value.dtype}"
        if isinstance(value, list | tuple):
            return "" if hasattr(value, "_fields") else f"{len(value):,}"
        if isinstance(value, Flag):
            return ", ".join(str(member.name) for member in value)
        return self.title

    @property
    def title(self) -> str:
        """What an object calls itself, if it has a name or the like."""
        value = self.read()
        titles = (Location(value, name).read() for name in _TITLES if type(value) is not np.ndarray)
        return next((title[:100] for title in titles if isinstance(title, str)), "")

    def _converted(self, value: Any) -> Any:
        place = self.place()
        assert place is not None
        if isinstance(place.owner, Flag):
            return value
        is_none = same(value, "") and place.annotation is not None and place.takes_none
        return None if is_none else place.convert(value)

    # Writing.

    def _edit(self, change: Callable[[], object]) -> None:
        """Raises for a refusal if the editor is a field, which then marks itself invalid."""
        if not self.attempt(change) and self._shows_refusals:
            raise ValueError(self.error)

    def attempt(self, change: Callable[[], object]) -> bool:
        """Make a change, or else keep the reason in `error`."""
        try:
            if self.is_locked():
                raise ValueError("it is read-only")
            change()
        except _REFUSALS as error:
            message = complaint(error)
            self.error, self._was_typed = message[:1].upper() + message[1:], self._is_typing()
            self._was_refused = True
            return False
        self._was_refused = False
        if not self._was_typed:
            self.error = ""
        return True

    def relay(self, event: Event) -> None:
        """Send an editor's `change` or `commit` on, as the form's."""
        old_value, held = event.old_value, self.read()
        is_text = isinstance(held, str) or hasattr(held, "get_secret_value")
        if isinstance(old_value, str) and not is_text:
            with suppress(ValueError):  # a text field reports the text, and not the value
                old_value = self._converted(old_value)
        if event.name == "commit" or not self._was_refused:
            self._form.announce(event.name, self, old_value)

    def _is_typing(self) -> bool:
        return self._shows_refusals and self._form.context.is_typing

    def typed_text_fits(self) -> bool:
        """Call once the field is no longer marked invalid. Returns whether that clears an error."""
        was_typed, self._was_typed = self._was_typed, False
        if was_typed:
            self.error = ""
        return was_typed

    def write(self, value: Any) -> None:
        self._store(self._approved(value))

    def _approved(self, value: Any) -> Any:
        """The value as its owner would store it. Raises if that, or any outer object, refuses."""
        parent = self._parent
        if parent is not None:
            value = validated(parent.read(), self._key, value)
        for name, (holds, words) in _BOUNDS.items():
            is_measurable = (
                isinstance(value, Sized) == name.endswith("length") and value is not None
            )
            if name in self._hints and is_measurable and not holds(value, end := self._hints[name]):
                raise ValueError(self._form.context.translate(f"form.{name}", words, end=end))
        if parent is None or not any(has_checks(c.read()) for c in list(self.lineage())[2:]):
            return value
        if (trial := trial_copy(parent.read(), self._key, value)) is not None:
            parent._approved(trial)
        return value

    def _store(self, value: Any) -> None:
        place = self.place(with_parents=False)
        assert place is not None
        if self._parent is not None and is_frozen(place.owner):
            self._parent._store(replaced(place.owner, place.key, value))
        elif self._form.undoable:
            self._form.context.history.assign(place.owner, place.key, value, self._label())
        else:
            place.write(value)

    def _label(self) -> str:
        return str(self._hints.get("label", ""))

    def replace(self, value: Any) -> None:
        """Write a value that no editor has given, and tell of it now and on undo."""
        self._announced(partial(self.write, value))

    def splice(self, start: int, count: int, new: Sequence[Any]) -> None:
        """Put some items of a sequence in place of others. A list stays the program's own."""
        items = self.read()
        old, result = list(items)[start : start + count], list(items)
        result[start : start + count] = new
        if is_frozen(items):
            self.replace(type(items)(result))
            return

        def change() -> None:
            self._approved(result)
            _exchange(items, start, old, new)
            if self._form.undoable:
                put = partial(_exchange, items, start)
                undo, redo = partial(put, new, old), partial(put, old, new)
                self._form.context.history.record(undo, redo, self._label())

        self._announced(change)

    def _announced(self, change: Callable[[], object]) -> None:
        history, prepare = self._form.context.history, partial(_prepare_to_tell, ref(self))
        with history.group(self._label()):
            tell = prepare()
            change()
            history.on_restore(prepare)
            tell()


def _prepare_to_tell(weak_cell: Callable[[], FormCell | None]) -> Callable[[], object]:
    """Note what a cell holds. The result sends the form's events for the change since."""
    if (cell := weak_cell()) is None:
        return lambda: None
    before = cell.read()
    before = copy(before) if isinstance(before, MutableSequence) else before

    def tell() -> None:
        cell.form().announce("change", cell)
        cell.form().announce("commit", cell, before)

    return tell


def _exchange(items: Any, start: int, old: Sequence[Any], new: Sequence[Any]) -> None:
    """Unless the program has changed the list meanwhile, so that those places hold others."""
    held = list(items)[start : start + len(old)]
    if len(held) == len(old) and all(map(same, held, old)):
        for _ in old:
            del items[start]
        for offset, item in enumerate(new):
            items.insert(start + offset, item)
