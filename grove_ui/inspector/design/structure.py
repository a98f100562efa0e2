"""Edits of widgets in their files. Each is one step to undo, and selects what comes of it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grove_ui.document.drafts import EditError
from grove_ui.inspector.design.drop_places import DropPlace
from grove_ui.inspector.design.grid_cells import cell_of
from grove_ui.inspector.design.picking import is_container
from grove_ui.inspector.design.project_images import written_path
from grove_ui.inspector.own_rules import OwnRules, copy_rules

if TYPE_CHECKING:
    from grove_ui.document.drafts import FileDraft
    from grove_ui.document.source import Source
    from grove_ui.inspector.workbench import Workbench
    from grove_ui.inspector.written import Keys, WrittenWidget

Drafts = Callable[["Source"], "FileDraft"]


class StructureEdits:
    """Each method returns whether it was done. If not, the status bar says why."""

    def __init__(self, bench: Workbench) -> None:
        self._bench = bench

    def set(self, label: str, changes: Sequence[tuple[WrittenWidget, Mapping[str, Any]]]) -> bool:
        def edit(draft_of: Drafts) -> None:
            for widget, values in changes:
                own = OwnRules(self._bench.written, widget)
                own.set(draft_of(widget.source), _changed(own.values, values))

        return self._step(label, changes[0][0].source, edit)

    def insert(self, place: DropPlace, node: Mapping[str, Any]) -> bool:
        """Paths in `node` are absolute."""
        parent = place.parent
        values = {name: raw for name, raw in place.values.items() if raw is not None}
        if "src" in node:
            values["src"] = written_path(node["src"], parent.source.folder)
        return self._step(
            f"Added {node['type']}",
            parent.source,
            lambda draft_of: [draft_of(parent.source).insert(_keys_of(place), {**node, **values})],
        )

    def move(self, widgets: Iterable[WrittenWidget], place: DropPlace) -> bool:
        widgets, source = outermost(widgets), place.parent.source
        if place.displaced is not None:
            cell = dict.fromkeys(cell_of(place.displaced)) | cell_of(widgets[0])
            return self.set("Swapped cells", [(widgets[0], place.values), (place.displaced, cell)])

        def edit(draft_of: Drafts) -> list[Keys]:
            draft, to = draft_of(source), _keys_of(place)
            places = [widget.keys for widget in widgets]
            for at, widget in enumerate(widgets):
                if widget.is_root or widget.source is not source:
                    raise EditError("a root stays where it is, and a widget in its file")
                old = places[at]
                new = draft.move(old, to, prune=True)
                places = [_shifted(_shifted(keys, old, -1), new, 1) for keys in places]
                places[at], to = new, _next(new)
                draft.update(new, _changed(widget.node, place.values))
            return places

        return self._step(f"Moved {_named(widgets)}", source, edit)

    def delete(self, widgets: Iterable[WrittenWidget], is_cut: bool = False) -> bool:
        """Their own rules go too, unless they are cut and so may come back."""
        widgets = outermost(widgets)
        first, verb = widgets[0], "Cut" if is_cut else "Deleted"

        def edit(draft_of: Drafts) -> list[Keys]:
            for widget in reversed(widgets):
                _refuse_root(widget, "deleted")
                draft_of(widget.source).delete(widget.keys, prune=True)
            for each in () if is_cut else self._bench.written:
                is_named = each.template.id and each.keys[0] == "root"
                if is_named and any(widget.holds(each) for widget in widgets):
                    OwnRules(self._bench.written, each).delete(draft_of(each.source))
            siblings = self._bench.written.children(self._bench.written.path_to(first)[-2])
            left = len(set(siblings).difference(widgets))
            return [
                (*first.keys[:-1], min(int(first.keys[-1]), left - 1)) if left else first.keys[:-2]
            ]

        return self._step(f"{verb} {_named(widgets)}", first.source, edit)

    def duplicate(self, widgets: Iterable[WrittenWidget]) -> bool:
        widgets = outermost(widgets)
        source = widgets[0].source

        def edit(draft_of: Drafts) -> list[Keys]:
            draft, made = draft_of(source), list[tuple[str | int, ...]]()
            own = [each for each in widgets if each.source is source]
            for widget in reversed(own):
                _refuse_root(widget, "duplicated")
                new = draft.duplicate(widget.keys)
                made = [new, *(_shifted(keys, new, 1) for keys in made)]
            self._rename_twins(draft, zip(made, (each.node for each in own), strict=True))
            return made

        return self._step(f"Duplicated {_named(widgets)}", source, edit)

    def wrap(self, widgets: Iterable[WrittenWidget], wrapper: Mapping[str, Any]) -> bool:
        widgets = outermost(widgets)
        first = widgets[0]

        def edit(draft_of: Drafts) -> list[Keys]:
            if len({(widget.source, widget.keys[:-1]) for widget in widgets}) > 1:
                raise EditError("only widgets with one parent can be wrapped together")
            draft, slot = draft_of(first.source), {"slot": first.template.slot}
            for widget in widgets:
                draft.update(widget.keys, _changed(widget.node, {"slot": None}))
            node = {**wrapper, **(slot if first.template.slot else {})}
            return [draft.wrap([widget.keys for widget in widgets], node, under="children")]

        return self._step(f"Wrapped {_named(widgets)}", first.source, edit)

    def unwrap(self, widget: WrittenWidget) -> bool:
        """Put its children in its place."""

        def edit(draft_of: Drafts) -> list[Keys]:
            _refuse_root(widget, "unwrapped")
            draft, total = draft_of(widget.source), len(widget.template.children)
            for at in reversed(range(total)):
                draft.move((*widget.keys, "children", at), _next(widget.keys), prune=True)
            draft.delete(widget.keys, prune=True)
            return [_next(widget.keys, at) for at in range(total)]

        return self._step(f"Unwrapped {_named([widget])}", widget.source, edit)

    def paste(self, place: DropPlace, text: str) -> bool:
        def edit(draft_of: Drafts) -> list[Keys]:
            draft = draft_of(place.parent.source)
            made = draft.paste(_keys_of(place), text)
            self._rename_twins(draft, [(keys, draft.data(keys)) for keys in made])
            return made

        return self._step("Pasted", place.parent.source, edit)

    def beside_selection(self) -> DropPlace | None:
        """Last in the selected widget if that is a container, and otherwise just after it."""
        bench = self._bench
        widget = bench.selection.widget or bench.written.of(bench.ui.tree.root)
        if widget is None:
            return None
        parent = bench.written.parent(widget)
        if parent is None or is_container(bench.ui.tree.document, widget):
            return DropPlace(widget, len(widget.template.children))
        return DropPlace(parent, int(widget.keys[-1]) + 1, {"slot": widget.template.slot})

    def _rename_twins(self, draft: FileDraft, copies: Iterable[tuple[Keys, Any]]) -> None:
        """Give the widgets in new copies ids that no other has, and the rules of their old ones."""
        taken = {widget.template.id for widget in self._bench.written}
        for keys, name in (found for top, node in copies for found in _ids_in(node, top)):
            if name in taken:
                old, stem = name, re.sub(r"_\d+$", "", name)
                name = next(new for n in count(2) if (new := f"{stem}_{n}") not in taken)
                draft.set((*keys, "id"), name)
                copy_rules(draft, old, name)
            taken.add(name)

    def _step(
        self, label: str, source: Source, edit: Callable[[Drafts], list[Keys] | None]
    ) -> bool:
        bench = self._bench

        def step() -> Path:
            with bench.files.step(label) as drafts:
                made = edit(drafts.draft)
            if made:
                bench.selection.choose_written(bench.written.at(source.path, keys) for keys in made)
            return Path(source.name)

        return bench.attempt(step, label)


def outermost(widgets: Iterable[WrittenWidget]) -> list[WrittenWidget]:
    """Those that are inside no other, in the order of their files."""
    found: list[WrittenWidget] = []
    for widget in sorted(set(widgets), key=lambda each: (each.source.path, each.keys)):
        if not (found and found[-1].holds(widget)):
            found.append(widget)
    return found


def _named(widgets: Sequence[WrittenWidget]) -> str:
    return widgets[0].template.type if len(widgets) == 1 else f"{len(widgets)} widgets"


def _refuse_root(widget: WrittenWidget, verb: str) -> None:
    if widget.is_root:
        raise EditError(f"a root cannot be {verb}; wrap it in a panel first")


def _changed(old: Mapping[str, Any], values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value != old.get(name)}


def _keys_of(place: DropPlace) -> Keys:
    return *place.parent.keys, "children", place.position


def _next(keys: Keys, steps: int = 1) -> Keys:
    return *keys[:-1], int(keys[-1]) + steps


def _shifted(keys: Keys, at: Keys, by: int) -> Keys:
    """Where `keys` lead once the item `at` has been put in (1) or taken out (-1)."""
    depth = len(at) - 1
    is_in_list = len(keys) > depth and keys[:depth] == at[:depth]
    if is_in_list and int(keys[depth]) >= int(at[depth]) + (by < 0):
        return *keys[:depth], int(keys[depth]) + by, *keys[depth + 1 :]
    return keys


def _ids_in(node: Any, keys: Keys) -> Iterator[tuple[Keys, str]]:
    """But for those in a `for`, whose rows each have their own."""
    if isinstance(node, dict) and "for" not in node:
        if isinstance(name := node.get("id"), str) and "${" not in name:
            yield keys, name
        children = node.get("children")
        for at, child in enumerate(children if isinstance(children, list) else ()):
            yield from _ids_in(child, (*keys, "children", at))
