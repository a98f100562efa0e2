"""Stands in for a program that is not running, and shows and edits the screen's data."""

from __future__ import annotations

import copy
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grove_ui.bindings.state import plain
from grove_ui.document.drafts import EditError
from grove_ui.document.spelling import typed_form, value_of
from grove_ui.inspector import widget_rows
from grove_ui.inspector.design.project_images import sample_images
from grove_ui.inspector.design.sample_shapes import NameUses

if TYPE_CHECKING:
    from grove_ui.core.event import Event
    from grove_ui.inspector.workbench import Workbench

_HARMLESS = ("set_theme", "set_locale", "toast")  # the others would act on the editor's window


class ProgramStandIn:
    """Gives samples to names that the file lacks or leaves an empty list, and takes all calls."""

    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self.samples: dict[str, Any] = {}
        self._supplied_for: object = None

    def supply(self, afresh: bool = False) -> None:
        tree = self._bench.ui.tree
        document, state = tree.document, self._bench.ui.state
        is_on = self._bench.panel.state["sampling"]
        if self._supplied_for == (now := (document, is_on)) and not afresh:
            return
        self._supplied_for, uses = now, NameUses(document)
        if document.root is not None:
            uses.walk(document.root, {})
        wanted = uses.state.fields if is_on else {}
        wanted = {n: shape for n, shape in wanted.items() if document.state.get(n, []) == []}
        old, images = self.samples, cache(partial(sample_images, tree))
        self.samples = {name: shape.sample(name, images) for name, shape in wanted.items()}
        self._bench.problems.has_samples = bool(self.samples) or not self._bench.ui.path
        for name in old.keys() - self.samples.keys():
            if name in document.state:
                state[name] = copy.deepcopy(document.state[name])
            elif name in state:
                del state[name]
        for name, value in self.samples.items():
            if afresh or name not in old or old[name] != value:
                state[name] = copy.deepcopy(value)
        for name in uses.actions.difference(_HARMLESS):
            tree.reactor.actions[name] = partial(self._take_call, name)
        for name in uses.functions.difference(tree.reactor.functions):
            tree.reactor.functions[name] = _first_argument

    def _take_call(self, action: str, /, *arguments: Any, **named: Any) -> None:
        brief = self._brief
        given = [*map(brief, arguments), *(f"{name}={brief(each)}" for name, each in named.items())]
        self._bench.say(f"The program would be called: {action}({', '.join(given)})")

    def _brief(self, value: Any) -> str:
        """A record is known by its first field."""
        brief = self._bench.secrets.brief
        if not (isinstance(value, dict) and value):
            return brief(value)
        name, first = next(iter(dict.items(value)))
        return f"{{{name}: {brief(first)}{', …' * (len(value) > 1)}}}"


def _first_argument(*arguments: Any, **named: Any) -> Any:
    return arguments[0] if arguments else ""


class DataPane:
    """A value that is typed here is written under the file's `state:`."""

    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self.stand_in: ProgramStandIn | None = None
        bench.on(data_write=self._write, data_add=self._add, data_keep=self._keep)

    def refresh(self) -> None:
        bench = self._bench
        state, declared = bench.ui.tree.reactor.scope.names, bench.ui.tree.document.state
        samples = self.stand_in.samples if self.stand_in else {}
        is_expanded = bench.find("values").is_expanded

        def is_open(node: dict[str, Any]) -> bool:
            node["open"] = len(node["key"]) == 1  # at first
            return bool(is_expanded(node))

        nodes = widget_rows.data_nodes(list(dict.items(state)), bench.secrets, is_open)
        for node in nodes:
            name = node["name"]
            node["origin"] = "sample" if name in samples else "" if name in declared else "program"
            self._offer(node, node["origin"] != "program")
        bench.show(values=nodes)

    def _offer(self, node: dict[str, Any], is_editable: bool) -> None:
        """Give each plain value the text to type for it."""
        for child in node.get("children", ()):
            if isinstance(child, dict):
                self._offer(child, is_editable)
        try:
            value = self._find(self._bench.ui.tree.reactor.scope.names, node["key"])[1]
        except (LookupError, ValueError, TypeError):  # it is inside an object of the program's
            return
        is_plain = isinstance(value, str | int | float | None) and value == value
        if is_editable and is_plain and self._bench.secrets.brief(value)[:1] != "•":
            node["typed"] = typed_form(value)

    @staticmethod
    def _find(data: Any, names: tuple[str, ...]) -> tuple[tuple[str | int, ...], Any]:
        keys: list[str | int] = []
        for name in names:
            keys.append(int(name) if isinstance(data, list) else name)
            data = data[keys[-1]]
        return tuple(keys), data

    def _write(self, event: Event, names: tuple[str, ...]) -> None:
        keys = self._find(self._bench.ui.tree.reactor.scope.names, names)[0]
        if self._save(keys, event.value):
            event.target.stop_editing()

    def _add(self, event: Event) -> None:
        name, colon, typed = (part.strip() for part in event.value.partition(":"))
        if not (name.isidentifier() and colon):
            self._bench.say("Write a name and a value, as in gold: 30", is_failure=True)
        elif self._save((name,), typed):
            event.target.value = ""

    def _keep(self, name: str) -> None:
        self._save((name,), None)

    def _save(self, keys: tuple[str | int, ...], typed: str | None) -> bool:
        """A sample goes into the file whole, once any part of it is edited."""
        bench, name = self._bench, str(keys[0])
        source = bench.ui.tree.document.sources[-1]

        def step() -> Path:
            try:
                value = None if typed is None else value_of(typed)
            except ValueError as error:
                raise EditError(str(error)) from None
            with bench.files.step(f"Set {name}") as drafts:
                is_replaced = typed is not None and len(keys) == 1
                if self.stand_in and name in self.stand_in.samples and not is_replaced:
                    drafts.draft(source).set(("state", name), plain(bench.ui.state[name]))
                if typed is not None:
                    drafts.draft(source).set(("state", *keys), value)
            return Path(source.name)

        return bench.attempt(step, f"Saved {name}")
