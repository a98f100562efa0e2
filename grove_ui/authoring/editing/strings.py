"""Cleaning and comparing the texts of fields, and the patterns that check them."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from grove_ui.style.kinds import TEXT, Kind
from grove_ui.text import scripts

_PATTERN_LENGTH = 1000
_PATTERN_BYTES = 2**18  # compiled. Matching costs at most its size times the text's length.
_BREAKS = "\r\n?|[\v\f\x85\u2028\u2029]"
_CONTROLS = "[\x00-\x08\x0e-\x1f\x7f-\x9f]"


def clean(text: str, multiline: bool) -> str:
    """With one kind of line break, or none, and no control characters or lone surrogates."""
    if text.isprintable():
        return text
    text = scripts.pattern(_BREAKS).sub("\n", scripts.cleaned(text))
    kept: str = scripts.pattern(_CONTROLS).sub("", text)
    return kept if multiline else kept.strip("\n").replace("\n", " ")


def difference(old: str, new: str) -> tuple[int, int, int]:
    """Where two texts start to differ, and where each stops. Compares at the speed of memory."""
    most = min(len(old), len(new))
    start = _longest(most, lambda low, high: new.startswith(old[low:high], low))
    same = _longest(
        most - start,
        lambda low, high: new.endswith(old[len(old) - high : len(old) - low], 0, len(new) - low),
    )
    return start, len(old) - same, len(new) - same


def _longest(high: int, agree: Callable[[int, int], bool]) -> int:
    low = 0
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if agree(low, middle) else (low, middle - 1)
    return low


@lru_cache(64)
def _compiled(pattern: str) -> Any:
    import re2  # which never backtracks, so that no pattern can hang the program

    if len(pattern) > _PATTERN_LENGTH:
        raise ValueError(f"the pattern is over the limit of {_PATTERN_LENGTH:,} characters")
    options = re2.Options()
    options.log_errors, options.never_capture, options.max_mem = False, True, _PATTERN_BYTES
    try:
        return re2.compile(scripts.cleaned(pattern), options)
    except re2.error as error:
        cause = error.args[0].decode(errors="replace")
        advice = "patterns are RE2's, with no look-around or back-references"
        raise ValueError(f"cannot use this pattern ({cause}); {advice}") from None


def matches(pattern: str, text: str) -> bool:
    return _compiled(pattern).fullmatch(text) is not None


def _pattern(raw: Any, folder: str) -> str:
    if isinstance(raw, list):
        raise ValueError("expected a pattern, not a list; put it in single quotes: '[a-z]'")
    pattern: str = TEXT.parse(raw, folder)
    if pattern:
        _compiled(pattern)
    return pattern


PATTERN = Kind("pattern", _pattern, TEXT.schema, takes_text=True)
