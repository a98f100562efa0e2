"""Blends screens over a pygame `Surface`, or over what an SDL `Renderer` has drawn."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import pygame

from grove_ui.hosts.cel import Cel
from grove_ui.scene.atlas import Patch
from grove_ui.ui import UI

_SDL_BLENDMODE_BLEND = 1


def _rects(patches: Sequence[Patch], x: int = 0, y: int = 0) -> list[pygame.Rect]:
    return [pygame.Rect(a + x, b + y, right - a, bottom - b) for a, b, right, bottom in patches]


def _pixels_under(
    target: Any, corner: tuple[int, int], patches: list[Patch]
) -> list[tuple[Patch, bytes]]:
    """The game's pixels in each patch, except where the game's own Surface is translucent."""
    surface = target if isinstance(target, pygame.Surface) else picture_of(target)
    found = []
    for patch, rect in zip(patches, _rects(patches, *corner), strict=True):
        if surface.get_rect().contains(rect):
            rows = pygame.image.tobytes(surface.subsurface(rect), "RGBA", True)
            if not (surface.get_flags() & pygame.SRCALPHA and rows[3::4].strip(b"\xff")):
                found.append((patch, rows))
    return found


class _CelView:
    """One screen's cel, as pygame sees it."""

    def __init__(self, ui: UI) -> None:
        self.cel = Cel(ui)
        self._pixels: object = None  # those that `_surface` views
        self._placed_for: object = None
        self._blits: list[tuple[pygame.Surface, pygame.Rect, pygame.Rect]] = []
        self._texture: Any = None

    def blend(
        self, target: Any, corner: tuple[int, int], size: tuple[int, int]
    ) -> list[pygame.Rect]:
        """Returns where on the target it painted."""
        cel = self.cel
        changed = cel.update(size, partial(_pixels_under, target, corner))
        if not cel.painted:
            self._texture = None
            return []
        if cel.pixels is not self._pixels:
            self._pixels, self._placed_for, self._texture = cel.pixels, None, None
            self._surface = pygame.image.frombuffer(
                cel.pixels.data, cel.pixels.shape[1::-1], "BGRA"
            )
        if self._placed_for != (cel.painted, corner):
            self._placed_for = cel.painted, corner
            places = zip(_rects(cel.painted, *corner), _rects(cel.painted), strict=True)
            self._blits = [(self._surface, place, area) for place, area in places]
        if isinstance(target, pygame.Surface):
            self._texture = None
            return target.blits(self._blits) or []
        self._upload(target, changed)
        for _, place, area in self._blits:
            self._texture.draw(area, place)
        return [place.copy() for _, place, _ in self._blits]

    def _upload(self, renderer: Any, changed: Sequence[Patch]) -> None:
        if self._texture is None or self._texture.renderer is not renderer:
            from pygame._sdl2.video import Texture

            self._texture = Texture(renderer, self.cel.size, streaming=True)
            self._texture.blend_mode = _SDL_BLENDMODE_BLEND
            changed = [(0, 0, *self.cel.size)]
        for area in _rects(changed):
            self._texture.update(self._surface.subsurface(area), area)


class Blender:
    def __init__(self) -> None:
        self._views: dict[UI, _CelView] = {}
        self._painted: list[pygame.Rect] = []

    def blend(
        self, shown: list[UI], target: Any, corner: tuple[int, int], size: tuple[int, int]
    ) -> list[pygame.Rect]:
        """Returns what it painted, and what it painted only last time."""
        if list(self._views) != shown:
            self._views = {ui: self._views.get(ui) or _CelView(ui) for ui in shown}
        before, self._painted = self._painted, []
        for view in self._views.values():
            self._painted += view.blend(target, corner, size)
        gone = [] if before == self._painted else [r for r in before if r not in self._painted]
        return [*map(pygame.Rect, self._painted), *gone]


def picture_of(renderer: Any) -> pygame.Surface:
    """What a `Renderer` has drawn, in the units that it draws in."""
    logical, scale, viewport = renderer.logical_size, renderer.scale, renderer.get_viewport()
    if scale == (1, 1):
        picture: pygame.Surface = renderer.to_surface()
        return picture
    try:  # `to_surface` would overrun its memory under any other scale
        renderer.scale = 1, 1
        picture = renderer.to_surface()
    finally:
        renderer.scale = scale
        if any(logical):
            renderer.logical_size = logical
    return pygame.transform.scale(picture, viewport.size)
