"""Opens a font of any format from a UI's assets."""

import os
from typing import Any, Protocol

from grove_ui.text.fontfile import FontFile

_BMFONT_STARTS = (b"info", b"common", b"<", b"BMF")


class FontAssets(Protocol):
    def resolve(self, name: str, folder: str) -> str: ...
    def read(self, path: str) -> bytes: ...
    def stamp(self, path: str) -> object: ...
    def locate(self, path: str) -> str: ...


def load_font(path: str, assets: FontAssets, **options: Any) -> FontFile:
    """`options` are `FontFile`'s. Raises ValueError, which names the file."""
    data, pages = assets.read(path), {}

    def read_page(name: str) -> bytes:
        page = assets.resolve(name, os.path.dirname(path))  # noqa: PTH120
        pages[page] = assets.stamp(page)
        return assets.read(page)

    start = data[:200].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")  # in any encoding
    try:
        if not (start.startswith(_BMFONT_STARTS) or path.lower().endswith(".fnt")):
            return FontFile(data, **options)
        from grove_ui.text.bmfont import BMFontFile

        file = BMFontFile(data, read_page, **options)
    except ValueError as error:
        raise ValueError(f"cannot use '{assets.locate(path)}': {error}") from None
    file.pages = pages
    return file
