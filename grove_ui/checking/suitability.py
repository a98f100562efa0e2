"""Whether a property can take a value. Its own parser is asked, with examples of the type."""

from collections.abc import Callable, Iterable
from enum import Enum
from typing import Any, NamedTuple

from grove_ui.checking.contents_of import in_words, is_mapping, sequence_base
from grove_ui.checking.inferred import (
    BOOLEAN,
    INTEGER,
    NUMBER,
    NUMBERS,
    OPEN,
    TEXT,
    UNKNOWN,
    Alternative,
    Inferred,
)
from grove_ui.checking.program_text import file_of, is_library
from grove_ui.style.kinds import Kind
from grove_ui.style.properties import PROPERTIES, expand
from grove_ui.style.tokens import Tokens
from grove_ui.templates.literals import may_hold
from grove_ui.templates.model import WidgetType

_NUMBERS = (1, 0, 0.5, 2, 400)
_LISTS: tuple[Any, ...] = ([], [1, 1], [1, 1, 1], [1, 1, 1, 1], ["a"], [[1, 1], [1, 1]])
# With any of these, an object may pass for a number, a list, a path or a point.
_DISGUISES = ("__float__", "__index__", "__len__", "__iter__", "__fspath__", "__getattr__", "x")
_PARSED_AS = {
    "text": TEXT,
    "number": NUMBER,
    "duration": NUMBER,
    "integer": INTEGER,
    "boolean": BOOLEAN,
}


def once_parsed(kind: Kind, given: Inferred = UNKNOWN) -> Inferred:
    """What a prop holds when it is given such a value."""
    name = kind.name.removesuffix(" | null")
    if name in ("any", "list", "mapping"):
        return given
    return TEXT if "enum" in kind.schema else _PARSED_AS.get(name, UNKNOWN)


class Receiver(NamedTuple):
    """A property that a binding gives its values to."""

    name: str
    kind: Kind
    parse: Callable[[Any], object]

    def refuses(self, raw: Any) -> str | None:
        try:
            self.parse(raw)
        except ValueError as error:
            # The program may choose a theme with other tokens, so only a near miss is a mistake.
            if "has no token" not in str(error) or "did you mean" in str(error):
                return str(error)
        return None

    def complaint(self, value: Inferred, trusts_text: bool) -> str | None:
        """Why it can take no such value. With `trusts_text`, any text may yet become right."""
        if value.certainty is OPEN or not value.present or self.kind.name in ("text", "any"):
            return None
        reasons = []
        for each in value.present:
            if (reason := self._reason(each, trusts_text)) is None:
                return None
            reasons.append(reason)
        if value.is_only(str):
            return f"{self.name}: {reasons[0]}"
        wanted = reasons[0].partition(", not ")[0]
        advice = f"; it {wanted.replace('expected', 'takes', 1)}" if wanted != reasons[0] else ""
        return f"'{self.name}' cannot take {in_words(Inferred(tuple(value.present)), 1)}{advice}"

    def _reason(self, each: Alternative, trusts_text: bool) -> str | None:
        reasons = []
        for example in self._examples(each, trusts_text):
            if (reason := self.refuses(example)) is None:
                return None
            reasons.append(reason)
        return reasons[0] if reasons else None

    def _examples(self, each: Alternative, trusts_text: bool) -> Iterable[Any]:
        """If it refuses all of them, it would refuse any value of the class."""
        cls, schema = each.cls, self.kind.schema
        if cls is str:
            texts = [] if trusts_text else list(filter(None, each.samples))
            return texts or (["text"] if self.kind.name in ("list", "mapping") else [])
        if cls is bool:
            return True, False
        if cls in NUMBERS:
            return *each.samples[:1], *_NUMBERS
        if is_mapping(cls):
            return [] if may_hold(schema, {}) else [{}]
        if sequence_base(cls):
            return [] if may_hold(schema, []) else (*_LISTS, (1, 1))
        bases = cls.__mro__[:-1]
        members = {name for b in bases for name in (*vars(b), *vars(b).get("__annotations__", ()))}
        is_plain = not any(is_library(file_of(base)) for base in bases) and not issubclass(
            cls, Enum
        )
        is_judged = is_plain and members.isdisjoint(_DISGUISES) and "point" not in self.kind.name
        return [object()] if is_judged and not type.__subclasses__(cls) else []


def receiver(type: WidgetType | None, key: str, tokens: Tokens) -> Receiver | None:
    """None where only the program's own parser could tell."""
    prop = type.props.get("value" if key == "bind" else key) if type else None
    if type and prop:
        parse = prop.kind.parse
        is_ours = getattr(parse, "__module__", "").startswith("grove_ui.")
        # `optional` may be wrapped around a kind of the program's.
        if is_ours and (type.is_stock or not parse.__qualname__.startswith("optional")):
            return Receiver(prop.name or key, prop.kind, lambda raw: parse(raw, ""))
    elif type and key in PROPERTIES:
        return Receiver(key, PROPERTIES[key].kind, lambda raw: expand(key, raw, tokens))
    return None
