"""The `disclosure` control."""

from collections.abc import Mapping
from typing import Any

from grove_ui import Event, Prop, Widget, kinds
from grove_ui.authoring import hand_down
from grove_ui.authoring.overlays import Opener


class Disclosure(Opener, reusable=True):
    """A section that folds under its heading. What is in it costs nothing until it is opened."""

    type = "disclosure"
    takes_focus = False
    takes_children = True
    part_roles = {"toggle": "button"}

    text = Prop(kinds.TEXT, "", "Its heading. By default, its `title`.")

    def sync(self) -> None:
        self.set_state("open", self.open)
        self.request_refresh()

    def restyled(self) -> None:
        self.set_state("rtl", self.is_rtl)
        self.request_refresh()

    def refresh(self) -> None:
        if (body := self.part("body")) and body.is_mounted:
            hand_down(self, body)

    def describe(self, widget: Widget) -> Mapping[str, Any]:
        return {"expanded": self.open} if widget is self.part("toggle") else {}

    def handle_click(self, event: Event) -> None:
        if self.part_index("toggle", event) is not None:
            event.stop()
            (self.close if self.open else self.show)()
