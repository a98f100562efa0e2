"""Where an expression's names come from: a chain of scopes that ends at the state."""

from collections.abc import Callable, Iterator, Mapping, MutableMapping
from typing import Any
from weakref import WeakKeyDictionary

from grove_ui.bindings import pins
from grove_ui.bindings.state import Mirror, Readers, StateDict, merge, own, reset
from grove_ui.bindings.values import ExpressionError, alike

Hook = Callable[[str, Any], object]


class Scope:
    """The names of one row or one component instance.

    A handler's write to one of them goes to `on_write(name, value)`, and is refused without it.
    `emit(name, value)` receives the `emit(...)` of handlers in and under this scope.
    One that `is_sealed` holds what is private, so its expressions cannot call the program.
    """

    __slots__ = ("alone", "emit", "is_sealed", "names", "on_write", "parent", "readers")

    def __init__(
        self,
        parent: "Scope | None",
        names: dict[str, Any],
        on_write: Hook | None = None,
        emit: Hook | None = None,
    ) -> None:
        self.parent = parent
        self.names = names
        self.alone = (names,)  # the `holders` that all its bindings of one name share
        self.readers: Readers = {}
        self.on_write = on_write
        self.emit = emit
        self.is_sealed: bool = parent is not None and parent.is_sealed

    def chain(self) -> Iterator["Scope"]:
        scope: Scope | None = self
        while scope is not None:
            yield scope
            scope = scope.parent

    def holder(self, name: str) -> "Scope":
        """The nearest scope that has `name`, or else the outermost, which may get it later."""
        scope = self
        while name not in scope.names and scope.parent is not None:
            scope = scope.parent
        return scope

    def get(self, name: str) -> Any:
        return self.holder(name).names[name]

    def set(self, name: str, value: Any) -> None:
        """Give one of this scope's names a value. Only its readers are evaluated again."""
        names = self.names
        if name not in names:
            previous = self.holder(name)
            names[name] = value
            _relink(previous, name)
        elif names[name] is not value:
            names[name] = value
            if name in self.readers:
                for reader in self.readers[name]:
                    reader.known_owner = reader.subject = None
                    reader.queue[reader.order] = reader

    def update(self, names: Mapping[str, Any]) -> None:
        held = self.names
        for name in names:
            if name not in held or held[name] is not names[name]:
                self.set(name, names[name])

    def write(self, name: str, value: Any) -> None:
        """An assignment by a handler or by `bind`."""
        if self.on_write is None:
            raise ExpressionError(
                f"'{name}' cannot be assigned here; assign to where it came from, as in"
                " items[i], or to one of its fields"
            )
        self.on_write(name, value)


def _relink(scope: Scope, name: str) -> None:
    """Have the readers of a name find it again, now that another scope may hold it."""
    for reader in list(scope.readers.get(name, ())):
        reader.relink()


_mirrored: WeakKeyDictionary[Mirror, int] = WeakKeyDictionary()  # the id of each one's state


def sync(state: object) -> None:
    """Make a state agree with the mapping that the program gave, without waiting for a frame."""
    for mirror, state_id in list(_mirrored.items()):
        if state_id == id(state):
            mirror.sync()


class StateScope(Scope):
    """A scope over own state: the screen's `state:`, or one component instance's."""

    __slots__ = ("_initial", "_provided", "mirrors", "state")

    def __init__(
        self, parent: Scope | None, initial: Mapping[str, Any], state: StateDict | None = None
    ) -> None:
        self.state: StateDict = own(dict(initial)) if state is None else state
        super().__init__(parent, self.state, self.state.__setitem__)
        self.readers = self.state._readers
        self.mirrors: list[Mirror] = []
        self._initial = initial
        self._provided: frozenset[str] = frozenset()

    def provide(self, values: Mapping[str, Any] | None) -> None:
        """Follow the program's mapping. Its values win over the file's, reloaded or not."""
        if not isinstance(values, Mapping | None):
            raise TypeError("state= takes a mapping; give an object a name, as in {'game': game}")
        entries = {name: values[name] for name in values} if values else {}
        if isinstance(values, MutableMapping) and type(values) is not StateDict:
            self.mirrors.append(mirror := Mirror(values, self.state))
            _mirrored[mirror] = id(self.state)
        self._provided |= entries.keys()
        for name, value in entries.items():
            self.state[name] = value

    @property
    def is_as_declared(self) -> bool:
        """Whether the state has the values that the file gives it."""
        return alike(self.state, self._initial)

    def merge(self, initial: Mapping[str, Any]) -> None:
        """Take a reloaded `state:`. Only initial values that the author edited take effect."""
        old, self._initial = self._initial, initial
        if alike(old, initial):
            return
        moved = [(self.holder(name), name) for name in old.keys() ^ initial.keys()]
        merge(self.state, old, pins.for_merge(self.state, old, initial), self._provided)
        if self.parent is not None:
            for holder, name in moved:
                _relink(holder, name)

    def adopt(self, initial: Mapping[str, Any]) -> None:
        """Take another layout's `state:`. It adds names, and changes none that has a value."""
        self._initial = initial
        for name, value in initial.items():
            if name not in self.state:
                self.state[name] = own(value)

    def reset(self) -> None:
        """Go back to the initial values. What the program provided or pinned stays."""
        reset(self.state, pins.for_reset(self.state, self._initial), self._provided)
