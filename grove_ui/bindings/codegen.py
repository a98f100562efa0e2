"""Checks an expression against the allow-list, and rewrites it to read only through a Reader.

The result is the source of `lambda r, h: ...`, where `r` is the Reader and `h` has, for each of
the expression's names, the mapping that holds it. Nothing of the author's text is copied into it
but identifiers and the `repr` of constants.
"""

import ast
import math
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from grove_ui import limits
from grove_ui.bindings import functions, operators
from grove_ui.bindings.messages import MessageUse
from grove_ui.bindings.reader import LENGTH, Reader
from grove_ui.bindings.state import StateDict
from grove_ui.bindings.values import ExpressionError, allowed, describe

Function = Callable[[Reader, Any], Any]
Shape = tuple[Any, ...] | None  # how an item unpacks: None is one name

NESTING = 40
CONSTANTS = {"true": True, "false": False, "null": None}
_REFUSED = {
    "Lambda": "a lambda is not allowed; to sort by a field, write key='name'",
    "NamedExpr": "':=' is not allowed",
    "Starred": "'*' cannot unpack here; join lists with '+'",
    "Slice": "a slice must stand alone in its brackets; take an array's column in Python",
    "DictComp": "only list comprehensions are allowed",
    "SetComp": "only list comprehensions are allowed",
}
# From scalars, these make a scalar and read nothing more.
_ARITHMETIC = (
    ast.Constant, ast.Name, ast.Attribute, ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare,
    ast.IfExp, ast.JoinedStr, ast.FormattedValue,
)  # fmt: skip
_NEAR_MISSES = (
    (r"\$\{|\{\{", "write the expression bare here, without ${ } or {{ }}"),
    (r"&&", "write 'and' for '&&'"),
    (r"\|\|", "write 'or' for '||'"),
    (r"[=!]==", "write '==' or '!='"),
    (r"!(?!=)", "write 'not' for '!'"),
    (r"\?", "write 'a if condition else b'"),
    (r"\+\+|--", "write 'n += 1' or 'n -= 1'"),
    (r"\$\w", "a token goes in quotes, as in '$accent'"),
    (r"^[^(]*[^=!<>+*/-]=[^=]", "write '==' to compare"),
)


def parse(text: str, mode: str) -> Any:
    """The syntax tree of an expression (`eval`) or of statements (`exec`)."""
    if not isinstance(text, str):
        raise ExpressionError(f"expected an expression, not {describe(text)}")
    if len(text) > limits.EXPRESSION_LENGTH:
        raise ExpressionError(
            f"the expression is longer than {limits.EXPRESSION_LENGTH:,} characters"
        )
    source = text.strip()
    if not source:
        raise ExpressionError("the expression is empty; for a literal ${, write $${")
    try:
        if mode == "eval":
            return ast.parse(source.replace("\n", " "), mode="eval").body
        return ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        cause = error.msg if isinstance(error, SyntaxError) else "it cannot be read"
        advice = next((words for miss, words in _NEAR_MISSES if re.search(miss, source)), cause)
        raise ExpressionError(f"'{source[:80]}' is not a valid expression: {advice}") from None


def public(name: str) -> str:
    if name.startswith("_"):
        raise ExpressionError(f"'{name}' is private: no name may start with '_'")
    return name


def pattern(node: ast.expr) -> tuple[list[str], Shape]:
    """The names that a `for` binds, and how an item unpacks into them."""
    if isinstance(node, ast.Name) and node.id not in CONSTANTS:
        return [node.id if node.id == "_" else public(node.id)], None
    if not isinstance(node, ast.Tuple | ast.List) or not node.elts:
        raise ExpressionError("'for' takes names, as in 'item in items' or 'i, x in enumerate(xs)'")
    parts = [pattern(part) for part in node.elts]
    return [name for names, _ in parts for name in names], tuple(shape for _, shape in parts)


def unpack(read: Callable[[Any], list[Any]], item: Any, shape: tuple[Any, ...]) -> tuple[Any, ...]:
    """The values in `item` for the names of a pattern, in one flat tuple."""
    parts = item if type(item) is tuple else read(item)
    if len(parts) != len(shape):
        raise ExpressionError(f"an item has {len(parts)} values for {len(shape)} names")
    if not any(shape):
        return tuple(parts)
    values: list[Any] = []
    for part, inner in zip(parts, shape, strict=True):
        values += unpack(read, part, inner) if inner else [part]
    return tuple(values)


