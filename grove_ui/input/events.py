"""What a host tells `ui.handle`, and what the UI asks of the host in return.

Positions count from the top left, in the units of the size given to `ui.resize`. `time` is in
seconds on any steady clock. Give it where the host has it, so that double clicks and flicks are
judged rightly however slow the frame; without it the UI's own clock is used. Keys, modifiers and
buttons have the names listed in `grove_ui.keys`.
"""

from typing import Literal, NamedTuple, Protocol

from grove_ui.keys import MODIFIERS as MODIFIERS
from grove_ui.keys import NAMED_KEYS as NAMED_KEYS
from grove_ui.keys import PAD_BUTTONS as PAD_BUTTONS

Modifiers = frozenset[str]
WHEEL_STEP = 60.0  # the pixels that one notch of a wheel scrolls
NO_MODIFIERS: Modifiers = frozenset()
# Sticks run from -1 to 1, positive to the right and down. Triggers run from 0 to 1.
PAD_AXES = ("left_x", "left_y", "right_x", "right_y", "lt", "rt")

Rect = tuple[float, float, float, float]


class PointerMove(NamedTuple):
    x: float
    y: float
    modifiers: Modifiers = NO_MODIFIERS
    time: float | None = None


class PointerButton(NamedTuple):
    """`button` is "left", "right", "middle", "back" or "forward"."""

    x: float
    y: float
    button: str = "left"
    down: bool = True
    modifiers: Modifiers = NO_MODIFIERS
    time: float | None = None


class PointerLeft(NamedTuple):
    """The pointer is no longer over the window."""


class Wheel(NamedTuple):
    """Notches, maybe fractions, where the pointer last was. Positive scrolls right and down."""

    dx: float
    dy: float
    modifiers: Modifiers = NO_MODIFIERS


class Touch(NamedTuple):
    """One finger. Leave out the mouse events that a host makes up from touches."""

    x: float
    y: float
    phase: Literal["down", "move", "up", "cancel"]
    finger: int = 0
    time: float | None = None


class Key(NamedTuple):
    """A key went down, repeated or came up. What it types arrives separately, as `Text`."""

    key: str
    down: bool = True
    modifiers: Modifiers = NO_MODIFIERS
    repeat: bool = False


class Text(NamedTuple):
    """Text that was typed, or committed by an input method. It ends any composition."""

    text: str


class Composition(NamedTuple):
    """An input method's unfinished text, with its caret and selection counted in characters.

    Empty text ends the composition.
    """

    text: str
    caret: int = 0
    length: int = 0


class PadButton(NamedTuple):
    button: str
    down: bool = True
    device: int = 0


class PadAxis(NamedTuple):
    """The raw position of an axis: the UI applies the dead zone."""

    axis: str
    value: float
    device: int = 0


class PadAdded(NamedTuple):
    """`name` is the pad's product name, which decides how its buttons are labelled."""

    device: int = 0
    name: str = ""


class PadRemoved(NamedTuple):
    device: int = 0


class FileDrop(NamedTuple):
    """Files or folders were dragged from the desktop, and let go at a point."""

    x: float
    y: float
    paths: tuple[str, ...]


class FocusLost(NamedTuple):
    """The window lost the keyboard, so whatever was held will never be seen to come up."""


InputEvent = (
    PointerMove
    | PointerButton
    | PointerLeft
    | Wheel
    | Touch
    | Key
    | Text
    | Composition
    | PadButton
    | PadAxis
    | PadAdded
    | PadRemoved
    | FileDrop
    | FocusLost
)


class PictureCursor(str):
    """A cursor that is an image. As text, it is the name of the one to show in its place."""

    rgba: bytes  # with straight alpha, the top row first
    size: tuple[int, int]
    hotspot: tuple[int, int]


class Platform(Protocol):
    """The services of a window. Cursor and text input are asked for only when they change."""

    def get_clipboard(self) -> str: ...

    def set_clipboard(self, text: str) -> None: ...

    def set_cursor(self, cursor: str) -> None:
        """Show a cursor by its CSS name, such as "default" or "ew-resize", or a `PictureCursor`."""

    def start_text_input(self, caret: Rect) -> None:
        """Deliver text, with any candidate list beside `caret`. Called again when that moves."""

    def stop_text_input(self) -> None: ...


class MemoryPlatform:
    """The platform of a UI that has no window. It only remembers what it was told."""

    def __init__(self) -> None:
        self.clipboard = ""
        self.cursor = "default"
        self.caret: Rect | None = None  # None while text input is off

    def get_clipboard(self) -> str:
        return self.clipboard

    def set_clipboard(self, text: str) -> None:
        self.clipboard = text

    def set_cursor(self, cursor: str) -> None:
        self.cursor = cursor

    def start_text_input(self, caret: Rect) -> None:
        self.caret = caret

    def stop_text_input(self) -> None:
        self.caret = None
