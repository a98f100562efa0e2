"""What every adapter shares: size and scale, the choice of devices, and the state of input."""

import math
import sys
import time
import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict

from grove_ui.hosts.autosave import Autosave
from grove_ui.hosts.input_state import InputState
from grove_ui.hosts.questions import Questions
from grove_ui.hosts.scaling import Scaling
from grove_ui.hosts.screens import Screens
from grove_ui.input import events
from grove_ui.input.events import InputEvent, Rect
from grove_ui.ui import UI

if TYPE_CHECKING:
    from PIL.Image import Image

    from grove_ui.access import Bridge

# The shapes that every library offers, in the order of SDL's system cursors.
CURSORS = (
    *("default", "text", "wait", "crosshair", "progress", "nwse-resize", "nesw-resize"),
    *("ew-resize", "ns-resize", "move", "not-allowed", "pointer"),
)
_NEAREST_CURSOR = {
    **dict.fromkeys(("col-resize", "e-resize", "w-resize"), "ew-resize"),
    **dict.fromkeys(("row-resize", "n-resize", "s-resize"), "ns-resize"),
    **dict.fromkeys(("nw-resize", "se-resize"), "nwse-resize"),
    **dict.fromkeys(("ne-resize", "sw-resize"), "nesw-resize"),
    **dict.fromkeys(("grabbing", "all-scroll"), "move"),
    "grab": "pointer",
    "no-drop": "not-allowed",
    "cell": "crosshair",
    "none": "none",
    **{name: name for name in CURSORS},
}
_TRACKPAD_NOTCH = 10 / events.WHEEL_STEP  # on macOS a trackpad's unit is ten points
_GESTURE_SECONDS = 0.25  # between the events of one swipe, at most
_MILLISECONDS_FROM = 5  # a whole `dt` as large as this was surely not meant as seconds
_POSITIONED = (events.PointerMove, events.PointerButton, events.Touch, events.FileDrop)
_MOUSE = (*_POSITIONED, events.PointerLeft, events.Wheel)
_KEYBOARD = (events.Key, events.Text, events.Composition)
_PAD = (events.PadButton, events.PadAxis, events.PadAdded, events.PadRemoved)


Hosted = UI | Screens


class WindowMetrics(NamedTuple):
    size: tuple[float, float]  # of the window, in the units of its pointer events
    pixels: tuple[int, int]  # of its framebuffer
    density: float  # pixels per logical pixel that the display calls for


class Options(TypedDict, total=False):
    """The keyword arguments that every adapter takes. `BaseHost` explains them."""

    scale: float
    reference_size: tuple[float, float] | None
    pixel_art: bool
    area: Rect
    mouse: bool
    keyboard: bool
    pads: Collection[int] | None
    keep_text_input: bool


