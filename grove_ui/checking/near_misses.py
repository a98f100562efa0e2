"""Tells a slip of the hand from another word, where not every name can be known."""

import re
from collections.abc import Iterable
from os.path import commonprefix

from grove_ui.errors import suggest

_ENDINGS = "dnrsy"  # which make one word of another: item and items, pause and paused


def near_miss(typed: str, known: Iterable[str], is_wary: bool) -> str:
    """Like `suggest`, but only for what is hardly anything other than a slip.

    `is_wary` says that the program's text has not been searched for the name, so more may be words.
    """
    starts, size = typed[:2].lower() + "_", len(typed)
    alike = (name for name in known if name[:1].lower() in starts and abs(len(name) - size) < 3)
    return suggest(typed, [name for name in alike if _is_slip(typed, name, is_wary)])


def is_swap(typed: str, meant: str) -> bool:
    _, wrong, right = _difference(typed, meant)
    return len(wrong) == 2 and wrong == right[::-1] and len(meant) > 2 and wrong.isalpha()


def _difference(typed: str, meant: str) -> tuple[int, str, str]:
    """Where they first differ, and what each has between what they share."""
    start = len(commonprefix([typed, meant]))  # noqa: RUF071
    end = len(commonprefix([typed[start:][::-1], meant[start:][::-1]]))  # noqa: RUF071
    return start, typed[start : len(typed) - end], meant[start : len(meant) - end]


def _is_slip(typed: str, meant: str, is_wary: bool) -> bool:
    if typed == meant or len(typed) < 3 or len(set(typed.lower()) ^ set(meant.lower())) > 2:
        return False
    if typed.lower().replace("_", "") == meant.lower().replace("_", "") or is_swap(typed, meant):
        return True
    at, wrong, right = _difference(typed, meant)
    letters = wrong + right
    if len(wrong) > 1 or len(right) > 1 or not letters.isalpha():
        return False
    # Only the word that holds the difference counts: `set_x` is no slip for `set_y`.
    before = re.split(r"[\W_]", meant[:at])[-1]
    after = re.split(r"[\W_]", meant[at + len(right) :])[0]
    shorter = len(before + after) + (len(letters) == 2)
    if not before or shorter < 3:
        return False
    if letters == before[-1]:  # a letter is doubled, or no longer is
        return shorter > 3 or not is_wary
    if is_wary:  # many short words differ in one letter, as `states` and `status` do
        return bool(after) and shorter + ("_" in meant) >= (7 if len(letters) == 2 else 5)
    if len(letters) == 2:
        return shorter > 3
    return bool(after) or letters not in _ENDINGS
