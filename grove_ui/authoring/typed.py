"""The types of the program's places, for controls that write to them."""

from grove_ui.bindings.calendars import calendar_words
from grove_ui.model.converting import convert
from grove_ui.model.location import Location, StandIn
from grove_ui.model.number_text import is_numeric, read_number

__all__ = ["Location", "StandIn", "calendar_words", "convert", "is_numeric", "read_number"]
