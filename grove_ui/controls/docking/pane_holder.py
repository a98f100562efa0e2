"""The half of the `dock` that keeps its panes, its tree and its `value` in step."""

from __future__ import annotations

from typing import Any

from grove_ui import HandlerProp, Prop, Widget, kinds
from grove_ui.authoring import Control, fill_parent, given_children, is_overlay, is_within
from grove_ui.controls.containers.tab_pages import CLOSABLE, may_close, title_of
from grove_ui.controls.docking.dock_gestures import DockGesture, PaneCarry, PaneLanding
from grove_ui.controls.docking.dock_view import DockView
from grove_ui.controls.docking.pane_data import ARRANGEMENT, from_data, to_data
from grove_ui.controls.docking.pane_tree import FLOATING_BOX, SIDES, DockNode, PaneTree
from grove_ui.controls.docking.tiling import Tiling

_PLACE = kinds.choice(*SIDES, "center", "float")
_CASCADE = 40  # between one pane that is told to float and the next


class PaneHolder(Control):
    takes_focus = False  # the tab that shows in each group does
    takes_children = True
    records_commits = False
    watches_size = True
    layout_defaults = {"min_width": 0.0, "min_height": 0.0}
    look_names = {
        "groups": (),
        "dividers": 0,
        "targets": (),
        "panes": (),
        "carried": "",
        "landing": None,
    }

    value = Prop(
        kinds.ANY, None, "The arrangement as plain data, to bind and save. Null is `initial`."
    )
    initial = Prop(ARRANGEMENT, None, "The arrangement at first, and the places of new panes.")
    closable = Prop(CLOSABLE, True, "Whether the user can close panes, or the names of those.")

    on_show = HandlerProp("A pane was reopened. `event.value` is its name.")
    on_close = HandlerProp("A pane was closed. `event.value` is its name.")
    on_close_request = HandlerProp("The user is closing a pane. `event.refuse()` keeps it open.")

    view: DockView
    gesture: DockGesture | None = None
    active = ""  # the pane last worked in
    tiling: Tiling

    _kept: object = None  # the tree as data, as of the last change of `value`
    _titles: dict[str, str] = {}  # by name
    _listed: list[tuple[Widget, str | None, str]] | None = None

    # For programs.

    def is_open(self, name: str) -> bool:
        """Whether it has this pane, and that is not closed."""
        self.follow_panes()
        return name in self._titles and name not in self.tiling.tree.closed

    def show(self, name: str) -> None:
        """Open a pane if it is closed, and bring it to the front."""
        was_open = self.is_open(name)
        self._tree_with(name).show(name)
        self.active = name
        self.keep()
        if not was_open:
            self.emit("show", name)

    def close(self, name: str) -> None:
        """Close a pane. It keeps its state and its place."""
        tree = self._tree_with(name)
        if name not in tree.closed:
            tree.close(name)
            self.keep()
            self.emit("close", name)

    def toggle(self, name: str) -> None:
        (self.close if self.is_open(name) else self.show)(name)

    def move(self, name: str, side: str, beside: str | None = None) -> None:
        """Put a pane at a side of another, or of the dock; in another's `center`; or to `float`."""
        tree, side = self._tree_with(name), _PLACE.parse(side, "")
        group = None if beside is None else self._tree_with(beside).group_of(beside)
        if side == "center" and group is None:
            raise ValueError("say which pane's center, as in move(name, 'center', beside)")
        if side == "float":
            shift = _CASCADE * (len(tree.floating) % 8)
            box = FLOATING_BOX._replace(x=FLOATING_BOX.x + shift, y=FLOATING_BOX.y + shift)
            landing = PaneLanding(side, box=box)
        else:  # a floating group does not split
            landing = PaneLanding("center" if group and group.box else side, beside or "")
        landing.apply(tree, [name], self.tiling.room)
        self.show(name)

    def reset(self) -> None:
        """Go back to `initial`."""
        self.commit(None)
        self._read_value()

    @property
    def pane_options(self) -> list[dict[str, Any]]:
        """A menu's options, one for each pane and ticked while that is open. See `toggle`."""
        closed = self.tiling.tree.closed if self._titles else ()
        return [
            {"label": title, "value": name, "checked": name not in closed}
            for name, title in self._titles.items()
        ]

    def _tree_with(self, name: str) -> PaneTree:
        self.follow_panes()
        if name not in self._titles:
            known = ", ".join(list(self._titles)[:20]) or "none while it is not mounted"
            raise ValueError(f"the dock has no pane '{name}'; it has {known}")
        self.drop_gesture()
        return self.tiling.tree

    # Keeping in step.

    def mounted(self) -> None:
        self.view, self.gesture = DockView(self), None
        self._listed, self._titles = None, {}
        self._focus_in: dict[Widget, Widget] = {}  # by pane: what last had the focus there
        self.tiling = self.view.tile(PaneTree())
        self.watch("change", self.follow_panes)
        self.watch("layout", self._follow_layout)
        self._read_value()

    def unmounted(self) -> None:
        self.drop_gesture()
        self._titles = {}
        super().unmounted()

    def changed(self, name: str) -> None:
        is_echo = name == "value" and self.value and to_data(from_data(self.value)) == self._kept
        is_overruled = name == "initial" and from_data(self.value).groups()
        if name in ("value", "initial") and not (is_echo or is_overruled):
            self._read_value()
        else:
            self.sync()

    def subject_changed(self) -> None:
        self._read_value()  # which drops a gesture, and all that it has done so far

    def _read_value(self) -> None:
        if not self.is_mounted:
            return
        self.drop_gesture()
        tree = from_data(self.value)
        self.tiling = self.view.tile(tree if tree.groups() else from_data(self.initial))
        self._adopt_panes()
        self.follow_panes()
        self._kept = to_data(self.tiling.tree)
        self.sync()

    def follow_panes(self) -> None:
        """Panes come and go by `if` and `for`, and their titles may be bound."""
        if not self.is_mounted:
            return
        self.context.rebuild()
        children = (child for child in given_children(self) if not is_overlay(child))
        listed = [(child, child.id, title_of(child)) for child in children]
        if listed == self._listed:
            return
        is_first, self._listed, before = not self._listed, listed, self.view.panes
        self._name_panes(listed)
        panes, tree = self.view.panes, self.tiling.tree
        if panes != before:
            self.drop_gesture()
            for pane in set(before.values()).difference(panes.values()):
                self._focus_in.pop(pane, None)
        for name in self._adopt_panes():
            if not is_first and name not in tree.closed:
                tree.show(name)
        # A document that is closed and then taken away must be open when it is next loaded.
        closed, gone = tree.closed, before.keys() - panes.keys()
        tree.closed = [name for name in closed if name not in gone]
        if self.gesture is None:
            self._kept = to_data(tree)
        self.sync()
        if tree.closed != closed and self.value:
            self.value = to_data(tree)

    def _name_panes(self, listed: list[tuple[Widget, str | None, str]]) -> None:
        old_names = {pane: name for name, pane in self.view.panes.items()}
        panes, titles, twin = {}, {}, None
        for number, (pane, id, title) in enumerate(listed, 1):
            name = id or old_names.get(pane) or title or str(number)
            while name in panes:
                name, twin = f"{name} {number}", name
            panes[name], titles[name] = pane, title or name
        self.report(twin and f"two panes are called '{twin}'; give each an id of its own")
        self.view.panes, self._titles = panes, titles

    def _adopt_panes(self) -> list[str]:
        tree, names, plan = self.tiling.tree, list(self._titles), from_data(self.initial)
        known = set(tree.names())
        new = [pair for pair in zip(names, ["", *names], strict=False) if pair[0] not in known]
        for name, previous in new:
            tree.adopt(name, plan, previous)
        return [name for name, _ in new]

    def keep(self) -> None:
        """Take the tree as it now is for the user's choice."""
        tree = self.tiling.tree
        tree.forget(self._titles)
        self.sync()
        if (data := to_data(tree)) != self._kept:
            self._kept = data
            self.commit(to_data(tree))  # a copy, which the program may change

    def drop_gesture(self) -> None:
        """The tree is about to change under any gesture."""
        self.gesture = None

    def sync(self) -> None:
        tiling = self.tiling = self.view.tile(self.tiling.tree)
        carry = self.gesture if isinstance(self.gesture, PaneCarry) else None
        self.publish(
            groups=tuple(map(self._described, tiling.groups)),
            dividers=len(tiling.seams),
            targets=tuple(
                {"side": self.view.side(aim.side), "is_edge": not aim.beside}
                for aim in (carry.targets() if carry else ())
            ),
            carried=", ".join(self._titles[name] for name in carry.names) if carry else "",
            panes=tuple(self.pane_options),
            landing=self._described_landing(carry.landing) if carry and carry.landing else None,
        )
        self.request_refresh()

    def _described_landing(self, landing: PaneLanding) -> dict[str, str]:
        group = self.tiling.tree.group_of(landing.beside)
        name = landing.before or (self.tiling.shown_in(group) if group else "")
        side = "before" if landing.before else self.view.side(landing.side)
        return {"side": side, "title": self._titles.get(name, "")}

    def _described(self, group: DockNode) -> dict[str, Any]:
        shown = self.tiling.shown_in(group)
        tabs = [
            {
                "name": name,
                "title": self._titles[name],
                "shown": name == shown,
                "closable": may_close(self.closable, name),
            }
            for name in self.tiling.tabs_of(group)
        ]
        flags = {"floating": group.box is not None, "maximized": group is self.tiling.maximized}
        return {"key": min(group.names), "tabs": tabs, **flags}

    def restyled(self) -> None:
        self.set_state("rtl", self.is_rtl)
        self.sync()

    def resized(self) -> None:
        fill_parent(self)

    def refresh(self) -> None:
        fill_parent(self)
        listed = self._listed
        self.follow_panes()  # or it would place one that has gone elsewhere
        if self._listed is not listed:
            return  # it is asked again, once its look has parts for them
        self.view.arrange(self.tiling, self.active)
        self.view.show_landing(self.gesture if isinstance(self.gesture, PaneCarry) else None)
        self.view.reveal_tabs()

    def _follow_layout(self) -> None:
        if self.is_mounted and self.view.measure():
            self.sync()

    # The focus.

    def note_work_in(self, widget: Widget | None, has_focus: bool = False) -> None:
        """Mark the group that a widget is in as the active one, and bring it to the front."""
        for group, parts in self.view.groups.items():
            name = self.tiling.shown_in(group) if group in self.tiling.boxes else ""
            pane = self.view.panes.get(name)
            if pane and widget and has_focus and is_within(widget, pane):
                self._focus_in[pane] = widget
            if is_within(widget, pane) or is_within(widget, parts.frame):
                if name and name != self.active:
                    self.active = name
                    self.tiling.tree.floating.sort(key=lambda each: each is group)
                    self.sync()
                return

    def enter_pane(self, name: str, cause: str) -> None:
        """Give the focus back to whatever last had it in a pane, or else to the pane's tab."""
        pane, context = self.view.panes.get(name), self.context
        if pane is not None and not is_within(context.focused, pane):
            last = self._focus_in.get(pane)
            if not (last and last.is_mounted and context.focus(last, "restore")):
                self.focus_tab(name, cause)

    def focus_tab(self, name: str, cause: str) -> None:
        self.rect  # noqa: B018 (brings the parts up to date)
        for parts in self.view.groups.values():
            if (tab := parts.tabs.get(name)) is not None:
                self.context.focus(tab, cause)
