"""The `dock` control: how the pointer, keys and pads work it."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

from grove_ui import Event, Widget
from grove_ui.authoring import Chord, ancestry, is_within, owner_of, part_name
from grove_ui.controls.containers.tab_pages import DRAG_SLOP, may_close
from grove_ui.controls.docking.dock_gestures import (
    DockGesture,
    FloatingDrag,
    GroupResize,
    PaneCarry,
    SeamDrag,
)
from grove_ui.controls.docking.pane_data import from_data, to_data
from grove_ui.controls.docking.pane_holder import PaneHolder
from grove_ui.controls.docking.pane_tree import SIDES, DockNode
from grove_ui.controls.docking.tiling import Pair


class _DockHit(NamedTuple):
    """What of the dock's own look an event came through."""

    parts: dict[str | None, Widget]
    group: DockNode | None = None
    name: str = ""  # of the tab, or else of the pane that the group shows


class Dock(PaneHolder):
    """Panes that the user can split, tab, float, close and reopen. Each child is one."""

    type = "dock"
    aria_role = "tabs"
    part_roles = {"tabs": "tablist", "tab": "tab", "ring": "", "shield": "", "hints": "status"}
    look_names = {**PaneHolder.look_names, "mode": "", "subject": None}

    _pressed_at: Pair | None = None  # while the pointer holds a gesture
    _to_carry: list[str] | None = None  # once the pointer has moved far enough
    _before: object = None  # the arrangement to go back to if the gesture is cancelled
    _chosen = ""  # the pane that the menu, or a gesture by keys, is for
    _stop_listening: Callable[[], object] | None = None

    def mounted(self) -> None:
        super().mounted()
        self.watch("press", self._follow_press)

    def _follow_press(self) -> None:
        """What is pressed in a pane may keep the event to itself."""
        if self.context.device == "mouse":
            self.note_work_in(self.context.hovered)

    def _hit(self, event: Event) -> _DockHit:
        self.follow_panes()  # a handler of this event may have changed them
        self.context.rebuild()
        links = (each for each in ancestry(event.target) if each.is_mounted)
        parts = {part_name(each): each for each in links if owner_of(each) is self}
        for group, widgets in self.view.groups.items():
            if widgets.frame is parts.get("group") and group in self.tiling.boxes:
                names = (name for name, tab in widgets.tabs.items() if tab is parts.get("tab"))
                return _DockHit(parts, group, next(names, self.tiling.shown_in(group)))
        return _DockHit(parts)

    # Gestures.

    def _begin(self, gesture: DockGesture, mode: str = "") -> None:
        """With a `mode`, no button is held: arrows work it until it is accepted."""
        self.gesture, self._before = gesture, to_data(self.tiling.tree)
        self.publish(mode=mode)
        holder = self.context.focused or ancestry(self)[-1]
        self._stop_listening = self.listen(holder, "key", self._escape)
        self.sync()

    def drop_gesture(self) -> None:
        super().drop_gesture()
        self._pressed_at = self._to_carry = None
        self.publish(mode="")
        if self._stop_listening:
            self._stop_listening()

    def _finish(self) -> None:
        gesture, was_on_tab = self.gesture, self._is_on_tab(self.context.focused)
        self.drop_gesture()
        if gesture is not None:
            gesture.finish()
        self.keep()
        if was_on_tab and isinstance(gesture, PaneCarry) and self.is_mounted:
            self.focus_tab(self._chosen, "restore")

    def _cancel(self) -> None:
        if self.gesture is not None:
            self.tiling = self.view.tile(from_data(self._before))
        self.drop_gesture()
        self.sync()

    def _escape(self, event: Event) -> None:
        if event.key == "escape":
            event.stop()
            self._cancel()

    def _carry(self, names: list[str]) -> PaneCarry:
        if self.tiling.maximized:  # or there would be nowhere to go
            self.tiling.tree.maximized = ""
            self.sync()
        return PaneCarry(self.tiling, names, self.view.tab_at)

    # The pointer.

    def handle_press(self, event: Event) -> None:
        self.check_subject()
        parts, group, name = self._hit(event)
        point = self.view.point(event.x, event.y)
        if self.gesture is not None:
            event.stop()
            event.tap = False
            if event.button != "left" or self._pressed_at is not None:
                self._cancel()
                return
            self._aim(point)
            self._finish()
            return
        self.note_work_in(event.target)
        if event.button == "middle" and "tab" in parts:
            event.stop()
            self._close(name)
        if event.button != "left" or parts.keys() & {"close", "more"}:
            return
        if "divider" in parts:
            seam = self.tiling.seams[self.parts("divider").index(parts["divider"])]
            self._begin(SeamDrag(self.tiling, seam))
        elif group is not None and "edge" in parts:
            edges = tuple(self.view.side(each) for each in parts["edge"].classes if each in SIDES)
            self._begin(FloatingDrag(self.tiling, group, edges))
        elif group is not None and "bar" in parts:
            self._chosen = group.shown = name
            self.sync()
            self._to_carry = [name] if "tab" in parts else self.tiling.tabs_of(group)
            self.enter_pane(name, "pointer")
        else:
            return
        event.stop()
        self._pressed_at = point

    def handle_pointer_move(self, event: Event) -> None:
        if self._pressed_at is None and self.gesture is None:
            return
        event.stop()
        self.follow_panes()
        point, start = self.view.point(event.x, event.y), self._pressed_at
        if start is None:
            self._aim(point)
            return
        if self._to_carry and math.dist(point, start) > DRAG_SLOP[event.device]:
            self._begin(self._carry(self._to_carry))
            self._to_carry = None
        if self.gesture is not None:
            self.gesture.follow(point, (point[0] - start[0], point[1] - start[1]))
            self.sync()

    def _aim(self, point: Pair) -> None:
        """A move that began in the menu can be ended by the pointer too."""
        if isinstance(self.gesture, PaneCarry):
            self.gesture.point_at(point)
            self.sync()

    def handle_release(self, event: Event) -> None:
        if self._pressed_at is not None:
            self._finish()

    def handle_cancel(self, event: Event) -> None:
        if self._pressed_at is not None:
            self._cancel()

    def handle_click(self, event: Event) -> None:
        parts, group, name = self._hit(event)
        if "reopen" in parts:
            self._perform(
                "show " + list(self.view.panes)[self.parts("reopen").index(parts["reopen"])]
            )
        elif group is None:
            return
        elif "close" in parts:
            self._close(name)
        elif "more" in parts or event.device == "pad" or "ring" in parts:
            self._open_menu(group, name, parts.get("more") or parts["tab"])
        elif "tab" in parts:
            self.show(name)  # for a screen reader, which sends no press
        event.stop()

    def handle_double_click(self, event: Event) -> None:
        parts, group, self._chosen = self._hit(event)
        if group and group.box is None and "bar" in parts and not parts.keys() & {"close", "more"}:
            event.stop()
            self._perform("maximize")

    def handle_right_click(self, event: Event) -> None:
        parts, group, name = self._hit(event)
        if group is not None and "bar" in parts:
            event.stop()
            self._open_menu(group, name, parts.get("tab") or (event.x, event.y))

    def handle_wheel(self, event: Event) -> None:
        parts, group, _ = self._hit(event)
        if group and "bar" in parts and self.view.scroll_tabs(group, event.dx or event.dy):
            event.stop()

    # The menu.

    def _open_menu(self, group: DockNode, name: str, at: Widget | Pair) -> None:
        self._chosen = name
        self.publish(
            subject={
                "floating": group.box is not None,
                "maximized": group is self.tiling.maximized,
                "closable": may_close(self.closable, name),
            }
        )
        if isinstance(at, Widget):
            x, y, width, height = at.bounds
            at = x + width * self.is_rtl, y + height
        self.rect  # noqa: B018 (mounts the menu)
        if menu := self.part("menu"):
            self.listen(menu, "change", self._choose)
            menu.show(at)

    def _choose(self, event: Event) -> None:
        self._perform(event.value)

    def _perform(self, command: str) -> None:
        self.check_subject()
        tree, name = self.tiling.tree, self._chosen
        group = tree.group_of(name)
        if command.startswith("show "):
            self.show(name := command.removeprefix("show "))
            self.enter_pane(name, "program")
        elif command == "reset":
            self.reset()
        elif group is None or group not in self.tiling.boxes or not self.is_open(name):
            return
        elif command == "close":
            self._close(name)
        elif command == "maximize":
            tree.maximized = "" if group is self.tiling.maximized else name
            self.show(name)
        elif command == "float":
            self.move(name, "float")
            self.enter_pane(name, "program")
        else:
            self._adjust(command, group, name)

    def _adjust(self, command: str, group: DockNode, name: str) -> None:
        group.shown = name
        self.sync()
        self.focus_tab(name, "program")
        if not self.is_open(name):  # a handler of the focus has taken it away
            return
        gesture: DockGesture
        if command == "dock" or (command == "move" and group.box is None):
            gesture, command = self._carry([name]), "dock"
        elif group.box is None:
            gesture = GroupResize(self.tiling, group)
        else:
            gesture = FloatingDrag(self.tiling, group, ("right", "bottom") * (command == "resize"))
        self._begin(gesture, command)

    def _close(self, name: str) -> None:
        if not may_close(self.closable, name):
            return
        if self.ask("close_request", name) is not None or not self.is_open(name):
            return
        group, focused = self.tiling.tree.group_of(name), self.context.focused
        had_focus = self._is_on_tab(focused) or is_within(focused, self.view.panes[name])
        self.close(name)
        if had_focus and self.is_mounted and group is not None and group in self.tiling.boxes:
            self.focus_tab(self.tiling.shown_in(group), "restore")

    # Keys and pads.

    def _is_on_tab(self, widget: Widget | None) -> bool:
        return widget is not None and part_name(widget) == "ring" and owner_of(widget) is self

    def handle_focus(self, event: Event) -> None:
        self.note_work_in(event.target, has_focus=ancestry(event.target)[-1] is ancestry(self)[-1])

    def handle_blur(self, event: Event) -> None:
        if self.gesture is not None and self._pressed_at is None:
            self._cancel()

    def handle_key(self, event: Event) -> None:
        if event.key == "f6" and event.modifiers <= {"shift"} and self.tiling.groups:
            event.stop()
            shown = [self.tiling.shown_in(group) for group in self._groups_in_order()]
            self.enter_pane(_next_in(shown, self.active, -1 if event.modifiers else 1), "tab")
        elif event.key == "delete" and self._is_on_tab(event.target) and self.gesture is None:
            event.stop()
            self._close(self._hit(event).name)
        else:
            self._pick_up(event, Chord(event.key, event.modifiers))

    def handle_pad(self, event: Event) -> None:
        self._pick_up(event, Chord(f"pad_{event.button}"))

    def _pick_up(self, event: Event, chord: Chord) -> None:
        if self._is_on_tab(event.target) and "pick_up" in self.context.actions.named_by(chord):
            event.stop()
            if self.gesture is not None:
                self._finish()
            else:
                self._chosen = self._hit(event).name
                self._perform("dock")

    def _groups_in_order(self) -> list[DockNode]:
        """Floating groups change their order as they get the focus, so they go by name."""
        return sorted(self.tiling.groups, key=lambda each: each.names[0] if each.box else "")

    def handle_navigate(self, event: Event) -> None:
        step = self.step_of(event, vertical=False)
        if self.gesture is not None:
            event.stop()
            self.gesture.step(step, int(event.dy))
            self.sync()
        elif step and self._is_on_tab(event.target):
            _, group, name = self._hit(event)
            tabs = self.tiling.tabs_of(group) if group else []
            if name in tabs and 0 <= (at := tabs.index(name) + step) < len(tabs):
                event.stop()
                self.show(tabs[at])
                self.focus_tab(tabs[at], "arrow")

    def handle_accept(self, event: Event) -> None:
        if self.gesture is not None:
            event.stop()
            self._finish()

    def handle_back(self, event: Event) -> None:
        if self.gesture is not None:
            event.stop()
            self._cancel()

    def handle_page(self, event: Event) -> None:
        """Keys go round the active group's tabs. A pad has no F6, so it goes round all of them."""
        self.follow_panes()
        if isinstance(self.gesture, PaneCarry):
            self.gesture.turn(event.value)
            self.sync()
        elif self.gesture is None:
            lists = [self.tiling.tabs_of(group) for group in self._groups_in_order()]
            names = next((each for each in lists if self.active in each), [])
            if event.device == "pad" or len(names) < 2:
                names = [name for each in lists for name in each]
            if len(names) < 2:
                return
            was_on_tab, name = (
                self._is_on_tab(event.target),
                _next_in(names, self.active, event.value),
            )
            self.show(name)
            (self.focus_tab if was_on_tab else self.enter_pane)(name, "arrow")
        event.stop()


def _next_in(names: list[str], name: str, step: int) -> str:
    return names[(names.index(name) + step) % len(names)] if name in names else names[0]
