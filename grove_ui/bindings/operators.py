"""Operators and formatting, each with a bound on what it can cost."""

import math
import operator
import os
import re
from collections import UserString
from collections.abc import Callable, Hashable, Sequence, Set
from functools import lru_cache
from numbers import Number, Rational
from typing import Any

from grove_ui import limits
from grove_ui.bindings.marked import Marked, Piece
from grove_ui.bindings.reader import CHARACTERS_PER_ITEM, SHORT_TEXT, Reader
from grove_ui.bindings.values import (
    ARRAY,
    ATOM,
    MAPPING,
    OBJECT,
    REALS,
    SCALARS,
    ExpressionError,
    Readonly,
    describe,
    explain,
    public_text,
    readonly,
    sort_of,
    unwrap,
)

INTEGER_BITS = 2048
FORMAT_WIDTH = 1000
FORMAT_LENGTH = 100

Binary = Callable[[Reader, Any, Any], Any]


def _too_large() -> ExpressionError:
    return ExpressionError(f"the number is too large (over {INTEGER_BITS} bits)")


def bounded(reader: Reader, value: Any) -> Any:
    """A value that an operation just made, once it is paid for."""
    if isinstance(value, str):
        if len(value) > limits.TEXT_LENGTH:
            raise ExpressionError(f"the text is longer than {limits.TEXT_LENGTH:,} characters")
        if len(value) > SHORT_TEXT:
            reader.spend(len(value) // CHARACTERS_PER_ITEM)
    elif type(value) is float or (type(value) is int and value.bit_length() <= INTEGER_BITS):
        return value
    elif isinstance(value, Rational):
        larger = max(abs(int(value.numerator)), int(value.denominator))
        if larger.bit_length() > INTEGER_BITS:
            raise _too_large()
    elif isinstance(value, os.PathLike):
        bounded(reader, os.fspath(value))
    elif isinstance(value, Number) and math.isinf(abs(value)):  # type: ignore[arg-type]
        raise ExpressionError("the number is too large")  # a Decimal, which `int` would spell out
    return value


def _arithmetic(
    symbol: str, apply: Callable[[Any, Any], Any], check: Binary | None = None
) -> Binary:
    def calculate(reader: Reader, left: Any, right: Any) -> Any:
        if type(left) in REALS and type(right) in REALS:
            result = apply(left, right)
            if type(result) is int and result.bit_length() > INTEGER_BITS:
                raise _too_large()
            return result
        left, right = reader.use(left), reader.use(right)
        if Readonly in (type(left), type(right)):  # the result may hold their items
            return readonly(calculate(reader, unwrap(left), unwrap(right)))
        if ARRAY in (sort_of(type(left)), sort_of(type(right))):
            raise ExpressionError(f"'{symbol}' does not work on arrays; do that in Python")
        if check:
            check(reader, left, right)
        try:
            return bounded(reader, apply(left, right))
        except TypeError:
            is_joining = symbol == "+" and (isinstance(left, str) or isinstance(right, str))
            advice = "; write the pieces side by side, or use str()" if is_joining else ""
            raise ExpressionError(
                f"'{symbol}' does not work on {describe(left)} and {describe(right)}{advice}"
            ) from None

    return calculate


def _check_repetition(reader: Reader, left: Any, right: Any) -> None:
    for items, times in ((left, right), (right, left)):
        if isinstance(times, int) and isinstance(items, Sequence):
            size = len(items) * max(times, 0)
            reader.spend(size // CHARACTERS_PER_ITEM if isinstance(items, str) else size)


def _check_remainder(reader: Reader, left: Any, right: Any) -> None:
    if isinstance(left, str | bytes | bytearray | UserString):
        raise ExpressionError(
            "'%' does not format text; write ${value:.2f} or format(value, '.2f')"
        )


def _check_real(reader: Reader, left: Any, right: Any) -> None:
    if not (isinstance(left, int | float) and isinstance(right, int | float)):
        raise ExpressionError(f"expected two numbers, not {describe(left)} and {describe(right)}")


def _power(base: Any, exponent: Any) -> Any:
    whole = isinstance(base, int) and isinstance(exponent, int)
    if whole and (abs(base).bit_length() - 1) * exponent > INTEGER_BITS:
        raise _too_large()
    result = base**exponent
    if isinstance(result, complex):
        raise ExpressionError("a negative number has no fractional power")
    return result


def _shift_left(number: Any, places: Any) -> Any:
    if places > INTEGER_BITS:
        raise _too_large()
    return number << places


def _ordering(symbol: str, apply: Callable[[Any, Any], Any]) -> Binary:
    def compare(reader: Reader, left: Any, right: Any) -> Any:
        if type(left) in REALS and type(right) in REALS:
            return apply(left, right)
        return calculate(reader, left, right)

    calculate = _arithmetic(symbol, apply)
    return compare


def _is_equal(left: Any, right: Any) -> bool:
    return bool(left == right)


def equal(reader: Reader, left: Any, right: Any) -> bool:
    if type(left) in REALS and type(right) in REALS:
        return bool(left == right)
    if type(left) is str and type(right) is str and len(left) <= SHORT_TEXT:
        return left == right
    left, right = unwrap(left), unwrap(right)
    if left is right or left is None or right is None:
        return left is right
    sorts = {sort_of(type(left)), sort_of(type(right))}
    if ARRAY in sorts:
        raise ExpressionError("arrays cannot be compared here; do that in Python")
    if OBJECT in sorts and sorts <= {OBJECT, ATOM}:
        return reader.probe(_is_equal, left, right)
    if type(left) is Marked:  # which pieces are markup is no part of what the text says
        left = str(left)
    return _is_equal(reader.use(left), reader.use(right))


def is_in(reader: Reader, item: Any, container: Any) -> bool:
    if type(item) is str and type(container) is str:  # as for each item that a search box filters
        is_short = len(container) <= SHORT_TEXT
        return item in container if is_short else reader.use(item) in reader.use(container)
    item, container = unwrap(reader.use(item)), unwrap(container)
    if sort_of(type(container)) is MAPPING or (
        isinstance(container, Set) and isinstance(item, Hashable)
    ):
        return reader.has_key(container, item)
    if type(container) is range and type(item) is int:
        return item in container
    if sort_of(type(container)) is ARRAY:
        container = reader.items(container)
    if not hasattr(type(container), "__contains__"):
        raise ExpressionError(f"'in' cannot search {describe(container)}")
    return item in reader.use(container)


BINARY: dict[str, Binary] = {
    "Add": _arithmetic("+", operator.add),
    "Sub": _arithmetic("-", operator.sub),
    "Mult": _arithmetic("*", operator.mul, _check_repetition),
    "Div": _arithmetic("/", operator.truediv),
    "FloorDiv": _arithmetic("//", operator.floordiv),
    "Mod": _arithmetic("%", operator.mod, _check_remainder),
    "Pow": _arithmetic("**", _power, _check_real),
    "LShift": _arithmetic("<<", _shift_left, _check_real),
    "RShift": _arithmetic(">>", operator.rshift, _check_real),
    "BitAnd": _arithmetic("&", operator.and_),
    "BitOr": _arithmetic("|", operator.or_),
    "BitXor": _arithmetic("^", operator.xor),
    "Lt": _ordering("<", operator.lt),
    "LtE": _ordering("<=", operator.le),
    "Gt": _ordering(">", operator.gt),
    "GtE": _ordering(">=", operator.ge),
    "Eq": equal,
    "NotEq": lambda reader, left, right: not equal(reader, left, right),
    "In": is_in,
    "NotIn": lambda reader, left, right: not is_in(reader, left, right),
    "Is": lambda reader, left, right: unwrap(left) is unwrap(right),
    "IsNot": lambda reader, left, right: unwrap(left) is not unwrap(right),
}


@lru_cache(256)  # each cell of a table asks
def check_format(spec: str) -> None:
    if len(spec) > FORMAT_LENGTH or any(int(n) > FORMAT_WIDTH for n in re.findall(r"\d+", spec)):
        raise ExpressionError(f"the format is too wide (over {FORMAT_WIDTH:,} characters)")


def formatted(value: Any, spec: str) -> str:
    """As Python's `format`, but the spec may stand in braces between texts: `€{:,.2f} each`."""
    if "{" in spec and (found := re.fullmatch(r"([^{}]*)\{(?::([^{}]*))?\}([^{}]*)", spec)):
        return found[1] + format(value, found[2] or "") + found[3]
    return format(value, spec)


def as_text(reader: Reader, value: Any, spec: str = "") -> str:
    """`value` as it is shown. `spec` has passed `check_format`."""
    if type(value) not in SCALARS:
        value = reader.use(value, as_text=True)
    elif not spec and value is not None:
        return value if isinstance(value, str) else str(value)
    if value is None:
        return ""
    try:
        text = formatted(value, spec)
    except (TypeError, ValueError) as error:
        raise ExpressionError(
            f"the format '{spec}' does not suit {describe(value)} ({explain(error)})"
        ) from None
    return text if type(value) in SCALARS else public_text(text)


def join_text(reader: Reader, *pieces: str) -> str:
    size = sum(map(len, pieces))
    if size > SHORT_TEXT:
        reader.spend(size // CHARACTERS_PER_ITEM)  # before any memory is taken
        return bounded(reader, "".join(pieces))  # type: ignore[no-any-return]
    return "".join(pieces)


def join_marked(reader: Reader, *parts: str) -> Marked:
    """Join text in which only the `Marked` parts may hold markup."""
    join_text(reader, *parts)
    pieces: list[Piece] = []
    for part in parts:
        pieces += part.pieces if type(part) is Marked else [(part, False)]
    return Marked.of(pieces)
