"""The `date_input` control."""

import re
from calendar import monthrange
from collections.abc import Mapping
from datetime import date, datetime, time
from typing import Any, NamedTuple

from grove_ui import Event, Prop, Widget, kinds
from grove_ui.authoring import native, part_name
from grove_ui.authoring.ranges import clamp
from grove_ui.authoring.typed import calendar_words, convert
from grove_ui.controls.editors.spelled import SpelledInput

# The year comes first, except between dots. 3/4/2030 is refused, since it may be March or April.
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[ T]+(\d.*))?")
_DAY_FIRST = re.compile(r"(\d\d?)\.(\d\d?)\.(\d{4})(?: +(\d.*))?")
_WEEKS = 6


def _date(raw: Any, folder: str = "") -> Any:
    raw = native(raw)
    if raw != raw:  # a data frame's missing date
        return None
    try:
        _moment(raw)
    except (ValueError, TypeError):
        raise kinds.refusal("a date such as 2030-12-31", raw) from None
    return raw


def _moment(value: Any) -> date | None:
    if not value or isinstance(value, date):
        return value or None
    return (datetime if len(value) > len("2030-12-31") else date).fromisoformat(value)


def _day(value: Any) -> date | None:
    moment = _moment(value)
    return moment.date() if isinstance(moment, datetime) else moment


def _days_on(day: date, days: int) -> date:
    return date.fromordinal(clamp(day.toordinal() + days, 1, date.max.toordinal()))


