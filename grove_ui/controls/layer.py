"""What everything that pops up has in common: opening, closing, and a place in the top layer."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar

from grove_ui.bindings import ExpressionError, compile_target
from grove_ui.controls.arranging import FLOW, hand_down
from grove_ui.controls.control import Control
from grove_ui.controls.placement import on_screen
from grove_ui.core import components, order, styling
from grove_ui.core.prop import Prop
from grove_ui.layout.style import DEFAULTS
from grove_ui.style.kinds import BOOLEAN

if TYPE_CHECKING:
    from grove_ui.core.event import Event
    from grove_ui.core.tree import Tree
    from grove_ui.core.widget import Widget

# Layers lie in this order from the back, and within each rank in the order that they opened.
WINDOWS, POPUPS, TOASTS, TOOLTIPS = range(4)


class Opener(Control):
    """A control that is open or closed."""

    events: ClassVar[tuple[str, ...]] = ("show", "close")

    open = Prop(BOOLEAN, False, "Whether it is showing.")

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
        """A flag that `open` reads must follow, or setting it again would change nothing."""
        reactor = self.tree.reactor
        for template, origin in components.layers(self):
            if (bound := template.bound.get("open")) and (bound.name or bound.is_path):
                try:
                    if reactor.evaluate(bound, origin.scope) is (not is_open):
                        reactor.assign(compile_target(bound.text[2:-1]), origin.scope, is_open)
                except ExpressionError:
                    pass  # a loop's variable or read-only data: `on_close` must see to it
                return


class Layer(Opener):
    """Drawn above the screen while open. Its look mounts what is in it under `if: open`."""

    takes_focus = False
    takes_children = True
    top_layer = True
    is_disposable = False  # it leaves the tree once it has closed
    announces = True  # whether opening is a sound cue
    opens_with_if = False  # whether an `if` with no `open` beside it shows it
    body_takes: ClassVar[tuple[str, ...]] = FLOW  # its style properties that are for its children

    _offset = 0.0, 0.0
    _is_up = False
    _must_enter = False

    @property
    def rank(self) -> int:
        return POPUPS

    def corner(self) -> tuple[float, float]:
        """Where its top left goes. By default it is centred, unless `left` or the like is set."""
        box, style, window = self.layout_box, self.computed, self.tree.size
        corner = []
        for axis, sides in enumerate((("left", "right"), ("top", "bottom"))):
            is_placed = any(style.get(side) is not None for side in sides)
            start = box[axis] if is_placed else (window[axis] - box[axis + 2]) / 2
            corner.append(on_screen(start, box[axis + 2], window[axis], margin=0))
        return corner[0], corner[1]

    def follow(self) -> None:
        """Something has changed while it is up, so it may belong elsewhere."""
        if self.computed and self.is_shown:
            (x, y), box = self.corner(), self.layout_box
            offset = x - box.x, y - box.y
            if offset != self._offset:
                self._offset = offset
                self.set_offset(*offset)

    def mounted(self) -> None:
        self._offset = 0.0, 0.0
        is_conditional = self._template.condition is not None
        if self.opens_with_if and is_conditional and not self._is_open_given():
            self._store_open(True)
        if self.open:
            self._appear()
        else:
            self._vanish()
        super().mounted()

    def unmounted(self) -> None:
        self._is_up = self.is_closing = False
        self.tree.service(Placer).layers.pop(self, None)
        if self._template.condition is not None:  # it comes back as its file has it
            self._store_open(self._template.props.get("open", type(self).open.default))

    def _is_open_given(self) -> bool:
        templates = (template for template, _ in components.layers(self))
        return any("open" in each.props or "open" in each.bound for each in templates)

    def _store_open(self, is_open: bool) -> None:
        self.own_props["open"] = is_open
        if self.look_scope is not None:
            self.look_scope.set("open", is_open)

    def changed(self, name: str) -> None:
        if name == "open":
            if self.open:
                self._appear()
            else:
                self._leave()
        super().changed(name)
        self.tree.moved = True

    def restyled(self) -> None:
        super().restyled()
        if self.open:
            self.request_refresh()

    def refresh(self) -> None:
        if self.body_takes and (body := self.part("body")) and body.is_mounted:
            hand_down(self, body, self.body_takes)
            for name in ("display", *self.body_takes):
                if name in self.computed:
                    self.tree.layout.set(self.layout_node, name, DEFAULTS[name])
        # A scroll asks for no room, but this one should be as large as what is in it.
        if (scroll := self.part("scroll")) and (content := scroll.part("content")):
            content.set(position="relative", flex_grow=1, flex_shrink=0)
        if self._must_enter and self.open:
            self._must_enter = False
            self.tree.animator.restyled(self, None, self.computed)

    def come_forward(self) -> None:
        """Go above the other layers of its rank, with those that it holds."""
        tree = self.tree
        held = [layer for layer in tree.layers if self in layer.ancestors()]
        behind = [layer for layer in held if layer is self.part("backdrop")]
        moving = [*behind, self, *(layer for layer in held if layer not in behind)]
        others = [layer for layer in tree.layers if layer not in moving]
        layers = sorted([*others, *moving], key=lambda layer: getattr(layer, "rank", POPUPS))
        if layers != tree.layers:
            tree.layers[:] = layers
            tree.needs_layout = True
            order.invalidate(self)

    def _appear(self) -> None:
        tree = self.tree
        if self.is_animated:  # an exit holds its last keyframe until it is stopped
            tree.animator.clear(self)
        self._is_up, self.is_closing, self._must_enter = True, False, True
        self.set(display=None)
        self.set_state("open", True)
        self.come_forward()
        self.request_refresh()
        tree.service(Placer).layers[self] = None
        if self.announces:
            tree.cue("open")

    def _leave(self) -> None:
        exits = self.computed.get("exit")
        if not (self._is_up and exits and self.tree.animator.leave(self, self._vanish)):
            self._vanish()
            return
        self.is_closing = True
        # What is in it leaves by its own `if`, which freezes it: its data may be gone already.
        seconds = min(max(run.delay + run.duration for run in exits), 60)
        for child in self.mounted_children:
            if child.part_owner is self and not child.top_layer:
                child.exit = f"fade_out {seconds:.4f}s step-end"
                styling.restyle(child)

    def _vanish(self) -> None:
        self._is_up = self.is_closing = False
        self.set(display="none")
        self.set_state("open", False)
        self.tree.service(Placer).layers.pop(self, None)
        if self in self.tree.layers:
            self.tree.layers.remove(self)
            self.tree.needs_layout = True
            order.invalidate(self)
        if self.is_disposable:
            self.tree.post(self.remove)

    def handle_back(self, event: Event) -> None:
        event.stop()
        self.close()

    def _keep(self, event: Event) -> None:
        """What happens in it is not its parent's: a click here is no click on that."""
        event.stop()

    handle_click = handle_double_click = handle_right_click = _keep


class Placer:
    """Keeps the open layers of one UI in place."""

    def __init__(self, tree: Tree) -> None:
        self.layers: dict[Layer, None] = {}
        tree.after_change.insert(0, self._follow)  # before hit testing

    def _follow(self) -> None:
        if self.layers:
            for layer in list(self.layers):
                layer.follow()


def listen(widget: Widget, event: str, function: Callable[[Event], None]) -> Callable[[], None]:
    """Hear another widget's event. Returns what ends that."""
    widget.on(event, function)
    return lambda: widget.off(event, function)
