import os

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


def pytest_addoption(parser):
    parser.addoption("--es", action="store_true", help="hold Mesa to OpenGL ES 3.0")
    parser.addoption("--desktop", action="store_true", help="open windows here, not under Xvfb")


def pytest_configure(config):
    if config.getoption("--es"):
        os.environ.update(MESA_GL_VERSION_OVERRIDE="3.1", MESA_GLES_VERSION_OVERRIDE="3.0")
