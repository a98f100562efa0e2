"""Follows an expression: what each name in it stands for, and what it gives."""

import ast
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any

from grove_ui.bindings import ExpressionError
from grove_ui.bindings.codegen import CONSTANTS, NESTING, parse
from grove_ui.checking.annotated import returned_by
from grove_ui.checking.contents_of import in_words, is_mapping, items_of, place_of, values_of
from grove_ui.checking.field_lookup import FieldLookup
from grove_ui.checking.findings import Findings, InScope, Setting, Snippet, Unresolved, names_read
from grove_ui.checking.inferred import (
    BOOLEAN,
    NUMBER,
    NUMBERS,
    OPEN,
    PLAIN,
    TEXT,
    UNKNOWN,
    Inferred,
    instance_of,
    join,
    list_of,
    sampled,
)
from grove_ui.checking.provided import Provided
from grove_ui.checking.python_files import Deed
from grove_ui.checking.screen_names import ScreenMessages, ScreenState
from grove_ui.checking.signatures import (
    BUILTIN_FUNCTIONS,
    builtin_signature,
    signature_of,
    wrong_call,
)
from grove_ui.checking.symbols import Symbol, field_symbol

_SORTING = ("sorted", "min", "max")


@lru_cache(8192)
def parsed(text: str, mode: str = "eval") -> Any:
    """None for text that is not valid, which compiling reports."""
    try:
        tree = parse(text, mode)
    except ExpressionError:
        return None
    level = tree if isinstance(tree, list) else [tree]
    for _ in range(2 * NESTING):
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    return None if level else tree


@lru_cache(8192)
def _constant(node: ast.Constant) -> Inferred:
    return sampled([node.value])


def outcomes(node: ast.expr) -> Iterator[ast.expr]:
    """The parts of an expression that may each be its whole value."""
    if isinstance(node, ast.IfExp):
        yield from (*outcomes(node.body), *outcomes(node.orelse))
    elif isinstance(node, ast.BoolOp):
        yield from outcomes(node.values[-1])
    else:
        yield node


def joined_parts(node: ast.expr) -> list[ast.expr]:
    """The pieces that `+` or an f-string put together."""
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        return [*joined_parts(node.left), *joined_parts(node.right)]
    return node.values if isinstance(node, ast.JoinedStr) and node.values else [node]


def text_of(node: ast.AST | None) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


