"""SDL's numbers for keys and buttons, which pygame shares. Importing this loads no SDL."""

import sys
from functools import lru_cache

from grove_ui.hosts.base import modifiers_in
from grove_ui.input.events import Modifiers

PAD_BUTTONS = dict(
    enumerate(
        (
            *("a", "b", "x", "y", "back", "guide", "start", "ls", "rs", "lb", "rb"),
            *("up", "down", "left", "right"),
        )
    )
)
AXIS_RANGE = 32767

_FROM_SCANCODE = 1 << 30  # keys that type nothing are numbered by their USB code, with this bit
_RUNS = {
    57: ("caps_lock", *(f"f{number}" for number in range(1, 13))),
    70: ("print_screen", "scroll_lock", "pause", "insert", "home", "page_up", "delete", "end"),
    78: ("page_down", "right", "left", "down", "up", "num_lock"),
    84: ("kp_divide", "kp_multiply", "kp_subtract", "kp_add", "enter"),
    89: (*(f"kp_{digit}" for digit in "1234567890"), "kp_decimal"),
    101: ("menu",),
    104: tuple(f"f{number}" for number in range(13, 25)),
    118: ("menu",),
    224: tuple(f"{s}_{k}" for s in ("left", "right") for k in ("ctrl", "shift", "alt", "meta")),
    257: ("right_alt",),
}
_KEYS = {8: "backspace", 9: "tab", 13: "enter", 27: "escape", 32: "space", 127: "delete"} | {
    _FROM_SCANCODE | code: name
    for first, names in _RUNS.items()
    for code, name in enumerate(names, first)
}
_SCANCODE_A, _SCANCODE_Z, _LAST_LATIN = 4, 29, 0x24F

_MODIFIER_BITS = {"shift": 0x3, "ctrl": 0xC0, "alt": 0x300, "meta": 0xC00}
_LEFT_CTRL, _RIGHT_ALT, _MODE = 0x40, 0x200, 0x4000
_WINDOWS_ALTGR = _LEFT_CTRL | _RIGHT_ALT


def key_name(keycode: int, scancode: int) -> str | None:
    if keycode in _KEYS:
        return _KEYS[keycode]
    if not 32 < keycode <= sys.maxunicode:
        return None
    if keycode > _LAST_LATIN and _SCANCODE_A <= scancode <= _SCANCODE_Z:
        return chr(ord("a") + scancode - _SCANCODE_A)  # Ctrl+C on a Russian or Greek keyboard
    return chr(keycode).lower()


@lru_cache(64)
def modifiers(mask: int) -> Modifiers:
    if mask & _MODE or (mask & _WINDOWS_ALTGR == _WINDOWS_ALTGR and sys.platform != "darwin"):
        return modifiers_in(mask & ~_WINDOWS_ALTGR, _MODIFIER_BITS) | {"altgr"}
    return modifiers_in(mask, _MODIFIER_BITS)
