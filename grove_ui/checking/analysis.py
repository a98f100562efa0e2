"""Resolves every name in one layout, for `check`, the inspector and editors."""

import ast
from collections.abc import Hashable, Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import Any

from grove_ui.bindings.codegen import CONSTANTS
from grove_ui.checking.field_lookup import FieldLookup
from grove_ui.checking.findings import Findings, Setting, Snippet
from grove_ui.checking.half_typed import Completions, HalfTyped, clauses_in, half_typed
from grove_ui.checking.inference import Inference, parsed
from grove_ui.checking.inferred import OPEN, PLAIN, Inferred, join
from grove_ui.checking.layout_walk import BARE_KEYS, LayoutWalk, Node, SeenWidget
from grove_ui.checking.provided import Provided
from grove_ui.checking.screen_names import ScreenMessages, ScreenState
from grove_ui.checking.suitability import receiver
from grove_ui.checking.symbols import Symbol, Use, ValueAt, fields_of
from grove_ui.checking.unknown_names import judge_unresolved
from grove_ui.checking.widget_ids import WidgetIds
from grove_ui.core.tree import Tree
from grove_ui.document.assets import Assets
from grove_ui.document.source import Source
from grove_ui.errors import Diagnostic
from grove_ui.templates.keywords import NEIGHBOURS
from grove_ui.templates.model import Document

_MOST_PASSES = 3  # what a handler assigns may be read earlier in the file

Assigned = Mapping[Hashable, Sequence[Inferred]]


def unwatched(assets: Assets) -> Assets:
    """The same files, without adding those that are read to what hot reload follows."""
    other = copy(assets)
    other.used, other.check = {}, None
    return other


