"""Numbers as people type them, and as a field shows them."""

import math
import re
from decimal import Decimal
from fractions import Fraction
from numbers import Integral
from typing import Any

from grove_ui import kinds
from grove_ui.authoring import (
    native,
)

MOST_DIGITS = 4000  # Python turns no more than 4,300 into text
_LARGEST = 10**MOST_DIGITS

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
        return int(sign + whole) if len(whole) <= MOST_DIGITS else None
    number = Decimal(f"{sign}{whole}.{decimals}{exponent}")
    is_held = math.isfinite(number) and (float(number) != 0 or not number)  # by a float
    return (number or Decimal(0)) if is_held else None


def show_number(number: Any, decimals: int | None) -> str:
    if type(number) is int:  # formatting it with decimals would pass it through a float
        return f"{number}.{'0' * decimals}" if decimals else str(number)
    if not isinstance(number, Decimal):
        number = float(number)
        if decimals is None:  # 15 digits hide the noise of 0.1 + 0.2
            number = Decimal(
                repr(number).removesuffix(".0") if number % 1 == 0 else f"{number:.15g}"
            )
    if decimals is not None:
        return f"{number:z.{decimals}f}"
    return f"{number:zf}" if -10 < number.adjusted() < 21 else f"{number:ze}"


def _amount(raw: Any, folder: str) -> Any:
    raw = native(raw)
    if isinstance(raw, Integral) and not isinstance(raw, bool):
        if abs(int(raw)) >= _LARGEST:
            raise kinds.refusal(f"a number of at most {MOST_DIGITS:,} digits", raw)
        return int(raw)
    number = kinds.to_number(raw)
    is_exact = isinstance(raw, Decimal | Fraction) and (number or not raw)  # and not vanishing
    return raw if is_exact else number


AMOUNT = kinds.Kind("number", _amount, {"type": "number"})  # exact: of any size, or a Decimal
