"""Selects and copies the text in widgets that are `selectable`. A UI has one such selection."""

from __future__ import annotations

from functools import partial
from typing import Any

from grove_ui import limits
from grove_ui.authoring.context import UIContext
from grove_ui.authoring.editing.boundaries import paragraph_around, word_around
from grove_ui.authoring.editing.edit_keys import MOVES, command_for
from grove_ui.authoring.editing.text_region import (
    TextRegion,
    TextSpot,
    covered,
    is_control,
    written,
)
from grove_ui.core import geometry
from grove_ui.core.event import Event, emit
from grove_ui.core.styling import set_control_style
from grove_ui.core.tree import Element, Tree
from grove_ui.core.widget import element_of
from grove_ui.input.traits import chain
from grove_ui.keys import Chord
from grove_ui.primitives.text_block import content_size
from grove_ui.primitives.text_element import TextElement
from grove_ui.primitives.text_look import text_look
from grove_ui.scene.store import pack_color
from grove_ui.style.properties import expand
from grove_ui.text.caret import selection_rects
from grove_ui.text.quads import QUAD

_EVENTS = ("press", "pointer_move", "release", "cancel", "right_click", "key", "blur")


class TextSelection:
    def __init__(self, tree: Tree) -> None:
        self._tree, self._context = tree, tree.service(UIContext)
        self._listeners = {name: [self._hear] for name in _EVENTS}
        self._region: TextRegion | None = None
        self._ends: list[TextSpot] = []  # where it began, and the end that moves
        self._holders: list[Any] = []  # of those: see `TextRegion.holder_of`
        self._held: tuple[TextSpot, TextSpot] | None = None  # what a press took, until it is over
        self._pointer, self._clicks = (0.0, 0.0), 1
        self._lit: dict[TextElement, tuple[Any, ...]] = {}  # with all that its highlight rests on

    def follow(self, element: Element) -> None:
        """A widget has appeared with `selectable`, or that has changed."""
        if element.aria_role == "table":  # which selects cells
            return
        is_on = element.props.get("selectable")
        if is_on and not element.listeners:  # asking for its widget would keep its row from reuse
            element.listeners = self._listeners
        elif element.listeners is not self._listeners or not is_on:
            for name in _EVENTS:
                element.widget.off(name, self._hear)
                if is_on:
                    element.widget.on(name, self._hear)
        set_control_style(element, {"cursor": "text" if is_on else None}, False)
        if not is_on and self._region and self._region.element is element:
            self.clear()

    # What is selected.

    @property
    def text(self) -> str:
        self._tree.settle()
        if self._region is None or self._ends[0] == self._ends[1]:
            return ""
        first, last = sorted(self._ends)
        if last.row - first.row >= limits.ROWS_COPIED:
            raise ValueError(f"at most {limits.ROWS_COPIED:,} rows can be copied at once")
        return self._region.read(first, last)

    def _select(self, region: TextRegion, anchor: TextSpot, caret: TextSpot) -> None:
        self._region, self._ends = region, [anchor, caret]
        self._holders = [region.holder_of(anchor), region.holder_of(caret)]
        self._tree.hooks.settled.add(self._review)
        self._light()

    def clear(self) -> None:
        self._let_go()
        self._region, self._ends, self._holders = None, [], []
        self._tree.hooks.settled.discard(self._review)
        self._light()

    def _review(self) -> None:
        """Keep to the same items. If one end's has gone, the selection runs to the list's edge."""
        region = self._region
        if region is None or not region.element.is_mounted:
            return self.clear()
        ends = self._ends
        spots = region.follow(ends, self._holders)
        if spots == [None, None]:
            return self.clear()
        if spots == ends:
            return self._light()
        now = [
            spot or (TextSpot(0, 0, 0) if end == min(ends) else region.end)
            for end, spot in zip(ends, spots, strict=True)
        ]
        if self._held and now[0] != ends[0]:
            self._held = now[0], now[0]
        return self._select(region, *now)

    def _light(self) -> None:
        lit: dict[TextElement, tuple[Any, ...]] = {}
        if self._region is not None and self._ends[0] != self._ends[1]:
            first, last = sorted(self._ends)
            for row, texts in self._region.built().items():
                for at, text in enumerate(texts):
                    if span := covered(first, last, row, at, len(texts)):
                        lit[text] = (
                            span,
                            text.props.get("text"),
                            content_size(text),
                            self._tree.tokens,
                        )
        for text in self._lit.keys() | lit.keys():
            if self._lit.get(text) != lit.get(text):
                text.underlay = (
                    partial(self._highlight, text, *lit[text][0]) if text in lit else None
                )
                if text.is_mounted:
                    text.request_paint()
        self._lit = lit

    def _highlight(self, text: TextElement, start: int, end: int) -> bytes:
        if (shown := text.shown_lines()) is None:
            return b""
        (lines, drop), font = shown, text_look(text).font
        tint = pack_color(expand("color", "$selection", self._tree.tokens)[0][1])
        rects = selection_rects(lines, min(start, lines[-1].end), min(end, lines[-1].end))
        edges = (
            [round(at * font.scale) for at in (x, y + drop, x + w, y + drop + h)]
            for x, y, w, h in rects
        )
        return b"".join(
            QUAD.pack(left, top, font.glyphs.sink.rect(right - left, bottom - top), tint)
            for left, top, right, bottom in edges
        )

    def _perform(self, region: TextRegion, command: str) -> None:
        if command == "select_all" and region.row_count:
            self._select(region, TextSpot(0, 0, 0), region.end)
        elif command == "copy":
            try:
                if text := self.text:
                    self._context.clipboard = text
            except ValueError:
                english, most = "That is more than {count:,} rows", limits.ROWS_COPIED
                words = self._context.translate("edit.too_many", english, count=most)
                toast = self._context.create("toast", text=words, tone="danger")
                toast.show()
                toast.add_until_closed()

    # Input.

    def _hear(self, event: Event) -> None:
        element = element_of(event.current)
        links = chain(element_of(event.target))
        is_own = element in links and not any(map(is_control, links[: links.index(element)]))
        if is_own and not event.stopped:
            is_same = self._region is not None and self._region.element is element
            region = self._region if is_same else TextRegion(element)
            getattr(self, f"_on_{event.name}")(region, event)

    def _around(self, region: TextRegion, spot: TextSpot, clicks: int) -> tuple[TextSpot, TextSpot]:
        """The word there for a double click, and the paragraph for a triple one."""
        if clicks == 1 or (text := region.text_at(spot)) is None:
            return spot, spot
        words = written(text)
        find = word_around if clicks == 2 else paragraph_around
        start, end = find(words, min(spot.offset, len(words)))
        return spot._replace(offset=start), spot._replace(offset=end)

    def _on_press(self, region: TextRegion, event: Event) -> None:
        if event.device != "mouse" or event.button != "left":
            return
        if (spot := region.spot_at(event.x, event.y)) is None:
            return
        event.stop()
        self._clicks = min(event.clicks, 3)
        if "shift" in event.modifiers and region is self._region:
            self._held = self._ends[0], self._ends[0]
        else:
            self._held = self._around(region, spot, self._clicks)
        self._extend(region, event.x, event.y)

    def _extend(self, region: TextRegion, x: float, y: float) -> None:
        self._pointer = x, y
        spot = region.spot_at(x, y)  # first, since that may find that the held rows have gone
        if spot and self._held is not None:
            (first, last), (start, end) = self._held, self._around(region, spot, self._clicks)
            self._select(region, *((last, start) if start < first else (first, max(last, end))))

    def _on_pointer_move(self, region: TextRegion, event: Event) -> None:
        if self._held is not None and region is self._region:
            event.stop()
            self._tree.hooks.tick.add(self._scroll)
            self._extend(region, event.x, event.y)

    def _scroll(self, seconds: float) -> None:
        """While the pointer is beyond an edge, as a payload that is carried there would."""
        if (region := self._region) is None:
            return
        (x, y), links = self._pointer, chain(region.element)
        if scroller := next((link for link in links if link.handles("carry")), None):
            left, top, width, height = geometry.bounds(scroller)
            if not (0 <= x - left <= width and 0 <= y - top <= height):
                emit(scroller, "carry", seconds, True, x=x, y=y)
                self._extend(region, x, y)

    def _let_go(self) -> None:
        self._held = None
        self._tree.hooks.tick.discard(self._scroll)

    def _on_release(self, region: TextRegion, event: Event) -> None:
        if event.device == "touch":
            self.clear()
        elif event.button == "left":
            self._let_go()

    def _on_cancel(self, region: TextRegion, event: Event) -> None:
        self._let_go()

    def _on_blur(self, region: TextRegion, event: Event) -> None:
        """A menu only borrows the focus."""
        top = chain(element_of(event.related))[-1] if event.related else None
        if region is self._region and not (
            top and top.top_layer and top not in chain(region.element)
        ):
            self.clear()

    def _on_right_click(self, region: TextRegion, event: Event) -> None:
        """A finger cannot drag, so its long touch takes a paragraph, and the next one extends."""
        if event.device == "touch" and (spot := region.spot_at(event.x, event.y)):
            ends = [*self._around(region, spot, 3), *(self._ends if region is self._region else ())]
            self._context.focus(region.element.widget, "pointer")
            self._select(region, min(ends), max(ends))
        for link in chain(element_of(event.target)):
            others = [each for each in link.listeners.get("right_click", ()) if each != self._hear]
            if others or any("right_click" in each.handlers for each in link.templates):
                return
        event.stop()
        has_text = region is self._region and self._ends[0] != self._ends[1]
        translate, perform = self._context.translate, partial(partial, self._perform, region)
        self._context.show_menu(region.element.widget, (event.x, event.y), [
            (translate("edit.copy", "Copy"), perform("copy") if has_text else None),
            (translate("edit.select_all", "Select all"), perform("select_all")),
        ])  # fmt: skip

    def _on_key(self, region: TextRegion, event: Event) -> None:
        command, extends = command_for(Chord(event.key, event.modifiers)) or ("", False)
        has_text = region is self._region and self._ends[0] != self._ends[1]
        has_row_keys = getattr(region.element.behaviour, "can_choose", False)
        if command == "select_all" or (command == "copy" and has_text):
            self._perform(region, command)
        elif event.key == "escape" and has_text:
            self.clear()
        elif extends and command in MOVES and not (command.startswith("page") or has_row_keys):
            self._move(region, command)
        else:
            return
        event.stop()

    def _move(self, region: TextRegion, command: str) -> None:
        if region is self._region:
            anchor, caret = self._ends
        else:
            anchor = caret = TextSpot(min(region.built(), default=0), 0, 0)
        self._reveal(region, caret)
        self._select(region, anchor, caret := region.moved(caret, command))
        self._reveal(region, caret)

    def _reveal(self, region: TextRegion, spot: TextSpot) -> None:
        widget = region.element.widget
        if spot.row not in region.built() and 0 <= spot.row < region.row_count:
            widget.scroll_to(spot.row)
            self._tree.settle()
        if found := region.caret_box(spot):
            emit(found[0], "reveal", found[1], True)
