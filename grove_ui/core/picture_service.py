"""Connects a tree to its cache of pictures: frames, waking, and what to report."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING
from weakref import WeakSet

from grove_ui.core.tree import Element, Tree
from grove_ui.errors import Diagnostic
from grove_ui.scene.store import TRANSFORMS
from grove_ui.scene.streaming import Streamer

if TYPE_CHECKING:
    from grove_ui.core.sharpening import Sharpener


class TreePictures:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._cache = tree.resources.pictures
        self._streamer = Streamer(tree.scene, self._cache, tree.clock.post, tree.clock.after)
        self.autoplayer = self._streamer.autoplayer
        self.players: WeakSet[Element] = WeakSet()  # those that play an animated file themselves
        self._failures: dict[int, str] = {}
        self._failing: list[Element] = []
        tree.hooks.poll.add(self._cache.begin_frame)

    def serve(self, finish: bool = False) -> None:
        """Get the pictures of a settled tree ready to draw. With `finish`, wait for them all."""
        zooms = None
        if self._tree.scene.features & TRANSFORMS:
            self._sharpener.serve(finish)
            zooms = self._sharpener.zooms
        self._streamer.serve(finish, zooms)
        if self._streamer.failures is not self._failures:
            self._report(self._streamer.failures)

    def reduce_motion(self, reduced: bool) -> None:
        self.autoplayer.is_reduced = reduced
        self._streamer.look_again()
        for element in self.players:
            if element.is_mounted:
                element.request_refresh()

    @cached_property
    def _sharpener(self) -> Sharpener:
        from grove_ui.core.sharpening import Sharpener

        return self._tree.service(Sharpener)

    def _report(self, failures: dict[int, str]) -> None:
        tree, old, self._failures = self._tree, self._failures, failures
        if failures == old and all(element.is_mounted for element in self._failing):
            return
        for element in self._failing:
            tree.problems.report(element, "picture", None)
        self._failing = [e for e in tree.walk() if e.scene_index in failures] if failures else []
        for element in self._failing:
            tree.problems.report(element, "picture", failures[element.scene_index])

    @property
    def notices(self) -> list[Diagnostic]:
        """What is left out of the files that this UI uses."""
        used, notices = self._tree.assets.used, self._cache.notices.copy()
        return [notice for path in notices if path in used for notice in notices[path]]

    def start_screen(self) -> None:
        """Before another layout is compiled."""
        self._forget_notices()
        self._streamer.reset()

    def retry(self) -> bool:
        """Before a reload. Returns whether the widgets that stay must ask for their files again."""
        self._cache.refill()
        self._streamer.retry()
        return self._forget_notices() or bool(self._tree.problems.current)

    def _forget_notices(self) -> bool:
        used = self._tree.assets.used
        noted = self._cache.notices.copy().keys() & used.keys()
        for path in noted:
            del used[path]  # until it is asked for again
        return bool(noted)

    def close(self) -> None:
        self._streamer.reset()
        self._cache.close()
