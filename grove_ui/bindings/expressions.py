"""Compiled expressions, and the `${...}` that puts them inside values."""

import ast
import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from grove_ui.bindings.codegen import NESTING, Compiler, Function, build, parse
from grove_ui.bindings.marked import Marked
from grove_ui.bindings.operators import check_format
from grove_ui.bindings.values import ExpressionError

CACHE_SIZE = 4096
PIECES = 1000  # `${...}` in one string

_OPENING = re.compile(r"\$?\$\{")
_SYNTAX = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[][(){}:]""", re.DOTALL)


class Compiled:
    """Anything compiled from a layout's text. Two of the same text are interchangeable."""

    text: str

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Compiled) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[object, ...]:
        return type(self), self.text

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.text!r})"


class Expression(Compiled):
    """A checked expression. `names` are those it reads, `messages` the keys it gives to `t`."""

    def __init__(
        self,
        text: str,
        compiler: Compiler,
        source: str,
        whole: ast.expr | None = None,
        template: str | None = None,
    ) -> None:
        self.text = text
        self.names = tuple(compiler.names)
        self.messages = tuple(compiler.messages)
        self._source = source
        self._constants = compiler.constants
        self._template = template
        self.is_path = isinstance(whole, ast.Attribute | ast.Subscript) and _is_path(whole)
        self.is_listed = isinstance(whole, ast.List | ast.Tuple)  # as "${[unit.x, unit.y]}"
        self.only_field = compiler.only_field  # as `hp`, in "${unit.hp * 100:.0f}%"
        # `name` and `name.field` are most of all bindings, and need no code object.
        self.name: str | None = None
        self.field: str | None = None
        owner = whole.value if isinstance(whole, ast.Attribute) else whole
        if isinstance(owner, ast.Name) and self.names:
            self.name = owner.id
            self.field = whole.attr if isinstance(whole, ast.Attribute) else None

    def _identity(self) -> tuple[object, ...]:
        return self.text, self._source

    @cached_property
    def function(self) -> Function:
        return build(self._source, self._constants)

    def marked(self) -> "Expression":
        """The variant for `markup: true`. It gives `Marked` text, whose bound pieces are data."""
        return self._marked

    @cached_property
    def _marked(self) -> "Expression":
        if self._template is None:
            return self
        compiler = Compiler()
        parts = [
            compiler.constant(Marked.of([(piece, True)]))
            if isinstance(piece, str)
            else _formatted(compiler, *piece)
            for piece in _split(self._template)
        ]
        return Expression(self.text, compiler, f"join_marked(r, {', '.join(parts)})")


def _is_path(node: ast.expr) -> bool:
    """Whether it does nothing but read names, fields and items."""
    if isinstance(node, ast.Subscript):
        return _is_path(node.value) and (
            isinstance(node.slice, ast.Constant) or _is_path(node.slice)
        )
    return _is_path(node.value) if isinstance(node, ast.Attribute) else isinstance(node, ast.Name)


class Embedded(NamedTuple):
    """One `${expression:spec}`. The expression is the text from `start` up to `end`."""

    start: int
    end: int
    spec: str


def _split(text: str) -> Iterator[str | tuple[ast.expr, str]]:
    for piece in pieces(text):
        if isinstance(piece, str):
            yield piece
        else:
            yield parse(text[piece.start : piece.end], "eval"), piece.spec


def pieces(text: str) -> Iterator[str | Embedded]:
    """The literal runs of a string, and between them its expressions."""
    position = 0
    for _ in range(PIECES + text.count("$${") + 1):
        opening = _OPENING.search(text, position)
        if opening is None:
            if position < len(text):
                yield text[position:]
            return
        if opening.start() > position:
            yield text[position : opening.start()]
        if opening.group() == "$${":
            yield "${"
            position = opening.end()
            continue
        end = _expression_end(text, opening.end())
        position = text.find("}", end) + 1
        if not position:
            raise ExpressionError("'${' is never closed; write '$${' for a literal '${'")
        spec = text[end + 1 : position - 1]
        if "{" in spec:
            raise ExpressionError("a format cannot hold braces; use format(value, spec)")
        check_format(spec)
        yield Embedded(opening.end(), end, spec)
    raise ExpressionError(f"one value holds more than {PIECES:,} expressions")


