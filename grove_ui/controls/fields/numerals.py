"""Numbers as a field holds and shows them."""

from decimal import Decimal
from fractions import Fraction
from numbers import Integral
from typing import Any

from grove_ui import kinds, limits
from grove_ui.authoring import native

_LARGEST = 10**limits.DIGITS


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
            raise kinds.refusal(f"a number of at most {limits.DIGITS:,} digits", raw)
        return int(raw)
    number = kinds.to_number(raw)
    is_exact = isinstance(raw, Decimal | Fraction) and (number or not raw)  # and not vanishing
    return raw if is_exact else number


AMOUNT = kinds.Kind("number", _amount, {"type": "number"})  # exact: of any size, or a Decimal
