"""`clip_path` and `transform_origin`: CSS's basic shapes, and places in a box."""

from typing import Any, NamedTuple

from grove_ui.layout.style import Percent
from grove_ui.style.arithmetic import Amount, added, linear_parts, scaled
from grove_ui.style.gradients import to_position
from grove_ui.style.kinds import refusal
from grove_ui.style.lengths import SIGNED_SPACE, SPACE
from grove_ui.style.path_data import PathData, blend_paths, parse_path
from grove_ui.style.transforms import to_linear
from grove_ui.style.words import functions, sides, split, words

MOST_POINTS = 1000  # of a polygon or a path

_SHAPES = "inset", "rect", "xywh", "circle", "ellipse", "polygon", "path"
_REACHES = "closest-side", "farthest-side"
_WHOLE = Percent(1.0)


class ClipPath(NamedTuple):
    """Its `lengths` go across and down by turns.

    - inset: from the left, top, right and bottom; then both radii of each corner, clockwise.
    - circle and ellipse: the centre, then one or two radii, which may be keywords.
    - polygon: each point.
    """

    shape: str
    lengths: tuple[Any, ...] = ()
    rule: str = "nonzero"
    path: PathData | None = None


def to_clip_path(raw: Any, folder: str = "") -> ClipPath | None:
    example = "circle(50%) or polygon(50% 0, 100% 100%, 0 100%)"
    if not (given := functions(raw, _SHAPES, example)):
        return None
    if len(given) > 1:
        raise refusal(f"one shape, such as {example}", raw)
    name, arguments = given[0]
    if name in ("polygon", "path"):
        rule = arguments.pop(0) if arguments[:1] in (["nonzero"], ["evenodd"]) else "nonzero"
        return _polygon(arguments, rule) if name == "polygon" else _path(arguments, rule)
    if len(arguments) > 1:
        raise refusal(f"spaces between the values of {name}()", ", ".join(arguments))
    parts = [word for half in split("".join(arguments), "/") for word in ("/", *words(half))][1:]
    return _round(name, parts) if name in ("circle", "ellipse") else _inset(name, parts)


def _polygon(arguments: list[str], rule: str) -> ClipPath:
    if not 3 <= len(arguments) <= MOST_POINTS:
        raise ValueError(f"a polygon takes 3 to {MOST_POINTS:,} points, with commas between them")
    lengths = []
    for argument in arguments:
        if len(point := words(argument)) != 2:
            raise refusal("a point's x and y, such as 50% 0", argument)
        lengths += [SIGNED_SPACE.parse(word, "") for word in point]
    return ClipPath("polygon", tuple(lengths), rule)


def _path(arguments: list[str], rule: str) -> ClipPath:
    path = parse_path(",".join(arguments).strip("\"'"))
    if len(path.tags) > MOST_POINTS:
        raise ValueError(f"the path of a clip is over the limit of {MOST_POINTS:,} points")
    return ClipPath("path", (), rule, path)


def _divided(parts: list[str], keyword: str) -> tuple[list[str], list[str]]:
    at = parts.index(keyword) if keyword in parts else len(parts)
    if at == len(parts) - 1:
        raise ValueError(f"'{keyword}' needs values after it")
    return parts[:at], parts[at + 1 :]


def _round(name: str, parts: list[str]) -> ClipPath:
    (radii, centre), count = _divided(parts, "at"), 1 if name == "circle" else 2
    if len(radii) not in (0, count):
        example = "40% at 20px 50%" if count == 1 else "40% 25% at 20px 50%"
        raise refusal(f"{name}({example}) or the like", " ".join(parts))
    lengths = [r if r in _REACHES else SPACE.parse(r, "") for r in radii or _REACHES[:1] * count]
    return ClipPath(name, (*to_position(centre or ["center"]), *lengths))


def _inset(name: str, parts: list[str]) -> ClipPath:
    given, radii = _divided(parts, "round")
    if name != "inset" and len(given) != 4:
        raise refusal(f"four values in {name}()", " ".join(given))
    if name == "rect":  # edges from the top left, where `auto` is the box's own
        whole = "0", "100%", "100%", "0"
        given = [own if word == "auto" else word for word, own in zip(given, whole, strict=True)]
    top, right, bottom, left = sides([SIGNED_SPACE.parse(w, "") for w in given], " ".join(given))
    if name == "xywh":
        left, top, right, bottom = top, right, added(top, bottom), added(right, left)
    if name != "inset":
        right, bottom = _from_far_side(right), _from_far_side(bottom)
    across, down = _divided(radii or ["0"], "/")
    each = (sides([SPACE.parse(w, "") for w in r], " ".join(r)) for r in (across, down or across))
    corners = (radius for corner in zip(*each, strict=True) for radius in corner)
    return ClipPath("inset", (left, top, right, bottom, *corners))


def _from_far_side(length: Amount) -> Amount:
    return added(_WHOLE, scaled(length, -1))


def to_origin(raw: Any, folder: str = "") -> tuple[float, ...]:
    """Pixels across and down, and then shares of the width and the height."""
    (x, share_x), (y, share_y) = (to_linear(part, raw) for part in to_position(words(raw)))
    return x, y, share_x, share_y


def blend_clip_paths(first: Any, last: Any, amount: float) -> ClipPath | None:
    """None unless they are shapes of one kind, with the same number of points."""
    forms = [clip and (clip.shape, clip.rule, len(clip.lengths)) for clip in (first, last)]
    if first is None or forms[0] != forms[1]:
        return None
    if first.path is not None:
        path = blend_paths(first.path, last.path, amount)
        return path and ClipPath("path", (), first.rule, path)
    lengths = []
    for start, end in zip(first.lengths, last.lengths, strict=True):
        if start == end:
            lengths.append(start)
        elif any(isinstance(each, str) or linear_parts(each) is None for each in (start, end)):
            return None
        else:
            lengths.append(added(scaled(start, 1 - amount), scaled(end, amount)))
    return ClipPath(first.shape, tuple(lengths), first.rule)
