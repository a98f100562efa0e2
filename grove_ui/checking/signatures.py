"""What functions and actions take, and what the built-in functions give."""

import ast
import inspect
from collections.abc import Callable, Collection, Sequence
from functools import cache, partial
from types import FunctionType, MethodType
from typing import Any

from grove_ui.bindings import ExpressionError
from grove_ui.bindings.calls import StockAction, call_action
from grove_ui.checking.contents_of import items_of, values_of
from grove_ui.checking.inferred import (
    BOOLEAN,
    INTEGER,
    NUMBER,
    OPEN,
    TEXT,
    UNKNOWN,
    Inferred,
    instance_of,
    join,
    list_of,
)
from grove_ui.errors import Position, suggest

Arguments = Sequence[Inferred]
Result = Inferred | Callable[[Arguments], Inferred]


def _same_items(given: Arguments) -> Inferred:
    return list_of(items_of(given[0]))


def _tuples(*places: Inferred) -> Inferred:
    return list_of(instance_of(tuple, places=places))


def _one_of(given: Arguments) -> Inferred:
    return (items_of(given[0]) if len(given) == 1 else join(given)).at_most(OPEN)


BUILTIN_FUNCTIONS: dict[str, tuple[str, Result, str]] = {
    "abs": ("x, /", UNKNOWN, "The size of a number, without its sign."),
    "ceil": ("x, /", INTEGER, "The next whole number up."),
    "clamp": ("x, low, high, /", _one_of, "The nearest value from low to high."),
    "cos": ("angle, /", NUMBER, "The cosine of an angle in radians."),
    "degrees": ("angle, /", NUMBER, "Radians as degrees."),
    "float": ("x=0, /", NUMBER, "A number, from text or another number."),
    "floor": ("x, /", INTEGER, "The next whole number down."),
    "int": ("x=0, base=10, /", INTEGER, "A whole number, from text or another number."),
    "radians": ("angle, /", NUMBER, "Degrees as radians."),
    "range": ("start_or_stop, stop=None, step=1, /", list_of(INTEGER), "Whole numbers in order."),
    "sin": ("angle, /", NUMBER, "The sine of an angle in radians."),
    "sqrt": ("x, /", NUMBER, "The square root."),
    "round": ("number, ndigits=None", NUMBER.at_most(OPEN), "The nearest with so many decimals."),
    "bool": ("value", BOOLEAN, "Whether a value counts as true."),
    "len": ("value", INTEGER, "The number of items or characters."),
    "all": ("values", BOOLEAN, "Whether every item is true."),
    "any": ("values", BOOLEAN, "Whether some item is true."),
    "enumerate": (
        "items, start=0",
        lambda given: _tuples(INTEGER, items_of(given[0])),
        "Each item with its number.",
    ),
    "list": ("values", _same_items, "The items, as a list."),
    "max": ("first, /, *more, key=None, default=None", _one_of, "The greatest."),
    "min": ("first, /, *more, key=None, default=None", _one_of, "The least."),
    "reversed": ("values", _same_items, "The items, the last first."),
    "sorted": ("values, key=None, reverse=False", _same_items, "In order; key names a field."),
    "sum": ("values, start=0", UNKNOWN, "The total."),
    "zip": ("*lists", lambda given: _tuples(*map(items_of, given)), "Items side by side."),
    "get": ("owner, key, default=None", UNKNOWN, "A field or an item, or else the default."),
    "items": (
        "mapping",
        lambda given: _tuples(items_of(given[0]), values_of(given[0])),
        "Each key with its value.",
    ),
    "keys": ("mapping", _same_items, "The keys of a mapping."),
    "values": ("mapping", lambda given: list_of(values_of(given[0])), "The values of a mapping."),
    "capitalize": ("text", TEXT, "With a capital first letter, and small ones after it."),
    "endswith": ("text, end, start=0, stop=None, /", BOOLEAN, "Whether text ends so."),
    "format": ("value, spec='', missing=None", TEXT, "As text, by a format such as '.2f'."),
    "join": ("values, separator=', '", TEXT, "The items as one text."),
    "lower": ("text", TEXT, "In small letters."),
    "replace": ("text, old, new", TEXT, "With each old replaced by new."),
    "split": ("text, separator=None, most=-1, /", list_of(TEXT), "The pieces of a text."),
    "startswith": ("text, start, begin=0, stop=None, /", BOOLEAN, "Whether text starts so."),
    "str": ("value", TEXT, "As text."),
    "strip": ("text, characters=None, /", TEXT, "Without spaces at its ends."),
    "title": ("text", TEXT, "With a capital for each word."),
    "upper": ("text", TEXT, "In capitals."),
    "locale": ("", TEXT, "The code of the current locale."),
    "markup": ("value", TEXT, "Text whose tags count as markup."),
    "t": ("key, /, **arguments", TEXT, "A message in the current locale."),
}

