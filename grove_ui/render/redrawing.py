"""Draws again only what has changed, into a target that keeps its picture."""

from collections.abc import Sequence

import numpy as np

from grove_ui.render.scene_painter import ScenePainter
from grove_ui.render.targets import TextureTarget
from grove_ui.scene.atlas import Patch
from grove_ui.scene.damage import Damage, patches
from grove_ui.scene.edges import Edges, areas, has_area, overlap, united
from grove_ui.scene.scene import Nodes
from grove_ui.scene.shifts import Shift

# What things cost a software renderer, in units of one pixel drawn, as measured on llvmpipe.
COPIED_PIXEL = 0.4  # wiped within a patch, or blended from a texture
_QUAD = 70
_PATCH = 2500
_TRACKING, _TRACKED_NODE = 70_000, 300  # the first includes copying the picture out
_SHIFTING, _SHIFTED_PIXEL = 40_000, 0.12
_CARRIED_PIXEL = 3  # within the bounds of a node that moves, which is most often text

_MOST_SPOILT = 0.7  # the share of what is shifted that may have to be drawn after all


class Redrawer:
    """For one target."""

    def __init__(self, painter: ScenePainter) -> None:
        self._painter, self._damage = painter, Damage(painter.scene, painter.pictures)
        self._painted: list[Patch] | None = None
        self._stale_updates = 0
        self.saving: float | None = None  # of the last draw over a plain one, if it drew anything

    @property
    def painted(self) -> list[Patch]:
        """Outside these, the picture is only background."""
        if self._painted is None:
            self._painted = patches(self._damage.bounds, self._painter.size)
        return self._painted

    def draw(
        self,
        target: TextureTarget,
        stale: Nodes,
        damage: Sequence[Patch],
        like_window: bool = False,
    ) -> list[Patch]:
        """Returns the rectangles that may have changed."""
        painter, size = self._painter, self._painter.size
        surface = target.surface(*size, like_window)
        holds = self._damage, painter.epoch, tuple(target.background)
        with np.errstate(all="ignore"):  # absurd scales overflow, and are then not drawn
            edges = self._damage.take(stale)
        missed = painter.stale_updates - self._stale_updates - (len(stale) > 0)
        is_known = edges is not None and target.holds == holds and not missed
        self._stale_updates = painter.stale_updates
        shift = None
        if edges is None or not is_known:
            changed = drawn = [(0, 0, *size)]
        elif not (edges.size or damage):
            changed = drawn = []
        elif not damage and (found := self._shift()):
            shift, drawn = found
            changed = [shift.area, *drawn]
        else:
            edges = np.hstack((edges, np.reshape(damage, (-1, 4)).T))
            drawn = _trimmed(changed := patches(edges, size), edges)
        is_whole = False
        if changed and len(readers := painter.readers):
            changed, is_whole = self._with_readers(changed, readers)
            drawn = changed if is_whole else drawn
        target.holds, self.saving = None, None
        if changed:
            self._painted = None
            with painter.backend.state.elsewhere():
                if shift:
                    target.shift(shift.area, shift.x, shift.y)
                surface.bind()
                to_draw = [(0, 0, *size)] if is_whole else drawn
                saving = self._draw(to_draw, target.background, like_window)
                self.saving = saving - _cost_of(shift) if shift else saving
                target.finish(painter.backend, changed if shift else drawn)
        target.holds = holds
        return changed

    def _shift(self) -> tuple[Shift, list[Patch]] | None:
        """What to copy, and what is then left to draw; unless that would save little."""
        painter = self._painter
        if painter.is_positional or len(painter.readers) or not painter.backend.is_software:
            return None
        with np.errstate(all="ignore"):
            shift = self._damage.shift()
        if shift is None or shift.carried * _CARRIED_PIXEL < _cost_of(shift):
            return None
        rest = _trimmed(patches(shift.damage, painter.size), shift.damage)
        area = np.array(shift.area)[:, None]
        spoilt = overlap(np.reshape(rest, (-1, 4)).T, area)
        is_spoilt = areas(spoilt[:, has_area(spoilt)]).sum() > _MOST_SPOILT * areas(area).item()
        return None if is_spoilt else (shift, rest)

    def _with_readers(self, changed: list[Patch], readers: Nodes) -> tuple[list[Patch], bool]:
        """A layer that is made from what is under it cannot be drawn patch by patch.

        Returns what may have changed, and whether that reaches any.
        """
        places, pictures = np.array(changed, float).T, self._painter.pictures(readers)
        if not len(_meetings(places, pictures)[0]):
            return changed, False
        return patches(np.hstack((places, pictures)), self._painter.size), True

    def _draw(self, changed: list[Patch], background: Sequence[float], is_top_first: bool) -> float:
        """In patches, or all at once if that is quicker. Returns what that saves."""
        painter, whole = self._painter, (0, 0, *self._painter.size)
        items, bounds = self._items()
        shown = np.flatnonzero(has_area(bounds))
        items, bounds = items[shown], bounds[:, shown]
        quad_costs, pixels = _QUAD * painter.heap.counts(items.tolist()), areas(bounds).sum()
        cost, ends = pixels + quad_costs.sum(), np.array([len(items)])
        if changed != [whole]:
            places = np.array(changed, float).T
            which_patch, which = _meetings(places, bounds)
            in_patches = areas(overlap(places[:, which_patch], bounds[:, which])).sum()
            in_patches += quad_costs[which].sum() + _PATCH * len(changed)
            in_patches += COPIED_PIXEL * areas(places).sum()
            if in_patches < cost:
                cost, items = in_patches, items[which]
                ends = which_patch.searchsorted(np.arange(len(changed)), "right")
            else:
                changed = [whole]
        painter.draw_patches(changed, items.tolist(), ends, background, is_top_first)
        tracking = _TRACKING + _TRACKED_NODE * self._damage.measured
        return float(pixels + _QUAD * painter.entry_count - cost - tracking)

    def _items(self) -> tuple[Nodes, Edges]:
        """The painter's, and the rectangle that each paints."""
        order = self._damage.order
        bounds = self._damage.bounds.take(order, 1)
        if self._painter.items is self._painter.scene.order or not len(order):
            return order, bounds
        items = np.array(self._painter.items)
        rank = np.zeros(self._damage.bounds.shape[1], np.intp)
        rank[order] = np.arange(len(order))
        return items, united(bounds, rank[np.where(items < 0, ~items, items)])


