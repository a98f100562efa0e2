"""A UI in a GLFW window, whether the game draws with moderngl or with plain OpenGL."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Unpack

import glfw as library

from grove_ui.hosts.base import BaseHost, Hosted, Options, WindowMetrics, c_text, modifiers_in
from grove_ui.input import events

glfw: Any = library  # its functions have no annotations

_BUTTONS = dict(enumerate(("left", "right", "middle", "back", "forward")))
_MODIFIER_BITS = {
    "shift": glfw.MOD_SHIFT,
    "ctrl": glfw.MOD_CONTROL,
    "alt": glfw.MOD_ALT,
    "meta": glfw.MOD_SUPER,
}
_KEYS: dict[int, str] = {
    getattr(glfw, "KEY_" + name.upper().replace("CTRL", "CONTROL").replace("META", "SUPER")): name
    for name in events.NAMED_KEYS
} | {glfw.KEY_KP_ENTER: "enter"}
_PAD_BUTTONS = (
    *("a", "b", "x", "y", "lb", "rb", "back", "start", "guide", "ls", "rs"),
    *("up", "right", "down", "left"),
)
_PAD_AT_REST = ([0] * len(_PAD_BUTTONS), [0.0, 0.0, 0.0, 0.0, -1.0, -1.0])
_PAD_SCAN_SECONDS = 0.5
_CURSORS = {
    "text": glfw.IBEAM_CURSOR,
    "crosshair": glfw.CROSSHAIR_CURSOR,
    "pointer": glfw.HAND_CURSOR,
    "ew-resize": glfw.RESIZE_EW_CURSOR,
    "ns-resize": glfw.RESIZE_NS_CURSOR,
    "nwse-resize": glfw.RESIZE_NWSE_CURSOR,
    "nesw-resize": glfw.RESIZE_NESW_CURSOR,
    "move": glfw.RESIZE_ALL_CURSOR,
    "not-allowed": glfw.NOT_ALLOWED_CURSOR,
}


@contextmanager
def _may_be_missing() -> Iterator[None]:
    """GLFW counts an empty clipboard, or a cursor that the desktop lacks, as an error."""
    with warnings.catch_warnings(), suppress(glfw.GLFWError):
        warnings.simplefilter("ignore", glfw.GLFWError)
        yield


class Host(BaseHost):
    """Call `update` and `render` once a frame. The game's callbacks get what the UI leaves."""

    def __init__(self, ui: Hosted, window: Any, **options: Unpack[Options]) -> None:
        self.window = window
        self._replaced: dict[Callable[..., Any], Any] = {}  # by setter, the game's callback
        self._cursors: dict[str, Any] = {}
        self._pointer: tuple[float, float] = glfw.get_cursor_pos(window)
        self._until_scan = 0.0
        self._metrics: WindowMetrics | None = None
        super().__init__(ui, **options)

    def update(self, dt: float) -> None:
        if not self._replaced:  # not sooner, so that the game may set its callbacks after us
            self._attach()
        self._poll_pads(dt)
        super().update(dt)

    def close(self) -> None:
        while self._replaced:
            setter, callback = self._replaced.popitem()
            setter(self.window, callback)
        while self._cursors:
            if cursor := self._cursors.popitem()[1]:
                glfw.destroy_cursor(cursor)
        super().close()

    def request_close(self) -> None:
        glfw.set_window_should_close(self.window, True)

    def _attach(self) -> None:
        self._resized()
        self._intercept(glfw.set_window_size_callback, self._resized)
        self._intercept(glfw.set_framebuffer_size_callback, self._resized)
        self._intercept(glfw.set_window_content_scale_callback, self._resized)
        self._intercept(glfw.set_window_focus_callback, self._focus)
        self._intercept(glfw.set_cursor_enter_callback, self._enter)
        self._intercept(glfw.set_cursor_pos_callback, self._motion)
        self._intercept(glfw.set_mouse_button_callback, self._button)
        self._intercept(glfw.set_scroll_callback, self._wheel)
        self._intercept(glfw.set_drop_callback, self._drop)
        self._intercept(glfw.set_key_callback, self._key_event)
        self._intercept(glfw.set_char_callback, lambda code: self.send(events.Text(chr(code))))

    def _intercept(self, setter: Callable[..., Any], ours: Callable[..., bool | None]) -> None:
        def callback(window: Any, *arguments: Any) -> None:
            if not ours(*arguments) and theirs:
                theirs(window, *arguments)

        theirs = self._replaced[setter] = setter(self.window, callback)

    def _resized(self, *size: float) -> None:
        self._metrics = None

    def _focus(self, focused: int) -> None:
        if not focused:
            self.send(events.FocusLost())

    def _enter(self, entered: int) -> None:
        if not entered:
            self.send(events.PointerLeft())

    def _motion(self, x: float, y: float) -> bool:
        self._pointer = x, y
        return self.send(events.PointerMove(x, y, self._modifiers))

    def _button(self, button: int, action: int, mask: int) -> bool:
        if button not in _BUTTONS:
            return False
        down, modifiers = action == glfw.PRESS, modifiers_in(mask, _MODIFIER_BITS)
        return self.send(events.PointerButton(*self._pointer, _BUTTONS[button], down, modifiers))

    def _wheel(self, dx: float, dy: float) -> bool:
        return self._scroll(-dx, -dy, self._modifiers)

    def _drop(self, paths: list[str]) -> bool:
        x, y = glfw.get_cursor_pos(self.window)
        return self.send(events.FileDrop(x, y, tuple(paths)))

    def _key_event(self, key: int, scancode: int, action: int, mask: int) -> bool:
        name = _KEYS.get(key) or glfw.get_key_name(key, scancode)
        if name and name > "\u024f" and glfw.KEY_A <= key <= glfw.KEY_Z:
            name = chr(key)  # Ctrl+C on a Russian or Greek keyboard
        modifiers = modifiers_in(mask, _MODIFIER_BITS)
        return self._masked_key(name and name.lower(), action != glfw.RELEASE, modifiers)

    def _poll_pads(self, dt: float) -> None:
        self._until_scan -= dt
        if self._until_scan <= 0:  # GLFW's one joystick callback is left to the game
            self._until_scan = _PAD_SCAN_SECONDS
            for pad in range(glfw.JOYSTICK_LAST + 1):
                if pad not in self._plugged and glfw.joystick_is_gamepad(pad):
                    self._plug(pad, glfw.get_gamepad_name(pad) or "", _PAD_AT_REST)
        for plugged, (buttons, axes) in list(self._plugged.items()):
            state = glfw.get_gamepad_state(plugged)
            if state is None:
                self._unplug(plugged)
                continue
            self._plugged[plugged] = state.buttons, state.axes
            for name, before, down in zip(_PAD_BUTTONS, buttons, state.buttons, strict=True):
                if down != before:
                    self._pad_button(plugged, name, bool(down))
            for name, before, value in zip(events.PAD_AXES, axes, state.axes, strict=True):
                if value != before:
                    self._pad_axis(plugged, name, (value + 1) / 2 if name[1] == "t" else value)

    def _measure(self) -> WindowMetrics:
        if self._metrics is None:  # each of these asks the X server
            size, pixels = glfw.get_window_size(self.window), glfw.get_framebuffer_size(self.window)
            self._metrics = WindowMetrics(
                size, pixels, glfw.get_window_content_scale(self.window)[0]
            )
        return self._metrics

    def _hide_cursor(self, is_hidden: bool) -> None:
        mode = glfw.CURSOR_HIDDEN if is_hidden else glfw.CURSOR_NORMAL
        glfw.set_input_mode(self.window, glfw.CURSOR, mode)

    def _show_cursor(self, shape: str) -> None:
        if shape in _CURSORS and shape not in self._cursors:
            with _may_be_missing():
                self._cursors[shape] = glfw.create_standard_cursor(_CURSORS[shape])
        glfw.set_cursor(self.window, self._cursors.get(shape))

    def _show_picture(self, cursor: events.PictureCursor) -> None:
        from PIL import Image

        if old := self._cursors.get("picture"):
            glfw.destroy_cursor(old)
        image = Image.frombytes("RGBA", cursor.size, cursor.rgba)
        self._cursors["picture"] = glfw.create_cursor(image, *cursor.hotspot)
        glfw.set_cursor(self.window, self._cursors["picture"])

    def get_clipboard(self) -> str:
        with _may_be_missing():
            return str((glfw.get_clipboard_string(None) or b"").decode(errors="replace"))
        return ""

    def set_clipboard(self, text: str) -> None:
        glfw.set_clipboard_string(None, c_text(text))
