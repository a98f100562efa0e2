"""One translated message, in ICU's MessageFormat syntax.

A plain `{name}` is filled in here, so that it needs no ICU and its value can be kept apart from
the message's markup. Plurals, selects and local numbers are ICU's work.
"""

import datetime
import re
from collections.abc import Callable, Mapping
from enum import Enum
from functools import cached_property
from typing import Any, NamedTuple

from grove_ui.bindings.marked import Marked
from grove_ui.bindings.values import ExpressionError, describe, unwrap

MESSAGE_LENGTH = 100_000
MESSAGE_NESTING = 16
PLURAL_FORMS = frozenset({"zero", "one", "two", "few", "many", "other"})

_SLOT = "\ufdd0"  # a noncharacter, on both sides of a plain argument's name
_I18NEXT = r"\{\{-?\s*(\w+)\s*\}\}"
_TOKEN = r"''|'[{}#]+'|'|\{\s*(\w+)\s*(?:(\})|,\s*(\w+)(?:\s*,\s*)?)|[{}]"


class MessageUse(NamedTuple):
    """What a call of `t` says in so many words."""

    key: str | None  # None if it is computed
    context: str | None = None
    plural: str | None = None  # gettext's `msgid_plural`, if the call gives a `count`


def in_context(key: str, context: object) -> str:
    """The key of a message that has one of gettext's contexts."""
    return f"{key} [{context}]" if context and isinstance(context, str) else key


def checked_number(name: str, value: Any) -> Any:
    """As one of Python's own."""
    if type(value) is int or type(value) is float:
        return value
    from decimal import Decimal

    value = unwrap(value)
    if hasattr(value, "dtype") and not value.shape:  # NumPy's
        value = value.item()
    if isinstance(value, str) or not hasattr(value, "__float__"):
        raise ExpressionError(f"'{name}' must be a number, not {describe(value)}")
    return value if isinstance(value, int | Decimal) else float(value)


def is_plural(entry: Mapping[str, Any]) -> bool:
    """Whether a mapping in a locale's file is one message's forms, not a group of messages."""
    return "other" in entry and all(
        form in PLURAL_FORMS or form.removeprefix("=").isdecimal() for form in entry
    )


def plural_pattern(forms: Mapping[str, str]) -> str:
    branches = [
        f"{'=' * form.isdecimal()}{form} {{{text}{_SLOT * 2}}}"  # so a last ' cannot quote `}`
        for form, text in forms.items()
    ]
    return f"{{count, plural, {' '.join(branches)}}}"


