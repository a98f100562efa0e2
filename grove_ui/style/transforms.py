"""`transform`: its functions, the matrix that they come to, and the way from one list to another.

A function is a name and its numbers, in the most general form of its kind: `scaleX(2)` is
`("scale", (2, 1, 1))`. Only a translation, and so a blended matrix, can depend on a box's size.
"""

import math
from itertools import zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grove_ui.style.arithmetic import linear_parts
from grove_ui.style.kinds import refusal, to_number, within
from grove_ui.style.lengths import SIGNED_SPACE, to_degrees, to_fraction, to_pixels
from grove_ui.style.types import Functions
from grove_ui.style.words import functions

Matrix = NDArray[np.float64]

LARGEST_SCALE = 10_000
# For each function, the places of its arguments among the three axes, and how many it needs.
_FORMS = {
    **{
        kind + suffix: (kind, places, least)
        for kind in ("translate", "scale")
        for suffix, places, least in (
            ("", (0, 1), 1), ("X", (0,), 1), ("Y", (1,), 1), ("Z", (2,), 1), ("3d", (0, 1, 2), 3),
        )
    },
    **{f"rotate{axis}": ("rotate", (at,), 1) for at, axis in enumerate("XYZ")},
    "rotate": ("rotate", (2,), 1),
    "rotate3d": ("rotate", (0, 1, 2, 3), 4),
    "skew": ("skew", (0, 1), 1),
    "skewX": ("skew", (0,), 1),
    "skewY": ("skew", (1,), 1),
    "perspective": ("perspective", (0,), 1),
    "matrix": ("matrix", (0, 1, 4, 5, 12, 13), 6),
    "matrix3d": ("matrix", tuple(range(16)), 16),
}  # fmt: skip
_IDENTITIES: dict[str, tuple[float, ...]] = {
    "translate": (0.0,) * 5,  # x, y, z; then the shares of the width and of the height
    "scale": (1.0,) * 3,
    "rotate": (0.0,) * 4,  # the axis, of length 1, and the degrees
    "skew": (0.0,) * 2,
    "perspective": (0.0,),  # 1 / distance
    "matrix": tuple(np.eye(4).ravel().tolist()),  # by column; a blended one has one for each size
}
_PROBE = 100.0
_PROBED_SIZES = (0.0, 0.0), (_PROBE, 0.0), (0.0, _PROBE)


def to_transform(raw: Any, folder: str = "") -> Functions:
    return tuple(_function(*each) for each in functions(raw, _FORMS, "rotate(10deg) scale(1.2)"))


def _function(name: str, arguments: list[str]) -> tuple[str, tuple[float, ...]]:
    kind, places, least = _FORMS[name]
    if not least <= len(arguments) <= len(places):
        counts = " or ".join(map(str, sorted({least, len(places)})))
        raise ValueError(f"{name}() has {len(arguments)} values, but takes {counts}, with commas")
    numbers = list(_IDENTITIES[kind])
    for at, word in zip(places, arguments * (1 + (name == "scale")), strict=False):
        if kind == "translate" and at < 2:
            numbers[at], numbers[at + 3] = to_linear(SIGNED_SPACE.parse(word, ""), word)
        elif kind == "translate":
            numbers[at] = to_pixels(word)
        elif kind == "scale":
            numbers[at] = within(to_fraction(word), -LARGEST_SCALE, LARGEST_SCALE)
        elif kind == "perspective":
            numbers[at] = 0.0 if word == "none" else 1 / max(1.0, to_pixels(word, 0))
        elif kind == "skew" or (kind, at) == ("rotate", 3):
            numbers[at] = to_degrees(word)
        elif kind == "rotate" and len(places) == 1:
            numbers[at], numbers[3] = 1.0, to_degrees(word)
        else:
            numbers[at] = within(to_number(word), -1e7, 1e7)
    if kind == "rotate":
        length = math.hypot(*numbers[:3])
        numbers = [*(n / length for n in numbers[:3]), numbers[3]] if length else [0, 0, 1, 0]
    return kind, tuple(numbers)


def to_linear(length: Any, raw: Any) -> tuple[float, float]:
    """Its pixels, and its share of a size."""
    if (parts := linear_parts(length)) is None:
        raise refusal("a length with no percentage inside min(), max() or clamp()", raw)
    return parts


