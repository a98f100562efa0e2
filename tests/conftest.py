import os
import sys

import pytest
from hypothesis import HealthCheck, settings

# Seeded and quick by default; GROVE_TEST_EXAMPLES=5000 searches at random, for longer.
EXAMPLES = os.environ.get("GROVE_TEST_EXAMPLES")
settings.register_profile(
    "grove",
    max_examples=int(EXAMPLES or 40),
    derandomize=not EXAMPLES,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("grove")
# The pictures are small and the shaders many, so optimising those takes Mesa longer than it saves.
os.environ.setdefault("GALLIVM_PERF", "nopt")


def pytest_addoption(parser):
    parser.addoption("--es", action="store_true", help="hold Mesa to OpenGL ES 3.0")
    parser.addoption("--desktop", action="store_true", help="only open windows, on this desktop")


def pytest_configure(config):
    if config.getoption("--es"):
        os.environ.update(MESA_GL_VERSION_OVERRIDE="3.1", MESA_GLES_VERSION_OVERRIDE="3.0")
    config.addinivalue_line("markers", "linux(reason): skip it on other systems")
    config.addinivalue_line("markers", "posix(reason): skip it on Windows")
    if sys.platform == "win32":
        os.symlink = symlink_or_skip


def symlink_or_skip(target, link, *arguments, symlink=os.symlink, **options):
    """Windows makes links only in developer mode, and Wine only pretends to."""
    caller = sys._getframe(1)
    try:
        symlink(target, link, *arguments, **options)
        os.readlink(link)  # noqa: PTH115
    except OSError:
        if "_pytest" in caller.f_back.f_code.co_filename:
            raise
        pytest.skip("needs symbolic links")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--desktop"):
        items[:] = [item for item in items if "desktop" in item.fixturenames]


def pytest_runtest_setup(item):
    for name, is_here in ("linux", sys.platform == "linux"), ("posix", os.name == "posix"):
        if mark := item.get_closest_marker(name):
            [reason] = mark.args  # so that a mark with no reason fails on every system
            if not is_here:
                pytest.skip(f"needs {name.capitalize()}: {reason}")
