"""The `tooltip` control, and what shows the `tooltip` text of any widget."""

from __future__ import annotations

import math
from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

from grove_ui import Event, Prop, Widget, kinds
from grove_ui.authoring import (
    UIContext,
    ancestry,
    layout_box,
    set_style,
)
from grove_ui.authoring.overlays import (
    PLACEMENT,
    TOOLTIPS,
    MarkedWord,
    Popover,
    marked_word,
    marked_words,
)

DELAY = 0.5
_WARM = 0.3  # seconds after one closes in which the next shows at once
_GRACE = 0.35  # seconds that the pointer has to get from a subject into its tooltip
_LARGE = 160.0  # the middle of a taller or much wider widget may be far from the pointer
_ENTRANCES = ("accept", "right_click", "release")

Point = tuple[float, float]


class Tooltip(Popover, reusable=True):
    """Appears when the pointer or the focus rests on its parent. It may hold any widgets."""

    type = "tooltip"
    aria_role = "tooltip"
    announces = False

    text = Prop(kinds.TEXT, "", "Text before its children.")
    placement = Prop(PLACEMENT, "top", "Its side of its parent, and how it lines up.")
    distance = Prop(kinds.number(-1000, 1000), 6, "The space between it and its parent.")
    delay = Prop(kinds.DURATION, DELAY, "How long the pointer or the focus must rest.")
    follows_pointer = Prop(kinds.BOOLEAN, False, "Whether it moves with the mouse.")
    interactive = Prop(
        kinds.optional(kinds.BOOLEAN), None, "Whether it can be entered. One with a `term` can."
    )
    term = Prop(kinds.TEXT, "", "It opens from each `[tip=term]` in text, not from its parent.")

    subject: Widget | None = None  # what it describes, if that is not its parent
    word: MarkedWord | None = None  # within that
    pointer: Point | None = None  # where the mouse came to rest

    _known_as: Widget | str | None = None

    @property
    def rank(self) -> int:
        return TOOLTIPS

    @property
    def can_be_entered(self) -> bool:
        return bool(self.term if self.interactive is None else self.interactive)

    @property
    def is_following(self) -> bool:
        """One that fled from the pointer could never be entered."""
        return bool(self.follows_pointer and self.pointer and not self.can_be_entered)

    @property
    def anchor_widget(self) -> Widget:
        return self.subject or self.parent or self

    def anchor_box(self) -> Sequence[float]:
        x, y, width, height = super().anchor_box()
        if self.word is not None and not self.is_following:
            zoom = width / (layout_box(self.anchor_widget).width or 1)
            left, top, width, height = (length * zoom for length in self.word.box)
            return x + left, y + top, width, height
        if self.pointer is not None:
            if width > 2 * _LARGE or self.is_following:
                x, width = self.pointer[0], 0
            if height > _LARGE or self.is_following:
                y, height = self.pointer[1] - 4, 24
        return x, y, width, height

    def sync(self) -> None:
        set_style(self, important=True, pointer_events="all" if self.can_be_entered else None)
        self.set_state("interactive", self.can_be_entered)
        if self.term or self.subject is None:
            self._make_known(self.term or self.parent)

    def unmounted(self) -> None:
        super().unmounted()
        self._make_known(None)

    def _make_known(self, key: Widget | str | None) -> None:
        if key != self._known_as:
            self.context.shared(Tooltips).file(self, self._known_as, key)
            self._known_as = key
            if isinstance(key, Widget):
                # The pointer finds a panel that listens, even where it paints nothing.
                self.listen(key, "pointer_enter", lambda event: None)

    def handle_dismiss(self, event: Event) -> None:
        if self.can_be_entered and (self.word is None or event.related is not self.subject):
            self.close()


class _Subject(NamedTuple):
    widget: Widget
    word: MarkedWord | None = None


class _Visit:
    """A subject that the pointer or the focus is on. It outlasts a press, which silences it."""

    def __init__(self, subject: _Subject) -> None:
        self.subject = subject
        self.tip: Tooltip | None = None
        self.cancel_wait: Callable[[], object] = lambda: None

    @property
    def can_be_entered(self) -> bool:
        return self.tip is not None and self.tip.open and self.tip.can_be_entered


