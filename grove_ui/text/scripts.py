"""What Unicode says about characters, as far as choosing fonts and breaking lines needs it."""

import re
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any

import uharfbuzz as hb
from unicode_segmentation_rs import graphemes, line_break_units

NEWLINES = "\n\r\v\f\x85\u2028\u2029"
BLANKS = " \t\u3000" + NEWLINES  # these hang past the end of a line
SOFT_HYPHEN = "\xad"
LONGEST_GRAPHEME = 64

# Compiled on first use, by `pattern`: text in plain ASCII needs none of them.
RIGHT_TO_LEFT = (
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
    "\u200f\u202b\u202e\u2067]"
)
_WORD = "(?:(?:[\u05d0-\u05ea\u0620-\u064a\u0671-\u06d3][\u064b-\u065f]*)+|[0-9]+)"
_ONLY_RIGHT_TO_LEFT = f"{_WORD}(?: {_WORD})*"
_JOINING = (  # the letters and marks of cursive scripts, and what their joins reach across
    "[\xad\u200d\u0610-\u061a\u0620-\u065f\u066e-\u06ef\u06fa-\u08ff\u1807-\u18aa\ua840-\ua873"
    "\U00010ac0-\U00010fff\U0001e900-\U0001e94b]{2}"
)
_SURROGATE = "[\ud800-\udfff]"
_NO_SPACES = "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]"  # Thai, Lao, Burmese and Khmer
_EMOJI = (  # drawn in colour unless a selector says otherwise
    "[\u231a\u231b\u23e9-\u23ec\u23f0\u23f3\u25fd\u25fe\u2614\u2615\u2648-\u2653\u267f\u2693"
    "\u26a1\u26aa\u26ab\u26bd\u26be\u26c4\u26c5\u26ce\u26d4\u26ea\u26f2\u26f3\u26f5\u26fa\u26fd"
    "\u2705\u270a\u270b\u2728\u274c\u274e\u2753-\u2755\u2757\u2795-\u2797\u27b0\u27bf\u2b1b"
    "\u2b1c\u2b50\u2b55\ufe0f\U0001f004\U0001f0cf\U0001f18e-\U0001f19a\U0001f1e6-\U0001f64f"
    "\U0001f680-\U0001f6ff\U0001f7e0-\U0001f7f0\U0001f90c-\U0001f9ff\U0001fa70-\U0001faff]"
)
_INVISIBLE = (
    "[\u034f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
pattern = cache(re.compile)

# Control characters take no room, except a tab. Each stand-in keeps the string's length.
_STAND_INS = dict.fromkeys([*range(32), *range(127, 160), 0x2028, 0x2029], 0x200B) | {9: 0x2003}


def cleaned(text: str) -> str:
    """The same length, without the lone surrogates that no library accepts."""
    return text if text.isascii() else str(pattern(_SURROGATE).sub("\ufffd", text))


def printable(text: str) -> str:
    return text if text.isprintable() else text.translate(_STAND_INS)


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and bool(pattern(RIGHT_TO_LEFT).search(text))


def is_only_right_to_left(text: str) -> bool:
    """Whether it is Arabic or Hebrew words and whole numbers, which need only be reversed."""
    return bool(pattern(_ONLY_RIGHT_TO_LEFT).fullmatch(text))


def needs_pieces(text: str) -> bool:
    """Whether words in a row will not do, even in one look. That is several times slower."""
    return not text.isascii() and (SOFT_HYPHEN in text or has_right_to_left(text))


def may_join(text: str, index: int) -> bool:
    """Whether the letters on the two sides of an index may take their shapes from each other."""
    is_possible = 0 < index < len(text) and text[index - 1] >= SOFT_HYPHEN <= text[index]
    return is_possible and bool(pattern(_JOINING).match(text, index - 1))


def grapheme_end(text: str, start: int, index: int) -> int:
    """The first boundary from `index` on, given that `start` is one."""
    if text[index - 1 : index + 1].isascii():
        return index
    ends = accumulate(map(len, graphemes(text[start : index + LONGEST_GRAPHEME], True)))
    return next(start + end for end in ends if start + end >= index)


def is_emoji(cluster: str) -> bool:
    return bool(pattern(_EMOJI).search(cluster)) and "\ufe0e" not in cluster


def needs_glyphs(cluster: str) -> str:
    """The characters that a font must have; the shaper itself deals with spaces and joiners."""
    import unicodedata

    return "".join(
        character
        for character in unicodedata.normalize("NFC", cluster)
        if unicodedata.category(character) != "Zs"
        and unicodedata.bidirectional(character) != "BN"
        and not pattern(_INVISIBLE).match(character)
    )


@lru_cache(4096)
def script_of(character: str) -> str | None:
    """An ISO 15924 tag, or None for digits, marks and punctuation, which belong to any script."""
    buffer = hb.Buffer()
    buffer.add_str(character)
    buffer.guess_segment_properties()
    script: str | None = buffer.script
    return script


def break_units(text: str) -> list[str]:
    """The text cut wherever a line may end. Each unit keeps the white space that follows it."""
    units: list[str]
    if text.isascii() or not pattern(_NO_SPACES).search(text):
        units = line_break_units(text)
    elif breaker := _dictionary_breaker():
        units = list(breaker(text, "th"))
    else:
        units = _break_between_clusters(text)
    return _attach_blanks(units) if "\t" in text or "\u3000" in text else units


def _attach_blanks(units: list[str]) -> list[str]:
    """Unicode allows a break between blanks of different kinds, but they should hang together."""
    groups: list[list[str]] = []
    for unit in units:
        if groups and groups[-1][-1][-1] not in NEWLINES and not unit.strip(BLANKS):
            groups[-1].append(unit)
        else:
            groups.append([unit])
    return list(map("".join, groups))


@cache
def _dictionary_breaker() -> Any:
    try:
        from icu4py.breakers import LineBreaker
    except ImportError:
        return None
    return LineBreaker


def _break_between_clusters(text: str) -> list[str]:
    """With no dictionary to find the words, a break inside one is better than none at all."""
    no_spaces, units = pattern(_NO_SPACES).match, []
    for unit in line_break_units(text):
        previous = ""
        units.append("")
        for cluster in graphemes(unit, True):
            if no_spaces(cluster) and no_spaces(previous):
                units.append("")
            units[-1] += cluster
            previous = cluster
    return units
