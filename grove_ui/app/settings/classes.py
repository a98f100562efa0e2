"""The program's classes: which of them a file may name, and how their objects are made again.

A file is not trusted, so nothing is imported for it. A class is *vouched for* if it is among the
defaults or in `types`, and only then is its constructor called. Of the other loaded classes a file
may name only enums and those that declare their fields, whose objects are filled in without a call
of their constructors or setters.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from enum import Enum
from functools import cached_property, lru_cache
from inspect import getattr_static
from types import MemberDescriptorType, SimpleNamespace
from typing import Any

from grove_ui.model.class_fields import declared

_DECLARATIONS = ("__dataclass_fields__", "__attrs_attrs__", "_field_defaults")


def name_of(cls: type) -> str:
    return f"{cls.__module__}.{cls.__qualname__}".replace(" ", "_")


def _last_name(name: str) -> str:
    return name.rpartition(".")[2]


class Classes:
    def __init__(self, vouched: Iterable[type] = ()) -> None:
        self.vouched = {name_of(cls): cls for cls in (SimpleNamespace, *vouched)}

    def is_vouched(self, cls: type) -> bool:
        return self.vouched.get(name_of(cls)) is cls

    def find(self, name: str) -> Any:
        """A class that has moved to another module is found too, if no other has its name."""
        if cls := self.vouched.get(name) or self._loaded.get(name):
            return cls
        for known in self.vouched, self._loaded:
            namesakes = [each for each in known if _last_name(each) == _last_name(name)]
            if len(namesakes) == 1:
                return known[namesakes[0]]
        raise LookupError(f"the program has no data class or enum {name}")

    @cached_property
    def _loaded(self) -> dict[str, type]:
        found: list[type] = [object]
        seen = set()
        for base in found:
            if id(base) not in seen:
                seen.add(id(base))
                found += type.__subclasses__(base)
        return {name_of(cls): cls for cls in found if is_data(cls)}

    def attributes(self, value: Any) -> list[str]:
        """What is saved of an object. The rest of a vouched one is its constructor's to make."""
        cls = type(value)
        names = list(declared(cls))
        if not (names and self.is_vouched(cls)):
            names += [*_slots(cls), *getattr(value, "__dict__", ())]
        return [n for n in dict.fromkeys(names) if may_set(cls, n) and hasattr(value, n)]

    def make(self, cls: Any, values: dict[str, Any]) -> Any:
        fields, made = declared(cls), None
        if issubclass(cls, tuple):
            return tuple.__new__(cls, [(cls._field_defaults | values)[name] for name in fields])
        if fields and self.is_vouched(cls):
            values = {name: values[name] for name in fields if name in values}
            arguments = {fields[name].argument: value for name, value in values.items()}
            with suppress(TypeError):  # it takes something other than its fields
                made = cls(**{name: value for name, value in arguments.items() if name})
        is_blank = made is None
        if is_blank:
            made = cls.__new__(cls) if issubclass(cls, SimpleNamespace) else object.__new__(cls)
        for name, value in values.items():
            _put(made, name, value)
        for name, (argument, default) in fields.items() if is_blank else ():
            if name not in values and default:
                _put(made, name, default(made))
            elif name not in values and argument:
                raise LookupError(f"it has no {name}, and {cls.__name__} gives that no default")
        return made


def is_data(cls: type) -> bool:
    """Whether a file may name it, though the program has not vouched for it."""
    members = [vars(base) for base in cls.__mro__]
    declares = any(name in each for each in members for name in _DECLARATIONS)
    return (declares or issubclass(cls, Enum)) and not any("__del__" in each for each in members)


def is_plain(value: Any) -> bool:
    """Whether all that an object holds is in its attributes, as it is not for a lock or a file."""
    cls: Any = type(value)
    if declared(cls) or isinstance(value, SimpleNamespace):
        return True
    return cls.__new__ is object.__new__ and (hasattr(value, "__dict__") or bool(_slots(cls)))


def _may_set(cls: type, name: str) -> bool:
    """A file must not hide a method, call a property or reach the interpreter's own attributes."""
    member = getattr_static(cls, name, None)
    is_code = hasattr(member, "__get__") and not isinstance(member, MemberDescriptorType)
    return name in declared(cls) or not (is_code or name[:2] == name[-2:] == "__")


def _put(made: Any, name: str, value: Any) -> None:
    slot = getattr_static(type(made), name, None)
    if isinstance(slot, MemberDescriptorType):
        slot.__set__(made, value)
    elif hasattr(made, "__dict__"):
        vars(made)[name] = value


def _slots(cls: type) -> list[str]:
    members = (
        item for base in cls.__mro__ if "__slots__" in vars(base) for item in vars(base).items()
    )
    return [name for name, member in members if isinstance(member, MemberDescriptorType)]


may_set: Callable[[Any, str], bool] = lru_cache(4096)(_may_set)
