"""Kinds of value. Each turns what a user wrote into what the engine uses, and knows its schema."""

from __future__ import annotations

import math
import os
import re
import sys
from collections.abc import Callable, Mapping, Sized
from enum import Enum
from functools import lru_cache
from numbers import Integral
from typing import (
    TYPE_CHECKING,
    Any,
    Generic,
    Literal,
    LiteralString,
    SupportsFloat,
    SupportsIndex,
    overload,
)

from grove_ui import limits
from grove_ui.bindings.values import native, public_text
from grove_ui.document import wording
from grove_ui.errors import suggest
from grove_ui.style.types import TRANSPARENT, Color, File

Schema = dict[str, Any]
_LARGEST = sys.float_info.max

if TYPE_CHECKING:
    import numpy as np
    from typing_extensions import TypeVar  # for defaults, which Python has from 3.13

    Read = TypeVar("Read", default=Any)
    Written = TypeVar("Written", default=Any)

    # One variable for each keyword of a `choice`. This bound has both mypy and pyright keep "row"
    # as that very word, where they would otherwise make it `str`.
    _Word = Literal[""] | LiteralString
    _A = TypeVar("_A", bound=_Word)
    _B = TypeVar("_B", bound=_Word)
    _C = TypeVar("_C", bound=_Word)
    _D = TypeVar("_D", bound=_Word)
else:
    from typing import TypeVar

    Read, Written = TypeVar("Read"), TypeVar("Written")


class Kind(Generic[Read, Written]):
    """`parse(raw, folder)` gives the value or raises ValueError with advice.

    `raw` comes from a file, a binding or Python; `folder` is what paths are relative to. A kind
    that `takes_text` is given a file's scalars as they were typed (`007`, not 7).

    To a type checker, a prop of a `Kind[Read, Written]` reads as the one and takes the other.
    """

    __slots__ = ("name", "parse", "schema", "takes_text")

    def __init__(
        self,
        name: str,
        parse: Callable[[Written, str], Read],
        schema: Schema,
        takes_text: bool = False,
    ) -> None:
        self.name = name
        self.parse: Callable[[Any, str], Read] = parse
        self.schema = schema
        self.takes_text = takes_text

    def __repr__(self) -> str:
        return f"<Kind {self.name}>"


class Property:
    """A declaration, from which parsing, the schema and the reference all come."""

    def __init__(self, kind: Kind, default: Any = None, doc: str = "", name: str = "") -> None:
        self.kind = kind
        self.default = default
        self.doc = doc
        self.name = name

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name


def shown(raw: object) -> str:
    """A value from a file or from the program, as a message names it."""
    if isinstance(raw, int) and raw.bit_length() > 128:
        return "a huge number"
    if isinstance(raw, list | tuple):
        return f"a list of {len(raw)}"
    if raw is None or isinstance(raw, str | int | float | dict):
        return wording.shown(raw)
    return f"a value of type {type(raw).__name__}"


def refusal(expected: str, raw: object, advice: str = "") -> ValueError:
    """The error for a wrong value, which names the cause of a common near miss."""
    if not advice and isinstance(raw, str):
        if re.fullmatch(r"\s*-?\d{1,20},\d{1,20}[a-z%]*\s*", raw):
            advice = f"; write decimals with a point: {raw.strip().replace(',', '.')}"
        elif "{{" in raw:
            advice = "; an expression is written ${...}, not {{ ... }}"
    return ValueError(f"expected {expected}, not {shown(raw)}{advice}")


def ordinary(raw: Any) -> Any:
    """A member of an enum as its value, and a NumPy scalar as Python's own."""
    return native(raw.value if isinstance(raw, Enum) else raw)


def to_number(raw: Any, expected: str = "a number", unit: str = "") -> float:
    """A finite float from a number, or from its text with or without `unit`."""
    if type(raw) is float and raw - raw == 0:  # which infinities and NaN are not
        return raw
    if type(raw) is not int:
        raw = ordinary(raw)
    if isinstance(raw, (bool, bytes)):
        raise refusal(expected, raw)
    try:
        value = float(raw.strip().removesuffix(unit) if isinstance(raw, str) else raw)
    except (TypeError, ValueError, OverflowError):
        raise refusal(expected, raw) from None
    if not math.isfinite(value):
        raise refusal("a finite number", raw)
    return value


def within(value: float, low: float | None, high: float | None) -> float:
    if low is not None and value < low:
        raise ValueError(f"{value:g} is too small: the least is {low:,.10g}")
    if high is not None and value > high:
        raise ValueError(f"{value:g} is too large: the limit is {high:,.10g}")
    return value


