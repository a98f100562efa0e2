"""One UI's live bindings: which to evaluate again, and when."""

from collections.abc import Awaitable, Callable, Hashable, Iterator, Sequence
from itertools import repeat
from operator import getitem
from types import CoroutineType
from typing import Any, NoReturn, TypeVar

from grove_ui.bindings.binding import NO_PROBES, Binding
from grove_ui.bindings.budget import SharedBudget
from grove_ui.bindings.calls import StockAction, Tasks, call_action, call_listener, public_methods
from grove_ui.bindings.expressions import Expression
from grove_ui.bindings.fast_paths import FieldBinding, FormulaBinding, NameBinding, PathBinding
from grove_ui.bindings.functions import for_program
from grove_ui.bindings.handlers import Assignable, Assignment, Call, Handler, evaluate, named_error
from grove_ui.bindings.loops import Loop, identities
from grove_ui.bindings.polling import PolledFields
from grove_ui.bindings.reader import DEEP, IDENTITY, TRUTH, Depth, Probe, Reader
from grove_ui.bindings.scope import Scope, StateScope
from grove_ui.bindings.state import MISSING, TrackedDict
from grove_ui.bindings.translation import Translator
from grove_ui.bindings.values import SCALARS, ExpressionError, explain, same
from grove_ui.errors import suggest

T = TypeVar("T")
OnError = Callable[[Any, Any, str | None], object]

_ROUNDS = 300  # of bindings that wake each other, in one flush
_LAST = 2**62
_READS = getattr, getitem
_NO_TRAIL: list[tuple[Any, Any]] = []  # shared, and never added to


class _ProgramCalls:
    """Runs the bindings that call the program. It is queued last: others may remove them."""

    def __init__(self, queue: dict[int, Any]) -> None:
        self.queue = queue
        self.bindings: list[Binding] = []

    def refresh(self) -> None:
        bindings, self.bindings = self.bindings, []
        for binding in bindings:
            if binding.order and binding.order not in self.queue:
                binding.evaluate(changed=False)


