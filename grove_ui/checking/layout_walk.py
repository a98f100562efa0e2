"""Visits every value of a layout, shown or not, with the names that are in scope at it."""

import ast
from collections import Counter, deque
from collections.abc import Hashable, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from types import FunctionType
from typing import Any, NamedTuple

from grove_ui.bindings import ExpressionError
from grove_ui.bindings.expressions import pieces
from grove_ui.bindings.state import own
from grove_ui.checking.contents_of import items_of
from grove_ui.checking.findings import InScope, Setting, Snippet, names_read
from grove_ui.checking.handler_steps import HandlerSteps
from grove_ui.checking.inference import Inference, outcomes, parsed
from grove_ui.checking.inferred import (
    EXACT,
    MOST_SAMPLES,
    OPEN,
    TEXT,
    UNKNOWN,
    Inferred,
    instance_of,
    join,
    list_of,
    undeclared,
)
from grove_ui.checking.suitability import once_parsed, receiver
from grove_ui.checking.symbols import ValueAt
from grove_ui.core.event import Event
from grove_ui.document.assets import Assets
from grove_ui.document.source import Source
from grove_ui.errors import LayoutError
from grove_ui.templates.model import PROGRAM, SLOT, Declaration, Document, WidgetType

Node = dict[str, Any]
Given = Mapping[str, Inferred]

BARE_KEYS = ("if", "for", "key", "bind")  # and handlers; their expressions have no `${}`
_SPECIAL = frozenset([*BARE_KEYS, "children", "type"])
MOST_USES = 64  # of one component, with props of different types
_EVENT = {"name": TEXT, "target": UNKNOWN, "current": UNKNOWN}  # beside the class's own fields
_FOR = "[0 for "


class SeenWidget(NamedTuple):
    node: Node
    source: Source
    type: WidgetType | None
    outer: Setting  # of its `for`
    inner: Setting  # of all else


class ComponentUse(NamedTuple):
    declared: Declaration
    document: Document
    given: Given
    setting: Setting


