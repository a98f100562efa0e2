"""A UI in a pysdl2 window. `App` uses it for its own windows too."""

import ctypes
import os
import sys
from collections.abc import Callable
from functools import partial
from typing import Any, Literal, Unpack

from grove_ui.hosts import sdl_codes
from grove_ui.hosts.base import CURSORS, BaseHost, Hosted, Options, WindowMetrics, c_text
from grove_ui.hosts.sdl_library import clipboard_pointer, sdl, size_from, take_text
from grove_ui.input import events

_BUTTONS = {1: "left", 2: "middle", 3: "right", 4: "back", 5: "forward"}
_FROM_TOUCH = 0xFFFFFFFF  # the mouse that SDL makes up from touches
_FROM_MOUSE = -1  # and the reverse


def _x11_density(window: Any) -> float:
    """What the desktop's DPI setting calls for. Elsewhere SDL scales the window itself.

    SDL's own figure may come from the monitor's size in millimetres, which is often made up.
    """
    info = sdl.SDL_SysWMinfo()
    sdl.SDL_VERSION(info.version)
    if not sdl.SDL_GetWindowWMInfo(window, info) or info.subsystem != sdl.SDL_SYSWM_X11:
        return 1.0
    setting = ctypes.CDLL("libX11.so.6").XGetDefault
    setting.restype = ctypes.c_char_p
    written = setting(ctypes.c_void_p(info.info.x11.display), b"Xft", b"dpi") or b""
    dpi = written.partition(b".")[0]
    return min(max(int(dpi) / 96, 1.0), 4.0) if dpi.isdigit() else 1.0


def _pixels_per_point(pixels: int, points: int) -> float:
    """The points are rounded, so 1601 pixels at 200% would otherwise give a little under 2."""
    ratio = pixels / max(1, points)
    usual = round(ratio * 4) / 4
    return usual if abs(usual * points - pixels) <= usual else ratio


def _pair_from(getter: Any) -> tuple[int, int]:
    return size_from(lambda _, x, y: getter(x, y), None)


def _queued(kind: int) -> int:
    return int(sdl.SDL_PeepEvents(None, 0, sdl.SDL_PEEKEVENT, kind, kind))


def _certain_text(key: Any) -> str:
    """What a key types, where its symbol tells: unmodified, or a letter in either case."""
    other_levels = sdl.KMOD_CTRL | sdl.KMOD_ALT | sdl.KMOD_GUI | sdl.KMOD_MODE
    if key.sym > sys.maxunicode or key.mod & other_levels:
        return ""
    character, is_shifted = chr(key.sym), bool(key.mod & sdl.KMOD_SHIFT)
    if character.isalpha():
        return character.upper() if is_shifted != bool(key.mod & sdl.KMOD_CAPS) else character
    return character if character.isprintable() and not is_shifted else ""


