"""Text of mixed directions: a paragraph's runs, and their order in a line."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby

from grove_ui.text.embedding_levels import embedding_levels
from grove_ui.text.scripts import has_right_to_left

# Words of one strong type with only spaces between them always share a level, so their first
# letter can stand for them all. That keeps long text cheap.
_TOKEN = re.compile(
    "|".join(
        f"[{letters}](?:[ {letters}{marks}]*[{letters}])?"
        for letters, marks in (
            ("\u0620-\u064a\u0671-\u06d3", "\u064b-\u065f"),
            ("\u05d0-\u05ea", "\u05b0-\u05bd"),
            ("A-Za-z", ""),
        )
    )
    + "|.",
    re.DOTALL,
)


def base_level(text: str, rtl: bool) -> int:
    """1 if a paragraph reads from the right.

    It does if it starts with right-to-left text, or holds any in a right-to-left layout. So a
    Latin name or "3 / 10" keeps its order in an Arabic screen, and Arabic needs no setting.
    """
    if not has_right_to_left(text):
        return 0
    strong = (kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL"))
    return int(rtl or next(strong, "L") != "L")


def level_runs(text: str, base: int) -> list[tuple[int, int]]:
    """(end, level) for each run of one paragraph."""
    if not has_right_to_left(text):
        return [(len(text), base)]
    tokens = _TOKEN.findall(text)
    levels = embedding_levels("".join([token[0] for token in tokens]), base)
    runs, end = [], 0
    for level, group in groupby(zip(levels, tokens, strict=True), lambda pair: pair[0]):
        end += sum(len(token) for _, token in group)
        runs.append((end, level))
    return runs


def visual_order(levels: Sequence[int]) -> list[int]:
    """The indices of a line's runs from left to right (rule L2)."""
    order = list(range(len(levels)))
    for level in range(max(levels), 0, -1):
        groups = groupby(order, lambda index: levels[index] >= level)  # noqa: B023
        order = [index for flip, group in groups for index in list(group)[:: -1 if flip else 1]]
    return order
