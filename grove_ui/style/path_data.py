"""SVG path data, read into moves, lines and cubic curves. A point is `x + y * 1j`."""

import cmath
import math
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from grove_ui import limits
from grove_ui.style.kinds import Kind, refusal

# What a point is. A curve is two controls and its end, and a close is back at the last move.
MOVE, LINE, CONTROL, CURVE, CLOSE = b"MLkCZ"
MOST_POINTS = 1_000_000  # of one path

_COUNTS = {"m": 2, "l": 2, "h": 1, "v": 1, "c": 6, "s": 4, "q": 4, "t": 2, "a": 7, "z": 0}
_COMMAND = r"([A-DF-Za-df-z])"
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_CUBIC = bytes((CONTROL, CONTROL, CURVE))


class PathData(NamedTuple):
    """Bytes, so that paths are quick to compare, and to join for NumPy."""

    tags: bytes  # one for each point
    points: bytes  # x and y of each, as doubles

    @property
    def array(self) -> NDArray[np.complex128]:
        return np.frombuffer(self.points, np.complex128)

    def placed(self, across: float, down: float, offset: complex) -> "PathData":
        """Scaled along each axis, and then moved."""
        points = self.array.real * across + self.array.imag * (down * 1j) + offset
        return PathData(self.tags, points.tobytes())


NO_PATH = PathData(b"", b"")


