"""CSS's math functions: `calc()`, `min()`, `max()` and `clamp()`.

A result is a plain number unless it has a percentage in it, which only a box's size can settle.
"""

import math
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from grove_ui.layout.style import Calc, Percent
from grove_ui.style.kinds import shown

FUNCTIONS = ("calc(", "min(", "max(", "clamp(")
LONGEST_FORMULA = 1000  # characters
DEEPEST_FORMULA = 32  # brackets

Amount: TypeAlias = float | Percent
_Operand = tuple[Amount, bool]  # and whether it has a unit
_OPPOSITE = {sum: sum, min: max, max: min}


def is_formula(word: object) -> bool:
    return isinstance(word, str) and word.startswith(FUNCTIONS)


def scaled(amount: Amount, factor: float) -> Amount:
    if isinstance(amount, Calc):
        function, terms = amount.value
        function = _OPPOSITE[function] if factor < 0 else function
        return Calc((function, tuple(scaled(term, factor) for term in terms)))
    product = factor * (amount.fraction if isinstance(amount, Percent) else amount)
    if not abs(product) < 1e30:
        raise ValueError("the result is too large")
    return Percent(product) if isinstance(amount, Percent) else product


def added(*amounts: Amount) -> Amount:
    terms = [term for amount in amounts for term in _terms(amount)]
    merged: list[Amount] = [term for term in terms if isinstance(term, Calc)]
    if fractions := [term.fraction for term in terms if type(term) is Percent]:
        merged.append(Percent(sum(fractions)))
    if (plain := sum(term for term in terms if not isinstance(term, Percent))) or not merged:
        merged.append(float(plain))
    return merged[0] if len(merged) == 1 else Calc((sum, tuple(merged)))


def _terms(amount: Amount) -> Iterable[Amount]:
    return amount.value[1] if isinstance(amount, Calc) and amount.value[0] is sum else (amount,)


def _extreme(function: Any, *amounts: Amount) -> Amount:
    if len(amounts) > 1 and any(isinstance(amount, Percent) for amount in amounts):
        return Calc((function, amounts))
    found: Amount = function(amounts)
    return found


def limited(amount: Amount, low: float, high: float) -> Amount:
    """As in CSS, a result that is out of range is no mistake: it stops at the range's end."""
    if not isinstance(amount, Percent):
        return min(high, max(low, amount))
    if low < 0 or (type(amount) is Percent and amount.fraction >= 0):
        return amount
    return Calc((max, (amount, float(low))))


def linear_parts(amount: Amount) -> tuple[float, float] | None:
    """Its pixels and its fraction of the whole. None if it has `min` or `max` of a percentage."""
    terms = _terms(amount)
    if any(isinstance(term, Calc) for term in terms):
        return None
    plain = sum(term for term in terms if not isinstance(term, Percent))
    return float(plain), float(sum(term.fraction for term in terms if isinstance(term, Percent)))


def evaluate(text: str, units: Mapping[str, float], percent: bool = False) -> Amount:
    """`units` gives what each unit is worth. As elsewhere, a bare number needs none."""
    import tinycss2

    if len(text) > LONGEST_FORMULA:
        raise ValueError(f"the formula is over the limit of {LONGEST_FORMULA:,} characters")
    try:
        if text.count("(") != text.count(")"):
            raise ValueError("the brackets do not match")
        return _Calculator(units, percent).sum(tinycss2.parse_component_value_list(text), 0)[0]
    except ValueError as error:
        raise ValueError(f"in {shown(text)}: {error}") from None


class _Calculator:
    """Works out tinycss2's tokens."""

    def __init__(self, units: Mapping[str, float], percent: bool) -> None:
        self._units, self._percent = units, percent

    def sum(self, tokens: list[Any], depth: int) -> _Operand:
        tokens = [token for token in tokens if token.type != "whitespace"]
        operators = tokens[1::2]
        if not len(tokens) % 2 or any(each not in ("+", "-", "*", "/") for each in operators):
            raise ValueError("expected values joined by +, -, * or /, with spaces around + and -")
        terms = [self._operand(tokens[0], depth)]
        for operator, token in zip(operators, tokens[2::2], strict=True):
            amount, has_unit = right = self._operand(token, depth)
            if operator in ("+", "-"):
                terms.append((scaled(amount, -1 if operator == "-" else 1), has_unit))
            else:
                terms[-1] = _product(terms[-1], right, divides=operator == "/")
        return added(*(amount for amount, _ in terms)), any(has_unit for _, has_unit in terms)

    def _operand(self, token: Any, depth: int) -> _Operand:
        if depth > DEEPEST_FORMULA:
            raise ValueError(f"brackets are nested over {DEEPEST_FORMULA} deep, which is the limit")
        if token.type == "number":
            return scaled(1.0, token.value), False
        if token.type == "dimension" and token.lower_unit in self._units:
            return scaled(self._units[token.lower_unit], token.value), True
        if token.type == "percentage" and self._percent:
            return scaled(Percent(0.01), token.value), True
        if token.type == "ident" and token.lower_value == "pi":
            return math.pi, False
        if token.type == "() block":
            return self.sum(token.content, depth + 1)
        if token.type == "function" and f"{token.lower_name}(" in FUNCTIONS:
            return self._call(token.lower_name, token.arguments, depth + 1)
        allowed = ", ".join([*self._units, *["%"] * self._percent]) or "no unit"
        written = token.message if token.type == "error" else token.serialize()
        raise ValueError(f"expected a number with {allowed}, not {shown(written)}")

    def _call(self, name: str, tokens: list[Any], depth: int) -> _Operand:
        arguments: list[list[Any]] = [[]]
        for token in tokens:
            if token == ",":
                arguments.append([])
            else:
                arguments[-1].append(token)
        if len(arguments) != (wanted := {"calc": 1, "clamp": 3}.get(name, len(arguments))):
            raise ValueError(f"{name}() has {len(arguments)} values, but takes {wanted}")
        amounts, have_units = zip(*(self.sum(each, depth) for each in arguments), strict=True)
        if name == "clamp":
            return _extreme(max, amounts[0], _extreme(min, *amounts[1:])), any(have_units)
        return _extreme(min if name == "min" else max, *amounts), any(have_units)


def _product(left: _Operand, right: _Operand, divides: bool) -> _Operand:
    if right[1] and not divides:
        left, right = right, left
    factor, has_unit = right
    if has_unit or isinstance(factor, Percent):
        raise ValueError(f"only a number with no unit can {'divide' if divides else 'multiply'}")
    if divides and not factor:
        raise ValueError("it divides by zero")
    return scaled(left[0], 1 / factor if divides else factor), left[1]