class Message:
    """A parsed pattern. Raises ExpressionError if it is malformed."""

    def __init__(self, pattern: str) -> None:
        if len(pattern) > MESSAGE_LENGTH:
            raise ExpressionError(f"the message is longer than {MESSAGE_LENGTH:,} characters")
        self.written = pattern.replace(_SLOT, "")
        self.arguments: set[str] = set()
        self._choosers: dict[str, str] = {}  # the arguments that ICU needs, and their types
        self._formats: dict[str, Any] = {}  # by locale
        self._plain, self._pattern = self._scan(pattern)

    def _scan(self, pattern: str) -> tuple[str, str]:
        """The pattern with slots for plain arguments: as text, and quoted for ICU."""
        if "{" not in pattern and "}" not in pattern and "'" not in pattern:
            return pattern, pattern  # as for most of the thousands in a file
        plain: list[str] = []
        quoted: list[str] = []
        depth = position = 0  # an even depth is text, an odd one is an argument's options
        tokens = re.compile(_TOKEN)
        while match := tokens.search(pattern, position):
            before, token, (name, closed, kind) = (
                pattern[position : match.start()],
                match[0],
                match.groups(),
            )
            position = match.end()
            text = token
            if token[0] == "'":  # a lone one is an apostrophe, as in l'{item}
                text, token = token.strip("'") or "'", "''" if token == "'" else token
            elif token == "}":
                depth -= 1
            elif depth % 2:
                depth, token, position = depth + 1, "{", match.start() + 1
            elif closed:
                self.arguments.add(name)
                text = token = f"{_SLOT}{name}{_SLOT}"
            elif kind:
                self.arguments.add(name)
                self._choosers[name] = kind
                depth, token = depth + 1, token.rstrip()  # ICU would show a space before `.00`
            elif doubled := re.compile(_I18NEXT).match(pattern, match.start()):
                self.arguments.add(doubled[1])
                text = token = f"{_SLOT}{doubled[1]}{_SLOT}"
                position = doubled.end()
            elif pattern.startswith("{{", match.start()):
                raise ExpressionError(
                    "of i18next's syntax, only a plain {{name}} is read, with no format or dots;"
                    " for a format, write {price, number, .00}"
                )
            else:
                raise ExpressionError(
                    "'{' starts an argument, such as {name} or {price, number, .00};"
                    " write '{' in quotes for the character"
                )
            if not 0 <= depth <= MESSAGE_NESTING:
                break
            plain += before, text
            quoted += before, token
        if depth:
            raise ExpressionError("the message's braces do not match, or are nested too deeply")
        return "".join(plain) + pattern[position:], "".join(quoted) + pattern[position:]

    def prepare(self, locale: str) -> Any:
        """ICU's formatter for the message, or None if it needs none."""
        if self._choosers and locale not in self._formats:
            try:
                from icu4py.messageformat import MessageFormat
            except ImportError:
                raise ExpressionError(
                    "plurals, selects and local numbers need ICU: pip install icu4py"
                ) from None
            try:
                self._formats = {locale: MessageFormat(self._pattern, locale)}
            except ValueError:
                raise ExpressionError(
                    "this is not valid MessageFormat; a plural is written"
                    " {count, plural, one {# coin} other {# coins}}, and needs its 'other'"
                ) from None
        return self._formats.get(locale)

    def parts(
        self, locale: str, arguments: Mapping[str, Any], as_text: Callable[[Any], str]
    ) -> list[str]:
        """The message's own runs, `Marked` as markup, and between them its arguments' text.

        There are none if the message, or the form that these arguments choose, is left empty.
        """
        if missing := self.arguments - arguments.keys():
            raise ExpressionError(f"it needs the argument '{min(missing)}'")
        text = self._plain
        if formatter := self.prepare(locale):
            values = {
                name: self._for_icu(name, kind, unwrap(arguments[name]), as_text)
                for name, kind in self._choosers.items()
            }
            try:
                text = formatter.format(values)
            except (RuntimeError, TypeError, ValueError, OverflowError) as error:
                raise ExpressionError(f"its arguments do not suit it ({error})") from None
        if not text.strip(_SLOT):
            return []
        texts = {name: as_text(arguments[name]) for name in self.arguments}
        return [
            texts.get(run, "") if place % 2 else Marked.of([(run, True)])
            for place, run in enumerate(text.split(_SLOT))
            if run
        ]

    @cached_property
    def _cases(self) -> set[str]:
        return set(re.findall(r"(?<!\w)(\w+)\s*\{", self._pattern))

    def _for_icu(self, name: str, kind: str, value: Any, as_text: Callable[[Any], str]) -> Any:
        """ICU takes only Python's own numbers, dates and text."""
        if hasattr(value, "dtype") and not value.shape:  # NumPy's
            value = (value.astype("M8[us]") if value.dtype.kind == "M" else value).item()
        if kind == "select":
            words = [str(value).lower() if isinstance(value, bool) else as_text(value)]
            if isinstance(value, Enum):
                words += str(value.value), value.name, str(value.name).lower()
            return next((word for word in words if word in self._cases), "other")
        if kind == "time" and isinstance(value, datetime.time):
            return datetime.datetime.combine(datetime.date.today(), value)
        if kind in ("date", "time"):
            if isinstance(value, datetime.date):
                return value
            raise ExpressionError(f"'{name}' must be a {kind}, not {describe(value)}")
        return checked_number(name, value)
