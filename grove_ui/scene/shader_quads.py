"""Custom fragment shaders, as the quads that ask for them."""

from typing import NamedTuple

from grove_ui import limits
from grove_ui.document.assets import Assets
from grove_ui.scene.store import EFFECT, STORE
from grove_ui.style.types import Shader


class Effect(NamedTuple):
    path: str
    source: str
    uniforms: tuple[tuple[str, tuple[float, ...]], ...]


def effect_record(shader: Shader, assets: Assets) -> int:
    """A record that draws nothing, and has the rest of its node's quads drawn by `shader`."""
    path = assets.resolve(*shader.source)
    key = "shader", path, assets.stamp(path)
    if key not in STORE.cache:
        try:
            text = assets.read(path, limits.FILE_BYTES).decode("utf-8-sig")
        except UnicodeDecodeError:
            raise ValueError(f"the shader '{path}' is not UTF-8 text") from None
        STORE.cache[key] = assets.locate(path), text
    location, text = STORE.cache[key]
    effect = Effect(location, text, shader.uniforms)
    if effect not in STORE.cache:
        STORE.cache[effect] = record = STORE.add(0, STORE.white, features=EFFECT)
        STORE.effects[record] = effect
    found: int = STORE.cache[effect]
    return found
