"""A UI over a GLFW and moderngl game. The lines marked `# UI` are all that it takes."""

from pathlib import Path

import glfw
import moderngl

import grove_ui
from grove_ui.hosts.glfw import Host

glfw.init()
glfw.window_hint(glfw.CONTEXT_VERSION_MAJOR, 3)
glfw.window_hint(glfw.CONTEXT_VERSION_MINOR, 3)
glfw.window_hint(glfw.OPENGL_PROFILE, glfw.OPENGL_CORE_PROFILE)
glfw.window_hint(glfw.OPENGL_FORWARD_COMPAT, True)
window = glfw.create_window(800, 500, "Grove UI in GLFW", None, None)
glfw.make_context_current(window)
glfw.swap_interval(1)
context = moderngl.create_context()

ui = grove_ui.load(Path(__file__).with_name("hud.yaml"), watch=True)  # UI
host = Host(ui, window)  # UI


def on_mouse_button(window, button, action, modifiers):
    if action == glfw.PRESS:
        ui.state.shots += 1


glfw.set_mouse_button_callback(window, on_mouse_button)

last = glfw.get_time()
while not glfw.window_should_close(window):
    now = glfw.get_time()
    host.update(now - last)  # UI
    last = now

    context.clear(0.1, 0.4 * ui.state.sky, ui.state.sky)
    host.render()  # UI
    glfw.swap_buffers(window)
    glfw.wait_events_timeout(1 / 120)

ui.close()
glfw.terminate()
