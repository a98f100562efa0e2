"""CSS's `text-transform`: Unicode's case mappings, with what some languages do otherwise."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

_DOTTED = ("tr", "az")  # where i and dotless i are two letters, each with its own capital
_UPPER_DOTTED = str.maketrans("i", "\u0130")
_LOWER_DOTTED = str.maketrans("\u0130I", "i\u0131")
_MARKS = "\u0300-\u036f"
# The first letter of a word. An apostrophe after a letter is inside one.
_INITIAL = rf"(?<![\w{_MARKS}])(?<![\w{_MARKS}]['\u2019])"
_FIRST_LETTER, _DUTCH_FIRST = re.compile(rf"{_INITIAL}\w"), re.compile(rf"{_INITIAL}(?:ij|\w)")
_GREEK_WORD = re.compile(f"[\u0370-\u03ff\u1f00-\u1fff][\u0370-\u03ff\u1f00-\u1fff{_MARKS}]*")
# In capitals, Greek has no accents. One that kept two vowels apart gives way to a diaeresis.
_PARTED_VOWELS = re.compile("([\u0391\u0395\u039f\u03a5])\u0301([\u0399\u03a5])(?!\u0308)")
_GREEK_ACCENTS = dict.fromkeys(map(ord, "\u0300\u0301\u0313\u0314\u0342"))
_GREEK_OR = "\u0389"  # the one word that keeps its accent


class Casing(NamedTuple):
    transform: str  # uppercase, lowercase or capitalize
    language: str

    def of(self, text: str, before: str = "") -> str:
        """`before` is the text that comes before it, which tells whether it starts a word."""
        if self.transform == "lowercase":
            return (text.translate(_LOWER_DOTTED) if self.language in _DOTTED else text).lower()
        if self.transform == "uppercase":
            text = self._dotted(text).upper()
            return _GREEK_WORD.sub(_unaccented, text) if self.language == "el" else text
        return self._capitalized(text, before[-2:], self._initial)

    def letter_for_letter(self, text: str) -> str:
        """With every index as it was, for a caret: a letter that would become two is left."""
        if len(whole := self.of(text)) == len(text):
            return whole
        if self.transform == "capitalize":
            return self._capitalized(text, "", lambda old: _if_as_long(self._initial(old), old))
        return text.translate({ord(old): _if_as_long(self.of(old), old) for old in set(text)})

    def _dotted(self, text: str) -> str:
        return text.translate(_UPPER_DOTTED) if self.language in _DOTTED else text

    def _initial(self, letters: str) -> str:
        return "".join(map(str.title, self._dotted(letters)))

    def _capitalized(self, text: str, before: str, change: Callable[[str], str]) -> str:
        first, start = _DUTCH_FIRST if self.language == "nl" else _FIRST_LETTER, len(before)
        whole = first.sub(lambda it: it[0] if it.start() < start else change(it[0]), before + text)
        return whole[start:]


def _if_as_long(new: str, old: str) -> str:
    return new if len(new) == len(old) else old


def _unaccented(word: re.Match[str]) -> str:
    if word[0] == _GREEK_OR:
        return word[0]
    letters = _PARTED_VOWELS.sub("\\1\\2\u0308", unicodedata.normalize("NFD", word[0]))
    return unicodedata.normalize("NFC", letters.translate(_GREEK_ACCENTS))


def casing_of(transform: str, locale: str) -> Casing:
    return Casing(transform, re.split("[-_]", locale)[0].lower())
