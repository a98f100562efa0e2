"""A field whose `value` is the very text that is typed."""

from typing import Any

from grove_ui import limits
from grove_ui.controls.field import Entry, Field
from grove_ui.controls.strings import PATTERN, clean, matches
from grove_ui.core.prop import Prop
from grove_ui.style.kinds import TEXT, integer, optional

_LENGTH = integer(0, limits.TEXT_LENGTH)


class _Value(Prop):
    def store(self, widget: Any, value: Any) -> None:
        if value != widget.typed_text:  # which is clean already, and may be long
            value = clean(value, widget.is_multiline)
        super().store(widget, value)


class TextField(Field):
    value = _Value(TEXT, "", "The text.")
    max_length = Prop(optional(_LENGTH), None, "The most characters that can be entered.")
    min_length = Prop(_LENGTH, 0, "With fewer characters, but some, it is invalid.")
    pattern = Prop(PATTERN, "", "A regular expression that a valid text matches whole.")
    allow = Prop(PATTERN, "", "A regular expression for the characters that can be entered.")

    def text_of_value(self) -> str:
        text: str = self.own_props.get("value", "")
        return text

    def take_text(self, text: str, entry: Entry) -> None:
        if self.offer(text, entry).is_corrected:
            self._entry = None

    def admitted(self, text: str) -> str:
        if not self.allow:
            return text
        refused = (character for character in set(text) if not matches(self.allow, character))
        return text.translate(dict.fromkeys(map(ord, refused)))

    def approves(self, text: str) -> bool:
        if len(text) < self.min_length or (
            self.max_length is not None and len(text) > self.capacity
        ):
            return False
        return not self.pattern or matches(self.pattern, text)

    @property
    def capacity(self) -> int:
        if self.max_length is not None:
            return int(self.max_length)
        return limits.TEXT_LENGTH if self.is_multiline else super().capacity
