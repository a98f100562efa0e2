"""Bindings that only read a value, as most do. Each falls back on `evaluate` when in doubt."""

from collections.abc import Callable
from operator import getitem
from typing import Any

import numpy as np

from grove_ui.bindings.binding import Binding
from grove_ui.bindings.polling import PolledFields
from grove_ui.bindings.reader import CHEAP_ITEMS, TRUTH, Probe
from grove_ui.bindings.state import MISSING, StateDict, StateList
from grove_ui.bindings.values import SCALARS, is_fixed, is_plain_object, native, same

_get: Callable[..., Any] = dict.get
_INDEXED = frozenset({dict, StateDict, list, StateList})
_NUMBERS = frozenset({int, float})
_NUMPY_NUMBERS = np.number, np.bool_


class NameBinding(Binding):
    """`name`: there is nothing to run while it holds a scalar."""

    __slots__ = ()

    def refresh(self, changed: bool = True) -> None:
        value = _get(self.holders[0], self.expression.name, MISSING)
        if type(value) in SCALARS and type(self.value) in SCALARS:
            self._offer(value)
        else:
            self.evaluate()


class FieldBinding(Binding):
    """`name.field`: while its value is constant, it keeps its own watch, and runs no expression."""

    __slots__ = ("_kind", "_polled", "_read", "slot")
    _kind: type | None  # of the owner that the other two were chosen for
    _read: Callable[[Any, Any], Any]
    _polled: PolledFields | None  # where it is listed, if the owner can change unannounced
    slot: int

    def __init__(self) -> None:
        self._kind = self._polled = None

    def _forget_reads(self) -> None:
        if self._polled is not None:
            self._polled.remove(self)
        self._kind = self._polled = self.known_owner = None
        super()._forget_reads()

    def refresh(self, changed: bool = True) -> None:
        field, owner, old = self.expression.field, self.known_owner, self.value
        try:
            if type(old) not in SCALARS:
                is_simple = self.failure is None and (old is MISSING or _is_point(old))
                value = self._follow(field) if is_simple else MISSING
            elif owner is not None:
                value = self._read(owner, field)
            else:
                value = self._follow(field) if self.failure is None else MISSING
        except Exception:  # the general way has the message
            value = MISSING
        seen, kind = value, type(value)
        if kind not in SCALARS and not _is_point(value):
            if (value := _from_numpy(value)) is MISSING:
                self.evaluate()
                return
            kind = type(value)
        # This is `_offer`, written out: most of a busy frame's changes come through here.
        self.value = value
        if self._polled is not None:
            self._polled.seen[self.slot] = seen
        if value != old or kind is not type(old) or not (value or same(value, old)):
            try:
                self.apply(self.target, value)
            except Exception as error:
                self.fail(error)
                return
        self.subject = self.trail

    def _follow(self, field: Any) -> Any:
        """The field of the name's owner, watched from now on; or MISSING for an unusual owner."""
        holder = self.holders[0]
        owner = _get(holder, self.expression.names[0])
        self.trail = [(owner, field)]
        if type(owner) is not self._kind and not self._adapt(type(owner), field):
            return MISSING
        if self._polled is not None:
            self._polled.owners[self.slot] = owner
        elif self._kind is StateDict and (not self.sources or self.sources[-1][0] is not owner):
            super()._forget_reads()
            self.subscribe(owner, field)
        if type(holder) is dict:  # only `Scope.set` can change what the name holds
            self.known_owner = owner
        return self._read(owner, field)

    def _adapt(self, kind: type, field: str) -> bool:
        self._forget_reads()
        self._read = getitem if kind is dict or kind is StateDict else getattr
        if kind is dict or is_plain_object(kind):
            self._polled = self.environment.fields[self._read]
            self._polled.add(self, field)
        elif not (kind is StateDict or (issubclass(kind, tuple) and is_fixed(kind, field))):
            return False
        self._kind = kind
        return True


class FormulaBinding(FieldBinding):
    """`x.hp > 0`, or "${x.ping} ms": it watches its one field as that does, and notes no reads."""

    __slots__ = ("_given",)

    def __init__(self) -> None:
        self._kind = self._polled = None
        self._given = MISSING  # the field's value, while the formula runs on it

    def attribute(self, owner: Any, name: str) -> Any:
        return super().attribute(owner, name) if self._given is MISSING else self._given

    def refresh(self, changed: bool = True) -> None:
        expression, owner, value, self.work = self.expression, self.known_owner, MISSING, 0
        try:
            if owner is None or self.value is MISSING:
                given = self._follow(expression.only_field)
            else:
                given = self._read(owner, expression.only_field)
            self._given = given if type(given) in SCALARS else _from_numpy(given)
            if self._given is not MISSING and self.failure is None:
                value = expression.function(self, self.holders)
        except Exception:  # the general way has the message
            pass
        self._given = MISSING
        is_large = self.work > CHEAP_ITEMS or self in self.environment.budget.held
        if type(value) not in SCALARS or is_large:
            self.evaluate()
            return
        if self._polled is not None:
            self._polled.seen[self.slot] = given
        self._offer(bool(value) if self.depth is TRUTH else value)


def _from_numpy(value: Any) -> Any:
    """A simulation's fields often hold NumPy's numbers. MISSING for anything else."""
    number = native(value) if isinstance(value, _NUMPY_NUMBERS) else MISSING
    return number if type(number) in SCALARS else MISSING


def _is_point(value: Any) -> bool:
    """A position or a colour: like a scalar, it has nothing in it to watch."""
    return type(value) is tuple and len(value) <= 4 and _NUMBERS.issuperset(map(type, value))


class PathBinding(Binding):
    """`cells[i].stats.hp`: while the way to a scalar is the same, only its last step is read."""

    __slots__ = ("_steps",)
    _steps: list[Probe] | None  # each read of the last evaluation; None if one was unusual

    def evaluate(self, changed: bool = True) -> None:
        pairs = zip(self.holders, self.expression.names, strict=True)
        self._steps = [(_get, holder, name, _get(holder, name)) for holder, name in pairs]
        super().evaluate(changed)

    def attribute(self, owner: Any, name: str) -> Any:
        value = super().attribute(owner, name)
        self._note(getattr if is_plain_object(type(owner)) else getitem, owner, name, value)
        return value

    def item(self, owner: Any, key: Any) -> Any:
        value = super().item(owner, key)
        self._note(getitem, owner, key, value)
        return value

    def _note(self, read: Callable[[Any, Any], Any], owner: Any, key: Any, value: Any) -> None:
        if self._steps and (read is getattr or type(owner) in _INDEXED) and type(key) in SCALARS:
            self._steps.append((read, owner, key, value))
        else:
            self._steps = None

    def refresh(self, changed: bool = True) -> None:
        if type(self.value) not in SCALARS or not self._steps:
            return self.evaluate()
        try:
            for read, owner, key, seen in self._steps[:-1]:
                if read(owner, key) is not seen:
                    raise LookupError
            read, owner, key, _ = self._steps[-1]
            value = read(owner, key)
        except Exception:
            value = MISSING
        if type(value) not in SCALARS:
            return self.evaluate()
        if type(owner) is not StateDict:
            self.probes[-1] = (read, owner, key, value)
        return self._offer(value)
