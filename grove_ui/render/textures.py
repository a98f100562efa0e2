"""A store's pages and records, mirrored in one context as they come to be used."""

from collections.abc import Hashable, Iterable, Mapping

import numpy as np

from grove_ui.render import gl as g
from grove_ui.render.buffers import TexelBuffer
from grove_ui.render.gl_state import FIRST_PAGE_UNIT, GEOMETRY_UNIT, RECORDS_UNIT, State
from grove_ui.render.render_texture import RenderTexture
from grove_ui.scene.atlas import HostTexture, Page
from grove_ui.scene.geometry_heap import GeometryHeap
from grove_ui.scene.store import Store

# A page's flags, as in shaders/common.glsl.
_ALPHA_FLAGS = {"premultiplied": 0, "straight": 1, "opaque": 2}
_BOTTOM_UP, _SRGB, _HOST_PAGE = 4, 8, 16


class _Uploaded:
    """What a texture holds of its page."""

    def __init__(self, name: int) -> None:
        self.name = name
        self.shape: tuple[int, ...] = ()
        self.version = -1


class Textures:
    def __init__(self, gl: g.Functions, state: State) -> None:
        self._gl, self._state = gl, state
        self._largest = gl.integer(g.MAX_TEXTURE_SIZE)
        self._records = TexelBuffer(gl, state, RECORDS_UNIT, g.RGBA32F)
        self._newest = self._generation = -1  # of the records that it has
        self._geometry: TexelBuffer | None = None
        self._geometry_sent = 0, 0  # its generation, and how much of that
        self._copies: dict[Page, _Uploaded] = {}
        self._samplers = [self._sampler(g.LINEAR), self._sampler(g.LINEAR_MIPMAP_LINEAR)]
        self._samplers.append(self._sampler(g.LINEAR_MIPMAP_LINEAR, g.LINEAR, g.REPEAT))
        self.uploaded = 0  # bytes; its user resets it

    def _sampler(self, minify: int, magnify: int = g.NEAREST, wrap: int = g.CLAMP_TO_EDGE) -> int:
        sampler = self._gl.create("Samplers")
        self._gl.SamplerParameteri(sampler, g.TEXTURE_MIN_FILTER, minify)
        self._gl.SamplerParameteri(sampler, g.TEXTURE_MAG_FILTER, magnify)  # see `v_level`
        self._gl.SamplerParameteri(sampler, g.TEXTURE_WRAP_S, wrap)
        self._gl.SamplerParameteri(sampler, g.TEXTURE_WRAP_T, wrap)
        return sampler

    def bind(
        self,
        store: Store,
        pages: tuple[int, ...],
        rendered: Mapping[Hashable, RenderTexture],
        first_unit: int = FIRST_PAGE_UNIT,
    ) -> tuple[float, ...]:
        """Bind the records and these pages, up to date. Returns the shader's `u_pages`."""
        if self._newest != store.newest or self._generation != store.generation:
            self._catch_up(store)
        self._state.bind_texture(RECORDS_UNIT, self._records.texture)
        if store.geometry.top:
            self._bind_geometry(store.geometry)
        uniform: tuple[float, ...] = ()
        for unit, number in enumerate(pages, first_unit):
            if number < 0:  # a page of layers
                self._state.bind_texture(unit, rendered[number].texture, self._samplers[0])
                uniform += number, 1 / rendered[number].size[0], 1 / rendered[number].size[1], 0
                continue
            page = store.pages[number]
            if isinstance(page, HostTexture):
                name = rendered[page].texture if page in rendered else page.name
                uniform += self._bind_host(unit, number, page, name)
                continue
            copy = self._copies.get(page)
            if copy is None:
                copy = self._copies[page] = _Uploaded(self._gl.create("Textures"))
            sampler = self._samplers[2 if page.repeats else page.mipmaps]
            if copy.version != page.version:
                self._state.edit_texture(unit, copy.name, sampler)
                self._upload(page, copy)
            self._state.bind_texture(unit, copy.name, sampler)
            uniform += number, 1 / copy.shape[1], 1 / copy.shape[0], 0
        return uniform

    def _catch_up(self, store: Store) -> None:
        new = self._newest + 1, store.newest + 1
        if self._generation != store.generation:
            new = 0, store.count
            self._delete(self._copies.keys() - store.pages.values())
        self.uploaded += self._records.send([(store.records, [new])])
        self._newest, self._generation = store.newest, store.generation

    def _bind_geometry(self, heap: GeometryHeap) -> None:
        buffer = self._geometry or TexelBuffer(self._gl, self._state, GEOMETRY_UNIT, g.RGBA32F)
        self._geometry, (generation, top) = buffer, self._geometry_sent
        if self._geometry_sent != heap.version:
            new = top if generation == heap.generation else 0, heap.top
            self.uploaded += buffer.send([(heap.slots[: heap.top], [new])])
            self._geometry_sent = heap.version
        self._state.bind_texture(GEOMETRY_UNIT, buffer.texture)

    def _bind_host(self, unit: int, number: int, page: HostTexture, name: int) -> tuple[float, ...]:
        name = name if self._gl.IsTexture(name) else 0  # the program may have deleted it
        self._state.bind_texture(unit, name, self._samplers[0])
        flags = _HOST_PAGE | _ALPHA_FLAGS[page.alpha] | _BOTTOM_UP * page.bottom_up
        return number, 1 / page.size[0], 1 / page.size[1], flags | _SRGB * page.srgb

    def _upload(self, page: Page, copy: _Uploaded) -> None:
        gl, pixels = self._gl, page.pixels
        resized, copy.shape = pixels.shape != copy.shape, pixels.shape
        left, top, right, bottom = page.changed_since(-1 if resized else copy.version)
        copy.version = page.version
        if max(pixels.shape[:2]) > self._largest:  # the shader addresses it by fractions
            rows, columns = (-(-side // self._largest) for side in pixels.shape[:2])
            pixels = np.ascontiguousarray(pixels[::rows, ::columns])
            left, top, (bottom, right) = 0, 0, pixels.shape[:2]
        height, width = pixels.shape[:2]
        self._state.pixel_layout(unpack=True, row_length=width)
        layout = g.RGBA, g.UNSIGNED_BYTE
        if resized:
            gl.TexImage2D(g.TEXTURE_2D, 0, g.RGBA8, width, height, 0, *layout, None)
        address = pixels.ctypes.data + 4 * (top * width + left)
        gl.TexSubImage2D(g.TEXTURE_2D, 0, left, top, right - left, bottom - top, *layout, address)
        if page.mipmaps:
            gl.GenerateMipmap(g.TEXTURE_2D)
        self.uploaded += 4 * (right - left) * (bottom - top)

    def _delete(self, pages: Iterable[Page]) -> None:
        self._gl.delete("Textures", *(self._copies.pop(page).name for page in pages))
        self._state.forget_objects()

    def close(self) -> None:
        self._delete(list(self._copies))
        self._records.close()
        if self._geometry:
            self._geometry.close()
        self._gl.delete("Samplers", *self._samplers)
