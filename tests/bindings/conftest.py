import pytest

from grove_ui.bindings import DEEP, Reactor, compile_value


class Bench:
    """A reactor with no widgets: `applied` and `failures` hold what they would have heard."""

    def __init__(self, own=None, /, **provided):
        self.applied = []
        self.failures = {}
        self.reactor = Reactor(self._on_error)
        self.reactor.scope.merge(own or {})
        self.reactor.state |= provided
        self.state = self.reactor.state

    def _on_error(self, target, name, message):
        self.failures[name] = message
        if message is None:
            del self.failures[name]

    def watch(self, expression, scope=None, depth=DEEP):
        if isinstance(expression, str):
            expression = compile_value(expression)
        return self.reactor.watch(
            expression,
            scope or self.reactor.scope,
            lambda _, value: self.applied.append(value),
            None,
            expression.text,
            depth,
        )

    def value(self, text):
        return self.reactor.evaluate(compile_value(text), self.reactor.scope)

    def frame(self):
        """Run a frame, and return the values that it applied."""
        self.applied.clear()
        self.reactor.poll()
        self.reactor.flush()
        return list(self.applied)


@pytest.fixture(scope="session")
def bench():
    return Bench
