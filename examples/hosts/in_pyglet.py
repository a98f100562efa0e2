"""A UI over a pyglet game. The lines marked `# UI` are all that it takes."""

from pathlib import Path

import pyglet
from pyglet import gl

import grove_ui
from grove_ui.hosts.pyglet import Host

window = pyglet.window.Window(800, 500, "Grove UI in pyglet", resizable=True)

ui = grove_ui.load(Path(__file__).with_name("hud.yaml"), watch=True)  # UI
host = Host(ui, window)  # UI
pyglet.clock.schedule_interval(host.update, 1 / 60)  # UI


@window.event
def on_mouse_press(x, y, button, modifiers):
    ui.state.shots += 1


@window.event
def on_draw():
    gl.glClearColor(0.1, 0.4 * ui.state.sky, ui.state.sky, 1)
    window.clear()
    host.render()  # UI


pyglet.app.run()