class Inference:
    """`assigned` is what an earlier pass saw the layout assign, which widens what is read."""

    def __init__(
        self,
        provided: Provided,
        state: ScreenState,
        messages: ScreenMessages,
        lookup: FieldLookup,
        assigned: Mapping[Hashable, Sequence[Inferred]],
        declared: dict[Hashable, Symbol],
    ) -> None:
        self.provided, self.state, self.lookup = provided, state, lookup
        self.found = Findings()
        self.values: dict[ast.expr, Inferred] = {}  # of each node, when it was last visited
        self._messages, self._declared = messages, declared
        self._assigned = {place: join(values) for place, values in assigned.items()}
        self._widened: dict[tuple[Hashable, Inferred], Inferred] = {}

    def declare(
        self, key: Hashable, name: str, kind: str, value: Inferred, find: Any, doc: str = ""
    ) -> InScope:
        """One declaration has one symbol, however often it is visited."""
        symbol = self._declared.get((key, name))
        if symbol is None:
            symbol = self._declared[key, name] = Symbol(
                name, kind, value, find, doc, "", self.lookup
            )
        elif not symbol.value.present:
            symbol.value = value
        return InScope(symbol, value)

    def widened(self, place: Hashable, value: Inferred) -> Inferred:
        """With all that the layout assigns to a symbol, or to a field of some name."""
        if place not in self._assigned:
            return value
        if (place, value) not in self._widened:
            self._widened[place, value] = join([value, self._assigned[place]])
        return self._widened[place, value]

    def report(
        self, at: Snippet, index: int, message: str, node: ast.expr, setting: Setting
    ) -> None:
        """What is wrong inside a component may be the fault of what one use gives it."""
        read = map(setting.names.get, names_read(node))
        if setting.caller and any(each and each.symbol.kind in ("prop", "row") for each in read):
            caller = setting.caller.position()
            file = caller.path.replace("\\", "/").rpartition("/")[2]
            fault, mark, advice = message.partition("; ")
            message = f"{fault}, in the '{setting.component}' at {file}:{caller.line}{mark}{advice}"
        self.found.report(at.spot, index, message)

    def infer(self, node: ast.expr, at: Snippet, setting: Setting) -> Inferred:
        visit = getattr(self, f"_infer_{type(node).__name__.lower()}", self._infer_other)
        value: Inferred = visit(node, at, setting)
        self.values[node] = value
        return value

    def _each(self, nodes: Sequence[ast.expr], at: Snippet, setting: Setting) -> list[Inferred]:
        return [self.infer(node, at, setting) for node in nodes]

    def _infer_other(self, node: ast.expr, at: Snippet, setting: Setting) -> Inferred:
        if not isinstance(node, ast.Lambda | ast.DictComp | ast.SetComp):  # which are refused
            self._each(
                [n for n in ast.iter_child_nodes(node) if isinstance(n, ast.expr)], at, setting
            )
        return TEXT if isinstance(node, ast.JoinedStr) else UNKNOWN

    def _infer_constant(self, node: ast.Constant, at: Snippet, setting: Setting) -> Inferred:
        return _constant(node)

    def _infer_name(self, node: ast.Name, at: Snippet, setting: Setting) -> Inferred:
        name, index = node.id, at.index_of(node, node.id)
        if name in setting.names:
            symbol, value = setting.names[name]
        elif name in CONSTANTS:
            return sampled([CONSTANTS[name]])
        elif state := self.state.get(name):
            symbol, value = state, state.value
        else:
            self.found.defer(Unresolved("name", name, at.spot, index, setting))
            return UNKNOWN
        self.found.use(symbol, at.spot, index)
        return self.widened(symbol, value)

    def _infer_attribute(self, node: ast.Attribute, at: Snippet, setting: Setting) -> Inferred:
        return self.field(self.infer(node.value, at, setting), node.attr, node, at, setting)

    def field(
        self, owner: Inferred, name: str, node: ast.expr, at: Snippet, setting: Setting
    ) -> Inferred:
        """`node` is where the field's name is written."""
        if not owner.present:
            return UNKNOWN
        index, message = at.index_of(node, name), None
        if symbol := field_symbol(owner, name, self.lookup):
            self.found.use(symbol, at.spot, index)
            found = self.lookup.find(owner, name)
            is_method = found and found.member.is_method and owner.certainty is not OPEN
            if is_method and not self.provided.text.does(name, Deed.ASSIGN):
                advice = "make it a property, or register a function with ui.function"
                message = f"'{name}' is a method, which an expression cannot reach; {advice}"
        elif name not in self.found.optional:
            message = self.lookup.complaint(owner, name, setting.is_guarded)
        if message:
            self.report(at, index, message, node, setting)
        return self.widened(("field", name), symbol.value if symbol else UNKNOWN)

    def _infer_subscript(self, node: ast.Subscript, at: Snippet, setting: Setting) -> Inferred:
        owner, key = self.infer(node.value, at, setting), node.slice
        self.infer(key, at, setting)
        if isinstance(key, ast.Slice):
            return TEXT if owner.is_only(str) else list_of(items_of(owner)).at_most(OPEN)
        name = text_of(key)
        if name is not None and all(is_mapping(each.cls) for each in owner.present):
            if isinstance(node.ctx, ast.Store):  # it may add the key
                self.found.optional.add(name)
            return self.field(owner, name, key, at, setting)
        if isinstance(key, ast.Constant) and type(key.value) is int:
            return place_of(owner, key.value)
        return values_of(owner)

    def _infer_list(self, node: ast.List, at: Snippet, setting: Setting) -> Inferred:
        return list_of(join(self._each(node.elts, at, setting)))

    _infer_set = _infer_list

    def _infer_tuple(self, node: ast.Tuple, at: Snippet, setting: Setting) -> Inferred:
        return instance_of(tuple, places=tuple(self._each(node.elts, at, setting)))

    def _infer_dict(self, node: ast.Dict, at: Snippet, setting: Setting) -> Inferred:
        self._each([key for key in node.keys if key], at, setting)
        values, keys = self._each(node.values, at, setting), [text_of(key) for key in node.keys]
        if None in keys:
            return instance_of(dict, keys=UNKNOWN, items=join(values))
        return instance_of(dict, fields=dict(zip(keys, values, strict=True)))

    def _infer_binop(self, node: ast.BinOp, at: Snippet, setting: Setting) -> Inferred:
        left, right = self._each([node.left, node.right], at, setting)
        return self.operate(node.op, left, right, node, at, setting)

    def operate(
        self,
        operator: ast.operator,
        left: Inferred,
        right: Inferred,
        node: ast.expr,
        at: Snippet,
        setting: Setting,
    ) -> Inferred:
        are_numbers = left.is_only(*NUMBERS), right.is_only(*NUMBERS)
        are_texts = left.is_only(str), right.is_only(str)
        if all(are_numbers):
            return NUMBER
        if not isinstance(operator, ast.Add):
            return UNKNOWN
        if any(are_texts) and any(are_numbers):
            advice = "write the pieces side by side, or use str()"
            message = f"'+' does not work on text and a number; {advice}"
            self.report(at, at.index_of(node), message, node, setting)
            return Inferred()  # it gives nothing, so what it is assigned to keeps its type
        if all(are_texts):
            return TEXT
        are_lists = all(issubclass(each.cls, list) for each in (*left.present, *right.present))
        items = join([items_of(left), items_of(right)])
        return list_of(items).at_most(OPEN) if are_lists and items.present else UNKNOWN

    def _infer_unaryop(self, node: ast.UnaryOp, at: Snippet, setting: Setting) -> Inferred:
        operand = self.infer(node.operand, at, setting)
        if isinstance(node.op, ast.Not):
            return BOOLEAN
        return NUMBER if operand.is_only(*NUMBERS) else UNKNOWN

    def _infer_boolop(self, node: ast.BoolOp, at: Snippet, setting: Setting) -> Inferred:
        values = []
        for operand in node.values:
            values.append(self.infer(operand, at, setting))
            setting = setting.under(operand)
        return join(values)

    def _infer_compare(self, node: ast.Compare, at: Snippet, setting: Setting) -> Inferred:
        if (name := text_of(node.left)) and isinstance(node.ops[0], ast.In | ast.NotIn):
            self.found.optional.add(name)
        self._each([node.left, *node.comparators], at, setting)
        return BOOLEAN

    def _infer_ifexp(self, node: ast.IfExp, at: Snippet, setting: Setting) -> Inferred:
        self.infer(node.test, at, setting)
        return join(self._each([node.body, node.orelse], at, setting.under(node.test)))

    def _infer_listcomp(self, node: ast.ListComp, at: Snippet, setting: Setting) -> Inferred:
        for loop in node.generators:
            setting = self.enter_loop(loop, at, setting)
            for test in loop.ifs:
                self.infer(test, at, setting)
                setting = setting.under(test)
        return list_of(self.infer(node.elt, at, setting))

    _infer_generatorexp = _infer_listcomp

    def enter_loop(self, loop: ast.comprehension, at: Snippet, setting: Setting) -> Setting:
        source = self.infer(loop.iter, at, setting)
        if source.is_only(*NUMBERS, bool):
            message = f"{in_words(source)} is not a list of items; to count, write range(n)"
            self.report(at, at.index_of(loop.iter), message, loop.iter, setting)
        return setting.adding(dict(self._unpack(loop.target, items_of(source), at)))

    def _unpack(
        self, target: ast.expr, item: Inferred, at: Snippet
    ) -> Iterator[tuple[str, InScope]]:
        if isinstance(target, ast.Name):
            spot, index = at.spot, at.index_of(target, target.id)
            key = id(spot.container), spot.key, index
            row = self.declare(key, target.id, "row", item, partial(spot.position, index))
            self.found.use(row.symbol, spot, index)
            yield target.id, row
        elif isinstance(target, ast.Tuple | ast.List):
            lengths = {len(each.places or ()) for each in item.present}
            if item.is_only(tuple) and lengths.isdisjoint((0, len(target.elts))):
                message = f"an item has {min(lengths)} values for {len(target.elts)} names"
                self.found.report(at.spot, at.index_of(target), message)
            for place, part in enumerate(target.elts):
                yield from self._unpack(part, place_of(item, place), at)

    def arguments(
        self, node: ast.Call, at: Snippet, setting: Setting
    ) -> tuple[list[Inferred], list[str]]:
        self._each([keyword.value for keyword in node.keywords], at, setting)
        return self._each(node.args, at, setting), [each.arg or "" for each in node.keywords]

    def _infer_call(self, node: ast.Call, at: Snippet, setting: Setting) -> Inferred:
        given, keywords = self.arguments(node, at, setting)
        if not isinstance(node.func, ast.Name):
            return UNKNOWN
        name, provided = node.func.id, self.provided
        index = at.index_of(node.func, name)
        if (symbol := provided.function_symbols.get(name)) is None:
            self.found.defer(Unresolved("function", name, at.spot, index, setting))
            return UNKNOWN
        self.found.use(symbol, at.spot, index)
        function = provided.functions.get(name)
        if function is not None:
            signature = signature_of(function, follow_wrapped=False)
        elif name in BUILTIN_FUNCTIONS and not provided.text.does(name, Deed.FUNCTION):
            signature = builtin_signature(name)
        else:
            return UNKNOWN
        if signature and (message := wrong_call(name, signature, len(given), keywords, False)):
            self.found.report(at.spot, index, message)
            return UNKNOWN
        if function is not None:
            return returned_by(function)
        return self._built_in(name, node, given, at, setting) if given else UNKNOWN

    def _built_in(
        self, name: str, node: ast.Call, given: list[Inferred], at: Snippet, setting: Setting
    ) -> Inferred:
        named = {each.arg or "": each.value for each in node.keywords}
        if name == "t":
            self._translate(node.args[0], named, at)
        elif name == "get" and (key := text_of(node.args[1] if node.args[1:] else None)):
            self.found.optional.add(key)
            found = self.lookup.find(given[0], key)
            return found.value.at_most(OPEN) if found else UNKNOWN
        elif name in _SORTING and len(given) == 1 and (key := text_of(named.get("key"))):
            self.field(items_of(given[0]), key, named["key"], at, setting)
        elif name == "len" and given[0].is_only(*NUMBERS, bool):
            self.report(at, at.index_of(node), f"{in_words(given[0])} has no length", node, setting)
        result = BUILTIN_FUNCTIONS[name][1]
        return result(given) if callable(result) else result

    def _translate(self, key: ast.expr, named: Mapping[str, ast.expr], at: Snippet) -> None:
        for node in outcomes(key):
            (first, *rest), message = joined_parts(node), None
            if not (text := text_of(first)):
                continue
            if first is node:
                message = self._messages.complaint(text, text_of(named.get("context")), named)
                if symbol := self._messages.symbols.get(text):
                    self.found.use(symbol, at.spot, at.index_of(node, text))
            elif "default" not in named:
                end = (text_of(rest[-1]) if rest else None) or ""
                message = self._messages.complaint_of_ends(text, end)
                text = end if message and "…" in message else text
            if message:
                self.found.report(at.spot, at.index_of(node, text), message)

    def check_format(self, node: ast.expr, spec: str, at: Snippet, setting: Setting) -> None:
        value = self.values[node]
        if not value.is_only(*PLAIN):
            return
        for example in (e for a in value.present for e in (("a",) if a.cls is str else (1, 1.5))):
            try:
                format(example, spec)
                return
            except ValueError:
                pass
        message = f"the format '{spec}' does not suit {in_words(value)}"
        self.report(at, at.index_of(node), message, node, setting)
