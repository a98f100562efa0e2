"""Keeps an author's names working when a later release gives every widget the same ones.

The rule is that each piece of code sees the name that it was written against: the author's code
sees what the author declared, and the toolkit's sees the toolkit's.
"""

import dis
import sys
from collections.abc import Iterable, Iterator
from types import CodeType, FrameType
from typing import Any

from grove_ui.core.common_props import CommonProp
from grove_ui.core.prop import OWN, Prop
from grove_ui.core.style_prop import StyleProp
from grove_ui.style.properties import expand
from grove_ui.style.tokens import Tokens

# These act for the program, so they see its names.
_FOR_THE_PROGRAM = ("grove_ui.bindings.", "grove_ui.inspector.", "grove_ui.app.")
# A subclass could always declare these again and have the toolkit act on them, and a look could
# always read them. No name is ever added here: where an author has a later one, it is the author's.
OLDEST_PROPS = frozenset([
    "accepts", "anchor", "aria_label", "autofocus", "clockwise", "disabled", "drag", "focus_down",
    "focus_left", "focus_right", "focus_up", "focusable", "fps", "frame", "frame_count", "frames",
    "loop", "markup", "object_fit", "progress", "region", "shortcut", "src", "tab_index", "text",
    "tint", "title", "tooltip", "typewriter", "visible",
])  # fmt: skip
# The same for a component that declares one of these again over the control that is its root.
_OLDEST_OF_CONTROLS = OLDEST_PROPS | frozenset([
    "action", "allow", "bars", "children_field", "closable", "column_widths", "columns", "decimals",
    "delay", "descending", "device", "dismissible", "distance", "duration", "focus_on_hover",
    "follow", "icon", "indent", "invalid", "key_field", "keys", "live", "max", "max_length",
    "max_rows", "min", "min_length", "modal", "movable", "name", "nodes", "open", "opens_on",
    "options", "orientation", "password", "pattern", "placeholder", "placement", "read_only",
    "required", "resizable", "resolution", "rows", "scroll_x", "scroll_y", "selection", "shape",
    "size", "sort_by", "sorts", "step", "steppers", "swap", "text_field", "timeout", "tone",
    "topic", "unit", "value", "waiting_text", "wheel",
])  # fmt: skip
_MISSING: Any = object()


def _is_toolkit(module: str) -> bool:
    return module.startswith("grove_ui.") and not module.startswith(_FOR_THE_PROGRAM)


def _assigner() -> FrameType:
    """For a descriptor's `__set__`: the code that holds the assignment."""
    frame = sys._getframe(2)
    return sys._getframe(3) if frame.f_code.co_qualname == "Widget.__setattr__" else frame


def _inherited(cls: type, name: str) -> Any:
    found = (vars(base)[name] for base in cls.__mro__[1:] if name in vars(base))
    return next(found, _MISSING)


def stands_in_for(base: type, name: str) -> bool:
    """Whether a class reads a component's prop of this name in place of its own prop."""
    hidden = getattr(base, name, None)
    if not isinstance(hidden, Prop) or isinstance(hidden, CommonProp):
        return False
    home = next(each.__module__ for each in base.__mro__ if name in vars(each))
    return name in _OLDEST_OF_CONTROLS or not _is_toolkit(home)


class ShadowingProp:
    """A component's prop, on a widget whose class may have another use for the same name."""

    def __init__(self, prop: Prop, base: type) -> None:
        self.prop = prop
        self._classes = tuple(f"{each.__module__}.{each.__qualname__}." for each in base.__mro__)

    def __set_name__(self, owner: type, name: str) -> None:
        self._hidden = _inherited(owner, name)

    def _is_inside(self, frame: FrameType) -> bool:
        """Whether some code is the toolkit's or the class's own."""
        module = frame.f_globals.get("__name__", "")
        return _is_toolkit(module) or f"{module}.{frame.f_code.co_qualname}".startswith(
            self._classes
        )

    def __get__(self, widget: Any, owner: type | None = None) -> Any:
        if widget is None:
            return self.prop
        hidden, name = self._hidden, self.prop.name
        if self._is_inside(sys._getframe(1)):
            if not hasattr(hidden, "__set__") and name in vars(widget):
                return vars(widget)[name]
            if hidden is not _MISSING:
                return hidden.__get__(widget, owner) if hasattr(hidden, "__get__") else hidden
        return self.prop.__get__(widget)

    def __set__(self, widget: Any, value: Any) -> None:
        hidden, frame = self._hidden, _assigner()
        if hidden is _MISSING:  # an author's class may mean to set a prop that its look declares
            is_inside = _is_toolkit(frame.f_globals.get("__name__", ""))
            is_inside = is_inside or (self._is_inside(frame) and not widget._grove_element.is_built)
        else:
            is_inside = self._is_inside(frame)
        if not is_inside:
            self.prop.__set__(widget, value)
        elif hasattr(hidden, "__set__"):
            hidden.__set__(widget, value)
        else:
            vars(widget)[self.prop.name] = value


