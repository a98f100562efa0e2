"""The track sizing algorithm (CSS Grid, 11.3 to 11.8), for one axis."""

from collections.abc import Sequence
from itertools import groupby
from math import inf
from typing import NamedTuple

from grove_ui.layout.metrics import EPSILON, pixels
from grove_ui.layout.style import FitContent, Fr, Track

# The steps of 11.5, each of which raises some tracks to fit one kind of contribution.
_MINIMUMS, _CONTENT_MINIMUMS, _MAX_CONTENT_MINIMUMS, _MAXIMUMS, _MAX_CONTENT_MAXIMUMS = range(5)


class Sizing:
    """A track being sized. `low` and `high` are its keywords, or "" where it has a length."""

    __slots__ = ("base", "cap", "flex", "growable", "high", "limit", "low")

    def __init__(self, track: Track, room: float | None) -> None:
        low, high = track
        base = pixels(low, room)
        self.base = base or 0.0
        self.low = "" if base is not None else low if isinstance(low, str) else "auto"
        self.limit = self.cap = inf  # the growth limit, and the argument of `fit-content`
        self.flex: float | None = None
        self.growable = False
        if isinstance(high, Fr):
            self.high, self.flex = "", high.value
        elif isinstance(high, FitContent):
            cap = pixels(high.value, room)
            self.high, self.cap = "max-content", inf if cap is None else cap
        elif (limit := pixels(high, room)) is not None:
            self.high, self.limit = "", max(limit, self.base)
        else:
            self.high = high if isinstance(high, str) else "auto"


class Demand(NamedTuple):
    """What an item asks of the tracks that it spans, margins included."""

    tracks: Sequence[Sizing]
    minimum: float
    min_content: float
    max_content: float
    flexible: bool  # one of the tracks is


def total(tracks: Sequence[Sizing], gap: float) -> float:
    size = -gap
    for track in tracks:
        size += track.base + gap
    return size if tracks else 0.0


def fit_items(tracks: Sequence[Sizing], demands: Sequence[Demand], gap: float) -> None:
    """Raise intrinsic tracks to hold their items (11.5)."""
    spanning: list[Demand] = []
    flexible: list[Demand] = []
    for demand in demands:
        if len(demand.tracks) == 1 and not demand.flexible:
            _fit_one(demand)
        else:
            (flexible if demand.flexible else spanning).append(demand)
    for track in tracks:
        if track.limit < track.base:
            track.limit = track.base
    spanning.sort(key=_span)
    for _, same_span in groupby(spanning, _span):
        group = list(same_span)
        for step in range(5):
            _fit_group(group, step, gap)
    if all(len(demand.tracks) == 1 for demand in flexible):
        for demand in flexible:
            _fit_one(demand)
    else:
        for step in (_MINIMUMS, _CONTENT_MINIMUMS, _MAX_CONTENT_MINIMUMS):
            _fit_group(flexible, step, gap)
    for track in tracks:
        if track.limit == inf or track.limit < track.base:
            track.limit = track.base


def _span(demand: Demand) -> int:
    return len(demand.tracks)


def _fit_one(demand: Demand) -> None:
    (track,), minimum, min_content, max_content, _ = demand
    low, high = track.low, track.high
    if low:
        base = minimum if low == "auto" else min_content if low == "min-content" else max_content
        if base > track.base:
            track.base = base
    if high:
        limit = min_content if high == "min-content" else min(max_content, track.cap)
        if track.limit == inf or limit > track.limit:
            track.limit = limit


def _is_raised(track: Sizing, step: int) -> bool:
    if step == _MINIMUMS:
        return bool(track.low)
    if step == _CONTENT_MINIMUMS:
        return track.low in ("min-content", "max-content")
    if step == _MAX_CONTENT_MINIMUMS:
        return track.low == "max-content"
    return bool(track.high) if step == _MAXIMUMS else track.high in ("auto", "max-content")


def _size(track: Sizing, step: int) -> float:
    return track.base if step < _MAXIMUMS or track.limit == inf else track.limit


