"""What Windows and macOS do differently, replayed here."""

import ntpath
import os
import plistlib
import sys
import zipfile
from pathlib import Path
from unittest import mock

import pytest
from support import write

import grove_ui
from grove_ui import cli
from grove_ui.document import assets
from grove_ui.render import cgl
from grove_ui.text import system


@pytest.mark.parametrize("name", ["pyglet", "sdl2", "pygame", "dragged_window"])
def test_replayed_events(desktop, name):
    if name == "pyglet" and "WAYLAND_DISPLAY" in desktop.environment:
        pytest.skip("pyglet 2 has no Wayland back end")
    with desktop.python(Path(__file__).with_name("replays.py"), name) as program:
        program.expect("done")


def test_a_zip_in_use_is_not_held_open(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.yaml", "root: {type: text, text: Hi}")
    with grove_ui.load("a.yaml", assets=[path]) as ui:
        assert ui.root.text == "Hi"
        if sys.platform == "linux":  # where it could be deleted even so
            assert path not in [link.resolve() for link in Path("/proc/self/fd").glob("*")]
        path.unlink()


@pytest.mark.parametrize("written", ["Parts/a.yaml", "parts/A.yaml"])
@pytest.mark.parametrize("command", ["check", "pack"])
def test_a_name_that_only_some_disks_would_find(tmp_path, monkeypatch, capsys, command, written):
    def ignoring_case(folder, name):
        return os.path.join(folder.path, name).replace(os.path.normpath(written), "parts/a.yaml")  # noqa: PTH118

    monkeypatch.setattr(assets.Folder, "on_disk", ignoring_case)
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "ui/parts/a.yaml", "styles: {}")
    write(tmp_path / "ui/main.yaml", f"import: [{written}]\nroot: {{type: panel}}")
    assert cli.main([command, "ui"]) == 1
    said = "".join(capsys.readouterr())
    assert "main.yaml:1" in said and "letter case" in said


def test_a_drives_letter_may_have_either_case(monkeypatch):
    monkeypatch.setattr(assets, "os", mock.Mock(path=ntpath))
    assert assets._relative(r"c:\game\UI\Main.yaml", r"C:\Game") == r"UI\Main.yaml"
    assert assets._relative(r"c:\games\a.yaml", r"C:\Game") is None


def test_commands_suit_the_shells_of_windows(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("grove_ui.cli.new.sys", mock.Mock(platform="win32"))
    assert cli.main(["new", "my game", "--template", "pygame"]) == 0
    assert 'cd "my game"' in capsys.readouterr().out
    assert cli.main(["check", "my game/ui/*.yaml"]) == 0
    assert cli.main(["check", "my game/ui/*.json"]) == 1


@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_the_desktops_language_chooses_the_forms_of_han(tmp_path, monkeypatch, platform):
    preferences = plistlib.dumps({"AppleLanguages": ["ja-JP", "en"]}).decode()
    write(tmp_path / "Library/Preferences/.GlobalPreferences.plist", preferences)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.delenv("LANG", raising=False)
    monkeypatch.setattr(system, "_desktop_language", system._desktop_language.__wrapped__)
    kernel = mock.Mock(GetUserDefaultUILanguage=lambda: 0x0411)
    with mock.patch.object(sys, "platform", platform), mock.patch("ctypes.CDLL", lambda _: kernel):
        assert (system._region("en"), system._region("ko")) == ("ja", "ko")


def test_a_context_of_macos_gives_the_thread_back(monkeypatch):
    current = ["the game's"]
    framework = mock.Mock(CGLGetCurrentContext=lambda: current[-1])
    framework.CGLSetCurrentContext = lambda made: current.append(getattr(made, "value", made))
    monkeypatch.setattr(cgl, "_framework", lambda: framework)
    with pytest.raises(grove_ui.DriverError):
        cgl.CglContext()
    framework.CGLChoosePixelFormat = lambda _, found, count: setattr(found._obj, "value", 1)
    framework.CGLCreateContext = lambda *arguments: setattr(arguments[2]._obj, "value", 2)
    context = cgl.CglContext()
    restore = context.remember_current()
    context.make_current()
    restore()
    context.close()
    assert current == ["the game's", 2, "the game's"] and framework.CGLDestroyContext.called
