"""The `options` of a menu."""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any, NamedTuple

from grove_ui import kinds
from grove_ui.authoring import (
    ICON,
    Chord,
    UIContext,
    parse_chords,
    unknown_key,
)
from grove_ui.authoring.options import OPTIONS, check_count
from grove_ui.controls.chords.keycaps import caps_of

SEPARATOR = "-"
_DEEPEST = 8

Keys = tuple[str, ...]


class MenuItem(NamedTuple):
    label: str
    value: Any
    disabled: bool = False
    icon: str = ""
    shortcut: tuple[Chord, ...] = ()
    checked: bool = False
    danger: bool = False
    options: "tuple[MenuItem, ...]" = ()
    dock: str = ""  # the id of a dock whose panes it lists, for one of a menu bar's own menus
    hint: str = ""  # the shortcut, as it is shown
    separator: bool = False


_BAR_KEYS = MenuItem._fields[:-2]
_KEYS = _BAR_KEYS[:-1]


def _item(raw: Any, depth: int, numbers: Iterator[int], keys: Keys) -> MenuItem:
    check_count(next(numbers))
    if isinstance(raw, MenuItem):
        return raw
    if isinstance(raw, str) and raw == SEPARATOR:
        return MenuItem("", None, disabled=True, separator=True)
    if not isinstance(raw, Mapping):
        return MenuItem(*OPTIONS.parse([raw], "")[0])
    if (wrong := next((key for key in raw if key not in keys), None)) is not None:
        raise ValueError(unknown_key(wrong, keys))
    chords = parse_chords(raw.get("shortcut"))
    return MenuItem(*OPTIONS.parse([raw], "")[0])._replace(
        icon=ICON.parse(raw.get("icon"), ""),
        shortcut=chords,
        checked=kinds.BOOLEAN.parse(raw.get("checked"), ""),
        danger=kinds.BOOLEAN.parse(raw.get("danger"), ""),
        options=_items(raw.get("options"), depth + 1, numbers),
        dock=kinds.TEXT.parse(raw.get("dock"), ""),
        hint="+".join(cap.text for chord in chords[:1] for cap in caps_of(chord)),
    )


def _items(
    raw: Any, depth: int, numbers: Iterator[int], keys: Keys = _KEYS
) -> tuple[MenuItem, ...]:
    if depth > _DEEPEST:
        raise ValueError(f"menus are nested over {_DEEPEST} deep")
    return tuple(_item(each, depth, numbers, keys) for each in kinds.LIST.parse(raw, ""))


def usable_items(items: tuple[MenuItem, ...]) -> Iterator[MenuItem]:
    """All that can be chosen, those of submenus too."""
    for item in items:
        if not item.disabled:
            yield from usable_items(item.options) if item.options else [item]


def item_for_key(items: tuple[MenuItem, ...], chord: Chord, context: UIContext) -> MenuItem | None:
    """The one whose shortcut this is, unless the key is being typed into a field."""
    is_character = len(chord.key) == 1 or chord.key == "space"
    if context.is_typing and is_character and not chord.modifiers & {"ctrl", "alt", "meta"}:
        return None
    return next((item for item in usable_items(items) if chord in item.shortcut), None)


ITEMS = kinds.Kind("menu options", lambda raw, folder: _items(raw, 0, count(1)), OPTIONS.schema)
BAR_ITEMS = kinds.Kind(
    ITEMS.name, lambda raw, folder: _items(raw, 0, count(1), _BAR_KEYS), OPTIONS.schema
)
