"""Changes the program's data behind a list's rows, as steps that can be undone."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, MutableMapping, MutableSequence, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import compress, count, repeat
from operator import is_
from typing import Any
from weakref import ref

from grove_ui.authoring.rows.virtual import Virtual
from grove_ui.bindings import ExpressionError, Scope, compile_expression, compile_target
from grove_ui.bindings.functions import Numbered
from grove_ui.bindings.state import MISSING, own
from grove_ui.bindings.values import ATOM, ENGINE, Readonly, describe, same, sort_of
from grove_ui.core.subjects import binding_of
from grove_ui.model.location import Location
from grove_ui.model.objects import is_frozen, replaced
from grove_ui.model.validation import complaint, validated

__all__ = ["RowData"]

Spot = tuple[Any, int]  # a sequence, and an index in it


class RowData:
    """What cannot be written raises ValueError, with the reason, and changes nothing."""

    def __init__(self, control: Virtual) -> None:
        self._control = control

    # The sequence that the rows come from.

    def _loop_source(self) -> str:
        """What the `for` goes over, as it is written but for any `enumerate`."""
        assert self._control._rows is not None
        text = self._control._rows.loop.text.partition(" in ")[2].strip()
        return f"[{text.removeprefix('enumerate(')[:-1]}][0]" if self._control.is_numbered else text

    @property
    def _prop(self) -> str | None:
        """The prop that holds the sequence, if the `for` is in the control's look."""
        rows, element = self._control._rows, self._control._element
        is_looks = rows is not None and rows.context.owner is element
        return name if is_looks and (name := self._loop_source()).isidentifier() else None

    def _origin(self) -> tuple[str, Scope] | None:
        """The expression that gives the sequence. None if that was given as it is."""
        assert self._control._rows is not None
        if self._prop is None:
            return self._loop_source(), self._control._rows.context.scope
        if (binding := binding_of(self._control._element, self._prop)) is None:
            return None
        return binding.expression.text.strip().removeprefix("${").removesuffix("}"), binding.scope

    def detach_from_file(self) -> None:
        """Copy data that is written in the layout, which all instances of a component share."""
        element, prop = self._control._element, self._prop
        given = element.props.get(prop) if prop else None
        if (
            prop
            and type(given) is list
            and any(each.props.get(prop) is given for each in element.templates)
        ):
            setattr(self._control, prop, own(given))

    def _read_twice(self) -> tuple[Any, Any]:
        """The sequence that is shown, and what its expression gives now."""
        assert self._control._rows is not None
        source, reactor = self._control._rows.source, self._control._tree.reactor
        source = source.items if isinstance(source, Numbered) else source
        if (origin := self._origin()) is None:
            return source, source
        try:
            return source, reactor.evaluate(compile_expression(origin[0]), origin[1])
        except ExpressionError:
            return source, ()

    @property
    def source(self) -> Any:
        """The program's own sequence. It is refused if it is a copy, since edits would be lost."""
        source, again = self._read_twice()
        if not same(again, source):
            raise ValueError("the rows come from a copy, such as a sorted or a filtered list")
        return writable(source)

    def _check_items(self) -> None:
        """A sorted copy has the program's own items, but an expression may make those too."""
        source, again = self._read_twice()
        are_lists = source is not again and isinstance(source, list) and isinstance(again, list)
        if are_lists and set(map(id, source)).isdisjoint(map(id, again)):
            raise ValueError("the rows are made afresh by an expression, so a change would be lost")

    def replace_source(self, new: Any) -> None:
        """Put another sequence in the place that the rows come from. It records no step."""
        tree = self._control._tree
        if origin := self._origin():
            tree.reactor.assign(compile_target(origin[0]), origin[1], new)
        elif prop := self._prop:
            setattr(self._control, prop, new)
        tree.reactor.poll()
        tree.passes.bind()

    # Steps.

    @contextmanager
    def step(self, label: str) -> Iterator[None]:
        """Makes one step of all that is recorded inside, by the program's handlers too."""
        history = self._control.context.history
        last = history.next_step(False)
        with history.group(label):
            yield
        if (step := history.next_step(False)) is not last and step is not None:
            step.source = ref(self._control._element)  # so that the keys work under a modal

    def record(self, undo: Callable[[], object], redo: Callable[[], object]) -> None:
        if self._control.undoable:
            self._control.context.history.record(undo, redo)

    is_frozen = staticmethod(is_frozen)

    def location(self, item: Any, field: str | int) -> Location:
        """An item's field, if a layout may write it."""
        self._control.field_of(writable(item), field)  # what cannot be read cannot be replaced
        if sort_of(type(item)) in (ATOM, ENGINE):
            raise ValueError(f"{describe(item)} has no fields to change")
        place = Location(item, field)
        if not isinstance(item, MutableMapping) and place.read(MISSING) is MISSING:
            raise ValueError(f"{describe(item)} has no field {field!r}")
        return place

    def write(
        self, changes: Iterable[tuple[Any, str | int | None, Any, Callable[[], Spot]]]
    ) -> None:
        """Make all of some changes, or none. Each is an item, a field, a value, and a function
        that says where the item is.

        An item that cannot change, such as a tuple, is replaced there by an edited copy. With no
        field, the value itself replaces it.
        """
        self._check_items()
        done: list[tuple[Callable[[], object], Callable[[], object]]] = []
        try:
            for item, field, value, spot in changes:
                undo, redo = self._change(item, field, value, spot)
                redo()
                done.append((undo, redo))
        except Exception as error:  # the setters and the checks are the program's own
            _call([undo for undo, _ in reversed(done)])
            raise ValueError(complaint(error)) from error
        if done:
            undos, redos = zip(*done, strict=True)
            self.record(partial(_call, undos[::-1]), partial(_call, redos))

    def _change(
        self, item: Any, field: str | int | None, value: Any, spot: Callable[[], Spot]
    ) -> tuple[Callable[[], object], Callable[[], object]]:
        if field is not None:
            place = self.location(item, field)
            if not is_frozen(item):
                value = validated(item, field, value)
                return partial(place.write, place.read(MISSING)), partial(place.write, value)
        sequence, index = spot()
        old = changeable(sequence)[index]  # which an earlier change may have replaced
        new = value if field is None else replaced(old, field, value)
        return partial(_swap, sequence, index, new, old), partial(_swap, sequence, index, old, new)

    def move(self, origins: Sequence[Spot], target: Any, index: int) -> None:
        """Take items out of their sequences, and then put them in a row into `target`."""
        self._check_items()
        items = [changeable(sequence)[at] for sequence, at in origins]
        ends = [(changeable(target), index + at) for at in range(len(items))]
        _carry(items, origins, ends)
        self.record(partial(_carry, items, ends, origins), partial(_carry, items, origins, ends))


