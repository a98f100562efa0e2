"""What is known of a value before the expression that gives it has run."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import EnumType, IntEnum
from functools import cached_property
from types import NoneType
from typing import Any

import numpy as np

from grove_ui.bindings.values import native, unwrap

MOST_SAMPLES = 100  # of one class
_LARGEST = 1000  # parts of one type; nested loops over `(a, a)` would double them at each level
NUMBERS = (int, float)
PLAIN = (str, int, float, bool, NoneType)


class Certainty(IntEnum):
    EXACT = 0  # it is one of its alternatives, or of their subclasses
    VARIES = 1  # nothing declares its type, and the program may put another of its objects there
    OPEN = 2  # it may be anything, and the alternatives are only what has been seen


EXACT, VARIES, OPEN = Certainty


@dataclass(frozen=True, eq=False)
class Alternative:
    """One class that a value may have. `samples` are real values, and the rest is declared."""

    cls: type
    samples: tuple[Any, ...] = ()
    items: Inferred | None = None  # of a list; the values of a mapping
    keys: Inferred | None = None
    places: tuple[Inferred, ...] | None = None  # of a tuple whose length is fixed
    fields: Mapping[str, Inferred] = field(default_factory=dict)

    def merged(self, other: Alternative) -> Alternative:
        items, places = _either(self.items, other.items), self.places or other.places
        if self.places and other.places:
            if len(self.places) == len(other.places):
                places = tuple(map(join, zip(self.places, other.places, strict=True)))
            else:
                items, places = UNKNOWN, None
        both = self.fields.keys() & other.fields.keys()
        return Alternative(
            self.cls,
            (*self.samples, *other.samples)[:MOST_SAMPLES],
            items,
            _either(self.keys, other.keys),
            places,
            {**self.fields, **other.fields}
            | {name: join([self.fields[name], other.fields[name]]) for name in both},
        )


@dataclass(frozen=True, eq=False)
class Inferred:
    alternatives: tuple[Alternative, ...] = ()
    certainty: Certainty = EXACT

    @cached_property
    def inside(self) -> dict[bool, Inferred]:
        """Remembers what `items_of` and `values_of` have found."""
        return {}

    @cached_property
    def present(self) -> list[Alternative]:
        """All but null, which a layout is trusted to test for."""
        return [each for each in self.alternatives if each.cls is not NoneType]

    @cached_property
    def size(self) -> int:
        parts = (
            part
            for each in self.alternatives
            for part in (each.items, each.keys, *(each.places or ()), *each.fields.values())
        )
        return 1 + sum(part.size for part in parts if part)

    def at_most(self, certainty: Certainty) -> Inferred:
        return self if certainty <= self.certainty else Inferred(self.alternatives, certainty)

    def is_only(self, *classes: type) -> bool:
        """Whether it is known to be of these very classes."""
        present = self.present
        return self.certainty < OPEN and bool(present) and all(a.cls in classes for a in present)

    def fingerprint(self) -> Hashable:
        """Equal for two that have the same fields, as long as both are kept alive."""
        return self.certainty, *(
            (
                each.cls,
                () if each.cls in PLAIN else tuple(map(id, each.samples)),
                *each.fields,
                *(inner.fingerprint() for inner in (each.items, *(each.places or ())) if inner),
            )
            for each in self.alternatives
        )


def instance_of(cls: type, **parts: Any) -> Inferred:
    made = Inferred((Alternative(cls, **parts),))
    return made if made.size <= _LARGEST else UNKNOWN


def list_of(items: Inferred) -> Inferred:
    return instance_of(list, items=items)


UNKNOWN = Inferred((), OPEN)
NULL, TEXT, BOOLEAN, INTEGER, NUMBER = map(instance_of, (NoneType, str, bool, int, float))


def sampled(values: Iterable[Any]) -> Inferred:
    """What these values are. None of their own code runs, not even `__class__` or `__eq__`."""
    by_class: dict[type, list[Any]] = {}
    for given in values:
        value = unwrap(given)
        if issubclass(type(value), np.generic):
            value = native(value)
        if len(samples := by_class.setdefault(type(value), [])) < MOST_SAMPLES:
            samples.append(value)
    return Inferred(tuple(map(_alternative, by_class, by_class.values())))


def _alternative(cls: type, samples: list[Any]) -> Alternative:
    if not issubclass(cls, EnumType):
        return Alternative(cls, tuple(samples))
    # The class of an enum is data: its members are both its fields and its items.
    members = {name: sampled([m]) for each in samples for name, m in each.__members__.items()}
    return Alternative(EnumType, items=join(members.values()), fields=members)


def undeclared(values: Iterable[Any], varies: bool) -> Inferred:
    """What a place with no annotation may hold, by what it holds now.

    Null says nothing of what is to come. Nor do 0 and "", if the place is ever assigned.
    """
    found = sampled(values)
    is_placeholder = all(
        each.cls is NoneType or (varies and each.cls in PLAIN and not any(each.samples))
        for each in found.alternatives
    )
    return found.at_most(OPEN if is_placeholder else VARIES if varies else EXACT)


def join(options: Iterable[Inferred]) -> Inferred:
    """A value that may be any of these. With none, nothing is known."""
    listed = list(options)
    if len(listed) < 2:
        return listed[0] if listed else UNKNOWN
    by_class: dict[type, Alternative] = {}
    for option in listed:
        for each in option.alternatives:
            known = by_class.get(each.cls, each)
            by_class[each.cls] = each if known is each else known.merged(each)
    return Inferred(tuple(by_class.values()), max(option.certainty for option in listed))


def _either(first: Inferred | None, second: Inferred | None) -> Inferred | None:
    return join([first, second]) if first and second else first or second
