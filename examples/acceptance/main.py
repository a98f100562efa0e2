"""GroveEngine's acceptance scene: a red rectangle, a sprite, and a translucent panel of text."""

from pathlib import Path

import grove_ui

HERE = Path(__file__).parent
app = grove_ui.App(HERE / "scene.yaml", HERE / "config.json")
tree = app.renderer.load_texture(HERE / "tree.png")


@app.on_render
def draw(renderer):
    renderer.draw_rect((200, 160, 320, 200), "red")
    renderer.draw_sprite(tree, (680, 120))


app.run()
