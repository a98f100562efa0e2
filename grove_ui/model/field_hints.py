"""What a program says of how a field should be edited, in any of the usual ways."""

import dataclasses
from collections.abc import Iterator, Mapping
from typing import Any

from grove_ui.errors import suggest
from grove_ui.model.annotations import alternatives, unwrapped

HINT_NAMES = (
    "label", "description", "editor", "hidden", "read_only", "open", "fields", "min", "max", "step",
    "decimals", "unit", "logarithmic", "options", "placeholder", "password", "labels", "swatches",
    "alpha", "mode", "filters", "above", "below", "min_length", "max_length",
)  # fmt: skip
# What annotated-types, pydantic, attrs, msgspec and JSON Schema call the same things.
_SYNONYMS = {
    "ge": "min", "le": "max", "gt": "above", "lt": "below", "multiple_of": "step", "title": "label",
    "minimum": "min", "maximum": "max", "doc": "description", "help": "description",
    "documentation": "description", "choices": "options", "units": "unit",
}  # fmt: skip
_ATTRIBUTES = (*_SYNONYMS, "description", "min_length", "max_length", "options")
_COMPARISONS = {">=": "min", "<=": "max", ">": "above", "<": "below"}


class Hint:
    """Says how a `form` shows a field: `mass: Annotated[float, Hint(min=0, max=10, unit="kg")]`."""

    def __init__(self, **hints: Any) -> None:
        for name in hints.keys() - HINT_NAMES:
            raise TypeError(f"there is no hint '{name}'{suggest(name, HINT_NAMES)}")
        self.hints = hints

    def __repr__(self) -> str:
        return f"Hint({', '.join(f'{name}={each!r}' for name, each in self.hints.items())})"


def hints_for(owner: Any, key: Any, annotation: Any) -> dict[str, Any]:
    """All that a field's annotation and declaration say, by the names in `HINT_NAMES`."""
    members = alternatives(annotation)[0]
    notes = [*(unwrapped(members[0])[1] if len(members) == 1 else ()), *unwrapped(annotation)[1]]
    if dataclasses.is_dataclass(owner) and key in owner.__dataclass_fields__:
        notes.append(owner.__dataclass_fields__[key].metadata)
    for field in getattr(type(owner), "__attrs_attrs__", ()):
        if field.name == key:
            notes += [field.validator, field.metadata]
    said = ((_SYNONYMS.get(name, name), each) for note in notes for name, each in _said_by(note))
    return {name: each for name, each in said if name in HINT_NAMES and each is not None}


def _said_by(note: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(note, Hint | Mapping):
        yield from (note.hints if isinstance(note, Hint) else note).items()
    elif isinstance(note, str):
        yield "description", note
    elif isinstance(note, range) and note:
        yield from (("min", min(note[0], note[-1])), ("max", max(note[0], note[-1])))
        yield "step", abs(note.step)
    elif hasattr(note, "compare_op"):  # attrs' validators of numbers
        yield _COMPARISONS.get(note.compare_op), note.bound
    elif not isinstance(note, type):
        # pydantic's `Field` holds other notes, and so do attrs' `and_` and `optional`.
        inner = [*(getattr(note, "metadata", None) or ()), *getattr(note, "_validators", ())]
        inner += filter(None, [getattr(note, n, None) for n in ("validator", "json_schema_extra")])
        for each in inner:
            yield from _said_by(each)
        yield from ((name, getattr(note, name, None)) for name in _ATTRIBUTES)
