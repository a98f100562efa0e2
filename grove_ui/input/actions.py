"""Named actions, and the chords that the player has for each."""

from collections.abc import Callable, Iterator, Mapping, MutableMapping
from typing import Any

from grove_ui.core.hooks import Hook
from grove_ui.errors import logger
from grove_ui.keys import Chord, parse_chords

STATE_KEY = "input_actions"

# What the UI itself answers to. A game may rebind these, and add its own for `prompt` to show.
STANDARD = {
    "accept": ("enter", "space", "pad_a"),
    "back": ("escape", "pad_b"),
    "up": ("up", "pad_up"),
    "down": ("down", "pad_down"),
    "left": ("left", "pad_left"),
    "right": ("right", "pad_right"),
    "next": ("tab",),
    "previous": ("shift+tab",),
    "next_tab": ("ctrl+tab", "ctrl+page_down", "pad_rb"),
    "previous_tab": ("ctrl+shift+tab", "ctrl+page_up", "pad_lb"),
    "context_menu": ("menu", "shift+f10", "pad_y"),
    "pick_up": ("ctrl+space", "pad_x"),
}


class Actions(MutableMapping[str, tuple[str, ...]]):
    """Maps an action's name to its chords. Assign one chord or a list of them.

    Those that the state lists under `input_actions` are kept equal to it, whichever is written,
    so that saving the state saves the player's bindings.
    """

    def __init__(self, state: dict[str, Any]) -> None:
        self.changed = Hook()
        # Whether the game, outside the UI, listens for a chord. None if that cannot be known.
        self.is_used_by_game: Callable[[Chord], bool | None] = lambda chord: None
        self._state = state
        self._chords: dict[str, tuple[str, ...]] = dict(STANDARD)
        self._agreed: dict[str, Any] = {}  # the state's mapping, as last seen

    def refresh(self) -> None:
        """Take in what has changed in the state. Every other method does so first."""
        listed = self._listed()
        if listed == self._agreed:
            return
        before = self._agreed
        self._agreed = {name: _copy(chords) for name, chords in listed.items()}
        for name in before.keys() - listed.keys():
            self._chords.pop(name, None)
            if name in STANDARD:
                self._chords[name] = STANDARD[name]
        for name, chords in self._agreed.items():
            if name not in before or chords != before[name]:
                self._take(name, chords)
        self.changed()

    def _listed(self) -> dict[str, Any]:
        listed = dict.get(self._state, STATE_KEY)
        if isinstance(listed, dict):
            return dict(dict.items(listed))  # an action may be named `items` or `keys`
        return dict(listed) if listed is not None and isinstance(listed, Mapping) else {}

    def _take(self, name: str, chords: Any) -> None:
        try:
            self._chords[name] = _parsed(chords)
        except ValueError as error:  # perhaps from a saved file that was edited by hand
            logger().warning("action '%s': %s", name, error)
            self._chords.setdefault(name, ())

    def __getitem__(self, name: str) -> tuple[str, ...]:
        self.refresh()
        return self._chords[name]

    def __setitem__(self, name: str, chords: object) -> None:
        self.refresh()
        self._chords[name] = parsed = _parsed(chords)
        if name in self._agreed:
            self._state[STATE_KEY][name], self._agreed[name] = list(parsed), list(parsed)
        self.changed()

    def __delitem__(self, name: str) -> None:
        self.refresh()
        del self._chords[name]
        if name in self._agreed:
            del self._state[STATE_KEY][name], self._agreed[name]
        self.changed()

    def __iter__(self) -> Iterator[str]:
        self.refresh()
        return iter(self._chords)

    def __len__(self) -> int:
        self.refresh()
        return len(self._chords)

    def named_by(self, chord: Chord) -> list[str]:
        """The actions that this chord stands for."""
        self.refresh()
        text = str(chord)
        return [name for name, chords in self._chords.items() if text in chords]


def _copy(chords: Any) -> Any:
    return list(chords) if isinstance(chords, list) else chords


def _parsed(chords: object) -> tuple[str, ...]:
    return tuple(map(str, parse_chords(chords)))
