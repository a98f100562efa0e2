"""Dear ImGui through imgui-bundle, with its native GLFW and OpenGL 3 backends."""

from __future__ import annotations

import ctypes
import time
from collections.abc import Callable
from typing import Any

from imgui_bundle import ImVec2, imgui

# isort: split
import glfw  # after imgui_bundle, which points it at the GLFW library that both must share
import scenes as s

GL_COLOR_BUFFER_BIT, GL_TEXTURE_2D, GL_RGBA, GL_UNSIGNED_BYTE = 0x4000, 0x0DE1, 0x1908, 0x1401
GL_TEXTURE_MIN_FILTER, GL_LINEAR = 0x2801, 0x2601
LINE_HEIGHT = 1.164  # ImGui sizes a font by its line height, the others by its em
BARE = imgui.WindowFlags_.no_decoration | imgui.WindowFlags_.no_background


def packed(colour: str) -> int:
    return int.from_bytes(bytes.fromhex(colour[1:] + "ff"), "little")


INK, BAR = packed(s.INK), packed(s.BAR_COLOUR)


class Adapter:
    def __init__(self, data: s.Data) -> None:
        self.data = data
        glfw.init()
        glfw.window_hint(glfw.CONTEXT_VERSION_MAJOR, 3)
        glfw.window_hint(glfw.CONTEXT_VERSION_MINOR, 3)
        glfw.window_hint(glfw.OPENGL_PROFILE, glfw.OPENGL_CORE_PROFILE)
        window = glfw.create_window(s.WIDTH, s.HEIGHT, "bench", None, None)
        glfw.make_context_current(window)
        self.gl = ctypes.CDLL("libGL.so.1")
        self.gl.glClearColor(*map(ctypes.c_float, (*s.rgb(s.BACKGROUND), 1)))

        imgui.create_context()
        io = imgui.get_io()
        io.set_ini_filename("")
        io.fonts.add_font_from_file_ttf(str(data.font), round(s.FONT_PX * LINE_HEIGHT))
        # Set once: glfw_new_frame() would wait for the X server several times a frame.
        io.display_size = ImVec2(s.WIDTH, s.HEIGHT)
        imgui.get_style().window_padding = ImVec2(0, 0)
        imgui.get_style().window_border_size = 0
        imgui.backends.glfw_init_for_opengl(ctypes.addressof(window.contents), True)
        imgui.backends.opengl3_init("#version 330")
        self.uvs: list[tuple[ImVec2, ImVec2]] = []
        self.clear()

    def draw(self) -> None:
        glfw.poll_events()
        imgui.backends.opengl3_new_frame()
        imgui.new_frame()
        self.gui()
        imgui.render()
        self.gl.glClear(GL_COLOR_BUFFER_BIT)
        imgui.backends.opengl3_render_draw_data(imgui.get_draw_data())

    def clear(self) -> None:
        self.gui: Callable[[], None] = lambda: None

    def _load_icons(self) -> None:
        if self.uvs:
            return
        gl, name, size, pixels = self.gl, ctypes.c_uint(), s.ATLAS, self.data.atlas
        gl.glGenTextures(1, ctypes.byref(name))
        gl.glBindTexture(GL_TEXTURE_2D, name)
        gl.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR)
        gl.glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, size, size, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels)
        self.atlas = imgui.ImTextureRef(name.value)
        self.uvs = [
            (ImVec2(x, y) / s.ATLAS, ImVec2(x + s.ICON, y + s.ICON) / s.ATLAS)
            for x, y in map(s.atlas_origin, range(s.ICONS))
        ]

    def startup(self) -> None:
        def gui() -> None:
            imgui.set_next_window_pos((0, 0))
            imgui.set_next_window_size((s.WIDTH, s.HEIGHT))
            imgui.begin("settings", None, BARE)
            imgui.push_item_width(s.SETTING_W)
            for label, kind, value in self.data.settings:
                imgui.text_unformatted(label)
                imgui.same_line(s.SETTING_W)
                if kind == "slider":
                    imgui.slider_float(f"##{label}", value, 0, 1)
                elif kind == "checkbox":
                    imgui.checkbox(f"##{label}", value > 0.5)
                elif kind == "button":
                    imgui.button(label, (s.SETTING_W, s.SETTING_H))
                else:
                    imgui.input_text(f"##{label}", label)
            imgui.pop_item_width()
            imgui.end()

        self.gui = gui

    def load(self, cells: list[s.Cell]) -> None:
        self._load_icons()
        self.fills = [packed(cell.colour) for cell in cells]
        self.icons = [self.uvs[cell.icon] for cell in cells]
        self.labels = [str(cell.number) for cell in cells]
        self.bars = [cell.bar for cell in cells]
        self._flow(s.WIDTH)
        self.gui = self._grid

    def _flow(self, width: int) -> None:
        across, step_x, step_y = s.columns(width), s.CELL_W + s.GAP, s.CELL_H + s.GAP
        self.origins = [(i % across * step_x, i // across * step_y) for i in range(len(self.bars))]
        self.points = [
            (
                ImVec2(x, y),
                ImVec2(x + s.CELL_W, y + s.CELL_H),
                ImVec2(x + s.LABEL_X, y + s.LABEL_Y),
                ImVec2(x + s.BAR_X, y + s.BAR_Y),
                ImVec2(x + s.BAR_X + bar, y + s.BAR_Y + s.BAR_H),
                ImVec2(x + s.ICON_X, y + s.ICON_Y),
                ImVec2(x + s.ICON_X + s.ICON, y + s.ICON_Y + s.ICON),
            )
            for (x, y), bar in zip(self.origins, self.bars, strict=True)
        ]

    def _grid(self) -> None:
        """Icons go in a pass of their own, so that the grid takes two draw calls."""
        canvas, atlas, radius = imgui.get_background_draw_list(), self.atlas, float(s.RADIUS)
        rect, text, image = canvas.add_rect_filled, canvas.add_text, canvas.add_image
        for at, fill, label in zip(self.points, self.fills, self.labels, strict=True):
            rect(at[0], at[1], fill, radius)
            text(at[2], INK, label)
            rect(at[3], at[4], BAR)
        canvas.push_texture(atlas)
        for at, (uv0, uv1) in zip(self.points, self.icons, strict=True):
            image(atlas, at[5], at[6], uv0, uv1)
        canvas.pop_texture()

    def hud(self) -> Callable[[list[s.Change]], None]:
        def update(changes: list[s.Change]) -> None:
            for index, number, bar in changes:
                self.labels[index] = str(number)
                at = self.points[index]
                at[4].x = at[3].x + bar

        return update

    def one(self) -> Callable[[s.Change], None]:
        def update(change: s.Change) -> None:
            self.labels[change.cell] = str(change.number)

        return update

    def animate(self) -> None:
        started, periods = time.perf_counter(), [cell.period for cell in self.data.cells]
        atlas, radius = self.atlas, float(s.RADIUS)

        def gui() -> None:
            now, canvas = (time.perf_counter() - started) * 1000, imgui.get_background_draw_list()
            rect, text, image = canvas.add_rect_filled, canvas.add_text, canvas.add_image
            icons = []
            for (x, rest), fill, label, bar, period in zip(
                self.origins, self.fills, self.labels, self.bars, periods, strict=True
            ):
                phase = 1 - abs(now / period % 2 - 1)
                y = rest + s.SWING * phase
                fade = int(255 * (1 - (1 - s.FADED) * phase)) << 24 | 0xFFFFFF
                rect(ImVec2(x, y), ImVec2(x + s.CELL_W, y + s.CELL_H), fill & fade, radius)
                text(ImVec2(x + s.LABEL_X, y + s.LABEL_Y), INK & fade, label)
                left, top = x + s.BAR_X, y + s.BAR_Y
                rect(ImVec2(left, top), ImVec2(left + bar, top + s.BAR_H), BAR & fade)
                icons.append((x + s.ICON_X, y + s.ICON_Y, fade))
            canvas.push_texture(atlas)
            for (x, y, fade), (uv0, uv1) in zip(icons, self.icons, strict=True):
                image(atlas, ImVec2(x, y), ImVec2(x + s.ICON, y + s.ICON), uv0, uv1, fade)
            canvas.pop_texture()

        self.gui = gui

    def reflow(self) -> Callable[[int], None]:
        return self._flow

    def scroll(self) -> Callable[[int], None]:
        self._load_icons()
        rows, clipper, offset = self.data.rows, imgui.ListClipper(), 0

        def gui() -> None:
            imgui.set_next_window_pos((0, 0))
            imgui.set_next_window_size((s.LIST_W, s.HEIGHT))
            imgui.set_next_window_content_size((0, len(rows) * s.ROW_H))
            imgui.set_next_window_scroll((0, offset))
            imgui.begin("list", None, BARE)
            canvas = imgui.get_window_draw_list()
            clipper.begin(len(rows), s.ROW_H)
            while clipper.step():
                top = imgui.get_cursor_screen_pos().y + s.ROW_PAD
                visible = rows[clipper.display_start : clipper.display_end]
                for index, row in enumerate(visible):
                    y, number = top + index * s.ROW_H, str(row.number)
                    x = s.LIST_W - s.ROW_PAD - imgui.calc_text_size(number).x
                    canvas.add_text(ImVec2(s.NAME_X, y), INK, row.name)
                    canvas.add_text(ImVec2(x, y), INK, number)
                for index, row in enumerate(visible):
                    y = top + index * s.ROW_H
                    box = ImVec2(s.ROW_PAD, y), ImVec2(s.ROW_PAD + s.ICON, y + s.ICON)
                    canvas.add_image(self.atlas, *box, *self.uvs[row.icon])
                imgui.dummy((0, len(visible) * s.ROW_H))
            imgui.end()

        def update(value: int) -> None:
            nonlocal offset
            offset = value

        self.gui = gui
        return update

    def prose(self) -> Callable[[str], None]:
        def update(text: str) -> None:
            self.gui = lambda: imgui.get_background_draw_list().add_text(
                imgui.get_font(), imgui.get_font_size(), (0, 0), INK, text, wrap_width=s.PROSE_W
            )

        return update

    def sprites(self) -> Callable[[Any], None]:
        """Reserves room in a draw list and copies NumPy's vertices into it."""
        import numpy as np

        self._load_icons()
        count = len(self.data.sprite_icons)
        corners = np.array([0, 1, 1 + 1j, 1j], np.complex64) * s.ICON
        origins = np.array([complex(*s.atlas_origin(icon)) for icon in self.data.sprite_icons])
        vertices = np.zeros((count, 4), [("xy", "c8"), ("uv", "c8"), ("colour", "u4")])
        vertices["uv"], vertices["colour"] = (origins[:, None] + corners) / s.ATLAS, 0xFFFFFFFF
        indices = np.arange(count)[:, None] * 4 + [0, 1, 2, 0, 2, 3]
        indices = indices.astype(f"u{imgui.INDEX_SIZE}")

        def gui() -> None:
            canvas = imgui.get_background_draw_list()
            canvas.push_texture(self.atlas)
            canvas.prim_reserve(indices.size, vertices.size)
            for buffer, array in ((canvas.vtx_buffer, vertices), (canvas.idx_buffer, indices)):
                ctypes.memmove(buffer.data_address(), array.ctypes.data, array.nbytes)
            canvas.prim_reserve(0, 0)  # moves the write pointers past the copy
            canvas.pop_texture()

        def update(positions: Any) -> None:
            points = positions.view(np.complex64)[:, 0]
            for index, corner in enumerate(corners):
                vertices["xy"][:, index] = points + corner

        self.gui = gui
        return update
