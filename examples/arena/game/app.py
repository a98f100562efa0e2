"""Joins the game to its window, its screens and its saved settings."""

from pathlib import Path

import grove_ui
from game import audio
from game.flow import Flow
from game.preview import Preview
from game.scene import Scene

FOLDER = Path(__file__).parent.parent
SAVED = [
    "best",
    "input_actions",
    "options",
    "sound.master_volume",
    "sound.music_volume",
    "sound.effects_volume",
    "window.fullscreen",
]


def create_app(
    headless: bool = False, settings_path: Path | None = None, seed: int | None = None
) -> grove_ui.App:
    config = {
        "window": {"title": "Ember Arena"},
        "rendering": {"reference_size": [1280, 720]},
    }
    app = grove_ui.App(None, config, headless, assets=[FOLDER])
    state = app.ui.state
    state.sound, state.window = app.sound, app.window

    scene = Scene(app)
    flow = Flow(app, scene, seed)
    app.load("ui/menu.yaml")

    settings = app.persist("ember-arena", SAVED, path=settings_path)
    app.ui.locale = state.options.language if state.options.language in app.ui.locales else "en"

    app.ui.bind(flow)
    app.ui.on("draw_item", Preview(app).draw)
    app.ui.on("reset_settings", settings.reset)
    app.on_update(scene.update)
    app.on_render(scene.draw)
    audio.connect(app)
    return app