def _bounds(low: float | None, high: float | None) -> Schema:
    return {key: end for key, end in (("minimum", low), ("maximum", high)) if end is not None}


def number(low: float | None = None, high: float | None = None) -> Kind[float, SupportsFloat]:
    """A finite number. A whole one that came as an `int` stays one, so that it prints as one."""

    least = -_LARGEST if low is None else low
    most = _LARGEST if high is None else high

    def parse(raw: Any, folder: str) -> float:
        if (type(raw) is float or type(raw) is int) and least <= raw <= most:
            return raw
        value = within(to_number(raw), low, high)
        return int(raw) if isinstance(raw, Integral) else value

    return Kind("number", parse, {"type": "number", **_bounds(low, high)})


def integer(low: int | None = None, high: int | None = None) -> Kind[int, SupportsIndex]:
    def parse(raw: Any, folder: str) -> int:
        value = within(to_number(raw, "a whole number"), low, high)
        if not value.is_integer():
            raise refusal("a whole number", raw)
        return int(raw if isinstance(raw, Integral) else value)

    return Kind("integer", parse, {"type": "integer", **_bounds(low, high)})


@overload
def choice(a: _A, b: _B, /) -> Kind[_A | _B, _A | _B | Enum]: ...
@overload
def choice(a: _A, b: _B, c: _C, /) -> Kind[_A | _B | _C, _A | _B | _C | Enum]: ...
@overload
def choice(a: _A, b: _B, c: _C, d: _D, /) -> Kind[_A | _B | _C | _D, _A | _B | _C | _D | Enum]: ...
@overload
def choice(*words: str) -> Kind[str, str | Enum]: ...
def choice(*words: Any) -> Kind:
    """One of some keywords."""
    allowed = frozenset(words)

    def parse(raw: Any, folder: str) -> str:
        raw = raw if type(raw) is str else ordinary(raw)
        if isinstance(raw, str) and raw in allowed:
            return raw
        advice = suggest(raw.lower(), words) if isinstance(raw, str) else ""
        raise refusal(f"one of {', '.join(words)}", raw, advice)

    return Kind(" | ".join(words), parse, {"enum": list(words)})


def optional(kind: Kind[Read, Written]) -> Kind[Read | None, Written | None]:
    """`kind`, or null."""
    return Kind(
        f"{kind.name} | null",
        lambda raw, folder: None if raw is None else kind.parse(raw, folder),
        {"anyOf": [kind.schema, {"type": "null"}]},
        kind.takes_text,
    )


def _text(raw: Any, folder: str) -> str:
    text = raw if type(raw) is str else "" if raw is None else str(raw)
    if len(text) > limits.TEXT_LENGTH:
        raise ValueError(f"the text is over the limit of {limits.TEXT_LENGTH:,} characters")
    return text if isinstance(raw, (str, int, float)) else public_text(text)


def _boolean(raw: Any, folder: str) -> bool:
    """Any truth value will do from a binding, but text such as `no` would mislead."""
    if isinstance(raw, str) and raw:
        if raw not in ("true", "false"):
            raise refusal("true or false", raw)
        return raw == "true"
    return bool(raw)


def _list(raw: Any, folder: str) -> Any:
    if raw is None:
        return ()
    if isinstance(raw, str | bytes | Mapping) or not hasattr(raw, "__len__"):
        raise refusal("a list", raw)
    return raw  # by reference: it may be the program's own, and long


def _mapping(raw: Any, folder: str) -> Any:
    if not isinstance(raw, Mapping):
        raise refusal("a mapping", raw)
    return raw


def to_seconds(raw: Any) -> float:
    expected = "a duration such as 0.2, 0.2s or 200ms"
    if isinstance(raw, str) and raw.endswith("ms"):
        return to_number(raw, expected, "ms") / 1000
    return to_number(raw, expected, "s")


_A_COLOR = 'a colour such as "#3a7bd5", "rgba(0, 0, 0, 0.5)", red or a $token'


