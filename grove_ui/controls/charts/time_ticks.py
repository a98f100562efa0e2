"""Ticks for dates and times. Those are seconds since 1970, and a zone of None is the system's."""

from __future__ import annotations

import math
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta, tzinfo

from grove_ui.controls.charts.ticks import Tick, round_step

MINUTE, HOUR, DAY = 60, 3600, 86_400
MONTH, YEAR = 30.4 * DAY, 365.25 * DAY
EARLIEST, LATEST = -62_135_000_000.0, 253_402_000_000.0  # within the years 1 to 9999

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_STEPS = (
    *(unit * count for unit in (1, MINUTE) for count in (1, 2, 5, 10, 15, 30)),
    *(HOUR * count for count in (1, 2, 3, 6, 12)),
    *(DAY * count for count in (1, 2, 7, 14)),
    *(MONTH * count for count in (1, 2, 3, 6)),
)
# For steps from each length up: a tick's label and its context, in English and then in numbers.
_FORMS = (
    (YEAR, ("{year}", ""), ("{year}", "")),
    (MONTH, ("{name}", "{year}"), ("{year}-%m", "")),
    (DAY, ("{day} {name}", "{year}"), ("%m-%d", "{year}")),
    (MINUTE, ("%H:%M", "{day} {name} {year}"), ("%H:%M", "{year}-%m-%d")),
    (0, ("%H:%M:%S", "{day} {name} {year}"), ("%H:%M:%S", "{year}-%m-%d")),
)
_MONTHS = "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"


def moment_at(seconds: float, zone: tzinfo | None) -> datetime:
    moment = _EPOCH + timedelta(seconds=min(max(seconds, EARLIEST), LATEST))
    try:
        return moment.astimezone(zone)
    except (OSError, OverflowError):  # Windows has no local time before 1970
        return moment


def time_ticks(
    low: float, high: float, most: float, zone: tzinfo | None, is_english: bool
) -> list[Tick]:
    least = (high - low) / most
    if least <= 0.5:
        step = round_step(max(least, 1e-6))
    else:
        step = next((each for each in _STEPS if each >= least), 0) or YEAR * math.ceil(
            round_step(least / YEAR)
        )
    label, context = _forms(step, is_english)
    ticks, last = [], ""
    for at in _by_clock(low, high, step, zone) if step <= HOUR else _by_date(low, high, step, zone):
        if low <= at <= high:
            moment = moment_at(at + min(step, 1) / 50, zone)  # or rounding could leave it short
            said = _written(moment, context)
            text = _written(moment, label) + _fraction(moment, step)
            ticks.append(Tick(at, text, said * (said != last)))
            last = said
    return ticks


def _by_clock(low: float, high: float, step: float, zone: tzinfo | None) -> Iterator[float]:
    offset = (moment_at(low, zone).utcoffset() or timedelta()).total_seconds()
    for count in range(math.ceil((low + offset) / step), math.floor((high + offset) / step) + 1):
        yield count * step - offset


def _by_date(low: float, high: float, step: float, zone: tzinfo | None) -> Iterator[float]:
    """Days and months differ in length, so these are counted as a calendar on the wall has them."""
    first, last = moment_at(low, zone), moment_at(high, zone)
    if step >= MONTH:
        each = round(step / YEAR) * 12 if step >= YEAR else round(step / MONTH)
        start, end = (12 * moment.year + moment.month - 1 for moment in (first, last))
        months = range(-(-start // each) * each, end + 1, each)
        moments = [datetime(count // 12, count % 12 + 1, 1) for count in months]
    else:
        days = map(datetime.fromordinal, range(first.toordinal(), last.toordinal() + 1))
        hours = range(0, 24, min(24, round(step / HOUR)))
        stride = max(1, round(step / DAY))  # counted from a Monday, so that weeks start on one
        moments = [
            day.replace(hour=hour)
            for day in days
            if (day.toordinal() - 1) % stride == 0
            for hour in hours
        ]
    for moment in moments:
        try:
            at = moment.replace(tzinfo=zone).timestamp()
        except (OSError, OverflowError, ValueError):
            at = moment.replace(tzinfo=UTC).timestamp()
        if step >= DAY or moment_at(at, zone).hour == moment.hour:  # the clocks may skip an hour
            yield at


def _forms(step: float, is_english: bool) -> tuple[str, str]:
    return next(english if is_english else other for at, english, other in _FORMS if step >= at)


def _written(moment: datetime, form: str) -> str:
    name = _MONTHS[moment.month - 1]
    return moment.strftime(form.format(year=moment.year, day=moment.day, name=name))


def _fraction(moment: datetime, step: float) -> str:
    digits = min(6, -math.floor(math.log10(step) + 1e-9))
    return f".{moment.microsecond:06}"[: digits + 1] if digits > 0 else ""


def time_text(seconds: float, resolution: float, zone: tzinfo | None, is_english: bool) -> str:
    """A moment in full, less what is zero or far finer than `resolution`."""
    moment = moment_at(seconds, zone)
    text = _written(moment, _forms(0, is_english)[1])
    fraction = _fraction(moment, resolution / 10).rstrip("0").rstrip(".")
    if fraction or (moment.second and resolution < 10 * MINUTE):
        return f"{text} {moment:%H:%M:%S}{fraction}"
    return f"{text} {moment:%H:%M}" if moment.hour or moment.minute or resolution < MINUTE else text
