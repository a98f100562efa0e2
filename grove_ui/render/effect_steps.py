"""Turns a layer's effects into steps, each of which draws one picture from one or two others.

A layer has the same slot in several textures, its *planes*, and the steps go from plane to plane.
So like steps of all the layers on a page make one draw call, in which each layer's is a *job*.
Lengths are device pixels of the layer's picture, and a point is `x + y * 1j`.
"""

import math
from collections.abc import Sequence
from itertools import count
from struct import Struct
from typing import NamedTuple

import numpy as np

from grove_ui.render.color_matrices import color_matrix
from grove_ui.render.layer_pages import CONTENT, FIRST_SPARE, MASK_PLANE, RESULT
from grove_ui.render.programs import STEP_OPERATIONS
from grove_ui.scene import perspective
from grove_ui.scene.atlas import Patch
from grove_ui.scene.clip_shapes import RoundedShape, shape_of
from grove_ui.scene.effect_reach import BoxPlace
from grove_ui.scene.flattening import flatten_path
from grove_ui.scene.node_effects import NodeEffects, Ring
from grove_ui.scene.perspective import Warp
from grove_ui.style.clip_paths import ClipPath
from grove_ui.style.filters import without_idle
from grove_ui.style.path_data import PathData
from grove_ui.style.types import BLEND_MODES, TRANSPARENT, Functions

(
    COPY, BLUR, RECOLOR, DROP_SHADOW, MASK, CLIP_ROUNDED, CLIP_POLYGON, BACKDROP, WARP, BLEND, LIFT,
    SHADE,
) = range(len(STEP_OPERATIONS))  # fmt: skip
JOB = Struct("48f")  # where it draws; its two inputs; its operation's numbers. See steps.glsl.

_MOST_NUMBERS = 24
_EDGES_PER_BAND = 16
_MOST_EDGES = 2000  # past which curves are drawn more coarsely
_NO_RING = Ring(0.0, 0.0, TRANSPARENT)


class StepInput(NamedTuple):
    """An input of a step."""

    plane: int
    edges: Patch  # where it is valid
    shrink: tuple[int, int] = (1, 1)  # pixels for each of its texels
    way: tuple[float, ...] = ()  # the scale and the offset into a texture that is not a plane
    moved: complex = 0j  # it is read as if it lay this far from where it does


class EffectStep(NamedTuple):
    operation: int
    target: int  # these three are planes
    first: int
    second: int
    jobs: bytes
    edges: bytes = b""  # of a polygon, which follow its jobs


