"""A UI in a pygame-ce window that was opened with OpenGL."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Literal, Unpack

import pygame
from pygame._sdl2 import controller

from grove_ui.hosts import sdl_codes
from grove_ui.hosts.base import CURSORS, BaseHost, Hosted, Options, WindowMetrics, c_text
from grove_ui.input import events

_BUTTONS = {1: "left", 2: "middle", 3: "right", 6: "back", 7: "forward"}
_KEY_REPEAT = (400, 35)  # milliseconds before the first repeat, and between the rest


class Host(BaseHost):
    """Give `handle` every event; call `update` and `render` once a frame.

    `window` is a `pygame.Window`, or None for that of `pygame.display`. pygame cannot tell the
    size of a high-DPI framebuffer, so for such a window give its `pixel_ratio`.
    """

    def __init__(
        self,
        ui: Hosted,
        window: pygame.Window | None = None,
        *,
        pixel_ratio: float = 1.0,
        **options: Unpack[Options],
    ) -> None:
        self.window = window
        self.pixel_ratio = pixel_ratio
        self._lent_repeat = self._hid_cursor = False
        self._routes: dict[int, Callable[[Any], bool | None]] = {
            pygame.WINDOWSIZECHANGED: lambda event: self.fit(),
            pygame.WINDOWLEAVE: partial(self._notify, events.PointerLeft()),
            pygame.WINDOWFOCUSLOST: partial(self._notify, events.FocusLost()),
            pygame.MOUSEMOTION: self._motion,
            pygame.MOUSEBUTTONDOWN: self._button,
            pygame.MOUSEBUTTONUP: self._button,
            pygame.MOUSEWHEEL: self._wheel,
            pygame.FINGERDOWN: partial(self._finger, "down"),
            pygame.FINGERMOTION: partial(self._finger, "move"),
            pygame.FINGERUP: partial(self._finger, "up"),
            pygame.KEYDOWN: self._key_event,
            pygame.KEYUP: self._key_event,
            pygame.TEXTINPUT: lambda event: self.send(events.Text(event.text)),
            pygame.TEXTEDITING: self._composition,
            pygame.CONTROLLERDEVICEADDED: lambda event: self._open_pad(event.device_index),
            pygame.CONTROLLERDEVICEREMOVED: lambda event: self._unplug(event.instance_id),
            pygame.CONTROLLERBUTTONDOWN: self._pad_button_event,
            pygame.CONTROLLERBUTTONUP: self._pad_button_event,
            pygame.CONTROLLERAXISMOTION: self._pad_axis_event,
        }
        super().__init__(ui, **options)
        controller.init()
        for index in range(controller.get_count()):
            self._open_pad(index)

    def handle(self, event: pygame.event.Event) -> bool:
        """Offer an event. True means that the UI used it and the game should not."""
        route = self._routes.get(event.type)
        if route is None:
            return False
        if self.window and getattr(event, "window", None) not in (None, self.window):
            return False
        return bool(route(event))

    def _notify(self, notice: events.InputEvent, event: Any) -> None:
        self.send(notice)

    def _held_modifiers(self) -> events.Modifiers:
        return sdl_codes.modifiers(pygame.key.get_mods())

    def _motion(self, event: Any) -> bool:
        if getattr(event, "touch", False):
            return False
        x, y = event.pos
        return self.send(events.PointerMove(x, y, self._held_modifiers()))

    def _button(self, event: Any) -> bool:
        x, y = event.pos
        down = event.type == pygame.MOUSEBUTTONDOWN
        if getattr(event, "touch", False):
            return self._touch_echo(x, y, down)
        if event.button not in _BUTTONS:  # pygame reports the wheel as buttons too
            return self.mouse and self.ui.wants_pointer
        return self.send(
            events.PointerButton(x, y, _BUTTONS[event.button], down, self._held_modifiers())
        )

    def _wheel(self, event: Any) -> bool:
        dx, dy = getattr(event, "precise_x", event.x), getattr(event, "precise_y", event.y)
        return self.send(events.Wheel(dx, -dy, self._held_modifiers()))

    def _finger(self, phase: Literal["down", "move", "up"], event: Any) -> bool:
        width, height = self._measure().size
        return self.send(events.Touch(event.x * width, event.y * height, phase, event.finger_id))

    def _key_event(self, event: Any) -> bool:
        name = sdl_codes.key_name(event.key, getattr(event, "scancode", 0))
        modifiers = sdl_codes.modifiers(getattr(event, "mod", 0))
        return self._key(name, event.type == pygame.KEYDOWN, modifiers)

    def _composition(self, event: Any) -> bool:
        return self.send(events.Composition(event.text, max(0, event.start), max(0, event.length)))

    def _open_pad(self, index: int) -> None:
        with suppress(pygame.error):  # it may be gone again already
            if controller.is_controller(index):
                pad = controller.Controller(index)
                self._plug(pad.as_joystick().get_instance_id(), pad.name or "", pad)

    def _pad_button_event(self, event: Any) -> bool:
        down = event.type == pygame.CONTROLLERBUTTONDOWN
        return self._pad_button(event.instance_id, sdl_codes.PAD_BUTTONS.get(event.button), down)

    def _pad_axis_event(self, event: Any) -> bool:
        value = event.value / sdl_codes.AXIS_RANGE
        return self._pad_axis(event.instance_id, events.PAD_AXES[event.axis], value)

    def _measure(self) -> WindowMetrics:
        width, height = self.window.size if self.window else pygame.display.get_window_size()
        ratio = self.pixel_ratio
        return WindowMetrics((width, height), (round(width * ratio), round(height * ratio)), ratio)

    def _show_cursor(self, shape: str) -> None:
        if self._hid_cursor != (shape == "none"):
            self._hid_cursor = shape == "none"
            pygame.mouse.set_visible(not self._hid_cursor)
        if shape != "none":
            with suppress(pygame.error):  # some video drivers have no cursors
                pygame.mouse.set_cursor(CURSORS.index(shape))

    def _start_typing(self, x: int, y: int, width: int, height: int) -> None:
        pygame.key.set_text_input_rect((x, y, width, height))
        pygame.key.start_text_input()
        if not pygame.key.get_repeat()[0]:  # pygame drops repeats, and Backspace needs them
            pygame.key.set_repeat(*_KEY_REPEAT)
            self._lent_repeat = True

    def _stop_typing(self) -> None:
        if not self.keep_text_input:
            pygame.key.stop_text_input()
        if self._lent_repeat:
            pygame.key.set_repeat(0)
            self._lent_repeat = False

    def get_clipboard(self) -> str:
        with suppress(pygame.error, UnicodeError):
            return pygame.scrap.get_text()
        return ""

    def set_clipboard(self, text: str) -> None:
        with suppress(pygame.error):
            pygame.scrap.put_text(c_text(text))
