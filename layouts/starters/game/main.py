"""A small game with a title screen, settings and a pause menu. The screens are in ui/."""

import math
import random
from pathlib import Path

import grove_ui

NAME = "Fireflies"  # of the window, and of the folder that settings are saved in
UI = Path(__file__).parent / "ui"
WIDTH, HEIGHT = 960, 540
SPEEDS = {"Gentle": 0.4, "Lively": 0.9, "Wild": 1.6}


class Game:
    """The layouts read these fields as `game.score` and so on. Nothing has to tell them."""

    def __init__(self):
        self.restart()

    def restart(self):
        self.score = 0
        self.seconds = 30.0
        self.flight = 0.0
        self.lantern = [0.5, 0.7]  # places are fractions of the window
        self.fireflies = [self.somewhere() for _ in range(7)]

    def somewhere(self):
        return random.uniform(0.1, 0.9), random.uniform(0.2, 0.8)

    def place(self, firefly):
        x, y = firefly
        turn = self.flight + 40 * x
        return x + 0.06 * math.cos(turn), y + 0.08 * math.sin(1.7 * turn)

    def update(self, dt, direction, speed):
        self.seconds = max(0.0, self.seconds - dt)
        self.flight += speed * dt
        for axis, step in enumerate(direction):
            self.lantern[axis] = min(max(self.lantern[axis] + 0.5 * step * dt, 0), 1)
        for number, firefly in enumerate(self.fireflies):
            if math.dist(self.place(firefly), self.lantern) < 0.04:
                self.fireflies[number] = self.somewhere()
                self.score += 1


def build(headless=False):
    config = {
        "window": {"title": NAME, "width": WIDTH, "height": HEIGHT},
        "rendering": {"reference_size": [WIDTH, HEIGHT]},
    }
    game = Game()
    app = grove_ui.App(UI / "title.yaml", config, headless, state={"game": game})
    state = app.ui.state

    def is_playing():
        return "hud" in app.ui  # `app.ui` is the top screen

    @app.ui.on("play")
    def play():
        game.restart()
        app.screens.replace(UI / "hud.yaml")

    @app.ui.on("set_fullscreen")
    def set_fullscreen(on):
        app.window.fullscreen = on

    @app.on_start
    def start():
        set_fullscreen(state.settings.fullscreen)

    @app.on_update
    def update(dt):
        if is_playing() and game.seconds > 0:
            held = app.input.down
            x, y = app.input.stick("left")
            direction = x + held("right") - held("left"), y + held("down") - held("up")
            game.update(dt, direction, SPEEDS.get(state.settings.pace, 1))
            state.best = max(state.best, game.score)

    valley = app.renderer.load_texture(UI / "art/valley.svg")
    glow = app.renderer.load_texture(UI / "art/glow.svg")

    @app.on_render
    def draw(renderer):
        width, height = app.ui.size
        renderer.draw_sprite(valley, (0, 0), (width, height))
        lights = [(game.place(firefly), 44, "#d9ff7a") for firefly in game.fireflies]
        if is_playing():
            lights.append((game.lantern, 130, "#ffc46b"))
        for (x, y), size, tint in lights:
            corner = x * width - size / 2, y * height - size / 2
            renderer.draw_sprite(glow, corner, (size, size), tint=tint)

    return app


if __name__ == "__main__":
    app = build()
    app.persist(NAME, ["settings", "best"])
    app.run()
