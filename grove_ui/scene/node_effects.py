"""What a style does to a node and all that is in it, beyond the numbers of its row."""

from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from grove_ui.style.types import Color, Functions

if TYPE_CHECKING:
    from grove_ui.style.clip_paths import ClipPath

# Columns of `Scene.matrices`, in which zeros change nothing. Lengths are logical pixels.
IS_SET, TURNS = 0, 1
SHIFT = 2
LINEAR = 4  # where a unit across and a unit down go, less where they were
SHIFT_BY_SIZE = 8  # more shift for each pixel of the width, and then of the height
ORIGIN = 12  # from the centre: pixels, and then shares of the size
MATRIX_WIDTH = 16
NO_MATRIX = (0.0,) * MATRIX_WIDTH

END_OF_MASK = bytes(12) + b"MASK"  # a quad that draws nothing, and follows those of a mask

_CENTRE = 0.0, 0.0, 0.5, 0.5
_NAMES = frozenset(
    ("transform", "transform_origin", "filter", "backdrop_filter", "mix_blend_mode", "mask_image",
     "clip_path", "shader"),
)  # fmt: skip


class Ring(NamedTuple):
    """An outline that follows a clip path."""

    offset: float
    width: float
    color: Color


class NodeEffects(NamedTuple):
    """In the order in which they apply. All from `is_shaded` on make their node a layer."""

    matrix: tuple[float, ...] = NO_MATRIX  # with a perspective, this has only the origin
    is_shaded: bool = False  # by a custom shader, which is named by one of the node's quads
    backdrop_filter: Functions = ()
    filter: Functions = ()
    is_masked: bool = False  # the node's first quads draw the mask
    clip_path: "ClipPath | None" = None
    ring: Ring | None = None
    perspective: Functions = ()  # a transform that the matrix cannot hold
    blend_mode: str = "normal"

    @property
    def is_layer(self) -> bool:
        return self[1:] != NO_EFFECTS[1:]

    @property
    def reads_backdrop(self) -> bool:
        return bool(self.backdrop_filter) or self.blend_mode != "normal"

    @property
    def weight(self) -> int:
        """How many times each pixel of its layer counts, for the memory and work that it takes."""
        points = 0
        if clip := self.clip_path:
            points = len(clip.path.tags) if clip.path else len(clip.lengths) // 2
        return 4 + len(self.filter) + len(self.backdrop_filter) + points // 16

    @property
    def has_transform(self) -> bool:
        return any(self.matrix[SHIFT:ORIGIN])

    @property
    def roles(self) -> tuple[object, ...]:
        """All of it that decides how a scene is divided into passes."""
        return self.is_layer, self.reads_backdrop, self.blend_mode, self.is_masked


NO_EFFECTS = NodeEffects()


def effects_of(values: Mapping[str, Any]) -> NodeEffects | None:
    if _NAMES.isdisjoint(values):
        return None
    get, ring = values.get, None
    matrix, perspective = _matrix(get("transform", ()), get("transform_origin", _CENTRE))
    if get("clip_path") and get("outline_width"):
        ring = Ring(get("outline_offset", 0.0), values["outline_width"], values["outline_color"])
    effects = NodeEffects(
        matrix,
        bool(get("shader") and values["shader"].subtree),
        get("backdrop_filter", ()),
        get("filter", ()),
        bool(get("mask_image")),
        get("clip_path"),
        ring,
        perspective,
        get("mix_blend_mode", "normal"),
    )
    return None if effects == NO_EFFECTS else effects


@lru_cache(maxsize=1024)
def _matrix(transform: Functions, origin: tuple[float, ...]) -> tuple[tuple[float, ...], Functions]:
    """A row of `Scene.matrices`, and the transform again if it has perspective."""
    if not transform and origin == _CENTRE:
        return NO_MATRIX, ()
    from grove_ui.style.transforms import follows_size, matrix_of

    from_centre = *origin[:2], origin[2] - 0.5, origin[3] - 0.5
    sizes = [(0, 0), (1, 0), (0, 1)] if follows_size(transform) else [(0, 0)]
    matrices = [matrix_of(transform, *size) for size in sizes]
    (a, c, _, x), (b, d, _, y), _, (*_, depth) = matrices[0].tolist()
    if not depth > 0 or any(m[3, 0] or m[3, 1] or m[3, 3] != depth for m in matrices):
        return (1.0, *NO_MATRIX[TURNS:ORIGIN], *from_centre), transform
    by_size = [n for m in matrices[1:] for n in (m[0, 3].item() - x, m[1, 3].item() - y)]
    x, y, a, b, c, d, *by_size = (
        min(max(number / depth, -1e9), 1e9) for number in (x, y, a, b, c, d, *(by_size or [0] * 4))
    )
    return (1.0, float(bool(b or c)), x, y, a - 1, b, c, d - 1, *by_size, *from_centre), ()
