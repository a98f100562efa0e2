"""A private X server, and programs that run on it and are driven by real input."""

import json
import os
import queue
import shutil
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import pytest
from PIL import ImageGrab

PATIENCE = 60  # seconds; only a failing test waits this long
SCREEN = (1400, 900)
DESKTOP = "DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XMODIFIERS", "XDG_RUNTIME_DIR"


def wait_until(condition, what="the condition"):
    """Return the first true result of `condition`."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"timed out waiting for {what}"
        time.sleep(0.02)
    return result


def environment(**changes):
    """This process's environment, cut off from the desktop and its sound."""
    kept = {name: value for name, value in os.environ.items() if name not in DESKTOP}
    quiet = {
        "SDL_AUDIODRIVER": "dummy",
        "DBUS_SESSION_BUS_ADDRESS": "disabled:",
        "LC_ALL": "C.UTF-8",
        "PYTHONIOENCODING": "utf-8",
    }
    return kept | quiet | {"PYGAME_HIDE_SUPPORT_PROMPT": "1"} | changes


def settings_in(folder):
    """The variables that keep saved settings out of the user's own folder, on any system."""
    names = "XDG_CONFIG_HOME", "WIN_PD_OVERRIDE_APPDATA", "WIN_PD_OVERRIDE_LOCAL_APPDATA"
    return dict.fromkeys(names, str(folder))


@contextmanager
def xvfb():
    """Run an X server, and yield a `Display` for it."""
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Linux's Xvfb and xdotool, for real input")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
    command += ["-screen", "0", "{}x{}x24".format(*SCREEN)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            number = server.stdout.readline().decode().strip()
            assert number, "Xvfb did not start"
            yield Display(f":{number}")
        finally:
            server.terminate()


class Display:
    """An X server by its name, or with None the desktop that the tests were started on."""

    def __init__(self, name):
        self.name = name
        own = {key: os.environ[key] for key in DESKTOP if key in os.environ}
        self.environment = environment(
            **{"DISPLAY": name, "SDL_VIDEODRIVER": "x11"} if name else own
        )

    def run(self, *command, check=True):
        done = subprocess.run(
            [str(word) for word in command],
            env=self.environment,
            capture_output=True,
            timeout=PATIENCE,
            check=check,
        )
        return done.stdout.decode()

    def xdotool(self, *arguments):
        return self.run("xdotool", *arguments)

    def window(self, title):
        """Wait for a window, and give it the keyboard, since there is no window manager."""

        def find():  # a search by name misses most of SDL's windows
            shown = self.run("xdotool", "search", "--onlyvisible", "--class", ".", check=False)
            # SDL may replace a window between the search and the question.
            names = {n: self.run("xdotool", "getwindowname", n, check=False) for n in shown.split()}
            return [number for number, name in names.items() if title in name]

        number = wait_until(find, f"'{title}'")[0]
        self.xdotool("windowfocus", "--sync", number)
        return Window(self, number)

    def set_dpi(self, dpi):
        """Say how large things should be, as a desktop's settings do."""
        resource = ("-format", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER")
        self.run("xprop", "-root", *resource, f"Xft.dpi: {dpi}")

    def paste(self):
        return self.run("xclip", "-selection", "clipboard", "-out", check=False)

    @contextmanager
    def copied(self, text):
        """Hold text on the clipboard, as another program would."""
        command = ["xclip", "-selection", "clipboard", "-quiet"]
        silent = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(
            command, env=self.environment, stdin=subprocess.PIPE, **silent
        ) as xclip:
            try:
                xclip.stdin.write(text.encode())
                xclip.stdin.close()
                wait_until(lambda: self.paste() == text, "xclip")
                yield
            finally:
                xclip.terminate()

    def python(self, *arguments, cwd=None):
        return Program([sys.executable, *arguments], self.environment, cwd)


class Window:
    def __init__(self, display, number):
        self.display = display
        self.number = number

    def move(self, x, y):
        self.display.xdotool("mousemove", "--window", self.number, round(x), round(y))

    def click(self, x, y, button=1):
        self.move(x, y)
        self.display.xdotool("click", button)

    def resize(self, width, height):
        self.display.xdotool("windowsize", self.number, width, height)

    def picture(self):
        """What the X server shows of it."""
        lines = self.display.xdotool("getwindowgeometry", "--shell", self.number).split()
        shape = {name: int(value) for name, value in (line.split("=") for line in lines)}
        x, y = shape["X"], shape["Y"]
        box = x, y, x + shape["WIDTH"], y + shape["HEIGHT"]
        return ImageGrab.grab(box, xdisplay=self.display.name).convert("RGB")


class Program:
    """A running process, whose output is read line by line. Use it in a `with`."""

    def __init__(self, command, env, cwd=None):
        self.process = subprocess.Popen(
            [str(word) for word in command],
            env=env | {"PYTHONUNBUFFERED": "1"},
            cwd=cwd,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self.output = []
        self._lines = queue.Queue()
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    def _read(self):
        for line in self.process.stdout:
            self.output.append(line.rstrip("\n"))
            self._lines.put(line.rstrip("\n"))
        self._lines.put(None)

    def expect(self, start):
        """Wait for a line that starts so, and return the rest of it."""
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                line = self._lines.get(timeout=max(0, deadline - time.monotonic()))
            except queue.Empty:
                line = None
            assert line is not None, f"no {start!r} in:\n" + "\n".join(self.output[-60:])
            if line.startswith(start):
                return line.removeprefix(start).strip()

    def ask(self, expression):
        """Have a program that uses `remote.py` evaluate an expression between frames."""
        print(expression, file=self.process.stdin, flush=True)
        return json.loads(self.expect("answer:"))

    def until(self, expression):
        return wait_until(lambda: self.ask(expression), expression)

    def finish(self):
        """Wait for it to end, and return its exit status."""
        status = self.process.wait(PATIENCE)
        self._reader.join()
        return status

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.finish()
        self.process.stdout.close()
        self.process.stdin.close()


@pytest.fixture(scope="module")
def display():
    """Import this into a conftest.py to use it."""
    with xvfb() as running:
        yield running


@pytest.fixture
def desktop(request):
    """For programs that open windows but need no input: any system's own desktop will do."""
    if sys.platform == "linux" and not request.config.getoption("--desktop"):
        return request.getfixturevalue("display")
    return Display(None)
