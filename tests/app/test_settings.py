import json
import os
from dataclasses import dataclass

import pytest
from display import settings_in

LAYOUT = """
state:
  volume: 0.5
  secret: 1
  video: {scale: 1, mode: windowed}
root: {type: panel}
"""


@pytest.fixture
def file(tmp_path):
    return tmp_path / "réglages du jeu" / "settings.json"


def saved(file, values, version=1, encoding="utf-8"):
    file.parent.mkdir(exist_ok=True)
    file.write_text(json.dumps({"version": version, "values": values}), encoding)


def test_chosen_keys_come_back_in_the_next_run(make_app, tmp_path, monkeypatch):
    for name, value in settings_in(tmp_path).items():
        monkeypatch.setenv(name, value)
    with make_app(LAYOUT) as app:
        settings = app.persist("my-game", ["volume", "video"])
        app.ui.state.volume = app.ui.state.secret = 0.75
        app.ui.state.video.mode = "plein écran"
    assert settings.path == tmp_path / "my-game/settings.json"
    app = make_app(LAYOUT)
    settings = app.persist("my-game", ["volume", "video"])
    state = app.ui.state
    assert (state.volume, state.secret, state.video.mode) == (0.75, 1, "plein écran")
    settings.reset()
    assert (state.volume, state.video.mode) == (0.5, "windowed")


def test_it_saves_while_running_and_only_after_a_change(make_app, file):
    app = make_app(LAYOUT)
    app.persist("game", "volume", path=file)
    app.step(2)
    assert not file.exists()
    app.ui.state.volume = 1
    app.step(2)
    assert json.loads(file.read_bytes()) == {"version": 1, "values": {"volume": 1}}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_what_is_missing_or_of_the_wrong_type_keeps_its_default(make_app, file, encoding):
    saved(file, {"volume": "loud", "video": {"scale": 1.5}, "other": 4}, encoding=encoding)
    with make_app(LAYOUT) as app:
        app.persist("game", ["volume", "video"], path=file)
        assert (app.ui.state.volume, app.ui.state.video) == (
            0.5,
            {"scale": 1.5, "mode": "windowed"},
        )
        app.ui.state.volume = 0
    assert json.loads(file.read_bytes())["values"]["other"] == 4


def test_the_programs_objects_are_filled_in_place(make_app, file):
    @dataclass
    class Audio:
        music: float = 1.0

    audio = Audio()
    saved(file, {"audio": {"music": 0.25, "gone": 1}, "window.scale": 2})
    app = make_app(LAYOUT, state={"audio": audio})
    app.ui.state.window = app.window
    app.persist("game", ["audio", "window.scale"], path=file)
    assert (vars(audio), app.ui.scale) == ({"music": 0.25}, 2)


def test_an_older_file_is_migrated(make_app, file):
    saved(file, {"percent": 80})
    app = make_app(LAYOUT)
    app.persist(
        "game",
        "volume",
        path=file,
        version=2,
        migrate=lambda old, _: {"volume": old["percent"] / 100},
    )
    assert app.ui.state.volume == 0.8


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b'{"version": 1, "values": {"volu',
        b"[1]",
        b"\xff\xfe\xfd",
        b'{"version": 1, "values": {"volume": NaN}}',
        pytest.param(b"[" * 100_000, id="deep"),
    ],
)
def test_a_damaged_file_is_set_aside(make_app, file, content, caplog):
    file.parent.mkdir()
    for _ in range(2):
        file.write_bytes(content)
        with make_app(LAYOUT) as app:
            app.persist("game", "volume", path=file)
            assert app.ui.state.volume == 0.5
            app.ui.state.volume = 1
    assert [other.read_bytes() for other in file.parent.iterdir() if other != file] == [content] * 2
    assert "using the defaults" in caplog.text


def test_a_save_that_fails_halfway_leaves_the_old_file(make_app, file, monkeypatch, caplog):
    saved(file, {"volume": 0.25})
    before, app = file.read_bytes(), make_app(LAYOUT)
    app.persist("game", "volume", path=file)
    app.ui.state.volume = 1

    def full(handle):
        assert file.read_bytes() == before  # as it would be if the process were killed now
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        app.step(2)
        app.step(2)
    assert (list(file.parent.iterdir()), file.read_bytes()) == ([file], before)
    assert caplog.text.count("No space left") == 1
    app.step(2)
    assert file.read_bytes() != before


def test_what_cannot_be_saved_is_refused_at_once(make_app, file):
    app = make_app(LAYOUT, state={"thing": object()})
    with pytest.raises(KeyError, match="volum"):
        app.persist("game", "volum", path=file)
    with pytest.raises(ValueError, match="numbers, text"):
        app.persist("game", "thing", path=file)
