"""Shortens the wait for the first frame."""

import sys
from _thread import start_new_thread
from contextlib import suppress

from grove_ui.render import egl


def load_driver_meanwhile() -> None:
    """Load the GL driver on another core, while this one imports and reads the layout."""
    if sys.platform not in ("darwin", "win32") and not egl.library.cache_info().currsize:
        start_new_thread(_load_driver, ())


def _load_driver() -> None:
    with suppress(egl.DriverError):  # it is raised again for whoever needs the driver
        egl.open_display()
