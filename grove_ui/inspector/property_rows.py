"""The rows of the Styles and Computed pages, and what typing in one of them changes."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from grove_ui.core.tree import Element
from grove_ui.document.drafts import EditError
from grove_ui.document.spelling import typed_form, value_of
from grove_ui.document.wording import as_text
from grove_ui.inspector.captions import MASK, Secrets, label_of, style_text
from grove_ui.inspector.origins import DeclarationBlock, Explanation, Origins, WrittenMapping
from grove_ui.style.gradients import GradientColor
from grove_ui.style.properties import DEFAULTS, PROPERTIES, expand
from grove_ui.style.types import hex_color
from grove_ui.templates.literals import may_hold

if TYPE_CHECKING:
    from grove_ui.document.workspace import Workspace
    from grove_ui.style.kinds import Kind
    from grove_ui.ui import UI

_EXPRESSIONS = ("id", "class", "if", "for", "key", "bind", "part", "slot")
# Clearer as they were written than as they were parsed.
_INTRICATE = (
    *("background_image", "background_size", "background_position", "background_repeat"),
    *("shader", "transition", "animation", "enter", "exit"),
)


class PropertyRow(NamedTuple):
    name: str
    text: str
    swatch: str = ""  # the colour that it comes to
    note: str = ""  # what a token or a binding comes to
    place: str = ""
    is_locked: bool = False
    is_beaten: bool = False


class PropertySection(NamedTuple):
    key: tuple[Any, ...]  # which stays as other sections come and go
    number: int
    title: str
    place: str
    path: str
    rows: list[PropertyRow]
    is_locked: bool
    inherited_from: str  # only on the first section from each ancestor


class Properties:
    """What is set on one widget, as of the last `read`."""

    def __init__(self, ui: UI, files: Workspace, secrets: Secrets) -> None:
        self._ui = ui
        self._files = files
        self._secrets = secrets
        self.origins = Origins(ui.tree)
        self._element = ui.tree.root
        self._layers: list[DeclarationBlock] = []
        self._causes: dict[str, Explanation] = {}

    def read(self, element: Element) -> None:
        self._element = element
        self._layers, self._causes = self.origins.of(element)

    def sections(self) -> list[PropertySection]:
        found, ancestor = [], None
        for index, layer in enumerate(self._layers):
            block, is_new = layer.block, layer.ancestor is not ancestor
            ancestor = layer.ancestor
            is_locked = block is None or bool(self._files.why_locked(block.source))
            rows = [self._written_row(layer, name, is_locked) for name in layer.values]
            path = block.source.name if block else ""
            heir = label_of(ancestor) if ancestor and is_new else ""
            key = layer.title if layer.depth is None else layer.depth, path, id(ancestor)
            place = _place(block)
            found.append(
                PropertySection(key, index, layer.title, place, path, rows, is_locked, heir)
            )
        return found

    def computed(self, with_defaults: bool) -> list[PropertyRow]:
        element, rows = self._element, []
        values = {
            **(DEFAULTS if with_defaults else {}),
            **element.layout_defaults,
            **element.computed,
        }
        is_locked = bool(self._files.why_locked(element.template.source))
        for name in sorted(values.keys() & PROPERTIES.keys()):
            cause, text = self._causes.get(name), style_text(name, values[name])
            place = "default"
            if name in (element.animated or ()):
                place = "animated"
            elif cause is not None:
                place = _place(cause.layer.block, cause.name) or "Python"
                if (name in _INTRICATE and values[name]) or type(values[name]) is GradientColor:
                    text = self._written_row(cause.layer, cause.name, True).text
            swatch = text if name.endswith("color") and text.startswith("#") else ""
            rows.append(
                PropertyRow(name, text, swatch, "", place, is_locked and not self._block_of(name))
            )
        return rows

    def write(self, name: str, typed: str, section: int | None = None) -> Path:
        """Set a property in one section or else, if that can be, where it now comes from."""
        element = self._element
        block: WrittenMapping | None
        if section is None:
            block = self._block_of(name) or WrittenMapping(
                element.template.source, element.template.node
            )
        elif (block := self._layers[section].block) is None:
            raise EditError("this was set by the program, and is in no file")
        is_text = self._is_text(name)
        if not (is_text or typed.strip()):
            raise EditError(f"{name} needs a value; null leaves it unset")
        try:
            value = value_of(typed, is_text, self._takes_list(name))
        except ValueError as error:
            raise EditError(str(error)) from None
        with self._files.step(f"Set {name}") as step:
            step.draft(block.source).set((*block.keys, name), value)
        return Path(block.source.name)

    def _block_of(self, name: str) -> WrittenMapping | None:
        """Where this widget gets a property, if that is neither inherited nor locked."""
        longhand = PROPERTIES[name].longhands[0] if name in PROPERTIES else None
        cause = self._causes.get(longhand or "")
        if cause is None or cause.layer.ancestor or cause.layer.block is None:
            return None
        return None if self._files.why_locked(cause.layer.block.source) else cause.layer.block

    def _is_text(self, name: str) -> bool:
        return name in _EXPRESSIONS or any(kind.takes_text for kind in self._kinds(name))

    def _takes_list(self, name: str) -> bool:
        return name == "class" or any(may_hold(kind.schema, []) for kind in self._kinds(name))

    def _kinds(self, name: str) -> list[Kind]:
        return [routes[name].kind for routes in self._element.resolved.routes if name in routes]

    def _written_row(self, layer: DeclarationBlock, name: str, is_locked: bool) -> PropertyRow:
        raw, element, is_text = layer.values[name], self._element, self._is_text(name)
        if name == "value" and getattr(element.behaviour, "is_secret", False):
            return PropertyRow(name, MASK, is_locked=True)
        if is_text and layer.block is not None:
            raw = as_text(layer.block.source, layer.block.data, name)
        try:
            text = typed_form(raw, is_text, self._takes_list(name))
        except (TypeError, ValueError):  # an object of the program's
            text, is_locked = self._secrets.brief(raw), True
        place, is_bound = _place(layer.block, name), "${" in text
        is_prop = layer.depth is not None and name in element.resolved.routes[0]
        if name not in PROPERTIES or (is_prop and not layer.ancestor):
            shown = "value" if name == "bind" else name
            has_note = (is_bound or name == "bind") and shown in element.resolved.routes[0]
            note = (
                self._secrets.brief(element.resolved.routes[0][shown].read(element))
                if has_note
                else ""
            )
            return PropertyRow(name, text, "", note, place, is_locked)
        longhands = PROPERTIES[name].longhands
        is_beaten = all(self._causes.get(each) != (layer, name) for each in longhands)
        if is_bound:
            raw = ((layer.ancestor or element).inline or {}).get(name, [None])[0]
        values = self._expanded(name, raw)
        colors = (v for n, v in values.items() if n.endswith("color") and isinstance(v, tuple))
        swatch = next((hex_color(color) for color in colors if len(color) == 4 and color[3]), "")
        texts = list(dict.fromkeys(style_text(*pair) for pair in values.items()))
        note = texts[0] if "$" in text and len(texts) == 1 and not swatch else ""
        return PropertyRow(name, text, swatch, note, place, is_locked, is_beaten)

    def _expanded(self, name: str, raw: Any) -> dict[str, Any]:
        try:
            return dict(expand(name, raw, self._ui.tree.tokens))
        except ValueError:
            return {}


def _place(block: WrittenMapping | None, name: str | None = None) -> str:
    if block is None or not block.source.content:
        return ""
    position = block.position(name)
    return f"{Path(position.path).name}:{position.line}"
