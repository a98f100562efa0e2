"""Turns the style properties that a control paints with into what the scene takes."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from grove_ui import limits
from grove_ui.bounded import BoundedDict
from grove_ui.core.tree import Element, Tree
from grove_ui.scene.boxes import box_quads, follows_size, ink_cells, node_style
from grove_ui.scene.scene import NodeStyle
from grove_ui.style.gradients import GradientColor
from grove_ui.style.properties import INHERITED, expand

if TYPE_CHECKING:
    from grove_ui.scene.stencils import Stencils

_MOST_REMEMBERED = 4096
_LONGEST_KEPT = 200  # characters


class Paint(NamedTuple):
    values: Mapping[str, Any]
    node: NodeStyle
    box: bytes
    is_fitted: bool  # so that `node` and `box` will not do
    source: object  # the values that it inherits, kept alive so that their id is not reused


class Paints:
    """One UI's cache. The text engine is only imported once a control paints text."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._known: dict[Any, Paint] = BoundedDict(_MOST_REMEMBERED)
        self._paragraphs: dict[Any, Any] = BoundedDict(_MOST_REMEMBERED)
        self.stencils: Stencils | None = None
        tree.hooks.new_theme.add(self._known.clear)

    def find(self, element: Element, style: Mapping[str, Any]) -> Paint:
        """Some style properties, over those that a child of the element would inherit."""
        tree, own, folder = self._tree, element.computed, folder_of(element)
        key = id(own), repr(style), folder, tree.scene.store.generation
        paint = self._known.get(key)
        if paint is None:
            values = {name: own[name] for name in INHERITED.intersection(own)}
            for name, raw in style.items():
                try:
                    values.update(expand(name, raw, tree.tokens, folder))
                except ValueError as error:
                    raise ValueError(f"{name}: {error}") from None
            values = (element.for_children or tree.root_style).finish(values)
            box = box_quads(values, tree.resources, tree.assets)
            is_fitted = follows_size(values) or type(values.get("color")) is GradientColor
            paint = self._known[key] = Paint(values, node_style(values), box, is_fitted, own)
        return paint

    def fitted(self, paint: Paint, size: tuple[float, float]) -> tuple[NodeStyle, bytes]:
        """The row and the quads of a paint that `is_fitted`, for a box of this size."""
        values, tree = paint.values, self._tree
        box = box_quads(values, tree.resources, tree.assets, size)
        if type(color := values.get("color")) is GradientColor:
            values = {**values, "color": ink_cells(tree.scene.store, color, size)}
        return node_style(values, size), box

    def text_look(self, element: Element, style: Mapping[str, Any]) -> Any:
        from grove_ui.primitives.text_look import look_of, text_look

        return (
            look_of(self._tree, self.find(element, style).values) if style else text_look(element)
        )

    def paragraph(self, element: Element, text: str, style: Mapping[str, Any]) -> tuple[Any, Any]:
        """A text's look, and the text shaped in it."""
        from grove_ui.text import Paragraph

        if len(text) > limits.RICH_TEXT_LENGTH:
            raise ValueError(f"painted text is limited to {limits.RICH_TEXT_LENGTH:,} characters")
        look = self.text_look(element, style)
        key = look, text, self._tree.scene.store.generation
        paragraph = self._paragraphs.get(key)
        if paragraph is None:
            with look.font.meter:
                paragraph = Paragraph(text, look.font, look.flow)
            if len(text) <= _LONGEST_KEPT:
                self._paragraphs[key] = paragraph
        return look, paragraph


def folder_of(element: Element) -> str:
    """A control's files lie beside its look or, if it has none, beside the layout."""
    return element.layer(element.look.layer + 1 if element.look else 0)[0].folder
