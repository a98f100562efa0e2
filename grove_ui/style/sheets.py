"""Reads the `styles:` and `animations:` sections of layouts and themes."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from grove_ui import stock
from grove_ui.document.assets import Assets
from grove_ui.document.source import Source
from grove_ui.document.wording import unknown_key
from grove_ui.errors import Diagnostic, suggest
from grove_ui.style.declarations import Declarations, Themed, declare
from grove_ui.style.kinds import refusal, shown, to_number
from grove_ui.style.properties import PROPERTIES
from grove_ui.style.selectors import (
    ALWAYS,
    ROOT,
    Condition,
    Selector,
    compounds,
    parse_condition,
    parse_selectors,
)
from grove_ui.style.timing import to_easing
from grove_ui.style.types import Easing

MOST_KEYFRAMES = 256


class Rule(NamedTuple):
    selector: Selector
    declarations: Declarations
    condition: Condition = ALWAYS
    is_stock: bool = False  # from a stock theme, whose types are always the toolkit's


class Keyframe(NamedTuple):
    offset: float  # from 0 to 1
    declarations: Declarations
    easing: Easing | None = None  # on the way to the next keyframe; None is the animation's own


Sheet = tuple[Rule, ...]
Keyframes = tuple[Keyframe, ...]  # in order of offset


class SheetReader:
    """Reads one file's sections, adding each mistake to `problems`.

    Values depend on the theme and on animations from other files, so they wait for `check`.
    """

    def __init__(self, source: Source, problems: list[Diagnostic]) -> None:
        self.source = source
        self.problems = problems
        self._blocks: list[tuple[dict[str, Any], Declarations]] = []
        self._selectors: list[tuple[dict[str, Any], str]] = []

    def rules(self, container: Any, key: str = "styles") -> Sheet:
        return tuple(self._rules(container, key, ALWAYS))

    def animations(self, container: Any, key: str = "animations") -> dict[str, Keyframes]:
        section = self.mapping(container, key, "a mapping of names to keyframes")
        return {name: self.keyframes(section, name) for name in section}

    def keyframes(self, container: Any, key: str) -> Keyframes:
        """A mapping from `from`, `to` or percentages to properties, or an evenly spaced list."""
        frames = container[key]
        if not isinstance(frames, dict | list) or not 1 <= len(frames) <= MOST_KEYFRAMES:
            expected = f"1 to {MOST_KEYFRAMES} keyframes, as in {{from: {{opacity: 0}}}}"
            self.complain(container, key, refusal(expected, frames))
            return ()
        found: list[Keyframe] = []
        for place in frames if isinstance(frames, dict) else range(len(frames)):
            try:
                offsets = _offsets(place, len(frames))
            except ValueError as error:
                self.problems.append(self.source.key_error(frames, place, str(error)))
                continue
            declarations, easing = self._keyframe(frames, place)
            found += (Keyframe(offset, declarations, easing) for offset in offsets)
        if len(found) > MOST_KEYFRAMES:
            self.complain(container, key, f"there are more than {MOST_KEYFRAMES} keyframes")
        return tuple(sorted(found, key=lambda frame: frame.offset))

    def check(
        self,
        theme: Themed,
        assets: Assets,
        animations: Collection[str] = (),
        types: Collection[str] | None = None,
    ) -> None:
        """Report wrong values in all that was read; given `types`, unknown types as well."""
        for block, declarations in self._blocks:
            for name, message in declarations.problems(theme, assets, animations):
                self.complain(block, name, message)
        if types is not None:
            for section, text in self._selectors:
                self._check_types(section, text, types)

    def mapping(self, container: Any, key: Any, expected: str) -> dict[str, Any]:
        """`container[key]`, or an empty mapping if it is absent or wrong."""
        value = container.get(key) if isinstance(container, dict) else container[key]
        if isinstance(value, dict):
            return value
        if value is not None:
            self.complain(container, key, refusal(expected, value))
        return {}

    def complain(self, container: Any, key: Any, message: object) -> None:
        self.problems.append(self.source.error(container, key, str(message)))

    def _rules(self, container: Any, key: str, condition: Condition) -> Iterator[Rule]:
        section = self.mapping(container, key, "a mapping of selectors to style properties")
        for text in section:
            try:
                if not text.startswith("@"):
                    yield from self._rule(section, text, condition)
                elif condition is ALWAYS:
                    yield from self._rules(section, text, parse_condition(text))
                else:
                    raise ValueError("conditions do not nest; join them with `and`")
            except ValueError as error:
                self.problems.append(self.source.key_error(section, text, str(error)))

    def _rule(self, section: dict[str, Any], text: str, condition: Condition) -> list[Rule]:
        block = self.mapping(section, text, "a mapping of style properties")
        declarations = self._declarations(block)
        selectors = parse_selectors(text)
        self._selectors.append((section, text))
        if ROOT in selectors:
            for name in declarations.raw:
                if not PROPERTIES[name].inherited:
                    message = f":root only sets inherited properties; put {name} on the root widget"
                    self.problems.append(self.source.key_error(block, name, message))
        is_stock = self.source.folder == str(stock.folder("themes"))
        return [Rule(selector, declarations, condition, is_stock) for selector in selectors]

    def _keyframe(self, frames: Any, place: str | int) -> tuple[Declarations, Easing | None]:
        block = self.mapping(frames, place, "a mapping of style properties")
        declarations, easing = self._declarations(block, "easing"), None
        for name in declarations.raw:
            if PROPERTIES[name].affects == "motion":
                self.complain(block, name, f"a keyframe cannot set {name}")
        try:
            easing = to_easing(block["easing"]) if "easing" in block else None
        except ValueError as error:
            self.complain(block, "easing", error)
        return declarations, easing

    def _declarations(self, block: dict[str, Any], *others: str) -> Declarations:
        raw = {}
        for name, value in block.items():
            if name in others:
                continue
            if name not in PROPERTIES:
                message = unknown_key(name, [*PROPERTIES, *others])
                if name[:1] in tuple("&:.#@") and isinstance(value, dict):
                    message = f"rules do not nest; give {shown(name)} its whole selector"
                self.problems.append(self.source.key_error(block, name, message))
            elif not isinstance(value, int | float) and "${" in str(value):
                advice = "bind the property on the widget, or bind its class; a token is $name"
                self.complain(block, name, f"styles cannot hold expressions: {advice}")
            else:
                raw[name] = value
        declarations = declare(raw, self.source.folder)
        self._blocks.append((block, declarations))
        return declarations

    def _check_types(self, section: dict[str, Any], text: str, types: Collection[str]) -> None:
        for selector in parse_selectors(text):
            for name in (compound.type for compound in compounds(selector)):
                if name is not None and name not in types:
                    advice = suggest(name, types) or f"; a class is written .{name}"
                    message = f"unknown widget type '{name}' in the selector{advice}"
                    self.problems.append(self.source.key_error(section, text, message))


def _offsets(place: str | int, count: int) -> list[float]:
    if isinstance(place, int):
        return [place / (count - 1) if count > 1 else 1.0]
    expected = "a keyframe's place: from, to or a percentage"
    offsets = []
    for word in map(str.strip, place.split(",")):
        offset = {"from": 0.0, "to": 1.0}.get(word)
        if offset is None:
            offset = to_number(word, expected, "%") / (100 if word.endswith("%") else 1)
        if not 0 <= offset <= 1:
            raise refusal(f"{expected} from 0% to 100%", word)
        offsets.append(offset)
    return offsets
