"""Draws a scene into a target."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from grove_ui.errors import Diagnostic
from grove_ui.render.backend import Backend, GlOwner, PerContext
from grove_ui.render.painter import DrawStats
from grove_ui.render.programs import STOCK_STEPS
from grove_ui.render.scene_painter import ScenePainter
from grove_ui.render.targets import HostFramebuffer, Target, TextureTarget
from grove_ui.scene.atlas import Patch
from grove_ui.scene.scene import Scene

if TYPE_CHECKING:
    from grove_ui.render.kept_picture import KeptPicture
    from grove_ui.render.redrawing import Redrawer

_new = tuple.__new__  # a named tuple's own constructor takes three times as long


class Drawn(NamedTuple):
    errors: Sequence[Diagnostic] = ()  # of custom shaders, and of too many layers
    is_animated: bool = False  # it needs drawing again: a live canvas, or a shader with `time`
    changed: Sequence[Patch] = ()  # outside these, the picture is as it was
    version: int = -1  # of the scene


class DrawResult(NamedTuple):
    """`Drawn` with its stats, which take a pass over the scene to count."""

    stats: DrawStats
    errors: Sequence[Diagnostic]
    is_animated: bool
    changed: Sequence[Patch]
    version: int


class Renderer:
    """Keeps what it has drawn, so use one for each scene. It needs no GL until it draws."""

    def __init__(self) -> None:
        self._scene: Scene | None = None
        self._per_context: PerContext[_Drawer] | None = None

    def draw(self, scene: Scene, target: Target, damage: Sequence[Patch] = ()) -> Drawn:
        """Draw in the current context. `damage` is what to draw again beside what has changed.

        A rectangle is its left, top, right and bottom, in device pixels from the top left.
        """
        if scene is not self._scene or self._per_context is None:
            self._scene, self._per_context = scene, PerContext(partial(_Drawer, scene))
        drawer = self._per_context.get()
        try:
            return drawer.draw(target, damage)
        except BaseException:
            self._per_context.owner = None  # it has read changes that may not have arrived
            raise
        finally:
            drawer.backend.state.restore()

    @property
    def stats(self) -> DrawStats:
        """Of the last `draw`."""
        drawer = self._per_context and self._per_context.owner
        return drawer.stats if drawer else DrawStats()

    def close(self) -> None:
        """Free the GL objects, at once if their context is current."""
        if self._per_context:
            self._per_context.close()


class _Drawer(GlOwner):
    """Chooses the quickest way to a target, in one context."""

    def __init__(self, scene: Scene, backend: Backend) -> None:
        super().__init__(backend)
        self._painter = ScenePainter(scene, backend)
        self._draws, self._is_blank = 0, True
        self._unbuilt = STOCK_STEPS.copy()
        self._redrawers: WeakKeyDictionary[TextureTarget, Redrawer] = WeakKeyDictionary()

    @cached_property
    def _kept(self) -> "KeptPicture":
        from grove_ui.render.kept_picture import KeptPicture

        return KeptPicture(self.backend, self._painter)

    @property
    def stats(self) -> DrawStats:
        painter = self._painter
        calls, quads = (0, 0) if self._is_blank else (painter.calls, painter.quads)
        return DrawStats(calls, quads, painter.uploaded)

    def draw(self, target: Target, damage: Sequence[Patch]) -> Drawn:
        painter, changed = self._painter, self._paint(target, damage)
        self._draws += 1
        if self._draws == 2:  # the screen is showing, and nobody has had time to click yet
            painter.build_reserve()
        elif painter.scene.expects_effects and self._unbuilt:  # one at a time, so none stalls
            self.backend.programs.begin(self._unbuilt.pop(0), slots=2)
        wants_more = painter.is_animated or (self._draws == 1 and painter.lacks_reserve)
        self._is_blank = changed is None
        if changed is None:
            wants_more = self._draws == 1 and wants_more
            changed = [(0, 0, *painter.size)] if isinstance(target, HostFramebuffer) else []
        return _new(Drawn, (painter.errors, wants_more, changed, painter.version))

    def _paint(self, target: Target, damage: Sequence[Patch]) -> Sequence[Patch] | None:
        """Returns where the picture may differ, or None if there is nothing to draw."""
        painter, seen = self._painter, self._painter.version
        if isinstance(target, HostFramebuffer):
            stale = painter.update(is_software := self.backend.is_software)
            if not (painter.entry_count or len(painter.readers)) or 0 in painter.size:
                return None
            self.backend.state.prepare()
            may_keep = is_software and not painter.is_positional
            if may_keep and len(painter.readers):  # with no background, those see the game
                may_keep = bool(self._kept.background_of(target))
            if may_keep and self._kept.is_worth_using(seen == painter.version and not len(stale)):
                self._kept.draw(target, stale, painter.size)
            else:
                painter.draw(target.origin)
            return [(0, 0, *painter.size)]
        stale = painter.update(True)
        if 0 in painter.size:
            return None
        if target not in self._redrawers:
            from grove_ui.render.redrawing import Redrawer

            self._redrawers[target] = Redrawer(painter)
        self.backend.state.prepare()
        return self._redrawers[target].draw(target, stale, damage)