class LayoutWalk:
    def __init__(self, document: Document, assets: Assets, inference: Inference) -> None:
        self.widgets: dict[int, SeenWidget] = {}  # by the id of their mappings
        self.holders: dict[int, tuple[Node, str]] = {}  # the widget and key that a list is under
        self._document = self._screen = document
        self._inference = inference
        self._steps = HandlerSteps(inference, assets)
        self._types: dict[tuple[int, str], WidgetType | None] = {}
        self._pending: deque[ComponentUse] = deque()
        self._uses: dict[Hashable, Given] = {}
        self._counts: Counter[int] = Counter()

    def run(self, is_open: bool, added: Iterable[tuple[Source, Node]]) -> None:
        """`added` are widgets that the program has described."""
        document, setting = self._screen, Setting({}, is_guarded=not is_open)
        main = document.sources[-1]
        self._widget(main, main.data.get("root"), setting, {})
        for source, node in added:
            self._widget(source, node, setting, {})
        self._follow_uses()
        looks = (each for each in list(document.looks.values()) if each and each.scope == PROGRAM)
        for owner in dict.fromkeys([document, *looks]):
            for declared in owner.declarations.values():
                if not self._counts[id(declared.node)]:
                    # What is imported and not used may be meant for a screen with other state.
                    is_whole = declared.source is main and document.root is not None
                    given = dict.fromkeys(declared.props, UNKNOWN)
                    self._use(ComponentUse(declared, owner, given, Setting({}, is_whole=is_whole)))
                    self._follow_uses()

    def with_event(self, seen: SeenWidget, key: str) -> Setting:
        """The setting of a widget's handler."""
        name, value = key.removeprefix("on_"), UNKNOWN
        if seen.type and name in ("change", "commit") and "value" in seen.type.props:
            value = once_parsed(seen.type.props["value"].kind)
        if seen.type:
            value = self._inference.widened(("emit", seen.type.name, name), value).at_most(OPEN)
        event = instance_of(Event, fields={"value": value, "old_value": value, **_EVENT})
        place, doc = (id(seen.node), key), "What has happened."
        return seen.inner.adding(
            {"event": self._inference.declare(place, "event", "event", event, None, doc)}
        )

    # Widgets.

    def _type(self, name: object) -> WidgetType | None:
        document = self._document
        if not isinstance(name, str) or not (
            name in document.declarations or name in document.types
        ):
            return None
        if (id(document), name) not in self._types:
            self._types[id(document), name] = None
            with suppress(LayoutError):  # its look is broken, which compiling reports
                self._types[id(document), name] = document.widget_type(name)
        return self._types[id(document), name]

    def _widget(self, source: Source, node: Any, outer: Setting, passed: Given) -> None:
        """`passed` is what a component's caller has set of the props of this, its root."""
        if not isinstance(node, dict):
            return
        setting = self._loop(ValueAt(source, node, "for"), outer) if "for" in node else outer
        for key in ("key", "if"):
            if (tree := self._bare(ValueAt(source, node, key), setting)[0]) and key == "if":
                setting = setting.under(tree)
        type = self._type(node.get("type"))
        seen = SeenWidget(node, source, type, outer, setting)
        self.widgets.setdefault(id(node), seen)
        given = {}
        for key, raw in node.items():
            if key.startswith("on_"):
                self._handler(ValueAt(source, node, key), seen)
            elif key not in _SPECIAL and _may_be_bound(raw):
                given[key] = self._value(ValueAt(source, node, key), seen, key)
        if "bind" in node:
            given["value"] = self._bind(ValueAt(source, node, "bind"), seen, given)
        if type:
            self._check_field_names(seen, given)
            self._note_use(seen, type, {**given, **passed})
            setting = self._with_row_names(seen, type, given)
        elif node.get("type") != SLOT:  # an unknown type may give its children any names
            setting = setting._replace(is_whole=False)
        children = node.get("children")
        for child in children if isinstance(children, list) else ():
            self._widget(source, child, setting, {})

    def _snippet(self, spot: ValueAt, has_lines: bool = False) -> Snippet | None:
        text = spot.container[spot.key]
        if not isinstance(text, str):
            return None
        return Snippet(spot, text, len(text) - len(text.lstrip()), has_lines)

    def _bare(self, spot: ValueAt, setting: Setting) -> tuple[Any, Any]:
        at = self._snippet(spot) if spot.key in spot.container else None
        if at and (tree := parsed(at.text)):
            self._inference.infer(tree, at, setting)
            return tree, at
        return None, at

    def _loop(self, spot: ValueAt, setting: Setting) -> Setting:
        at = self._snippet(spot)
        tree = parsed(f"{_FOR}{at.text}]") if at else None
        if not (at and isinstance(tree, ast.ListComp)):
            return setting._replace(is_whole=False)
        return self._inference.enter_loop(
            tree.generators[0], at._replace(start=-len(_FOR)), setting
        )

    def _handler(self, spot: ValueAt, seen: SeenWidget) -> None:
        raw, setting = seen.node[spot.key], self.with_event(seen, spot.key)
        spots = [spot]
        if isinstance(raw, list):
            self.holders[id(raw)] = seen.node, spot.key
            spots = [ValueAt(spot.source, raw, index) for index in range(len(raw))]
        for each in spots:
            if at := self._snippet(each, has_lines=True):
                self._steps.follow(at, setting)

    def _bind(self, spot: ValueAt, seen: SeenWidget, given: Given) -> Inferred:
        tree, at = self._bare(spot, seen.inner)
        if tree is None:
            return UNKNOWN
        value = self._inference.values[tree]
        self._check_type(tree, at, seen, "bind")
        prop = seen.type.props.get("value") if seen.type else None
        written = once_parsed(prop.kind) if prop else UNKNOWN
        if not written.present and (rows := given.get("rows") or given.get("nodes")):
            written = items_of(rows).at_most(OPEN)
        # What a control writes is converted to the type of the place, if that has one.
        is_converted = written.certainty is EXACT and value.present
        self._steps.assign(tree, value if is_converted else written, at, seen.inner)
        return value

    def _value(self, spot: ValueAt, seen: SeenWidget, key: str) -> Inferred:
        raw = spot.container[spot.key]
        if isinstance(raw, list | dict):
            self.holders[id(raw)] = seen.node, key
            keys: Any = raw if isinstance(raw, dict) else range(len(raw))
            inner = {each: self._value(ValueAt(spot.source, raw, each), seen, key) for each in keys}
            if isinstance(raw, dict):
                return instance_of(dict, fields=inner)
            items = join(list(inner.values())[:MOST_SAMPLES])
            return list_of(items.at_most(OPEN) if len(raw) > MOST_SAMPLES else items)
        if not (isinstance(raw, str) and "${" in raw):
            return undeclared([raw], varies=False)
        value = TEXT
        for tree, start, spec, is_all in _embedded(raw):
            at = Snippet(spot, raw, start)
            found = self._inference.infer(tree, at, seen.inner)
            if spec:
                self._inference.check_format(tree, spec, at, seen.inner)
            elif is_all:
                value = found
                if spot.container is seen.node:
                    self._check_type(tree, at, seen, key)
        return value

    def _check_type(self, tree: ast.expr, at: Snippet, seen: SeenWidget, key: str) -> None:
        if (taker := receiver(seen.type, key, self._screen.theme.tokens)) is None:
            return
        setting, inference = seen.inner, self._inference
        for node in outcomes(tree):
            value = inference.values[node]
            read = names_read(node)
            # A condition may keep the text that it holds now from ever reaching the property.
            is_kept_out = node is not tree or not setting.tested.isdisjoint(read)
            may_change = setting.is_guarded and value.certainty is not EXACT
            if message := taker.complaint(value, bool(read) and (is_kept_out or may_change)):
                word = node.value if isinstance(node, ast.Constant) and value.is_only(str) else ""
                inference.report(at, at.index_of(node, str(word)), message, node, setting)

    def _check_field_names(self, seen: SeenWidget, given: Given) -> None:
        """Those of a table, a tree or a form. Records may differ, so only near misses count."""
        rows = given.get("rows") or given.get("nodes")
        rows = list_of(given["of"]) if "of" in given else rows  # a form has one record
        if not (rows and seen.type and seen.type.is_stock):
            return
        node, props = seen.node, seen.type.props
        spots: list[tuple[Any, Any]] = [
            (node, key) for key in node if key in props and props[key].kind.name.startswith("field")
        ]
        if isinstance(columns := node.get("columns"), list):
            spots += (
                (c, "field") if isinstance(c, dict) else (columns, n) for n, c in enumerate(columns)
            )
        if isinstance(fields := node.get("fields"), list):
            spots += ((fields, n) for n in range(len(fields)))
        row = items_of(rows).at_most(OPEN)
        for container, key in spots:
            name = container.get(key) if isinstance(container, dict) else container[key]
            if isinstance(name, str) and name.isidentifier() and (tree := parsed(name)):
                at = Snippet(ValueAt(seen.source, container, key), name)
                self._inference.field(row, name, tree, at, seen.inner._replace(is_guarded=True))

    def _with_row_names(self, seen: SeenWidget, type: WidgetType, given: Given) -> Setting:
        """A control with rows lets the children in its slots read the names of their row."""
        if not hasattr(type.cls, "row_names"):
            return seen.inner
        names = dict.fromkeys(_row_names(type), UNKNOWN)
        look = self._document.component(type.cls.type)
        for template in look.root.children if look else ():
            if template.loop and any(child.type == SLOT for child in template.children):
                rows = join(given.get(name, UNKNOWN) for name in template.loop.source.names)
                names |= dict.fromkeys(template.loop.names, items_of(rows).at_most(OPEN))
        declare = self._inference.declare
        inside = {
            name: declare(id(seen.node), name, "row", value, None) for name, value in names.items()
        }
        return seen.inner.adding(inside)._replace(is_whole=seen.inner.is_whole and type.is_stock)

    # Components.

    def _note_use(self, seen: SeenWidget, type: WidgetType, given: Given) -> None:
        document, node = self._document, seen.node
        if declared := document.declarations.get(node["type"]):
            varies = self._inference.lookup.varies  # Python may set what the file only starts
            fixed = {key: undeclared([node[key]], varies(key)) for key in node if key not in given}
            passed = {key: value for key, value in {**fixed, **given}.items() if key in type.props}
            setting = seen.inner._replace(
                names={}, tested=frozenset(), caller=ValueAt(seen.source, node, None)
            )
            if seen.inner.tested:  # the condition may be about what is passed
                setting = setting._replace(tested=frozenset(passed))
            self._use(ComponentUse(declared, document, passed, setting))

    def _use(self, use: ComponentUse) -> None:
        component = id(use.declared.node)
        props = tuple((name, value.fingerprint()) for name, value in use.given.items())
        key = component, use.setting.is_guarded, use.setting.is_whole, props
        if key not in self._uses and self._counts[component] < MOST_USES:
            self._uses[key] = use.given  # which keeps its samples, and so their ids, alive
            self._counts[component] += 1
            self._pending.append(use)

    def _follow_uses(self) -> None:
        while self._pending:
            declared, self._document, given, setting = self._pending.popleft()
            setting = setting._replace(
                names=self._names_inside(declared, given), component=declared.name
            )
            passed = {name: value for name, value in given.items() if name not in declared.props}
            self._widget(declared.source, declared.node.get("root"), setting, passed)
        self._document = self._screen

    def _names_inside(self, declared: Declaration, given: Given) -> dict[str, InScope]:
        node, declare, names = declared.node, self._inference.declare, {}
        varies = self._inference.lookup.varies
        for name, initial in declared.state.items():
            find = ValueAt(declared.source, node["state"], name).key_position
            names[name] = declare(id(node), name, "state", undeclared([own(initial)], False), find)
        if declared.name in self._document.types:  # it is the look of that class
            type = self._document.types[declared.name]
            for name in (*getattr(type.cls, "look_names", ()), *_row_names(type)):
                names[name] = declare(id(node), name, "prop", UNKNOWN, None)
            for name, prop in type.props.items():
                value = once_parsed(prop.kind).at_most(OPEN)
                names.setdefault(name, declare(id(node), name, "prop", value, None, prop.doc))
        for name, prop in declared.props.items():
            value = given.get(name) or undeclared([prop.default], varies=True)
            value = once_parsed(
                prop.kind, value.at_most(OPEN) if name not in given and varies(name) else value
            )
            find = ValueAt(declared.source, node["props"], name).key_position
            names[name] = declare(id(node), name, "prop", value, find, prop.doc)
        return names


@lru_cache(8192)
def _embedded(raw: str) -> list[tuple[ast.expr, int, str, bool]]:
    """Each valid expression in a text, its start, its format, and whether it is all the text."""
    found = []
    with suppress(ExpressionError):  # which compiling reports
        for start, end, spec in (piece for piece in pieces(raw) if not isinstance(piece, str)):
            if tree := parsed(text := raw[start:end]):
                found.append(
                    (tree, end - len(text.lstrip()), spec, (start, end) == (2, len(raw) - 1))
                )
    return found


def _may_be_bound(raw: object) -> bool:
    return "${" in raw if isinstance(raw, str) else isinstance(raw, list | dict)


def _row_names(type: WidgetType) -> list[str]:
    """The keys that a class's `row_names` writes out. Calling it would take a live row."""
    method = getattr(type.cls, "row_names", None)
    constants = method.__code__.co_consts if isinstance(method, FunctionType) else ()
    flat = (each for c in constants for each in (c if isinstance(c, tuple) else [c]))
    return [each for each in flat if isinstance(each, str) and each.isidentifier()]