# A program may replace any of these, so their arguments are only checked once it runs.
STOCK_ACTIONS = {
    "set_locale": ("code", "Switches the language."),
    "set_theme": ("name", "Switches the theme."),
    "toast": ("text, **options", "Shows a short notice."),
    "push": ("path, modal=False, transition='fade'", "Opens a screen over this one."),
    "replace": ("path, modal=None, transition='fade'", "Opens a screen in place of this one."),
    "pop": ("transition=None", "Closes the top screen."),
    "publish": ("topic, value=None", "Tells the app's listeners."),
    "play_sound": ("path, volume=1.0", "Plays a sound file."),
    "quit": ("", "Closes the window."),
    "undo": ("", "Takes back the last edit."),
    "redo": ("", "Makes that edit again."),
}
STOCK_FUNCTIONS = {
    "can_undo": "Whether there is an edit to take back.",
    "can_redo": "Whether there is an edit to make again.",
}


@cache
def builtin_signature(name: str) -> inspect.Signature:
    return inspect.signature(eval(f"lambda {BUILTIN_FUNCTIONS[name][0]}: None"))


def plain_function(function: Any) -> Any:
    """The `def` behind a method or a decorator, if there is one."""
    for _ in range(20):
        if type(function) is MethodType:
            function = function.__func__
        elif type(function) is partial:
            function = function.func
        elif type(function) in (FunctionType, StockAction) and "__wrapped__" in vars(function):
            function = function.__wrapped__
        else:
            break
    return function if type(function) is FunctionType else None


def defined_at(function: Any) -> Position | None:
    code = getattr(plain_function(function), "__code__", None)
    return Position(code.co_filename, code.co_firstlineno) if code else None


def signature_of(function: Any, follow_wrapped: bool) -> inspect.Signature | None:
    """Without its defaults and annotations, since showing those would run the program's code."""
    if plain_function(function) is None:
        return None
    try:
        signature = inspect.signature(function, follow_wrapped=follow_wrapped)
    except (ValueError, TypeError, NameError):
        return None
    simple = (str, int, float, bool, type(None), type)
    parameters = [
        each.replace(
            annotation=each.empty, default=each.default if type(each.default) in simple else ...
        )
        for each in signature.parameters.values()
    ]
    return inspect.Signature(parameters)


def written_signature(name: str, node: ast.AST | None) -> tuple[str, str]:
    """That of a `def` which has only been read, and its docstring."""
    if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        return "", ""
    parameters = ast.unparse(node.args).removeprefix("self").removeprefix(", ")
    return f"{name}({parameters})", ast.get_docstring(node) or ""


def wrong_call(
    name: str, signature: inspect.Signature, count: int, keywords: Collection[str], is_action: bool
) -> str | None:
    """Why so many arguments and these keywords do not suit, if they do not."""

    def stand_in(*arguments: Any, **named: Any) -> None:
        pass

    stand_in.__signature__ = signature  # type: ignore[attr-defined]
    unknown = (each for each in keywords if each not in signature.parameters)
    advice = next(filter(None, (suggest(each, signature.parameters) for each in unknown)), "")
    try:
        if is_action:  # which may be given the event too
            call_action(name, stand_in, [None] * count, dict.fromkeys(keywords), None)
        else:
            signature.bind(*[None] * count, **dict.fromkeys(keywords))
    except ExpressionError as error:
        return f"{error}{advice}"
    except TypeError as error:
        return f"cannot call {name}{signature}: {error}{advice}"
    return None
