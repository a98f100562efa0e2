"""A UI in any pygame game: over a Surface or a Renderer, or in an OpenGL window."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, Unpack

import pygame

from grove_ui.hosts import sdl_codes
from grove_ui.hosts.base import CURSORS, BaseHost, Hosted, Options, WindowMetrics, c_text
from grove_ui.hosts.pygame_blending import Blender, picture_of
from grove_ui.input import events
from grove_ui.render.backend import shows_pygame_surface

try:
    from pygame._sdl2 import controller
except ImportError:  # pygame-ce on SDL 3 has none, so there the UI hears no pads
    controller = None  # type: ignore[assignment]

if TYPE_CHECKING:
    from PIL.Image import Image

if sys.platform == "win32":  # SDL reads this as the first window opens, and pygame sets no hints
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # or an input method has no list of candidates

_BUTTONS = {1: "left", 2: "middle", 3: "right", 6: "back", 7: "forward"}
_KEY_REPEAT = (400, 35)  # milliseconds before the first repeat, and between the rest
# The clipboard of pygame 2.6, which hands over the system's bytes whatever the type says.
_OLD_TEXT_TYPE = "text/plain;charset=utf-8"
_OLD_TEXT_ENCODING = "utf-16-le" if sys.platform == "win32" else "utf-8"


class Host(BaseHost):
    """Give `handle` every event; call `update` and `render` once a frame.

    `window` is a `pygame.Window`, or None for that of `pygame.display`. pygame cannot tell the
    size of a high-DPI framebuffer, so for such a window give its `pixel_ratio`.
    """

    def __init__(
        self,
        ui: Hosted,
        window: pygame.Window | pygame.Surface | None = None,
        *,
        pixel_ratio: float = 1.0,
        **options: Unpack[Options],
    ) -> None:
        if isinstance(window, pygame.Surface):
            if window is not pygame.display.get_surface() and isinstance(ui, Hosted):
                raise TypeError("to draw on a Surface of your own, call host.render(surface)")
            window = None
        self.window = window
        self.pixel_ratio = pixel_ratio
        self._lent_repeat = False
        self._blender = Blender()
        # What `render` was last given, or None if that was the display's own Surface.
        self._target: Any = None
        self._target_size = (0, 0)
        self._inset: pygame.Rect | None = None  # where in the window, if it is a subsurface there
        self._display_mode: tuple[object, bool] = None, False  # the last seen, and if it had OpenGL
        self._routes: dict[int, Callable[[Any], bool | None]] = {
            pygame.WINDOWSIZECHANGED: lambda event: self.fit(),
            pygame.WINDOWLEAVE: partial(self._notify, events.PointerLeft()),
            pygame.WINDOWFOCUSLOST: partial(self._notify, events.FocusLost()),
            pygame.WINDOWFOCUSGAINED: lambda event: self._focus_gained(),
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
            pygame.DROPFILE: lambda event: self._dropped.append(event.file),
            pygame.DROPCOMPLETE: lambda _: self._finish_drop(*self._point(*pygame.mouse.get_pos())),
            pygame.CONTROLLERDEVICEADDED: lambda event: self._open_pad(event.device_index),
            pygame.CONTROLLERDEVICEREMOVED: lambda event: self._unplug(event.instance_id),
            pygame.CONTROLLERBUTTONDOWN: self._pad_button_event,
            pygame.CONTROLLERBUTTONUP: self._pad_button_event,
            pygame.CONTROLLERAXISMOTION: self._pad_axis_event,
        }
        super().__init__(ui, **options)
        if controller:
            controller.init()
            for index in range(controller.get_count()):
                self._open_pad(index)

    def render(self, target: Any = None) -> list[pygame.Rect]:
        """Draw over the window's picture, or over a `Surface` or a `Renderer`.

        Returns the rectangles that it drew now or the last time, for `pygame.display.update`.
        """
        if target is None and self.window and not self._has_opengl():
            target = self.window.get_surface()
        if target is not None or self._target is not None:
            self._aim_at(target)
        if self._target is None and self._has_opengl():
            super().render()
            x, y, width, height = self.viewport
            return [pygame.Rect(x, self.window_pixels[1] - y - height, width, height)]
        if target is None:
            target = self._window_surface()
        self.fit()
        return self._blender.blend(self._end_frame(), target, self._corner, self.viewport[2:])

    def screenshot(self) -> Image:
        from PIL import Image

        if self._target is None and self._has_opengl():
            return super().screenshot()
        shown = self._window_surface() if self._target is None else self._target
        surface = shown if isinstance(shown, pygame.Surface) else picture_of(shown)
        image = Image.frombytes("RGBA", surface.get_size(), pygame.image.tobytes(surface, "RGBA"))
        if not surface.get_flags() & pygame.SRCALPHA or surface is not self._target:
            image.putalpha(255)
        return image

    def close(self) -> None:
        self._blender, self._target = Blender(), None
        super().close()

    def request_close(self) -> None:
        pygame.event.post(pygame.event.Event(pygame.QUIT))

    def _aim_at(self, target: Any) -> None:
        """Note the target's size, and which part of the window the pointer is to find it in."""
        display = None if self.window else pygame.display.get_surface()
        self._inset = None
        if target is None or target is display:
            self._target = None
        elif isinstance(target, pygame.Surface):
            self._target, self._target_size = target, target.get_size()
            if target.get_parent() and target.get_abs_parent() is display:
                self._inset = pygame.Rect(target.get_abs_offset(), self._target_size)
        elif hasattr(target, "get_viewport"):
            self._target, self._target_size = target, target.get_viewport().size
            if any(target.logical_size):  # SDL then gives the pointer in those units
                self._inset = pygame.Rect((0, 0), target.logical_size)
        else:
            raise TypeError(f"render() draws over a Surface or a Renderer, not {target!r}")

    def _window_surface(self) -> pygame.Surface:
        surface = self.window.get_surface() if self.window else pygame.display.get_surface()
        if surface is None:
            raise RuntimeError(
                "pygame.display has no window. Call set_mode first, give Host your pygame.Window, "
                "or give render() a Surface or a Renderer."
            )
        return surface

    def _has_opengl(self) -> bool:
        """Whether the game asked for it. The flags cannot tell, as SDL uses it for Surfaces too."""
        if self.window:
            return bool(getattr(self.window, "opengl", False))
        if (surface := pygame.display.get_surface()) is None:
            return False
        mode = surface._pixels_address, surface.get_size(), surface.get_flags()
        if mode != self._display_mode[0]:
            self._display_mode = mode, not shows_pygame_surface()
        return self._display_mode[1]

    def handle(self, event: pygame.event.Event) -> bool:
        """Offer an event. True means that the UI used it and the game should not."""
        if isinstance(event, list):
            raise TypeError("handle() takes one event: call it in your loop over the events")
        route = self._routes.get(event.type)
        if route is None:
            return False
        if self.window and getattr(event, "window", None) not in (None, self.window):
            return False
        return bool(route(event))

    if not TYPE_CHECKING:  # or a checker would let any name pass

        def __getattr__(self, name):
            raise AttributeError(
                f"a host has no '{name}'; its loop is handle(event), update(dt) and render(), "
                "and the state, actions and widgets belong to host.ui"
            )

    def _notify(self, notice: events.InputEvent, event: Any) -> None:
        self.send(notice)

    def _held_modifiers(self) -> events.Modifiers:
        return sdl_codes.modifiers(pygame.key.get_mods())

    def _point(self, x: float, y: float) -> tuple[float, float]:
        return (x - self._inset.x, y - self._inset.y) if self._inset else (x, y)

    def _motion(self, event: Any) -> bool:
        if getattr(event, "touch", False):
            return False
        x, y = self._point(*event.pos)
        return self.send(events.PointerMove(x, y, self._held_modifiers()))

    def _button(self, event: Any) -> bool:
        x, y = self._point(*event.pos)
        down = event.type == pygame.MOUSEBUTTONDOWN
        if getattr(event, "touch", False):
            return self._touch_echo(x, y, down)
        if event.button not in _BUTTONS:  # pygame reports the wheel as buttons too
            return self.wants_pointer
        return self.send(
            events.PointerButton(x, y, _BUTTONS[event.button], down, self._held_modifiers())
        )

    def _wheel(self, event: Any) -> bool:
        dx, dy = getattr(event, "precise_x", event.x), getattr(event, "precise_y", event.y)
        return self._scroll(dx, -dy, self._held_modifiers())

    def _finger(self, phase: Literal["down", "move", "up"], event: Any) -> bool:
        is_subsurface = self._inset and isinstance(self._target, pygame.Surface)
        width, height = self._window_size() if is_subsurface else self._measure().size
        x, y = self._point(event.x * width, event.y * height)
        return self.send(events.Touch(x, y, phase, event.finger_id))

    def _key_event(self, event: Any) -> bool:
        name = sdl_codes.key_name(event.key, getattr(event, "scancode", 0))
        modifiers = sdl_codes.modifiers(getattr(event, "mod", 0))
        return self._key(name, event.type == pygame.KEYDOWN, modifiers)

    def _composition(self, event: Any) -> bool:
        return self.send(events.Composition(event.text, max(0, event.start), max(0, event.length)))

    def _open_pad(self, index: int) -> None:
        with suppress(pygame.error):  # it may be gone again already
            if controller and controller.is_controller(index):
                pad = controller.Controller(index)
                self._plug(pad.as_joystick().get_instance_id(), pad.name or "", pad)

    def _pad_button_event(self, event: Any) -> bool:
        down = event.type == pygame.CONTROLLERBUTTONDOWN
        return self._pad_button(event.instance_id, sdl_codes.PAD_BUTTONS.get(event.button), down)

    def _pad_axis_event(self, event: Any) -> bool:
        value = event.value / sdl_codes.AXIS_RANGE
        return self._pad_axis(event.instance_id, events.PAD_AXES[event.axis], value)

    def _window_size(self) -> tuple[int, int]:
        """In the pointer's units, which with `SCALED` are those of the display's Surface."""
        if self.window:
            return self.window.size
        if (surface := pygame.display.get_surface()) is None:
            return self._target_size
        return pygame.display.get_window_size() if self._has_opengl() else surface.get_size()

    def _measure(self) -> WindowMetrics:
        width, height = size = self._inset.size if self._inset else self._window_size()
        ratio = self.pixel_ratio
        if self._target is not None:
            return WindowMetrics(size, self._target_size, ratio)
        if not (self.window or self._has_opengl()):
            return WindowMetrics(size, size, ratio)
        return WindowMetrics((width, height), (round(width * ratio), round(height * ratio)), ratio)

    def _hide_cursor(self, is_hidden: bool) -> None:
        pygame.mouse.set_visible(not is_hidden)

    def _show_cursor(self, shape: str) -> None:
        if shape != "none":
            with suppress(pygame.error):  # some video drivers have no cursors
                pygame.mouse.set_cursor(CURSORS.index(shape))

    def _show_picture(self, cursor: events.PictureCursor) -> None:
        with suppress(pygame.error):
            surface = pygame.image.frombytes(cursor.rgba, cursor.size, "RGBA")
            pygame.mouse.set_cursor(cursor.hotspot, surface)

    def _start_typing(self, x: int, y: int, width: int, height: int) -> None:
        left, top = self._inset.topleft if self._inset else (0, 0)
        pygame.key.start_text_input()  # first, or macOS loses the rectangle
        pygame.key.set_text_input_rect((left + x, top + y, width, height))
        if not pygame.key.get_repeat()[0]:  # pygame drops repeats, and Backspace needs them
            pygame.key.set_repeat(*_KEY_REPEAT)
            self._lent_repeat = True

    def _stop_typing(self) -> None:
        if not pygame.display.get_init():
            return
        if not self.keep_text_input:
            pygame.key.stop_text_input()
        if self._lent_repeat:
            pygame.key.set_repeat(0)
            self._lent_repeat = False

    def get_clipboard(self) -> str:
        with suppress(pygame.error, UnicodeError):
            if hasattr(pygame.scrap, "get_text"):
                return pygame.scrap.get_text()
            pygame.scrap.init()
            found = pygame.scrap.get(_OLD_TEXT_TYPE) or b""
            return found.decode(_OLD_TEXT_ENCODING).partition("\0")[0]
        return ""

    def set_clipboard(self, text: str) -> None:
        with suppress(pygame.error):
            if hasattr(pygame.scrap, "put_text"):
                pygame.scrap.put_text(c_text(text))
            else:
                pygame.scrap.init()
                pygame.scrap.put(_OLD_TEXT_TYPE, c_text(text).encode(_OLD_TEXT_ENCODING))