def to_color(raw: Any) -> Color:
    """A colour from CSS text, or from three or four numbers.

    The numbers run from 0 to 1, or from 0 to 255 if any of them is over 1.
    """
    raw = raw.value if isinstance(raw, Enum) else raw
    if isinstance(raw, str):
        return _css_color(raw.strip()[:200])
    if isinstance(raw, Mapping) or not hasattr(raw, "__len__") or len(raw) not in (3, 4):
        raise refusal(_A_COLOR, raw)
    if hasattr(raw, "hsva"):  # pygame's is always from 0 to 255
        raw = raw.normalize()
    channels = [within(to_number(item, "a colour channel"), 0, 255) for item in raw]
    full = 255.0 if max(channels) > 1 else 1.0
    alpha = channels[3] if len(channels) == 4 else full
    is_fraction = 0 < alpha <= 1 and not isinstance(raw[-1], Integral)  # as in [255, 0, 0, 0.5]
    red, green, blue, *_ = channels
    return red / full, green / full, blue / full, alpha if is_fraction else alpha / full


@lru_cache(maxsize=4096)
def _css_color(text: str) -> Color:
    if text == "transparent":
        return TRANSPARENT
    digits = text[1:]
    if text[:1] == "#" and len(digits) in (3, 4, 6, 8) and not digits.strip(_HEX_DIGITS):
        if len(digits) < 6:
            digits = "".join(digit * 2 for digit in digits)
        red, green, blue, alpha = bytes.fromhex(digits.ljust(8, "f"))
        return red / 255, green / 255, blue / 255, alpha / 255
    return _library_color(text)


_HEX_DIGITS = "0123456789abcdefABCDEF"


def _library_color(text: str) -> Color:
    from tinycss2 import color4

    try:
        parsed = color4.parse_color(text)
        channels = [*parsed.to("srgb").coordinates, parsed.alpha]
    except NotImplementedError:
        raise refusal("an sRGB colour: #hex, rgb(), hsl(), hwb() or a name", text) from None
    except (AttributeError, ArithmeticError, ValueError):  # no colour, or `currentcolor`
        from PIL.ImageColor import colormap

        advice = suggest(text, colormap) if text.isalpha() else ""
        if len(text) in (6, 8) and not text.strip(_HEX_DIGITS):
            advice = f"; did you mean '#{text}'?"
        raise refusal(_A_COLOR, text, advice) from None
    red, green, blue, alpha = (min(1.0, max(0.0, float(value or 0))) for value in channels)
    return red, green, blue, alpha


def _file(raw: Any, folder: str) -> File | None:
    if raw is None or isinstance(raw, File):
        return raw
    name = os.fspath(raw) if isinstance(raw, os.PathLike) else raw
    if not isinstance(name, str):
        raise refusal("a file's path", raw)
    return File(name, folder) if name else None


def _image(raw: Any, folder: str) -> Any:
    """A `File`, None, or the program's own pixels or texture, which painting checks."""
    if type(raw) is str and raw:
        return File(raw, folder)
    if isinstance(raw, str | os.PathLike | int | float | list | Mapping):
        return _file(raw, folder)
    return raw


_SCALAR: Schema = {"type": ["string", "number", "boolean", "null"]}
_CHANNELS: Schema = {"type": "array", "items": {"type": "number"}, "minItems": 3, "maxItems": 4}

TEXT: Kind[str, str | SupportsFloat | None] = Kind("text", _text, _SCALAR, takes_text=True)
NUMBER = number()
INTEGER = integer()
BOOLEAN: Kind[bool, bool | np.bool_] = Kind("boolean", _boolean, {"type": "boolean"})
ANY: Kind = Kind("any", lambda raw, folder: raw, {})
LIST: Kind[Any, Sized | None] = Kind("list", _list, {"type": ["array", "null"]})
MAPPING: Kind[Any, Mapping[Any, Any]] = Kind("mapping", _mapping, {"type": "object"})
COLOR: Kind[Color, str | Sized | Enum] = Kind(
    "color", lambda raw, folder: to_color(raw), {"anyOf": [{"type": "string"}, _CHANNELS]}
)
DURATION: Kind[float, SupportsFloat | str] = Kind(
    "duration",
    lambda raw, folder: within(to_seconds(raw), 0, None),
    {"type": ["number", "string"], "minimum": 0},
)
FILE: Kind[Any, str | os.PathLike[str] | File | None] = Kind(
    "file", _file, {"type": ["string", "null"]}, takes_text=True
)
IMAGE: Kind = Kind("image", _image, {"type": ["string", "null"]}, takes_text=True)


def or_none(kind: Kind) -> Kind:
    """`kind`, or the keyword `none`."""
    return Kind(
        f"{kind.name} | none",
        lambda raw, folder: None if raw == "none" else kind.parse(raw, folder),
        {"anyOf": [kind.schema, {"const": "none"}]},
    )
