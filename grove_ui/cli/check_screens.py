"""Checks every screen of a program that has been stopped at its first frame."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from grove_ui.checking import Analysis, Provided, provided_by
from grove_ui.checking.analysis import unwatched
from grove_ui.checking.near_misses import near_miss
from grove_ui.checking.program_text import ProgramText, with_imports
from grove_ui.checking.python_files import ANY_NAME, Deed
from grove_ui.checking.screen_family import (
    ScreenFamily,
    named_by_actions,
    once_each,
    screens_named,
)
from grove_ui.cli.checker import Checker
from grove_ui.core.registry import TYPES
from grove_ui.core.tree import Tree
from grove_ui.document.assets import Assets
from grove_ui.errors import Diagnostic, Position, with_failures
from grove_ui.templates.compiler import compile_tolerantly

# The check has judged these already, knowing what the program provides after its first frame.
_OF_NAMES = re.compile(r"unknown (name|function) |.* has no (key|attribute) ")


def check_screens(
    program: str, trees: Sequence[Tree], failures: list[Diagnostic]
) -> tuple[list[Diagnostic], int]:
    """The problems, `failures` first, and the number of screens."""
    text = ProgramText(partial(with_imports, [program]))
    sharing: dict[int, list[Tree]] = {}
    for tree in sorted(trees, key=lambda tree: "push" not in tree.reactor.actions):
        sharing.setdefault(id(tree.reactor.state), []).append(tree)
    assets = unwatched(trees[0].assets) if trees else Assets()
    shown = {tree.document.path for tree in trees}
    facts = [fact for each in text.named(Deed.SCREEN).values() for fact in each]
    problems, analyses = list(failures), []
    for number, group in enumerate(() if failures else sharing.values()):
        provided = replace(provided_by(group[0]), text=text)
        # Other screens join the first UI, unless the program may give them to `load` instead.
        takes_all = number == 0 and not text.does(ANY_NAME, Deed.SEPARATE)
        named = screens_named(facts if takes_all else named_by_actions(provided), group, assets)
        family = ScreenFamily(group, provided, (path for path in named if path not in shown))
        problems += family.problems()
        analyses += family.analyses
    done = {analysis.document.path for analysis in analyses}
    facts += (fact for each in text.named(Deed.SEPARATE).values() for fact in each)
    for path in dict.fromkeys(screens_named(facts, trees, assets)):
        if path not in done:  # its state is not known, so it is checked as a layout alone is
            document, mistakes = compile_tolerantly(path, assets, TYPES)
            problems += [] if failures else mistakes  # its types may have yet to be registered
            analyses += [alone := Analysis(document, assets, Provided(text))] if document else []
            problems += alone.problems if document else []
    problems += _misspelt_ids(text, analyses)
    paths = list(dict.fromkeys(each.document.path for each in analyses))
    checker = Checker(assets, of_program=True)
    checker.check(path for path in paths if assets.peek(path))
    failing = (each for tree in trees for each in tree.problems.diagnostics())
    others = [*checker.problems, *(each for each in failing if not _OF_NAMES.match(each.message))]
    if not (trees or analyses or problems):
        problems.append(Position(program).report("the program ended without loading a layout"))
    return with_failures(once_each(problems), dict.fromkeys(others)), len(paths)


def _misspelt_ids(text: ProgramText, analyses: Sequence[Analysis]) -> Iterator[Diagnostic]:
    """In `ui["id"]`. It may be any screen's, even one that was not found, so near misses count."""
    known = {name for analysis in analyses for name in analysis.ids}
    for name, facts in text.named(Deed.LOOK_UP).items():
        is_known = any(analysis.widget_ids.may_have(name) for analysis in analyses)
        if not is_known and (advice := near_miss(name, known, is_wary=False)):
            yield from (f.position.report(f"no widget has the id '{name}'{advice}") for f in facts)
