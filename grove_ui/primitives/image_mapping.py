"""An array of numbers as a picture, by way of a colour map."""

import math
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grove_ui.scene.atlas import Pixels
from grove_ui.scene.live_pictures import LiveBitmap
from grove_ui.scene.pixels import check_size, premultiplied
from grove_ui.style.color_tables import Colormap, ValueRange, colors_of


class MappedBitmap(LiveBitmap):
    """One image's own, so that it keeps its texture when it is given another array or range."""

    def __init__(self, source: Any, colormap: Colormap, value_range: ValueRange | None) -> None:
        self._given, self._mapping = source, (colormap, value_range)
        self.shown_range = 0.0, 1.0
        super().__init__(_checked(source))

    def show(self, source: Any, colormap: Colormap, value_range: ValueRange | None) -> None:
        old, self._given, self._mapping = self._mapping, source, (colormap, value_range)
        if self.differs(thoroughly=True) or old != self._mapping:
            self.catch_up()

    def differs(self, thoroughly: bool = False) -> bool:
        self.source = _checked(self._given)  # rows in lists, or a data frame, are read anew
        return self.source.dtype != self._seen.dtype or super().differs(thoroughly)

    def catch_up(self) -> bool:
        before = self.shown_range
        return super().catch_up() or self.shown_range != before  # a colour bar has to follow

    def pixels_of(self, source: Any) -> Pixels:
        colormap, given = self._mapping
        values = source if source.dtype in (np.float32, np.float64) else source.astype(float)
        if hasattr(values, "mask"):  # other arrays need not wait for `numpy.ma` to be imported
            values = np.ma.filled(values, math.nan)
        table = np.zeros(257, np.uint32)  # the last is for NaN
        table[:256] = premultiplied(colors_of(colormap)[None]).view(np.uint32).ravel()
        with np.errstate(all="ignore"):
            self.shown_range = low, high = _fitted(values, *given or (None, None))
            places = values - low
            places *= 256 / (high - low)
            np.fmin(places.clip(0, 255, out=places), 256, out=places)
        colors: NDArray[np.uint32] = table.take(places.astype(np.intp, "C"))
        return colors.view(np.uint8).reshape(*values.shape, 4)


def _checked(source: Any) -> NDArray[Any]:
    array: NDArray[Any] | None = None
    with suppress(TypeError, ValueError):
        if isinstance(source, list):
            array = np.array(source, float)
        elif hasattr(source, "__array__"):
            array = np.asanyarray(source)
            if array.dtype == object and hasattr(type(source), "iloc"):  # pandas' nullable numbers
                array = source.to_numpy(float, na_value=math.nan)
    if array is None or array.ndim != 2 or array.dtype.kind not in "biuf":
        found = "" if array is None else f", not {array.shape} of {array.dtype}"
        raise ValueError(f"a colormap needs a 2D array of numbers, or equal rows of them{found}")
    if not array.size:  # as when a filter leaves nothing
        return np.full((1, 1), math.nan)
    check_size(*array.shape[::-1])
    return array


def _fitted(values: NDArray[Any], low: float | None, high: float | None) -> tuple[float, float]:
    """An end that is None comes from the finite values. The two always differ."""
    if low is None or high is None:
        least, most = float(np.fmin.reduce(values, None)), float(np.fmax.reduce(values, None))
        if not math.isfinite(least + most):
            finite = values[np.isfinite(values)]
            least, most = (float(finite.min()), float(finite.max())) if finite.size else (0.0, 1.0)
        if low is None:
            low = least if high is None else min(least, high - (least >= high))
        if high is None:
            high = max(most, low + (most <= low and low != least))
    room = (abs(low) / 10 or 1.0) * (low == high)
    return low - room, high + room
