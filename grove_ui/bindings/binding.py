"""One live expression, and the target that receives its values."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

from grove_ui.bindings.expressions import Expression
from grove_ui.bindings.handlers import named_error
from grove_ui.bindings.polling import PolledFields
from grove_ui.bindings.reader import (
    CHEAP_ITEMS,
    DEEP,
    ITEMS,
    LENGTH,
    TRUTH,
    Environment,
    Probe,
    Reader,
)
from grove_ui.bindings.scope import Scope
from grove_ui.bindings.state import MISSING, TrackedDict
from grove_ui.bindings.values import (
    REALS,
    SCALARS,
    Readonly,
    alike,
    allowed,
    readonly,
    same,
    unwrap,
)

NO_PROBES: list[Probe] = []  # shared, and never added to


class Scheduler(Environment, Protocol):
    """What a binding needs of the reactor that runs it."""

    probed: dict["Binding", list[Probe]]  # what to compare in each frame, to notice a change
    fields: dict[Any, PolledFields]  # the same for those of one field, by `getattr` or `getitem`
    volatile: dict["Binding", None]  # those that call the program, and so run in each frame

    def settle(self, binding: "Binding", error: Exception | None) -> None: ...


class Binding(Reader):
    """Made by `Reactor.watch`, which fills the slots: a load makes thousands."""

    __slots__ = (
        "apply",
        "clear",
        "expression",
        "failure",
        "holders",
        "known_owner",
        "name",
        "order",
        "queue",
        "sources",
        "subject",
        "target",
        "value",
    )
    environment: Scheduler
    expression: Expression
    scope: Scope
    apply: Callable[[Any, Any], object]
    clear: Callable[[Any], object] | None  # gives the target what it would have with no binding
    target: Any
    name: Any
    value: Any  # the last one applied
    order: int  # parents are made before their children; 0 once disposed of
    queue: dict[int, "Binding"]
    holders: tuple[dict[str, Any], ...]  # for each of the expression's names
    sources: list[tuple[TrackedDict, Any]] | None  # own state read, beyond those names
    failure: str | None
    # The reads that gave the value now shown; None once its row is reused for another item.
    subject: list[tuple[Any, Any]] | None
    known_owner: Any  # what the name in `name.field` holds, until it is set

    def link(self) -> None:
        """Find the expression's names, and become their reader."""
        holders = []
        for name in self.expression.names:
            scope = self.scope.holder(name)
            scope.readers.setdefault(name, set()).add(self)
            holders.append(scope.names)
        self.holders = tuple(holders)

    def _unlink(self) -> None:
        for name, holder in zip(self.expression.names, self.holders, strict=True):
            scope = self.scope
            while scope.names is not holder and scope.parent is not None:
                scope = scope.parent
            scope.readers[name].discard(self)

    def relink(self) -> None:
        self._unlink()
        self.link()
        self.value = MISSING  # so that no shortcut trusts what it read before
        self.queue[self.order] = self

    def subscribe(self, owner: TrackedDict, key: Any) -> None:
        readers = owner._readers.get(key)
        if readers is None:
            owner._readers[key] = {self}
        elif self in readers:
            return
        else:
            readers.add(self)
        if self.sources is None:
            self.sources = [(owner, key)]
        else:
            self.sources.append((owner, key))

    def _forget_reads(self) -> None:
        if self.sources:
            for owner, key in self.sources:
                readers = owner._readers[key]
                readers.discard(self)
                if not readers and key not in owner:
                    del owner._readers[key]  # or looking up ever new keys would pile them up
            self.sources = None
        if self.probes:
            self.probes = NO_PROBES
            self.environment.probed.pop(self, None)
        if self.volatile:
            self.volatile = False
            self.environment.volatile.pop(self, None)

    def dispose(self) -> None:
        """Stop for good. A failure that was reported is withdrawn."""
        if self.order:
            self.queue.pop(self.order, None)
            self.order = 0
            self._unlink()
            self._forget_reads()
            if self.failure is not None:
                self.environment.settle(self, None)
            if self.environment.budget.held:
                self.environment.budget.hold(self, 0)

    def evaluate(self, changed: bool = True) -> None:
        """Evaluate, and apply a result that is new. `changed` says that something it read was."""
        self._forget_reads()
        probes = self.probes = []
        self.trail = []
        self.work = 0
        reactor = self.environment
        try:
            try:
                value = self.expression.function(self, self.holders)
                if type(value) not in SCALARS or self.depth is not DEEP:
                    value = self._result(value)
            finally:
                if probes and self.order:
                    reactor.probed[self] = probes
                if self.volatile and self.order:
                    reactor.volatile[self] = None
            old = self.value
            if type(value) in SCALARS:
                is_new = not same(value, old)
            else:
                # A container that was applied may since have changed along with the new one.
                is_new = (changed and self.depth is not ITEMS) or not self._is_unchanged(old, value)
            if is_new:
                if self.work > CHEAP_ITEMS or self in reactor.budget.held:
                    reactor.budget.hold(self, self.weight_of(value))
                self.value = value
                self.apply(self.target, value)
        except Exception as error:
            self.fail(named_error(error, self.expression, self.scope))
        else:
            self.subject = self.trail
            if self.failure is not None:
                reactor.settle(self, None)

    refresh = evaluate

    def _offer(self, scalar: Any) -> None:
        old = self.value
        if scalar != old or type(scalar) is not type(old) or not (scalar or same(scalar, old)):
            self.value = scalar
            try:
                self.apply(self.target, scalar)
            except Exception as error:
                self.fail(error)
                return
        self.subject = self.trail

    def fail(self, error: Exception) -> None:
        self.value = MISSING
        self.environment.settle(self, error)

    def withdraw_foreign_value(self) -> None:
        """After a failure, clear the target if what it shows was read from other objects."""
        before, self.subject = self.subject, self.trail
        if self.clear is not None and (before is None or not _reads_within(self.trail, before)):
            self.clear(self.target)

    def _result(self, value: Any) -> Any:
        depth = self.depth
        if depth is TRUTH:
            return self.truth(value)
        if depth is ITEMS:
            self.work = 0
            return self.items(value)
        if depth is LENGTH:
            return self.sequence(value)
        if self.expression.is_listed and REALS.issuperset(map(type, value)):
            return value  # it has just been made, so nothing else can change it
        value = allowed(value)
        if depth is DEEP:
            self.show(value)
            if type(value) is Readonly:
                return _opened(value)
        return value

    def _is_unchanged(self, old: Any, new: Any) -> bool:
        if self.depth is DEEP:
            return alike(old, new)
        if self.depth in (ITEMS, LENGTH) and type(old) is type(new) is list and old is not new:
            return len(old) == len(new) and all(map(same, old, new))
        return same(old, new)


def _reads_within(trail: list[tuple[Any, Any]], before: list[tuple[Any, Any]]) -> bool:
    """A failure ends a trail early, so it is the same as another if it is the start of that."""
    return len(trail) <= len(before) and all(map(same, trail, before))


def _opened(view: Any) -> Any:
    """Read-only lists and mappings as the real ones that widgets expect. They are copies."""
    viewed = unwrap(view)
    if isinstance(viewed, Mapping):
        return {key: _opened(readonly(viewed[key])) for key in viewed}
    if isinstance(viewed, list | tuple):
        return [_opened(item) for item in view]
    if hasattr(viewed, "__array_interface__"):
        return viewed.copy()
    return view
