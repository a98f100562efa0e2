"""What is inside a value: its items, its keys, and words for what it is."""

from collections import OrderedDict, defaultdict, deque
from collections.abc import Iterator
from enum import EnumType
from itertools import islice
from types import NoneType
from typing import Any

import numpy as np

from grove_ui.checking.inferred import (
    INTEGER,
    OPEN,
    TEXT,
    UNKNOWN,
    Alternative,
    Inferred,
    instance_of,
    join,
    sampled,
)

_MOST_VISITED = 2000  # items of the samples of one value
_SEQUENCES = (list, tuple, set, frozenset, deque)
_WORDS = {
    NoneType: "null",
    bool: "true or false",
    int: "a number",
    float: "a number",
    str: "text",
    EnumType: "the enum",
}


def is_mapping(cls: type) -> bool:
    """Whether it is a dict whose keys, and nothing else, are its fields."""
    is_ours = cls.__module__.startswith("grove_ui.")
    return issubclass(cls, dict) and (is_ours or cls in (dict, OrderedDict, defaultdict))


def sequence_base(cls: type) -> Any:
    """The built-in class whose own methods can list the items, without the program's overrides."""
    base = next((each for each in _SEQUENCES if issubclass(cls, each)), None)
    return base if base and getattr(cls, "__iter__", None) is base.__iter__ else None


def items_of(owner: Inferred) -> Inferred:
    """What a `for` gives, which for a mapping is its keys."""
    return _inside(owner, keys=True)


def values_of(owner: Inferred) -> Inferred:
    """What `owner[key]` gives, for some key."""
    return _inside(owner, keys=False)


def _inside(owner: Inferred, keys: bool) -> Inferred:
    if keys not in owner.inside:
        parts = [part for each in owner.present for part in _parts(each, keys)]
        owner.inside[keys] = join(parts).at_most(owner.certainty)
        if not owner.inside[keys].present:
            owner.inside[keys] = owner.inside[keys].at_most(OPEN)
    return owner.inside[keys]


def _parts(each: Alternative, keys: bool) -> Iterator[Inferred]:
    cls = each.cls
    if is_mapping(cls):
        declared, read = (each.keys, dict.keys) if keys else (each.items, dict.values)
        yield from (TEXT for _ in each.fields) if keys else each.fields.values()
    elif base := sequence_base(cls):
        declared, read = each.items, base.__iter__
        yield from each.places or ()
    else:
        yield from map(_array_item, each.samples) if cls is np.ndarray else ()
        yield TEXT if cls is str else INTEGER if cls is range else each.items or UNKNOWN
        return
    if declared:
        yield declared
    inner = (item for sample in each.samples for item in read(sample))
    if items := list(islice(inner, _MOST_VISITED)):
        yield sampled(items)


def _array_item(array: Any) -> Inferred:
    names = array.dtype.names if array.ndim == 1 else None
    return instance_of(dict, fields=dict.fromkeys(names, UNKNOWN)) if names else UNKNOWN


def place_of(owner: Inferred, index: int) -> Inferred:
    """`owner[index]`. The places of a tuple, or of a short list, each have a type of their own."""
    parts = []
    for each in owner.present:
        base = sequence_base(each.cls)
        if each.places and -len(each.places) <= index < len(each.places):
            parts.append(each.places[index])
        elif base in (list, tuple) and each.samples and not each.items:
            held = [s for s in each.samples if -base.__len__(s) <= index < base.__len__(s)]
            found = sampled(base.__getitem__(sample, index) for sample in held)
            parts.append(found if found.present else UNKNOWN)
        else:
            parts.append(values_of(Inferred((each,))))
    return join(parts).at_most(owner.certainty)


def in_words(value: Inferred, depth: int = 0) -> str:
    """Such as "a list of Item or null". It is empty if nothing is known."""
    if value.certainty is OPEN and not value.present:
        return ""
    words = dict.fromkeys(_noun(each, depth) for each in value.alternatives)
    return " or ".join(sorted(words, key="null".__eq__))


def _noun(each: Alternative, depth: int) -> str:
    if each.cls in _WORDS:
        return _WORDS[each.cls]
    if is_mapping(each.cls):
        return "a mapping"
    if each.cls.__module__.startswith(("builtins", "grove_ui.")) and sequence_base(each.cls):
        inner = "" if depth else in_words(items_of(Inferred((each,))), 1)
        return f"a list, each {inner}" if inner and " or " not in inner else "a list"
    name = each.cls.__name__
    return f"{'an' if name[0] in 'AEIOaeio' else 'a'} {name}"
