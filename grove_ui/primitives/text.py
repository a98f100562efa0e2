"""The `text` widget."""

from __future__ import annotations

from _thread import get_ident
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from grove_ui import limits
from grove_ui.bindings.marked import Marked
from grove_ui.core.prop import Prop
from grove_ui.core.widget import Widget
from grove_ui.layout.engine import is_hidden
from grove_ui.primitives.text_block import TextBlock, content_insets, content_size, overflows
from grove_ui.primitives.text_budget import RefusedError, TextBudget
from grove_ui.primitives.text_look import text_look
from grove_ui.scene.resolve import own_point
from grove_ui.style.kinds import BOOLEAN, TEXT, Kind, number
from grove_ui.text.scripts import needs_pieces

if TYPE_CHECKING:
    from grove_ui.core.event import Event
    from grove_ui.primitives.text_links import Links
    from grove_ui.primitives.text_reveal import Reveal
    from grove_ui.text.font import Label

_USUAL_SPEED = 40.0
_SPEED = number(0)


def _text(raw: Any, folder: str) -> str:
    text: str = TEXT.parse(raw, folder)
    return raw if type(raw) is Marked else text


def _speed(raw: Any, folder: str) -> Any:
    return _USUAL_SPEED * raw if isinstance(raw, bool) else _SPEED.parse(raw, folder)


class _TextProp(Prop):
    """Games set hundreds of texts in a frame, so the commonest change skips every queue."""

    def __set__(self, widget: Any, raw: Any) -> None:
        if widget._word_width and type(raw) is str and get_ident() == widget.tree.thread:
            self.store(widget, raw if len(raw) <= limits.TEXT_LENGTH else self.kind.parse(raw, ""))
        else:
            super().__set__(widget, raw)

    def setter(self, folder: str) -> Callable[[Widget, Any], None]:
        parse, store = self.kind.parse, self.store

        def apply(widget: Widget, raw: Any) -> None:
            if type(raw) is int:
                raw = str(raw)
            elif type(raw) is not str or len(raw) > limits.TEXT_LENGTH:
                raw = parse(raw, folder)
            store(widget, raw)

        return apply

    def store(self, widget: Any, value: Any) -> None:
        try:
            label = (width := widget._word_width) and widget._labels[value]
        except ValueError:  # which `refresh` will meet too, and report
            label = None
        if label:
            widest, longest, quads = label
            if width == longest == widest and (box := widget._box) is not None:
                widget.own_props["text"] = value
                if quads is not widget._ready:
                    widget._ready, tree = quads, widget.tree
                    tree.scene.draw(widget.scene_index, box + quads)
                    tree.moved = True
                return
        old = widget.own_props.get("text")
        if type(old) is not type(value) or old != value:  # or a typewriter would start again
            if widget._labels is None or widget.look_scope is not None:
                super().store(widget, value)
            else:  # what that comes to for a mounted label
                widget.own_props["text"] = value
                widget.tree.to_refresh[widget] = None


