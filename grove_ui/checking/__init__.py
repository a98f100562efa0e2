"""Resolves the names in a layout, shown or not, without running any of the program's code.

`Analysis` is the front. `layout_walk` visits each value with the names that are in scope, and
`inference` follows each expression. `provided` is what the program gives.
"""

from grove_ui.checking.analysis import Analysis
from grove_ui.checking.half_typed import Completions
from grove_ui.checking.provided import Provided, provided_beside, provided_by
from grove_ui.checking.screen_family import check_tree, problems_of
from grove_ui.checking.symbols import Symbol, Use

__all__ = [
    "Analysis",
    "Completions",
    "Provided",
    "Symbol",
    "Use",
    "check_tree",
    "problems_of",
    "provided_beside",
    "provided_by",
]
