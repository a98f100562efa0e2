"""The page on the canvas: where it is, how large it shows, and the picture that it is drawn to."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grove_ui import limits
from grove_ui.core import theming
from grove_ui.core.geometry import Rect
from grove_ui.input.later import Countdown
from grove_ui.render.targets import TextureTarget

if TYPE_CHECKING:
    from collections.abc import Sequence

    from grove_ui.inspector.design.rectangles import Point
    from grove_ui.inspector.preview import Preview
    from grove_ui.inspector.shared_window import SharedWindow
    from grove_ui.inspector.workbench import Workbench
    from grove_ui.render.backend import Backend
    from grove_ui.scene.atlas import Patch

ZOOMS = (0.1, 0.25, 0.33, 0.5, 0.67, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0)
_EDGE, _EDGE_SPEED = 24, 700  # a drag this near an edge pans, at up to so many pixels a second
_MAT = 28  # around the page when it is fitted
_LONGEST_SIDE = 4096  # of the picture, in pixels; beyond that the picture itself is magnified
_REST = 0.15  # seconds after the last step of a zoom until the page is drawn sharp


class _PageTarget(TextureTarget):
    """Counts its texture's changes, so that the canvas is not drawn again for nothing."""

    def finish(self, backend: Backend, changed: Sequence[Patch]) -> None:
        if self.texture and changed:
            self.texture.version += 1


class Artboard:
    """Points of the canvas are in the panel's units from its top left, and the page has its own."""

    def __init__(self, bench: Workbench, window: SharedWindow, preview: Preview) -> None:
        self._bench, self._window, self._preview = bench, window, preview
        self.own_size = window.size
        self.target = _PageTarget()
        self.zoom = 1.0
        self.corner: Point = (0.0, 0.0)  # of the page, on the canvas
        self.is_fitted = True  # until the user pans or zooms
        self._view = Rect(0, 0, 0, 0)  # the canvas, in the panel
        self._sharpening = Countdown()
        self._settings: object = None

    @property
    def size(self) -> Point:
        """Of the page, in its own units."""
        width, height = self._preview.size or self.own_size
        scale = self._preview.scale or 1.0
        return max(1, width / scale), max(1, height / scale)

    @property
    def factor(self) -> float:
        """The canvas's units to one of the page's."""
        return self.zoom * (self._preview.scale or 1.0)

    @property
    def visible(self) -> Rect:
        """The part of the page's plane that the canvas shows."""
        width, height = (side / self.factor for side in self._view[2:])
        return Rect(*self.on_page(self._view[:2]), width, height)

    def on_page(self, point: Point) -> Point:
        """From a point of the panel."""
        x, y = (point[axis] - self._view[axis] - self.corner[axis] for axis in (0, 1))
        return x / self.factor, y / self.factor

    def on_canvas(self, box: Rect) -> Rect:
        x, y, width, height = (length * self.factor for length in box)
        return Rect(x + self.corner[0], y + self.corner[1], width, height)

    def pan(self, dx: float, dy: float) -> None:
        self.is_fitted = False
        self.corner = self.corner[0] + dx, self.corner[1] + dy

    def pan_toward(self, point: Point, seconds: float) -> bool:
        """Bring in the page beyond any edge that a point of the panel is near. True if it moved."""
        steps = []
        for axis in (0, 1):
            length, at = self._view[axis + 2], point[axis] - self._view[axis]
            start = self.corner[axis]
            end = start + self.size[axis] * self.factor
            before, after = (
                min(1.0, max(0.0, 1 - distance / _EDGE)) * _EDGE_SPEED * seconds
                for distance in (at, length - at)
            )
            step = min(before, _MAT - start) if before else min(after, end + _MAT - length)
            steps.append(step * (1 if before else -1) if step > 0.01 else 0.0)
        if any(steps):
            self.pan(*steps)
        return any(steps)

    def zoom_to(self, zoom: float, about: Point | None = None) -> None:
        """Keep a point of the panel, or else the middle of the canvas, over the same place."""
        view = self._view
        about = about or (view.x + view.width / 2, view.y + view.height / 2)
        x, y = self.on_page(about)
        self.zoom, self.is_fitted = min(max(zoom, ZOOMS[0]), ZOOMS[-1]), False
        self.corner = about[0] - view.x - x * self.factor, about[1] - view.y - y * self.factor
        self._put_off_sharpening()

    def step_zoom(self, direction: int) -> None:
        further = [zoom for zoom in ZOOMS[::direction] if (zoom - self.zoom) * direction > 0.01]
        self.zoom_to(further[0] if further else self.zoom)

    def frame(self, box: Rect, most: float = 2.0) -> None:
        """Show all of a part of the page, in the middle."""
        view, scale = self._view, self._preview.scale or 1.0
        fits = ((view[side] - 2 * _MAT) / max(1, box[side] * scale) for side in (2, 3))
        self.zoom, self.is_fitted = max(0.01, min(most, *fits)), False
        x, y = ((view[n + 2] - (2 * box[n] + box[n + 2]) * self.factor) / 2 for n in (0, 1))
        self.corner = x, y

    def _put_off_sharpening(self) -> None:
        """A new scale means new glyphs and a new layout, which is too slow for each step."""
        self._sharpening.start(self._bench.ui.tree, _REST, self._sharpening.stop)

    def arrange(self, view: Rect) -> None:
        """Size the page, and place it in a canvas that lies here in the panel."""
        bench, unit, size = self._bench, self._bench.panel.scale, self.size
        settings = size, self._preview.scale
        if view.width and view != self._view and self._view.width:
            self._put_off_sharpening()  # a divider or the window's edge is being dragged
        self._view = view if view.width else self._view
        if self.is_fitted or settings != self._settings:
            self.frame(Rect(0, 0, *size), most=1.0)
            self.is_fitted, self._settings = True, settings
        density = self.factor * unit
        sharp = min(density, limits.SCALE, _LONGEST_SIDE / max(size))
        is_waiting = self._sharpening.is_started and size == bench.ui.size
        theming.resize(bench.ui.tree, size, bench.ui.scale if is_waiting else sharp)
        view = self._view
        x, y = (round((view[axis] + self.corner[axis]) * unit) for axis in (0, 1))
        corner = x / unit - view.x, y / unit - view.y  # on whole pixels, or the picture would blur
        width, height = (max(1, round(side * density)) for side in size)
        self._window.page, self._window.page_scale = Rect(x, y, width, height), density
        background = bench.ui.tree.theme.tokens.color("background")
        if background != self.target.background:
            self.target.background, self.target.holds = background, None
        bench.show(artboard=[*corner, width / unit, height / unit])
        bench.show(zoom=round(self.zoom * 100), page_size="{:.0f} × {:.0f}".format(*size))
