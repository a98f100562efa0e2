"""Reads numbers as people type them."""

import math
import re
from decimal import Decimal

from grove_ui import limits

# Other scripts' signs and marks as ASCII, and all that may part thousands as `_`.
_MARKS = str.maketrans(
    "\u2212\uff0d\uff0b\u066b\uff0e\uff0cE \xa0\u2009\u202f'\u2019\u066c", "--+..,e_______"
)
_NUMBER = re.compile(r"([+-]?)([\d.,_]+)(e[+-]?\d{1,9})?")
_GROUPED = re.compile(r"[^\D0]\d{0,2}([.,_])(?:\d{2,3}\1)*\d{3}")  # India's groups are of two


def is_numeric(text: str) -> bool:
    """Whether a text has only characters that a number is typed with."""
    return all(each.isdecimal() or each in "+-.,_e" for each in text.translate(_MARKS))


def read_number(text: str, is_whole: bool = False) -> int | Decimal | None:
    """`12.5`, `12,5`, `1 234,5`, `1,234.5` or `1e-5`. None for all else, and where in doubt.

    `10,000` is ten thousand to some and ten to others, so it counts only if the number `is_whole`.
    """
    found = _NUMBER.fullmatch(text.translate(_MARKS).strip("_"))
    if found is None:
        return None
    sign, digits, exponent = found.groups("")
    whole, mark, decimals = digits, "", ""
    if not _GROUPED.fullmatch(digits):
        if mark := max(".,", key=digits.rfind) * ("." in digits or "," in digits):
            whole, _, decimals = digits.rpartition(mark)
    elif digits.count(",") == 1:
        if not is_whole:
            return None
    elif digits.count(".") == 1:  # the field itself shows decimals after a point
        if is_whole:
            return None
        whole, mark, decimals = digits.partition(".")
    if _GROUPED.fullmatch(whole) and not (mark and mark in whole):
        whole = re.sub("[.,_]", "", whole)
    if not (whole + decimals).isdecimal():
        return None
    if not (mark or exponent):
        return int(sign + whole) if len(whole) <= limits.DIGITS else None
    number = Decimal(f"{sign}{whole}.{decimals}{exponent}")
    is_held = math.isfinite(number) and (float(number) != 0 or not number)  # by a float
    return (number or Decimal(0)) if is_held else None
