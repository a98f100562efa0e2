"""What could be typed at a place in a file."""

import os.path
import re
from typing import NamedTuple

from grove_ui.assist.grammar import STYLED, Role, owner_of, text_of
from grove_ui.assist.project import Project
from grove_ui.assist.vocabulary import STYLE_KEYS, Suggestion, Vocabulary, suggestions
from grove_ui.document.reading import FILE_SUFFIXES
from grove_ui.document.syntax import Keys, SyntaxNode
from grove_ui.style.fonts import FONT_SUFFIXES
from grove_ui.style.properties import PROPERTIES
from grove_ui.style.selectors import STATES
from grove_ui.style.theme import STOCK_THEMES
from grove_ui.style.timing import EASINGS
from grove_ui.templates.component_reader import PROP_TYPES
from grove_ui.templates.keywords import COMPONENT_KEYS, NEIGHBOURS, PROP_KEYS, THEME_KEYS, TOP_LEVEL

_FIXED_KEYS = {
    "layout": TOP_LEVEL,
    "theme": THEME_KEYS,
    "component": COMPONENT_KEYS,
    "prop": PROP_KEYS,
    "keyframes": {"from": "The first keyframe.", "to": "The last keyframe."},
}
_FIXED_VALUES = {
    ("prop", "type"): PROP_TYPES,
    ("component", "look"): ("true", "false"),
    ("theme", "pixel_art"): ("true", "false"),
    ("keyframe", "easing"): EASINGS,
}
_FILES = {"fonts": FONT_SUFFIXES, "sounds": (".wav", ".ogg", ".mp3", ".flac")}
_EASING = Suggestion("easing", "key", "", "The curve on the way to the next keyframe.")
_LAST_WORD = re.compile(r"""[^\s,()'"\[\]=]*$""")
_LAST_PIECE = re.compile(r"(?:([\w-]*)[^\s>,]*?(::)|([.#:]?))([\w-]*)$")
_EXPRESSION_KEYS = ("if", "for", "key", "bind")


class Choices(NamedTuple):
    """A suggestion replaces the text from `start` to `end`, between `before` and `after`."""

    start: int
    end: int
    suggestions: list[Suggestion]
    before: str = ""
    after: str = ""


def keys_of(role: Role, node: SyntaxNode | None, words: Vocabulary) -> list[Suggestion]:
    """The keys that a mapping may have."""
    if role == "widget":
        found = words.keys(text_of(node, "type"))
        return sorted(found, key=lambda each: each.label != "type")
    if role in STYLED:
        return STYLE_KEYS + [_EASING] * (role == "keyframe")
    if role == "tokens":
        return [each._replace(label=each.label[1:]) for each in words.tokens()]
    return [Suggestion(key, "keyword", "", doc) for key, doc in _FIXED_KEYS.get(role, {}).items()]


def complete(project: Project, path: str, offset: int) -> Choices:
    """The suggestions are not narrowed to what has been typed, since editors do that."""
    top = project.role(path)
    if top is None:
        return Choices(offset, offset, [])
    return _Completer(project, path, offset, top).choices()


