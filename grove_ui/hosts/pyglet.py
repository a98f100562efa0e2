"""A UI in a pyglet window, and so in an arcade one."""

import sys
from typing import Any, Unpack

import pyglet
from pyglet.input.base import ControllerManager
from pyglet.window import key, mouse

from grove_ui.hosts.base import BaseHost, Hosted, Options, WindowMetrics, c_text, modifiers_in
from grove_ui.input import events
from grove_ui.keys import MODIFIER_KEYS

_BUTTONS = {
    mouse.LEFT: "left",
    mouse.MIDDLE: "middle",
    mouse.RIGHT: "right",
    mouse.MOUSE4: "back",
    mouse.MOUSE5: "forward",
}
_MODIFIER_BITS = {
    "shift": key.MOD_SHIFT,
    "ctrl": key.MOD_CTRL,
    "alt": key.MOD_ALT | key.MOD_OPTION,
    "meta": key.MOD_COMMAND | key.MOD_WINDOWS,
}
_SIDED = {"CTRL": "ctrl", "SHIFT": "shift", "ALT": "alt", "OPTION": "alt"}
_SIDED |= dict.fromkeys(("META", "WINDOWS", "COMMAND"), "meta")
_KEYS: dict[int, str] = {
    getattr(key, symbol): name
    for name in events.NAMED_KEYS
    if hasattr(key, symbol := name.upper().replace("_", "").replace("KP", "NUM_"))
}
_KEYS |= {getattr(key, f"L{symbol}"): f"left_{name}" for symbol, name in _SIDED.items()}
_KEYS |= {getattr(key, f"R{symbol}"): f"right_{name}" for symbol, name in _SIDED.items()}
_KEYS |= {key.NUM_ENTER: "enter", key.PRINT: "print_screen"}
_PAD_BUTTONS = {name: name for name in events.PAD_BUTTONS}
_PAD_BUTTONS |= {"leftshoulder": "lb", "rightshoulder": "rb", "leftstick": "ls", "rightstick": "rs"}
_CURSORS = {
    "text": "text",
    "wait": "wait",
    "crosshair": "crosshair",
    "progress": "wait_arrow",
    "nwse-resize": "size_down_right",
    "nesw-resize": "size_down_left",
    "move": "size",
    "ew-resize": "size_left_right",
    "ns-resize": "size_up_down",
    "not-allowed": "no",
    "pointer": "hand",
}


class _NoControllers(ControllerManager):
    def get_controllers(self) -> list[Any]:
        return []


def _find_controllers() -> Any:
    try:
        return pyglet.input.ControllerManager()
    except OSError:  # a container has no /dev/input
        return _NoControllers()


