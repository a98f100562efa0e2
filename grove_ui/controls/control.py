"""What the standard controls have in common."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from grove_ui.core import components
from grove_ui.core.widget import Widget
from grove_ui.input.router import Router

if TYPE_CHECKING:
    from grove_ui.core.event import Event


class Control(Widget):
    """A widget whose class holds its behaviour, and whose look is a component."""

    takes_focus = True
    layout_defaults: ClassVar[Mapping[str, Any]] = {"flex_shrink": 0.0}

    _squeezed: frozenset[str] = frozenset()

    def sync(self) -> None:
        """Derive states and look names from the props. Called on mounting and on each change."""

    def mounted(self) -> None:
        self.sync()

    def changed(self, name: str) -> None:
        self.sync()

    def restyled(self) -> None:
        # Looks set a least size, so that they grow with their text. A given size beats it.
        for name, limit in (("width", "min_width"), ("height", "min_height")):
            size, least = self.computed.get(name), self.computed.get(limit)
            squeezed = isinstance(size, float) and isinstance(least, float) and size < least
            squeezed = squeezed and not self._was_given(limit)
            if squeezed or name in self._squeezed:
                self._squeezed = self._squeezed | {name} if squeezed else self._squeezed - {name}
                self.tree.layout.set(self.layout_node, limit, size if squeezed else least)

    def _was_given(self, name: str) -> bool:
        """Whether a style property is the widget's own, and not a rule's."""
        templates = (template for template, _ in components.layers(self))
        return name in (self._written or ()) or any(name in each.style.raw for each in templates)

    def publish(self, **names: Any) -> None:
        """Give some of `look_names` new values."""
        if self.look_scope is not None:
            known = self.look_scope.names
            self.look_scope.update({n: v for n, v in names.items() if known.get(n) != v})

    def parts(self, name: str) -> list[Widget]:
        """Each mounted widget that its look marks `part: name`, such as the rows of a `for`."""
        found, pending = [], list(reversed(self.mounted_children))
        while pending:
            widget = pending.pop()
            if widget.part_owner is self and not widget.is_leaving:
                if widget.part_name == name:
                    found.append(widget)
                pending += reversed(widget.mounted_children)
        return found

    def part_index(self, name: str, event: Event) -> int | None:
        """Which of the parts of this name an event came through."""
        path = {event.target, *event.target.ancestors()}
        return next((i for i, part in enumerate(self.parts(name)) if part in path), None)

    def step_of(self, event: Event, vertical: bool) -> int:
        """For `navigate`: 1 toward the end of a row or column, -1 toward its start, else 0."""
        return int(event.dy if vertical else -event.dx if self.is_rtl else event.dx)

    @property
    def router(self) -> Router:
        return self.tree.service(Router)

    @property
    def is_rtl(self) -> bool:
        return self.computed.get("direction") == "rtl"

    @property
    def aria_name(self) -> str:
        """What a screen reader calls it."""
        return str(self.aria_label or self.own_props.get("text") or self.tooltip)
