"""Reads annotations. One written as text is looked up and never evaluated, so it runs no code."""

import ast
import builtins
import sys
import typing
from collections import abc, deque
from types import FunctionType, MethodType, ModuleType, UnionType
from typing import Any

from grove_ui.checking.inferred import (
    NULL,
    OPEN,
    UNKNOWN,
    Inferred,
    instance_of,
    join,
    list_of,
    sampled,
)

Namespace = abc.Mapping[str, Any]

_DEEPEST = 8  # an alias may contain itself
_TRANSPARENT = ("Annotated", "ClassVar", "Final", "NotRequired", "ReadOnly", "Required")
_WRAPPERS = [getattr(typing, name) for name in _TRANSPARENT if hasattr(typing, name)]
_LISTS = (
    list, set, frozenset, deque, abc.Sequence, abc.MutableSequence, abc.Set, abc.MutableSet,
    abc.Collection, abc.Iterable, abc.Iterator, abc.Generator,
)  # fmt: skip


def namespace_of(cls: type) -> Namespace:
    module = sys.modules.get(vars(cls).get("__module__", ""))
    return {**getattr(module, "__dict__", {}), cls.__name__: cls}


def returned_by(function: object) -> Inferred:
    if type(function) is MethodType:
        function = function.__func__
    if type(function) is not FunctionType:
        return UNKNOWN
    try:
        hint = function.__annotations__.get("return", Any)
    except NameError:  # from Python 3.14, they are evaluated when they are first asked for
        return UNKNOWN
    return from_hint(hint, function.__globals__)


def from_hint(hint: Any, names: Namespace, depth: int = 0) -> Inferred:
    """`hint` is an annotation: as an object, as text, or as a syntax tree."""
    kind = type(hint)
    if depth > _DEEPEST:
        return UNKNOWN
    if hint is None:
        return NULL
    if kind is str:
        try:
            return from_hint(ast.parse(hint.strip(), mode="eval").body, names, depth)
        except (SyntaxError, ValueError):
            return UNKNOWN
    if kind is ast.BinOp:
        return join(from_hint(side, names, depth) for side in (hint.left, hint.right))
    if kind is ast.Subscript:
        origin = _looked_up(hint.value, names)
        given = hint.slice.elts if isinstance(hint.slice, ast.Tuple) else [hint.slice]
        given = [each.value if isinstance(each, ast.Constant) else each for each in given]
        return _generic(_origin(origin) or origin, given, names, depth)
    if issubclass(kind, ast.AST):
        return from_hint(_looked_up(hint, names), names, depth + 1)
    if origin := _origin(hint):
        return _generic(origin, typing.get_args(hint), names, depth)
    if kind is typing.ForwardRef:
        return from_hint(hint.__forward_arg__, names, depth + 1)
    if kind is typing.NewType:
        return from_hint(hint.__supertype__, names, depth + 1)
    return _generic(hint, (), names, depth)


def _origin(hint: Any) -> Any:
    return typing.get_origin(hint) if type(hint).__module__ in ("typing", "types") else None


def _looked_up(node: ast.AST, names: Namespace) -> Any:
    if isinstance(node, ast.Name):
        return names.get(node.id, vars(builtins).get(node.id, Any))
    if isinstance(node, ast.Attribute):
        owner = _looked_up(node.value, names)
        return (
            vars(owner).get(node.attr, Any) if issubclass(type(owner), ModuleType | type) else Any
        )
    return node.value if isinstance(node, ast.Constant) else Any


def _generic(origin: Any, given: abc.Sequence[Any], names: Namespace, depth: int) -> Inferred:
    if origin is typing.Literal:
        return UNKNOWN if any(isinstance(each, ast.AST) for each in given) else sampled(given)
    parts = [from_hint(each, names, depth + 1) for each in given]
    first, last = (parts[0], parts[-1]) if parts else (UNKNOWN, UNKNOWN)
    if origin is typing.Union or origin is UnionType:
        return join(parts)
    if origin is typing.Optional:
        return join([first, NULL])
    if any(origin is each for each in _WRAPPERS):
        return first
    if not issubclass(type(origin), type) or origin in (Any, object, type, abc.Callable):
        return UNKNOWN
    if origin is tuple:
        is_fixed = given and given[-1] is not ...
        return instance_of(tuple, places=tuple(parts)) if is_fixed else list_of(first)
    if origin in _LISTS:
        return list_of(first)
    if issubclass(origin, abc.Mapping) and origin.__module__.startswith(
        ("builtins", "collections")
    ):
        return instance_of(dict, keys=first, items=last if parts[1:] else UNKNOWN)
    # What merely has the right members passes for a protocol, and may have any others.
    is_loose = vars(origin).get("_is_protocol") or origin.__module__.startswith("numbers")
    return instance_of(origin).at_most(OPEN) if is_loose else instance_of(origin)
