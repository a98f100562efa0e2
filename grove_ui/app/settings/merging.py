"""Carries one program's changes over to a saved value that another may have changed too."""

from collections import Counter

from grove_ui.app.settings.form import SETS, Saved, entries, keyed, same, split, tagged


def merged(base: Saved, ours: Saved, theirs: Saved) -> Saved:
    """`ours` and `theirs` both came from `base`. Where both changed one thing, ours wins."""
    if same(ours, base):
        return theirs
    kinds, bodies = zip(*map(split, (base, ours, theirs)), strict=True)
    kind = kinds[1]
    if same(theirs, base) or set(kinds) != {kind}:
        return ours
    before, mine, others = map(entries, (base, ours, theirs))
    if before is not None and mine is not None and others is not None:
        result = {}
        for name, value in mine.items():
            if name in others and name in before:
                result[name] = merged(before[name], value, others[name])
            elif name not in before or not same(value, before[name]):
                result[name] = value
        added = {n: value for n, value in others.items() if n not in mine and n not in before}
        return keyed(kind, result | added)
    if kind in ("list", *SETS) and isinstance(bodies[2], list):
        return tagged(kind, (_list if kind == "list" else _set)(*bodies))
    return ours


def _set(base: list[Saved], ours: list[Saved], theirs: list[Saved]) -> list[Saved]:
    kept = _without(theirs, _without(base, ours))
    return sorted(kept + _without(_without(ours, base), kept), key=repr)


def _list(base: list[Saved], ours: list[Saved], theirs: list[Saved]) -> list[Saved]:
    """Items that either side only added are kept. Mixing other changes would invent a value."""
    their_new, our_new = _without(theirs, base), _without(ours, base)
    if same(ours[: len(base)], base):
        return theirs + _without(our_new, their_new)
    if not _without(base, theirs):
        return ours + _without(their_new, our_new)
    return ours


def _without(items: list[Saved], others: list[Saved]) -> list[Saved]:
    """Each of `others` takes away one equal item."""
    left = Counter(map(repr, others))
    kept = []
    for item in items:
        left[text := repr(item)] -= 1
        if left[text] < 0:
            kept.append(item)
    return kept
