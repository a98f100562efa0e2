#!/usr/bin/env python3
"""Set up a checkout and run something in it.

    python3 dev.py demo [options]    open the gallery
    python3 dev.py test [options]    run the tests; the options go to pytest
    python3 dev.py on NAME [options] run them on another platform; `on` alone lists those
    python3 dev.py lint              run ruff and mypy
    python3 dev.py bench [options]   compare with other toolkits

It keeps a virtual environment in .venv. On Debian and Ubuntu it also installs the system
packages that the command needs, if any are missing.
"""

import hashlib
import importlib.util
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)

MESA = ["libegl1", "libgl1", "libopengl0", "libgl1-mesa-dri"]
XVFB = ["xvfb", "xauth", "libxcursor1", "libxi6", "libxinerama1", "libxrandr2", "libxss1"]
# moderngl has no wheel for Linux on Arm, and PyInstaller needs Python's shared library.
COMPILER = ["g++", "python3-dev"]
FONTS = ["fontconfig", "fonts-dejavu-core"]
SYSTEM_PACKAGES = {
    "demo": MESA,
    "lint": COMPILER,
    "test": [
        *COMPILER,
        *MESA,
        *XVFB,
        *FONTS,
        *["fonts-noto-core", "fonts-noto-cjk", "fonts-noto-color-emoji", "unicode-data"],
        *["xdotool", "xclip", "x11-utils", "glslang-tools", "git", "binutils", "neovim"],
        *["dbus", "at-spi2-core", "python3-pyatspi"],
    ],
    "bench": [
        *MESA,
        *XVFB,
        *FONTS,
        *["libmtdev1", "libdbus-1-3", "libxkbcommon-x11-0", "libxcb-cursor0", "libxcb-icccm4"],
        *["libxcb-keysyms1", "libxcb-shape0", "libxcb-image0", "libxcb-render-util0"],
    ],
}
PIP_ARGUMENTS = {
    "demo": ["-e", "."],
    "lint": ["-e", ".[dev]"],
    "test": ["-e", ".[dev]"],
    "bench": ["-e", ".", "-r", "benchmarks/requirements.txt"],
}
STEPS = {
    "demo": [["-m", "grove_ui", "demo"]],
    "lint": [["-m", "ruff", "check"], ["-m", "ruff", "format", "--check"], ["-m", "mypy"]],
    "test": [["-m", "pytest", "-n", "auto", "--maxprocesses", "4", "--dist", "loadfile"]],
    "bench": [["benchmarks/run.py"]],
}
WORK = ROOT / "build/platforms"
PICTURES = ["tests/render"]
WINDOWS = ["--desktop"]  # the tests that open a window on any desktop


class Platform(NamedTuple):
    """A way to run the tests on Debian as if somewhere else."""

    summary: str
    tests: list  # pytest's arguments, unless the user names some tests
    script: tuple = ()  # in tools/platforms, with the arguments that follow its folder
    variables: dict = {}
    system_packages: tuple = ()
    overlay: tuple = ()  # Python packages that go in front of those in .venv


PLATFORMS = {
    "windows": Platform(
        "Windows CPython under Wine, on Arm; it needs root and micromamba",
        [],
        ("windows.sh", ROOT),
        system_packages=("bubblewrap",),
    ),
    "wayland": Platform(
        "sway", WINDOWS, ("wayland.sh", PYTHON), system_packages=("sway", "libwayland-egl1")
    ),
    "python": Platform("CPython 3.14; it needs micromamba", [], ("python.sh", ROOT, "3.14")),
    "es": Platform("OpenGL ES 3.0", ["--es", *PICTURES]),
    "gl-3.3": Platform(
        "OpenGL 3.3 and no later",
        PICTURES,
        variables={"MESA_GL_VERSION_OVERRIDE": "3.3", "MESA_GLSL_VERSION_OVERRIDE": "330"},
    ),
    "zink": Platform("OpenGL on Vulkan", PICTURES, ("zink.sh", PYTHON)),
    "softpipe": Platform(
        "Mesa's slow reference renderer",
        ["tests/render/test_boxes.py", "tests/render/test_layers.py"],
        variables={"GALLIUM_DRIVER": "softpipe", "LIBGL_ALWAYS_SOFTWARE": "1"},
    ),
    "pygame": Platform(
        "pygame 2.6, in place of pygame-ce",
        ["tests/hosts", "-k", "pygame and not touch"],
        overlay=("pygame==2.6.1",),
    ),
    "pyglet-3": Platform(
        "a preview of pyglet 3",
        ["tests/hosts/test_platforms.py", "-k", "pyglet"],
        overlay=("pyglet>=3.0.dev0",),
    ),
    "arcade": Platform(  # apart from .venv, since it pins old releases of Pillow and pymunk
        "arcade", ["tests/hosts", "-k", "arcade"], overlay=("arcade", "pytiled-parser")
    ),
}


