"""Bindings that only read a value, as most do. Each falls back on `evaluate` when in doubt."""

from collections.abc import Callable
from operator import getitem
from typing import Any

from grove_ui.bindings.binding import Binding
from grove_ui.bindings.reader import Probe
from grove_ui.bindings.state import MISSING, StateDict, StateList
from grove_ui.bindings.values import OBJECT, SCALARS, Readonly, is_fixed, sort_of

_get: Callable[..., Any] = dict.get
_INDEXED = frozenset({dict, StateDict, list, StateList})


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
    """`name.field`: while it holds a scalar, its one subscription or probe is moved by hand."""

    __slots__ = ()

    def refresh(self, changed: bool = True) -> None:
        expression = self.expression
        owner = _get(self.holders[0], expression.name)
        field = expression.field
        kind = type(owner)
        old = self.value
        if self.failure is not None or not (type(old) in SCALARS or old is MISSING):
            return self.evaluate()
        if kind is StateDict:
            sources = self.sources
            if not sources or sources[0][0] is not owner:
                self._forget_reads()
                self.subscribe(owner, field)
            value = _get(owner, field, MISSING)
            if type(value) not in SCALARS:
                return self.evaluate()
        elif isinstance(owner, tuple) and is_fixed(kind, field):
            value = getattr(owner, field or "")
            if type(value) not in SCALARS or self.probes or self.sources:
                return self.evaluate()
        else:
            read: Any = getitem if kind is dict else getattr
            if kind is not dict and (kind is Readonly or sort_of(kind) is not OBJECT):
                return self.evaluate()
            try:
                value = read(owner, field)
            except Exception:
                return self.evaluate()
            if type(value) not in SCALARS:
                return self.evaluate()
            if self.probes:
                self.probes[0] = (read, owner, field, value)
            else:
                self._forget_reads()
                self.probes = self.environment.probed[self] = [(read, owner, field, value)]
        return self._offer(value)


class PathBinding(Binding):
    """`cells[i].stats.hp`: while the way to a scalar is the same, only its last step is read."""

    __slots__ = ("_trail",)
    _trail: list[Probe] | None  # each read of the last evaluation; None if one was unusual

    def evaluate(self, changed: bool = True) -> None:
        pairs = zip(self.holders, self.expression.names, strict=True)
        self._trail = [(_get, holder, name, _get(holder, name)) for holder, name in pairs]
        super().evaluate(changed)

    def attribute(self, owner: Any, name: str) -> Any:
        value = super().attribute(owner, name)
        is_object = type(owner) is not Readonly and sort_of(type(owner)) is OBJECT
        self._note(getattr if is_object else getitem, owner, name, value)
        return value

    def item(self, owner: Any, key: Any) -> Any:
        value = super().item(owner, key)
        self._note(getitem, owner, key, value)
        return value

    def _note(self, read: Callable[[Any, Any], Any], owner: Any, key: Any, value: Any) -> None:
        if self._trail and (read is getattr or type(owner) in _INDEXED) and type(key) in SCALARS:
            self._trail.append((read, owner, key, value))
        else:
            self._trail = None

    def refresh(self, changed: bool = True) -> None:
        if type(self.value) not in SCALARS or not self._trail:
            return self.evaluate()
        try:
            for read, owner, key, seen in self._trail[:-1]:
                if read(owner, key) is not seen:
                    raise LookupError
            read, owner, key, _ = self._trail[-1]
            value = read(owner, key)
        except Exception:
            value = MISSING
        if type(value) not in SCALARS:
            return self.evaluate()
        if type(owner) is not StateDict:
            self.probes[-1] = (read, owner, key, value)
        return self._offer(value)
