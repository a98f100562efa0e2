"""Splits CSS text such as `0 2px rgba(0, 0, 0, 0.5), 0 0 4px red` into its parts."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from grove_ui.document.wording import unknown_key
from grove_ui.errors import suggest
from grove_ui.style.arithmetic import is_formula
from grove_ui.style.kinds import refusal, shown

LONGEST = 100_000  # characters in one style value
MOST_LAYERS = 32  # shadows, families, transitions or animations in one value


def split(text: str, separator: str | None) -> list[str]:
    """Split at `separator`, or at white space, wherever that is outside brackets."""
    if len(text) > LONGEST:
        raise ValueError(f"the value is over the limit of {LONGEST:,} characters")
    parts: list[str] = []
    pending: list[str] = []
    depth = 0
    for piece in text.split(separator):
        pending.append(piece)
        depth += piece.count("(") - piece.count(")")
        if depth == 0:
            parts.append((separator or " ").join(pending).strip())
            pending.clear()
    if pending:
        raise ValueError(f"the brackets in {shown(text)} do not match")
    return parts


def is_list(raw: object) -> bool:
    """Whether this is several values. A named tuple, such as a `File`, is one; a vector is two."""
    return isinstance(raw, list) or type(raw) is tuple or hasattr(raw, "xy")


def words(raw: Any) -> list[Any]:
    """The parts of `a b c` or `[a, b, c]`. Any other value is its own only part."""
    if isinstance(raw, str):
        if re.search(r"\d,\d", raw) and "(" not in raw:
            raise refusal("values with spaces between them", raw)
        return split(raw, None)
    return list(raw) if is_list(raw) else [raw]


def layers(raw: Any) -> list[Any]:
    """The parts of `a b, c d` or `[a b, c d]`; none at all for `none`."""
    found: list[Any] = []
    for item in raw if is_list(raw) else [raw]:
        found += split(item, ",") if isinstance(item, str) else [item]
    if len(found) > MOST_LAYERS:
        raise ValueError(f"there are more than {MOST_LAYERS} values in the list")
    return [layer for layer in found if layer not in ("none", "", None)]


def call(word: Any) -> tuple[str, list[str]]:
    """The name and arguments of `name(a, b)`. The name is empty for anything else."""
    if not (isinstance(word, str) and word.endswith(")") and "(" in word):
        return "", []
    name, _, inside = word[:-1].partition("(")
    return name.strip(), split(inside, ",")


def functions(raw: Any, known: Collection[str], example: str) -> list[tuple[str, list[str]]]:
    """The name and arguments of each in `a(1) b(2, 3)`, or in a list; none at all for `none`."""
    items = raw if is_list(raw) else [raw]
    if not all(isinstance(item, str) for item in items):
        raise refusal(f"functions such as {example}", raw)
    parts = split(re.sub(r"\)(?=[a-zA-Z])", ") ", " ".join(items)), None)
    if len(parts) > MOST_LAYERS:
        raise ValueError(f"there are more than {MOST_LAYERS} functions in the list")
    found, names = [], {name.lower(): name for name in known}
    for part in parts if parts != ["none"] else ():
        name, arguments = call(part)
        if name.lower() not in names:
            advice = suggest(name or part, known) or f"; use {', '.join(known)}" * bool(name)
            raise refusal(f"a function such as {example}", part, advice)
        found.append((names[name.lower()], arguments if arguments != [""] else []))
    return found


def is_numeric(word: Any) -> bool:
    """Whether a part is meant as a number, with or without a unit."""
    if isinstance(word, str):
        return word.lstrip("+-.")[:1].isdigit() or is_formula(word)
    return isinstance(word, int | float)


def check_keys(mapping: Mapping[Any, Any], *known: str) -> None:
    for key in mapping:
        if key not in known:
            raise ValueError(unknown_key(str(key), known))


def sides(values: list[Any], raw: object) -> tuple[Any, Any, Any, Any]:
    """One to four values as top, right, bottom and left."""
    if not 1 <= len(values) <= 4:
        raise refusal("one to four values", raw)
    top = values[0]
    right = values[1] if len(values) > 1 else top
    bottom = values[2] if len(values) > 2 else top
    return top, right, bottom, values[3] if len(values) > 3 else right