def _rows(reader: Reader, source: Any, shape: Shape) -> Any:
    """A `for` source. Items that unpack are read here, so a change inside one is noticed."""
    if source is None:
        return ()
    if shape is None or reader.depth is LENGTH:
        return source
    return [_regroup(reader, item, shape) for item in reader.items(source)]


def _regroup(reader: Reader, item: Any, shape: Shape) -> Any:
    if shape is None or (type(item) is tuple and not any(shape)):
        return item
    parts = reader.items(item)
    if len(parts) != len(shape):
        return tuple(parts)  # reported when it is unpacked
    return tuple([_regroup(reader, *pair) for pair in zip(parts, shape, strict=True)])


def _pick(reader: Reader, value: Any, stop_at: bool, rest: Callable[[], Any]) -> Any:
    return value if reader.truth(value) is stop_at else rest()


def _chain(reader: Reader, left: Any, *links: tuple[Any, Callable[[], Any]]) -> bool:
    for compare, operand in links:
        right = operand()
        if not compare(reader, left, right):
            return False
        left = right
    return True


_RUNTIME: dict[str, Any] = {
    "__builtins__": {},
    "StateDict": StateDict,
    "allowed": allowed,
    "as_text": operators.as_text,
    "call": functions.call,
    "chain": _chain,
    "formatted": functions.BUILTINS["format"],
    "join_marked": operators.join_marked,
    "join_text": operators.join_text,
    "markup": functions.BUILTINS["markup"],
    "numbered": functions.numbered,
    "pick": _pick,
    "rows": _rows,
    "unpack": unpack,
    **operators.BINARY,
}


def build(source: str, constants: list[Any]) -> Function:
    code = compile(f"lambda k: lambda r, h: {source}", "<expression>", "eval")
    return eval(code, _RUNTIME)(constants)  # type: ignore[no-any-return]


