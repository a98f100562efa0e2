"""Finds the data folders, which lie beside the package in a checkout and inside it in a wheel."""

from functools import cache
from pathlib import Path
from typing import Literal


@cache
def folder(name: Literal["layouts", "schemas", "shaders", "themes", "widgets"]) -> Path:
    installed = Path(__file__).with_name(name)
    return installed if installed.is_dir() else Path(__file__).parents[2] / name