class Host(BaseHost):
    """Give `handle` every event; call `update` and `render` once a frame."""

    def __init__(self, ui: Hosted, window: Any, **options: Unpack[Options]) -> None:
        self.window = getattr(window, "window", window)  # sdl2.ext wraps the pointer
        self.window_id: int = sdl.SDL_GetWindowID(self.window)
        self.density = _x11_density(self.window)  # the window's units per logical pixel
        self._cursors: dict[str, Any] = {}
        # How many queued presses came before text input began. SDL sends no text for those.
        self._mute_keys = 0
        self._routes: dict[int, Callable[[Any], bool | None]] = {
            sdl.SDL_WINDOWEVENT: self._window_event,
            sdl.SDL_MOUSEMOTION: self._motion,
            sdl.SDL_MOUSEBUTTONDOWN: self._button,
            sdl.SDL_MOUSEBUTTONUP: self._button,
            sdl.SDL_MOUSEWHEEL: self._wheel,
            sdl.SDL_FINGERDOWN: partial(self._finger, "down"),
            sdl.SDL_FINGERMOTION: partial(self._finger, "move"),
            sdl.SDL_FINGERUP: partial(self._finger, "up"),
            sdl.SDL_KEYDOWN: self._key_event,
            sdl.SDL_KEYUP: self._key_event,
            sdl.SDL_TEXTINPUT: self._text,
            sdl.SDL_TEXTEDITING: self._composition,
            sdl.SDL_TEXTEDITING_EXT: self._long_composition,
            sdl.SDL_DROPFILE: self._drop_file,
            sdl.SDL_DROPCOMPLETE: self._drop_complete,
            sdl.SDL_CONTROLLERDEVICEADDED: lambda event: self._open_pad(event.cdevice.which),
            sdl.SDL_CONTROLLERDEVICEREMOVED: lambda event: self._unplug(event.cdevice.which),
            sdl.SDL_CONTROLLERBUTTONDOWN: self._pad_button_event,
            sdl.SDL_CONTROLLERBUTTONUP: self._pad_button_event,
            sdl.SDL_CONTROLLERAXISMOTION: self._pad_axis_event,
        }
        super().__init__(ui, **options)
        self._started_pads = sdl.SDL_InitSubSystem(sdl.SDL_INIT_GAMECONTROLLER) == 0
        for index in range(sdl.SDL_NumJoysticks()):
            self._open_pad(index)

    @property
    def has_pads(self) -> bool:
        return bool(self._plugged)

    def handle(self, event: Any) -> bool:
        """Offer an `SDL_Event`. True means that the UI used it and the game should not."""
        route = self._routes.get(event.type)
        return bool(route and route(event))

    def close(self) -> None:
        super().close()
        for cursor in self._cursors.values():
            sdl.SDL_FreeCursor(cursor)
        self._cursors.clear()
        if self._started_pads:
            self._started_pads = False
            sdl.SDL_QuitSubSystem(sdl.SDL_INIT_GAMECONTROLLER)

    def request_close(self) -> None:
        sdl.SDL_PushEvent(sdl.SDL_Event(type=sdl.SDL_QUIT))

    def _ours(self, event: Any) -> bool:
        return event.windowID in (self.window_id, 0)

    def _window_event(self, event: Any) -> None:
        if not self._ours(event.window):
            return
        kind = event.window.event
        if kind == sdl.SDL_WINDOWEVENT_LEAVE:
            self.send(events.PointerLeft())
        elif kind == sdl.SDL_WINDOWEVENT_FOCUS_LOST:
            self.send(events.FocusLost())
        elif kind == sdl.SDL_WINDOWEVENT_FOCUS_GAINED:
            self._focus_gained()
        elif kind in (sdl.SDL_WINDOWEVENT_SIZE_CHANGED, sdl.SDL_WINDOWEVENT_DISPLAY_CHANGED):
            self.fit()

    def _held_modifiers(self) -> events.Modifiers:
        return sdl_codes.modifiers(sdl.SDL_GetModState())

    def _motion(self, event: Any) -> bool:
        motion = event.motion
        if not self._ours(motion) or motion.which == _FROM_TOUCH:
            return False
        time = motion.timestamp / 1000
        return self.send(events.PointerMove(motion.x, motion.y, self._held_modifiers(), time))

    def _button(self, event: Any) -> bool:
        press = event.button
        if not self._ours(press) or press.button not in _BUTTONS:
            return False
        name, down = _BUTTONS[press.button], event.type == sdl.SDL_MOUSEBUTTONDOWN
        if press.which == _FROM_TOUCH:
            return self._touch_echo(press.x, press.y, down)
        time = press.timestamp / 1000
        return self.send(
            events.PointerButton(press.x, press.y, name, down, self._held_modifiers(), time)
        )

    def _wheel(self, event: Any) -> bool:
        wheel = event.wheel
        dx, dy = wheel.preciseX or wheel.x, wheel.preciseY or wheel.y
        return self._ours(wheel) and self._scroll(dx, -dy, self._held_modifiers())

    def _finger(self, phase: Literal["down", "move", "up"], event: Any) -> bool:
        finger = event.tfinger
        if not self._ours(finger) or finger.touchId == _FROM_MOUSE:
            return False
        if sdl.SDL_GetTouchDeviceType(finger.touchId) > sdl.SDL_TOUCH_DEVICE_DIRECT:
            return False  # a trackpad
        width, height = size_from(sdl.SDL_GetWindowSize, self.window)
        x, y, time = finger.x * width, finger.y * height, finger.timestamp / 1000
        return self.send(events.Touch(x, y, phase, finger.fingerId, time))

    def _key_event(self, event: Any) -> bool:
        key = event.key.keysym
        name, down = sdl_codes.key_name(key.sym, key.scancode), event.type == sdl.SDL_KEYDOWN
        is_mute = down and self._mute_keys > 0
        self._mute_keys -= is_mute
        if not self._ours(event.key):
            return False
        used = self._key(name, down, sdl_codes.modifiers(key.mod))
        if is_mute and (text := _certain_text(key)):
            self.send(events.Text(text))
        return used

    def _text(self, event: Any) -> bool:
        text = event.text.text.decode(errors="replace")
        return self._ours(event.text) and self.send(events.Text(text))

    def _compose(self, edit: Any, text: str) -> bool:
        composition = events.Composition(text, max(0, edit.start), max(0, edit.length))
        return self._ours(edit) and self.send(composition)

    def _composition(self, event: Any) -> bool:
        return self._compose(event.edit, event.edit.text.decode(errors="replace"))

    def _long_composition(self, event: Any) -> bool:
        """Whoever polled this event frees its text."""
        return self._compose(event.editExt, (event.editExt.text or b"").decode(errors="replace"))

    def _drop_file(self, event: Any) -> None:
        """Whoever polled this event frees its text."""
        if self._ours(event.drop) and event.drop.file:
            self._dropped.append(os.fsdecode(event.drop.file))

    def _drop_complete(self, event: Any) -> bool:
        """During a drag SDL gets no motion, so ask the desktop where the mouse is."""
        if sdl.SDL_GetCurrentVideoDriver() not in (b"x11", b"windows", b"cocoa"):
            return self._finish_drop(*_pair_from(sdl.SDL_GetMouseState))
        x, y = _pair_from(sdl.SDL_GetGlobalMouseState)
        left, top = size_from(sdl.SDL_GetWindowPosition, self.window)
        return self._finish_drop(x - left, y - top)

    def _open_pad(self, index: int) -> None:
        instance = sdl.SDL_JoystickGetDeviceInstanceID(index)
        if instance in self._plugged or not sdl.SDL_IsGameController(index):
            return
        if pad := sdl.SDL_GameControllerOpen(index):
            name = sdl.SDL_GameControllerName(pad) or b""
            self._plug(instance, name.decode(errors="replace"), pad)

    def _unplug(self, pad: Any) -> None:
        if pad in self._plugged:
            sdl.SDL_GameControllerClose(self._plugged[pad])
        super()._unplug(pad)

    def _pad_button_event(self, event: Any) -> bool:
        name = sdl_codes.PAD_BUTTONS.get(event.cbutton.button)
        down = event.type == sdl.SDL_CONTROLLERBUTTONDOWN
        return self._pad_button(event.cbutton.which, name, down)

    def _pad_axis_event(self, event: Any) -> bool:
        axis = event.caxis
        value = axis.value / sdl_codes.AXIS_RANGE
        return self._pad_axis(axis.which, events.PAD_AXES[axis.axis], value)

    def _measure(self) -> WindowMetrics:
        size = size_from(sdl.SDL_GetWindowSize, self.window)
        pixels = size_from(sdl.SDL_GL_GetDrawableSize, self.window)
        return WindowMetrics(size, pixels, self.density * _pixels_per_point(pixels[0], size[0]))

    def _hide_cursor(self, is_hidden: bool) -> None:
        sdl.SDL_ShowCursor(not is_hidden)

    def _show_cursor(self, shape: str) -> None:
        if shape != "none":
            if shape not in self._cursors:
                self._cursors[shape] = sdl.SDL_CreateSystemCursor(CURSORS.index(shape))
            sdl.SDL_SetCursor(self._cursors[shape])

    def _show_picture(self, cursor: events.PictureCursor) -> None:
        (width, height), rgba = cursor.size, sdl.SDL_PIXELFORMAT_RGBA32
        surface = sdl.SDL_CreateRGBSurfaceWithFormatFrom(
            cursor.rgba, width, height, 32, 4 * width, rgba
        )
        sdl.SDL_FreeCursor(self._cursors.get("picture"))
        self._cursors["picture"] = sdl.SDL_CreateColorCursor(surface, *cursor.hotspot)
        sdl.SDL_FreeSurface(surface)
        sdl.SDL_SetCursor(self._cursors["picture"])

    def _start_typing(self, x: int, y: int, width: int, height: int) -> None:
        if not sdl.SDL_IsTextInputActive():
            sdl.SDL_StartTextInput()
            self._mute_keys = 0 if _queued(sdl.SDL_TEXTINPUT) else _queued(sdl.SDL_KEYDOWN)
        # Only now, or macOS loses it. Windows takes pixels, even where the window is in points.
        zoom = self._measure().density if sys.platform == "win32" else 1
        sdl.SDL_SetTextInputRect(sdl.SDL_Rect(*(round(n * zoom) for n in (x, y, width, height))))

    def _stop_typing(self) -> None:
        if not self.keep_text_input:
            sdl.SDL_StopTextInput()

    def get_clipboard(self) -> str:
        return take_text(clipboard_pointer())

    def set_clipboard(self, text: str) -> None:
        sdl.SDL_SetClipboardText(c_text(text).encode())
