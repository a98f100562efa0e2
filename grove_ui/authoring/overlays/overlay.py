"""What everything that pops up has in common: opening, closing, and a place in the top layer."""

from __future__ import annotations

from grove_ui.authoring.arranging import hand_down, set_style
from grove_ui.authoring.control import Control
from grove_ui.authoring.control_element import ControlElement
from grove_ui.authoring.overlays.placement import on_screen
from grove_ui.bindings import ExpressionError, compile_target
from grove_ui.core import geometry, order, styling
from grove_ui.core.event import Event, cue
from grove_ui.core.handler_prop import HandlerProp
from grove_ui.core.prop import Prop
from grove_ui.core.tree import Tree
from grove_ui.core.widget import Widget
from grove_ui.style.kinds import BOOLEAN

# Overlays lie in this order from the back, and within each rank in the order that they opened.
WINDOWS, POPUPS, TOASTS, TOOLTIPS = range(4)


class Opener(Control):
    """A control that is open or closed."""

    open = Prop(BOOLEAN, False, "Whether it is showing.")
    on_show = HandlerProp("The user or `show()` has opened it.")
    on_close = HandlerProp("The user or `close()` has closed it.")

    def show(self) -> None:
        """Open it as the user would, with `on_show`."""
        if not self.open:
            self._turn(True, "show")

    def close(self) -> None:
        """Close it as the user would, with `on_close`."""
        if self.open:
            self._turn(False, "close")

    def _turn(self, is_open: bool, event: str) -> None:
        self.open = is_open
        if self.is_mounted:
            self._write_back(is_open)
            self.emit(event)

    def _write_back(self, is_open: bool) -> None:
        """With `open: ${flag}`, write the flag too, so that the program can open it again."""
        reactor = self._tree.reactor
        for template, context in self._element.layers():
            if (bound := template.bound.get("open")) and (bound.name or bound.is_path):
                owner = context.owner and context.owner.behaviour
                is_in_look = isinstance(owner, Opener) and context is owner._element.look
                if owner and is_in_look and (bound.name, bound.field) == ("open", None):
                    (owner.show if is_open else owner.close)()  # a dropdown closes with its list
                    return
                try:
                    if reactor.evaluate(bound, context.scope) is (not is_open):
                        reactor.assign(compile_target(bound.text[2:-1]), context.scope, is_open)
                except ExpressionError:
                    pass  # a loop's variable or read-only data: `on_close` must see to it
                return


class _OverlayElement(ControlElement):
    top_layer = True

    @property
    def is_modal(self) -> bool:
        return bool(self.behaviour.is_modal)


