"""A grid's columns, or its rows: their tracks, sizes and positions."""

from collections.abc import Mapping, Sequence
from math import inf

from grove_ui.layout.alignment import distribute
from grove_ui.layout.grid_placement import Cells, Explicit, Span, resolve
from grove_ui.layout.grid_tracks import (
    Demand,
    Sizing,
    expand_flexible,
    fit_items,
    maximize,
    stretch_auto,
    total,
)
from grove_ui.layout.metrics import Metrics, spacing
from grove_ui.layout.style import AUTO_TRACK, FitContent, Fr, Percent, Placement, Track


class Axis:
    """Empty `auto-fit` tracks are left out, so `spans` count only the tracks that remain."""

    __slots__ = (
        "before", "content", "distinct", "ends", "explicit", "flip", "gap", "gap_length", "lines",
        "spans", "starts", "templates", "tracks",
    )  # fmt: skip

    def __init__(
        self,
        explicit: Explicit,
        implicit: Sequence[Track],
        cells: Cells,
        gap: float | Percent,
        content: str,
    ) -> None:
        self.gap_length, self.content = gap, content
        self.before, self.explicit = cells.before, len(explicit.tracks)
        implicit = implicit or (AUTO_TRACK,)
        after = cells.total - self.before - self.explicit
        templates = [implicit[n % len(implicit)] for n in range(-self.before, 0)]
        templates += explicit.tracks
        templates += [implicit[n % len(implicit)] for n in range(after)]
        del templates[cells.total :]
        self.spans, self.distinct = cells.spans, cells.distinct
        self.lines: Sequence[int] = range(cells.total + 1)  # each line's number among those kept
        if explicit.collapsible:
            empty = {number + self.before for number in explicit.collapsible}
            for span in cells.distinct:
                empty.difference_update(range(*span))
            self.lines = lines = [0]
            for number in range(cells.total):
                lines.append(lines[-1] + (number not in empty))
            templates = [track for number, track in enumerate(templates) if number not in empty]
            kept = {span: (lines[span[0]], lines[span[1]]) for span in cells.distinct}
            self.spans, self.distinct = [*map(kept.__getitem__, cells.spans)], {*kept.values()}
        self.templates = templates

    def restart(self, room: float | None) -> None:
        """Start sizing afresh in this room."""
        self.gap = spacing(self.gap_length, room)
        self.tracks = [Sizing(track, room) for track in self.templates]

    def intrinsic(self, room: float | None) -> dict[Span, list[Sizing]]:
        """The tracks of each span that has one whose size depends on its items."""
        tracks = self.tracks
        depends = [
            each.low or each.high or (room is None and each.flex is not None) for each in tracks
        ]
        return {
            (start, end): tracks[start:end]
            for start, end in self.distinct
            if depends[start] or any(depends[start:end])
        }

    def between(self, start: int, end: int) -> list[Sizing]:
        return self.tracks[start:end]

    def follows_room(self) -> bool:
        """Whether a size found from the content changes the tracks once it is known."""
        return isinstance(self.gap_length, Percent) or any(
            isinstance(low, Percent)
            or isinstance(high, (Percent, Fr))
            or (isinstance(high, FitContent) and isinstance(high.value, Percent))
            for low, high in self.templates
        )

    def fixed_size(self, tracks: Sequence[Sizing]) -> float | None:
        """The most that these tracks can come to, if they all have a length as their limit."""
        size = -self.gap
        for track in tracks:
            if track.high or track.flex is not None:
                return None
            size += track.limit + self.gap
        return size

    def demand(
        self, tracks: Sequence[Sizing], m: Metrics, across: bool, low: float, high: float,
        shim: float = 0.0,
    ) -> Demand:  # fmt: skip
        """An item's demand, from its min-content and max-content sizes (CSS Grid, 6.6)."""
        style = m.style
        if across:
            size, least, margins, edges = m.width, m.min_width, m.margin_x, m.edge_x
            automatic = style.min_width is None
        else:
            size, least, margins, edges = m.height, m.min_height, m.margin_y + shim, m.edge_y
            automatic = style.min_height is None
        flexible = has_auto = False
        for track in tracks:
            flexible = flexible or track.flex is not None
            has_auto = has_auto or track.low == "auto"
        minimum = low
        if size is None:
            if not (automatic and has_auto and style.overflow == "visible") or (
                flexible and len(tracks) > 1
            ):
                minimum = least
            elif (most := self.fixed_size(tracks)) is not None:
                minimum = min(low, max(most - margins, edges))
        return Demand(
            tracks,
            max(minimum + margins, 0.0),
            max(low + margins, 0.0),
            max(high + margins, 0.0),
            flexible,
        )

    def size(self, demands: Sequence[Demand], room: float | None, least: float) -> float:
        """Size the tracks, stretching them to `least`. Returns their min-content size."""
        tracks, gap = self.tracks, self.gap
        fit_items(tracks, demands, gap)
        narrowest = total(tracks, gap)
        maximize(tracks, gap, room)
        expand_flexible(tracks, demands, gap, room)
        if self.content in ("normal", "stretch"):
            stretch_auto(tracks, gap, least)
        return narrowest

    @property
    def extent(self) -> float:
        return total(self.tracks, self.gap)

    def position(self, origin: float, room: float, flip: bool) -> None:
        """Find where each track starts and ends. If flipped, `starts` are right edges."""
        free = 0.0 if room == inf else room - self.extent
        at, between = distribute(self.content, free, len(self.tracks), False, False)
        self.flip = flip
        self.starts: list[float] = []
        self.ends: list[float] = []
        for track in self.tracks:
            self.starts.append(origin + room - at if flip else origin + at)
            at += track.base
            self.ends.append(origin + room - at if flip else origin + at)
            at += self.gap + between
        if not self.tracks:  # a grid with no tracks still has one line
            self.starts = self.ends = [origin + room - at if flip else origin + at]

    def box(self, start: int, end: int) -> tuple[float, float]:
        """The left or top of the area between two lines, and its size."""
        first, last = self.starts[start], self.ends[end - 1]
        return (last, first - last) if self.flip else (first, last - first)

    def boxes(self) -> dict[Span, tuple[float, float]]:
        return {span: self.box(*span) for span in self.distinct}

    def area(
        self, start: Placement, end: Placement, names: Mapping[str, int], origin: float, size: float
    ) -> tuple[float, float]:
        """An absolute child's containing block. The padding box stands in for missing lines."""
        first = last = None
        line, span = resolve(start, end, self.explicit, names)
        if line is not None:
            first = None if start is None else line
            last = None if end is None else line + span
        near, far = (origin + size, origin) if self.flip else (origin, origin + size)
        if first is not None and 0 <= first + self.before < len(self.lines):
            number = self.lines[first + self.before]
            near = self.starts[number] if number < len(self.starts) else self.ends[-1]
        if last is not None and 0 <= last + self.before < len(self.lines):
            number = self.lines[last + self.before]
            far = self.ends[number - 1] if number else self.starts[0]
        if self.flip:
            return min(near, far), max(near - far, 0.0)
        return near, max(far - near, 0.0)