class _Completer:
    def __init__(self, project: Project, path: str, offset: int, top: Role) -> None:
        self.project, self.path, self.offset = project, path, offset
        self.tree = project.file(path).tree
        self.cursor = self.tree.at(offset)
        self.role, self.owner_keys = owner_of(top, self.cursor.keys)
        self.surroundings = project.surroundings(path, offset)
        self.words = self.surroundings.vocabulary
        self.folder = os.path.dirname(path)  # noqa: PTH120

    def choices(self) -> Choices:
        cursor = self.cursor
        is_in_part = self.owner_keys == cursor.keys
        if cursor.role == "comment":
            return self._replacing("", [])
        if cursor.role == "key" or (cursor.may_be_key and is_in_part and self.role != "import"):
            return self._key() if is_in_part else self._replacing("", [])
        typed = self.tree.text[self.tree.line_start(self.offset) : self.offset]
        if self.role == "rule" and typed.endswith("::"):  # YAML takes the last for the key's own
            return self._selector(typed)
        choices = self._value()
        is_tight = typed.endswith(":") and cursor.node is None
        return choices._replace(before=" " * is_tight + choices.before)

    def _node(self, keys: Keys) -> SyntaxNode | None:
        try:
            return self.tree.node(keys)
        except KeyError:
            return None

    def _replacing(self, word: str, found: list[Suggestion]) -> Choices:
        """In JSON, what is not yet in quotes gets them."""
        node = self.cursor.node
        is_text = any(each.label not in ("true", "false") for each in found)
        quote = '"' * (self.tree.is_json and is_text and not (node and node.style))
        return Choices(self.offset - len(word), self.offset, found, quote, quote)

    # Keys.

    def _key(self) -> Choices:
        if self.role == "sheet":
            return self._selector(self.cursor.prefix)
        node, typed = self._node(self.owner_keys), self.cursor.node
        present = {each.name for each in node.entries if each.key is not typed} if node else set()
        found = [each for each in keys_of(self.role, node, self.words) if each.label not in present]
        choices = self._replacing(self.cursor.prefix, found)
        if typed and typed.style:
            return choices
        end = max(typed.end, self.offset) if typed else self.offset
        has_colon = self.tree.text[end : self.tree.line_end(end)].lstrip().startswith(":")
        return choices._replace(end=end, after=choices.after + ": " * (not has_colon))

    def _selector(self, typed: str) -> Choices:
        piece = _LAST_PIECE.search(typed[-200:])
        assert piece  # it matches the empty text
        type_name, word, mark = piece[1], piece[4], piece[2] or piece[3]
        if mark == "::":
            found = self.words.parts(type_name)
        elif mark == ":":
            found = suggestions([*STATES, "first-child", "last-child", "only-child", "root"])
        elif mark:
            found = self._classes() if mark == "." else self._mentioned("id")
        else:
            found = self.words.types()[:-1]  # a slot is no widget
        return self._replacing(word, found)

    # Values.

    def _value(self) -> Choices:
        prefix, role = self.cursor.prefix, self.role
        rest = self.cursor.keys[len(self.owner_keys) :]
        key = str(rest[0]) if rest else ""
        is_code = key in _EXPRESSION_KEYS or key.startswith("on_")
        is_bound = prefix.rfind("${") > prefix.rfind("}")
        word = _LAST_WORD.search(prefix[-1000:])[0]  # type: ignore[index]
        if word.startswith("$") and not word.startswith("${") and word != prefix:
            # It is only part of the value, so any token may fit. In prose, it is a dollar sign.
            is_style = role == "tokens" or key in PROPERTIES or prefix.endswith(f"={word}")
            return self._replacing(word, self._tokens() if is_style or is_bound else [])
        if role == "widget" and (is_code or is_bound):
            return self._expression()
        if role == "import" or (role == "theme" and not rest) or role in _FILES:
            word = prefix
        return self._replacing(word.rpartition("/")[2], self._values(key, word))

    def _values(self, key: str, word: str) -> list[Suggestion]:
        role, words = self.role, self.words
        if fixed := _FIXED_VALUES.get((role, key)):
            return suggestions(fixed)
        if role in ("import", "theme") and not key:
            stock = suggestions(STOCK_THEMES) if role == "theme" and "/" not in word else []
            return stock + words.files(self.folder, word, FILE_SUFFIXES)
        if role in _FILES:
            return words.files(self.folder, word, _FILES[role])
        if role == "tokens":
            return words.files(self.folder, word, ("",)) if "/" in word else self._tokens()
        if role == "widget":
            if key == "type":
                return words.types()
            if key == "class":
                return self._classes()
            if key in NEIGHBOURS:
                return self._mentioned("id")
            if key == "slot":
                return words.slots(text_of(self._node(self.owner_keys[:-2]), "type"))
        declared = words.declared(text_of(self._node(self.owner_keys), "type"), key)
        return words.values(declared, self.folder, word) if declared and role in STYLED else []

    def _expression(self) -> Choices:
        node, prefix = self.cursor.node, self.cursor.prefix
        start, found = self.surroundings.names_at(
            self.path, self.cursor.keys, node.value if node else "", len(prefix)
        )
        return self._replacing(prefix[start:], found)

    def _mentioned(self, kind: str) -> list[Suggestion]:
        """Apart from the one that is being typed."""
        names = (
            each.name
            for path, each in self.project.mentions_around(self.path, kind)
            if each.declares or kind == "class"
            if not (path == self.path and each.start <= self.offset <= each.end)
        )
        return suggestions(names, kind)

    def _classes(self) -> list[Suggestion]:
        typed = _LAST_PIECE.search(self.cursor.prefix[-200:])
        styled = [each for each in self.words.classes() if not typed or each.label != typed[4]]
        return list(dict.fromkeys([*self._mentioned("class"), *styled]))

    def _tokens(self) -> list[Suggestion]:
        """A theme that is being typed does not load, so its own are found in its text."""
        names = [each.label for each in self._mentioned("token")]
        return [
            self.words.token(name) for name in dict.fromkeys([*names, *self.words.theme.tokens])
        ]