class Host(BaseHost):
    """Call `update` and `render` once a frame. What the UI uses never reaches the game's handlers.

    If the game has a `ControllerManager`, give it as `controllers`. Methods named `on_*` are
    pyglet's events.
    """

    def __init__(
        self, ui: Hosted, window: Any, *, controllers: Any = None, **options: Unpack[Options]
    ) -> None:
        self.window = window
        self._attached = False
        self._last_key: str | None = None
        self._fresh_press = False
        self._first_half = ""
        self._directions: dict[tuple[Any, str], bool] = {}
        super().__init__(ui, **options)
        self.controllers = controllers or _find_controllers()
        self.controllers.push_handlers(self.on_connect, self.on_disconnect)
        for pad in self.controllers.get_controllers():
            self.on_connect(pad)

    def attach(self) -> None:
        """Get in front of the window's other handlers. Call it again after pushing more."""
        self.window.remove_handlers(self)
        self.window.push_handlers(self)
        self._attached = True

    def update(self, dt: float) -> None:
        if not self._attached:  # not sooner: `@window.event` would overwrite our handlers
            self.attach()
        super().update(dt)

    def close(self) -> None:
        self.window.remove_handlers(self)
        self.controllers.remove_handlers(self.on_connect, self.on_disconnect)
        super().close()

    def request_close(self) -> None:
        """Not at once: the window would lose its context in the middle of a frame."""
        pyglet.clock.schedule_once(lambda dt: self.window.dispatch_event("on_close"), 0)

    def on_deactivate(self) -> None:
        self.send(events.FocusLost())

    def on_mouse_leave(self, x: float, y: float) -> None:
        self.send(events.PointerLeft())

    def _from_top(self, y: float) -> float:
        return float(self.window.height - 1 - y)

    def on_mouse_motion(self, x: float, y: float, *rest: Any) -> bool:
        return self.send(events.PointerMove(x, self._from_top(y), self._modifiers))

    def on_mouse_drag(self, x: float, y: float, *rest: Any) -> bool:
        return self.on_mouse_motion(x, y)

    def _button(self, x: float, y: float, button: int, mask: int, down: bool) -> bool:
        if button not in _BUTTONS:
            return False
        modifiers = modifiers_in(mask, _MODIFIER_BITS)
        y = self._from_top(y)
        return self.send(events.PointerButton(x, y, _BUTTONS[button], down, modifiers))

    def on_mouse_press(self, x: float, y: float, button: int, mask: int) -> bool:
        return self._button(x, y, button, mask, True)

    def on_mouse_release(self, x: float, y: float, button: int, mask: int) -> bool:
        return self._button(x, y, button, mask, False)

    def on_mouse_scroll(self, x: float, y: float, dx: float, dy: float) -> bool:
        """Each of pyglet's platforms has signs of its own."""
        is_x11 = any("xlib" in base.__module__ for base in type(self.window).__mro__)
        dx, dy = dx if is_x11 else -dx, dy if sys.platform == "darwin" else -dy
        return self._scroll(dx, dy, self._modifiers)

    def on_file_drop(self, x: float, y: float, paths: list[str]) -> bool:
        return self.send(events.FileDrop(x, self._from_top(y), tuple(paths)))

    def _key_event(self, symbol: int | None, mask: int, down: bool) -> bool:
        symbol = symbol or 0  # macOS has none for some keys
        name = _KEYS.get(symbol) or (chr(symbol).lower() if 32 < symbol < 256 else None)
        if down and name not in MODIFIER_KEYS:
            self._last_key, self._fresh_press = name, True
        modifiers = modifiers_in(mask, _MODIFIER_BITS)
        used = self._masked_key(name, down, modifiers)
        if down and sys.platform == "darwin" and "meta" in modifiers and name not in MODIFIER_KEYS:
            self._masked_key(name, False, modifiers)  # no key is seen to come up under Command
        return used

    def on_key_press(self, symbol: int, mask: int) -> bool:
        return self._key_event(symbol, mask, True)

    def on_key_release(self, symbol: int, mask: int) -> bool:
        return self._key_event(symbol, mask, False)

    def on_text(self, text: str) -> bool:
        """Windows sends an emoji as the two halves of its UTF-16, one at a time."""
        text, self._first_half = self._first_half + text, ""
        if "\ud800" <= text[-1:] <= "\udbff":
            self._first_half = text[-1]
            return self.wants_keyboard
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return text not in ("\r", "\n", "\t") and self.send(events.Text(text))

    def on_text_motion(self, motion: int) -> bool:
        """pyglet repeats no keys, only the motions that they stand for."""
        fresh, self._fresh_press = self._fresh_press, False
        if fresh or self._last_key not in self._held:
            return False
        return self._key(self._last_key, True, self._modifiers)

    def on_text_motion_select(self, motion: int) -> bool:
        return self.on_text_motion(motion)

    def on_connect(self, pad: Any) -> None:
        try:
            if not pad.device.is_open:
                pad.open()
        except pyglet.input.DeviceException:
            return
        pad.push_handlers(self)
        self._plug(pad, pad.name or "")

    def on_disconnect(self, pad: Any) -> None:
        self._unplug(pad)

    def _unplug(self, pad: Any) -> None:
        pad.remove_handlers(self)
        self._directions = {k: down for k, down in self._directions.items() if k[0] is not pad}
        super()._unplug(pad)

    def on_button_press(self, pad: Any, button: str) -> bool:
        return self._pad_button(pad, _PAD_BUTTONS.get(button), True)

    def on_button_release(self, pad: Any, button: str) -> bool:
        return self._pad_button(pad, _PAD_BUTTONS.get(button), False)

    def on_dpad_motion(self, pad: Any, vector: Any) -> bool:
        x, y = vector
        used = False
        for name, down in (("left", x < 0), ("right", x > 0), ("up", y > 0), ("down", y < 0)):
            if self._directions.get((pad, name), False) != down:
                self._directions[pad, name] = down
                used |= self._pad_button(pad, name, down)
        return used

    def on_stick_motion(self, pad: Any, stick: str, vector: Any) -> bool:
        side, (x, y) = stick.removesuffix("stick"), vector
        return self._pad_axis(pad, f"{side}_x", x) | self._pad_axis(pad, f"{side}_y", -y)

    def on_trigger_motion(self, pad: Any, trigger: str, value: float) -> bool:
        return self._pad_axis(pad, f"{trigger[0]}t", value)

    def _measure(self) -> WindowMetrics:
        return WindowMetrics(
            self.window.get_size(), self.window.get_framebuffer_size(), self.window.scale
        )

    def _hide_cursor(self, is_hidden: bool) -> None:
        show = getattr(self.window, "set_mouse_cursor_visible", None)  # since pyglet 3
        (show or self.window.set_mouse_visible)(not is_hidden)

    def _show_cursor(self, shape: str) -> None:
        self.window.set_mouse_cursor(self.window.get_system_mouse_cursor(_CURSORS.get(shape)))

    def _show_picture(self, cursor: events.PictureCursor) -> None:
        (width, height), (x, y) = cursor.size, cursor.hotspot
        image = pyglet.image.ImageData(width, height, "RGBA", cursor.rgba, -4 * width)
        self.window.set_mouse_cursor(pyglet.window.ImageMouseCursor(image, x, height - y, True))

    def get_clipboard(self) -> str:
        return str(self.window.get_clipboard_text())

    def set_clipboard(self, text: str) -> None:
        self.window.set_clipboard_text(c_text(text))
