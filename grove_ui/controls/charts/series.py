"""What a plot's `series` may say."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from grove_ui import kinds
from grove_ui.authoring import native, row_labels, unknown_key, unwrap

MOST_SERIES = 256
LONGEST_RANGE = 100_000  # unless it is an x with as many values of y
PALETTE = tuple(f"$series_{number}" for number in range(1, 9))


class Series(NamedTuple):
    y: Any = ()
    x: Any = None  # None counts from 0
    label: str = ""
    kind: str = "line"
    axis: str = "y"
    color: Any = None  # None takes the next of the palette
    opacity: float = 1.0
    width: float | None = None
    dash: tuple[float, ...] = ()
    marker: str | None = None
    size: float | None = None
    visible: bool = True
    bins: int | None = None  # None unless it is a histogram, which is bars; 0 chooses how many

    @property
    def legend_entry(self) -> dict[str, Any]:
        shape = "dashed" if self.dash and self.kind in ("line", "steps") else self.kind
        marker = self.marker or ("circle" if self.kind == "scatter" else None)
        return {"label": self.label, "color": self.color, "shape": shape, "marker": marker}


def _data(raw: Any, folder: str) -> Any:
    data = unwrap(raw)
    if data is None:
        return None
    is_listed = hasattr(data, "__len__") and hasattr(data, "__getitem__")
    if isinstance(data, str | bytes | Mapping) or not is_listed or getattr(data, "ndim", 1) == 0:
        advice = ""
        if isinstance(data, str) and data:
            advice = f"; did you mean ${{{data[:50]}}} or ${{frame.{data[:50]}}}?"
        elif isinstance(data, Mapping):
            advice = "; write x: ${keys(mapping)} and y: ${values(mapping)}"
        raise kinds.refusal("a list, an array or a column of a data frame", data, advice)
    if hasattr(type(data), "columns"):
        raise ValueError("expected one column, as in ${frame.price}, and not a whole data frame")
    return data


def _color(raw: Any, folder: str) -> Any:
    """A token is kept as it is, so that it follows the theme."""
    if isinstance(raw, str) and raw.startswith("$"):
        return raw
    channels = (round(255 * channel) for channel in kinds.COLOR.parse(unwrap(raw), folder))
    return "#" + bytes(channels).hex()


def _dash(raw: Any, folder: str) -> tuple[float, ...]:
    if raw is None or isinstance(native(raw), bool):
        return (6.0, 4.0) if raw else ()
    lengths = raw.replace(",", " ").split() if isinstance(raw, str) else raw
    if not (hasattr(lengths, "__len__") and 0 < len(lengths) <= 8):
        raise kinds.refusal("true, or the lengths of a dash and a gap, such as [6, 4]", raw)
    return tuple(float(kinds.number(1, 1000).parse(length, folder)) for length in lengths)


_DATA = kinds.Kind("data", _data, {"type": ["array", "null"]})
_KINDS = {
    "y": _DATA,
    "x": _DATA,
    "label": kinds.TEXT,
    "kind": kinds.choice("line", "area", "steps", "scatter", "bars", "histogram"),
    "bins": kinds.optional(kinds.integer(1, 10_000)),
    "axis": kinds.choice("y", "y2"),
    "color": kinds.optional(kinds.Kind("color", _color, kinds.COLOR.schema)),
    "opacity": kinds.number(0, 1),
    "width": kinds.optional(kinds.number(0, 32)),
    "dash": kinds.Kind("dash", _dash, {"type": ["boolean", "array", "null"]}),
    "marker": kinds.optional(kinds.choice("circle", "square", "diamond", "triangle", "cross")),
    "size": kinds.optional(kinds.number(1, 64)),
    "visible": kinds.BOOLEAN,
}
# What Matplotlib and Plotly call them.
_ELSEWHERE = {
    "alpha": "opacity", "linestyle": "dash", "linewidth": "width", "markersize": "size",
    "name": "label", "type": "kind", "data": "y", "values": "y",
}  # fmt: skip


def _one(raw: Any, place: int, folder: str) -> Series:
    raw = unwrap(raw)
    if not isinstance(raw, Mapping):
        raise kinds.refusal('a mapping for each series, such as {y: "${values}"}', raw)
    given = {}
    for key in raw:
        if key not in _KINDS:
            advice = f"; did you mean '{_ELSEWHERE[key]}'?" if key in _ELSEWHERE else ""
            raise ValueError(unknown_key(key, _KINDS, " in a series") + advice)
        try:
            given[key] = _KINDS[key].parse(raw[key], folder)
        except ValueError as error:
            raise ValueError(f"the {key} of series {place + 1}: {error}") from None
    if given.get("kind") == "histogram":
        if ("x" in given) == ("y" in given):
            raise ValueError(f"series {place + 1} is a histogram: give it only an 'x' to count")
        counted, bins = given.get("x", given.get("y")), given.get("bins") or 0
        given |= {"kind": "bars", "bins": bins, "x": () if counted is None else counted, "y": ()}
    elif "y" not in given:
        raise ValueError(f"series {place + 1} needs a 'y'")
    elif given.get("bins"):
        raise ValueError(f"series {place + 1} has 'bins', so it needs 'kind: histogram'")
    elif given.get("x") is None:
        given["x"] = row_labels(given["y"])
    if given["y"] is None:
        given["y"] = ()
    _check_ranges(given, place)
    if given.get("color") is None:
        given["color"] = PALETTE[place % len(PALETTE)]
    return Series(**given)


def _check_ranges(given: dict[str, Any], place: int) -> None:
    """A layout can make a range of any length for nothing, but its copy here takes memory."""
    for key in ("y", "x"):
        most = max(LONGEST_RANGE, len(given["y"])) if key == "x" else LONGEST_RANGE
        if isinstance(given.get(key), range) and given[key][most:]:
            raise ValueError(
                f"the {key} of series {place + 1} is a range of over {most:,}; give it an array"
            )


def read_series(listed: Any) -> list[Series]:
    if len(listed) > MOST_SERIES:
        raise ValueError(f"a plot has at most {MOST_SERIES} series")
    return [_one(each, place, "") for place, each in enumerate(listed)]


def entries_of(listed: Any) -> list[Any]:
    """Each mapping, key and value, to tell by identity whether the program has edited any."""
    entries = []
    for each in map(unwrap, listed):
        entries.append(each)
        if isinstance(each, dict | Mapping):
            entries += [*each, *map(each.__getitem__, each)]
            if "y" in each and hasattr(type(each["y"]), "iloc"):  # a longer Series has a new index
                entries.append(each["y"].index)
    return entries


def _series(raw: Any, folder: str) -> Any:
    listed = kinds.LIST.parse(unwrap(raw), folder)
    read_series(listed)
    return listed  # by reference, so that edits in place are seen


_SCHEMA = {
    "type": ["object", "string"],
    "properties": {
        key: {"anyOf": [kind.schema, {"type": "string"}]} for key, kind in _KINDS.items()
    },
    "additionalProperties": False,
}
SERIES = kinds.Kind("list of series", _series, {"type": ["array", "null"], "items": _SCHEMA})
