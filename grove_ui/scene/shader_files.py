"""Custom fragment shaders, read from their files."""

from grove_ui import limits
from grove_ui.document.assets import Assets
from grove_ui.scene.store import Effect, Store
from grove_ui.style.types import Shader


def load_effect(shader: Shader, assets: Assets, store: Store) -> Effect:
    """Raises ValueError for a file that is no good."""
    path = assets.resolve(*shader.source)
    key = "shader", path, assets.stamp(path)
    if key not in store.cache:
        try:
            text = assets.read(path, limits.FILE_BYTES).decode("utf-8-sig")
        except UnicodeDecodeError:
            raise ValueError(f"the shader '{path}' is not UTF-8 text") from None
        store.cache[key] = assets.locate(path), text
    location, text = store.cache[key]
    return Effect(location, text, shader.uniforms)
