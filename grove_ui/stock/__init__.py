"""Finds the data folders, which lie beside the package in a checkout and inside it in a wheel."""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Literal


@cache
def folder(name: Literal["layouts", "schemas", "shaders", "themes", "widgets"]) -> Path:
    return Path(import_module(f"{__name__}.{name}").__path__[0])
