"""Records the arithmetic that a function does on some numbers, and compiles it as straight code.

The function is run once on `Term`s in place of floats. Each operation on a term becomes a line of
Python, and each comparison that the function branches on becomes a *guard*. The compiled function
gives exactly the same results for any inputs that take the same branches, and None for all others.
"""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from math import floor, inf, isfinite
from typing import Any

_DEEPEST = 24  # operations in one expression; Python's parser has a limit
_MOST_TERMS = 4000  # a longer function would take several frames to compile
_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv,
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
    "==": operator.eq, "!=": operator.ne,
}  # fmt: skip


def _arithmetic(symbol: str, is_reflected: bool = False) -> Callable[[Term, Any], Any]:
    def apply(term: Term, other: Any) -> Any:
        left, right = (other, term) if is_reflected else (term, other)
        return term.trace.calculate(symbol, left, right)

    return apply


def _comparison(symbol: str) -> Callable[[Term, Any], Any]:
    def apply(term: Term, other: Any) -> Any:
        if not isinstance(other, Term | float | int):
            return NotImplemented
        return term.trace.compare(symbol, term, other)

    return apply


class Term:
    """A finite number that depends on the inputs.

    It is not a float, so whatever would lose track of it, such as `round`, raises TypeError.
    """

    __slots__ = ("form", "least", "operands", "trace", "value")

    def __init__(
        self, trace: Trace, form: str, operands: tuple[Any, ...], value: float, least: float
    ) -> None:
        self.trace = trace
        self.form = form  # its source, with {} for each operand
        self.operands = operands
        self.value = value  # in the run that is being recorded
        self.least = least  # in any run, which saves guards such as `width >= 0`

    __add__, __radd__ = _arithmetic("+"), _arithmetic("+", True)
    __sub__, __rsub__ = _arithmetic("-"), _arithmetic("-", True)
    __mul__, __rmul__ = _arithmetic("*"), _arithmetic("*", True)
    __truediv__, __rtruediv__ = _arithmetic("/"), _arithmetic("/", True)
    __lt__, __le__, __gt__, __ge__ = map(_comparison, ("<", "<=", ">", ">="))
    __eq__, __ne__ = _comparison("=="), _comparison("!=")
    __hash__ = object.__hash__

    def __neg__(self) -> Term:
        return self.trace.term("-{}", (self,), -self.value)

    def __abs__(self) -> Term:
        return self if self.least >= 0 else self.trace.term("abs({})", (self,), abs(self.value), 0)

    def __floor__(self) -> int:
        whole = floor(self.value)
        self.trace.compare(">=", self, whole)
        self.trace.compare("<", self, whole + 1)
        return whole

    def __ceil__(self) -> int:
        return -floor(-self)

    def __bool__(self) -> bool:
        return self.trace.compare("!=", self, 0.0)


def value_of(number: Any) -> Any:
    return number.value if type(number) is Term else number


def _least(number: Any) -> Any:
    return number.least if type(number) is Term else number


def _key(operands: Iterable[Any]) -> tuple[Any, ...]:
    """Terms go by identity, since comparing them would record a guard."""
    return tuple([(id(each),) if type(each) is Term else each for each in operands])