class BaseHost(Questions, ABC):
    """Feeds one UI from one window, and is its `Platform`.

    For split screen, `area` is the UI's part of the window as fractions (x, y, width, height),
    and `mouse`, `keyboard` and `pads` (numbers from 0; None for all) are the devices it hears.
    Text input is on only while a field is edited, unless `keep_text_input` is set.
    """

    def __init__(
        self,
        ui: Hosted,
        *,
        scale: float = 1.0,
        reference_size: tuple[float, float] | None = None,
        pixel_art: bool = False,
        area: Rect = (0.0, 0.0, 1.0, 1.0),
        mouse: bool = True,
        keyboard: bool = True,
        pads: Collection[int] | None = None,
        keep_text_input: bool = False,
    ) -> None:
        if not isinstance(ui, Hosted):
            raise TypeError(
                f"a host needs a UI first, not {type(ui).__name__}: "
                "write Host(grove_ui.load('menu.yaml'))"
            )
        self.screens = screens = ui if isinstance(ui, Screens) else Screens(ui)
        self.push, self.pop, self.replace = screens.push, screens.pop, screens.replace
        self.input = InputState(screens.top.input.actions, screens.carry_on)
        self.autosave = Autosave()
        self.scaling = Scaling(scale, reference_size, pixel_art).checked()
        self.area = area
        self.mouse, self.keyboard, self.pads = mouse, keyboard, pads
        self.keep_text_input = keep_text_input
        self.viewport = (0, 0, 1, 1)  # as glViewport takes it
        self.readers: Bridge | None = None  # see `serve_screen_readers`
        self.guests: list[
            Callable[[InputEvent], bool]
        ] = []  # UIs in textures, which get events first
        self._fitted: object = None  # what the UI was last sized for
        self._corner = (0, 0)  # the top left of the area, in pixels
        self._origin = (0.0, 0.0)  # the same, in the window's units
        self._zoom = (1.0, 1.0)  # logical pixels per unit of the window
        self._pad_numbers: dict[Hashable, int] = {}
        self._plugged: dict[Hashable, Any] = {}  # the library's own object for each pad
        self._touching_ui = self._is_typing = self._hid_cursor = False
        self._has_focus = self._stopped_unfocused = False
        self._swiped_at = -math.inf
        self._held: set[str] = set()
        self._dropped: list[str] = []  # SDL tells of the files of one drop one at a time
        self._modifiers = events.NO_MODIFIERS
        screens.platform = self
        screens.overhear, screens.on_quit = self.input.hear, self.request_close
        if pixel_art:
            screens.pixel_art = True
        self.fit()
        self.stop_text_input()

    @property
    def ui(self) -> UI:
        """The top screen."""
        return self.screens.top

    @property
    def wants_pointer(self) -> bool:
        """Whether a game that polls the mouse should ignore it."""
        return self.mouse and self.screens.wants_pointer

    @property
    def wants_keyboard(self) -> bool:
        return self.keyboard and self.ui.wants_keyboard

    @property
    def scale(self) -> float:
        """The player's setting, on top of the display's density or the reference size."""
        return self.scaling.factor

    @scale.setter
    def scale(self, factor: float) -> None:
        self.scaling = self.scaling._replace(factor=factor).checked()
        self.fit()

    def update(self, dt: float) -> None:
        """Follow the window's size and advance the UI. Call it once a frame."""
        if type(dt) is int and dt >= _MILLISECONDS_FROM:
            warnings.warn("update() takes seconds: divide milliseconds by 1000", stacklevel=2)
        self.fit()
        self.advance(dt)

    def advance(self, dt: float) -> None:
        """`update`, for a caller that calls `fit` itself."""
        self.screens.update(dt)
        self.autosave.advance(dt)
        if self.readers:
            self.readers.update()

    def persist(self, name: str, keys: Iterable[str] | str, **options: Any) -> Any:
        """Load these keys of the state, and save them as they change. See `App.persist`."""
        return self.autosave.add(self.screens, name, keys, **options)

    def request_close(self) -> None:
        """Do what the window's close button does. A layout's `quit` calls this."""
        raise RuntimeError("this host has no window to close; register a 'quit' of your own")

    @property
    def window_pixels(self) -> tuple[int, int]:
        """The size of the whole framebuffer."""
        return self._measure().pixels

    def serve_screen_readers(self) -> bool:
        """Offer the UI to screen readers. False if the `accessibility` extra is not installed."""
        from grove_ui.access import connect

        self.readers = self.readers or connect(self)
        return self.readers is not None

    def render(self) -> object:
        """Draw the UI into its area of the bound framebuffer."""
        for ui in self._end_frame():
            ui.render(self.viewport[:2])
        return None

    def _end_frame(self) -> list[UI]:
        """Forget this frame's presses, and return the screens to draw, from back to front."""
        self.input.end_frame()
        return self.screens.to_draw()

    def screenshot(self) -> "Image":
        """The game and the UI, as `render` has just left them in the framebuffer."""
        from grove_ui.render.backend import Backend

        return Backend.current().read_pixels(*self.window_pixels, is_opaque=True)

    def close(self) -> None:
        """Let go of the window and the pads, and close pushed screens. The UI stays usable."""
        self.autosave.close()
        for pad in list(self._plugged):
            self._unplug(pad)
        if self.readers:
            self.readers.close()
        self.screens.unwind()
        self.screens.platform, self.readers = events.MemoryPlatform(), None

    def fit(self) -> None:
        """Size and scale the UI for the window as it is now."""
        metrics = self._measure()
        if (metrics, self.scaling, self.area) == self._fitted:
            return
        (width, height), (columns, rows), density = metrics
        if min(width, height, columns, rows) <= 0:
            return  # minimised: keep the layout, and with it the scroll positions
        self._fitted = metrics, self.scaling, self.area
        x, y, across, down = self.area
        left, top = round(x * columns), round(y * rows)
        across = max(1, round((x + across) * columns) - left)
        down = max(1, round((y + down) * rows) - top)
        scale = self.scaling.scale_for(across, down, density)
        self.viewport = left, rows - top - down, across, down
        self._corner = left, top
        self._origin = left * width / columns, top * height / rows
        self._zoom = columns / width / scale, rows / height / scale
        self.screens.resize(across / scale, down / scale, scale)

    def send(self, event: InputEvent) -> bool:
        """Pass on an event whose position is in the window's units, if its device is ours."""
        if isinstance(event, _MOUSE):
            if not self.mouse:
                return False
            if isinstance(event, _POSITIONED):
                (left, top), (across, down) = self._origin, self._zoom
                event = event._replace(x=(event.x - left) * across, y=(event.y - top) * down)
        elif isinstance(event, _KEYBOARD):
            if not self.keyboard:
                return False
        elif isinstance(event, _PAD):
            if self.pads is not None and event.device not in self.pads:
                return False
        else:  # the window has lost the focus
            self._has_focus = False
            self._held.clear()
            self._modifiers = events.NO_MODIFIERS
        used_by_guests = [offer(event) for offer in self.guests]
        return any(used_by_guests) or self.screens.handle(event)

    def _touch_echo(self, x: float, y: float, down: bool) -> bool:
        """SDL makes up a click before each touch. True if it is on the UI, and not for the game."""
        if down:
            self.send(events.PointerMove(x, y))
            self._touching_ui = self.wants_pointer
            self.send(events.PointerLeft())
        return self._touching_ui

    def _finish_drop(self, x: float, y: float) -> bool:
        paths, self._dropped = tuple(self._dropped), []
        return bool(paths) and self.send(events.FileDrop(x, y, paths))

    def _scroll(self, dx: float, dy: float, modifiers: events.Modifiers) -> bool:
        """Send notches, right and down. On macOS, fractions mean a trackpad's smaller unit."""
        if sys.platform == "darwin":
            now = time.monotonic()
            if dx % 1 or dy % 1 or now - self._swiped_at < _GESTURE_SECONDS:
                dx, dy, self._swiped_at = dx * _TRACKPAD_NOTCH, dy * _TRACKPAD_NOTCH, now
        return self.send(events.Wheel(dx, dy, modifiers))

    def _key(self, name: str | None, down: bool, modifiers: events.Modifiers) -> bool:
        """Send a key. It is a repeat if it is down already."""
        if name is None:
            return False
        repeat = down and name in self._held
        (self._held.add if down else self._held.discard)(name)
        # Libraries report AltGr as right Alt, so that counts as AltGr wherever it could type.
        could_type = self._is_typing and len(name) == 1 and sys.platform != "darwin"
        if could_type and "right_alt" in self._held and "left_alt" not in self._held:
            modifiers = modifiers - {"alt"} | {"altgr"} if "alt" in modifiers else modifiers
        return self.send(events.Key(name, down, modifiers, repeat))

    def _masked_key(self, name: str | None, down: bool, modifiers: events.Modifiers) -> bool:
        """Send a key from a library that knows no AltGr, and keep `_modifiers` for the mouse."""
        side, _, own = (name or "").partition("_")
        if side in ("left", "right") and own:  # X11 gives the modifiers from before the key
            modifiers = modifiers | {own} if down else modifiers - {own}
        if {"right_alt", "left_ctrl"} <= self._held:  # AltGr, on Windows
            modifiers = modifiers - {"ctrl", "alt"} | {"altgr"}
        self._modifiers = modifiers
        return self._key(name, down, modifiers)

    def _plug(self, pad: Hashable, name: str, handle: Any = None) -> None:
        """Give a pad the lowest free number, so that a player who replugs gets theirs back."""
        if pad not in self._pad_numbers:
            number = next(n for n in count() if n not in self._pad_numbers.values())
            self._pad_numbers[pad], self._plugged[pad] = number, handle
            self.send(events.PadAdded(number, name))

    def _unplug(self, pad: Hashable) -> None:
        if pad in self._pad_numbers:
            del self._plugged[pad]
            self.send(events.PadRemoved(self._pad_numbers.pop(pad)))

    def _pad_button(self, pad: Hashable, name: str | None, down: bool) -> bool:
        number = self._pad_numbers.get(pad)
        if name is None or number is None:
            return False
        return self.send(events.PadButton(name, down, number))

    def _pad_axis(self, pad: Hashable, name: str, value: float) -> bool:
        number = self._pad_numbers.get(pad)
        return number is not None and self.send(events.PadAxis(name, max(-1.0, value), number))

    def set_cursor(self, cursor: str) -> None:
        if self.mouse:
            shape = _NEAREST_CURSOR.get(cursor, "default")
            if self._hid_cursor != (shape == "none"):  # one that the game has hidden stays so
                self._hid_cursor = shape == "none"
                self._hide_cursor(self._hid_cursor)
            self._show_cursor(shape)
            if isinstance(cursor, events.PictureCursor):
                self._show_picture(cursor)

    def start_text_input(self, caret: Rect) -> None:
        if self.keyboard:
            (left, top), (across, down) = self._origin, self._zoom
            x, y, width, height = caret
            box = left + x / across, top + y / down, max(1, width / across), height / down
            self._is_typing, self._stopped_unfocused = True, False
            self._start_typing(*map(round, box))

    def stop_text_input(self) -> None:
        if self.keyboard:
            self._is_typing, self._stopped_unfocused = False, not self._has_focus
            self._stop_typing()

    def _focus_gained(self) -> None:
        """On Windows, SDL leaves the input method on if it is stopped in an unfocused window."""
        self._has_focus = True
        if sys.platform == "win32" and self._stopped_unfocused:
            self.stop_text_input()

    def _start_typing(self, x: int, y: int, width: int, height: int) -> None:
        """Switch the input method on, where the library lets us."""

    def _stop_typing(self) -> None:
        """Switch it off again."""

    @abstractmethod
    def _measure(self) -> WindowMetrics: ...

    def _hide_cursor(self, is_hidden: bool) -> None:
        """Hide the cursor or bring it back, where the library lets us."""

    def _show_picture(self, cursor: events.PictureCursor) -> None:
        """Show an image as the cursor. If a library cannot, the fallback shape stays."""

    @abstractmethod
    def _show_cursor(self, shape: str) -> None:
        """`shape` is one of `CURSORS`, or "none"."""

    @abstractmethod
    def get_clipboard(self) -> str: ...

    @abstractmethod
    def set_clipboard(self, text: str) -> None: ...


def modifiers_in(mask: int, bits: dict[str, int]) -> events.Modifiers:
    return frozenset(name for name, bit in bits.items() if mask & bit)


def c_text(text: str) -> str:
    """Text that a C library can take: no NUL and no lone surrogate."""
    return text.replace("\0", "").encode(errors="replace").decode()
