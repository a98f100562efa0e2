"""Counts values in bins of equal width, for a histogram."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from grove_ui.controls.charts.samples import Floats, Samples
from grove_ui.controls.charts.ticks import round_step

_MOST_CHOSEN = 80  # bins, where the series does not say how many


class Bins(NamedTuple):
    centres: Floats
    counts: Floats
    width: float


def binned(samples: Samples, count: int, is_of_names: bool) -> Bins:
    """With a `count` of 0, the edges are round numbers. Each category has a bin to itself."""
    values, low, high = samples.doubles, samples.low, samples.high
    if (is_missing := np.isnan(values)).any():
        values = values[~is_missing]
    if not len(values) or high - low > 1e300:
        return Bins(np.zeros(0), np.zeros(0), 1.0)
    if is_of_names or high - low < 1e-300:
        width, low, count = 1.0, low - 0.5, round(high - low) + 1
    elif count:
        width = (high - low) / count
    else:
        width = round_step((high - low) / min(2 * len(values) ** (1 / 3), _MOST_CHOSEN))
        if width <= 1 and (values == np.floor(values)).all():  # narrower bins would stay empty
            width, low = 1.0, low - 0.5
        else:
            low = math.floor(low / width) * width
        count = max(1, math.ceil((high - low) / width))
    # The small addition keeps 0.3 out of the bin before it, as 0.3 / 0.1 is a little under 3.
    places = ((values - low) / width + 1e-9).astype(np.intp).clip(0, count - 1)
    counts = np.bincount(places, minlength=count).astype(float)
    return Bins(low + (np.arange(count) + 0.5) * width, counts, width)