def say(message):
    print(f"dev.py: {message}", file=sys.stderr, flush=True)


def run(*command, **variables):
    return subprocess.call([str(word) for word in command], cwd=ROOT, env=os.environ | variables)


def missing_packages(names):
    """Those of these Debian packages that are not installed."""
    query = ["dpkg-query", "--show", "--showformat=${Package} ${db:Status-Status}\n"]
    lines = set(subprocess.check_output(query, text=True).splitlines())
    return [name for name in names if f"{name} installed" not in lines]


def install_system_packages(names):
    if not (names and shutil.which("apt-get") and shutil.which("dpkg-query")):
        return
    missing = missing_packages(names)
    if not missing:
        return
    say(f"installing missing system packages: {' '.join(missing)}")
    sudo = ["sudo"] if os.geteuid() else []
    install = ["apt-get", "install", "--yes", "--no-install-recommends", *missing]
    if not sudo or shutil.which("sudo"):
        run(*sudo, "apt-get", "update", "-qq")
        if run(*sudo, "env", "DEBIAN_FRONTEND=noninteractive", *install, "-qq") == 0:
            return
    say(f"going on without them; to install them, run as root: {shlex.join(install)}")


def make_environment():
    """Create .venv, unless a whole one is there."""
    finished = VENV / "created"
    if finished.exists() and PYTHON.exists():
        return
    if importlib.util.find_spec("ensurepip") is None:  # Debian ships it apart
        install_system_packages(["python{}.{}-venv".format(*sys.version_info)])
    say("creating .venv")
    if run(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit("dev.py: could not create .venv")
    finished.touch()


def install_python_packages(arguments):
    """Run pip, unless it has already run with these arguments on these files."""
    files = ["pyproject.toml", *(word for word in arguments if word.endswith(".txt"))]
    request = repr([str(ROOT), arguments, [(ROOT / name).read_bytes() for name in files]])
    stamp = VENV / f"installed-{hashlib.sha256(request.encode()).hexdigest()[:16]}"
    if stamp.exists():
        return
    say("installing Python packages into .venv")
    if run(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *arguments):
        sys.exit("dev.py: pip failed")
    stamp.touch()


def test_on(name, options):
    platform, work = PLATFORMS[name], WORK / name
    install_system_packages(platform.system_packages)
    variables, python = dict(platform.variables), [PYTHON]
    if platform.script:
        script, *arguments = platform.script
        python = ["sh", ROOT / "tools/platforms" / script, work, *arguments]
    if platform.overlay:
        variables["PYTHONPATH"] = str(work)
        install = ["-m", "pip", "install", "--quiet", "--no-deps", "--target", work]
        if not work.exists() and run(PYTHON, *install, *platform.overlay):
            sys.exit("dev.py: pip failed")
    is_chosen = any(option.startswith("tests") for option in options)
    tests = [word for word in platform.tests if not (is_chosen and word.startswith("tests"))]
    return run(*python, "-m", "pytest", *tests, *options, **variables)


def main(arguments):
    platform = None
    if arguments[:1] == ["on"]:
        if (platform := "".join(arguments[1:2])) not in PLATFORMS:
            print("\n".join(f"{name:10}{each.summary}" for name, each in PLATFORMS.items()))
            return 2
        arguments = ["test", *arguments[2:]]
    if not arguments or arguments[0] not in STEPS:
        print(__doc__)
        return 0 if arguments[:1] in (["-h"], ["--help"]) else 2
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("dev.py: Grove UI needs Python {}.{} or newer".format(*OLDEST_PYTHON))
    command, *options = arguments
    install_system_packages(SYSTEM_PACKAGES[command])
    make_environment()
    install_python_packages(PIP_ARGUMENTS[command])
    if platform:
        return test_on(platform, options)
    # The tests start hundreds of processes, each of which would otherwise compile the toolkit anew.
    keeps_bytecode = {"PYTHONDONTWRITEBYTECODE": ""} if command == "test" else {}
    statuses = [run(PYTHON, *step, *options, **keeps_bytecode) for step in STEPS[command]]
    return next((status for status in statuses if status), 0)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
