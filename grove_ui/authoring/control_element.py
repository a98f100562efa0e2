"""The engine's side of a control: it calls the control's hooks, and cleans up after it."""

import math
from collections.abc import Callable, Hashable, Mapping
from typing import Any

from grove_ui.authoring.graphics import Graphics
from grove_ui.authoring.measuring import MeasuredContent, Size
from grove_ui.bindings.values import explain
from grove_ui.core.styling import Parsed, authored, set_control_style
from grove_ui.core.tree import Element
from grove_ui.limits import LENGTH

_LIMITS = ("width", "min_width"), ("height", "min_height")
_NOTHING = Size(0.0, 0.0)


class ControlElement(Element):
    undo: dict[Hashable, Callable[[], object]] | None = None  # of its timers, watches and listeners
    _squeezed: frozenset[str] = frozenset()
    _reported: Mapping[str, str] = {}  # by the control itself, by key

    @property
    def layout_defaults(self) -> Mapping[str, Any]:  # type: ignore[override]
        defaults: Mapping[str, Any] = self.behaviour.layout_defaults
        return defaults

    @property
    def watches_size(self) -> bool:
        return bool(self.behaviour.watches_size or self.behaviour._grove_paints)

    def mounted(self) -> None:
        self.behaviour.mounted()

    def unmounted(self) -> None:
        try:
            self.behaviour.unmounted()
        finally:
            undo, self.undo = self.undo, None
            for cancel in undo.values() if undo else ():
                cancel()
            if self.extra_nodes:
                Graphics(self)._finish()

    def report(self, key: str, problem: str | None) -> None:
        """A control withdraws only its own problem, and not that of a binding at the same key."""
        problems = self.tree.problems
        if problem is not None:
            self._reported = {**self._reported, key: problem}
        elif problems.current.get(self, {}).get(key) != self._reported.get(key):
            return
        problems.report(self, key, problem)

    def changed(self, name: str) -> None:
        control = self.behaviour
        control.changed(name)
        if control._grove_paints or control._grove_measures:
            self.tree.to_refresh[self] = None

    def resized(self) -> None:
        control = self.behaviour
        if control._grove_paints:
            self.tree.to_paint[self] = None
        if control.watches_size:
            control.resized()

    def restyled(self) -> None:
        control, style = self.behaviour, self.computed
        if self._squeezed or "width" in style or "height" in style:
            self._let_size_beat_rules()
        control.restyled()
        if control._grove_paints or control._grove_measures:
            self.tree.to_refresh[self] = None

    def _let_size_beat_rules(self) -> None:
        """Looks set a least size, so that they grow with their text. A given size beats it."""
        for name, limit in _LIMITS:
            size = self.computed.get(name)
            least = (authored(self) if limit in self._squeezed else self.computed).get(limit)
            is_less = isinstance(size, float) and isinstance(least, float) and size < least
            if is_less and not self._was_given(limit):
                self._squeezed |= {limit}
                set_control_style(self, {limit: Parsed(size)}, important=True)
            elif limit in self._squeezed:
                self._squeezed -= {limit}
                set_control_style(self, {limit: None}, important=True)

    def _was_given(self, name: str) -> bool:
        """Whether a style property is the widget's own, and not a rule's."""
        return name in (self.inline or ()) or any(name in each.style.raw for each in self.templates)

    def state_changed(self, name: str, on: bool) -> None:
        control = self.behaviour
        control.state_changed(name, on)
        if control._grove_paints and self.is_mounted:
            self.tree.to_paint[self] = None

    def subject_changed(self) -> None:
        self.behaviour.subject_changed()

    def refresh(self) -> None:
        control = self.behaviour
        control.refresh()
        if control._grove_measures and self.is_mounted:
            self.tree.problems.report(self, "measure", None)
            old, widest = self.layout_node.content, self._measure(math.inf)
            new = MeasuredContent(self._measure, widest)
            is_same = isinstance(old, MeasuredContent) and old.widest == widest
            if not (is_same and old.is_rigid and new.is_rigid):  # type: ignore[union-attr]
                self.tree.layout.set_content(self.layout_node, new)
        if control._grove_paints:
            self.tree.to_paint[self] = None

    def _measure(self, width: float) -> Size:
        """Layout calls this and cannot stop, so a failure is listed and counts as no size."""
        try:
            size = Size(*self.behaviour.measure(width))
            if not (0 <= size.width <= LENGTH and 0 <= size.height <= LENGTH):
                raise ValueError(f"measure must give a size from 0 to {LENGTH:,}, not {size[:2]}")
        except Exception as error:  # the class may be the program's own
            self.tree.problems.report(self, "measure", explain(error), error)
            return _NOTHING
        return size

    def content_quads(self) -> bytes:
        if not self.behaviour._grove_paints:
            return b""
        graphics = Graphics(self)
        try:
            self.behaviour.paint(graphics)
        except Exception as error:  # the class may be the program's own
            Graphics(self)._finish()
            raise ValueError(explain(error)) from error
        if graphics._used:  # its shapes may be in a token's colour, which its own style is not
            self.tree.hooks.new_theme.add(self.request_paint)
            self.undo = {**(self.undo or {}), self: self._stop_following_theme}
        return graphics._finish()

    def _stop_following_theme(self) -> None:
        self.tree.hooks.new_theme.discard(self.request_paint)
