"""Shortens the wait for the first frame."""

import sys
from contextlib import suppress
from importlib import import_module
from threading import Thread

from grove_ui.render import egl

_SDL = "grove_ui.hosts.sdl_library"


def load_libraries_meanwhile(headless: bool) -> None:
    """Load SDL or the GL driver on another core, while this one imports and reads the layout."""
    if not headless:
        if _SDL not in sys.modules:
            Thread(target=_load_sdl, name="grove-ui-load").start()
    elif sys.platform == "linux" and not egl.library.cache_info().currsize:
        Thread(target=_load_driver, name="grove-ui-load").start()


# A failure in either is raised again for whoever needs the library.


def _load_sdl() -> None:
    with suppress(ImportError, RuntimeError):
        import_module(_SDL)


def _load_driver() -> None:
    with suppress(egl.DriverError):
        egl.open_display()
