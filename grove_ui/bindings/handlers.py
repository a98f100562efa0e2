"""What a layout can do: assign to state, call the program's actions, and emit events."""

import ast
from collections.abc import Callable, MutableMapping
from contextlib import suppress
from enum import EnumType
from functools import cached_property, lru_cache
from operator import setitem
from typing import Any, NamedTuple

from grove_ui.bindings.codegen import Compiler, called_name, parse, public
from grove_ui.bindings.expressions import CACHE_SIZE, Compiled, Expression, from_tree
from grove_ui.bindings.messages import MessageUse
from grove_ui.bindings.operators import BINARY
from grove_ui.bindings.reader import Reader
from grove_ui.bindings.scope import Scope
from grove_ui.bindings.state import StateList
from grove_ui.bindings.values import (
    ARRAY,
    ATOM,
    ENGINE,
    MAPPING,
    ExpressionError,
    Readonly,
    RefusalError,
    allowed,
    describe,
    explain,
    is_record,
    sort_of,
    unwrap,
)
from grove_ui.errors import suggest


def unknown_name(name: str, scope: Scope) -> ExpressionError:
    known = [known for outer in scope.chain() for known in outer.names if isinstance(known, str)]
    advice = suggest(name, known) or "; declare it under 'state', or quote it if it is text"
    return ExpressionError(f"unknown name '{name}'{advice}")


def named_error(error: Exception, expression: Expression, scope: Scope) -> Exception:
    """`error`, in better words if it is the KeyError of a name that no scope has."""
    if type(error) is KeyError and error.args and error.args[0] in expression.names:
        name = error.args[0]
        if name not in scope.holder(name).names:
            return unknown_name(name, scope)
    return error


def evaluate(expression: Expression, reader: Reader, scope: Scope) -> Any:
    holders = [scope.holder(name).names for name in expression.names]
    try:
        return expression.function(reader, holders)
    except KeyError as error:
        raise named_error(error, expression, scope) from None


class Assignable(Compiled):
    """A place that can be written: a name, `owner.field` or `owner[key]`."""

    def __init__(self, node: ast.expr, text: str) -> None:
        self.text = text
        self.expression = from_tree(node, text)
        root = node
        while isinstance(root, ast.Attribute | ast.Subscript):
            root = root.value
        is_slice = isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice)
        if is_slice or not isinstance(root, ast.Name) or root.id not in self.expression.names:
            raise ExpressionError(
                f"'{text[:80]}' cannot be assigned; name a place in the state, as in"
                " volume, player.name or slots[i]"
            )
        self._name = root.id
        self._field = node.attr if isinstance(node, ast.Attribute) else None
        self._key = from_tree(node.slice, text) if isinstance(node, ast.Subscript) else None
        self._owner = (
            from_tree(node.value, text) if isinstance(node, ast.Attribute | ast.Subscript) else None
        )
        self._node = node

    @cached_property
    def outer(self) -> "Assignable | None":
        """The place that holds the owner, unless this is a name or the owner is a slice."""
        with suppress(ExpressionError):
            if isinstance(self._node, ast.Attribute | ast.Subscript):
                return Assignable(self._node.value, self.text)
        return None

    def locate(self, reader: Reader, scope: Scope) -> list[tuple[Any, Any, bool]]:
        """From the name down, each owner with its key, and whether that is an item's."""
        if self._owner is None:
            return [(scope.holder(self._name).names, self._name, True)]
        above = self.outer.locate(reader, scope) if self.outer else []
        owner = evaluate(self._owner, reader, scope)
        if self._key is not None:
            return [*above, (owner, unwrap(evaluate(self._key, reader, scope)), True)]
        assert self._field is not None
        reader.attribute(owner, self._field)  # what cannot be read cannot be located
        is_item = is_record(owner) or (sort_of(type(owner)) is MAPPING and self._field in owner)
        return [*above, (owner, self._field, is_item)]

    def assign(self, reader: Reader, scope: Scope, value: Any) -> None:
        made = reader.weight_of(value) if reader.work else 0  # `bind` makes nothing itself
        if self._owner is None:
            holder = scope.holder(self._name)
            if self._name not in holder.names:
                raise unknown_name(self._name, scope)
            reader.environment.budget.hold((id(holder), self._name), made)
            allowed(holder.names[self._name])
            holder.write(self._name, value)
            return
        owner = evaluate(self._owner, reader, scope)
        sort = sort_of(type(owner))
        if isinstance(owner, Readonly | EnumType) or sort in (ATOM, ENGINE):
            raise ExpressionError(f"'{self.text}' is read-only")
        if self._key is not None:
            key = unwrap(reader.use(evaluate(self._key, reader, scope)))
            if not isinstance(owner, MutableMapping) or key in owner:
                reader.item(owner, key)  # what cannot be read cannot be replaced
            reader.environment.budget.hold((id(owner), key), made)
            _write(setitem, owner, key, value)
        elif self._field is not None:
            reader.attribute(owner, self._field)
            reader.environment.budget.hold((id(owner), self._field), made)
            if is_record(owner) or (sort is MAPPING and self._field in owner):
                _write(setitem, owner, self._field, value)
            elif sort is ARRAY:
                raise ExpressionError(f"'{self._field}' of {describe(owner)} is read-only")
            else:
                _write(setattr, owner, self._field, value)


