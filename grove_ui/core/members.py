"""What stands among a widget's children: widgets, the rows of a `for`, and gaps."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from grove_ui import limits
from grove_ui.bindings import ITEMS, Binding, Loop, Scope
from grove_ui.core.components import Context, layer_of
from grove_ui.core.widget import Widget
from grove_ui.templates.model import SLOT, Template

if TYPE_CHECKING:
    Plan: TypeAlias = tuple[Template, Context]


class Gap:
    """Stands for a widget of the file that Python removed, so that a reload leaves it out too."""

    def __init__(self, template: Template) -> None:
        self.template = template


class Repeat:
    """The rows of one `for`. A row keeps its widgets for as long as its key is in the list."""

    watch = ITEMS  # how much of the sequence is watched

    def __init__(self, parent: Widget, template: Template, origin: Context) -> None:
        self.parent = parent
        self.template = template
        self.origin = origin
        self.rows: list[Widget] = []
        self.by_key: dict[Hashable, Widget] = {}
        self._binding: Binding | None = None

    @property
    def loop(self) -> Loop:
        assert self.template.loop is not None
        return self.template.loop

    @property
    def is_started(self) -> bool:
        return self._binding is not None

    def built_rows(self) -> Sequence[Widget]:
        """Every row that a reload must update, shown or not."""
        return self.rows

    def start(self) -> None:
        """Follow the sequence. Called when the parent is mounted."""
        self._binding = self.parent.tree.reactor.watch(
            self.loop.source, self.origin.scope, type(self).show, self, "for", self.watch, _empty
        )

    def stop(self) -> None:
        """Stop following it. The caller sees to the rows."""
        if self._binding is not None:
            self._binding.dispose()
            self._binding = None

    def build_row(self, item: Any) -> Widget:
        """A row that has yet to be started."""
        outer = self.origin
        origin = Context(Scope(outer.scope, self.loop.row(item)), outer.owner, outer.layer)
        return self.parent.tree.builder.build(self.template, origin, self.parent)

    def show(self, items: Sequence[Any]) -> None:
        tree, loop, old = self.parent.tree, self.loop, self.by_key
        if len(items) > limits.WIDGETS:
            raise ValueError(
                f"{len(items):,} rows are over the limit of {limits.WIDGETS:,} widgets; "
                "a `list` shows any number"
            )
        keys = tree.reactor.keys(loop, self.template.key, self.origin.scope, items)
        names = [loop.row(item) for item in items]  # fails, if at all, before anything changes
        if len(keys) > len(old):
            tree.builder.expect(len(keys) - len(old), self.template)
        new = {}
        for key, item, row_names in zip(keys, items, names, strict=True):
            row = old.pop(key, None)
            if row is None:
                row = self.build_row(item)
            else:
                row._origin.scope.update(row_names)
            new[key] = row
        for row in old.values():
            tree.builder.stop(row, animate=True)
        rows = list(new.values())
        if rows != self.rows:
            tree.to_relink[self.parent] = None
        self.by_key, self.rows = new, rows
        for row in rows:
            if not row.is_mounted and row._condition is None:
                tree.builder.start(row)


def _empty(repeat: Repeat) -> None:
    repeat.show(())


Member: TypeAlias = Widget | Repeat | Gap


def widgets_in(members: Iterable[Member] | None) -> list[Widget]:
    widgets: list[Widget] = []
    for member in members or ():
        if isinstance(member, Widget):
            widgets.append(member)
        elif isinstance(member, Repeat):
            widgets += member.rows
    return widgets


def built_below(widget: Widget) -> Iterator[Widget]:
    """A widget and all that have been built in it, mounted or not."""
    pending = [widget]
    while pending:
        yield (widget := pending.pop())
        pending += widgets_in(widget._members)


def plans(widget: Widget) -> list[Plan]:
    """The templates of a widget's children, with slots filled."""
    components = widget._recipe.components
    template, origin = layer_of(widget, len(components))
    found = _fill(template.children, origin, widget)
    for layer in range(len(components) - 1, -1, -1):
        template, origin = layer_of(widget, layer)
        if template.children and None not in components[layer].slots:
            found += _fill([c for c in template.children if c.slot is None], origin, widget)
    return found


def _fill(templates: Iterable[Template], origin: Context, host: Widget) -> list[Plan]:
    found: list[Plan] = []
    for template in templates:
        if template.type != SLOT:
            found.append((template, origin))
        elif (owner := origin.owner) is not None:
            name = template.props.get("name")
            if name is None:
                owner._slot_host = host
            caller, caller_origin = layer_of(owner, origin.layer)
            given = [child for child in caller.children if child.slot == name]
            found += _fill(given, caller_origin, host) or _fill(template.children, origin, host)
    return found
