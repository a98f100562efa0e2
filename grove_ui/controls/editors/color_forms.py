"""The ways in which a program may hold a colour, so that an edited one is held in the same way."""

from numbers import Integral
from typing import Any, NamedTuple

from grove_ui.authoring import hex_color

Rgba = tuple[float, float, float, float]


class ColorForm(NamedTuple):
    channels: int = 0  # 0 for CSS text
    full: float = 1.0  # the number for a full channel: 1.0, 255 or 255.0
    has_unit_alpha: bool = False  # as in [255, 0, 0, 0.5]
    maker: Any = None  # pygame's class

    def spell(self, color: Rgba) -> Any:
        if not self.channels:
            return hex_color(color)
        digits = None if type(self.full) is int else 4
        numbers = [round(each * self.full, digits) for each in color[: self.channels]]
        if self.maker:
            return self.maker(*numbers)
        if self.full > 1 and max(numbers[: 3 if self.has_unit_alpha else 4]) <= 1:
            numbers = [0 * each for each in numbers]  # (1, 0, 0) would be read as full red
        if self.has_unit_alpha:
            numbers[3] = round(color[3], 4)
        return tuple(numbers)


def form_of(raw: Any, last: ColorForm) -> ColorForm:
    """Black could be on a scale of 1 or of 255, so for black the `last` form holds."""
    if raw is None:
        return last
    if not hasattr(raw, "__len__") or isinstance(raw, str):
        return ColorForm()
    if hasattr(raw, "hsva"):
        return ColorForm(4, 255, maker=type(raw))
    if last.channels == len(raw) and not any(raw[:3]) and (len(raw) == 3 or raw[3] <= 1):
        return last
    are_ints = all(isinstance(each, Integral) for each in raw[:3])
    if max(raw) <= 1 and (any(raw) or not are_ints):
        return ColorForm(len(raw))
    has_unit_alpha = len(raw) == 4 and raw[3] <= 1 and not isinstance(raw[3], Integral)
    return ColorForm(len(raw), 255 if are_ints else 255.0, has_unit_alpha)
