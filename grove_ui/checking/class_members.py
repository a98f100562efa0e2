"""The fields of a class, found without running any of its code."""

import ast
import inspect
from collections.abc import Iterator
from functools import cached_property
from types import (
    BuiltinFunctionType,
    FunctionType,
    GetSetDescriptorType,
    MemberDescriptorType,
    MethodDescriptorType,
)
from typing import Any, NamedTuple

from grove_ui.bindings.values import is_fixed
from grove_ui.checking.annotated import from_hint, namespace_of, returned_by
from grove_ui.checking.inferred import UNKNOWN, Inferred
from grove_ui.checking.program_text import file_of, is_library
from grove_ui.checking.python_files import ANY_NAME, Fact, read_python
from grove_ui.errors import Position

ABSENT: Any = object()
_MOST_SUBCLASSES = 200
_METHODS = (FunctionType, BuiltinFunctionType, MethodDescriptorType, classmethod, staticmethod)
_WITHOUT_SURPRISES = ("builtins", "typing", "abc", "enum")  # their classes add no hidden fields


class ClassMember(NamedTuple):
    declared: Inferred | None = None  # by an annotation; None if only its value can tell
    position: Position | None = None
    doc: str = ""
    is_method: bool = False
    is_read_only: bool = False


class ClassMembers:
    def __init__(self, cls: type) -> None:
        self.cls = cls
        self._bases = cls.__mro__[:-1]
        self._found: dict[str, ClassMember | None] = {}

    @cached_property
    def _written(self) -> dict[type, dict[str, Fact] | None]:
        """What the text of each base gives to `self`, or None if it is not the program's."""
        paths = {base: file_of(base) for base in self._bases}
        files = {base: None if is_library(at) else read_python(at) for base, at in paths.items()}
        return {
            base: file.members.get(base.__name__, {})
            if file and base.__name__ in file.bases
            else None
            for base, file in files.items()
        }

    @cached_property
    def is_dynamic(self) -> bool:
        """Whether it answers to names that are written nowhere."""
        if any("__pydantic_fields__" in vars(base) for base in self._bases):
            return False  # its `__getattr__` serves only private names
        hooks = (
            vars(b).get(name) for b in self._bases for name in ("__getattr__", "__getattribute__")
        )
        return any(type(hook) is FunctionType for hook in hooks)

    @cached_property
    def is_complete(self) -> bool:
        """Whether `names` has every field that its own code may give it."""
        return all(
            base.__module__ in _WITHOUT_SURPRISES
            or (written is not None and ANY_NAME not in written)
            for base, written in self._written.items()
        )

    def names(self) -> Iterator[str]:
        for base, written in self._written.items():
            yield from (*_annotations(base), *(written or ()), *vars(base))

    def subclasses(self) -> list[type]:
        found = [] if self.cls.__module__ == "builtins" else [self.cls]
        for cls in found:
            if len(found) < _MOST_SUBCLASSES:
                found += type.__subclasses__(cls)
        return found[1:]

    def member(self, name: str) -> ClassMember | None:
        if name not in self._found:
            self._found[name] = self._member(name)
        return self._found[name]

    def _member(self, name: str) -> ClassMember | None:
        static = self._static(name)
        facts = [
            (base, each[name]) for base, each in self._written.items() if each and name in each
        ]
        position = facts[0][1].position if facts else None
        if issubclass(type(static), property | cached_property):
            is_property = issubclass(type(static), property)
            getter = static.fget if is_property else static.func
            doc = inspect.cleandoc(getter.__doc__ or "") if type(getter) is FunctionType else ""
            is_read_only = is_property and static.fset is None
            return ClassMember(returned_by(getter), position, doc, is_read_only=is_read_only)
        hints = [
            (base, _annotations(base)[name]) for base in self._bases if name in _annotations(base)
        ]
        hints += ((base, fact.node) for base, fact in facts if isinstance(fact.node, ast.expr))
        if hints:
            return ClassMember(from_hint(hints[0][1], namespace_of(hints[0][0])), position)
        if type(static) in _METHODS:
            return ClassMember(UNKNOWN, position, is_method=True)
        return ClassMember(None, position) if facts or static is not ABSENT else None

    def _static(self, name: str) -> Any:
        return next((vars(base)[name] for base in self._bases if name in vars(base)), ABSENT)

    def own_fields(self, sample: object) -> dict[str, Any]:
        """An object's `__dict__`, unless its class has put code in the way."""
        holder = self._static("__dict__")
        is_plain = type(holder) in (GetSetDescriptorType, MemberDescriptorType)
        return holder.__get__(sample) if is_plain else {}

    def value(self, sample: object, name: str) -> Any:
        """What an object holds under a name, or ABSENT if only running its code would tell."""
        static = self._static(name)
        if type(static) is MemberDescriptorType or is_fixed(self.cls, name):
            try:
                return static.__get__(sample)
            except AttributeError:  # a slot that has yet to be set
                return ABSENT
        hooks = {hook for base in type(static).__mro__ for hook in vars(base)}
        if "__set__" in hooks:
            return ABSENT
        return dict.get(self.own_fields(sample), name, ABSENT if "__get__" in hooks else static)


def _annotations(cls: type) -> dict[str, Any]:
    found = vars(cls).get("__annotations__")
    return found if type(found) is dict else {}