class Tooltips:
    """Decides which tooltips of one UI show, and when."""

    def __init__(self, context: UIContext) -> None:
        # Those in the layout, by parent or by term. Of several, the latest shows.
        self._own: dict[Widget | str, dict[Tooltip, None]] = {}
        self._has_news = False  # one may have come under a pointer that rests
        self._context = context
        self._visits: list[_Visit] = []  # each but the first lies in the tooltip of the one before
        self._hidden_at = -math.inf
        self._by_focus = False
        self._pointer: Point | None = None
        self._cancel_grace: Callable[[], object] | None = None
        self._stop_tracking: Callable[[], object] = lambda: None
        self._heard: Widget | None = None  # whose events may open and enter its tooltip
        context.watch("press", self._pressed)
        context.watch("hover", self._hovered)
        context.watch("focus", self._focused)
        context.watch("change", self._review)

    def file(self, tip: Tooltip, old: Widget | str | None, new: Widget | str | None) -> None:
        if old is not None:
            del self._own[old][tip]
            if not self._own[old]:
                del self._own[old]
        if new is not None:
            self._own.setdefault(new, {})[tip] = None
            self._has_news = True

    def note_text(self, states: Container[str]) -> None:
        """A widget with these states has a new `tooltip`."""
        self._has_news |= "hover" in states or "focus-within" in states

    # What is rested on.

    def _pressed(self) -> None:
        """A pointer's press is left to those that can be entered, since it may be in them."""
        is_pointer = self._context.device in ("mouse", "touch")
        for visit in self._visits[0 if is_pointer else self._depth_of(self._context.focused) :]:
            if not (is_pointer and visit.can_be_entered):
                self._hide(visit)
        self._hidden_at = -math.inf

    def _hovered(self) -> None:
        # The pointer takes over only when it finds something, not when a page moves under it.
        context = self._context
        self._by_focus &= context.shows_ring and not self._find(context.hovered, context.pointer)
        self._choose()
        self._stop_tracking()
        if self._visits or marked_words(context.hovered):
            self._stop_tracking = context.watch("update", self._track)

    def _track(self) -> None:
        """The pointer may move from word to word, or lead a tooltip, within one widget."""
        before, self._pointer = self._pointer, self._context.pointer
        if self._pointer is not None and self._pointer != before:
            if marked_words(self._context.hovered):
                self._hovered()
            if self._visits and (tip := self._visits[-1].tip) and tip.is_following:
                tip.pointer = self._pointer
                tip.place()

    def _focused(self) -> None:
        focused = self._context.focused
        if self._heard is not None:
            for name in _ENTRANCES:
                self._heard.off(name, self._enter)
        holder = next((link for link in ancestry(focused) if link in self._own), None)
        own = None if holder is None else self._own_of(_Subject(holder))
        is_way_in = marked_words(focused) or (own is not None and own.can_be_entered)
        self._heard = focused if is_way_in else None
        if self._heard is not None:
            for name in _ENTRANCES:
                self._heard.on(name, self._enter)
        if self._context.shows_ring:
            self._by_focus = True
            self._choose()

    def _find(self, start: Widget | None, point: Point | None) -> _Subject | None:
        if start and (word := marked_word(start, point)) and (word.tip or word.link in self._own):
            return _Subject(start, word)
        return next((_Subject(w) for w in ancestry(start) if w.tooltip or w in self._own), None)

    def _own_of(self, subject: _Subject) -> Tooltip | None:
        widget, word = subject
        return next(reversed(self._own.get(word.tip or word.link if word else widget, {})), None)

    def _depth_of(self, widget: Widget | None) -> int:
        """How many tooltips deep a widget lies."""
        top = ancestry(widget)[-1:] if self._visits else []
        return next((n for n, visit in enumerate(self._visits, 1) if visit.tip in top), 0)

    def _choose(self, at_once: bool = False) -> None:
        context = self._context
        if self._by_focus:
            self._visit(context.focused, None, True)
        else:
            self._visit(context.hovered, context.pointer, at_once)

    def _visit(self, start: Widget | None, point: Point | None, at_once: bool) -> None:
        context, visits = self._context, self._visits
        depth, subject = self._depth_of(start), self._find(start, point)
        kept = depth + (depth < len(visits) and visits[depth].subject == subject)
        if not at_once and any(visit.can_be_entered for visit in visits[kept:]):
            if self._cancel_grace is None:
                self._cancel_grace = context.after(_GRACE, lambda: self._choose(at_once=True))
            return
        if self._cancel_grace is not None:
            self._cancel_grace()
            self._cancel_grace = None
        while len(visits) > kept:
            self._hide(visits.pop())
        if subject is not None and kept == depth:
            visits.append(visit := _Visit(subject))
            delay = own.delay if (own := self._own_of(subject)) else DELAY
            is_warm = context.time - self._hidden_at < _WARM
            visit.cancel_wait = context.after(0 if is_warm else delay, lambda: self._show(visit))

    def _enter(self, event: Event) -> None:
        """A tap opens a word's tooltip. Accept on a tip, or the Menu key or Y, goes into one."""
        is_tap = event.name == "release"
        if event.stopped or event.device not in (("touch",) if is_tap else ("keyboard", "pad")):
            return
        point = (event.x, event.y) if is_tap else None
        subject = self._find(event.target, point)
        is_tip = subject and subject.word and not subject.word.link
        if subject is None or not (is_tip or event.name == "right_click"):
            return
        self._by_focus = not is_tap
        self._visit(event.target, point, True)
        self._show(visit := self._visits[self._depth_of(event.target)])
        if not is_tap and visit.tip and visit.can_be_entered:
            event.stop()
            self._context.focus(visit.tip, "arrow")

    # Showing.

    def _show(self, visit: _Visit) -> None:
        visit.cancel_wait()
        (widget, word), tip = visit.subject, self._own_of(visit.subject)
        if not widget.is_shown or self._context.is_dragging or (visit.tip and visit.tip.open):
            return
        if tip is None:
            if not (text := word.tip if word else widget.tooltip):
                return
            tip = self._context.create("tooltip", text=text, open=True)
            tip.subject = widget
            tip.add_until_closed()
        elif any(other.tip is tip for other in self._visits if other is not visit):
            return  # a term that leads back to itself is open already
        elif word is not None:
            tip.subject = widget
        visit.tip, tip.word = tip, word
        tip.pointer = None if self._by_focus else self._context.pointer
        tip.show()

    def _hide(self, visit: _Visit) -> None:
        visit.cancel_wait()
        if visit.tip is not None:
            tip, visit.tip, self._hidden_at = visit.tip, None, self._context.time
            tip.close()

    def _review(self) -> None:
        """What one describes may have gone or have new text, and keys may have chosen a word."""
        has_news, self._has_news = self._has_news, False
        if has_news or (self._by_focus and marked_words(self._heard)):
            self._choose()
        for visit in self._visits[:]:
            (widget, word), tip = visit.subject, visit.tip
            if tip is None:
                continue
            is_made = word is None and tip.subject is not None  # from the widget's `tooltip`
            is_gone = word not in marked_words(widget) if word else is_made and not widget.tooltip
            if is_gone or not self._context.is_reachable(widget):
                self._hide(visit)
            elif is_made:
                tip.text = widget.tooltip
