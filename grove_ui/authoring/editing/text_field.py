"""A field whose `value` is the very text that is typed."""

from typing import Any, SupportsFloat

from grove_ui import limits
from grove_ui.authoring.editing.field import Entry, Field
from grove_ui.authoring.editing.strings import PATTERN, clean, matches
from grove_ui.core.prop import Prop
from grove_ui.core.subjects import binding_of
from grove_ui.core.tree import Element
from grove_ui.style.kinds import TEXT, Read, Written, integer, optional

_LENGTH = integer(0, limits.TEXT_LENGTH)


class _Value(Prop[Read, Written]):
    def store(self, element: Element, value: Any) -> None:
        field = element.behaviour
        if value != field.typed_text:  # which is clean already, and may be long
            value = clean(value, field.is_multiline)
        super().store(element, value)


class SecretProp(Prop[Read, Written]):
    """A flag that masks a text field. If a reload turns it off, what was typed is dropped.

    A reload can only guess which field is which, and a wrong guess must show no secret.
    """

    def store(self, element: Element, value: Any) -> None:
        is_revealed = element.props.get(self.name) and not value
        if is_revealed and element.is_built and element.tree.is_reloading:
            if binding_of(element) is None:  # a bound value is the program's, and stays
                element.behaviour.value = element.template.props.get("value", "")
            element.subject_changed()
        super().store(element, value)


class TextField(Field):
    """A field whose `value` is the very text that is typed."""

    value: Prop[str, str | SupportsFloat | None] = _Value(TEXT, "", "The text.")
    max_length = Prop(optional(_LENGTH), None, "The most characters that can be entered.")
    min_length = Prop(_LENGTH, 0, "With fewer characters, but some, it is invalid.")
    pattern = Prop(PATTERN, "", "A regular expression that a valid text matches whole.")
    allow = Prop(PATTERN, "", "A regular expression for the characters that can be entered.")

    def text_of_value(self) -> str:
        text: str = self._element.props.get("value", "")
        return text

    def take_text(self, text: str, entry: Entry) -> None:
        if self.offer(text, entry).is_corrected:
            self.drop_entry()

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