class Analysis:
    """`others` are the analyses of screens that share its state. `tree` shows it, if one does."""

    def __init__(
        self,
        document: Document,
        assets: Assets,
        provided: Provided | None = None,
        others: Sequence["Analysis"] = (),
        tree: Tree | None = None,
    ) -> None:
        self.document, self._assets = document, unwatched(assets)
        self.provided = provided = provided or Provided()
        self._tree = tree
        self._lookup = FieldLookup(provided.text, provided.is_running)
        self._state = ScreenState(
            document, [each.document for each in others], provided, self._lookup
        )
        self._messages = ScreenMessages(document, self._assets, provided)
        self._declared: dict[Hashable, Symbol] = {}
        shared = self._assigned_by(others)
        assigned: Assigned = shared
        for _ in range(_MOST_PASSES):
            self._run(assigned)
            news = self._found.assigned
            widened = {
                place: [*shared.get(place, ()), *news.get(place, ())] for place in [*shared, *news]
            }
            has_objects = any(
                a.cls not in PLAIN for vs in news.values() for v in vs for a in v.present
            )
            if _outline(widened) == _outline(assigned) or not (self._found.problems or has_objects):
                break
            assigned = widened

    def _assigned_by(self, others: Sequence["Analysis"]) -> Assigned:
        """What their handlers put into the state, which this screen may then read."""
        assigned: dict[Hashable, list[Inferred]] = {}
        for other in others:
            for place, values in other._found.assigned.items():
                own = self._state.get(place.name) if isinstance(place, Symbol) else place
                assigned.setdefault(own, []).extend(value.at_most(OPEN) for value in values)
        return assigned

    def _run(self, assigned: Assigned) -> None:
        self._inference = Inference(
            self.provided, self._state, self._messages, self._lookup, assigned, self._declared
        )
        self._found = self._inference.found
        self._walk = LayoutWalk(self.document, self._assets, self._inference)
        is_open = self._tree is not None or not self.provided.is_running
        self._walk.run(is_open, _added_to(self._tree) if self._tree else ())

    # What it has found.

    @cached_property
    def problems(self) -> list[Diagnostic]:
        found = self._found
        if found.unresolved:
            judge_unresolved(found, self.provided, self._state.names(), self._walk.widgets.values())
        self.widget_ids.check_neighbours(found)
        return sorted({*found.diagnostics(), *self.widget_ids.check_selectors(self.document)})

    @cached_property
    def uses(self) -> list[Use]:
        self.widget_ids.check_neighbours(self._found)
        return list(self._found.uses.values())

    @property
    def has_doubts(self) -> bool:
        """Whether knowing more of the state could change its problems."""
        names = (each for each in self._found.unresolved.values() if each.kind == "name")
        return any(names) or bool(self._found.problems)

    @property
    def screens(self) -> list[str]:
        """The paths of those that its handlers push."""
        return list(self._found.screens)

    @cached_property
    def widget_ids(self) -> WidgetIds:
        live = self._tree.ids if self._tree else ()
        return WidgetIds(self._walk.widgets.values(), self.provided, live)

    @property
    def ids(self) -> dict[str, Symbol]:
        return self.widget_ids.symbols

    @property
    def actions(self) -> dict[str, Symbol]:
        return self.provided.action_symbols

    @property
    def functions(self) -> dict[str, Symbol]:
        return self.provided.function_symbols

    @property
    def messages(self) -> dict[str, Symbol]:
        return self._messages.symbols

    @cached_property
    def state(self) -> dict[str, Symbol]:
        return {name: symbol for name in self._state.names() if (symbol := self._state.get(name))}

    # Questions about one place.

    def use_at(self, container: Any, key: Any, index: int) -> Use | None:
        uses = (use for use in self.uses if use.container is container and use.key == key)
        return next((use for use in uses if use.start <= index <= use.end), None)

    def scope(self, widget: Node, key: str | None = None) -> list[Symbol]:
        """The values that an expression on a widget can read, the nearest first."""
        seen = self._walk.widgets.get(id(widget))
        return self._symbols(self._setting(seen, key) if seen else Setting({}))

    def suits(self, widget: Node, key: str, symbol: Symbol) -> bool:
        """Whether a widget's property may be able to take what a name holds."""
        seen = self._walk.widgets.get(id(widget))
        taker = receiver(seen.type, key, self.document.theme.tokens) if seen else None
        return not (taker and taker.complaint(symbol.value, trusts_text=False))

    def complete(self, container: Any, key: Any, text: str, index: int) -> Completions:
        """What may follow `text[:index]`, as the value of `container[key]`."""
        node, top = self._walk.holders.get(id(container), (container, key))
        seen = self._walk.widgets.get(id(node))
        if seen is None or not isinstance(top, str):
            return Completions(index, [])
        typed = half_typed(text, index, top in BARE_KEYS or top.startswith("on_"))
        if typed is None:
            is_id = top in NEIGHBOURS and "${" not in text
            return Completions(0, list(self.ids.values())) if is_id else Completions(index, [])
        self._inference.found = Findings()  # a half-typed text has no problems or uses to keep
        at = Snippet(ValueAt(seen.source, container, key), text)
        return Completions(typed.start, self._choices(typed, seen, top, at))

    def _choices(self, typed: HalfTyped, seen: SeenWidget, key: str, at: Snippet) -> list[Symbol]:
        setting, inference = self._setting(seen, key), self._inference
        if typed.is_quoted:
            declared = self.document.declarations.get(setting.component)
            if typed.called == "emit" and declared:
                return [Symbol(name, "event") for name in declared.events]
            return list(self.messages.values()) if typed.called == "t" else []
        if key == "for" and "in" not in typed.before.replace("(", " ").split():
            return []  # it is naming the row
        for clause in clauses_in(at.text):
            if isinstance(tree := parsed(f"[0 for {clause}]"), ast.ListComp):
                setting = inference.enter_loop(tree.generators[0], at, setting)
        if typed.owner is not None:
            tree = parsed(typed.owner)
            return fields_of(inference.infer(tree, at, setting), self._lookup) if tree else []
        values = self._symbols(setting)
        if key == "bind" and not typed.before.strip():
            return values
        if key.startswith("on_") and not typed.before.strip():
            emit = Symbol("emit", "action", signature="emit(name, value=None)")
            return [*self.actions.values(), *([emit] if setting.component else []), *values]
        return [
            *values,
            *self.functions.values(),
            *(Symbol(name, "constant") for name in CONSTANTS),
        ]

    def _setting(self, seen: SeenWidget, key: str | None) -> Setting:
        if key and key.startswith("on_"):
            return self._walk.with_event(seen, key)
        return seen.outer if key == "for" else seen.inner

    def _symbols(self, setting: Setting) -> list[Symbol]:
        local = [each.symbol for each in reversed(list(setting.names.values()))]
        return [*local, *(each for name, each in self.state.items() if name not in setting.names)]


def _outline(assigned: Assigned) -> dict[Hashable, Hashable]:
    joined = {place: join(values) for place, values in assigned.items()}
    return {
        place: (value.certainty, frozenset(each.cls for each in value.alternatives))
        for place, value in joined.items()
    }


def _added_to(tree: Tree) -> Iterable[tuple[Source, Node]]:
    """The widgets that the program has described to `ui.create`, and added."""
    templates = (
        each.template for each in tree.added if each.is_built and each.context is tree.context
    )
    return [
        (each.source, each.node) for each in templates if each.source not in tree.document.sources
    ]