def matrix_of(transform: Functions, width: float, height: float) -> Matrix:
    """Four rows and columns, in logical pixels from the origin of a box of this size."""
    product = np.eye(4)
    for kind, numbers in transform:
        matrix = np.eye(4)
        if kind == "translate":
            x, y, z, share_x, share_y = numbers
            matrix[:3, 3] = x + share_x * width, y + share_y * height, z
        elif kind == "scale":
            matrix[0, 0], matrix[1, 1], matrix[2, 2] = numbers
        elif kind == "rotate":
            matrix[:3, :3] = _rotation(numbers[:3], math.radians(numbers[3]))
        elif kind == "skew":
            matrix[0, 1], matrix[1, 0] = np.tan(np.radians(numbers)).clip(-1e4, 1e4)
        elif kind == "perspective":
            matrix[3, 2] = -numbers[0]
        else:
            matrix, *others = np.reshape(numbers, (-1, 4, 4)).transpose(0, 2, 1)
            if others:
                across, down = others[0] - matrix, others[1] - matrix
                matrix = matrix + (across * width + down * height) / _PROBE
        product = product @ matrix
    return product


def follows_size(transform: Functions) -> bool:
    return any(len(n) > 16 or (kind == "translate" and any(n[3:])) for kind, n in transform)


def _rotation(axis: Any, angle: float) -> Matrix:
    """Quarter turns are exact, so that what they turn stays on whole pixels."""
    x, y, z = axis
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    sine, cosine = round(math.sin(angle), 12), round(math.cos(angle), 12)
    return np.asarray(np.eye(3) + sine * cross + (1 - cosine) * (cross @ cross))


def blend_transforms(first: Functions, last: Functions, amount: float) -> Functions | None:
    """As in CSS: function by function while they are alike, and the rest as matrices."""
    blended: list[tuple[str, tuple[float, ...]]] = []
    for at, (start, end) in enumerate(zip_longest(first, last)):
        kind = (start or end)[0]
        start, end = start or (kind, _IDENTITIES[kind]), end or (kind, _IDENTITIES[kind])
        before, after = start[1], end[1]
        if kind == end[0] == "rotate":  # one that does not turn has any axis
            before = before if before[3] else (*after[:3], 0.0) if any(after) else before
            after = after if after[3] else (*before[:3], 0.0)
        if kind != end[0]:
            rest = _between_matrices(first[at:], last[at:], amount)
            return rest and (*blended, *rest)
        if kind == "matrix" or (kind == "rotate" and before[:3] != after[:3]):
            if not (one := _between_matrices((start,), (end,), amount)):
                return None
            blended.append(one[0])
        else:
            numbers = tuple(a + (b - a) * amount for a, b in zip(before, after, strict=True))
            blended.append((kind, numbers))
    return tuple(blended)


def _between_matrices(first: Functions, last: Functions, amount: float) -> Functions | None:
    """None if either flattens its box to a line."""
    numbers: list[float] = []
    for size in _PROBED_SIZES if follows_size(first + last) else _PROBED_SIZES[:1]:
        start, end = _decomposed(matrix_of(first, *size)), _decomposed(matrix_of(last, *size))
        if start is None or end is None:
            return None
        parts = (a + (b - a) * amount for a, b in zip(start[1:], end[1:], strict=True))
        shear, scales, shift, perspective = parts
        axis, angle = _axis_and_angle(start[0].T @ end[0])
        affine, projection = np.eye(4), np.eye(4)
        affine[:3, :3] = start[0] @ _rotation(axis, angle * amount) @ shear * scales
        affine[:3, 3], projection[3] = shift, perspective
        numbers += (projection @ affine).T.ravel().tolist()
    return (("matrix", tuple(numbers)),)


def _decomposed(matrix: Matrix) -> tuple[Matrix, ...] | None:
    """Its rotation, shear, scales, translation and perspective."""
    if not (np.isfinite(matrix).all() and matrix[3, 3]):
        return None
    matrix = matrix / matrix[3, 3]
    if not 1e-12 < abs(volume := np.linalg.det(matrix[:3, :3])) < 1e30:
        return None
    rotation, upper = np.linalg.qr(matrix[:3, :3])
    signs = np.sign(upper.diagonal())
    if volume < 0:  # a mirror image: one axis is flipped
        signs[int(matrix[0, 0] >= matrix[1, 1])] *= -1
    rotation, upper = rotation * signs, signs[:, None] * upper
    perspective = matrix[3] @ np.linalg.inv(np.vstack((matrix[:3], (0, 0, 0, 1))))
    return rotation, upper / upper.diagonal(), upper.diagonal(), matrix[:3, 3], perspective


def _axis_and_angle(rotation: Matrix) -> tuple[Matrix, float]:
    axis = np.linalg.eigh(rotation + rotation.T)[1][:, -1]  # the one direction that it keeps
    twice_sine = axis @ (rotation - rotation.T)[(2, 0, 1), (1, 2, 0)]
    return axis, math.atan2(twice_sine, rotation.trace() - 1)