def _write(write: Callable[[Any, Any, Any], None], owner: Any, key: Any, value: Any) -> None:
    try:
        write(owner, key, value)
    except (ValueError, ArithmeticError, AssertionError) as error:
        raise RefusalError(explain(error)) from error


class Assignment(NamedTuple):
    target: Assignable
    operator: str | None
    value: Expression
    makes_value: bool  # a list that it gives is the layout's own, not one of the program's

    def run(self, reader: Reader, scope: Scope) -> None:
        value = evaluate(self.value, reader, scope)
        if self.operator:
            old = evaluate(self.target.expression, reader, scope)
            value = BINARY[self.operator](reader, old, value)
            if isinstance(old, list) and type(old) is not StateList:  # the program holds it
                self.target.assign(reader, scope, old)
                old[:] = value
                return
        if self.makes_value and type(value) is list:
            value = StateList(value)
        self.target.assign(reader, scope, value)


class Call(NamedTuple):
    name: str
    arguments: Expression  # gives (positional, keywords)


class Handler(Compiled):
    """The steps of an `on_*`. `actions` and `emits` name what they call and emit."""

    def __init__(self, lines: tuple[str, ...]) -> None:
        self.text = "; ".join(lines)
        self.emits: tuple[str, ...] = ()
        self.messages: tuple[MessageUse, ...] = ()
        self.steps = [self._step(node) for line in lines for node in parse(line, "exec")]
        calls = [step.name for step in self.steps if isinstance(step, Call)]
        self.actions = tuple(dict.fromkeys(name for name in calls if name != "emit"))

    def _step(self, node: ast.stmt) -> Assignment | Call:
        if isinstance(node, ast.Assign) and len(node.targets) == 1:
            return self._assignment(node.targets[0], None, node.value)
        if isinstance(node, ast.AugAssign) and type(node.op).__name__ in BINARY:
            return self._assignment(node.target, type(node.op).__name__, node.value)
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Name):
            return self._call(ast.Call(node.value, [], []))
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            return self._call(node.value)
        raise ExpressionError(
            "a handler is an action such as start or drop(item), an assignment such as"
            " page += 1, or a list of those"
        )

    def _assignment(self, place: ast.expr, operator: str | None, node: ast.expr) -> Assignment:
        value = from_tree(node, self.text, makes_state=True)
        from_tree(place, self.text)  # checks its depth, which unparse does not
        self.messages += value.messages
        makes_value = (
            operator is not None
            or isinstance(node, ast.List | ast.ListComp | ast.BinOp)
            or (isinstance(node, ast.Call) and called_name(node) in ("list", "sorted", "reversed"))
        )
        return Assignment(Assignable(place, ast.unparse(place)), operator, value, makes_value)

    def _call(self, node: ast.Call) -> Call:
        name = called_name(node)
        if name == "emit":
            if not 1 <= len(node.args) <= 2 or node.keywords:
                raise ExpressionError("write emit('name') or emit('name', value)")
            if isinstance(node.args[0], ast.Constant):
                self.emits += (public(str(node.args[0].value)),)
        compiler = Compiler()
        source = f"({compiler.source(ast.Tuple(node.args))}, {compiler.keywords(node)})"
        self.messages += tuple(compiler.messages)
        return Call(name, Expression(self.text, compiler, source))


@lru_cache(CACHE_SIZE)
def compile_target(text: str) -> Assignable:
    """Compile the value of `bind`."""
    return Assignable(parse(text, "eval"), text)


_compile_lines = lru_cache(CACHE_SIZE)(Handler)


def compile_handler(raw: str | list[str]) -> Handler:
    """Compile the value of an `on_*`."""
    lines = tuple(raw) if isinstance(raw, list | tuple) else (raw,)
    for line in lines:
        if not isinstance(line, str):
            raise ExpressionError(f"a handler is an action or an assignment, not {describe(line)}")
    return _compile_lines(lines)