class Compiler:
    """Turns the syntax trees of one value into source, and collects what they refer to."""

    def __init__(self, makes_state: bool = False) -> None:
        self.names: list[str] = []
        self.constants: list[Any] = []
        self.messages: list[MessageUse] = []
        self._fields: set[str | None] = set()  # read from names; None stands for any other read
        self._makes_state = makes_state
        self._locals: list[str] = []
        self._depth = 0
        self._is_in_filter = False  # the `if` of a comprehension
        self._remembered = 0  # how many values the comprehensions keep in their `m`

    @property
    def only_field(self) -> str | None:
        """If all that was written is a formula of one `name.field`, that field."""
        return next(iter(self._fields)) if len(self._fields) == len(self.names) == 1 else None

    def constant(self, value: Any) -> str:
        self.constants.append(value)
        return f"k[{len(self.constants) - 1}]"

    def source(self, node: ast.AST) -> str:
        """Source whose value the caller must check before it is used.

        Each kind of node that is allowed has a method named for it, such as `_write_binop`.
        """
        kind = type(node).__name__
        write: Callable[[Any], str] | None = getattr(self, f"_write_{kind.lower()}", None)
        if write is None:
            raise ExpressionError(_REFUSED.get(kind, f"'{kind}' is not allowed in an expression"))
        if not isinstance(node, _ARITHMETIC):
            self._fields.add(None)
        with self._deeper():
            if not self._is_same_for_all_items(node):
                return write(node)
            self._remembered += 1
            key, self._is_in_filter = self._remembered, False
            source, self._is_in_filter = write(node), True
        return f"(m[{key}] if {key} in m else m.setdefault({key}, {source}))"

    @contextmanager
    def _deeper(self) -> Iterator[None]:
        self._depth += 1
        if self._depth > NESTING:
            raise ExpressionError(f"the expression is nested more than {NESTING} deep")
        yield
        self._depth -= 1

    def _is_same_for_all_items(self, node: ast.AST) -> bool:
        """Whether a part of a comprehension's `if`, such as `lower(query)`, need run only once."""
        if not self._is_in_filter or isinstance(node, ast.Name | ast.Constant):
            return False
        return not any(
            called_name(part) not in functions.BUILTINS
            if isinstance(part, ast.Call)
            else isinstance(part, ast.Name) and part.id in self._locals
            for part in ast.walk(node)
        )

    def checked(self, node: ast.AST) -> str:
        """Source whose value is fit to be held."""
        source = self.source(node)
        return f"allowed({source})" if isinstance(node, ast.Name) else source

    def _test(self, node: ast.expr) -> str:
        """Source whose value is True or False."""
        if isinstance(node, ast.BoolOp):
            with self._deeper():
                tests = [self._test(value) for value in node.values]
            return f"({f' {type(node.op).__name__.lower()} '.join(tests)})"
        return self.source(node) if _is_boolean(node) else f"r.truth({self.source(node)})"

    def _each(self, nodes: list[ast.expr]) -> str:
        return "".join(f"{self.checked(node)}, " for node in nodes)

    def _write_constant(self, node: ast.Constant) -> str:
        value = node.value
        if not isinstance(value, str | int | float | None):
            raise ExpressionError(f"{ast.unparse(node)[:40]} is not a number or text")
        if isinstance(value, float) and not math.isfinite(value):
            raise ExpressionError("the number is too large")
        if isinstance(value, int) and value.bit_length() > operators.INTEGER_BITS:
            raise ExpressionError("the number is too large")
        return ascii(value)

    def _write_name(self, node: ast.Name, field: str | None = None) -> str:
        name = public(node.id)
        if name in self._locals:
            return f"v_{name}"
        if name in CONSTANTS:
            return repr(CONSTANTS[name])
        if name not in self.names:
            self.names.append(name)
        self._fields.add(field)
        return f"h[{self.names.index(name)}][{name!r}]"

    def _write_attribute(self, node: ast.Attribute) -> str:
        if isinstance(node.value, ast.Name) and node.value.id not in CONSTANTS:
            owner = self._write_name(node.value, node.attr)
        else:
            owner = self.source(node.value)
            self._fields.add(None)
        return f"r.attribute({owner}, {public(node.attr)!r})"

    def _write_subscript(self, node: ast.Subscript) -> str:
        owner, key = self.source(node.value), node.slice
        if not isinstance(key, ast.Slice):
            return f"r.item({owner}, {self.source(key)})"
        bounds = [self.checked(end) if end else "None" for end in (key.lower, key.upper, key.step)]
        return f"r.section({owner}, {', '.join(bounds)})"

    def _write_list(self, node: ast.List) -> str:
        return f"[{self._each(node.elts)}]"

    def _write_tuple(self, node: ast.Tuple) -> str:
        return f"({self._each(node.elts)})"

    def _write_set(self, node: ast.Set) -> str:
        return "{" + ", ".join(f"r.use({self.source(item)})" for item in node.elts) + "}"

    def _write_dict(self, node: ast.Dict) -> str:
        entries = []
        for key, value in zip(node.keys, node.values, strict=True):
            if key is None:
                raise ExpressionError("'**' cannot unpack here; join mappings with '|'")
            entries.append(f"r.use({self.source(key)}): {self.checked(value)}")
        source = "{" + ", ".join(entries) + "}"
        return f"StateDict({source})" if self._makes_state else source

    def _write_binop(self, node: ast.BinOp) -> str:
        name = type(node.op).__name__
        if name not in operators.BINARY:
            raise ExpressionError("'@' is not allowed in an expression")
        return f"{name}(r, {self.source(node.left)}, {self.source(node.right)})"

    def _write_unaryop(self, node: ast.UnaryOp) -> str:
        if isinstance(node.op, ast.Not):
            return f"(not {self._test(node.operand)})"
        operand = self.source(node.operand)
        sign = {ast.USub: "-", ast.UAdd: "+", ast.Invert: "~"}[type(node.op)]
        is_number = isinstance(node.operand, ast.Constant)
        return f"({sign}{operand})" if is_number else f"({sign}r.use({operand}))"

    def _write_boolop(self, node: ast.BoolOp) -> str:
        if _is_boolean(node):
            return self._test(node)
        middle = len(node.values) // 2  # halves, so that a long chain nests little
        first, rest = (
            self.checked(half[0] if len(half) == 1 else ast.BoolOp(node.op, half))
            for half in (node.values[:middle], node.values[middle:])
        )
        return f"pick(r, {first}, {isinstance(node.op, ast.Or)}, lambda: {rest})"

    def _write_compare(self, node: ast.Compare) -> str:
        left = self.checked(node.left)
        links = [
            (type(op).__name__, self.checked(right))
            for op, right in zip(node.ops, node.comparators, strict=True)
        ]
        if len(links) == 1:
            return f"{links[0][0]}(r, {left}, {links[0][1]})"
        return f"chain(r, {left}, {', '.join(f'({op}, lambda: {right})' for op, right in links)})"

    def _write_ifexp(self, node: ast.IfExp) -> str:
        body, test = self.checked(node.body), self._test(node.test)
        return f"({body} if {test} else {self.checked(node.orelse)})"

    def _write_joinedstr(self, node: ast.JoinedStr) -> str:
        return f"join_text(r, {self._each(node.values)})"

    def _write_formattedvalue(self, node: ast.FormattedValue) -> str:
        if node.conversion != -1:
            raise ExpressionError("'!r', '!s' and '!a' are not allowed in an f-string")
        spec = self.source(node.format_spec) if node.format_spec else "''"
        return f"formatted(r, {self.source(node.value)}, {spec})"

    def _write_call(self, node: ast.Call) -> str:
        name = called_name(node)
        if name == "t" and node.args:
            self.messages.append(_message_use(node))
        return f"call(r, {name!r}, ({self._each(node.args)}), {self.keywords(node)})"

    def arguments(self, node: ast.Call) -> str:
        return f"{self._each(node.args)}{self.keywords(node, '**')}"

    def keywords(self, node: ast.Call, prefix: str = "") -> str:
        entries = {}
        for keyword in node.keywords:
            if keyword.arg is None or keyword.arg in entries:
                raise ExpressionError("give each keyword argument once, by its name")
            entries[public(keyword.arg)] = f"{keyword.arg!r}: {self.checked(keyword.value)}"
        return f"{prefix}{{{', '.join(entries.values())}}}" if entries or not prefix else ""

    def _write_listcomp(self, node: ast.ListComp | ast.GeneratorExp) -> str:
        outer, remembered, was_in_filter = len(self._locals), self._remembered, self._is_in_filter
        # An item costs as much as the work done for it, and is paid for before the loop starts.
        work = [node.elt, *node.generators[1:], *node.generators[0].ifs]
        steps = sum(isinstance(part, ast.expr) for tree in work for part in ast.walk(tree))
        clauses = []
        for loop in node.generators:
            if loop.is_async or len(node.generators) > 8:
                raise ExpressionError("a comprehension has at most 8 plain 'for' clauses")
            items = f"r.items({self.source(loop.iter)}, {steps})"
            names, shape = pattern(loop.target)
            self._locals += names
            if shape is None:
                clauses.append(f"for v_{names[0]} in {items}")
            else:
                targets = "".join(f"v_{name}, " for name in names)
                clauses.append(f"for x in {items} for {targets} in [unpack(r.items, x, {shape})]")
            self._is_in_filter = True
            clauses += [f"if {self._test(test)}" for test in loop.ifs]
            self._is_in_filter = was_in_filter
        source = f"[{self.checked(node.elt)} {' '.join(clauses)}]"
        del self._locals[outer:]
        return source if self._remembered == remembered else f"(lambda m: {source})({{}})"

    _write_generatorexp = _write_listcomp


