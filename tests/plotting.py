"""Helpers for tests of plots."""

import threading

import numpy as np

import grove_ui
from grove_ui.testing import Pilot

RED = "#ff0000"


def show(*series, size=(500, 300), scale=1, strict=True, theme="dark", **props):
    """A plot that fills the window. Returns it with its Pilot."""
    root = {"type": "plot", "series": "${series}", **props}
    state = {"series": list(series)}
    ui = grove_ui.load({"theme": theme, "root": root}, size, scale=scale, state=state)
    return ui.root, Pilot(ui, strict)


def redness(pilot):
    """How much of each pixel is covered in RED, from 0 to 1."""
    pixels = np.asarray(pilot.screenshot().convert("RGB"), float)
    return ((pixels[..., 0] - pixels[..., 1]) / 255).clip(0)


def is_drawn(red, place, reach=1):
    x, y = map(int, place)
    near = red[max(0, y - reach) : y + reach + 1, max(0, x - reach) : x + reach + 1]
    return near.max() > 0.4


def readout(plot):
    """Its heading, and then each row's value."""
    if not plot.part("readout").is_mounted:
        return []
    return [plot.part("heading").text, *(value.text for value in plot.parts("value"))]


def wait_for_index(pilot):
    pilot.advance(0.3)
    for thread in threading.enumerate():
        if thread.name.endswith("plot index"):
            thread.join()
