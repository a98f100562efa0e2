"""Finding an option by typing its first letters."""

from __future__ import annotations

from collections.abc import Sequence

from grove_ui import Event
from grove_ui.controls.lists.sorting import folded

_PAUSE = 1.0  # seconds after which typing starts afresh
_LONGEST = 64
_KEYPAD = {
    **{f"kp_{digit}": str(digit) for digit in range(10)},
    "kp_add": "+",
    "kp_subtract": "-",
    "kp_multiply": "*",
    "kp_divide": "/",
    "kp_decimal": ".",
}


class TypeAhead:
    def __init__(self) -> None:
        self._typed = ""
        self._time = 0.0

    def takes(self, event: Event, now: float) -> bool:
        """Add a key to what has been typed, if it is a character. A first space is not."""
        if now - self._time > _PAUSE:
            self._typed = ""
        character = " " if event.key == "space" and self._typed else event.key
        character = _KEYPAD.get(character, character)
        if len(character) != 1 or event.modifiers - {"shift", "altgr"}:
            self._typed = self._typed if event.key.endswith("shift") else ""
            return False
        self._typed, self._time = (self._typed + folded(character))[:_LONGEST], now
        return True

    def find(self, labels: Sequence[str], current: int) -> int | None:
        """The next label that begins so. One letter, however often, steps through its labels."""
        typed, count = self._typed, len(labels)
        tries = [(typed, 0)] * (len(typed) > 1) + [(typed[0], 1)] * (len(set(typed)) == 1)
        for prefix, skipped in tries:
            for step in range(skipped, count + skipped):
                if folded(labels[(current + step) % count]).startswith(prefix):
                    return (current + step) % count
        return None
