"""Draws a UI, with the error banner and the inspector over it. Both are UIs of their own."""

from __future__ import annotations

from _thread import get_ident
from collections.abc import Sequence
from time import perf_counter
from typing import TYPE_CHECKING, Any

from grove_ui.live import LiveFile
from grove_ui.render.renderer import Drawn, Renderer

if TYPE_CHECKING:
    from grove_ui.core.tree import Tree
    from grove_ui.render.targets import Target
    from grove_ui.scene.atlas import Patch


class ScreenDrawer:
    def __init__(self, tree: Tree) -> None:
        self._tree, self._pictures = tree, tree.service(LiveFile).pictures
        self._banner: Any = None
        self.renderer = Renderer()
        self.drawn = Drawn()  # the last picture, without what is over it
        self.seconds = 0.0  # that it took

    def show_banner(self, banner: Any) -> None:
        """A UI to draw over this one, in place of the last; or None."""
        if self._banner is not None:
            self._banner.close()
        if banner is not self._banner:
            self._banner = banner
            self._tree.scene.touch()

    def draw(self, target: Target, damage: Sequence[Patch], inspector: Any) -> Drawn:
        tree, start = self._tree, perf_counter()
        if get_ident() != tree.thread:
            raise RuntimeError("render() must be called on the thread that calls update()")
        if tree.hooks.before_render:
            tree.hooks.before_render()
        tree.settle()
        self._pictures.serve()
        if inspector or self._banner:
            return self._draw_with_overlays(target, inspector, start)
        self.drawn = self.renderer.draw(tree.scene, target, damage)
        self.seconds = perf_counter() - start
        return self.drawn

    def _draw_with_overlays(self, target: Target, inspector: Any, start: float) -> Drawn:
        tree = self._tree
        width, height = (inspector.panel if inspector else tree).scene.pixel_size
        with target.overwritten(width, height) as window:
            origin = inspector.page_origin(window.origin) if inspector else window.origin
            canvas = inspector and inspector.view.page_target  # the editor shows it as a picture
            self.drawn = self.renderer.draw(tree.scene, canvas or window._replace(origin=origin))
            if self._banner is not None:
                self._banner.resize(*tree.size, tree.scale)
                self._banner.update()
                self._banner.render(origin)
            self.seconds = perf_counter() - start
            if inspector:
                inspector.render(window.origin)
        return self.drawn._replace(changed=[(0, 0, width, height)])

    def close(self) -> None:
        self.show_banner(None)
        self.renderer.close()
