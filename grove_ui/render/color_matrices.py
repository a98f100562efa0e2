"""The filter functions that recolour each pixel by itself, with CSS's matrices."""

import math
from functools import lru_cache

import numpy as np

_GREY = np.tile((0.2126, 0.7152, 0.0722), (3, 1))
_SEPIA = np.array([(0.393, 0.769, 0.189), (0.349, 0.686, 0.168), (0.272, 0.534, 0.131)])
_QUARTER_TURN = np.array([(-0.213, -0.715, 0.928), (0.143, 0.140, -0.283), (-0.787, 0.715, 0.072)])
_SAME = np.eye(3)


@lru_cache(maxsize=256)
def color_matrix(name: str, amount: float) -> tuple[float, ...]:
    """For each of red, green and blue, three factors and an offset; then a factor for alpha."""
    factors, offset, alpha = _SAME, 0.0, 1.0
    match name:
        case "brightness":
            factors = _SAME * amount
        case "contrast":
            factors, offset = _SAME * amount, (1 - amount) / 2
        case "grayscale":
            factors = _SAME + (_GREY - _SAME) * amount
        case "hue-rotate":
            angle = math.radians(amount)
            factors = _GREY + (_SAME - _GREY) * math.cos(angle) + _QUARTER_TURN * math.sin(angle)
        case "invert":
            factors, offset = _SAME * (1 - 2 * amount), amount
        case "opacity":
            alpha = amount
        case "saturate":
            factors = _GREY + (_SAME - _GREY) * amount
        case "sepia":
            factors = _SAME + (_SEPIA - _SAME) * amount
    return *(number for row in factors.tolist() for number in (*row, offset)), alpha
