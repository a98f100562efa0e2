"""Sets a saved value against its default, which may have changed since it was saved.

A key that the file lacks may be used up, or new to the game. A value of another type may be the
program's doing, or a mistake. So the file has a *note* beside each value: a mapping of the same
shape, which says `gone` for a key that was removed and gives the kind wherever that was changed.
A value with no note is plain JSON, from a person or an earlier release, and is given the types of
its default.
"""

import json
from base64 import b64encode
from collections.abc import Hashable
from contextlib import suppress
from enum import Enum

from grove_ui.app.settings.classes import Classes
from grove_ui.app.settings.form import (
    SEQUENCES,
    Entries,
    Saved,
    entries,
    family,
    is_class,
    key_of,
    keyed,
    label,
    split,
    tagged,
)

GONE = "gone"
_NUMBERS = {"int", "float"}


def note_on(saved: Saved, default: Saved) -> Saved:
    """Empty if reading the value needs no help."""
    kind, usual = split(saved)[0], split(default)[0]
    if saved is None or default is None or {kind, usual} <= _NUMBERS:
        return {}
    if kind != usual:
        return kind
    found, expected = entries(saved), entries(default)
    if found is None or expected is None:
        return {}
    notes = {n: note_on(found[n], each) if n in found else GONE for n, each in expected.items()}
    return keyed("dict", {name: note for name, note in notes.items() if note})


def joined(older: Saved, newer: Saved) -> Saved:
    """Both notes. What no longer applies does no harm, and another version may need it."""
    before, after = entries(older), entries(newer)
    if before is None or after is None:
        return newer or older or {}
    return keyed("dict", before | {n: joined(before.get(n), note) for n, note in after.items()})


class Conformer:
    def __init__(self, classes: Classes, is_plain: bool) -> None:
        self._classes = classes
        self._is_plain = is_plain

    def conformed(self, saved: Saved, default: Saved, note: Saved, is_model: bool = False) -> Saved:
        """The saved value, given its default's types and any keys that the default has gained.

        An item with no default of its own is set against a sibling's. That is a *model*: it lends
        its types, and never its values.
        """
        (kind, body), (usual, usual_body) = split(saved), split(default)
        if saved is None or default is None or note == kind:
            return saved
        usual = family(usual) if is_class(usual) else usual
        found, expected = entries(saved), entries(default)
        if kind in ("list", "tuple") and isinstance(body, list) and self._is_a(usual, tuple):
            found = dict(zip(expected or (), body, strict=False))
        if found is not None and expected is not None:
            is_stranger = is_class(kind) or (is_class(usual) and found.keys().isdisjoint(expected))
            if is_model and is_stranger:
                return saved
            return keyed(usual, self._entries(found, expected, entries(note) or {}, is_model))
        if family(kind) in SEQUENCES and family(usual) in SEQUENCES and isinstance(body, list):
            return tagged(usual, self._items(body, usual, usual_body))
        if kind == usual or {kind, usual} <= _NUMBERS:
            return saved
        with suppress(LookupError, TypeError, ValueError):
            return self._converted(kind, body, usual, usual_body)
        return saved if is_model else default

    def _is_a(self, kind: str, base: type) -> bool:
        return is_class(kind) and issubclass(self._classes.find(kind), base)

    def _entries(
        self, found: Entries, expected: Entries, notes: Entries, is_model: bool
    ) -> Entries:
        model = None
        if self._is_plain:
            keys = [key_of(name) for name in expected]
            known = {json.dumps(k): label(k) for k in keys if not isinstance(k, str)} | {
                k: k for k in expected
            }
            like = _model(keys)
            found = {known.get(n, self._key(n, like)): saved for n, saved in found.items()}
            model = _model(list(expected.values()))
        values = {
            name: self.conformed(
                saved, expected.get(name, model), notes.get(name), is_model or name not in expected
            )
            for name, saved in found.items()
        }
        if is_model:
            return values
        wanted = {n: each for n, each in expected.items() if n in found or notes.get(n) != GONE}
        kept = [name for name in wanted if name in found]
        return wanted | values if kept == list(found)[: len(kept)] else values | wanted | values

    def _key(self, name: Hashable, model: Saved) -> Hashable:
        """JSON has only text for keys, so turn one back into the type that its siblings have."""
        if model is None or isinstance(model, str) or not isinstance(name, str):
            return name
        if is_class(split(model)[0]):
            return label(self.conformed(name, model, None, is_model=True))
        with suppress(ValueError):
            if type(number := json.loads(name)) is type(model) and json.dumps(number) == name:
                return label(number)
        return name

    def _items(self, items: list[Saved], usual: str, defaults: list[Saved]) -> list[Saved]:
        if not self._is_plain:
            return items
        is_by_place = usual == "tuple" and len(items) == len(defaults)
        models = defaults if is_by_place else [_model(defaults)] * len(items)
        return [self.conformed(*pair, None, True) for pair in zip(items, models, strict=True)]

    def _converted(self, kind: str, body: Saved, usual: str, usual_body: Saved) -> Saved:
        """What plain JSON makes of an enum, a NumPy number or bytes, as that again."""
        if self._is_a(usual, Enum):
            if is_class(kind):  # it has been renamed
                return tagged(usual, body)
            by_value = {str(member.value): member.name for member in self._classes.find(usual)}
            return tagged(usual, by_value.get(str(body), body))
        if usual == "numpy" and usual_body[1] is None and kind in _NUMBERS:
            return tagged(usual, [usual_body[0], None, body])
        if usual in ("bytes", "bytearray") and kind == "list":
            return tagged(usual, b64encode(bytes(body)).decode())
        if usual == "range" and kind == "list":
            return body
        raise TypeError


def _model(defaults: list[Saved]) -> Saved:
    """The first of these defaults if all are of one kind, and otherwise None."""
    return defaults[0] if len({family(split(each)[0]) for each in defaults}) == 1 else None
