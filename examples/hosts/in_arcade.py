"""A UI over an arcade game. The lines marked `# UI` are all that it takes."""

from pathlib import Path

import arcade

import grove_ui
from grove_ui.hosts.pyglet import Host

window = arcade.Window(800, 500, "Grove UI in arcade", resizable=True)
ui = grove_ui.load(Path(__file__).with_name("hud.yaml"), watch=True)  # UI
host = Host(ui, window)  # UI


class Game(arcade.View):
    def on_show_view(self):
        host.attach()  # UI

    def on_update(self, dt):
        host.update(dt)  # UI

    def on_draw(self):
        self.clear(color_normalized=(0.1, 0.4 * ui.state.sky, ui.state.sky, 1))
        arcade.draw_circle_filled(600, 380, 40, arcade.color.GOLD)
        host.render()  # UI

    def on_mouse_press(self, x, y, button, modifiers):
        ui.state.shots += 1


window.run(Game())