class Trace:
    def __init__(self) -> None:
        self._terms: dict[tuple[Any, ...], Term] = {}
        self._guards: dict[tuple[Any, ...], tuple[str, Any, Any]] = {}

    def term(self, form: str, operands: tuple[Any, ...], value: float, least: float = -inf) -> Term:
        """The term for an operation. With no operands it is an input, and `form` reads it."""
        key = form, *_key(operands)
        if key not in self._terms:
            if not isfinite(value):
                raise TypeError(f"{form} is not finite")
            if len(self._terms) >= _MOST_TERMS:
                raise TypeError("too much to record")
            self._terms[key] = Term(self, form, operands, value, least)
        return self._terms[key]

    def calculate(self, symbol: str, left: Any, right: Any) -> Any:
        value = _OPERATORS[symbol](value_of(left), value_of(right))
        term, other = (left, right) if type(left) is Term else (right, left)
        if type(other) is not Term:
            is_neutral = other == (symbol in "*/") and (symbol in "+*" or term is left)
            if is_neutral:
                return term
            if (symbol in "+-" and not isfinite(other)) or (symbol == "*" and other == 0):
                return value
        elif symbol == "-" and left is right:
            return 0.0
        least = -inf
        if symbol == "+":
            least = _least(left) + _least(right)
        elif symbol == "-" and type(right) is not Term:
            least = left.least - right
        elif symbol in "*/" and _least(left) >= 0 and _least(right) >= 0:
            least = 0.0
        return self.term(f"({{}} {symbol} {{}})", (left, right), value, least)

    def compare(self, symbol: str, left: Term, right: Any) -> bool:
        """The answer for this run, which the compiled function will insist on."""
        answer = bool(_OPERATORS[symbol](left.value, value_of(right)))
        holds = symbol if answer else _OPPOSITE[symbol]
        if type(right) is Term:
            is_certain = left is right
        else:
            is_certain = not isfinite(right) or left.least > right
            is_certain = is_certain or (left.least == right and holds == ">=")
        if is_certain:
            return answer
        if type(right) is Term or holds in ("==", "!="):
            self._guards.setdefault((holds, *_key((left, right))), (holds, left, right))
        else:  # of a term's bounds on one side, only the tightest need be checked
            known = self._guards.get(side := (holds[0], id(left)))
            if known is None or not _OPERATORS[holds](known[2], right):
                self._guards[side] = holds, left, right
        return answer

    def compile(self, lengths: Mapping[str, int], *results: Sequence[Any]) -> Callable[..., Any]:
        """A function of some sequences, given by name and length, that returns `results`.

        The inputs' forms read the items of a sequence `a` as `a0`, `a1` and so on.
        """
        guards = list(self._guards.values())
        writer = _Writer([*(side for _, *sides in guards for side in sides), *chain(*results)])
        for name, length in lengths.items():
            writer.lines.append(f"[{', '.join(f'{name}{at}' for at in range(length))}] = {name}")
        for holds, left, right in guards:
            failure = f"{writer.source(left)} {_OPPOSITE[holds]} {writer.source(right)}"
            writer.lines.append(f"if {failure}: return None")
        returned = ["".join(f"{writer.source(each)}, " for each in part) for part in results]
        body = "\n    ".join([*writer.lines, f"return (({'), ('.join(returned)}),)"])
        namespace: dict[str, Any] = {"__builtins__": {"abs": abs}, "inf": inf}
        # The source holds only numbers and the forms above: no text of a layout's gets into it.
        source = f"def plan({', '.join(lengths)}):\n    {body}"
        exec(compile(source, "<layout plan>", "exec"), namespace)
        function: Callable[..., Any] = namespace["plan"]
        return function


class _Writer:
    """Writes terms as source. One that is needed twice gets a variable where it is first needed."""

    def __init__(self, wanted: list[Any]) -> None:
        self.lines: list[str] = []
        self._written: dict[int, tuple[str, int]] = {}  # each one's source, and how deep that nests
        self._uses: Counter[int] = Counter()
        while wanted:
            if type(term := wanted.pop()) is Term:
                self._uses[id(term)] += 1
                if self._uses[id(term)] == 1:
                    wanted += term.operands

    def source(self, number: Any) -> str:
        written, waiting = self._written, [number]
        while waiting:  # a sum over many tracks is too deep to recurse into
            term = waiting[-1]
            if type(term) is not Term or id(term) in written:
                waiting.pop()
            elif missing := [e for e in term.operands if type(e) is Term and id(e) not in written]:
                waiting += reversed(missing)
            else:
                self._write(waiting.pop())
        return written[id(number)][0] if type(number) is Term else repr(number)

    def _write(self, term: Term) -> None:
        written = self._written
        operands = [written[id(e)] if type(e) is Term else (repr(e), 0) for e in term.operands]
        source = term.form.format(*[source for source, _ in operands])
        depth = 1 + max([depth for _, depth in operands], default=0)
        if self._uses[id(term)] > 1 or depth >= _DEEPEST:
            name = f"t{len(self.lines)}"
            self.lines.append(f"{name} = {source}")
            source, depth = name, 0
        written[id(term)] = source, depth