def parse_path(text: str) -> PathData:
    """Raises ValueError where a browser would silently stop drawing."""
    if len(text) > limits.TEXT_LENGTH:
        raise ValueError(f"the path is over the limit of {limits.TEXT_LENGTH:,} characters")
    tags = bytearray()
    points: list[complex] = []
    here = start = control = 0j
    previous = ""
    for letter, numbers in _commands(text):
        command = letter.lower()
        origin = here if letter == command else 0j
        if previous == command == "m":  # a move that leads nowhere is not stroked
            del tags[-1], points[-1]
        elif previous == "z" and command != "m":
            tags.append(MOVE)
            points.append(start)
        if command == "z":
            tags.append(CLOSE)
            points.append(start)
        elif command == "h":
            tags.append(LINE)
            points.append(complex(numbers[0] + origin.real, here.imag))
        elif command == "v":
            tags.append(LINE)
            points.append(complex(here.real, numbers[0] + origin.imag))
        elif command in "ml":
            tags.append(MOVE if command == "m" else LINE)
            points.append(complex(*numbers) + origin)
            start = points[-1] if command == "m" else start
        elif command == "a":
            arc = _arc(here, complex(*numbers[5:]) + origin, *numbers[:5])
            tags += _CUBIC * (len(arc) // 3) or bytes((LINE,))
            points += arc
        else:
            given = [complex(*numbers[at : at + 2]) + origin for at in range(0, len(numbers), 2)]
            if command in "st":  # its first control mirrors the last one of a curve of its kind
                follows = previous in ("cs" if command == "s" else "qt")
                given.insert(0, 2 * here - control if follows else here)
            control, end = given[-2:]
            if command in "qt":
                given = [(here + 2 * control) / 3, (end + 2 * control) / 3, end]
            tags += _CUBIC
            points += given
        here, previous = points[-1], command
    if previous == "m":
        del tags[-1], points[-1]
    if len(points) > MOST_POINTS:
        raise ValueError(f"the path is over the limit of {MOST_POINTS:,} points")
    return PathData(bytes(tags), np.array(points, np.complex128).tobytes())


def _commands(text: str) -> Iterator[tuple[str, list[float]]]:
    """Each command with its numbers, once for every time that it is repeated."""
    before, *parts = re.split(_COMMAND, text)
    if before.strip() or (parts and parts[0] not in "Mm"):
        raise refusal("path data that starts with a move, such as M 0 0 L 40 20", text)
    for letter, written in zip(parts[::2], parts[1::2], strict=True):
        count = _COUNTS.get(letter.lower())
        if count is None:
            raise ValueError(f"'{letter}' is no path command; they are M L H V C S Q T A and Z")
        numbers = _numbers(letter, written)
        if len(numbers) == count:
            yield letter, numbers
        elif count and numbers and not len(numbers) % count:
            for at in range(0, len(numbers), count):
                yield letter, numbers[at : at + count]
                letter = {"M": "L", "m": "l"}.get(letter, letter)
        else:
            raise ValueError(
                f"'{(letter + written).strip()[:60]}' has {len(numbers)} numbers, "
                f"but {letter} takes {count}"
            )


def _numbers(letter: str, written: str) -> list[float]:
    words: list[str] = []
    if letter in "Aa":  # its two flags need nothing after them, as in `a5 5 0 0110 0`
        number, flag = rf"[\s,]*+(?>({_NUMBER}))", r"[\s,]*+([01])"
        arc, at = re.compile(number * 3 + flag * 2 + number * 2), 0
        while found := arc.match(written, at):
            words += found.groups()
            at = found.end()
        if rest := written[at:].strip(", \t\r\n"):
            raise refusal("an arc's two radii, angle, two flags of 0 or 1, x and y", rest)
    else:
        words = written.replace(",", " ").split()
    try:
        numbers = list(map(float, words))
    except ValueError:  # a sign or a second point also starts a number, as in `1.5.5-2`
        if rest := re.sub(_NUMBER, " ", written).replace(",", " ").strip():
            raise refusal(f"numbers after {letter}", rest) from None
        numbers = list(map(float, re.findall(_NUMBER, written)))
    if numbers and max(map(abs, numbers)) > limits.LENGTH:
        raise ValueError(f"a path's numbers are limited to {limits.LENGTH:,}")
    return numbers


def _arc(start: complex, end: complex, *numbers: float) -> list[complex]:
    """The controls and ends of four curves: always four, so that any two arcs can be blended."""
    across, down, degrees, is_large, is_clockwise = numbers
    across, down, tilt = abs(across), abs(down), cmath.rect(1, math.radians(degrees))
    if min(across, down, abs(end - start)) < 1e-9:
        return [end]
    # Where the ellipse is the unit circle, the arc goes from -half to half.
    half = (end - start) / tilt / 2
    half = complex(half.real / across, half.imag / down)
    if (reach := abs(half)) > 1:  # radii that are too small grow
        across, down, half, reach = across * reach, down * reach, half / reach, 1.0
    side = 1j if is_large != is_clockwise else -1j
    centre = side * half / reach * math.sqrt(1 - reach * reach)
    sweep = 2 * math.asin(reach)
    sweep = (math.tau - sweep if is_large else sweep) * (1 if is_clockwise else -1)
    turn, handle = cmath.rect(1, sweep / 4), 4j / 3 * math.tan(sweep / 16)
    ray = -half - centre
    on_circle: list[complex] = []
    for _ in range(4):
        on_circle += ray * (1 + handle), ray * turn * (1 - handle), ray * turn
        ray *= turn
    middle, around = (start + end) / 2, (point + centre for point in on_circle[:-1])
    return [*(middle + tilt * complex(p.real * across, p.imag * down) for p in around), end]


def to_points(raw: Any, most_axes: int = 2) -> NDArray[np.float64]:
    """Pairs, or an array whose last axis is x and y."""
    try:
        is_long = len(raw) > MOST_POINTS
        points = np.zeros(0) if is_long else np.asarray(raw, np.float64)
    except (TypeError, ValueError, OverflowError):
        raise refusal("pairs of numbers, such as [[0, 0], [40, 20]]", raw) from None
    if is_long or points.size > 2 * MOST_POINTS:
        raise ValueError(f"the path is over the limit of {MOST_POINTS:,} points")
    if points.shape == (0,):
        return points.reshape(0, 2)
    if not 2 <= points.ndim <= most_axes or points.shape[-1] != 2:
        raise ValueError(f"points must have the shape (n, 2), not {points.shape}")
    return points


def tags_of(count: int, closed: bool = False, bezier: bool = False) -> bytes:
    """For so many points in a row. If they are `closed`, the first must come again after them."""
    if not count:
        return b""
    if bezier and count % 3 != 1:
        raise ValueError(f"Bézier curves take one point and then three for each, not {count}")
    rest = _CUBIC * (count // 3) if bezier else bytes((LINE,)) * (count - 1)
    return bytes((MOVE,)) + rest + bytes((CLOSE,)) * closed


def polyline(raw: Any, closed: object = False, bezier: object = False) -> PathData:
    closed, bezier = bool(closed), bool(bezier)
    points = to_points(raw).tobytes()
    return PathData(tags_of(len(points) // 16, closed, bezier), points + points[:16] * closed)


def blend_paths(first: PathData, last: PathData, amount: float) -> PathData | None:
    """None unless they have the same commands."""
    if first.tags != last.tags:
        return None
    return PathData(first.tags, (first.array + (last.array - first.array) * amount).tobytes())


def spelled(path: PathData) -> str:
    """Text that is read as the same path."""
    words, letters = [], {MOVE: "M ", LINE: "L ", CONTROL: "C ", CURVE: ""}
    for at, (tag, point) in enumerate(zip(path.tags, path.array.tolist(), strict=True)):
        letter = "" if path.tags[at - 1] == CONTROL else letters.get(tag)
        words.append("Z" if letter is None else f"{letter}{point.real:g} {point.imag:g}")
    return " ".join(words) or "none"


def _path(raw: Any, folder: str) -> PathData:
    if not isinstance(raw, str):
        raise refusal("path data, such as M 0 0 L 40 20", raw)
    if raw.startswith("path("):  # as CSS writes it
        raw = raw[5:].rstrip().removesuffix(")").strip().strip("\"'")
    return NO_PATH if raw == "none" else _parse_recent(raw)


_parse_recent = lru_cache(maxsize=16)(parse_path)  # the rows of a `for` may all be given one

PATH = Kind("path data", _path, {"type": "string"})
