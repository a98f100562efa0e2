"""All that is cached for drawing. UIs that are made with `share=` have one between them."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from grove_ui.scene.picture_cache import PictureCache
from grove_ui.scene.store import Store

if TYPE_CHECKING:
    from grove_ui.text import Typesetter

S = TypeVar("S")


class Resources:
    def __init__(self) -> None:
        self.store = Store()
        self.pictures = PictureCache(self.store)
        self._services: dict[Any, Any] = {}

    @cached_property
    def typesetter(self) -> "Typesetter":
        from grove_ui.text import Typesetter  # slow to import, and sprites need no text

        typesetter = Typesetter(self.store)
        self.store.on_evict.append(typesetter.forget)
        return typesetter

    @property
    def has_text(self) -> bool:
        return "typesetter" in vars(self)

    def service(self, make: Callable[[], S]) -> S:
        """The one instance of a class that its users share, made on first use."""
        if make not in self._services:
            self._services[make] = make()
        found: S = self._services[make]
        return found
