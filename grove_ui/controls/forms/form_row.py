"""Chooses the editor of a field, and its props."""

import math
import re
from collections.abc import Mapping, Sequence, Set
from datetime import date, time, timedelta
from enum import Enum, Flag
from numbers import Number, Real
from pathlib import PurePath
from typing import Any, Literal, NamedTuple, get_args, get_origin

import numpy as np

from grove_ui import kinds
from grove_ui.authoring import same
from grove_ui.authoring.models import alternatives, hints_for, keys_of, unwrapped
from grove_ui.authoring.options import OPTIONS, Option
from grove_ui.authoring.typed import Location
from grove_ui.controls.forms.form_cell import FormCell

TYPED_EDITORS = (
    "number_input", "text_input", "text_area", "color_input", "vector_input", "date_input",
    "path_input",
)  # fmt: skip
EDITORS = (*TYPED_EDITORS, "slider", "checkbox", "switch", "dropdown", "radio_group", "form")
DEEPEST = 8  # forms inside each other
TAKE_BLANKS = ("text_input", "text_area", "color_input", "date_input", "path_input", "dropdown")
_BY_CLASS = (
    (Flag, "form"), (bool | np.bool_, "checkbox"), (PurePath, "path_input"), (date, "date_input"),
    (time | timedelta | complex, "text_input"),
)  # fmt: skip
_VECTOR_LENGTHS = range(2, 5)
_COLOR_NAME = re.compile(r"(?:\b|_)(?:colou?r|tint|rgba?)$", re.IGNORECASE)
_FOLDER_NAME = re.compile(r"(?:\b|_)(?:dir|directory|folder)$", re.IGNORECASE)
_SECRET_NAME = re.compile(r"(?:pass_?word|pass_?phrase|secret|api[-_ ]?key)$", re.IGNORECASE)
_HEX = re.compile(r"#(?:[0-9a-fA-F]{2}){3,4}")


class FormRow(NamedTuple):
    """What the look reads for one field. `editor` is empty for a value that can only be named."""

    key: Any
    cell: FormCell
    editor: str
    label: str
    number: int = 0  # stays the same while other fields or items come and go
    description: str = ""
    note: str = ""  # shown in place of an editor
    locked: bool = False
    has_slider: bool = False
    can_clear: bool = False
    can_create: bool = False
    min: Any = None
    max: Any = None
    step: Any = None
    decimals: int | None = None
    unit: str = ""
    logarithmic: bool = False
    options: tuple[Option, ...] = ()
    placeholder: str = ""
    password: bool = False
    labels: Any = ()
    swatches: Any = ()
    alpha: bool = True
    mode: str = "open"
    filters: Any = None
    fields: Any = None


def words_of(name: Any) -> str:
    """`max_speed`, `maxSpeed` and `MAX_SPEED` as "Max speed"."""
    if isinstance(name, Enum):
        name = name.name
    if not isinstance(name, str):
        return str(name)
    if len(name) < 2 or not name.isidentifier():  # one letter is a symbol, whose case matters
        return name
    words = re.sub(r"(?<=[a-z])([A-Z])(?=[a-z])", lambda hump: f" {hump[1].lower()}", name)
    words = words.replace("_", " ").strip()
    return words.capitalize() if name.isupper() and len(name) > 3 else words[:1].upper() + words[1:]


def make_row(cell: FormCell, given: Mapping[str, Any], none: str) -> FormRow | None:
    """None for a field that is not shown.

    `given` are the layout's hints, and `none` is the word for None in the user's language.
    """
    place = cell.place()
    assert place is not None
    key, annotation, value = place.key, place.annotation, cell.read()
    hints = hints_for(place.owner, key, annotation) | dict(given)
    if hints.get("hidden") or not cell.is_data():
        return None
    is_item = isinstance(place.owner, Sequence) and isinstance(key, int)
    hints.setdefault("label", str(key + 1) if is_item else words_of(key))
    members, is_optional = alternatives(annotation)
    types = [unwrapped(each)[0] for each in members]
    name = key if isinstance(key, str) else ""
    above = list(cell.lineage())[1:]
    if is_item and "options" in above[0].hints():
        hints.setdefault("options", above[0].hints()["options"])
    options = _options(types, value, hints, hints.get("placeholder", none) if is_optional else None)
    editor = hints.get("editor") or ("dropdown" if options else _editor(types, value, name))
    is_text = isinstance(value, str) or (value is None and str in types)
    is_secret = hasattr(value, "get_secret_value") or (is_text and _SECRET_NAME.search(name))
    if hints.setdefault("password", bool(is_secret)):
        editor = "text_input"
        hints.setdefault("placeholder", "" if is_text else "••••••••")
    if editor and editor not in EDITORS:
        raise ValueError(f"'{editor}' is no editor for {key}; use one of {', '.join(EDITORS)}")
    note = ""
    if value is None and editor in ("form", "vector_input", "slider", ""):
        editor, note = "", none
    elif editor == "form":
        if first := next((each for each in above if each.read() is value), None):
            editor, note = "", f"↑ {first.hints().get('label') or type(value).__name__}"
        elif len(above) > DEEPEST:
            editor = ""
    cell.configure(hints, editor in TYPED_EDITORS)
    locked = cell.is_locked()
    props = {each: hints[each] for each in FormRow._fields if each in hints and each != "editor"}
    props |= {"options": options, "locked": locked}
    if not editor:
        props["note"] = note or type(value).__name__
    if is_optional and not locked and editor not in (*TAKE_BLANKS, "radio_group"):
        props |= {"can_clear": value is not None, "can_create": not editor and value is None}
    if editor in ("number_input", "slider", "vector_input"):
        props |= _number_props(place, hints, value, editor)
    if _FOLDER_NAME.search(name):
        props.setdefault("mode", "folder")
    if value is None:
        props.setdefault("placeholder", none)
    return FormRow(key, cell, editor, **props)


