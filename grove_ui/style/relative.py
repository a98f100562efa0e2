"""Values that depend on a widget's font size or colour, or on the window: `2em`, `50vw`.

No kind of value knows these units. As with tokens, each is replaced in the text by the pixels that
it comes to, and that is parsed. So they work in every property, however deep inside a value.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from grove_ui.bounded import BoundedDict
from grove_ui.style.types import WHITE, Color, hex_color
from grove_ui.style.words import is_list

_NUMBER = r"[-+]?(?:\d{1,30}\.?\d{0,30}|\.\d{1,30})(?:e[-+]?\d{1,3})?"
_WORD = (
    r"(?i)url\([^()]*\)|"  # which is passed over
    rf"(?<![\w.#])(?:({_NUMBER})(r?em|vw|vh|vmin|vmax|%)|(currentcolor))(?![\w.])"
)
_MOST_REMEMBERED = 64


class Surroundings(NamedTuple):
    """What relative values are relative to. The defaults serve to check a value as it is read."""

    em: float = 16.0
    rem: float = 16.0
    window: tuple[float, float] = (400.0, 400.0)
    color: Color = WHITE

    def pixels_in(self, unit: str) -> float:
        width, height = self.window
        percent = {"vw": width, "vh": height, "vmin": min(self.window), "vmax": max(self.window)}
        return {"em": self.em, "rem": self.rem}.get(unit, percent.get(unit, self.em) / 100)


class RelativeDeclaration:
    """What was written for one property. `parse` gives the value of each of its longhands."""

    def __init__(self, raw: Any, parse: Callable[[Any], tuple[Any, ...]], is_font_size: bool):
        self.raw = raw
        self.units: set[str] = set()  # empty if nothing in it is relative after all
        self._parse, self._is_font_size = parse, is_font_size
        self._known: dict[Surroundings, tuple[Any, ...]] = BoundedDict(_MOST_REMEMBERED)
        self._written: dict[str, str] = {}  # by what the example has in its place
        self._example = self._replaced(raw, Surroundings(), "{}", self._written)
        self.follows_window = any(unit[0] == "v" for unit in self.units)

    def longhands(self) -> tuple["Relative", ...]:
        """Raises ValueError."""
        try:
            examples = self._parse(self._example)
        except ValueError as error:
            found = re.compile("|".join(map(re.escape, sorted(self._written, key=len)[::-1])))
            raise ValueError(found.sub(lambda word: self._written[word[0]], str(error))) from None
        return tuple(Relative(self, index, example) for index, example in enumerate(examples))

    def values_in(self, around: Surroundings) -> tuple[Any, ...]:
        if around not in self._known:
            # A length that has left its range stops at the end of it, as the result of calc() does.
            for form, source in (("{}", around), ("calc({})", around), ("{}", Surroundings())):
                try:
                    self._known[around] = self._parse(self._replaced(self.raw, source, form, {}))
                    break
                except ValueError:
                    continue
        return self._known[around]

    def _replaced(self, raw: Any, around: Surroundings, form: str, written: dict[str, str]) -> Any:
        def replacement(word: re.Match[str]) -> str:
            unit = (word[2] or word[3] or "").lower()
            if not unit or (unit == "%" and not self._is_font_size):
                return word[0]
            self.units.add(unit)
            if word[3]:
                text = hex_color(around.color)
            else:
                text = form.format(f"{float(word[1]) * around.pixels_in(unit):.9g}px")
            written[text] = word[0]
            return text

        if isinstance(raw, str):
            return re.sub(_WORD, replacement, raw)
        if is_list(raw):
            return [self._replaced(item, around, form, written) for item in raw]
        if isinstance(raw, Mapping):
            return {key: self._replaced(item, around, form, written) for key, item in raw.items()}
        return raw


class Relative(NamedTuple):
    """A longhand's value until the cascade knows its surroundings."""

    declaration: RelativeDeclaration
    place: int  # among the declaration's longhands
    example: Any

    def value_in(self, around: Surroundings) -> Any:
        return self.declaration.values_in(around)[self.place]
