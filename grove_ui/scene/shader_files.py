"""Custom fragment shaders, read from their files."""

from grove_ui import limits
from grove_ui.document.assets import Assets
from grove_ui.scene.atlas import Page
from grove_ui.scene.pixels import straight
from grove_ui.scene.resources import Resources
from grove_ui.scene.scene import QUAD
from grove_ui.scene.store import ZEROS, Effect, Store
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
    samplers = tuple(name for name, _ in shader.textures)
    return Effect(location, text, shader.uniforms, samplers, shader.subtree)


def effect_quads(shader: Shader, resources: Resources, assets: Assets) -> bytes:
    """They draw nothing: one names the shader, and each of the others has one of its textures."""
    store = resources.store
    records = [store.effect(load_effect(shader, assets, store))]
    for _, file in shader.textures:
        picture = resources.pictures.load(file, assets)
        if (key := (picture, "texture")) not in store.places:
            pixels = straight(resources.pictures.whole(picture))
            store.places[key] = store.place_in(Page(pixels, mipmaps=True, repeats=True), ZEROS)
        records.append(store.record(0, store.places[key]))
    return b"".join(QUAD.pack(0, 0, record, 0) for record in records)
