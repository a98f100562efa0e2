"""A 3D room with a terminal on its wall, nameplates and a panel: python main.py [MODEL.glb]"""

import io
import math
import sys
from pathlib import Path

import glfw
import moderngl
import numpy as np
import room
import stage
import trimesh
from deferred import VIEWS, Deferred
from space import look_at, perspective, placed, uv_under
from terminal import Terminal

import grove_ui

UI = Path(__file__).with_name("ui")
SIZE, TERMINAL_PIXELS = (1280, 720), (1024, 512)
MOST_PLATES = 12


class Showroom:
    """The world, in the current context. Its layouts bind to it as `room`."""

    def __init__(self, context, model=None):
        self.parts = stage.load(io.BytesIO(room.glb()), file_type="glb")
        if model:
            self._exhibit(stage.load(model))
        self.exhibits = [p for p in self.parts if not p.name.startswith("room/")][:MOST_PLATES]
        self.chosen = self.exhibits[len(self.exhibits) // 2]
        self.lights, self.view = stage.Lights(), VIEWS[0]
        self.yaw, self.pitch, self.distance = 0.14, 0.13, 10.6
        self._seconds = 0.0
        self._context = context
        is_slow = "llvmpipe" in context.info["GL_RENDERER"]
        self.renderer = Deferred(context, samples=1 if is_slow else 2)
        glass = stage.Material("Glass", (0, 0, 0), 0, 0.35, emissive=(1, 1, 1))
        self._screen = stage.Part(
            "screen", stage.Mesh.of(room.with_normals(room.square())), glass, room.TERMINAL
        )
        self._bulb = stage.Mesh.of(room.with_normals(trimesh.creation.icosphere(1)))

        state = {"room": self, "views": VIEWS}
        self.hud = grove_ui.load(UI / "hud.yaml", SIZE, state=state, watch=True)
        self.hud.camera = self.camera = grove_ui.Camera3D()
        self.console = Terminal(self)

    def _exhibit(self, parts):
        """Put a model of any size on the middle plinth, in place of the stock exhibits."""
        low, high = np.min([p.low for p in parts], 0), np.max([p.high for p in parts], 0)
        x, _, z = (low + high) / 2
        fit = placed(room.SPOTS[2], 1.4 / (high - low).max()) @ placed((-x, -low[1], -z))
        self.parts = [part for part in self.parts if part.name.startswith("room/")]
        self.parts += [stage.Part(p.name, p.mesh, p.material, fit @ p.transform) for p in parts]

    def join(self, window):
        """Hang the terminal on the wall. `window` is the host of the HUD."""
        ui = grove_ui.load(UI / "terminal.yaml", state={"console": self.console}, watch=True)
        ui.on("run", self.console.run)
        self.window = window
        self.terminal = grove_ui.hosts.texture.Host(ui, TERMINAL_PIXELS, window=window, scale=2)
        name = self.terminal.texture.name
        self._screen.material.emissive_map = self._context.external_texture(
            name, TERMINAL_PIXELS, 4, 0, "f1"
        )

    def orbit(self, across, up, nearer=0.0):
        self.yaw = np.clip(self.yaw - across, -1.2, 1.2)
        self.pitch = np.clip(self.pitch + up, 0, 1.2)
        self.distance = np.clip(self.distance * 0.9**nearer, 2.5, 14)

    def update(self, dt, pointer):
        """`pointer` is from -1 to 1 across the window, with y up."""
        self._seconds += dt * self.lights.moving
        self.lights.string_lamps(self._seconds)
        target, flat = np.array([0, 1.7, 0]), math.cos(self.pitch)
        away = flat * math.sin(self.yaw), math.sin(self.pitch), flat * math.cos(self.yaw)
        self._eye = target + np.multiply(away, self.distance)
        width, height = self.hud.size
        beside_panel = placed((-320 / width, 0, 0))
        lens = beside_panel @ perspective(37, width / height)
        self.camera.matrix = lens @ look_at(self._eye, target)
        self.terminal.point(uv_under(pointer, self.camera.matrix, room.TERMINAL))
        self.terminal.update(dt)
        self.window.update(dt)

    def draw(self, target):
        self.terminal.render()
        bulbs = [self._bulb_of(lamp) for lamp in self.lights.lamps]
        parts = [*self.parts, self._screen, *bulbs]
        self.renderer.draw(target, parts, self.lights, self._eye, self.camera.matrix, self.view)
        self.window.render()

    def _bulb_of(self, lamp):
        glowing = stage.Material("Bulb", (0, 0, 0), emissive=np.multiply(lamp.color, 12))
        return stage.Part("bulb", self._bulb, glowing, placed(lamp.place, 0.03), False)

    def close(self):
        for host in (self.terminal, self.window):
            host.close()
            host.ui.close()


def open_window():
    if not glfw.init():
        sys.exit("There is no display to open a window on.")
    glfw.window_hint(glfw.CONTEXT_VERSION_MAJOR, 3)
    glfw.window_hint(glfw.CONTEXT_VERSION_MINOR, 3)
    glfw.window_hint(glfw.OPENGL_PROFILE, glfw.OPENGL_CORE_PROFILE)
    glfw.window_hint(glfw.OPENGL_FORWARD_COMPAT, True)
    window = glfw.create_window(*SIZE, "Grove UI showroom", None, None)
    glfw.make_context_current(window)
    glfw.swap_interval(1)
    return window


if __name__ == "__main__":
    window, context = open_window(), moderngl.create_context()
    showroom = Showroom(context, *sys.argv[1:2])
    showroom.join(grove_ui.hosts.glfw.Host(showroom.hud, window))

    # These hear only what neither UI has used.
    held = set()
    glfw.set_mouse_button_callback(
        window, lambda _, button, action, mods: (held.add if action else held.discard)(button)
    )
    glfw.set_scroll_callback(window, lambda _, across, up: showroom.orbit(0, 0, up))

    last, before = glfw.get_time(), np.zeros(2)
    while not glfw.window_should_close(window):
        glfw.poll_events()
        now, size = glfw.get_time(), glfw.get_framebuffer_size(window)
        if not all(size):  # it is minimised
            glfw.wait_events()
            continue
        pointer = np.divide(glfw.get_cursor_pos(window), glfw.get_window_size(window)) * 2 - 1
        if held:
            showroom.orbit(*(pointer - before))
        showroom.update(now - last, pointer * (1, -1))
        last, before = now, pointer
        context.screen.viewport = context.screen.scissor = 0, 0, *size
        showroom.draw(context.screen)
        glfw.swap_buffers(window)

    showroom.close()
    glfw.terminate()
