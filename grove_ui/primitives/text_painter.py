"""Measures and draws a `text` widget's text."""

from __future__ import annotations

from _thread import get_ident
from collections.abc import Callable, Mapping
from math import inf
from typing import TYPE_CHECKING, Any, SupportsFloat

from grove_ui import limits
from grove_ui.core.prop import Prop
from grove_ui.core.tree import Element
from grove_ui.core.widget import element_of
from grove_ui.layout.box_writer import is_hidden
from grove_ui.primitives.text_block import TextBlock, content_insets, content_size
from grove_ui.primitives.text_budget import RefusedError, TextBudget
from grove_ui.primitives.text_look import TextLook, text_look
from grove_ui.scene.resolve import indent
from grove_ui.text.quads import moved
from grove_ui.text.scripts import needs_pieces

if TYPE_CHECKING:
    from grove_ui.primitives.text_effects import MovingText
    from grove_ui.primitives.text_links import Links
    from grove_ui.primitives.text_reveal import Typewriter
    from grove_ui.text.font import Label


_LONGEST = limits.TEXT_LENGTH
_ANY_WIDTH = -inf, inf


class PaintedText(Element):
    _block: TextBlock | None = None
    _labels: Mapping[str, Label | None] | None = None  # None if no text can be a label
    _ready: bytes | None = None  # its quads, while it is a label that fits on one line
    _label_width = 0.0  # its width, if another label can simply be drawn in its place; or else 0
    _painted_in: tuple[float, float] | None = None
    _reveal: Typewriter | None = None
    _links: Links | None = None
    _moving: MovingText | None = None
    _is_counted = False  # whether `TextBudget` counts it, as it does all but short labels
    _is_fresh = False  # measured, and not yet painted
    underlay: Callable[[], bytes] | None = None  # quads to draw behind the text: a selection

    def changed(self, name: str) -> None:
        if name == "text":
            if self._reveal:
                self._reveal.restart()
            self.tree.to_refresh[self] = None
        elif name in ("markup", "typewriter") and self._block:
            self._start(TextBlock(self._block.look))
        super().changed(name)

    def subject_changed(self) -> None:
        if self._reveal:
            self._reveal.restart()
            self.request_refresh()

    def unmounted(self) -> None:
        if self.behaviour is not None:
            super().unmounted()
        if self._reveal:
            self._reveal.stop()
        if self._moving:
            self._stop_moving()
        self._block = self._labels = self._ready = self._reveal = self._links = None
        self._label_width = 0.0
        if self._is_counted:
            self._is_counted = False
            self.tree.service(TextBudget).forget(self)

    def restyled(self) -> None:
        look, block = text_look(self), self._block
        if block is None or block.look is not look or (block.rich and block.rich.is_outdated):
            self._start(TextBlock(look))
        else:  # its padding may have changed
            if self._ready is None:
                self.layout_node.watch = True
            self._fit()

    def _start(self, block: TextBlock) -> None:
        props, look = self.props, block.look
        if self._block and self._block.look.is_aligned:
            self.tree.scene.align(self.scene_index)
        self._block, self._ready, self._links, self._label_width = block, b"", None, 0.0
        if self._moving:
            self._stop_moving()
        if props.get("typewriter"):
            from grove_ui.primitives.text_reveal import Typewriter

            self._reveal = self._reveal or Typewriter(self)
            self.forbid_reuse()
            block.pages = True
        elif self._reveal:
            self._reveal.stop()
            self._reveal = None
        is_plain = not (self._reveal or props.get("markup"))
        self._labels = look.labels if is_plain else None
        self.tree.to_refresh[self] = None

    def _stop_moving(self) -> None:
        if self._moving:
            self._moving.stop()
            self._moving = None

    def refresh(self) -> None:
        block, text = self._block, self.props.get("text", "")
        assert block is not None
        look = block.look
        if look.casing and not self.props.get("markup"):
            text = look.casing.of(text)
        try:
            if self._is_counted or len(text) > look.free_length or look.font.meter.left < 0.0:
                problem = self._measure_counted(block, text)
            else:
                problem = self._measure(block, text)
        except ValueError as error:
            self._refuse(block, error)
            return
        if problem or self.tree.problems.current:
            self.tree.problems.report(self, "content", problem)

    def _measure_counted(self, block: TextBlock, text: str) -> str | None:
        self._is_counted = self._is_fresh = True
        is_slow = bool(self.props.get("markup")) or needs_pieces(text)
        if is_slow and len(text) > limits.RICH_TEXT_LENGTH:
            raise RefusedError(
                "text with tags, right-to-left letters or soft hyphens is limited to "
                f"{limits.RICH_TEXT_LENGTH:,} characters; show it in parts, in a `list`"
            )
        self.tree.service(TextBudget).admit(self, text, block.look, is_slow)
        with block.look.font.meter:
            return self._measure(block, text)

    def _refuse(self, block: TextBlock, error: ValueError) -> None:
        """Show nothing, since the last text would be a wrong one."""
        budget = self.tree.service(TextBudget)
        budget.release(self)
        if not isinstance(error, RefusedError):
            text = self.props.get("text", "")
            budget.failed(self, (hash(text), block.look.font.style))
        if self._reveal:
            self._reveal.restart()
        self._measure(block, "")
        self._is_counted, self._ready, self._label_width = True, b"", 0.0
        self.tree.problems.report(self, "content", str(error))

    def _measure(self, block: TextBlock, text: str) -> str | None:
        """Measure a text. Returns why the value of one of its tags cannot be used, if so."""
        labels, tree, look = self._labels, self.tree, block.look
        tree.to_paint[self] = None
        if labels is not None:
            label, problem = labels[text], None
        else:
            label, problem = self._read_tags(block, text)
        if label is None:
            self._ready, self._label_width = None, 0.0
            block.set_paragraph(text)
            self.layout_node.watch = self.watches_size or _ANY_WIDTH  # until it is painted
            tree.layout.set_content(self.layout_node, block)
        elif self._resize_label(block, text, label) or self._ready is not None:
            self._ready = label[2]
            is_heard = self.look is not None or self.behaviour is not None
            self._label_width = 0.0 if labels is None or look.casing or is_heard else label[0]
        return problem

    def _resize_label(self, block: TextBlock, text: str, label: Label) -> bool:
        """Returns whether its size is new. If so, it is taken to fit until `resized` finds out."""
        if not block.set_label(text, label):
            return False
        node, layout, look = self.layout_node, self.tree.layout, block.look
        if look.is_aligned:
            self._align(look, label[0])
        node.watch = self.behaviour is not None and self.watches_size
        if block.may_not_fit:
            node.watch = node.watch or look.shrinks or _ANY_WIDTH
            layout.resized.append(node)
        layout.set_content(node, block)
        return True

    def _read_tags(self, block: TextBlock, text: str) -> tuple[Label | None, str | None]:
        """Returns the text as a label if it can be one, and any problem with its tags."""
        rich = block.rich
        if self.props.get("markup"):
            if rich is None or not rich.refill(text):
                from grove_ui.primitives.text_rich import RichText

                rich = block.rich = RichText(text, self, block.look)
            self._links = None
            if rich.links:
                from grove_ui.primitives.text_links import Links

                self._links = Links(rich.links)
            self._stop_moving()
            if rich.inks is not None:
                from grove_ui.primitives.text_effects import MovingText

                self._moving = MovingText(self)
        if self._reveal:
            self._reveal.pauses = rich.pauses if rich else {}
            self._reveal.speeds = [*rich.speeds.items()] if rich else []
            self._reveal.breaks = rich.breaks if rich else []
        if rich is None:
            return None, None
        return None if self._reveal else rich.label(), rich.problem

    def resized(self) -> None:
        self._fit()
        if self.behaviour is not None:
            super().resized()

    def _fit(self) -> None:
        """Have it painted again, unless what it shows suits its box."""
        block, node = self._block, self.layout_node
        if block is None or not (self._ready is None or block.may_not_fit):
            return
        size = content_size(self)
        if is_hidden(node):
            node.watch = True
        elif self._ready is None:
            if self._painted_in != size:
                self.tree.to_paint[self] = None
        elif block.shows_label(*size):
            self._watch(block, size[0], block.least_for_label, inf)
        else:
            self._ready, self._label_width = None, 0.0
            self.tree.to_paint[self] = None

    def _watch(self, block: TextBlock, width: float, low: float, high: float) -> None:
        """Hear of no new size while the content box, which now has this width, is between two."""
        if self.behaviour is None and not block.look.shrinks:  # to which the height matters too
            edges = self.tree.scene.boxes.cells[self.scene_index * 4 + 2] - width
            self.layout_node.watch = low + edges, high + edges
        else:
            self.layout_node.watch = True

    def content_quads(self) -> bytes:
        block, quads = self._block, self._ready
        assert block is not None
        try:
            if self._is_counted and block.text:
                if not self._is_fresh:  # a repaint sets it again, which is work too
                    self.tree.service(TextBudget).begin(self, block.text, block.look)
                self._is_fresh = False
                with block.look.font.meter:
                    quads = self._quads(block)
            elif quads is None:
                quads = self._quads(block)
            if self.underlay:  # it is for the box as it is, and so must not be aligned again
                quads = moved(self.underlay(), -indent(self.tree.scene, self.scene_index)) + quads
                self._label_width = 0.0
            return quads
        except ValueError as error:
            self._refuse(block, error)
            return b""

    def _quads(self, block: TextBlock) -> bytes:
        quads = self._ready
        if quads is None:
            node = self.layout_node
            self._painted_in = width, height = content_size(self)
            node.watch = True
            if self._reveal or self._links or self._moving:
                self._align(block.look, 0.0)
                return self._interactive_quads(block, width, height)
            if is_hidden(node):  # it is painted when it gets a box
                self._painted_in = None
                return b""
            quads = block.quads(width, height)
            if block.look.is_aligned:
                self._align(block.look, block.own_width)
            if block.widths:
                self._watch(block, width, *block.widths)
        return quads

    def _align(self, look: TextLook, width: float) -> None:
        """Leave it to the shader to align quads of this width; or with 0, quads that need none."""
        share, rtl = (look.share, look.flow.rtl) if width else (0.0, False)
        self.tree.scene.align(self.scene_index, width, share, rtl)

    def _interactive_quads(self, block: TextBlock, width: float, height: float) -> bytes:
        lines, reveal, links = block.fitted(width, height), self._reveal, self._links
        if reveal:
            quads = reveal.quads(lines, height, block.look.clamp)
            first = lines[reveal.rows[0]]
            shown = first.start, reveal.shown, -first.y
        else:
            quads = block.fitted_quads(width, height)
            shown = 0, lines[-1].end, block.drop(lines) / lines.scale
        if self._moving and block.rich:
            quads = self._moving.quads(quads, block.rich.inks or (), block.look)
        else:
            quads = block.look.with_effects(quads)
        if links:
            links.place(lines, content_insets(self), *shown)
            if "focus-visible" in self.states:
                return links.highlight(block.look.font) + quads
        return quads

    def _settled(self) -> TextBlock | None:
        if self.is_mounted:
            self.tree.settle()
        if self._label_width and self._block:  # the text may have been swapped past it
            self._block.replace_label(self.props.get("text", ""))
        return self._block


