"""Real programs, read and driven through AT-SPI on a D-Bus of the tests' own."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

import pytest
from display import Program, display  # noqa: F401
from support import write

from grove_ui import stock

HERE = Path(__file__).parent
SYSTEM_PYTHON = "/usr/bin/python3"
LAUNCHER = shutil.which("at-spi-bus-launcher", path="/usr/libexec:/usr/lib:/usr/lib/at-spi2-core")

pytest.importorskip("accesskit")
pytestmark = pytest.mark.skipif(
    not (LAUNCHER and shutil.which("dbus-daemon")),
    reason="needs dbus, at-spi2-core and python3-pyatspi",
)

FORM = """
    state: {volume: 40, name: Zoë, secret: hunter2, quality: Low}
    root:
      type: panel
      children:
        - {type: button, id: hello, text: Hello, on_click: hello}
        - {type: checkbox, id: box, text: Subtitles}
        - {type: slider, text: Volume, bind: volume, max: 100, step: 5}
        - {type: text_input, id: name, aria_label: Name, bind: name}
        - {type: text_input, aria_label: Password, password: true, bind: secret}
        - {type: dropdown, aria_label: Quality, options: [Low, High], bind: quality}
"""


class Desktop:
    def __init__(self, screen, environment):
        self.screen, self.environment = screen, environment

    def listen(self, on):
        """Say that a screen reader is running, as one does."""
        command = ["dbus-send", "--session", "--print-reply", "--dest=org.a11y.Bus"]
        command += ["/org/a11y/bus", "org.freedesktop.DBus.Properties.Set"]
        command += ["string:org.a11y.Status", "string:IsEnabled"]
        command += [f"variant:boolean:{str(on).lower()}"]
        subprocess.run(command, env=self.environment, check=True, capture_output=True)

    def show(self, path, kind="app"):
        return Program([sys.executable, HERE.parent / "windowed.py", kind, path], self.environment)

    def reader(self):
        return Program([SYSTEM_PYTHON, HERE / "reader.py"], self.environment)


@pytest.fixture(scope="module")
def desktop(display):  # noqa: F811
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        address = f"unix:path={folder}/bus"
        private = {"DBUS_SESSION_BUS_ADDRESS": address, "XDG_RUNTIME_DIR": folder, "HOME": folder}
        environment = display.environment | private | {"GSETTINGS_BACKEND": "memory"}
        environment.pop("AT_SPI_BUS_ADDRESS", None)
        command = ["dbus-daemon", "--session", "--nofork", "--print-address", "--address", address]
        quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, env=environment, start_new_session=True, **quiet) as bus:
            try:
                bus.stdout.readline()
                yield Desktop(display, environment)
            finally:
                os.killpg(bus.pid, signal.SIGTERM)  # with the services that it has started


def test_the_gallery_is_read_back_and_a_button_is_pressed(desktop):
    desktop.listen(True)
    with desktop.show(stock.folder("layouts") / "gallery/main.yaml") as app, desktop.reader() as r:
        name = app.until("app.ui['hello'].text")
        r.until(f"['push button', {name!r}] in everything()")
        read = r.ask("everything()")
        assert ["frame", "Grove test"] in read
        shown = "w for w in app.ui.root.walk() if w.is_shown and w.type == 'button' and w.text"
        assert {text for role, text in read} >= set(app.ask(f"[w.text for w in ({shown})]"))
        assert not [role for role, text in read if role == "push button" and not text]
        app.ask("app.ui['hello'].on('click', lambda event: heard.append('clicked'))")
        assert r.ask(f"press('push button', {name!r})")
        app.until("'clicked' in heard")


def test_values_focus_and_actions_go_both_ways(desktop, tmp_path):
    desktop.listen(True)
    with desktop.show(write(tmp_path / "form.yaml", FORM)) as app, desktop.reader() as reader:
        desktop.screen.window("Grove test")
        assert reader.until("find('slider', 'Volume').queryValue().currentValue") == 40
        reader.ask("set_value('slider', 'Volume', 72)")
        app.until("app.ui.state.volume == 70")
        app.ask("setattr(app.ui.state, 'volume', 15)")
        reader.until("find('slider', 'Volume').queryValue().currentValue == 15")

        reader.ask("press('check box', 'Subtitles')")
        reader.until("'checked' in states('check box', 'Subtitles')")
        reader.until("focused() == ['Subtitles']")
        place = reader.ask("list(find('check box', 'Subtitles').queryComponent().getExtents(1))")
        assert place == app.ask("app.ui['box'].rect")

        assert reader.ask("text('entry', 'Name')") == "Zoë"
        reader.ask("find('entry', 'Name').queryComponent().grabFocus()")
        app.until("app.ui['name'].is_editing")
        reader.ask("find('entry', 'Name').queryText().setCaretOffset(1)")
        app.until("app.ui['name'].selection == (1, 1)")
        desktop.screen.xdotool("type", "x")
        reader.until("text('entry', 'Name') == 'Zxoë'")
        reader.until("find('entry', 'Name').queryText().caretOffset == 2")
        assert reader.ask("text('password text', 'Password')") == "•" * 7

        reader.ask("press('combo box', 'Quality')")
        reader.until("focused() == ['Low']")
        reader.ask("press('list item', 'High')")
        app.until("app.ui.state.quality == 'High'")

        other = write(tmp_path / "other.yaml", "root: {type: text, text: Paused}")
        app.ask(f"app.screens.push({str(other)!r})")
        reader.until("everything()[2:] == [['label', 'Paused']]")


def test_nothing_is_read_or_loaded_until_a_reader_comes_and_after_it_goes(desktop, tmp_path):
    desktop.listen(False)
    with desktop.show(write(tmp_path / "form.yaml", FORM)) as app:
        app.until("app.window.surface.host.readers is not None")
        loaded = app.ask("[name for name in sys.modules if name.startswith('grove_ui.access')]")
        assert sorted(loaded) == ["grove_ui.access", "grove_ui.access.adapters"]
        hooks = app.ask("len(app.ui.tree.hooks.settled)")
        for _ in range(2):
            desktop.listen(True)
            with desktop.reader() as reader:
                reader.until("['push button', 'Hello'] in everything()")
            desktop.listen(False)
            app.until("not app.window.surface.host.readers.is_heard")
            assert app.ask("len(app.ui.tree.hooks.settled)") == hooks


def test_one_line_serves_a_hosts_window(desktop, tmp_path):
    pytest.importorskip("pygame")
    desktop.listen(True)
    with desktop.show(write(tmp_path / "form.yaml", FORM), "pygame") as game, desktop.reader() as r:
        r.until("['frame', 'Grove test'] in everything() and press('push button', 'Hello')")
        game.until("heard == ['hello']")


@pytest.mark.parametrize(
    ("library", "opening"),
    [
        (
            "pyglet",
            "window = pyglet.window.Window(200, 100, 'Named'); window.set_location(30, 40)",
        ),
        (
            "glfw",
            "glfw.init(); window = glfw.create_window(200, 100, 'Named', None, None); "
            "glfw.set_window_pos(window, 30, 40)",
        ),
    ],
)
def test_other_hosts_windows_have_their_title_and_place(desktop, tmp_path, library, opening):
    if not find_spec(library):
        pytest.skip(f"needs {library}")
    code = f"""if True:
        import time, {library}, grove_ui
        from grove_ui.hosts.{library} import Host
        {opening}
        host = Host(grove_ui.load(None), window)
        host.serve_screen_readers()
        while True:
            host.update(0)
            time.sleep(0.02)
    """
    desktop.listen(True)
    with Program([sys.executable, "-c", code], desktop.environment), desktop.reader() as reader:
        extents = "list(find('frame', 'Named').queryComponent().getExtents(0))"
        assert reader.until(extents) == [30, 40, 200, 100]