class StepWriter:
    """For one layer, whose `slot` is its top left in planes of some `size`."""

    def __init__(self, slot: tuple[int, int], size: tuple[int, int], box: BoxPlace) -> None:
        self._slot, self._size, self._box = slot, size, box
        self._kept: list[int] = []  # the planes that later steps will read
        self.steps: list[EffectStep] = []

    def write(
        self,
        effects: NodeEffects,
        flat: tuple[int, int],
        shown: tuple[int, int],
        warp: Warp | None,
        under: StepInput | None,
    ) -> list[EffectStep]:
        """`warp` leads from its picture of size `flat` to that of size `shown`, as `under` lies."""
        box, picture = self._box, StepInput(CONTENT, (0, 0, *flat))
        if effects.is_shaded:
            unit = complex(box.width or 1, box.height or 1)
            out = box.across * unit.real, box.down * unit.imag, box.corner
            way_out = (part for point in out for part in (point.real, point.imag))
            picture = self._add(SHADE, picture, None, *box.way_in(0j, unit), 0, 0, *way_out)
        if effects.backdrop_filter and under:
            picture = self._over_backdrop(picture, effects.backdrop_filter, under, warp)
        picture = self._filter(picture, effects.filter)
        if effects.is_masked:
            picture = self._add(MASK, picture, StepInput(MASK_PLANE, picture.edges))
        if effects.clip_path:
            picture = self._clip(picture, effects.clip_path, effects.ring or _NO_RING)
        if warp is not None:
            picture = self._warp(picture, perspective.inverse(warp), (0, 0, *shown))
        if effects.blend_mode != "normal" and under:
            picture = self._add(BLEND, picture, under, BLEND_MODES.index(effects.blend_mode))
        if picture.shrink != (1, 1) or not self.steps:
            self._add(COPY, picture)
        self.steps[-1] = self.steps[-1]._replace(target=RESULT)
        return self.steps

    def write_see_through(self, under: StepInput, size: tuple[int, int]) -> list[EffectStep]:
        """One step starts a layer as what is under it, and one lifts its content off that again."""
        self._add(COPY, under, edges=(0, 0, *size))
        self._add(LIFT, StepInput(CONTENT, (0, 0, *size)), under)
        return [self.steps[0]._replace(target=CONTENT), self.steps[1]._replace(target=RESULT)]

    def _over_backdrop(
        self, picture: StepInput, filters: Functions, under: StepInput, warp: Warp | None
    ) -> StepInput:
        """As in a browser, a blur sees only what is behind the box, and mirrors it at the edges."""
        box = self._box
        left, top, right, bottom = map(round, box.around((0, 0, box.width, box.height)))
        limits = picture.edges if warp is not None else under.edges
        edges = _within(_within((left, top, right, bottom), limits), picture.edges)
        if edges[0] >= edges[2] or edges[1] >= edges[3]:
            return picture
        self._kept.append(picture.plane)
        under = under._replace(edges=edges) if warp is None else self._warp(under, warp, edges)
        under = self._filter(under, filters, mirrors=True)
        self._kept.pop()
        shape = RoundedShape((0, 0, box.width, box.height), box.radii)
        return self._add(BACKDROP, picture, under, *self._rounded(shape, _NO_RING))

    def _filter(self, picture: StepInput, filters: Functions, mirrors: bool = False) -> StepInput:
        for name, numbers in without_idle(filters):
            if name == "blur":
                picture = self._blur(picture, numbers[0], mirrors)
            elif name == "drop-shadow":
                x, y, blur, *color = numbers
                self._kept.append(picture.plane)
                moved = picture._replace(moved=x * self._box.across + y * self._box.down)
                shadow = self._blur(moved, blur)
                self._kept.pop()
                picture = self._add(DROP_SHADOW, picture, shadow, *color)
            else:
                picture = self._add(RECOLOR, picture, None, *color_matrix(name, numbers[0]))
        return picture

    def _blur(self, picture: StepInput, blur: float, mirrors: bool = False) -> StepInput:
        """Across, and then down a line that slants if the box is skewed.

        Each pass shrinks the picture along its way, so a wide blur costs no more than a narrow one.
        """
        across, down, both = self._box.spread(blur)
        if min(across, down) < 0.01:
            return picture
        slant, mirror = both / down, picture.edges if mirrors else ()
        variances = max(across - both * slant, 0.01), down
        narrowest = variances[0], max(down - both * both / across, 0.0)
        shrink = [1, 1]
        for axis, way in enumerate(((1.0, 0.0), (slant, 1.0))):
            shrink[axis] = factor = max(1, 2 * int(math.sqrt(narrowest[axis]) / 3))
            # Shrunk, one tap reads two pixels. That, and enlarging it again, both blur a little.
            stride, blurred = (1, 0.0) if factor == 1 else (2, 0.25 + factor**2 / 6)
            variance = (variances[axis] - blurred) / stride**2
            taps = way[0] * stride, way[1] * stride, math.ceil(3 * math.sqrt(variance))
            numbers = *taps, -0.5 / variance, *mirror
            picture = self._add(BLUR, picture, None, *numbers, shrink=(shrink[0], shrink[1]))
        return picture

    def _warp(self, picture: StepInput, to_source: Warp, edges: Patch) -> StepInput:
        rows = [number for row in to_source.clip(-1e30, 1e30).tolist() for number in (*row, 0.0)]
        return self._add(WARP, picture, None, *rows, edges=edges)

    def _clip(self, picture: StepInput, clip: ClipPath, ring: Ring) -> StepInput:
        shape = shape_of(clip, self._box.width, self._box.height)
        if isinstance(shape, RoundedShape):
            return self._add(CLIP_ROUNDED, picture, None, *self._rounded(shape, ring))
        return self._polygon(picture, shape, clip.rule, ring)

    def _rounded(self, shape: RoundedShape, ring: Ring) -> tuple[float, ...]:
        left, top, right, bottom = shape.edges
        way_in = self._box.way_in(complex(left + right, top + bottom) / 2)
        return *way_in, (right - left) / 2, (bottom - top) / 2, *shape.radii, *self._ring(ring)

    def _ring(self, ring: Ring) -> tuple[float, ...]:
        (*channels, alpha), zoom = ring.color, self._box.zoom
        distances = ring.offset * zoom, (ring.offset + ring.width) * zoom
        return *(channel * alpha for channel in channels), alpha, *distances, zoom

    def _polygon(self, picture: StepInput, path: PathData, rule: str, ring: Ring) -> StepInput:
        """A job for each band of rows, with only the edges that come near it."""
        box, (width, height), numbers = self._box, picture.edges[2:], self._ring(ring)
        density = max(abs(box.across), abs(box.down))
        while len((lines := flatten_path(path, density)).points) > _MOST_EDGES:
            density /= 16
        starts = box.corner + lines.points.real * box.across + lines.points.imag * box.down
        ends = np.roll(starts, -1)
        if len(starts):
            firsts, lasts = lines.contours()
            ends[lasts] = starts[firsts]
        bands = max(1, min(len(starts) // _EDGES_PER_BAND, height // 4))
        cuts = np.arange(bands + 1) * height // bands
        reach = 1 + max(abs(numbers[4]), abs(numbers[5]))
        is_near = np.maximum(starts.imag, ends.imag) > cuts[:-1, None] - reach
        is_near &= np.minimum(starts.imag, ends.imag) < cuts[1:, None] + reach
        which, counts = is_near.nonzero()[1], is_near.sum(axis=1).tolist()
        first, jobs, target = bands * JOB.size // 16, [], self._spare_plane(picture)
        for top, bottom, edges in zip(cuts.tolist(), cuts[1:].tolist(), counts, strict=False):
            own = first, edges, rule == "evenodd", *(0,) * 13, *numbers
            jobs.append(self._job((0, top, width, bottom), (1, 1), picture, picture, own))
            first += edges
        table = np.column_stack((starts[which], ends[which])).astype(np.complex64).tobytes()
        planes = target, picture.plane, picture.plane
        self.steps.append(EffectStep(CLIP_POLYGON, *planes, b"".join(jobs), table))
        return StepInput(target, picture.edges)

    def _add(
        self,
        operation: int,
        first: StepInput,
        second: StepInput | None = None,
        *numbers: float,
        edges: Patch | None = None,
        shrink: tuple[int, int] = (1, 1),
    ) -> StepInput:
        second, edges = second or first, edges or first.edges
        job, target = (
            self._job(edges, shrink, first, second, numbers),
            self._spare_plane(first, second),
        )
        self.steps.append(EffectStep(operation, target, first.plane, second.plane, job))
        return StepInput(target, edges, shrink)

    def _spare_plane(self, *inputs: StepInput) -> int:
        taken = [*self._kept, *(picture.plane for picture in inputs)]
        return next(plane for plane in count(FIRST_SPARE) if plane not in taken)

    def _job(
        self,
        edges: Patch,
        shrink: tuple[int, int],
        first: StepInput,
        second: StepInput,
        numbers: Sequence[float],
    ) -> bytes:
        (x, y), (width, height), (across, down) = self._slot, self._size, shrink
        left, top, right, bottom = _texels(edges, shrink)
        return JOB.pack(
            *(2 * (x + left) / width - 1, 1 - 2 * (y + top) / height),
            *(2 * (x + right) / width - 1, 1 - 2 * (y + bottom) / height),
            *(left * across, top * down, right * across, bottom * down),
            *self._input(first),
            *self._input(second),
            *numbers,
            *(0.0,) * (_MOST_NUMBERS - len(numbers)),
        )

    def _input(self, picture: StepInput) -> tuple[float, ...]:
        (x, y), (width, height), (across, down) = self._slot, self._size, picture.shrink
        left, top, right, bottom = _texels(picture.edges, picture.shrink)
        way = picture.way or (1 / (across * width), -1 / (down * height), x / width, 1 - y / height)
        dx, dy = picture.moved.real, picture.moved.imag
        near = dx + (left + 0.5) * across, dy + (top + 0.5) * down
        far = dx + (right - 0.5) * across, dy + (bottom - 0.5) * down
        return way[0], way[1], way[2] - dx * way[0], way[3] - dy * way[1], *near, *far


def _texels(edges: Patch, shrink: tuple[int, int]) -> Patch:
    (left, top, right, bottom), (across, down) = edges, shrink
    return left // across, top // down, -(-right // across), -(-bottom // down)


def _within(edges: Patch, limits: Patch) -> Patch:
    (left, top), (right, bottom) = map(max, edges[:2], limits[:2]), map(min, edges[2:], limits[2:])
    return left, top, right, bottom
