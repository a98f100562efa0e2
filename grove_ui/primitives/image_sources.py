"""Finds the picture for an image's `src`, and notices when the program changes its pixels."""

from __future__ import annotations

from typing import Any
from weakref import WeakSet, WeakValueDictionary

from grove_ui.bindings.values import unwrap
from grove_ui.bounded import BoundedDict
from grove_ui.core.tree import Element, Tree
from grove_ui.scene import images
from grove_ui.scene.atlas import HostTexture
from grove_ui.scene.live_pictures import LiveBitmap
from grove_ui.scene.picture_cache import PictureFile
from grove_ui.scene.pictures import Picture
from grove_ui.scene.pixels import Region
from grove_ui.style.types import File

_MOST_SHARED = 4096


class ImageContent:
    """A picture or a part of one. To layout it is content with a size and proportions."""

    def __init__(self, picture: Picture, region: Region | None, frame: int = 0) -> None:
        if region:
            images.check_region(picture, region)
        self.picture, self.region, self.frame = picture, region, frame
        self.reel = (
            picture.reel if isinstance(picture, PictureFile) and picture.is_animated else None
        )
        self.size = width, height = region[2:] if region else picture.size
        self.min_width = self.max_width = float(width)
        self.baseline = float(height)
        self.ratio = width / height
        self.is_live = isinstance(picture, LiveBitmap)
        self.takes_color = isinstance(picture, PictureFile) and picture.takes_color
        self.plain_quad = b""  # with every other prop and style at its default
        self.generation = -1  # of the store, when that was made

    def height_at(self, width: float) -> float:
        return width / self.ratio


class ImageSources:
    """What the images of one UI share, so that each file is looked for once."""

    def __init__(self, tree: Tree) -> None:
        self.cascade: object = None  # a new one comes with each reload and rescale
        self.shown: dict[File, ImageContent] = BoundedDict(_MOST_SHARED)
        self._tree = tree
        self._live: WeakValueDictionary[int, LiveBitmap] = WeakValueDictionary()  # by source
        self._themed: WeakSet[Element] = WeakSet()
        self._users: dict[LiveBitmap, set[Element]] = {}

    def find(self, source: Any) -> ImageContent:
        tree = self._tree
        if type(source) is not File:
            source = unwrap(source)
            if isinstance(source, HostTexture):
                return ImageContent(source, None)
            live = self._live.get(id(source))
            if live is None:
                live = self._live[id(source)] = LiveBitmap(source)
            return ImageContent(live, None)
        if self.cascade is not tree.cascade:
            self.cascade = tree.cascade
            self.shown.clear()
        shown = self.shown.get(source)
        if shown is None:
            picture = tree.resources.pictures.load(source, tree.assets)
            shown = self.shown[source] = ImageContent(picture, None)
        return shown

    def follow(self, image: Element, old: Picture | None, new: Picture | None) -> None:
        """Look for changes in place only while some image shows the source."""
        if isinstance(old, LiveBitmap):
            self._users[old].discard(image)
            if not self._users[old]:
                del self._users[old]
        if isinstance(new, LiveBitmap):
            self._users.setdefault(new, set()).add(image)
        poll = self._tree.hooks.poll
        (poll.add if self._users else poll.discard)(self._poll)

    def follow_tokens(self, image: Element) -> None:
        """Have an image painted again when the theme changes, which need not restyle it."""
        self._themed.add(image)
        self._tree.hooks.new_theme.add(self._repaint_themed)

    def _repaint_themed(self) -> None:
        for image in self._themed:
            image.request_paint()

    def _poll(self) -> None:
        for live in self._users:
            self.check(live)

    def check(self, live: LiveBitmap, thoroughly: bool = False) -> None:
        try:
            if not live.differs(thoroughly):
                return
            moved = live.catch_up()
        except ValueError:  # a closed Pillow image: what it last held stays
            return
        self._tree.scene.touch()
        for image in self._users.get(live, ()) if moved else ():
            image.request_refresh()


def picture_of(tree: Tree, source: Any) -> Picture:
    """The picture for a parsed `src`, as it is now. Raises ValueError for a bad file."""
    picture = tree.service(ImageSources).find(source).picture
    if isinstance(picture, LiveBitmap):
        tree.service(ImageSources).check(picture, thoroughly=True)
    return picture
