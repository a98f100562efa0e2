"""What `grove-ui check` says of the names in layouts, when it does not run their program."""

from collections.abc import Iterable, Iterator

from grove_ui.checking import Analysis, Provided, provided_beside
from grove_ui.checking.screen_family import among, once_each
from grove_ui.document.assets import Assets
from grove_ui.errors import Diagnostic
from grove_ui.templates.model import Document

_MOST_TOGETHER = 200  # screens whose state one is taken to share


class NameCheck:
    """Screens in one folder are taken to be one program's, and so to share their state."""

    def __init__(self, assets: Assets) -> None:
        self.reads_python = not assets.is_confined  # or nothing outside the assets is read
        self._assets = assets
        self._analyses: dict[str, Analysis] = {}
        self._folders: dict[str, tuple[Provided, list[Analysis]]] = {}

    def add(self, document: Document) -> None:
        folder = document.sources[-1].folder
        if folder not in self._folders:
            path = self._assets.locate(document.path)
            self._folders[folder] = provided_beside(path) if self.reads_python else Provided(), []
        provided, neighbours = self._folders[folder]
        analysis = self._analyses[document.path] = Analysis(document, self._assets, provided)
        neighbours.append(analysis)

    def pushed_by(self, path: str) -> list[str]:
        return self._analyses[path].screens if path in self._analyses else []

    def problems(self, known: Iterable[Diagnostic]) -> list[Diagnostic]:
        """Those on a line that has a `known` mistake wait until that is mended."""
        lines = {problem[:2] for problem in known}
        return [problem for problem in once_each(self._all()) if problem[:2] not in lines]

    def _all(self) -> Iterator[Diagnostic]:
        pushers: dict[str, list[Analysis]] = {}
        for analysis in self._analyses.values():
            for path in analysis.screens:
                pushers.setdefault(path, []).append(analysis)
        for _, neighbours in self._folders.values():
            for analysis in neighbours:
                family = [*pushers.get(analysis.document.path, ()), *neighbours[:_MOST_TOGETHER]]
                yield from among(analysis, family, self._assets)
