"""Where graphemes and words begin and end. Only the text near an index is looked at."""

from bisect import bisect_left, bisect_right
from itertools import accumulate

from unicode_segmentation_rs import graphemes, split_word_bounds

from grove_ui.text.scripts import is_emoji

_CONTEXT = 128  # characters on either side, which is more than any real grapheme has
_JOINERS = "\u200d\u20e3\ufe0e\ufe0f"


def _stops_near(text: str, index: int) -> list[int]:
    start = max(0, index - _CONTEXT)
    while start and _is_half_of_flag(text[start]) and _is_half_of_flag(text[start - 1]):
        start -= 1  # flags pair up from the first of a run
    clusters = graphemes(text[start : index + _CONTEXT], True)
    return list(accumulate(map(len, clusters), initial=start))


def _is_half_of_flag(character: str) -> bool:
    return "\U0001f1e6" <= character <= "\U0001f1ff"


def snapped(text: str, index: int, forward: bool = False) -> int:
    """The nearest place for a caret at or before `index`, or else at or after it."""
    index = max(0, min(index, len(text)))
    if index in (0, len(text)) or text[index - 1 : index + 1].isascii():
        return index
    stops = _stops_near(text, index)
    return stops[bisect_left(stops, index) if forward else bisect_right(stops, index) - 1]


def next_grapheme(text: str, index: int, direction: int) -> int:
    return snapped(text, index + direction, direction > 0)


def backspace_stop(text: str, index: int) -> int:
    """Backspace peels an accent off its letter, but takes an emoji whole."""
    from unicodedata import category

    start = next_grapheme(text, index, -1)
    cluster = text[start:index]
    is_accented = len(cluster) > 1 and category(cluster[-1]).startswith("M")
    peels = is_accented and cluster[-1] not in _JOINERS and not is_emoji(cluster)
    return index - 1 if peels else start


def _segment(text: str, index: int) -> tuple[int, int]:
    """The word, run of spaces or sign that the character at `index` belongs to."""
    reach = _CONTEXT
    while True:
        low, high = max(0, index - reach), min(len(text), index + reach)
        stops = list(accumulate(map(len, split_word_bounds(text[low:high])), initial=low))
        after = bisect_right(stops, index)
        start, end = stops[after - 1], stops[after]
        if not (start == low > 0 or end == high < len(text)):
            return start, end
        reach *= 4  # it may go on past what was looked at


def next_word(text: str, index: int, direction: int) -> int:
    """The end of the next word, or the start of the previous one."""
    forward = direction > 0
    for at in range(index, len(text)) if forward else range(index - 1, -1, -1):
        character = text[at]
        if character.isalnum() or (not character.isascii() and is_emoji(character)):
            return snapped(text, _segment(text, at)[forward], forward)
    return len(text) if forward else 0


def word_around(text: str, index: int) -> tuple[int, int]:
    """The word, run of spaces or sign that starts at or covers `index`, or ends its line."""
    if text[index : index + 1] not in ("", "\n"):
        return _segment(text, index)
    is_empty_line = text[index - 1 : index] in ("", "\n")
    return (index, index) if is_empty_line else _segment(text, index - 1)


def paragraph_around(text: str, index: int) -> tuple[int, int]:
    """From one line break to the next, without either."""
    end = text.find("\n", index)
    return text.rfind("\n", 0, index) + 1, len(text) if end < 0 else end
