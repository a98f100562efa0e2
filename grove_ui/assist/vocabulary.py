"""What may be written in a layout: its types, their keys, and the values of each."""

import os.path
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from grove_ui.assist.declared_text import keywords_of, property_text, type_text
from grove_ui.core.registry import TYPES
from grove_ui.document.assets import Assets
from grove_ui.errors import LayoutError
from grove_ui.style.backgrounds import IMAGE_SUFFIXES
from grove_ui.style.fonts import FONT_SUFFIXES
from grove_ui.style.kinds import Property, to_color
from grove_ui.style.properties import ANIMATED, PROPERTIES, StyleProperty, expand
from grove_ui.style.selectors import compounds
from grove_ui.style.theme import Theme
from grove_ui.style.timing import EASINGS
from grove_ui.style.tokens import Tokens
from grove_ui.style.types import Color, File
from grove_ui.templates.keywords import KEYWORDS, SLOT_KEYS
from grove_ui.templates.model import SLOT, Document, WidgetType
from grove_ui.text.icons import icon_names

# Words that a kind's schema does not list. Each is offered to the properties that accept it.
_WORDS = (
    "none", "auto", "normal", "bold", "center", "top", "right", "bottom", "left", "cover",
    "contain", "repeat", "no-repeat", "repeat-x", "repeat-y", "space", "round", "solid", "dashed",
    "dotted", "double", "groove", "ridge", "inset", "outset", "currentcolor", "transparent",
    "linear-gradient(red, blue)", "radial-gradient(red, blue)", "conic-gradient(red, blue)",
    "blur(4px)", "brightness(1)", "contrast(1)", "grayscale(1)", "hue-rotate(90deg)", "invert(1)",
    "saturate(1)", "sepia(1)", "drop-shadow(0 2px 4px)", "circle(50%)", "ellipse(50% 50%)",
    "inset(4px)", "polygon(0 0, 9px 0, 0 9px)", "rotate(45deg)", "scale(2)", "skewX(10deg)",
    "translate(4px, 4px)", "perspective(600px)",
)  # fmt: skip
_PICTURES = (*IMAGE_SUFFIXES, ".json")  # a sprite sheet is JSON
# By a word in the name of a kind.
_SUFFIXES = {
    "image": _PICTURES,
    "families": FONT_SUFFIXES,
    "uniforms": (".frag", ".glsl"),
    "file": ("",),
}


class Suggestion(NamedTuple):
    label: str
    kind: str  # such as "type", "key", "event", "value", "token", "color", "class" or "file"
    detail: str = ""
    doc: str = ""  # Markdown


def suggestions(labels: Iterable[str], kind: str = "value") -> list[Suggestion]:
    return [Suggestion(label, kind) for label in dict.fromkeys(labels)]


def key_suggestion(declared: Property, name: str) -> Suggestion:
    return Suggestion(name, "key", declared.kind.name, property_text(declared))


STYLE_KEYS = [key_suggestion(declared, name) for name, declared in PROPERTIES.items()]


def color_of(value: Any) -> Color | None:
    try:
        return to_color(value) if isinstance(value, str) else None
    except ValueError:
        return None


@lru_cache(2**14)
def _takes(name: str, value: Any) -> bool:
    """Whether a style property does. Each refusal is slow, since it looks for advice."""
    try:
        expand(name, value, Tokens())
    except ValueError:
        return False
    return True


