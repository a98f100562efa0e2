import pytest
from display import desktop, display  # noqa: F401
from support import write

import grove_ui


@pytest.fixture
def make_app(tmp_path, monkeypatch):
    """Makes small headless apps from a layout's text, and closes them afterwards."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    apps = []

    def make(text=None, rendering=None, **options):
        path = text and write(tmp_path / "screen.yaml", text)
        config = {"window": {"width": 200, "height": 100}, "rendering": rendering or {}}
        apps.append(grove_ui.App(path, config, headless=True, **{"watch": False, **options}))
        return apps[-1]

    yield make
    for app in apps:
        app.close()