class OwnAttribute:
    """An attribute that an author's class keeps on `self`, under a name that the toolkit has too.

    The class may as well mean to set the style property or the prop. It is taken to, if that
    accepts the value; any other value is the class's own.
    """

    def __init__(self, name: str, hidden: Any) -> None:
        self._name, self._hidden = name, hidden

    def __get__(self, widget: Any, owner: type | None = None) -> Any:
        if widget is None:
            return self._hidden
        is_own = self._name in vars(widget)
        if is_own and not _is_toolkit(sys._getframe(1).f_globals.get("__name__", "")):
            return vars(widget)[self._name]
        return self._hidden.__get__(widget, owner)

    def __set__(self, widget: Any, value: Any) -> None:
        if self._is_accepted(widget, value):
            vars(widget).pop(self._name, None)
            self._hidden.__set__(widget, value)
        else:
            vars(widget)[self._name] = value

    def _is_accepted(self, widget: Any, value: Any) -> bool:
        hidden, element = self._hidden, widget._grove_element
        if isinstance(hidden, property):
            return hidden.fset is not None
        try:
            if isinstance(hidden, Prop):
                return bool(hidden.kind.parse(value, "") == value or self._name in OLDEST_PROPS)
            if value is None:  # which undoes a style, if one is set
                return self._name in (element.inline or ())
            if element.is_built or "$" not in str(value):  # tokens are only known inside a UI
                expand(self._name, value, element.tree.tokens if element.is_built else Tokens())
        except (ValueError, TypeError):
            return False
        return True


def keep_apart(cls: type, refines: bool) -> None:
    """Protect the props and attributes of a new subclass of `Widget`, if it is an author's.

    With `refines`, a `Prop` that it declares again is still the one that its base acts on.
    """
    if cls.__module__.startswith("grove_ui."):
        return
    for name, member in vars(cls).items():
        if isinstance(member, Prop) and isinstance(hidden := _inherited(cls, name), Prop):
            is_common = isinstance(hidden, CommonProp)
            is_shared = name in OLDEST_PROPS or (refines and not is_common)
            is_shared = is_shared or not _is_toolkit(_home_of(cls, name))
            member.key = hidden.key if is_shared else OWN + name
    declared = vars(cls).get("__annotations__", {})
    for name in {*declared, *_kept_on_self(cls)}.difference(vars(cls)):
        if _is_settable(hidden := _inherited(cls, name)) and _is_toolkit(_home_of(cls, name)):
            setattr(cls, name, OwnAttribute(name, hidden))


def _is_settable(member: object) -> bool:
    return isinstance(member, StyleProp | Prop | property)


def _home_of(cls: type, name: str) -> str:
    return next(base.__module__ for base in cls.__mro__[1:] if name in vars(base))


def _kept_on_self(cls: type) -> set[str]:
    """The inherited names that a class's code both assigns and reads. A style is only assigned."""
    functions: Iterator[Any] = (
        function
        for member in vars(cls).values()
        for function in ((member.fget, member.fset) if isinstance(member, property) else (member,))
    )
    codes = list(_with_nested(each.__code__ for each in functions if hasattr(each, "__code__")))
    names = {name for code in codes for name in code.co_names}
    names = {name for name in names if _is_settable(_inherited(cls, name))}
    stored, loaded = set(), set()
    for code in codes:
        for step in dis.get_instructions(code) if names.intersection(code.co_names) else ():
            if step.opname == "STORE_ATTR":
                stored.add(step.argval)
            elif step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
                loaded.add(step.argval)
    return names & stored & loaded


def _with_nested(codes: Iterable[CodeType]) -> Iterator[CodeType]:
    for code in codes:
        yield code
        yield from _with_nested(each for each in code.co_consts if isinstance(each, CodeType))
