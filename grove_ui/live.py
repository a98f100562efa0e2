"""Keeps a tree in step with its files. A reload is a transaction: all of it happens, or none."""

from __future__ import annotations

import os
from collections.abc import Collection, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from grove_ui.core import loading, theming
from grove_ui.core.picture_service import TreePictures
from grove_ui.core.problems import log
from grove_ui.core.registry import TYPES
from grove_ui.document.source import Source
from grove_ui.errors import Diagnostic, LayoutError, Position
from grove_ui.style.backgrounds import IMAGE_SUFFIXES
from grove_ui.style.fonts import FONT_SUFFIXES
from grove_ui.templates.compiler import compile_file

if TYPE_CHECKING:
    from grove_ui.core.tree import Tree
    from grove_ui.document.assets import Assets, StrPath
    from grove_ui.document.watch import Watcher
    from grove_ui.scene.picture_cache import PictureCache
    from grove_ui.style.theme import Theme
    from grove_ui.templates.model import Document

_MOST_SHOWN = 6


class LiveFile:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self.chosen_theme: StrPath | Theme | None = None  # by the program, over the file's own
        self.sharers: Collection[Any] = ()  # the UIs that have one theme, this file's among them
        self.errors: list[Diagnostic] = []
        self.watcher: Watcher | None = None
        self.path: StrPath | Mapping[str, Any] | Source | None = None
        self._changed: set[str] = set()  # since the last good load
        self._must_repaint = False
        self.pictures = tree.service(TreePictures)
        tree.assets.check = partial(check_media, tree.resources.pictures)
        self._translator = tree.reactor.translator
        self._translator.on_switch.append(self._follow_locale)

    def load(
        self,
        path: StrPath | Mapping[str, Any] | Source | None,
        state: Mapping[str, Any] | None = None,
        keep_state: bool = False,
        tolerant: bool = False,
    ) -> None:
        tree = self._tree
        tree.hooks.finish()
        self.pictures.start_screen()
        try:
            document, self.errors = self._compile(path), []
        except LayoutError as error:
            if not tolerant:
                raise
            document = self._compile(None)
            self._fail(error)
        is_file = path is not None and not isinstance(path, Mapping | Source)
        self.path = tree.assets.resolve(path) if is_file else path  # type: ignore[arg-type]
        if isinstance(self.path, str | Source):
            folder = tree.assets.resolve("locales", document.sources[-1].folder)
            self._translator.add_folder(folder, tree.assets)
        tree.direction = self._translator.direction
        loading.clear(tree)
        if keep_state:
            tree.reactor.scope.adopt(document.state)
        else:
            tree.reactor.scope.merge(document.state)
            tree.reactor.scope.provide(state)
        tree.builder.is_refusing = False
        loading.show(tree, document)
        if tree.builder.is_refusing and not tolerant:
            raise LayoutError(tree.problems.diagnostics())

    def _compile(self, path: StrPath | Mapping[str, Any] | Source | None) -> Document:
        try:
            return compile_file(path, self._tree.assets, TYPES, self.chosen_theme)
        except ValueError as error:  # the chosen theme's file has gone
            raise LayoutError([Position(str(self.chosen_theme)).report(str(error))]) from None

    def reload(self, reset: bool) -> None:
        tree, assets = self._tree, self._tree.assets
        if self.watcher is not None:
            self._changed |= self.watcher.take()
        stamps = {path: assets.peek(path) for path in assets.used.copy()}
        self._changed.update(path for path in stamps if stamps[path] != assets.used[path])
        assets.used.update(stamps)
        chosen = self.chosen_theme
        self._must_repaint |= self.pictures.retry()
        try:
            document = self._compile(self.path)
            if chosen is not None and _own_theme(document) != _own_theme(tree.document):
                self.chosen_theme = None  # the later change wins
                document = self._compile(self.path)
            self._translator.reload()
        except LayoutError as error:
            self.chosen_theme = chosen
            self._fail(error)
            return
        self.errors = []
        tree.reactor.scope.merge(document.state)
        if reset:
            loading.reset(tree)
        loading.update(tree, document)
        if self._must_repaint or not self._changed <= {source.path for source in document.sources}:
            theming.repaint_all(tree)  # an image, a font or a shader
        self._changed.clear()
        self._must_repaint = False

    def _fail(self, error: LayoutError) -> None:
        # A mistake in a draft is for whoever made the draft to report.
        if error.diagnostics != self.errors and not self._tree.assets.drafts:
            log(error)
        self.errors = error.diagnostics

    def choose_theme(self, reference: StrPath | Theme, theme: Theme) -> None:
        tree = self._tree
        is_file = isinstance(reference, str | os.PathLike) and os.path.isabs(theme.name)  # noqa: PTH117
        self.chosen_theme = theme.name if is_file else theme
        old = tree.theme
        if theme != old:
            theming.set_theme(tree, theme)
            theming.restyle_all(tree, afresh=theme.fonts != old.fonts)

    def _follow_locale(self) -> None:
        tree = self._tree
        tree.direction = self._translator.direction
        if hasattr(tree, "root"):
            theming.repaint_all(tree)  # the language also chooses among the forms of Han characters

    def described(self) -> list[dict[str, str]]:
        """The first errors, as the banner shows them."""
        shown = [
            {
                "place": f"{os.path.basename(error.path)}:{error.line}:{error.column}",  # noqa: PTH119
                "message": error.message[:400],
                "source": error.source_line.strip()[:160],
            }
            for error in self.errors[:_MOST_SHOWN]
        ]
        if more := len(self.errors) - len(shown):
            shown.append({"place": "", "message": f"and {more} more", "source": ""})
        return shown

    def watch(self) -> None:
        from grove_ui.document.watch import Watcher

        tree = self._tree
        self.watcher = Watcher(tree.assets, lambda: tree.clock.wake and tree.clock.wake())

    def close(self) -> None:
        self.pictures.close()
        if self._follow_locale in self._translator.on_switch:
            self._translator.on_switch.remove(self._follow_locale)
        if self.watcher is not None:
            self.watcher.close()
            self.watcher = None


def check_media(pictures: PictureCache, path: str, assets: Assets, part: str | None) -> None:
    """Refuse a damaged image or font at load, so that a half-written one breaks no reload."""
    if path.lower().endswith(FONT_SUFFIXES):
        from grove_ui.text.font_loading import load_font

        load_font(path, assets)
    elif part is not None or path.lower().endswith(IMAGE_SUFFIXES):
        pictures.check(path, assets, part)


def _own_theme(document: Document) -> object:
    return document.sources[-1].data.get("theme")
