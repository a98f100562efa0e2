"""What can be shown as an image: a file, the program's own pixels, or its texture."""

from typing import Any

from grove_ui.document.assets import Assets
from grove_ui.scene.atlas import HostTexture, Page, Pixels
from grove_ui.scene.picture_cache import PictureCache, PictureFile
from grove_ui.scene.pixels import premultiplied
from grove_ui.style.types import File


class Bitmap:
    """Premultiplied RGBA, top row first. Only a drawing has a `size` other than its pixels'."""

    def __init__(self, pixels: Pixels, size: tuple[float, float] | None = None) -> None:
        self.pixels = pixels
        self.size: tuple[Any, Any] = size or (pixels.shape[1], pixels.shape[0])
        self.page: Page | None = None  # once it has changed, it leaves the atlas for this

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


def cache_of(assets: Assets) -> PictureCache:
    """The one that these assets were given, or else one of their own."""
    if assets.pictures is None:
        assets.pictures = PictureCache()
    return assets.pictures


def load_picture(file: File, assets: Assets) -> PictureFile:
    """Raises ValueError with the cause."""
    return cache_of(assets).open(assets.resolve(*file), assets)


def load_whole(source: Any, assets: Assets) -> Bitmap | HostTexture:
    """From a `File`, a Pillow image, an array or a texture, with all its pixels, now."""
    if not isinstance(source, File):
        return source if isinstance(source, HostTexture) else Bitmap(premultiplied(source))
    cache_of(assets).refill()  # the program has asked for this one, and expects to wait
    file = load_picture(source, assets)
    return Bitmap(file.cache.whole(file), file.size)
