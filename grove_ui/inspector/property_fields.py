"""The rows of the Properties pane: what is written, what holds anyway, and the editor for each."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from grove_ui.document.spelling import typed_form
from grove_ui.document.wording import as_text
from grove_ui.inspector import field_editors as editors
from grove_ui.inspector import nine_slices
from grove_ui.inspector.box_model import box_model
from grove_ui.inspector.captions import MASK, style_text
from grove_ui.inspector.edit_targets import RuleTarget, WidgetTarget
from grove_ui.inspector.field_sheet import FieldRow, FieldSheet, swatch_in
from grove_ui.inspector.origins import Explanation, WrittenMapping
from grove_ui.style.properties import DEFAULTS, LONGHANDS, PROPERTIES, SIDES
from grove_ui.style.types import hex_color
from grove_ui.templates.keywords import KEYWORDS
from grove_ui.templates.literals import may_hold

if TYPE_CHECKING:
    from grove_ui.core.tree import Element
    from grove_ui.inspector.workbench import Workbench
    from grove_ui.style.kinds import Property
    from grove_ui.templates.model import WidgetType

RINGS = {
    "margin": [f"margin_{side}" for side in SIDES],
    "border_width": [f"border_{side}_width" for side in SIDES],
    "padding": [f"padding_{side}" for side in SIDES],
}
RING_OF = {side: ring for ring, sides in RINGS.items() for side in sides}
_EXAMPLES = {"if": "always", "for": "item in items", "bind": "player.name"}


class PropertyFields:
    """For one target, until the next reload. `element` is None while the widget does not show."""

    def __init__(
        self,
        sheet: FieldSheet,
        bench: Workbench,
        type: WidgetType,
        target: RuleTarget | WidgetTarget,
        element: Element | None,
        causes: dict[str, Explanation],
    ) -> None:
        self._sheet, self._target, self._causes = sheet, target, causes
        self._tokens = bench.ui.tree.tokens
        self._element = element
        self.type = type
        self.lock = bench.files.why_locked(target.source)
        self.style = {**element.layout_defaults, **element.computed} if element else {}
        self.parent_style = element.parent.computed if element and element.parent else {}
        self.as_text: str | None = None  # a property that gets a text field in place of its editor

    def box(self) -> dict[str, Any]:
        size = box_model(self._element).content if self._element else ()
        box: dict[str, Any] = {"content": " × ".join(f"{length:.0f}" for length in size)}
        for ring, names in RINGS.items():
            box[ring] = [row._replace(key=f"box {row.name}") for row in self.rows(names)]
            holder = self._target.holders(ring)[-1]
            parts = (holder and editors.sides_of(holder.data[ring])) or [None] * 4
            for at, (row, part) in enumerate(zip(box[ring], parts, strict=True)):
                computed = style_text(row.name, self.style.get(row.name, DEFAULTS[row.name]))
                if not row.is_set and part is not None:
                    row = row._replace(text=str(part), is_set=True)
                box[ring][at] = row._replace(hint=computed)
        return box

    def declared(self, name: str) -> Property | None:
        return self.type.props.get(name) or PROPERTIES.get(name)

    @property
    def background(self) -> Any:
        """As it is written, if that is alike for all the selected widgets."""
        raws = [each and each.data["background"] for each in self._target.holders("background")]
        return raws[0] if raws.count(raws[0]) == len(raws) else None

    def rows(self, names: list[str]) -> list[FieldRow]:
        rows = []
        for row in map(self._row, names):
            rows.append(row)
            if row.name == "background":
                rows += self._nine_slice_rows()
        return rows

    def _nine_slice_rows(self) -> Iterator[FieldRow]:
        written = nine_slices.as_mapping(self.background)
        for name, field in nine_slices.FIELDS.items() if written else ():
            text = typed_form(written[field.key]) if field.key in written else ""
            yield FieldRow(
                self._sheet, name, name, field.editor, text, field.default, field.help,
                is_set=bool(text), is_locked=bool(self.lock), options=field.options,
                swatch=swatch_in(self._tokens, text or field.default), numbers=field.numbers,
            )  # fmt: skip

    def _row(self, name: str) -> FieldRow:
        declared, holders = self.declared(name), self._target.holders(name)
        takes_text = declared is None or declared.kind.takes_text
        takes_list = name == "class" or name.startswith("on_")
        takes_list |= declared is not None and may_hold(declared.kind.schema, [])
        texts = [_text(each, name, takes_text, takes_list) if each else "" for each in holders]
        is_mixed = len(set(texts)) > 1
        row = FieldRow(
            self._sheet, name, name, text="" if is_mixed else texts[0], is_set=any(holders),
            is_locked=bool(self.lock), takes_text=takes_text, takes_list=takes_list,
        )  # fmt: skip
        if declared is None:
            help = KEYWORDS.get(name, "An action, an assignment, or a list of those.")
            return row._replace(hint="mixed" if is_mixed else _EXAMPLES.get(name, ""), help=help)
        if (
            name == "value"
            and self._element
            and getattr(self._element.behaviour, "is_secret", False)
        ):
            return row._replace(text=MASK * row.is_set, is_locked=True)
        row = row._replace(help=declared.doc, can_bind=self._target.is_on_widgets)
        if name not in self.type.props:
            row = self._with_cascade(row, holders[-1])
        else:
            row = row._replace(
                hint=_default_text(declared), swatch=swatch_in(self._tokens, row.text)
            )
        return self._with_editor(row._replace(hint="mixed") if is_mixed else row, declared)

    def _with_cascade(self, row: FieldRow, holder: WrittenMapping | None) -> FieldRow:
        """Adds what the widget now has, and where that comes from."""
        longhands = PROPERTIES[row.name].longhands
        causes: list[Explanation | None] = [self._causes.get(each) for each in longhands]
        values = {each: self.style.get(each, DEFAULTS[each]) for each in longhands}
        cause = next(filter(None, causes), None)
        hint = _computed_text(row.name, values)
        is_own = any(each and each.layer.block == holder for each in causes)
        if cause and not is_own:
            place = cause.layer.title + " (inherited)" * bool(cause.layer.ancestor)
            verb = "Overridden by" if holder else "Now from"
            row = row._replace(help=f"{row.help}\n{verb} {place}.", is_beaten=bool(holder))
            if cause.name == row.name and isinstance(raw := cause.layer.values[cause.name], str):
                hint = hint if "${" in raw else raw
        colors = (value for key, value in values.items() if editors.is_color(LONGHANDS[key]))
        color = next(colors, None)
        swatch = hex_color(color) if type(color) is tuple else ""  # and not a gradient
        return row._replace(hint=hint, swatch=swatch_in(self._tokens, row.text) or swatch)

    def _with_editor(self, row: FieldRow, declared: Property) -> FieldRow:
        words = editors.keywords(declared)
        if row.name == self.as_text or "${" in row.text:
            return row
        if editors.is_switch(declared):
            return row._replace(editor="switch")
        if editors.is_color(declared):
            return row._replace(editor="color")
        if not words or row.text not in ("", *words):
            return row._replace(numbers=editors.number_range(declared))
        rows = (
            each.get("flex_direction", "").startswith("row") or each.get("display") == "grid"
            for each in (self.style, self.parent_style)
        )
        segments = editors.segments(declared, *rows)
        if segments and row.text in ("", *(each.value for each in segments)):
            return row._replace(editor="segments", options=tuple(segments))
        return row._replace(editor="choice", options=tuple(words))


def _text(holder: WrittenMapping, name: str, takes_text: bool, takes_list: bool) -> str:
    raw = as_text(holder.source, holder.data, name) if takes_text else holder.data[name]
    try:
        return typed_form(raw, takes_text, takes_list)
    except (TypeError, ValueError):  # an object of the program's, in a layout that Python made
        return type(raw).__name__


def _default_text(declared: Property) -> str:
    default = declared.default
    if isinstance(default, float):
        return f"{default:g}"
    return typed_form(default) if default != "" and isinstance(default, str | int) else ""


def _computed_text(name: str, values: dict[str, Any]) -> str:
    texts = [style_text(*pair) for pair in values.items() if pair[1] is not None or name == pair[0]]
    texts = ["none" if text == "#00000000" else text for text in texts]
    if name in RINGS or name == "border_radius":
        return " ".join(editors.shortest(texts)) if len(texts) == 4 else ""
    return " ".join(dict.fromkeys(texts))