class Reactor:
    """Keeps targets in step with expressions, and runs handlers.

    `on_error(target, name, message)` hears of each failure once, while `cause` holds the
    exception, and `on_error(target, name, None)` of its end. With `share`, state, actions,
    functions and locale are those of another reactor.
    """

    def __init__(self, on_error: OnError, share: "Reactor | None" = None) -> None:
        self.on_error = on_error
        self.scope: StateScope = StateScope(None, {}, share.scope.state if share else None)
        if share:
            self.scope.mirrors = share.scope.mirrors
        self.state: Any = self.scope.state
        self.functions: TrackedDict = share.functions if share else TrackedDict()
        self.actions: dict[str, Callable[..., Any]] = share.actions if share else {}
        self.translator: Translator = share.translator if share else Translator()
        self.budget: SharedBudget = share.budget if share else SharedBudget()
        self.cause: BaseException | None = None
        self.dirty: dict[int, Any] = {}  # what `flush` will refresh, by its order
        self.probed: dict[Binding, list[Probe]] = {}
        self.fields: dict[Any, PolledFields] = {read: PolledFields(read) for read in _READS}
        self.volatile: dict[Binding, None] = {}
        self._due = _ProgramCalls(self.dirty)
        self._unreported: dict[Binding, Exception] = {}
        self._flushing = False
        self._made = 0
        self._failures = 0  # of handlers
        self.work = 0
        self._tasks = Tasks()

    @property
    def busy(self) -> bool:
        """Whether an `async def` action still needs frames."""
        return bool(self._tasks.running)

    @property
    def polls(self) -> bool:
        """Whether anything could change without a write to own state."""
        has_fields = any(polled.readers for polled in self.fields.values())
        return has_fields or bool(self.probed or self.volatile or self.scope.mirrors)

    def watch(
        self,
        expression: Expression,
        scope: Scope,
        apply: Callable[[Any, Any], object],
        target: Any,
        name: Any,
        depth: Depth = DEEP,
        clear: Callable[[Any], object] | None = None,
    ) -> Binding:
        """Call `apply(target, value)` now, and whenever the expression's value changes.

        If it fails while the target shows a value of something else, call `clear(target)`.
        """
        first = expression.name
        is_whole = depth is DEEP or depth is IDENTITY
        if expression.only_field and (first is None if is_whole else depth is TRUTH):
            binding: Binding = FormulaBinding()
        elif not is_whole:
            binding = Binding()
        elif first is None:
            binding = PathBinding() if expression.is_path else Binding()
        else:
            binding = NameBinding() if expression.field is None else FieldBinding()
        binding.order = self._made = self._made + 1
        binding.environment = self
        binding.queue = self.dirty
        binding.expression = expression
        binding.scope = scope
        binding.apply = apply
        binding.clear = clear
        binding.target = target
        binding.name = name
        binding.depth = depth
        binding.value = MISSING
        binding.probes = NO_PROBES
        binding.trail = _NO_TRAIL
        binding.sources = binding.failure = binding.known_owner = binding.subject = None
        binding.volatile = False
        if first is None:
            binding.link()
        else:  # `link` for one name, without the calls
            while first not in scope.names and scope.parent is not None:
                scope = scope.parent
            binding.holders = scope.alone
            if first in scope.readers:
                scope.readers[first].add(binding)
            else:
                scope.readers[first] = {binding}
            if type(binding) is NameBinding and first in scope.names:
                value = scope.names[first]
                if type(value) in SCALARS:
                    binding.value = value
                    try:
                        apply(target, value)
                    except Exception as error:
                        binding.fail(error)
                    else:
                        binding.subject = _NO_TRAIL
                    return binding
        binding.refresh()
        return binding

    def poll(self, seconds: float = 0.0) -> None:
        """Look for changes in the program's objects, and step async actions. Once a frame."""
        self.work = 0
        self.budget.begin_frame()
        if self._tasks.running:
            self._tasks.step(seconds)
        self._sync()
        dirty = self.dirty
        for polled in self.fields.values():
            if polled.readers:
                polled.poll(dirty)
        for binding, probes in self.probed.items():
            try:
                for read, owner, key, seen in probes:
                    if read(owner, key) is not seen and not same(read(owner, key), seen):
                        dirty[binding.order] = binding
                        break
            except Exception:  # evaluating it will say what went wrong
                dirty[binding.order] = binding
        if self.volatile:
            self._due.bindings = [each for each in self.volatile if each.order not in dirty]
            dirty[_LAST] = self._due

    def _sync(self) -> None:
        for mirror in self.scope.mirrors:
            mirror.sync()

    def flush(self) -> None:
        """Evaluate the bindings whose inputs changed, parents first."""
        if not self.dirty or self._flushing:
            return
        self._flushing = True
        try:
            self._drain()
        finally:
            self._flushing = False
        while self._unreported:
            binding = next(iter(self._unreported))
            self.settle(binding, self._unreported.pop(binding))

    def _drain(self) -> None:
        dirty = self.dirty
        rounds = 0
        while dirty:
            rounds += 1
            if rounds > _ROUNDS:
                for binding in list(dirty.values()):
                    binding.fail(ExpressionError("the value depends on itself and never settles"))
                dirty.clear()
            dirty.pop(0, None)  # disposed of while another thread was waking it
            # Each is taken as its turn comes, since an earlier one may dispose of it.
            for binding in filter(None, map(dirty.pop, sorted(dirty), repeat(None))):
                binding.refresh()

    def settle(self, binding: Binding, error: Exception | None) -> None:
        """Record that a binding failed, or that it is well."""
        reported = binding.failure or None
        if error is None or not binding.order:
            self._unreported.pop(binding, None)
            binding.failure = None
            if reported:
                self.on_error(binding.target, binding.name, None)
        elif self._flushing:  # an `if` or a `for` may be about to remove it
            self._unreported[binding] = error
            binding.failure = reported or ""
        else:
            binding.withdraw_foreign_value()
            binding.failure = _message(error)
            if binding.failure != reported:
                self._report(binding.target, binding.name, binding.failure, error)

    def _report(self, target: Any, name: Any, message: str, cause: BaseException) -> None:
        self.cause = cause
        try:
            self.on_error(target, name, message)
        finally:
            self.cause = None

    def evaluate(self, expression: Expression, scope: Scope) -> Any:
        """The expression's value, once. Raises ExpressionError."""
        self.work = 0
        try:
            return evaluate(expression, Reader.once(self, scope), scope)
        except Exception as error:
            _raise_explained(error)

    def assign(self, target: Assignable, scope: Scope, value: Any) -> None:
        """Write what `bind` names. Raises ExpressionError."""
        try:
            self._sync()
            target.assign(Reader.once(self, scope), scope, value)
            self._sync()
        except Exception as error:
            _raise_explained(error)

    def keys(
        self, loop: Loop, key: Expression | None, scope: Scope, items: Sequence[Any]
    ) -> dict[Hashable, int]:
        """A different key for each item of a `for`, with its place. Raises ExpressionError."""
        return self._of_rows(loop.keys, loop, key, scope, items)

    def values(
        self, loop: Loop, key: Expression | None, scope: Scope, items: Sequence[Any]
    ) -> list[Any]:
        """The `key` of each item of a `for`, or else the item. Raises ExpressionError."""
        return self._of_rows(loop.values, loop, key, scope, items)

    def identities(self, values: list[Any], are_keys: bool) -> list[Hashable]:
        """Such values as something to compare and look up. Raises ExpressionError."""
        try:
            return identities(Reader.once(self), values, are_keys)
        except Exception as error:
            _raise_explained(error)

    def _of_rows(
        self,
        find: Callable[..., T],
        loop: Loop,
        key: Expression | None,
        scope: Scope,
        items: Sequence[Any],
    ) -> T:
        try:
            return find(key, Reader.once(self, scope), scope, items)
        except Exception as error:
            known = Scope(scope, dict.fromkeys(loop.names))
            _raise_explained(named_error(error, key, known) if key else error)

    def bind(self, owner: object) -> None:
        """Register every public method of an object as an action."""
        self.actions.update(public_methods(owner))

    def run(
        self, handler: Handler, scope: Scope, event: Any, target: Any = None, name: Any = None
    ) -> None:
        """Run a handler's steps, up to one that fails. `target` and `name` go to `on_error`."""

        self._perform(self._steps(handler, Scope(scope, {"event": event}), event), target, name)

    def call(self, action: Callable[..., Any], event: Any, target: Any, name: Any) -> None:
        """Call a listener that was added from Python, as `run` calls an action."""

        def results() -> Iterator[Any]:
            yield call_listener(action, event)

        self._perform(results(), target, name)

    def carry_on(self, result: object, target: Any, name: Any) -> None:
        """If a callback turned out to be an `async def`, run it as such an action is run."""
        if type(result) is CoroutineType:
            self._perform(iter([result]), target, name)

    def _steps(self, handler: Handler, scope: Scope, event: Any) -> Iterator[Any]:
        reader = Reader.once(self)
        with self.budget.handler():
            self._sync()
            for step in handler.steps:
                if isinstance(step, Assignment):
                    step.run(reader, scope)
                else:
                    yield self._call(step, reader, scope, event)
                self._sync()

    def _perform(self, results: Iterator[Any], target: Any, name: Any) -> None:
        def fail(error: BaseException) -> None:
            self._failures += 1
            self._report(target, name, explain(error), error)

        failures = self._failures
        try:
            for result in results:
                if isinstance(result, Awaitable) and not hasattr(result, "needs_no_task"):
                    self._tasks.start(result, fail)
        except Exception as error:
            fail(error)
        else:
            if failures == self._failures:  # or it may have set itself off, and failed there
                self.on_error(target, name, None)

    def _call(self, step: Call, reader: Reader, scope: Scope, event: Any) -> Any:
        name = step.name
        if name != "emit" and name not in self.actions:
            advice = suggest(name, self.actions) or f"; register it with @ui.on('{name}')"
            raise ExpressionError(f"unknown action '{name}'{advice}")
        arguments, keywords = evaluate(step.arguments, reader, scope)
        if name == "emit":
            emit = next((outer.emit for outer in scope.chain() if outer.emit), None)
            if emit is None:
                raise ExpressionError("emit() works only inside a component")
            emit(arguments[0], arguments[1] if len(arguments) > 1 else None)
            return None
        action = self.actions[name]
        if isinstance(action, StockAction):  # it may hand its arguments back to a layout
            self.budget.spend(action.cost)
            arguments = list(arguments)
        else:
            arguments = [for_program(reader, value) for value in arguments]
            keywords = {key: for_program(reader, value) for key, value in keywords.items()}
        return call_action(name, action, arguments, keywords, event)

    def close(self) -> None:
        """Cancel the async actions that are still running."""
        self._tasks.close()


def _message(error: Exception) -> str:
    """A ValueError is how a property refuses a value, and is already in an author's words."""
    return (str(error) if type(error) is ValueError else "") or explain(error)


def _raise_explained(error: Exception) -> NoReturn:
    if isinstance(error, ExpressionError):
        raise error
    raise ExpressionError(_message(error)) from error
