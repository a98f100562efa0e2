"""The values of effects, as a file would have them."""

from typing import Any

from grove_ui.layout.style import Calc, Percent
from grove_ui.style.arithmetic import added
from grove_ui.style.clip_paths import ClipPath
from grove_ui.style.path_data import spelled
from grove_ui.style.types import hex_color


def effect_text(name: str, value: Any) -> str:
    """For `transform`, `transform_origin`, `clip_path` and both filters."""
    if name == "transform_origin":
        return " ".join(map(_linear, value[:2], value[2:]))
    if isinstance(value, ClipPath):
        return f"{value.shape}({_shape(value)})"
    return " ".join(_function(*each) for each in value or ()) or "none"


def _function(name: str, numbers: tuple[float, ...]) -> str:
    parts = [f"{number:g}" for number in numbers]
    match name:
        case "translate":
            parts = [*map(_linear, numbers[:2], numbers[3:]), *parts[2:3] * bool(numbers[2])]
        case "scale":
            parts = parts[: 2 if numbers[2] == 1 else 3]
        case "rotate":
            parts = parts[3 if numbers[2] == 1 else 0 :]
        case "perspective":
            parts = [f"{1 / numbers[0]:g}" if numbers[0] else "none"]
        case "matrix":
            parts = parts[:16]
        case "drop-shadow":
            *channels, alpha = numbers[3:]
            color = hex_color([*(channel / (alpha or 1) for channel in channels), alpha])
            return f"{name}({' '.join(parts[:3])} {color})"
    return f"{name}{'3d' * (len(parts) > 2)}({', '.join(parts)})"


def _shape(clip: ClipPath) -> str:
    rule, lengths = "evenodd, " * (clip.rule == "evenodd"), [*map(_length, clip.lengths)]
    if clip.path is not None:
        return f"{rule}'{spelled(clip.path)}'"
    if clip.shape == "polygon":
        return rule + ", ".join(map("{} {}".format, lengths[::2], lengths[1::2]))
    if clip.shape != "inset":
        return " ".join([*lengths[2:], "at", *lengths[:2]])
    radii = ["round", *lengths[4::2], "/", *lengths[5::2]] if any(clip.lengths[4:]) else []
    return " ".join([*lengths[1:4], lengths[0], *radii])


def _linear(pixels: float, share: float) -> str:
    return _length(added(pixels, Percent(share)) if share else pixels)


def _length(length: Any) -> str:
    if isinstance(length, Calc):
        function, terms = length.value
        name, joint = ("calc", " + ") if function is sum else (function.__name__, ", ")
        return f"{name}({joint.join(map(_length, terms))})"
    if isinstance(length, Percent):
        return f"{length.fraction * 100:g}%"
    return length if isinstance(length, str) else f"{length:g}"
