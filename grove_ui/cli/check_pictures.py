"""Decodes in full the pictures that files name, and finds regions and slices that do not fit."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from grove_ui.document.assets import Assets
from grove_ui.document.source import Source
from grove_ui.errors import Diagnostic
from grove_ui.primitives.image import UIImage
from grove_ui.scene.images import check_region, check_slices
from grove_ui.scene.picture_cache import PictureCache
from grove_ui.style.backgrounds import BACKGROUND_IMAGE, image_name
from grove_ui.style.types import File

_IN_MARKUP = re.compile(r"""\[(?:img|image)[=\]]\s*["']?([^\[\]"']+)""")
_IN_LAYERS = re.compile(r"url\([^()]*\)")


def check_pictures(source: Source, assets: Assets, cache: PictureCache) -> Iterator[Diagnostic]:
    for container, key in _texts(source.data):
        try:
            if key == "src" or "." in container[key] or "[" in container[key]:
                _check(container, key, source.folder, assets, cache)
        except ValueError as error:
            yield source.error(container, key, str(error))


def _texts(value: Any) -> Iterator[tuple[Any, Any]]:
    pending, seen = [value], set()
    while pending:
        value = pending.pop()
        if isinstance(value, dict | list) and id(value) not in seen:  # aliases share their values
            seen.add(id(value))
            items = list(value.items() if isinstance(value, dict) else enumerate(value))
            yield from ((value, key) for key, item in items if isinstance(item, str))
            pending += (item for _, item in reversed(items))


def _check(container: Any, key: Any, folder: str, assets: Assets, cache: PictureCache) -> None:
    text = container[key]
    is_src = key == "src" and container.get("type") == "image"
    if key == "text" and container.get("markup") is True:
        names = [name.strip() for name in _IN_MARKUP.findall(text) if "$" not in name]
    else:  # any other text that happens to name a picture may be bound to one
        named = [text] if is_src else map(image_name, [text, *_IN_LAYERS.findall(text)])
        names = [name for name in dict.fromkeys(named) if name and _exists(name, folder, assets)]
    for name in names:
        path, part = assets.resolve_part(name, folder)
        cache.check(path, assets, part, thoroughly=True)
    if names and is_src:
        if region := _parsed(UIImage.region.kind, container.get("region"), folder):
            check_region(cache.load(File(text, folder), assets), region)
    elif names and key == "image" and (layers := _parsed(BACKGROUND_IMAGE, container, folder)):
        skin = layers[0].picture
        check_slices(cache.load(skin.image, assets), skin)


def _exists(name: str, folder: str, assets: Assets) -> bool:
    with suppress(ValueError):
        path, part = assets.resolve_part(name, folder)
        # A sprite's name may be bound, and a game's data may point into its own JSON with `#/`.
        return bool(assets.peek(path)) and not (part and ("$" in part or part[0] == "/"))
    return False


def _parsed(kind: Any, raw: Any, folder: str) -> Any:
    """None for an expression, or for a mistake that loading reports."""
    with suppress(ValueError):
        return kind.parse(raw, folder)
    return None
