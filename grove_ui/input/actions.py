"""Named actions, and the chords that the player has for each."""

from collections.abc import Callable, Iterator, MutableMapping

from grove_ui.keys import Chord, parse_chords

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
    """Maps an action's name to its chords. Assign one chord or a list of them."""

    def __init__(self) -> None:
        self._chords: dict[str, tuple[str, ...]] = dict(STANDARD)
        self.observers: list[Callable[[], None]] = []  # called after each change

    def __getitem__(self, name: str) -> tuple[str, ...]:
        return self._chords[name]

    def __setitem__(self, name: str, chords: object) -> None:
        self._chords[name] = tuple(map(str, parse_chords(chords)))
        self._changed()

    def __delitem__(self, name: str) -> None:
        del self._chords[name]
        self._changed()

    def _changed(self) -> None:
        for observer in self.observers.copy():
            observer()

    def __iter__(self) -> Iterator[str]:
        return iter(self._chords)

    def __len__(self) -> int:
        return len(self._chords)

    def named_by(self, chord: Chord) -> list[str]:
        """The actions that this chord stands for."""
        text = str(chord)
        return [name for name, chords in self._chords.items() if text in chords]
