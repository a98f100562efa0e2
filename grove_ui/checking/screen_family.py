"""Checks a running screen together with those that it may open, which share its state."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from grove_ui.checking.analysis import Analysis, unwatched
from grove_ui.checking.handler_steps import is_screen
from grove_ui.checking.provided import Provided, provided_by
from grove_ui.checking.python_files import Deed, Fact
from grove_ui.checking.signatures import plain_function
from grove_ui.core.registry import TYPES
from grove_ui.core.tree import Tree
from grove_ui.document.assets import Assets
from grove_ui.errors import Diagnostic, with_failures
from grove_ui.live import LiveFile
from grove_ui.templates.compiler import compile_tolerantly

MOST_SCREENS = 1000


class ScreenFamily:
    """`trees` share one state. `paths` are further screens, which are read but not opened."""

    def __init__(self, trees: Sequence[Tree], provided: Provided, paths: Iterable[str]) -> None:
        self._assets, self._provided = unwatched(trees[0].assets), provided
        self._theme = trees[0].service(LiveFile).chosen_theme
        self._mistakes: list[Diagnostic] = []
        self._trees = {tree.document: tree for tree in trees}
        self.analyses = [
            Analysis(tree.document, self._assets, provided, tree=tree) for tree in trees
        ]
        seen = {tree.document.path for tree in trees}
        pending = [*(path for each in self.analyses for path in each.screens), *paths]
        for path in pending:
            if path not in seen and len(seen) < MOST_SCREENS:
                seen.add(path)
                pending += self._read(path)

    def _read(self, path: str) -> list[str]:
        document, mistakes = compile_tolerantly(path, self._assets, TYPES, self._theme)
        self._mistakes += mistakes
        if document is None:
            return []
        self.analyses.append(Analysis(document, self._assets, self._provided))
        return self.analyses[-1].screens

    def problems(self) -> list[Diagnostic]:
        found = (
            problem
            for each in self.analyses
            for problem in among(each, self.analyses, self._assets, self._trees.get(each.document))
        )
        return once_each([*self._mistakes, *found])


def among(
    analysis: Analysis, family: Sequence[Analysis], assets: Assets, tree: Tree | None = None
) -> list[Diagnostic]:
    """A screen's problems, given what the others declare and assign."""
    others = [each for each in family if each is not analysis]
    if not (others and analysis.has_doubts):
        return analysis.problems
    return Analysis(analysis.document, assets, analysis.provided, others, tree).problems


def once_each(problems: Iterable[Diagnostic]) -> list[Diagnostic]:
    """The first for each place. A layout that was given as a mapping has but one place."""
    by_place: dict[object, Diagnostic] = {}
    for each in problems:
        by_place.setdefault(each[:3] if each.source_line else each, each)
    return list(by_place.values())


def screens_named(facts: Iterable[Fact], trees: Sequence[Tree], assets: Assets) -> Iterator[str]:
    """The screens that some texts in the program name. It may have joined a folder to each."""
    folders = dict.fromkeys(tree.document.sources[-1].folder for tree in trees)
    for fact in facts:
        for folder in (None, str(Path(fact.position.path).parent), *folders):
            with suppress(ValueError):
                if is_screen(path := assets.resolve(fact.name, folder), assets):
                    yield path
                    break


def named_by_actions(provided: Provided) -> Iterator[Fact]:
    functions = filter(None, map(plain_function, provided.actions.values()))
    actions = {(each.__code__.co_filename, each.__code__.co_name) for each in functions}
    for facts in provided.text.named(Deed.SCREEN).values():
        yield from (
            f for f in facts if f.functions and (f.position.path, f.functions[-1]) in actions
        )


def check_tree(
    tree: Tree, sharers: Iterable[Tree] = (), provided: Provided | None = None
) -> list[Diagnostic]:
    """What `ui.check()` gives."""
    provided = provided or provided_by(tree, so_far=True)
    trees = list(dict.fromkeys([tree, *sharers]))
    named = screens_named(named_by_actions(provided), trees, unwatched(tree.assets))
    return ScreenFamily(trees, provided, named).problems()


def problems_of(tree: Tree, provided: Provided | None = None) -> list[Diagnostic]:
    """A running screen's mistakes and failures, as one list for a tool to show."""
    checked = check_tree(tree, (), provided or provided_by(tree))
    return [*tree.service(LiveFile).errors, *with_failures(checked, tree.problems.diagnostics())]
