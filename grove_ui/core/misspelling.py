"""Tells a misspelt property from an attribute that a program means to keep on a widget."""

import re
from collections import Counter
from collections.abc import Collection

from grove_ui.errors import suggest

# Ordinary names that happen to lie one slip from a property's.
_WORDS = frozenset([
    "accept", "alloc", "alloy", "bar", "bare", "bats", "bolder", "bound", "choice", "clashes",
    "clauses", "close", "closer", "colon", "column", "decay", "decimal", "diag", "draw", "edit",
    "emit", "exist", "fall", "fame", "fell", "field", "file", "filler", "film", "fitter", "full",
    "held", "hole", "holy", "hood", "ident", "insect", "insert", "inst", "intent", "iron", "is_set",
    "key", "life", "lift", "like", "lime", "line", "lite", "look", "loot", "love", "model", "node",
    "notes", "option", "oven", "pace", "paint", "paints", "patent", "point", "require", "row",
    "scape", "scroll", "selecting", "shade", "shaded", "shades", "share", "side", "sine", "site",
    "snap", "sort", "sports", "stale", "stem", "stop", "strike", "strobe", "team", "tent", "test",
    "tile", "tiny", "tome", "tonic", "tune", "unity", "unix", "valve",
])  # fmt: skip
# Other toolkits' properties. Kept as attributes, they would silently do nothing.
_FOREIGN = {"checked": "value", "enabled": "disabled", "hidden": "visible"}
_SHORT = 3  # letters; nearly every slip in such a name makes another word


def advice_on(name: str, properties: Collection[str]) -> str:
    """The suggestion for a name that is one slip from a property's, or "" for any other name.

    A slip adds, drops or changes one letter, or swaps two. Case and underscores do not count.
    """
    if name.startswith("_") or name.endswith("_") or name in _WORDS:
        return ""
    if (ours := _FOREIGN.get(name)) in properties:
        return f"; set '{ours}' instead"
    stem = re.sub(r"(s|(?<=e)[dr]|_?\d+|_[a-z])$", "", name)
    near = []
    for each in properties:
        if each == stem != name and each + each[-1] != name:
            return ""  # as `values`, `scaled` or `color2`
        if _is_one_slip(name.replace("_", "").lower(), each.replace("_", "")):
            near.append(each)
    return suggest(name, near)


def _is_one_slip(typed: str, meant: str) -> bool:
    if typed[1:] == meant or meant[1:] == typed:
        return typed[0] == meant[0]  # `xmax` and `order` are names of their own
    if len(meant) <= _SHORT:
        return set(typed) == set(meant)
    added, dropped = Counter(typed) - Counter(meant), Counter(meant) - Counter(typed)
    return added.total() <= 1 and dropped.total() <= 1
