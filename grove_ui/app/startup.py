"""Shortens the wait for the first frame, and for the first click."""

import gc
import sys
from contextlib import suppress
from importlib import import_module
from threading import Thread

from grove_ui.render import egl

_SDL = "grove_ui.hosts.sdl_library"
_MOST_COLLECTED = 600_000  # blocks of memory, or nearly three times the toolkit's own


def collect_garbage() -> None:
    """Starting makes a full collection due, which some click would otherwise wait for.

    A program with many objects of its own is left alone: there it would be long, and is not due.
    """
    if gc.isenabled() and sys.getallocatedblocks() < _MOST_COLLECTED:
        gc.collect()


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