def _fit_group(demands: Sequence[Demand], step: int, gap: float) -> None:
    """Distribute extra space across spanned tracks (11.5.1)."""
    planned: dict[Sizing, float] = {}
    for demand in demands:
        raised = [
            track
            for track in demand.tracks
            if _is_raised(track, step) and (track.flex is not None or not demand.flexible)
        ]
        if not raised:
            continue
        wanted = demand.min_content
        if step == _MINIMUMS:
            wanted = demand.minimum
        elif step in (_MAX_CONTENT_MINIMUMS, _MAX_CONTENT_MAXIMUMS):
            wanted = demand.max_content
        extra = wanted - sum(_size(track, step) + gap for track in demand.tracks) + gap
        for track, increase in _increases(raised, max(extra, 0.0), step).items():
            planned[track] = max(planned.get(track, 0.0), increase)
    for track, increase in planned.items():
        if step < _MAXIMUMS:
            track.base += increase
            track.limit = max(track.limit, track.base)
        else:
            track.growable = step == _MAXIMUMS and track.limit == inf
            track.limit = _size(track, step) + increase


def _increases(tracks: list[Sizing], extra: float, step: int) -> dict[Sizing, float]:
    increases = dict.fromkeys(tracks, 0.0)
    flex = sum(track.flex or 0.0 for track in tracks)
    if flex > 0:
        return {track: extra * (track.flex or 0.0) / flex for track in tracks}
    if step < _MAXIMUMS:
        extra = share_out(increases, {track: track.limit - track.base for track in tracks}, extra)
        keywords = ("auto", "max-content") + (("min-content",) * (step != _MAX_CONTENT_MINIMUMS))
        beyond = [track for track in tracks if track.high in keywords] or tracks
        share_out(increases, dict.fromkeys(beyond, inf), extra)
    else:
        room = {track: max(track.cap - _size(track, step), 0.0) for track in tracks}
        open_ended = {t: room[t] for t in tracks if t.limit == inf or t.growable}
        extra = share_out(increases, open_ended, extra)
        share_out(increases, {track: room[track] - increases[track] for track in tracks}, extra)
    return increases


def share_out(increases: dict[Sizing, float], room: dict[Sizing, float], extra: float) -> float:
    """Add equal shares of `extra` to these tracks, each up to its room. Returns what is left."""
    left = len(room)
    for track in sorted(room, key=room.__getitem__):
        share = min(extra / left, room[track])
        increases[track] += share
        extra -= share
        left -= 1
    return extra


def maximize(tracks: Sequence[Sizing], gap: float, room: float | None) -> None:
    """Grow tracks towards their limits (11.6)."""
    wants = {track: track.limit - track.base for track in tracks if track.limit > track.base}
    if wants:
        increases = dict.fromkeys(wants, 0.0)
        free = sum(wants.values()) if room is None else room - total(tracks, gap)
        if free > 0:
            share_out(increases, wants, free)
            for track, increase in increases.items():
                track.base += increase


def _fraction(tracks: Sequence[Sizing], gap: float, room: float) -> float:
    """The size of `1fr` that makes these tracks fill the room (11.7.1)."""
    room -= gap * (len(tracks) - 1)
    flexible = []
    factors = 0.0
    for track in tracks:
        if track.flex:
            flexible.append((track.base / track.flex, track.flex, track.base))
            factors += track.flex
        else:
            room -= track.base
    for needed, factor, base in sorted(flexible, reverse=True):
        if needed <= room / max(factors, 1.0):
            return room / max(factors, 1.0)
        room -= base
        factors -= factor
    return 0.0


def expand_flexible(
    tracks: Sequence[Sizing], demands: Sequence[Demand], gap: float, room: float | None
) -> None:
    """Size `fr` tracks, to the room or else to their content (11.7)."""
    flexible = [(track, track.flex) for track in tracks if track.flex is not None]
    if not flexible:
        return
    if room is not None:
        fraction = _fraction(tracks, gap, room)
    else:
        fraction = max(track.base / max(flex, 1.0) for track, flex in flexible)
        for demand in demands:
            if demand.flexible:
                fraction = max(fraction, _fraction(demand.tracks, gap, demand.max_content))
    for track, flex in flexible:
        track.base = max(track.base, fraction * flex)


def stretch_auto(tracks: Sequence[Sizing], gap: float, room: float) -> None:
    """Give what is left to the `auto` tracks (11.8)."""
    automatic = [track for track in tracks if track.high == "auto"]
    if automatic and (free := room - total(tracks, gap)) > EPSILON:
        for track in automatic:
            track.base += free / len(automatic)
