"""The process in which `grove-ui stubs` runs a program, to see what its state holds."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from grove_ui.assist.stub_text import stub_module
from grove_ui.checking.analysis import unwatched
from grove_ui.cli.first_frame import TrialRun
from grove_ui.core.registry import TYPES
from grove_ui.core.tree import Tree
from grove_ui.errors import Diagnostic, LayoutError, Position
from grove_ui.templates.compiler import compile_file


def _stubs(
    layout: str, program: str, trees: Sequence[Tree], failures: list[Diagnostic]
) -> tuple[list[Diagnostic], str]:
    """Of a layout or, with none, of the first that the program has loaded."""
    if failures or not trees:
        return failures or [Position(program).report("the program loaded no layout")], ""
    tree = next((each for each in trees if each.document.path == layout), trees[0])
    try:
        document = compile_file(layout, unwatched(tree.assets), TYPES) if layout else tree.document
    except LayoutError as error:
        return error.diagnostics, ""
    return [], stub_module(document, tree.reactor.state, [program], tree.assets)


if __name__ == "__main__":
    folder, timeout, program, layout = sys.argv[1:]
    TrialRun(Path(folder), program, partial(_stubs, layout)).run([], float(timeout))