def writable(value: Any) -> Any:
    if type(value) is Readonly:
        raise ValueError("the data is read-only")
    return value


def changeable(sequence: Any) -> MutableSequence[Any]:
    writable(sequence)
    if not isinstance(sequence, MutableSequence):
        raise ValueError(f"the rows are in {describe(sequence)}, which cannot be rearranged")
    return sequence


def _call(functions: Iterable[Callable[[], object]]) -> None:
    for function in functions:
        function()


def _find(sequence: Any, index: int, item: Any) -> int | None:
    """By the time of an undo, the program may have moved the item, or removed it."""
    if index < len(sequence) and same(sequence[index], item):
        return index
    return next(compress(count(), map(is_, sequence, repeat(item))), None)


def _swap(sequence: Any, index: int, old: Any, new: Any) -> None:
    if (at := _find(sequence, index, old)) is not None:
        sequence[at] = new


def _carry(items: Sequence[Any], starts: Sequence[Spot], ends: Sequence[Spot]) -> None:
    """The spots that lie in one sequence are in rising order."""
    taken = []
    for item, (sequence, index), end in reversed(list(zip(items, starts, ends, strict=True))):
        if (at := _find(sequence, index, item)) is not None:
            del sequence[at]
            taken.append((item, end))
    for item, (sequence, index) in reversed(taken):
        sequence.insert(index, item)
