"""The form that a value has in a settings file.

What JSON can hold is written as it is. Anything else is `{"grove:KIND": body}`, where the kind is a
word such as `tuple` or, if it has a dot, the name of one of the program's classes.
"""

import json
from collections.abc import Hashable
from typing import Any

Saved = Any  # a value in this form
Entries = dict[Hashable, Saved]

MARK = "grove:"
SETS = ("set", "frozenset")
MAPPINGS = ("dict", "Counter", "OrderedDict", "defaultdict")
SEQUENCES = ("list", "tuple", "deque", *SETS)


def tagged(kind: str, body: Any) -> Saved:
    return body if kind == "list" else {MARK + kind: body}


def split(saved: Saved) -> tuple[str, Any]:
    """Its kind and its body."""
    if type(saved) is dict and len(saved) == 1:
        ((key, body),) = saved.items()
        if key.startswith(MARK):
            return key.removeprefix(MARK), body
    return type(saved).__name__, saved


def family(kind: str) -> str:
    """A kind without its detail, as in `deque 10`, which has room for ten."""
    return kind.partition(" ")[0]


def is_class(kind: str) -> bool:
    return "." in kind


def label(key: Saved) -> Hashable:
    """Stands for a saved key among `Entries`, where 1, true and "1" must all differ."""
    return key if type(key) in (str, int) else (json.dumps(key),)


def key_of(name: Hashable) -> Saved:
    return json.loads(name[0]) if isinstance(name, tuple) else name


def entries(saved: Saved) -> Entries | None:
    """Those of a mapping, or the fields of an object. None for anything else."""
    kind, body = split(saved)
    if isinstance(body, dict):
        return body
    is_pairs = family(kind) in MAPPINGS and isinstance(body, list)
    if is_pairs and all(isinstance(pair, list) and len(pair) == 2 for pair in body):
        return {label(key): value for key, value in body}
    return None


def keyed(kind: str, found: Entries) -> Saved:
    """The reverse of `entries`. Keys that JSON cannot hold make it a list of pairs."""
    if all(isinstance(name, str) and not name.startswith(MARK) for name in found):
        return found if kind == "dict" else tagged(kind, found)
    return tagged(kind, [[key_of(name), value] for name, value in found.items()])


def same(first: Saved, second: Saved) -> bool:
    """Stricter than `==`, which takes 1 for true and ignores the order of keys."""
    return first is second or (first == second and json.dumps(first) == json.dumps(second))
