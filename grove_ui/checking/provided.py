"""What a program gives its layouts: all of it if it is running, and else what its text tells."""

import inspect
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from types import FrameType
from typing import Any

from grove_ui.bindings import Translator
from grove_ui.bindings.calls import StockAction
from grove_ui.bindings.state import Mirror
from grove_ui.bindings.values import unwrap
from grove_ui.checking.annotated import from_hint, returned_by
from grove_ui.checking.inferred import OPEN, UNKNOWN, Inferred, join
from grove_ui.checking.program_text import (
    TOOLKIT_FOLDER,
    ProgramText,
    file_of,
    files_beside,
    is_library,
    with_imports,
)
from grove_ui.checking.python_files import Deed, Fact
from grove_ui.checking.signatures import (
    BUILTIN_FUNCTIONS,
    STOCK_ACTIONS,
    STOCK_FUNCTIONS,
    defined_at,
    plain_function,
    signature_of,
    written_signature,
)
from grove_ui.checking.symbols import Symbol
from grove_ui.core.tree import Tree

Callables = Mapping[str, Callable[..., Any]]


@dataclass
class Provided:
    text: ProgramText = field(default_factory=ProgramText)
    is_running: bool = False
    state: Mapping[str, Any] = field(default_factory=dict)
    actions: Callables = field(default_factory=dict)
    functions: Callables = field(default_factory=dict)
    translator: Translator | None = None

    @cached_property
    def action_symbols(self) -> dict[str, Symbol]:
        """A UI that has yet to be given to a host or an app is trusted to get their actions."""
        stock = {
            name: Symbol(name, "action", UNKNOWN, None, doc, f"{name}({parameters})")
            for name, (parameters, doc) in STOCK_ACTIONS.items()
            if name in self.actions or "push" not in self.actions
        }
        own = {
            name: action
            for name, action in self.actions.items()
            if not (name in stock and type(action) is StockAction)
        }
        return stock | _symbols("action", self.text.actions, own)

    @cached_property
    def function_symbols(self) -> dict[str, Symbol]:
        built_in = {
            name: Symbol(
                name, "function", UNKNOWN, None, doc, f"{name}({taken.replace(', /', '')})"
            )
            for name, (taken, _, doc) in BUILTIN_FUNCTIONS.items()
        }
        for name, doc in STOCK_FUNCTIONS.items():
            built_in[name] = Symbol(name, "function", UNKNOWN, None, doc, f"{name}()")
        return built_in | _symbols("function", self.text.registered(Deed.FUNCTION), self.functions)

    def annotation_of(self, name: str) -> Inferred | None:
        """What `name: list[Item] = []` says, anywhere in the program. It may be another's name."""
        if not self.is_running:
            return None
        facts = (fact for file in self.text.files for fact in file.facts)
        found = [
            from_hint(fact.node, _globals_of(fact.position.path))
            for fact in facts
            if fact.name == name and fact.deed is Deed.ANNOTATE
        ]
        return join(found).at_most(OPEN) if found else None


def _symbols(kind: str, written: Mapping[str, Fact], live: Callables) -> dict[str, Symbol]:
    symbols = {}
    for name, fact in written.items():
        signature, doc = written_signature(name, fact.node)
        symbols[name] = Symbol(name, kind, UNKNOWN, fact.position, doc, signature)
    for name, function in live.items():
        plain, taken = plain_function(function), signature_of(function, follow_wrapped=True)
        doc = inspect.cleandoc(plain.__doc__ or "") if plain else ""
        value = returned_by(function) if kind == "function" else UNKNOWN
        symbols[name] = Symbol(name, kind, value, defined_at(function), doc, f"{name}{taken or ''}")
    return symbols


def _globals_of(path: str) -> Mapping[str, Any]:
    modules = (getattr(module, "__dict__", {}) for module in list(sys.modules.values()))
    return next((each for each in modules if each.get("__file__") == path), {})


def provided_beside(layout: str) -> Provided:
    """What can be told by reading, and never running, the Python files near a layout."""
    return Provided(ProgramText(partial(files_beside, layout)))


def provided_by(tree: Tree, so_far: bool = False) -> Provided:
    """What the program that shows a UI has given it, and what its text says that it will.

    With `so_far`, the caller's own next lines do not count: it asks how things stand now.
    """
    reactor = tree.reactor
    frames = [each for each in _callers() if not is_library(each.f_code.co_filename)]
    running = {(frame.f_code.co_filename, frame.f_code.co_name) for frame in frames}
    state = {**_unmirrored(reactor.scope.mirrors), **reactor.state}
    places = map(defined_at, [*reactor.actions.values(), *reactor.functions.values()])
    paths = [frame.f_code.co_filename for frame in frames]
    # An installed program lies among the libraries, but its actions are still its own.
    paths += (at.path for at in places if at and not at.path.startswith(TOOLKIT_FOLDER))
    paths += filter(_is_own, (file_of(type(unwrap(value))) for value in dict.values(state)))

    def counts(fact: Fact) -> bool:
        path, functions = fact.position.path, fact.functions
        if functions and functions[0].startswith("test") and (path, functions[0]) not in running:
            return False  # another test's
        is_callers = (path, functions[-1] if functions else "<module>") in running
        is_definition = fact.deed in (Deed.OWN, Deed.DEFINE, Deed.KEY)
        return not (so_far and is_callers) or fact.is_in_loop or is_definition

    text = ProgramText(partial(with_imports, paths), counts)
    actions, functions = dict(reactor.actions), dict(reactor.functions)
    return Provided(text, True, state, actions, functions, reactor.translator)


def _unmirrored(mirrors: list[Mirror]) -> dict[str, Any]:
    """The entries of mappings given as `state=`, some of which the next frame has yet to copy."""
    return {
        name: value
        for each in mirrors
        if type(each.given) is dict
        for name, value in each.given.items()
    }


def _is_own(path: str) -> bool:
    return not is_library(path)


def _callers() -> Iterator[FrameType]:
    frame: FrameType | None = inspect.currentframe()
    while frame:
        yield frame
        frame = frame.f_back
