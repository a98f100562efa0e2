"""Gives the game's events their sounds. Those of the menus are cues, in the theme."""

from functools import partial

from pymunk import Vec2d

import grove_ui

PLACED = ["bolt", "dash", "nova", "hit", "kill", "hurt", "heal", "defeat"]


def connect(app: grove_ui.App) -> None:
    def play_at(name: str, position: Vec2d) -> None:
        app.sound.listener = app.ui.state.world.body.position
        app.sound.play(f"sounds/{name}.wav", position=position)

    for topic in PLACED:
        app.topics.subscribe(topic, partial(play_at, topic))
    app.topics.subscribe("loot", lambda item: app.sound.play("sounds/loot.wav"))
    app.topics.subscribe("wave", lambda number: app.sound.play("sounds/wave.wav"))
    app.on_start(lambda: app.sound.play_music("sounds/music.wav", fade=2))
