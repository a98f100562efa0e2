"""What one context holds of one drawing, and the draw calls that show it."""

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

from numpy.typing import NDArray

from grove_ui.render import gl as g
from grove_ui.render.backend import Backend, GlOwner
from grove_ui.render.batches import Batch
from grove_ui.render.buffers import TexelBuffer
from grove_ui.render.gl_state import SCENE_UNIT
from grove_ui.render.programs import ShaderProgram
from grove_ui.render.render_texture import RenderTexture
from grove_ui.render.variants import LeanVariant, Variant
from grove_ui.scene.store import EFFECT, Store

_INDEX_BYTES = 6 * 4  # of a quad
_FLUSHED_QUADS = 256


class DrawStats(NamedTuple):
    draw_calls: int = 0
    quads: int = 0
    uploaded_bytes: int = 0


class Painter(GlOwner):
    def __init__(self, backend: Backend, store: Store, possible_features: int) -> None:
        super().__init__(backend)
        self.store = store
        self.buffer = self.keep(TexelBuffer(backend.gl, backend.state, SCENE_UNIT, g.RGBA32UI))
        self.uploaded = 0  # bytes, since it was last reset
        self.features = 0  # that the records drawn so far call for
        self.matrices_start = -1  # in the buffer, if it has any
        self._copy = backend.copy_of(store)
        kind = LeanVariant if backend.is_software else Variant
        self._variant = kind(possible_features, backend.slots)

    @property
    def lacks_features(self) -> bool:
        """Whether it is worth looking at new quads for the features that they need."""
        return bool(self.store.used_features & ~(self.features | self._variant.features))

    def notice(self, records: NDArray[Any]) -> None:
        for features in set(self.store.features.take(records).tolist()):
            self.features |= features & ~EFFECT

    def choose(self, features: int, pages: int) -> tuple[int, int]:
        """The features and the slots of a program that has these, and those of the records."""
        if not (self._variant.features or self.lacks_reserve):  # so a later screen compiles nothing
            self._variant.use_reserve()
        return self._variant.choose(self.features | features, pages)

    @property
    def lacks_reserve(self) -> bool:
        reserve = self._variant.reserve
        return reserve is not None and not self.backend.programs.has(*reserve)

    def build_reserve(self) -> None:
        """Compile now what would otherwise stall the first popup or drag."""
        if reserve := self._variant.reserve:
            self.backend.programs.begin(*reserve)

    def bind(
        self,
        batch: Batch,
        program: ShaderProgram,
        view: tuple[float, ...],
        rendered: Mapping[Hashable, RenderTexture],
        part: int = 1,
    ) -> None:
        """Get ready to draw a batch. `view` is the shader's.

        `rendered` has the pages that we drew, and `part` is the array of the buffer that has a row
        for each of the batch's quads.
        """
        backend, textures = self.backend, self._copy.textures
        textures.uploaded = backend.indices.bind(batch.high)
        pages = textures.bind(self.store, batch.pages, rendered)
        self.uploaded += textures.uploaded
        backend.state.bind_texture(SCENE_UNIT, self.buffer.texture)
        backend.state.set("program", (program.name,))
        program.set_frame(self.buffer.starts, part, view, pages, self.matrices_start)

    def bind_pages(self, pages: tuple[int, ...], first_unit: int) -> None:
        """For a custom shader's own samplers."""
        self._copy.textures.bind(self.store, pages, {}, first_unit)

    def call(self, low: int, high: int) -> None:
        """Draw some quads of the batch that is bound."""
        gl = self.backend.gl
        if self.backend.is_software:  # its other threads fill pixels only for what has been flushed
            while high - low > 2 * _FLUSHED_QUADS:
                gl.DrawElements(g.TRIANGLES, 6 * _FLUSHED_QUADS, g.UNSIGNED_INT, low * _INDEX_BYTES)
                gl.Flush()
                low += _FLUSHED_QUADS
        gl.DrawElements(g.TRIANGLES, 6 * (high - low), g.UNSIGNED_INT, low * _INDEX_BYTES)
