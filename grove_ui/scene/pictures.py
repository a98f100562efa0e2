"""What can be shown as an image: a file, the program's own pixels, or its texture."""

from typing import Any
from weakref import WeakSet

from grove_ui.document.assets import Assets
from grove_ui.scene.atlas import HostTexture, Page, Pixels
from grove_ui.scene.picture_cache import PictureCache, PictureFile
from grove_ui.scene.pixels import premultiplied
from grove_ui.scene.store import Store
from grove_ui.style.types import File


class Bitmap:
    """Premultiplied RGBA, top row first. Only a drawing has a `size` other than its pixels'."""

    def __init__(self, pixels: Pixels, size: tuple[float, float] | None = None) -> None:
        self.pixels = pixels
        self.size: tuple[Any, Any] = size or (pixels.shape[1], pixels.shape[0])
        self.page: Page | None = None  # once it has changed, it leaves the atlas for this
        self.stores: WeakSet[Store] = WeakSet()  # those that have shown it as a sprite

    def replace(self, pixels: Pixels) -> bool:
        """Show other pixels. Returns whether the records that show it must be made again."""
        self.pixels, self.size = pixels, (pixels.shape[1], pixels.shape[0])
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
    return Bitmap(cache.whole(file), file.size)
