"""What all the panes share: the two UIs, the files, the selection and the status bar."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grove_ui.document.drafts import EditError
from grove_ui.inspector.captions import Secrets
from grove_ui.inspector.file_editor import workspace_of
from grove_ui.inspector.problem_check import ProblemCheck
from grove_ui.inspector.trials import StyleTrial
from grove_ui.inspector.widget_selection import WidgetSelection
from grove_ui.inspector.written import WrittenWidgets

if TYPE_CHECKING:
    from grove_ui.core.tree import Element
    from grove_ui.ui import UI


class Workbench:
    """`ui` is the screen that is looked into, and `panel` is the tool's own."""

    def __init__(self, ui: UI, panel: UI) -> None:
        self.ui, self.panel = ui, panel
        self.files = workspace_of(ui)
        self.secrets = Secrets(ui.tree)
        self.written = WrittenWidgets(ui.tree)
        self.selection = WidgetSelection(ui.tree, self.written)
        self.problems = ProblemCheck(ui, self.touch)
        self.trial = StyleTrial(ui.tree)
        self.is_touched = True
        self._shown: dict[str, Any] = {}
        self._found: dict[str, Element | None] = {}

    def show(self, **values: Any) -> None:
        """Set names of the panel's state, where they differ."""
        for name, value in values.items():
            if name not in self._shown or self._shown[name] != value:
                self._shown[name] = self.panel.state[name] = value

    def on(self, **actions: Callable[..., object]) -> None:
        for name, action in actions.items():
            self.panel.on(name, action)

    def run(self, action: str) -> None:
        self.panel.tree.reactor.actions[action]()

    def find(self, id: str) -> Any:
        """A widget of the panel, though it be inside a component; or None."""
        known = self._found.get(id)
        if known is None or not known.is_mounted:
            self.panel.tree.settle()
            known = next((each for each in self.panel.tree.root.walk() if each.id == id), None)
            self._found[id] = known
        return known and known.widget

    def touch(self) -> None:
        """Have the panes that show refreshed in the next update."""
        self.is_touched = True

    def is_showing(self, id: str) -> bool:
        tree = self.panel.tree
        tree.passes.rebuild()  # `id in panel` would search all of it for one that it lacks
        return id in tree.ids and bool(tree.ids[id].is_shown)

    def say(self, text: str, is_failure: bool = False) -> None:
        self.show(status=text, is_failure=is_failure)

    def attempt(self, step: Callable[[], object], done: str) -> bool:
        """Run a step that edits files, and say how it went. It may give its file, or its label."""
        self.touch()
        try:
            result = step()
        except EditError as error:
            self.say(str(error), is_failure=True)
            return False
        if isinstance(result, Path):
            done += f" in {result.name}"
        self.say(f"{done}: {result}" if isinstance(result, str) else done)
        return True

    def ask(self, title: str, value: str, then: Callable[[str], bool]) -> None:
        """Ask for a line of text in the editor. The dialog stays while `then` returns false."""

        def answer(text: str) -> None:
            if then(text.strip()):
                self.panel.state.question = None

        self.on(answer=answer)
        self.say("")
        self.panel.state.question = {"title": title, "value": value}
        field = self.find("answer")
        field.start_editing()
        field.select()
