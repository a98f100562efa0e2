"""The mixer writes to a file, and the tests listen to that. Each tone is 500 Hz at half volume."""

import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
from display import wait_until
from support import write

from grove_ui.input import events

SOUNDS = Path(__file__).with_name("sounds")
TONE = SOUNDS / "tone.wav"


class Speaker:
    def __init__(self, path):
        self.path = path

    def frames(self):
        content = self.path.read_bytes()
        return np.frombuffer(content, np.int16, len(content) // 4 * 2).reshape(-1, 2) / 32768

    def level(self):
        """The left and right peaks of what is mixed from now on."""
        start = len(self.frames()) + 3072  # past what was mixed already
        wait_until(lambda: len(self.frames()) > start + 2048, "sound")
        return pytest.approx(tuple(abs(self.frames()[start:]).max(axis=0)), abs=0.04)


@pytest.fixture
def speaker(make_app, tmp_path, monkeypatch):
    if sys.platform == "win32":
        pytest.skip("on Windows, SDL lets nobody read the file that it mixes into")
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "speaker.raw"))
    monkeypatch.setenv("SDL_DISKAUDIODELAY", "5")
    return Speaker(tmp_path / "speaker.raw")


@pytest.mark.parametrize("suffix", ["wav", "ogg", "flac", "mp3"])
def test_each_format_plays_as_an_effect_and_as_music(make_app, speaker, suffix):
    sound = make_app().sound
    voice = sound.play(SOUNDS / f"tone.{suffix}", loop=True)
    assert speaker.level() == (0.5, 0.5)
    voice.stop()
    assert speaker.level() == (0, 0)
    sound.play_music(SOUNDS / f"tone.{suffix}")
    assert speaker.level() == (0.5, 0.5)


def test_volumes_multiply_and_apply_to_what_is_playing(make_app, speaker):
    sound = make_app().sound
    voice = sound.play(TONE, 0.8, loop=True)
    sound.master_volume, sound.music_volume = 0.5, 0.4
    assert speaker.level() == (0.2, 0.2)
    sound.effects_volume = 0
    assert speaker.level() == (0, 0)
    voice.stop()
    sound.play_music(TONE)
    assert speaker.level() == (0.1, 0.1)
    with pytest.raises(ValueError, match="from 0 to 1"):
        sound.master_volume = float("nan")


def test_direction_and_distance_follow_the_listener(make_app, speaker):
    app = make_app()
    app.sound.reach = 100
    app.sound.play(TONE, position=(50, 0), loop=True)
    assert speaker.level() == (0.05, 0.25)
    for listener, level in [((70, 0), (0.4, 0.08)), ((50, 0), (0.5, 0.5)), ((50, 200), (0, 0))]:
        app.sound.listener = listener
        app.step()
        assert speaker.level() == level


def test_fades_rise_and_fall_and_the_next_track_follows(make_app, speaker):
    app = make_app()
    voice = app.sound.play(TONE, loop=True, fade=600)
    assert speaker.level() == (0, 0)
    voice.stop(fade=0.05)
    wait_until(lambda: not voice.playing)
    app.sound.play_music(TONE)
    app.sound.play_music(SOUNDS / "tone.ogg", loop=False, fade=0.05)
    assert app.sound.music.endswith("tone.ogg")
    wait_until(lambda: app.step() and app.sound.music is None)
    assert speaker.level() == (0, 0)


def test_more_sounds_than_channels_replace_the_oldest(make_app):
    sound = make_app().sound
    voices = [sound.play(TONE, loop=True) for _ in range(33)]
    assert voices[-1].playing
    assert sum(voice.playing for voice in voices) == 32


def test_a_themes_cue_is_played_and_a_bad_one_logged_once(make_app, speaker, tmp_path, caplog):
    shutil.copy(TONE, tmp_path)
    write(tmp_path / "bad.wav", "not a sound")
    write(tmp_path / "theme.yaml", "sounds: {click: tone.wav, focus: bad.wav}")
    app = make_app("""
        theme: theme.yaml
        root: {type: panel, children: [{type: button, id: a}, {type: button, id: b}]}
    """)
    app.step()
    for key in ("tab", "tab", "enter"):
        for down in (True, False):
            app.handle(events.Key(key, down))
    wait_until(lambda: speaker.frames().max(initial=0) > 0.4)
    assert caplog.text.count("cannot play") == 1


def test_with_no_device_it_runs_silently_but_still_finds_mistakes(make_app, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none at all")
    app = make_app()
    assert not app.sound.available
    assert not app.sound.play(TONE).playing
    app.sound.play_music(TONE)
    app.sound.master_volume = 0.5
    assert app.step()
    with pytest.raises(ValueError, match=r"tones\.wav"):
        app.sound.play(SOUNDS / "tones.wav")
