"""The cases of `interactions.py`. Importing a module registers its own."""

from cases import (
    bindings,
    controls,
    designing,
    desktop,
    files,
    forms,
    lists,
    plots,
    processes,
    screens,
    tables,
    windows,
)
from cases.stage import CASES, Stage

__all__ = [
    "CASES",
    "Stage",
    "bindings",
    "controls",
    "designing",
    "desktop",
    "files",
    "forms",
    "lists",
    "plots",
    "processes",
    "screens",
    "tables",
    "windows",
]  # fmt: skip
