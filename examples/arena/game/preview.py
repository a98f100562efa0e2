"""Draws an item in 3D, into the framebuffer that a `viewport` widget has bound."""

import moderngl
import numpy as np

import grove_ui
from game.catalog import Item
from game.meshes import MESHES, rotation

VERTEX_SHADER = """
#version 330 core
uniform mat3 turn;
uniform float aspect;
in vec3 position, normal, colour;
out vec3 v_position, v_normal, v_colour;

void main() {
    v_position = turn * position - vec3(0.0, 0.0, 4.0);
    v_normal = turn * normal;
    v_colour = colour;
    float distance = -v_position.z;
    gl_Position = vec4(v_position.xy * 3.3 / vec2(aspect, 1.0), distance - 4.0, distance);
}
"""
FRAGMENT_SHADER = """
#version 330 core
in vec3 v_position, v_normal, v_colour;
out vec4 pixel;

void main() {
    vec3 normal = normalize(v_normal), eye = normalize(-v_position);
    vec3 lamp = normalize(vec3(-2.0, 2.4, -1.2) - v_position);
    float lit = max(dot(normal, lamp), 0.0);
    float shine = pow(max(dot(normal, normalize(lamp + eye)), 0.0), 40.0);
    float rim = pow(1.0 - max(dot(normal, eye), 0.0), 2.0) * max(normal.x + 0.3, 0.0);
    pixel = vec4(v_colour * (0.3 + 0.85 * lit) + shine * 0.55 + rim * vec3(0.2, 0.4, 0.55), 1.0);
}
"""


class Preview:
    def __init__(self, app: grove_ui.App) -> None:
        moderngl.init_context()  # on the app's own, which is current
        self._context = moderngl.get_context()
        self._program = self._context.program(VERTEX_SHADER, FRAGMENT_SHADER)
        self._models = {name: self._upload(name) for name in MESHES}
        self._angle = 20.0
        app.on_update(self._spin)

    def draw(self, item: Item, event: grove_ui.Event) -> None:
        self._context.enable_only(moderngl.DEPTH_TEST)
        self._program["turn"] = tuple(rotation(x=18, y=self._angle).T.flat)
        self._program["aspect"] = event.width / event.height
        self._models[item.name].render()

    def _spin(self, dt: float) -> None:
        self._angle += 45 * dt

    def _upload(self, name: str) -> moderngl.VertexArray:
        vertices = self._context.buffer(MESHES[name].astype(np.float32).tobytes())
        return self._context.vertex_array(self._program, vertices, "position", "normal", "colour")