def _months_on(day: date, months: int) -> date:
    year, month = divmod(clamp(12 * day.year + day.month - 1 + months, 12, 12 * 9999 + 11), 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


DATE = kinds.Kind("date | null", _date, {"type": ["string", "null"]}, takes_text=True)


class CalendarDay(NamedTuple):
    number: int
    classes: str
    disabled: bool


class DateInput(SpelledInput, reusable=True):
    """A date, typed or picked from a calendar."""

    type = "date_input"
    part_roles = {"days": "grid", "day": "option"}
    look_names = {
        **SpelledInput.look_names, "days": (), "weekdays": (), "month": 1, "month_name": "",
        "year": 1, "turn": 0, "today": False, "rtl": False,
    }  # fmt: skip

    value = Prop(
        DATE, None, "A `date`, a `datetime`, or the ISO text of either. It keeps its form."
    )
    min = Prop(DATE, None, "The earliest day.")
    max = Prop(DATE, None, "The latest day.")
    first_weekday = Prop(
        kinds.optional(kinds.integer(0, 6)), None, "0 for Monday. By default, the locale's."
    )

    _current = date.min  # the day that keys act on, whose month is shown
    _first = date.min  # the day of the first cell

    def _allowed(self, day: date) -> date:
        allowed: date = clamp(day, _day(self.min), _day(self.max))
        return allowed

    def spell(self) -> str:
        moment = _moment(self.value)
        if not isinstance(moment, datetime):
            return moment.isoformat() if moment else ""
        return moment.isoformat(" ", "seconds")[:19].removesuffix(":00")

    def understand(self, text: str) -> Any:
        if found := _YEAR_FIRST.fullmatch(text.strip()):
            year, month, day, clock = found.groups()
        elif found := _DAY_FIRST.fullmatch(text.strip()):
            day, month, year, clock = found.groups()
        else:
            raise ValueError("expected a date such as 2030-12-31")
        typed = date(int(year), int(month), int(day))
        if typed != self._allowed(typed):
            raise ValueError("the date is out of range")
        hour = time.fromisoformat(re.sub(r"^\d:", r"0\g<0>", clock)) if clock else None
        return self._in_form(typed, hour)

    def _in_form(self, day: date, clock: time | None = None) -> Any:
        held, moment = _moment(self.value), day
        if isinstance(held, datetime):
            moment = datetime.combine(day, clock or held.time(), held.tzinfo)
        elif clock is not None:
            moment = datetime.combine(day, clock)
            moment = convert(moment, like=held) if held else moment
        return moment.isoformat() if isinstance(self.value, str) else moment

    def changed(self, name: str) -> None:
        if name in ("open", "value"):
            self._start_at_value()
        super().changed(name)

    def mounted(self) -> None:
        self._start_at_value()
        super().mounted()

    def _start_at_value(self) -> None:
        self._current = self._allowed(_day(self.value) or date.today())

    def restyled(self) -> None:
        self.publish(rtl=self.is_rtl)

    def sync(self) -> None:
        super().sync()
        if not self.open:
            return
        words, current, today = calendar_words(self.context.locale), self._current, date.today()
        start = words.first_weekday if self.first_weekday is None else self.first_weekday
        first = current.replace(day=1)
        self._first, chosen = _days_on(first, -((first.weekday() - start) % 7)), _day(self.value)
        cells = []
        for day in (_days_on(self._first, at) for at in range(7 * _WEEKS)):
            marks = {"outside": day.month != current.month, "today": day == today}
            marks |= {"chosen": day == chosen, "current": day == current}
            classes = " ".join(name for name, is_on in marks.items() if is_on)
            cells.append(CalendarDay(day.day, classes, day != self._allowed(day)))
        numbers = [(start + at) % 7 for at in range(7)]
        self.publish(
            days=tuple(cells), weekdays=tuple((n + 1, words.weekdays[n]) for n in numbers),
            month=current.month, month_name=words.months[current.month - 1], year=current.year,
            today=today == self._allowed(today),
        )  # fmt: skip
        self.request_refresh()

    def name_assigned(self, name: str, value: Any) -> None:
        if name == "turn":
            self._move_to(_months_on(self._current, value))
        elif name == "today":
            self._pick(date.today())
        else:
            super().name_assigned(name, value)

    def _move_to(self, day: date) -> None:
        self._current = self._allowed(day)
        self.sync()

    def _pick(self, day: date) -> None:
        self.close()
        if day != _day(self.value) and self.is_mounted:
            self.commit(self._in_form(day))

    @property
    def aria_focus(self) -> Widget | None:
        days = self.parts("day") if self.context.focused is self.part("days") else ()
        return next((day for day in days if "current" in day.classes), None)

    def describe(self, widget: Widget) -> Mapping[str, Any]:
        if part_name(widget) == "day":
            day = _days_on(self._first, self.parts("day").index(widget))
            month = calendar_words(self.context.locale).months[day.month - 1]
            return {"label": f"{day.day} {month} {day.year}", "selected": day == _day(self.value)}
        return {"expanded": self.open} if part_name(widget) == "button" else {}

    # The calendar lies in a modal, whose events do not bubble out.

    def refresh(self) -> None:
        if days := self.part("days"):
            self.listen(days, "click", self._click)
            self.listen(days, "navigate", self._navigate)
        if popup := self.part("popup"):
            self.listen(popup, "key", self._key)
            self.listen(popup, "page", self._page)
            self.listen(popup, "pad", self._pad)

    def _click(self, event: Event) -> None:
        if event.device not in ("mouse", "touch"):
            self._pick(self._current)
        elif (index := self.part_index("day", event)) is not None:
            self._pick(_days_on(self._first, index))

    def _navigate(self, event: Event) -> None:
        event.stop()
        self._move_to(_days_on(self._current, self.step_of(event, False) + 7 * int(event.dy)))

    def _page(self, event: Event) -> None:
        event.stop()
        self._move_to(_months_on(self._current, event.value))

    def _pad(self, event: Event) -> None:
        if event.button in ("lt", "rt"):
            event.stop()
            event.repeats = True
            self._move_to(_months_on(self._current, 12 if event.button == "rt" else -12))

    def _key(self, event: Event) -> None:
        if event.key in ("page_up", "page_down") and event.modifiers <= {"shift"}:
            months = (12 if event.modifiers else 1) * (1 if event.key == "page_down" else -1)
            self._move_to(_months_on(self._current, months))
        elif event.key in ("home", "end"):
            column = (self._current - self._first).days % 7
            self._move_to(_days_on(self._current, 6 * (event.key == "end") - column))
        else:
            return
        event.stop()
