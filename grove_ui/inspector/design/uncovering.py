"""While designing, brings into view what could otherwise not be seen or dropped on."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from grove_ui.core.styling import set_control_style
from grove_ui.inspector.design.drop_places import direction_of

if TYPE_CHECKING:
    from grove_ui.core.tree import Element
    from grove_ui.inspector.workbench import Workbench

_PLACEHOLDER = {"min_width": 64, "min_height": 40}
_SIZING = ("height", "min_height", "flex_grow", "aspect_ratio", "top", "bottom")


class Uncovering:
    """Opens the popups and tabs that the selection is in, and gives empty panels some room."""

    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self.placeholders: list[Element] = []
        self._opened: list[Any] = []  # overlays
        self._seen_selection: object = None
        self._seen_tree: object = None

    def update(self) -> None:
        bench, tree = self._bench, self._bench.ui.tree
        if self._seen_selection != (bench.selection.entries, bench.selection.version):
            self._open_around_selection()
            self._seen_selection = bench.selection.entries, bench.selection.version
        if self._seen_tree != (now := (tree.document, tree.order_version)):
            self._seen_tree = now
            self._make_room()

    def end(self) -> None:
        self._set_room(None)
        self._close(self._opened)
        self.placeholders, self._opened = [], []
        self._seen_selection = self._seen_tree = None

    def _open_around_selection(self) -> None:
        written = self._bench.written
        path, around = written.path_to(self._bench.selection.widget), []
        for element in (each for widget in path for each in written.elements(widget)[:1]):
            if element.top_layer and "open" in element.resolved.routes[0]:
                around.append(overlay := element.widget)
                if not overlay.open:
                    overlay.open = True
                    self._opened.append(overlay)
            tabs = element.parent and element.parent.part_owner
            if tabs and "tabs" in tabs.resolved.types and not element.is_shown:
                pages, by_name = tabs.widget.children, isinstance(tabs.widget.value, str)
                name = element.id or element.props.get("title")
                tabs.widget.value = name if by_name else pages.index(element.widget)
        self._close([overlay for overlay in self._opened if overlay not in around])
        self._opened = [overlay for overlay in self._opened if overlay in around]
        if path and self._bench.selection.element.is_shown:
            self._bench.selection.element.widget.emit("reveal", bubble=True)

    @staticmethod
    def _close(overlays: list[Any]) -> None:
        for overlay in overlays:
            overlay.open = False

    def _make_room(self) -> None:
        written = self._bench.written
        self._set_room(None)
        self._bench.ui.tree.settle()
        empty = (each for each in written if each.template.type == "panel")
        empty = (each for each in empty if not (each.template.children or each.is_root))
        elements = (element for widget in empty for element in written.elements(widget))
        self.placeholders = [element for element in elements if _has_no_size(element)]
        self._set_room(_PLACEHOLDER)

    def _set_room(self, style: dict[str, int] | None) -> None:
        for element in self.placeholders:
            if element.is_mounted:
                set_control_style(element, style or dict.fromkeys(_PLACEHOLDER), important=False)


def _has_no_size(element: Element) -> bool:
    """A spacer, a divider and a swatch are empty on purpose."""
    style = element.computed
    is_sized = any(style.get(name) not in (None, 0) for name in _SIZING)
    is_spacer = style.get("width") and element.parent and direction_of(element.parent)[0] == 0
    is_bare = not (style.get("background_color") or is_spacer)
    return not (is_sized or element.mounted_children) and (
        is_bare or bool(style.get("padding_top"))
    )
