"""What can be shown as an image: a file, the program's own pixels, or its texture."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any
from weakref import WeakSet

from grove_ui.document.assets import Assets
from grove_ui.scene.atlas import HostTexture, Page, Pixels
from grove_ui.scene.picture_cache import PictureCache, PictureFile
from grove_ui.scene.pixels import premultiplied
from grove_ui.scene.store import Store
from grove_ui.style.types import File

_KEPT_FRAMES = 64 * 2**20  # bytes, for each animated texture


class Bitmap:
    """Premultiplied RGBA, top row first. Only a drawing has a `size` other than its pixels'."""

    def __init__(self, pixels: Pixels, size: tuple[float, float] | None = None) -> None:
        self.pixels = pixels
        self.size: tuple[Any, Any] = size or (pixels.shape[1], pixels.shape[0])
        self.page: Page | None = None  # once it has changed, it leaves the atlas for this
        self.stores: WeakSet[Store] = WeakSet()  # those that have shown it as a sprite
        self.at: Callable[[float], Bitmap] | None = None  # an animation's frame, by the time

    def replace(self, pixels: Pixels) -> bool:
        """Show other pixels. Returns whether the records that show it must be made again."""
        self.pixels, self.size, self.at = pixels, (pixels.shape[1], pixels.shape[0]), None
        if self.page is None or self.page.pixels.shape != pixels.shape:
            self.page = Page(pixels, mipmaps=True)
            return True
        self.page.pixels = pixels
        self.page.version += 1
        return False


Picture = Bitmap | PictureFile | HostTexture


def load_whole(source: Any, cache: PictureCache, assets: Assets) -> Bitmap | HostTexture:
    """From a `File`, a Pillow image, an array or a texture, with all its pixels, now."""
    if not isinstance(source, File):
        return source if isinstance(source, HostTexture) else Bitmap(premultiplied(source))
    cache.refill()  # the program has asked for this one, and expects to wait
    file = cache.load(source, assets)
    first = Bitmap(cache.whole(file), file.size)
    if file.is_animated and (reel := file.reel):
        kept = lru_cache(max(2, _KEPT_FRAMES // first.pixels.nbytes))
        frame = kept(lambda index: Bitmap(cache.whole(file, index)))
        first.at = lambda seconds: frame(reel.timeline.at(max(0.0, seconds))[0])
    return first
