"""Numbers between a `min` and a `max`."""


def snap(value: float, low: float, high: float, step: float | None) -> float:
    """The nearest allowed number, free of binary noise. Whole limits and steps give an `int`."""
    if step:
        value = low + round((min(max(value, low), high) - low) / step) * step
        if isinstance(value, float):
            value = round(float(f"{value:.12g}"), 12) + 0.0
    return max(low, min(value, high))


def fraction_of(value: float, low: float, high: float) -> float:
    """How far along a value is, from 0 to 1. An empty range is at 0."""
    return min(1.0, max(0.0, (value - low) / (high - low))) if high > low else 0.0