def _cost_of(shift: Shift) -> float:
    left, top, right, bottom = shift.area
    return _SHIFTING + _SHIFTED_PIXEL * (right - left) * (bottom - top)


def _trimmed(tiles: list[Patch], edges: Edges) -> list[Patch]:
    """Each patch cut down to the rectangles in it, which often fill under half of its tiles."""
    if not tiles:
        return tiles
    places, edges = np.array(tiles, float).T, edges[:, has_area(edges)]
    edges = np.vstack((np.floor(edges[:2]), np.ceil(edges[2:]))).clip(-1, 2**30)
    which_patch, which = _meetings(places, edges)
    firsts = which_patch.searchsorted(np.arange(len(tiles)))
    inside = united(overlap(places[:, which_patch], edges[:, which]), firsts)
    return list(map(tuple, inside.T.astype(int).tolist()))


def _meetings(first: Edges, second: Edges) -> tuple[Nodes, Nodes]:
    """The indices of every pair that overlaps, in order."""
    left, top, right, bottom = first.astype(np.int32)[:, :, None]
    other = np.ascontiguousarray(second, np.int32)
    meet = (left < other[2]) & (right > other[0]) & (top < other[3]) & (bottom > other[1])
    return np.divmod(np.flatnonzero(meet), len(other[0]))