def _expression_end(text: str, start: int) -> int:
    """Where the first `:` or `}` outside brackets and quotes is."""
    depth = 0
    for token in _SYNTAX.finditer(text, start, start + 4096):
        mark = token.group()
        if depth <= 0 and mark in ":}":
            return token.start()
        depth += (mark in "([{") - (mark in ")]}")
    closing = text.find("}", start)  # unbalanced or too long: the parser will say which
    return closing if closing >= 0 else len(text)


def _formatted(compiler: Compiler, node: ast.expr, spec: str) -> str:
    return f"as_text(r, {compiler.source(node)}, {spec!a})"


def _is_bound(raw: Any) -> bool:
    if isinstance(raw, str):
        return "${" in raw and "${" in raw.replace("$${", "")
    if isinstance(raw, dict):
        return any(map(_is_bound, raw.values()))
    return isinstance(raw, list) and any(map(_is_bound, raw))


def _string_source(compiler: Compiler, text: str) -> tuple[str, ast.expr | None]:
    """The source of a bound string, and its expression if that is all of it."""
    parts = list(_split(text))
    if len(parts) == 1 and not isinstance(parts[0], str) and not parts[0][1]:
        return compiler.checked(parts[0][0]), parts[0][0]
    sources = [ascii(p) if isinstance(p, str) else _formatted(compiler, *p) for p in parts]
    return f"join_text(r, {', '.join(sources)})", None


def _value_source(compiler: Compiler, raw: Any, depth: int = 0) -> str:
    if not _is_bound(raw):
        return compiler.constant(unescape(raw))
    if isinstance(raw, str):
        return _string_source(compiler, raw)[0]
    if depth > NESTING:
        raise ExpressionError(f"an expression lies more than {NESTING} lists or mappings deep")
    if isinstance(raw, list):
        return f"[{', '.join(_value_source(compiler, item, depth + 1) for item in raw)}]"
    entries = [
        f"{compiler.constant(key)}: {_value_source(compiler, value, depth + 1)}"
        for key, value in raw.items()
    ]
    return "{" + ", ".join(entries) + "}"


@lru_cache(CACHE_SIZE)
def _compile_string(text: str) -> Expression:
    compiler = Compiler()
    return Expression(text, compiler, *_string_source(compiler, text), template=text)


def compile_value(raw: Any) -> Expression | None:
    """Compile a string, list or mapping that holds `${...}`. A static value gives None."""
    if not _is_bound(raw):
        return None
    if isinstance(raw, str):
        return _compile_string(raw)
    compiler = Compiler()
    expression = Expression(repr(raw), compiler, _value_source(compiler, raw))
    expression.only_field = None  # its result is never a scalar
    expression.is_listed = isinstance(raw, list)
    return expression


def unescape(raw: Any) -> Any:
    """A static value with each `$${` turned into `${`."""
    if isinstance(raw, str):
        return raw.replace("$${", "${") if "$${" in raw else raw
    if isinstance(raw, list):
        return [unescape(item) for item in raw]
    if isinstance(raw, dict):
        return {key: unescape(value) for key, value in raw.items()}
    return raw


def from_tree(node: ast.expr, text: str, makes_state: bool = False) -> Expression:
    compiler = Compiler(makes_state)
    return Expression(text, compiler, compiler.checked(node), node)


@lru_cache(CACHE_SIZE)
def compile_expression(text: str) -> Expression:
    """Compile a bare expression, as `if` and `key` take."""
    return from_tree(parse(text, "eval"), text)