class Overlay(Opener, element=_OverlayElement):
    """Drawn above the screen while open. Its look mounts what is in it under `if: open`.

    If the look has a part `body`, that arranges the children by the overlay's own flex properties.
    """

    takes_focus = False
    takes_children = True
    is_modal = False
    announces = True  # whether opening is a sound cue
    opens_with_if = False  # whether an `if` with no `open` beside it shows it

    _is_disposable = False  # it leaves the tree once it has closed
    _offset = 0.0, 0.0
    _is_up = False
    _must_enter = False

    # For subclasses.

    @property
    def rank(self) -> int:
        return POPUPS

    def corner(self) -> tuple[float, float]:
        """Where its top left goes. By default it is centred, unless `left` or the like is set."""
        element = self._element
        box, style, window = geometry.layout_box(element), element.computed, element.tree.size
        corner = []
        for axis, sides in enumerate((("left", "right"), ("top", "bottom"))):
            is_placed = any(style.get(side) is not None for side in sides)
            start = box[axis] if is_placed else (window[axis] - box[axis + 2]) / 2
            corner.append(on_screen(start, box[axis + 2], window[axis], margin=0))
        return corner[0], corner[1]

    def place(self) -> None:
        """Move to `corner`. Called whenever anything has changed while it is up."""
        element = self._element
        if element.is_shown:
            (x, y), box = self.corner(), geometry.layout_box(element)
            offset = x - box.x, y - box.y
            if offset != self._offset:
                self._offset = offset
                element.set_offset(*offset)

    def arrange_body(self, body: Widget) -> None:
        """Its part `body` is about to be laid out."""
        hand_down(self, body)

    def closed(self) -> None:
        """It is closed, and its exit animation is over."""

    def overlays_behind(self) -> list[Widget]:
        """The other open overlays that it is drawn above, back to front."""
        layers = self._tree.layers
        return [layer.widget for layer in layers[: layers.index(self._element)]]

    def bring_to_front(self) -> None:
        """Go above the other overlays of its rank, with those that it holds."""
        tree, element = self._tree, self._element
        held = [layer for layer in tree.layers if element in layer.ancestors()]
        behind = [layer for layer in held if layer.widget is self.part("backdrop")]
        moving = [*behind, element, *(layer for layer in held if layer not in behind)]
        others = [layer for layer in tree.layers if layer not in moving]
        layers = sorted(
            [*others, *moving], key=lambda layer: getattr(layer.behaviour, "rank", POPUPS)
        )
        if layers != tree.layers:
            tree.layers[:] = layers
            tree.needs_layout = True
            order.invalidate(element)

    def add_until_closed(self) -> None:
        """Put an overlay from `context.create` into the UI, which it leaves once it has closed."""
        tree, element = self._tree, self._element
        element.parent, self._is_disposable = tree.root, True
        tree.builder.expand(tree.root).append(element)  # even if the root's type takes no children
        tree.added.add(element)
        tree.mounter.start(element)

    # Hooks.

    def mounted(self) -> None:
        self._offset = 0.0, 0.0
        is_conditional = self._element.template.condition is not None
        if self.opens_with_if and is_conditional and not self._is_open_given():
            self._store_open(True)
        if self.open:
            self._appear()
        else:
            self._vanish()
        super().mounted()

    def unmounted(self) -> None:
        super().unmounted()
        element = self._element
        self._is_up = element.is_closing = False
        element.tree.service(_Placer).overlays.pop(self, None)
        if element.template.condition is not None:  # it comes back as its file has it
            self._store_open(element.template.props.get("open", type(self).open.default))

    def _is_open_given(self) -> bool:
        templates = self._element.templates
        return any("open" in each.props or "open" in each.bound for each in templates)

    def _store_open(self, is_open: bool) -> None:
        element = self._element
        element.props["open"] = is_open
        if element.look is not None:
            element.look.set("open", is_open)

    def changed(self, name: str) -> None:
        if name == "open":
            if self.open:
                self._appear()
            else:
                self._leave()
        super().changed(name)
        self._tree.moved = True

    def restyled(self) -> None:
        super().restyled()
        if self.open:
            self.request_refresh()

    def refresh(self) -> None:
        if (body := self.part("body")) and body.is_mounted:
            self.arrange_body(body)
        # A scroll asks for no room, but this one should be as large as what is in it.
        if (scroll := self.part("scroll")) and (content := scroll.part("content")):
            set_style(content, important=True, position="relative", flex_grow=1, flex_shrink=0)
        if self._must_enter and self.open:
            self._must_enter = False
            self._tree.animator.restyled(self._element, {}, self._element.computed, is_new=True)

    def _appear(self) -> None:
        tree, element = self._tree, self._element
        element.forbid_reuse()
        if element.is_animated:  # an exit holds its last keyframe until it is stopped
            tree.animator.clear(element)
        self._is_up, element.is_closing, self._must_enter = True, False, True
        set_style(self, important=True, display=None)
        self.set_state("open", True)
        self.bring_to_front()
        self.request_refresh()
        tree.service(_Placer).overlays[self] = None
        if self.announces:
            cue(tree, "open")

    def _leave(self) -> None:
        element = self._element
        exits = element.computed.get("exit")
        if not (self._is_up and exits and element.tree.animator.leave(element, self._vanish)):
            self._vanish()
            return
        element.is_closing = True
        # Its parts are under `if: open`, so they would go at once. An exit that changes nothing
        # keeps them on show, unbound, for as long as the overlay's own exit lasts.
        seconds = min(max(run.delay + run.duration for run in exits), 60)
        for child in element.mounted_children:
            if child.part_owner is element and not child.top_layer:
                set_style(child.widget, important=True, exit=f"fade_out {seconds:.4f}s step-end")
                styling.restyle(child)

    def _vanish(self) -> None:
        tree, element = self._tree, self._element
        self._is_up = element.is_closing = False
        set_style(self, important=True, display="none")
        self.set_state("open", False)
        tree.service(_Placer).overlays.pop(self, None)
        if element in tree.layers:
            tree.layers.remove(element)
            tree.needs_layout = True
            order.invalidate(element)
        if self._is_disposable:
            tree.clock.post(self._dispose)
        self.closed()

    def _dispose(self) -> None:
        if not self._is_up:  # it may have been added first, and only then shown
            self.remove()

    def handle_back(self, event: Event) -> None:
        event.stop()
        self.close()

    def _keep(self, event: Event) -> None:
        """A click in an overlay is no click on the widget that holds it."""
        event.stop()

    handle_click = handle_double_click = handle_right_click = _keep


class _Placer:
    """Keeps the open overlays of one UI in place."""

    def __init__(self, tree: Tree) -> None:
        self.overlays: dict[Overlay, None] = {}
        tree.hooks.place_overlays.add(self._place)

    def _place(self) -> None:
        if self.overlays:
            for overlay in list(self.overlays):
                if overlay._element.computed:
                    overlay.place()