class UIText(Widget):
    """Text in any script, wrapped to its box."""

    type = "text"
    aria_role = "label"
    events = ("link", "page_end", "finished", "next")

    text = _TextProp(Kind("text", _text, TEXT.schema, takes_text=True), "", "What it says.")
    markup = Prop(BOOLEAN, False, "Whether tags such as [b] and [color=red] style the text.")
    typewriter = Prop(
        Kind("number", _speed, {"type": ["number", "boolean"], "minimum": 0}),
        0.0,
        "Reveals the text at this many characters a second, a box-full at a time.",
    )

    _block: TextBlock | None = None
    _labels: Mapping[str, Label | None] | None = None  # None if no text can be a label
    _ready: bytes | None = None  # its quads, if they are the same in a box of any size
    _word_width = 0.0  # set while another word of this width could simply take its place
    _painted_in: tuple[float, float] | None = None
    _reveal: Reveal | None = None
    _links: Links | None = None
    _is_on_link = False
    _is_counted = False  # by the allowance, from the first time that it is more than a label
    _is_fresh = False  # measured, and not yet painted

    @property
    def plain_text(self) -> str:
        """The text without its tags."""
        if self.own_props.get("markup") and (block := self._settled()):
            return block.paragraph.text.replace("\ufffc", "")
        return str(self.own_props.get("text", ""))

    @property
    def line_count(self) -> int:
        """How many lines it has in its box, on all pages."""
        block = self._settled()
        return len(block.fitted(*content_size(self))) if block else 0

    @property
    def overflows(self) -> bool:
        """Whether any of the text is cut off, or lies outside its box or its parent's."""
        block = self._settled()
        if block is None or not block.text or not self.is_shown:
            return False
        width, height = content_size(self)
        lines = block.fitted(width, height)
        if lines.too_wide if self._reveal else overflows(lines, height):
            return True
        parent = self.parent
        if parent is None or self.top_layer or self.computed.get("position") == "absolute":
            return False
        if {parent.type, (parent.part_owner or parent).type} & {"scroll", "list"}:
            return False
        box, outer = self.layout_box, parent.layout_box
        beyond = box.x + box.width - outer.width, box.y + box.height - outer.height
        return max(-box.x, -box.y, *beyond) > 0.5

    @property
    def undrawn_characters(self) -> str:
        """Those that no font has, and that are drawn as boxes."""
        block = self._settled()
        return block.lacking() if block else ""

    # The typewriter.

    @property
    def page(self) -> int:
        """The page that the typewriter is on, from 0. Setting it types that page afresh."""
        return self._reveal.page if self._settled() and self._reveal else 0

    @page.setter
    def page(self, page: int) -> None:
        if self._settled() and self._reveal:
            self._reveal.turn_to(page)

    @property
    def page_count(self) -> int:
        return self._reveal.page_count if self._settled() and self._reveal else 1

    @property
    def is_typing(self) -> bool:
        """Whether some of this page is still hidden."""
        return bool(self._settled() and self._reveal and self._reveal.is_typing)

    def skip(self) -> None:
        """Show the rest of this page at once."""
        if self._settled() and self._reveal:
            self._reveal.finish_page()

    def advance(self) -> bool:
        """Skip, or else turn the page. False if there was nothing left to show."""
        if self.is_typing:
            self.skip()
        elif self.page + 1 < self.page_count:
            self.page += 1
        else:
            return False
        return True

    @property
    def takes_focus(self) -> bool:
        return bool(self._reveal or self._links)

    catches_pointer = takes_focus

    # Hooks.

    def changed(self, name: str) -> None:
        if name == "text":
            if self._reveal:
                self._reveal.restart()
            self.tree.to_refresh[self] = None
        elif name in ("markup", "typewriter") and self._block:
            self._start(TextBlock(self._block.look))

    def unmounted(self) -> None:
        if self._reveal:
            self._reveal.stop()
        self._block = self._labels = self._ready = self._reveal = self._links = None
        self._word_width = 0.0
        if self._is_counted:
            self._is_counted = False
            self.tree.service(TextBudget).forget(self)

    def restyled(self) -> None:
        look, block = text_look(self), self._block
        if block is None or block.look is not look or (block.rich and block.rich.is_outdated):
            self._start(TextBlock(look))
        elif self._ready is None:
            self.resized()  # its padding may have changed

    def _start(self, block: TextBlock) -> None:
        props, look = self.own_props, block.look
        self._block, self._ready, self._links, self._word_width = block, b"", None, 0.0
        if props.get("typewriter"):
            from grove_ui.primitives.text_reveal import Reveal

            self._reveal = self._reveal or Reveal(self)
            block.pages = True
        elif self._reveal:
            self._reveal.stop()
            self._reveal = None
        is_plain = not (self._reveal or props.get("markup") or look.flow.rules or look.shrinks)
        self._labels = look.font.labels if is_plain else None
        self.tree.to_refresh[self] = None

    def refresh(self) -> None:
        block, text = self._block, self.own_props.get("text", "")
        assert block is not None
        look = block.look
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
        is_slow = bool(self.own_props.get("markup")) or needs_pieces(text)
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
        allowance = self.tree.service(TextBudget)
        allowance.release(self)
        if not isinstance(error, RefusedError):
            text = self.own_props.get("text", "")
            allowance.failed(self, (hash(text), block.look.font.style))
        if self._reveal:
            self._reveal.restart()
        self._measure(block, "")
        self._is_counted, self._ready, self._word_width = True, b"", 0.0
        self.tree.problems.report(self, "content", str(error))

    def _measure(self, block: TextBlock, text: str) -> str | None:
        """Measure a text. Returns why the value of one of its tags cannot be used, if so."""
        labels, tree, problem = self._labels, self.tree, None
        tree.to_paint[self] = None
        if labels is not None and (label := labels[text]):
            is_new_size = block.set_label(text, label)
            look, width = block.look, label[0]
            if look.needs_box or block.min_width != width:
                self._ready, self._word_width = None, 0.0
            else:
                self._ready = label[2]
                self._word_width = 0.0 if look.layers or self.look_scope is not None else width
            if not is_new_size:
                return None
        else:
            problem = self._set_paragraph(block, text)
        self.layout_node.watch = self._ready is None
        tree.layout.set_content(self.layout_node, block)
        return problem

    def _set_paragraph(self, block: TextBlock, text: str) -> str | None:
        rich = None
        if self.own_props.get("markup"):
            from grove_ui.primitives.text_links import Links
            from grove_ui.primitives.text_rich import RichText

            rich = RichText(text, self, block.look)
            self._links = Links(rich.links) if rich.links else None
        if self._reveal:
            self._reveal.pauses = rich.pauses if rich else {}
            self._reveal.breaks = rich.breaks if rich else []
        self._ready, self._word_width = None, 0.0
        block.set_paragraph(text, rich)
        return rich.problem if rich else None

    def resized(self) -> None:
        if self._painted_in != content_size(self) and not is_hidden(self.layout_node):
            self.tree.to_paint[self] = None

    def content_quads(self) -> bytes:
        block, quads = self._block, self._ready
        assert block is not None
        try:
            if self._is_counted and block.text:
                if not self._is_fresh:  # as for a new width, or the typewriter's next letter
                    self.tree.service(TextBudget).begin(self, block.text, block.look)
                self._is_fresh = False
                with block.look.font.meter:
                    return self._quads(block)
            return self._quads(block) if quads is None or block.look.layers else quads
        except ValueError as error:
            self._refuse(block, error)
            return b""

    def _quads(self, block: TextBlock) -> bytes:
        quads = self._ready
        if quads is None:
            self._painted_in = width, height = content_size(self)
            if self._reveal or self._links:
                return self._interactive_quads(block, width, height)
            if is_hidden(self.layout_node):  # it is painted when it gets a box
                self._painted_in = None
                return b""
            quads = block.quads(width, height)
        return block.look.with_effects(quads) if block.look.layers else quads

    def _interactive_quads(self, block: TextBlock, width: float, height: float) -> bytes:
        lines, reveal, links = block.fitted(width, height), self._reveal, self._links
        if reveal:
            quads = reveal.quads(lines, height, block.look.clamp)
            first = lines[reveal.rows[0]]
            shown = first.start, reveal.shown, -first.y
        else:
            quads = block.quads(width, height)
            shown = 0, lines[-1].end, block.drop(lines) / lines.scale
        quads = block.look.with_effects(quads)
        if links:
            links.place(lines, *shown)
            if "focus-visible" in self.style_states:
                return links.highlight(block.look.font) + quads
        return quads

    def set_state(self, name: str, on: object) -> None:
        super().set_state(name, on)
        if self._links and name == "focus-visible":
            self.request_paint()

    # Input.

    def handle_click(self, event: Event) -> None:
        is_pointer = event.device in ("mouse", "touch")
        if self._links and (is_pointer or not self._reveal):
            link = self._link_under(event) if is_pointer else self._links.chosen
            if link is not None:
                self.emit("link", link, bubble=True)
                event.stop()
                return
        if self._reveal:
            if not self.advance():
                self.emit("next")
            event.stop()

    def handle_navigate(self, event: Event) -> None:
        if self._links and self._block and event.dx and not self._reveal:
            forward = (event.dx > 0) != self._block.look.flow.rtl
            if self._links.step(1 if forward else -1):
                self.request_paint()
                event.stop()

    def handle_pointer_move(self, event: Event) -> None:
        is_on_link = self._link_under(event) is not None
        if is_on_link != self._is_on_link:
            self._is_on_link = is_on_link
            self.cursor = "pointer" if is_on_link else None

    def _link_under(self, event: Event) -> str | None:
        if self._links is None:
            return None
        left, top = content_insets(self)[:2]
        x, y = own_point(self.tree.scene, self.scene_index, event.x, event.y)
        return self._links.at(x - left, y - top)

    def _settled(self) -> TextBlock | None:
        if self.is_mounted:
            self.tree.settle()
        if self._word_width and self._block:  # the text may have been swapped past it
            self._block.replace_word(self.own_props.get("text", ""))
        return self._block
