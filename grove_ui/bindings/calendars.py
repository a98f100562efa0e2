"""What a locale calls its months and days."""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple


class CalendarWords(NamedTuple):
    months: tuple[str, ...]
    weekdays: tuple[str, ...]  # short, from Monday
    first_weekday: int


_ENGLISH = CalendarWords(
    ("January", "February", "March", "April", "May", "June", "July", "August", "September",
     "October", "November", "December"),
    ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"),
    0,
)  # fmt: skip


@lru_cache(16)
def calendar_words(locale: str) -> CalendarWords:
    """In English, with weeks from Monday, unless the `i18n` extra knows the locale."""
    if locale != "en":  # which names no country, and is not worth Babel's import
        with suppress(Exception):
            from babel import Locale

            known = Locale.parse(locale, sep="-")
            months, days = known.months["stand-alone"]["wide"], known.days["stand-alone"]["short"]
            return CalendarWords(
                tuple(months[n] for n in range(1, 13)),
                tuple(days[n] for n in range(7)),
                known.first_week_day,
            )
    return _ENGLISH
