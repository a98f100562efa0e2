"""Tessellates in one go all the paths of a UI that have changed."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import TYPE_CHECKING

from grove_ui.core.sharpening import Sharpener
from grove_ui.core.tree import Element
from grove_ui.scene.geometry_upkeep import collect_geometry
from grove_ui.scene.scene import QUAD
from grove_ui.scene.tessellation import Figure, tessellate

if TYPE_CHECKING:
    from grove_ui.core.tree import Tree

ALL_POINTS = 5_000_000  # of the paths of one UI
MOST_REFUSALS = 8  # in one pass, since it takes long to find that a path is over a limit
_NO_FIGURE = b"", b"", b"", b""


class PaintedPath(Element):
    """An element whose content is one figure."""

    painter: PathPainter
    admitted = 0  # points
    detail = 1.0  # its zoom to a power of two, which is near enough to flatten curves for
    figure: Figure = _NO_FIGURE
    quad_bytes = 0  # of the figure's quads, which are the last of its node's
    unpainted: bytes | None = None  # new quads, until it is painted
    refusal: str | None = None  # why the figure is not drawn

    def new_figure(self) -> Figure:
        raise NotImplementedError

    def take_edit(self, points: bytes = b"") -> bool:
        """Its `points` were edited in place, and are now these if that is known.

        Hundreds of arrays may be in every frame, so if only its `figure` is affected, this makes
        the new one and returns True, for the caller to `redraw` it.
        """
        raise NotImplementedError

    def mounted(self) -> None:
        self.painter = self.tree.service(PathPainter)
        self.tree.service(Sharpener).follow(self)
        super().mounted()

    def request_figure(self) -> None:
        self.tree.to_paint[self] = self.painter.due[self] = None

    def zoomed(self) -> None:
        if self.detail != (detail := 2.0 ** round(math.log2(self.zoom))):
            self.detail = detail
            self.request_figure()

    def unmounted(self) -> None:
        super().unmounted()
        self.painter.admit(self, 0)
        self.detail = 1.0
        self.figure, self.quad_bytes, self.unpainted, self.refusal = _NO_FIGURE, 0, None, None

    def content_quads(self) -> bytes:
        if self.painter.due:
            self.painter.prepare()
        quads, self.unpainted = self.unpainted, None
        if self.refusal:
            raise ValueError(self.refusal)
        if quads is None:  # only the scene's stay right when geometry is moved
            drawn = self.tree.scene.quads[self.scene_index]
            return drawn[len(drawn) - self.quad_bytes :]
        self.quad_bytes = len(quads)
        return quads


class PathPainter:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self.due: dict[PaintedPath, None] = {}  # those that may have a new figure
        self._points = self._refusals = 0
        tree.hooks.settled.add(self._tidy)

    def _tidy(self) -> None:
        self._refusals = 0
        collect_geometry(self._tree.scene.store)

    def admit(self, element: PaintedPath, points: int) -> None:
        """Count an element's points, before any work is done on them. Raises ValueError."""
        self._points, element.admitted = self._points - element.admitted, 0
        if self._points + points > ALL_POINTS:
            raise ValueError(f"all the paths together are over the limit of {ALL_POINTS:,} points")
        self._points, element.admitted = self._points + points, points

    def prepare(self) -> None:
        """Make the quads of all that are due, for the pass that is painting them."""
        due, self.due, changed = self.due, {}, []
        for element in due:
            if element.appearance is not None and (new := element.new_figure()) != element.figure:
                element.figure = new
                changed.append(element)
        for element, quads in self._tessellated(changed):
            element.unpainted, element.refusal = quads, None

    def redraw(self, elements: Sequence[PaintedPath]) -> None:
        """Show their new figures at once, with no pass."""
        draw, self._tree.moved = self._tree.scene.draw, True
        for element, quads in self._tessellated(elements):
            if element.refusal or element.unpainted is not None or element.box is None:
                element.unpainted, element.refusal = quads, None
                element.request_paint()
            else:
                element.quad_bytes = len(quads)
                draw(element.scene_index, element.box + quads)

    def _tessellated(self, elements: Sequence[PaintedPath]) -> Iterator[tuple[PaintedPath, bytes]]:
        """Leaves out those that are over a limit, which it has painted again to report that."""
        try:
            if self._refusals >= MOST_REFUSALS:
                raise ValueError(f"it is left out, since {MOST_REFUSALS} paths are over a limit")
            quads, ends = tessellate(self._tree.scene.store, [each.figure for each in elements])
        except ValueError as error:
            # The limits are for each path, and so is the blame.
            if (half := len(elements) // 2) and self._refusals < MOST_REFUSALS:
                return chain(self._tessellated(elements[:half]), self._tessellated(elements[half:]))
            self._refusals += 1
            for element in elements:
                element.refusal, element.quad_bytes = str(error), 0
                element.request_paint()
            return iter(())
        joined, cuts = quads.tobytes(), pairwise([0, *(ends * QUAD.size).tolist()])
        return zip(elements, [joined[start:end] for start, end in cuts], strict=True)
