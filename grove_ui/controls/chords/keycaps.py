"""How keys and pad buttons are labelled."""

import sys
from typing import NamedTuple

from grove_ui.authoring import (
    ARROWS,
    MODIFIERS,
    Chord,
)


class Cap(NamedTuple):
    text: str
    icon: str = ""  # shown in place of the text
    classes: str = "key"


_IS_MAC = sys.platform == "darwin"
_KEYS = {
    "escape": "Esc", "delete": "Del", "insert": "Ins", "page_up": "PgUp", "page_down": "PgDn",
    "altgr": "AltGr", "alt": "Option" if _IS_MAC else "Alt",
    "meta": "Cmd" if _IS_MAC else "Win" if sys.platform == "win32" else "Super",
    "kp_add": "Num +", "kp_subtract": "Num -", "kp_multiply": "Num *", "kp_divide": "Num /",
    "kp_decimal": "Num .",
}  # fmt: skip
_XBOX = {
    "a": Cap("A", "", "pad face green"), "b": Cap("B", "", "pad face red"),
    "x": Cap("X", "", "pad face blue"), "y": Cap("Y", "", "pad face yellow"),
    "back": "View", "start": "Menu", "guide": "Home",
}  # fmt: skip
_PLAYSTATION = {
    "a": Cap("Cross", "x", "pad face blue"), "b": Cap("Circle", "circle", "pad face red"),
    "x": Cap("Square", "square", "pad face"), "y": Cap("Triangle", "triangle", "pad face green"),
    "lb": "L1", "rb": "R1", "lt": "L2", "rt": "R2", "ls": "L3", "rs": "R3",
    "back": "Share", "start": "Options", "guide": "PS",
}  # fmt: skip
_NINTENDO = {
    **{at: Cap(label, "", "pad face") for at, label in zip("abxy", "BAYX", strict=True)},
    "lb": "L", "rb": "R", "lt": "ZL", "rt": "ZR", "back": "−", "start": "+", "guide": "Home",
}  # fmt: skip
_MAKES = (
    (("playstation", "dualshock", "dualsense", "sony", "ps3", "ps4", "ps5"), _PLAYSTATION),
    (("nintendo", "switch", "joy-con"), _NINTENDO),
)


def caps_of(chord: Chord, pad_name: str = "") -> tuple[Cap, ...]:
    """A cap for each modifier, then one for the key or button."""
    held = tuple(_key(name) for name in MODIFIERS if name in chord.modifiers)
    button = chord.key.partition("_")[2]
    if chord.device == "pad":
        return (*held, _pad(button, pad_name.lower()))
    if chord.device == "mouse":
        icon = f"mouse-{button}" if button in ("left", "right") else ""
        return (*held, Cap(f"Mouse {button.title()}", icon))
    return (*held, _key(chord.key))


def _key(name: str) -> Cap:
    if name in ARROWS:
        return Cap(name.title(), f"arrow-{name}")
    side, _, modifier = name.partition("_")
    if modifier in MODIFIERS:
        return Cap(f"{side.title()} {_key(modifier).text}")
    return Cap(_KEYS.get(name) or name.replace("kp_", "num_").replace("_", " ").title() or name)


def _pad(button: str, pad_name: str) -> Cap:
    if button in ARROWS:
        return Cap(f"D-pad {button}", f"chevron-{button}", "pad face")
    makes = (labels for words, labels in _MAKES if any(word in pad_name for word in words))
    label = next(makes, _XBOX).get(button, button.upper())
    return label if isinstance(label, Cap) else Cap(str(label), "", "pad")
