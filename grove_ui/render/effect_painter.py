"""Draws the steps of layers' effects."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from grove_ui.render import gl as g
from grove_ui.render.backend import Backend
from grove_ui.render.buffers import TexelBuffer
from grove_ui.render.effect_steps import CLIP_POLYGON, JOB, SHADE, EffectStep, StepInput, StepWriter
from grove_ui.render.gl_state import FIRST_PAGE_UNIT, JOBS_UNIT
from grove_ui.render.layer_measures import CachedLayer
from grove_ui.render.layer_pages import CONTENT, UNDER, LayerPage, LayerPages
from grove_ui.render.programs import ShaderProgram, step_features
from grove_ui.render.render_texture import RenderTexture
from grove_ui.render.targets import Frame
from grove_ui.scene.atlas import Patch
from grove_ui.scene.effect_reach import BoxPlace

_ALONE = CLIP_POLYGON, SHADE  # each such step is a draw call of its own
# Each plane has its own unit, clear of the first pages and of a custom shader's textures.
_CONTENT_UNIT = FIRST_PAGE_UNIT + 2
_NO_BOX = BoxPlace(0j, 1, 1j, 0, 0, ())


Shade = Callable[[int], ShaderProgram]  # gives a node's custom program, ready to use


class EffectPainter:
    """Call it inside `State.elsewhere`. It returns how many draw calls it made."""

    def __init__(self, backend: Backend, pages: LayerPages) -> None:
        self._backend, self._pages = backend, pages
        self._buffer = TexelBuffer(backend.gl, backend.state, JOBS_UNIT, g.RGBA32UI)
        self._sent = b""
        self._copy: RenderTexture | None = None  # of parts of the framebuffer
        self._copy_form: object = None

    def apply(self, layers: Sequence[CachedLayer], shade: Shade) -> int:
        """The effects of layers that share a page, and that do not read what is under them."""
        return self._run(
            [(each.node, _steps(each, None)) for each in layers], layers[0].page, shade
        )

    def read(self, layer: CachedLayer, frame: Frame, shade: Shade, fill: Callable[[], int]) -> int:
        """The same for one that does, at its turn.

        One with no effects is see-through: `fill` draws its content over a copy of the backdrop.
        """
        texture, under = self._in_outer(layer) if layer.outer else self._in_frame(layer, frame)
        left, top, right, bottom = under.edges
        if left >= right or top >= bottom:  # it is out of sight, so anything will do
            under = under._replace(edges=(0, 0, 1, 1))
        steps = _steps(layer, under)
        if layer.effects:
            return self._run([(layer.node, steps)], layer.page, shade, texture)
        calls = self._run([(layer.node, steps[:1])], layer.page, shade, texture) + fill()
        return calls + self._run([(layer.node, steps[1:])], layer.page, shade, texture)

    def _in_outer(self, layer: CachedLayer) -> tuple[int, StepInput]:
        outer = layer.outer
        assert outer
        (width, height), (left, top, _, _) = outer.page.size, outer.slot_edges
        x, y = layer.shown_corner[0] - outer.corner[0], layer.shown_corner[1] - outer.corner[1]
        way = 1 / width, -1 / height, (left + x) / width, 1 - (top + y) / height
        under = StepInput(UNDER, _shared(layer, x, y, outer.size), way=way)
        return self._pages.texture(outer.page, CONTENT).texture, under

    def _in_frame(self, layer: CachedLayer, frame: Frame) -> tuple[int, StepInput]:
        gl, state, (x, y) = self._backend.gl, self._backend.state, layer.shown_corner
        source = state.get("draw framebuffer")
        copy = self._copy_for(source[0], frame)
        left, top, right, bottom = edges = _shared(layer, x, y, frame.size)
        down = 1 if frame.is_top_first else -1
        x, y = frame.origin[0] + x, frame.origin[1] + (y if down > 0 else frame.size[1] - y)
        if left < right and top < bottom:
            low, high = sorted((y + down * top, y + down * bottom))
            state.scissor(None)
            state.set("read framebuffer", source)
            state.set("draw framebuffer", (copy.framebuffer,))
            corners = x + left, low, x + right, high
            gl.BlitFramebuffer(*corners, *corners, g.COLOR_BUFFER_BIT, g.NEAREST)
        width, height = copy.size
        return copy.texture, StepInput(
            UNDER, edges, way=(1 / width, down / height, x / width, y / height)
        )

    def _copy_for(self, framebuffer: int, frame: Frame) -> RenderTexture:
        """A multisampled framebuffer can only be copied to the same place, in a like one."""
        gl, state = self._backend.gl, self._backend.state
        form = not framebuffer, not gl.is_es or gl.integer(g.ALPHA_BITS) > 0
        if self._copy is None or form != self._copy_form:
            if self._copy:
                self._copy.close()
            self._copy, self._copy_form = RenderTexture(gl, state, has_alpha=form[1]), form
            if not framebuffer:  # a window's alpha means nothing
                state.edit_texture(FIRST_PAGE_UNIT, self._copy.texture)
                gl.TexParameteri(g.TEXTURE_2D, g.TEXTURE_SWIZZLE_A, g.ONE)
        (x, y), (width, height) = frame.origin, frame.size
        self._copy.resize(max(x + width, 1), max(y + height, 1))
        return self._copy

    def _run(
        self,
        layers: list[tuple[int, list[EffectStep]]],
        page: LayerPage,
        shade: Shade,
        under: int = 0,
    ) -> int:
        """Each layer's first steps, then its second ones, and so on. Like ones are one call."""
        backend, state, texture = self._backend, self._backend.state, self._pages.texture
        calls: dict[tuple[int, tuple[int, ...], int], list[EffectStep]] = defaultdict(list)
        for node, steps in layers:
            for turn, step in enumerate(steps):
                calls[turn, step[:4], node if step.operation in _ALONE else -1].append(step)
        ordered, start = sorted(calls.items()), 0
        self._send(b"".join([step.jobs + step.edges for _, steps in ordered for step in steps]))
        backend.indices.bind(len(self._sent) // JOB.size)
        state.bind_texture(JOBS_UNIT, self._buffer.texture)
        state.set("viewport", (0, 0, *page.size))
        state.scissor(None)
        state.set("blend", (0,))
        try:
            for (_, (operation, target, first, second), node), steps in ordered:
                # Making a texture or a program changes state, so that comes first.
                surface = texture(page, target)
                for plane in {first, second}:
                    name = under if plane == UNDER else texture(page, plane).texture
                    state.bind_texture(_CONTENT_UNIT + plane, name)
                if operation == SHADE:
                    program = shade(node)
                else:
                    program = backend.programs.get(step_features(operation), 2)
                state.set("draw framebuffer", (surface.framebuffer,))
                state.set("program", (program.name,))
                program.set_step(start, (_CONTENT_UNIT + first, _CONTENT_UNIT + second))
                size = len(steps) * len(steps[0].jobs)
                backend.gl.DrawElements(g.TRIANGLES, 6 * size // JOB.size, g.UNSIGNED_INT, 0)
                start += size + len(steps[0].edges) >> 4
        finally:
            state.set("blend", (1,))
        return len(ordered)

    def _send(self, jobs: bytes) -> None:
        if jobs != self._sent:
            texels, self._sent = np.frombuffer(jobs, np.uint32).reshape(-1, 4), jobs
            self._buffer.send([(texels, [(0, len(texels))])])

    def close(self) -> None:
        self._buffer.close()
        if self._copy:
            self._copy.close()


def _shared(layer: CachedLayer, x: int, y: int, size: tuple[int, int]) -> Patch:
    """The part of a layer's picture that is within a surface, in which it lies at `x` and `y`."""
    width, height = layer.shown_size
    return max(0, -x), max(0, -y), min(width, size[0] - x), min(height, size[1] - y)


def _steps(layer: CachedLayer, under: StepInput | None) -> list[EffectStep]:
    warp = layer.warp is not None and layer.warp.tobytes()
    inputs = layer.effects, layer.box, layer.slot, layer.size, layer.shown_size, warp, under
    if layer.steps[0] != inputs:
        writer = StepWriter(layer.slot_edges[:2], layer.page.size, layer.box or _NO_BOX)
        if layer.effects:
            steps = writer.write(layer.effects, layer.size, layer.shown_size, layer.warp, under)
        else:
            assert under
            steps = writer.write_see_through(under, layer.size)
        layer.steps = inputs, steps
    found: list[EffectStep] = layer.steps[1]
    return found
