"""The `options` of a control that chooses one of several."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from enum import Enum
from typing import Any, NamedTuple

from grove_ui import limits
from grove_ui.bindings.values import native, same
from grove_ui.core.prop import Prop
from grove_ui.core.widget import Widget, element_of
from grove_ui.document.wording import unknown_key
from grove_ui.style.kinds import BOOLEAN, LIST, TEXT, Kind, refusal

_KEYS = ("label", "value", "disabled")


class Option(NamedTuple):
    label: str
    value: Any
    disabled: bool = False


__all__ = ["OPTIONS", "ChoiceProp", "Option", "OptionsProp", "check_count", "index_of"]


def _option(raw: Any) -> Option:
    if isinstance(raw, Option):
        return raw
    if isinstance(raw := native(raw), float) and raw != raw:  # a data frame's missing value
        raw = None
    if isinstance(raw, list | tuple):
        raise refusal("a text, or {label: ..., value: ...}", raw)
    if isinstance(raw, bool):
        return Option(str(raw).lower(), raw)  # as a file spells it
    if not isinstance(raw, Mapping):
        return Option(TEXT.parse(raw.name if isinstance(raw, Enum) else raw, ""), raw)
    if "label" not in raw and "value" not in raw:
        wrong = next((key for key in raw if key not in _KEYS), None)
        raise ValueError(unknown_key(wrong, _KEYS) if wrong else "an option needs a label")
    label = TEXT.parse(raw.get("label", raw.get("value")), "")
    return Option(label, raw.get("value", label), BOOLEAN.parse(raw.get("disabled"), ""))


def check_count(options: int) -> None:
    """Raises ValueError for more options than could have widgets."""
    if options > limits.WIDGETS:
        raise ValueError(f"there are more options than the limit of {limits.WIDGETS:,}")


def _options(raw: Any, folder: str = "") -> tuple[Option, ...]:
    listed = LIST.parse(raw, folder)
    check_count(len(listed))
    return tuple(map(_option, listed))


def index_of(options: tuple[Option, ...], value: Any) -> int | None:
    """The place of the option that has this very value, or else an equal one: 1 equals true."""
    equal = [at for at, each in enumerate(options) if each.value is value or each.value == value]
    found = min(equal, key=lambda at: not same(options[at].value, value), default=None)
    if found is None and type(value) in (int, float):
        # Among options 1.10 and 007 stay texts, but as a value or in the state they are numbers.
        return next((at for at, each in enumerate(options) if _spells(each.value, value)), None)
    if found is None and not isinstance(value, str | int | float | None):
        return _index_by_type(options, value)
    return found


def _index_by_type(options: tuple[Option, ...], value: Any) -> int | None:
    """A bound enum, path or date is the option that `bind` would turn into it."""
    from grove_ui.model.converting import convert

    for at, each in enumerate(options):
        with suppress(ValueError):
            if each.value is not None and same(convert(each.value, like=value), value):
                return at
    return None


def _spells(text: Any, number: float) -> bool:
    try:
        return isinstance(text, str) and float(text) == number
    except ValueError:
        return False


def _as_given(option: Any) -> Any:
    if isinstance(option.value, str | int | float | Enum) and not any(option[2:]):
        if option.label == _option(option.value).label:
            return option.value
    elif getattr(option, "separator", False):
        return "-"
    given = {key: value for key, value in option._asdict().items() if value and key != "hint"}
    for key, plain in (("options", _as_given), ("shortcut", str)):
        if key in given:
            given[key] = list(map(plain, given[key]))
    return given | {"label": option.label, "value": option.value}


class _Listed(list[Any]):
    """Options as Python reads them. A change in place is assigned back."""

    def __init__(self, options: Iterable[Any], assign: Callable[[list[Any]], None]) -> None:
        super().__init__(options)
        self.assign = assign


def _assigning(name: str) -> Callable[..., Any]:
    def method(self: _Listed, *args: Any, **kwargs: Any) -> Any:
        result = getattr(list, name)(self, *args, **kwargs)
        self.assign(list(self))
        return result

    return method


for _name in ("append", "extend", "insert", "remove", "pop", "clear", "sort", "reverse",
              "__setitem__", "__delitem__"):  # fmt: skip
    setattr(_Listed, _name, _assigning(_name))


class OptionsProp(Prop):
    """Reads back as the texts and mappings that it takes. The control itself uses `parsed`."""

    def __get__(self, widget: Any, owner: type | None = None) -> Any:
        if widget is None:
            return self
        return _Listed(map(_as_given, self.parsed(widget)), lambda raw: self.__set__(widget, raw))

    def parsed(self, widget: Widget) -> Any:
        return super().__get__(widget)


class ChoiceProp(Prop):
    """The `value` beside `options`. It reads as the option has it: "1.10", though given as 1.1."""

    def __get__(self, widget: Any, owner: type | None = None) -> Any:
        value = super().__get__(widget, owner)
        if widget is None or type(value) not in (int, float):
            return value
        options = element_of(widget).props.get("options", ())
        index = index_of(options, value)
        return value if index is None else options[index].value


_ITEM = {"type": ["string", "number", "boolean", "null", "object"]}
OPTIONS = Kind("options", _options, {"type": ["array", "null"], "items": _ITEM}, takes_text=True)