def _options(
    types: list[Any], value: Any, hints: Mapping[str, Any], none: str | None
) -> tuple[Option, ...]:
    listed: list[Any] = []
    if "options" in hints:
        listed = list(hints["options"])
    elif all(get_origin(each) is Literal for each in types):
        listed = [choice for each in types for choice in get_args(each)]
    elif types == [bool] and none is not None:
        listed = [True, False]
    else:
        kind = types[0] if len(types) == 1 and types[0] is not None else type(value)
        if isinstance(kind, type) and issubclass(kind, Enum) and not issubclass(kind, Flag):
            holds_values = value is not None and not isinstance(value, Enum)
            listed = [Option(words_of(m), m.value if holds_values else m) for m in kind]
    options: tuple[Option, ...] = OPTIONS.parse(listed, "")
    if isinstance(value, list) and not any(isinstance(each.value, list) for each in options):
        return ()  # they are the options of its items
    return (Option(none, None), *options) if options and none is not None else options


def _editor(types: list[Any], value: Any, name: str) -> str:
    """By the declared type that the value has, or else by the first, or else by the value."""
    declared = [each for each in types if isinstance(get_origin(each) or each, type)]
    bases: tuple[Any, ...] = type(value).__mro__
    declared.sort(key=lambda each: (get_origin(each) or each) not in bases)
    classes = [get_origin(each) or each for each in declared[:1]]
    if _is_vector(value):
        if _COLOR_NAME.search(name) and _is_color(value):
            return "color_input"
        has_any_length = classes in ([list], [Sequence]) or any(
            ... in get_args(t) for t in declared
        )
        if not (has_any_length or hasattr(value, "hsva")):
            return "vector_input"
    for kind in (*classes, type(value)):
        if editor := _editor_of(kind, value, name):
            return editor
    is_object = bool(declared) if value is None else keys_of(value) is not None
    return "form" if is_object else ""


def _editor_of(kind: Any, value: Any, name: str) -> str:
    for base, editor in _BY_CLASS:
        if issubclass(kind, base):
            return editor
    if issubclass(kind, Real) or kind.__module__ == "decimal":
        is_finite = not isinstance(value, float) or math.isfinite(value)
        return "number_input" if is_finite else "text_input"
    if issubclass(kind, str):
        if _HEX.fullmatch(str(value)) or (_COLOR_NAME.search(name) and _is_color(value)):
            return "color_input"
        return "text_area" if "\n" in str(value) else "text_input"
    if hasattr(kind, "hsva"):  # pygame's
        return "color_input"
    if issubclass(kind, Set):  # it is typed with commas
        members = (
            isinstance(each, str | Number | Enum) and "," not in str(each) for each in value or ()
        )
        return "text_input" if all(members) else ""
    is_read_by_pydantic = value is not None and hasattr(kind, "__get_pydantic_core_schema__")
    is_text = kind.__module__ == "uuid" or (is_read_by_pydantic and not any(keys_of(value) or ()))
    return "text_input" if is_text else ""


def _is_color(value: Any) -> bool:
    try:
        return value is None or same(value, "") or bool(kinds.to_color(value))
    except ValueError:
        return False


def _is_vector(value: Any) -> bool:
    if (
        isinstance(value, Mapping | Set | bytes | bytearray | range)
        or getattr(value, "ndim", 1) != 1
    ):
        return False
    is_short = hasattr(value, "__len__") and hasattr(value, "__getitem__")
    is_short = is_short and len(value) in _VECTOR_LENGTHS
    return is_short and all(isinstance(n, Real) and not isinstance(n, bool) for n in value)


def _number_props(
    place: Location, hints: Mapping[str, Any], value: Any, editor: str
) -> dict[str, Any]:
    """Editors have no open bounds, so `above` and `below` become their `min` and `max`."""
    is_whole = bool(place.is_whole)  # a float can then reach the bound, which the cell refuses
    low, high = hints.get("min"), hints.get("max")
    if low is None and "above" in hints:
        low = hints["above"] + is_whole
    if high is None and "below" in hints:
        high = hints["below"] - is_whole
    is_ranged = low is not None and high is not None and max(abs(low), abs(high)) <= 1e15
    has_slider = is_ranged and editor != "vector_input" and "editor" not in hints
    props = {"min": low, "max": high, "has_slider": has_slider and value is not None}
    if editor == "slider":
        props |= {"min": low or 0, "max": 1 if high is None else high}
    return props
