"""Which keys give which editing commands, on each platform."""

from functools import cache

from grove_ui import keys
from grove_ui.keys import Chord, parse_chord

# With Shift, a movement extends the selection.
MOVES = (
    "left", "right", "up", "down", "word_left", "word_right", "line_start", "line_end",
    "text_start", "text_end", "page_up", "page_down",
)  # fmt: skip
VERTICAL = ("up", "down", "page_up", "page_down")

_EVERYWHERE = {
    "left": "left", "right": "right", "up": "up", "down": "down",
    "line_start": "home", "line_end": "end", "page_up": "page_up", "page_down": "page_down",
    "backspace": "backspace shift+backspace", "delete": "delete", "enter": "enter shift+enter",
}  # fmt: skip
_PC = {
    "word_left": "ctrl+left", "word_right": "ctrl+right",
    "text_start": "ctrl+home", "text_end": "ctrl+end",
    "backspace_word": "ctrl+backspace", "delete_word": "ctrl+delete",
    "backspace_line": "ctrl+shift+backspace", "delete_line": "ctrl+shift+delete",
    "select_all": "ctrl+a", "cut": "ctrl+x shift+delete", "copy": "ctrl+c ctrl+insert",
    "paste": "ctrl+v ctrl+shift+v shift+insert", "undo": "ctrl+z", "redo": "ctrl+y ctrl+shift+z",
    "submit": "ctrl+enter",
}  # fmt: skip
_MAC = {
    "left": "ctrl+b", "right": "ctrl+f", "up": "ctrl+p", "down": "ctrl+n",
    "word_left": "alt+left", "word_right": "alt+right",
    "line_start": "meta+left ctrl+a", "line_end": "meta+right ctrl+e",
    "text_start": "meta+up meta+home", "text_end": "meta+down meta+end",
    "backspace": "ctrl+h", "delete": "ctrl+d",
    "backspace_word": "alt+backspace", "delete_word": "alt+delete",
    "backspace_line": "meta+backspace", "delete_line": "meta+delete ctrl+k",
    "select_all": "meta+a", "cut": "meta+x", "copy": "meta+c", "paste": "meta+v",
    "undo": "meta+z", "redo": "meta+shift+z", "submit": "meta+enter",
}  # fmt: skip
COMMANDS = tuple(_EVERYWHERE | _PC)


@cache
def _table(is_mac: bool) -> dict[Chord, tuple[str, bool]]:
    table = {}
    for command, chords in (*_EVERYWHERE.items(), *(_MAC if is_mac else _PC).items()):
        for chord in map(parse_chord, chords.split()):
            table[chord] = command, False
            if command in MOVES:
                table[Chord(chord.key, chord.modifiers | {"shift"})] = command, True
    return table


def command_for(chord: Chord) -> tuple[str, bool] | None:
    """A command, and whether it extends the selection."""
    return _table(keys.PRIMARY == "meta").get(chord)