def _is_boolean(node: ast.expr) -> bool:
    if isinstance(node, ast.BoolOp):
        return all(map(_is_boolean, node.values))
    if isinstance(node, ast.Compare):  # a column of a data frame answers `<` with another column
        return not isinstance(node.ops[0], ast.Lt | ast.LtE | ast.Gt | ast.GtE)
    return isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)


def called_name(node: ast.Call) -> str:
    if isinstance(node.func, ast.Name):
        return public(node.func.id)
    if not isinstance(node.func, ast.Attribute):
        raise ExpressionError("only a function's name can be called")
    method = public(node.func.attr)
    if method not in functions.BUILTINS:
        advice = "register a function with ui.function, or an action with ui.on"
    elif method == "join":
        advice = "write join(items, separator)"
    else:
        given = ", ".join(map(ast.unparse, [node.func.value, *node.args]))
        advice = f"write {method}({given[:80]})"
    raise ExpressionError(f"the method '{method}' cannot be called; {advice}")


def _message_use(call: ast.Call) -> MessageUse:
    given = {"": call.args[0], **{keyword.arg: keyword.value for keyword in call.keywords}}
    plain = {name: str(v.value) for name, v in given.items() if isinstance(v, ast.Constant)}
    plural = plain.get("plural", plain.get("")) if "count" in given else None
    return MessageUse(plain.get(""), plain.get("context"), plural)
