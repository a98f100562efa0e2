"""The names of keys and buttons, and chords of them: `ctrl+s`, `pad_a`, `mouse_right`."""

import sys
from functools import lru_cache
from typing import NamedTuple

from grove_ui.errors import suggest

# "meta" is Command or the Windows key. While AltGr is down, report "altgr" if the host can tell.
MODIFIERS = ("ctrl", "alt", "shift", "meta", "altgr")
MODIFIER_KEYS = frozenset(f"{side}_{name}" for side in ("left", "right") for name in MODIFIERS[:4])
PRIMARY = "meta" if sys.platform == "darwin" else "ctrl"  # what `mod` in a chord stands for

# A key that types a character is named by that character, unshifted and in lower case, in the
# user's keyboard layout: "a", "7", "/", "é". Keypad Enter is "enter". The rest are these.
NAMED_KEYS = MODIFIER_KEYS.union(
    ("up", "down", "left", "right", "home", "end", "page_up", "page_down"),
    ("enter", "escape", "tab", "space", "backspace", "delete", "insert", "menu"),
    ("caps_lock", "num_lock", "scroll_lock", "print_screen", "pause"),
    ("kp_add", "kp_subtract", "kp_multiply", "kp_divide", "kp_decimal"),
    (f"kp_{digit}" for digit in range(10)),
    (f"f{number}" for number in range(1, 25)),
)

# By position, as on an Xbox pad: "a" is the bottom face button. "ls" and "rs" are stick clicks.
# "lt" and "rt" may be sent as buttons, or left for the UI to derive from the trigger axes.
PAD_BUTTONS = (
    *("a", "b", "x", "y", "up", "down", "left", "right"),
    *("lb", "rb", "lt", "rt", "ls", "rs", "back", "start", "guide"),
)
ARROWS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}  # a step on screen
MOUSE_BUTTONS = ("left", "right", "middle", "back", "forward")

_NAMES = NAMED_KEYS.union(
    (f"pad_{button}" for button in PAD_BUTTONS), (f"mouse_{button}" for button in MOUSE_BUTTONS)
)
_ALIASES = {
    "mod": PRIMARY,
    "control": "ctrl",
    "option": "alt",
    "cmd": "meta",
    "super": "meta",
    "esc": "escape",
    "return": "enter",
    "del": "delete",
    "plus": "+",
    "comma": ",",
    "pageup": "page_up",
    "pagedown": "page_down",
}


class Chord(NamedTuple):
    """A key or button, with the modifiers that are held."""

    key: str
    modifiers: frozenset[str] = frozenset()

    @property
    def device(self) -> str:
        """One of "keyboard", "mouse" and "pad"."""
        prefix = self.key.partition("_")[0]
        return prefix if prefix in ("pad", "mouse") else "keyboard"

    @property
    def is_named(self) -> bool:
        """Whether its text reads back as itself. A host may send a key that we have no name for."""
        try:
            return parse_chord(str(self)) == self
        except ValueError:
            return False

    def __str__(self) -> str:
        return "+".join([*(name for name in MODIFIERS if name in self.modifiers), self.key])


@lru_cache(maxsize=1024)
def parse_chord(text: str) -> Chord:
    """Read `ctrl+shift+s` and the like, or raise ValueError with advice."""
    spelled = text.strip().lower()
    if spelled == "+" or spelled.endswith("++"):
        spelled = spelled[:-1] + "plus"
    words = ("_".join(word.split()) for word in spelled.split("+"))  # as in pygame's "left shift"
    *modifiers, key = (_ALIASES.get(word, word) for word in words)
    for name in modifiers:
        if name not in MODIFIERS:
            advice = suggest(name, MODIFIERS) or "; use ctrl, alt, shift, meta or mod"
            raise ValueError(f"unknown modifier {name[:40]!r}{advice}")
    if len(key) != 1 and key not in _NAMES:
        advice = suggest(key, _NAMES) or "; write one such as ctrl+s, f5, escape or pad_a"
        raise ValueError(f"unknown key {key[:40]!r}{advice}")
    return Chord(key, frozenset(modifiers))


def parse_chords(raw: object) -> tuple[Chord, ...]:
    """Read one chord or a list of them. Blanks, as a cleared `key_capture` leaves, are skipped."""
    listed = raw if isinstance(raw, list | tuple) and not isinstance(raw, Chord) else [raw]
    if not all(isinstance(item, str | int | float | Chord | None) for item in listed):
        raise ValueError("expected a key such as ctrl+s, or a list of them")
    return tuple(parse_chord(str(item)) for item in listed if item not in (None, ""))