class TextProp(Prop[str, str | SupportsFloat | None]):
    """Games set hundreds of texts in a frame, so the commonest change skips every queue.

    A widget whose class has hooks, or that has a look, takes the usual way.
    """

    def __set__(self, widget: Any, raw: str | SupportsFloat | None) -> None:
        element: Any = element_of(widget)
        if element._label_width and type(raw) is str and get_ident() == element.tree.thread:
            self.store(element, raw)
        else:
            super().__set__(widget, raw)

    def setter(self, folder: str) -> Callable[[Element, Any], None]:
        return self.store

    def store(self, element: Any, value: Any) -> None:
        """It takes a raw value too, which spares each change a call."""
        if type(value) is int:
            value = str(value)
        elif type(value) is not str or len(value) > _LONGEST:
            value = self.kind.parse(value, "")
        try:
            label = (width := element._label_width) and element._labels[value]
        except ValueError:  # which `refresh` will meet too, and report
            label = None
        if label and label[0] and (box := element.box) is not None:
            widest, longest, quads = label
            element.props["text"] = value
            if quads is not element._ready or widest != width:
                element._ready, tree, block = quads, element.tree, element._block
                tree.scene.draw(element.scene_index, box + quads)
                tree.moved = True
                if widest != width or longest != width or block.may_not_fit:
                    element._label_width = widest
                    element._resize_label(block, value, label)
            return
        old = element.props.get("text")
        if type(old) is not type(value) or old != value:  # or a typewriter would start again
            if element._labels is None or element.look is not None or element.behaviour is not None:
                super().store(element, value)
            else:  # what that comes to for a mounted label
                element.props["text"] = value
                element.tree.to_refresh[element] = None