class Vocabulary:
    """Without a `document`, as for a theme's file, it knows only the registered types."""

    def __init__(self, theme: Theme, assets: Assets, document: Document | None = None) -> None:
        self.theme = theme
        self._assets = assets
        self._document = document

    # Types and their keys.

    def type_names(self) -> list[str]:
        document = self._document
        return list(dict.fromkeys([*document.declarations, *document.types] if document else TYPES))

    def widget_type(self, name: str) -> WidgetType | None:
        document = self._document
        if name not in self.type_names():
            return None
        return document.widget_type(name) if document else TYPES[name]

    def type(self, name: str) -> Suggestion | None:
        if name == SLOT:
            return Suggestion(SLOT, "type", "", SLOT_KEYS["type"])
        if (found := self.widget_type(name)) is None:
            return None
        is_component = self._document is not None and name in self._document.declarations
        return Suggestion(
            name, "type", "component" * is_component, type_text(found, TYPES["panel"])
        )

    def types(self) -> list[Suggestion]:
        return [each for name in (*self.type_names(), SLOT) if (each := self.type(name))]

    def keys(self, type_name: str) -> list[Suggestion]:
        """A type's own come first. An unknown type gets those of every widget."""
        if type_name == SLOT:
            return [Suggestion(key, "keyword", "", doc) for key, doc in SLOT_KEYS.items()]
        panel = TYPES["panel"]
        type = self.widget_type(type_name) or panel
        props = [key_suggestion(prop, name) for name, prop in type.props.items()]
        events = [self._event(type, event) for event in type.events]
        lacking = {"children": not type.container, "bind": "value" not in type.props}
        keywords = [
            Suggestion(key, "keyword", "", doc)
            for key, doc in KEYWORDS.items()
            if not lacking.get(key)
        ]
        own = [each for each in props if type.props[each.label] is not panel.props.get(each.label)]
        own += [each for each in events if each.label[3:] not in panel.events]
        found: dict[str, Suggestion] = {}
        for each in (*own, *keywords, *props, *events, *STYLE_KEYS):
            found.setdefault(each.label, each)
        return list(found.values())

    def _event(self, type: WidgetType, event: str) -> Suggestion:
        doc = getattr(getattr(type.cls, f"on_{event}", None), "doc", "") or f"On `{event}`."
        takes = "Takes: an action, an assignment, or a list of those."
        return Suggestion(f"on_{event}", "event", "event", f"{doc}\n\n{takes}")

    def declared(self, type_name: str, key: str) -> Property | None:
        type = self.widget_type(type_name) or TYPES["panel"]
        return type.props.get(key) or PROPERTIES.get(key)

    def slots(self, type_name: str) -> list[Suggestion]:
        try:
            component = self._document.component(type_name) if self._document else None
        except LayoutError:  # its look is broken
            return []
        return suggestions(sorted(filter(None, component.slots))) if component else []

    def parts(self, type_name: str) -> list[Suggestion]:
        try:
            return suggestions(self._document.parts_of(type_name) if self._document else ())
        except LayoutError:  # a look is broken
            return []

    # Values.

    def token(self, name: str) -> Suggestion:
        value = self.theme.tokens.get(name, "")
        text = value.name if isinstance(value, File) else str(value)
        return Suggestion(f"${name}", "color" if color_of(value) else "token", text)

    def tokens(self) -> list[Suggestion]:
        return [self.token(name) for name in self.theme.tokens]

    def classes(self) -> list[Suggestion]:
        """Those that the layout's rules, the theme's and those of the looks in use select."""
        sheets = [self.theme.sheet, self.theme.defaults]
        if self._document:
            sheets = [self._document.sheet, *sheets, *self._document.stock_sheets]
        found = (each for sheet in sheets for rule in sheet for each in compounds(rule.selector))
        return suggestions((name for each in found for name in sorted(each.classes)), "class")

    def values(self, declared: Property, folder: str, word: str = "") -> list[Suggestion]:
        """`word` is as much of the last word as has been typed. It only chooses a folder."""
        kind = declared.kind.name
        suffixes = next((each for name, each in _SUFFIXES.items() if name in kind), None)
        if "/" in word:
            return (
                self.files(folder, word, suffixes or _PICTURES)
                if suffixes or kind == "icon"
                else []
            )
        found = suggestions(keywords_of(declared.kind.schema))
        if kind.startswith("boolean"):
            found += suggestions(["true", "false"])
        elif kind == "icon":
            found += suggestions(icon_names())
        if isinstance(declared, StyleProperty):
            found += self._style_values(declared)
        elif kind.startswith("color"):
            found += self._style_values(PROPERTIES["outline_color"])
        found += self.files(folder, word, suffixes) if suffixes else []
        return list({each.label: each for each in found}.values())

    def _style_values(self, declared: StyleProperty) -> Iterator[Suggestion]:
        name = declared.name
        if name == "font_family":
            yield from suggestions(self.theme.fonts)
            yield from (self.token(each) for each in self.theme.tokens if each.startswith("font"))
            return
        if declared.affects == "motion":
            own = self._document.animations if self._document else ()
            gradual = [
                key for key, each in PROPERTIES.items() if ANIMATED.intersection(each.longhands)
            ]
            names = ["all", *gradual] if name == "transition" else [*own, *self.theme.animations]
            yield from suggestions([*names, *EASINGS])
            yield from (self.token(each) for each in self.theme.tokens if "duration" in each)
            return
        if "enum" not in declared.kind.schema:
            fitting = (word for word in _WORDS if _takes(name, word))
            yield from suggestions(re.sub(r"\(.*", "(", word) for word in fitting)
        for token, value in self.theme.tokens.items():
            is_plain = isinstance(value, str | int | float)
            if _takes(name, value) if is_plain else _takes.__wrapped__(name, value):
                yield self.token(token)
        if "color" in declared.kind.name or "shadow" in name:
            from PIL.ImageColor import colormap

            yield from suggestions(colormap, "color")

    def files(self, folder: str, word: str, suffixes: tuple[str, ...]) -> list[Suggestion]:
        """What is in the folder that a half-typed path has reached."""
        try:
            inside = self._assets.resolve(word.rpartition("/")[0] or ".", folder)
        except ValueError:
            return []
        found = []
        for name in self._assets.listdir(inside):
            if name.startswith((".", "__")):
                continue
            if not self._assets.peek(os.path.join(inside, name)):  # noqa: PTH118
                found.append(Suggestion(f"{name}/", "folder"))
            elif name.lower().endswith(suffixes):
                found.append(Suggestion(name, "file"))
        return found
