"""Write what type checkers cannot see for themselves: `python tools/write_types.py`.

Style properties, the common events and the stock classes are put in place by loops, so this
spells them out from the same declarations. `write_reference.py` runs it too.
"""

import json
from pathlib import Path

from grove_ui.core.event import CLASS_EVENTS, COMMON_EVENTS
from grove_ui.core.registry import STOCK_CLASSES
from grove_ui.style.properties import PROPERTIES

PACKAGE = Path(__file__).parents[1] / "grove_ui"
NOTICE = "# Written by tools/write_types.py. Do not edit.\n# ruff: noqa\n# fmt: off\n"
COMMON_MEMBERS = """
from collections.abc import Sized
from enum import Enum
from typing import Any, Literal, SupportsFloat

from grove_ui.core.event import Event
from grove_ui.core.handler_prop import HandlerProp
from grove_ui.core.style_prop import StyleProp

class CommonMembers:
    __slots__ = ()
"""
# What Python may assign for each of JSON's types. `Sized` takes in arrays, vectors and colours.
ANNOTATIONS = {"number": "SupportsFloat", "integer": "SupportsFloat", "array": "Sized"}


def json_types(schema):
    types = schema.get("type", [])
    yield from [types] if isinstance(types, str) else types
    for option in schema.get("anyOf", ()):
        yield from json_types(option)


def style_annotation(schema):
    if "enum" in schema:
        return f"StyleProp[str, Literal[{', '.join(map(json.dumps, schema['enum']))}] | Enum]"
    types = set(json_types(schema))
    if "object" in types:  # a mapping, or one of the program's own pictures
        return "StyleProp[Any, Any]"
    taken = sorted({ANNOTATIONS[each] for each in types & ANNOTATIONS.keys()})
    return f"StyleProp[Any, {' | '.join(['str', *taken, 'Enum'])}]"  # any may be a `$token`


def common_members():
    yield COMMON_MEMBERS
    for name, declared in PROPERTIES.items():
        yield f"    {name}: {style_annotation(declared.kind.schema)}"
        yield f'    """{declared.doc}"""'
    yield from (f"    on_{event}: HandlerProp" for event in (*COMMON_EVENTS, "change", "commit"))
    for event in (*COMMON_EVENTS, "change", "commit", *CLASS_EVENTS):
        yield f"    def handle_{event}(self, event: Event, /) -> object: ..."


def stock_classes():
    for path in sorted(STOCK_CLASSES.values()):
        module, _, name = path.rpartition(".")
        yield f"from grove_ui.{module} import {name} as {name}"


def files():
    written = {"core/common_members.pyi": common_members(), "stock_classes.pyi": stock_classes()}
    return {PACKAGE / name: NOTICE + "\n".join(lines) + "\n" for name, lines in written.items()}


def main():
    for path, text in files().items():
        path.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
