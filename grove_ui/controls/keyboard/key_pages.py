"""Which keys an on-screen keyboard has. Each page is a full grid, which a d-pad walks evenly."""

from collections.abc import Sequence
from typing import NamedTuple


class ScreenKey(NamedTuple):
    text: str = ""  # what it types, or else its label
    command: str = ""
    span: int = 1  # columns
    icon: str = ""
    button: str = ""  # the pad's shortcut for it
    name: str = ""  # for screen readers
    disabled: bool = False


Page = list[list[ScreenKey]]

_QWERTY = "qwertyuiop asdfghjkl zxcvbnm"
_NORDIC, _DANISH = "qwertyuiopå asdfghjklöä zxcvbnm", "qwertyuiopå asdfghjkløæ zxcvbnm"
LATIN = {
    "en": _QWERTY,
    "cs": "qwertzuiopú asdfghjklů yxcvbnm",
    "da": "qwertyuiopå asdfghjklæø zxcvbnm",
    "de": "qwertzuiopü asdfghjklöä yxcvbnmß",
    "es": "qwertyuiop asdfghjklñ zxcvbnm",
    "fi": _NORDIC,
    "fr": "azertyuiopé qsdfghjklmè wxcvbnçà",
    "hu": "qwertzuiopő asdfghjkléá yxcvbnmöüű",
    "it": "qwertyuiopè asdfghjklòà zxcvbnmùì",
    "nb": _DANISH,
    "no": _DANISH,
    "pt": "qwertyuiop asdfghjklç zxcvbnm",
    "sv": _NORDIC,
    "tr": "qwertyuıopğü asdfghjklşi zxcvbnmöç",
}
OTHER_SCRIPTS = {
    "ar": "ضصثقفغعهخحجدذ شسيبلاتنمكطأإ ئءؤرىةوزظآ",
    "el": "ςερτυθιοπάέ ασδφγηξκλήί ζχψωβνμόύώ",
    "he": "קראטוןםפ שדגכעיחלךף זסבהנמצתץ",
    "ru": "йцукенгшщзхъ фывапролджэё ячсмитьбю",
    "uk": "йцукенгшщзхї фівапролджєґ ячсмитьбю",
}
SYMBOLS = "!?@#$%^&*()_ +-=[]{}<>\\|/ .,'\";:`~€£¿"
ACCENTS = "áàâäãåąæçćčďéèêë ęěíìîïłńñňóòôöõø œřśšťúùûüůýźżžß"

# By the names of `Field.perform`, and the keyboard's own.
SHORTCUTS = {
    "x": "backspace", "y": "space", "lb": "left", "rb": "right", "lt": "shift", "rt": "symbols",
    "start": "done",
}  # fmt: skip
_ICONS = {
    "backspace": "delete", "left": "chevron-left", "right": "chevron-right", "space": "space",
    "shift": "arrow-big-up", "enter": "corner-down-left", "done": "check",
}  # fmt: skip
_FILLERS = ".,-'?!@_:/()+=#&*%;$"
_LEAST_COLUMNS = 11


def _command(name: str, span: int = 1, label: str = "") -> ScreenKey:
    button = next((button for button, command in SHORTCUTS.items() if command == name), "")
    return ScreenKey(label, name, span, _ICONS.get(name, ""), button, name.title())


def text_page(letters: Sequence[str], symbols: str, more: str, is_multiline: bool) -> Page:
    """Rows of characters between the digits and the commands. The labels name the other pages."""
    *upper, last = [[*map(ScreenKey, row)] for row in letters]
    last.insert(0, _command("shift"))
    columns = max(_LEAST_COLUMNS, *map(len, (*upper, last)))
    fillers = (ScreenKey(each) for each in _FILLERS if not any(each in row for row in letters))
    for row in (last, *reversed(upper)):
        row += [next(fillers, ScreenKey(disabled=True)) for _ in range(columns - len(row))]
    before = [_command("symbols", 2, symbols), _command("more", 1, more)]
    after = [_command("left"), _command("right"), *[_command("enter")] * is_multiline]
    after.append(_command("done", 2))
    space = _command("space", columns - sum(key.span for key in before + after))
    digits = [*map(ScreenKey, "1234567890"), _command("backspace", columns - 10)]
    return [digits, *upper, last, [*before, space, *after]]


def number_page() -> Page:
    rows = ("789", "backspace"), ("456", "left"), ("123", "right"), ("-0.", "done")
    return [[*map(ScreenKey, digits), _command(command)] for digits, command in rows]
