"""A small deferred renderer on moderngl. It knows nothing of the UI."""

from pathlib import Path

import moderngl
import numpy as np
from space import look_at, orthographic

SHADERS = Path(__file__).with_name("shaders")
VIEWS = ("Lit", "Colour", "Normal", "Surface", "Depth")
MOST_LAMPS = 64
SHADOW_SIDE, SHADOW_REACH = 2048, 11  # texels, and metres from the origin
MAPS = ("base_map", "metal_rough_map", "emissive_map")
G_BUFFER = ("color_metallic", "normal_roughness", "emissive")


def set_uniforms(program, **values):
    """Textures take the units in turn. Matrices are NumPy's, by rows."""
    unit = 0
    for name, value in values.items():
        if isinstance(value, moderngl.Texture):
            value.use(unit)
            value, unit = unit, unit + 1
        if isinstance(value, np.ndarray):
            is_matrix = value.shape == (4, 4)
            program[f"u_{name}"].write((value.T if is_matrix else value).astype("f4").tobytes())
        else:
            program[f"u_{name}"].value = value


class Deferred:
    """`samples` is how many pixels it shades along each side of one on screen."""

    def __init__(self, context, samples=1):
        self.context, self.samples = context, samples
        self._geometry = self._program("mesh.vert", "gbuffer.frag")
        self._lighting = context.vertex_array(self._program("screen.vert", "lighting.frag"), [])
        self._present = context.vertex_array(self._program("screen.vert", "present.frag"), [])
        self._white = context.texture((1, 1), 4, b"\xff" * 4)
        self._shadow_map = context.framebuffer((), context.depth_texture((SHADOW_SIDE,) * 2))
        shadow = self._shadow_map.depth_attachment
        shadow.repeat_x = shadow.repeat_y = False
        self._uploaded = {}  # by the id of a mesh or an image, with that kept alive
        self.g_buffer = self.lit = None

    def _program(self, vertex, fragment):
        return self.context.program(*((SHADERS / name).read_text() for name in (vertex, fragment)))

    def _resize(self, size):
        if self.lit and self.lit.size == size:
            return
        context = self.context
        for old in filter(None, (self.g_buffer, self.lit)):
            for part in filter(None, (*old.color_attachments, old.depth_attachment, old)):
                part.release()
        *surfaces, radiance = (context.texture(size, 4, dtype="f2") for _ in range(4))
        depth = context.depth_texture(size)
        depth.compare_func, depth.filter = "", (moderngl.NEAREST,) * 2
        self.g_buffer, self.lit = (
            context.framebuffer(surfaces, depth),
            context.framebuffer(radiance),
        )

    def _vertex_array(self, mesh):
        if id(mesh) not in self._uploaded:
            content = (
                self.context.buffer(mesh.vertices),
                "3f 3f 2f",
                "a_position",
                "a_normal",
                "a_uv",
            )
            made = self.context.vertex_array(
                self._geometry, [content], self.context.buffer(mesh.faces)
            )
            self._uploaded[id(mesh)] = made, mesh
        return self._uploaded[id(mesh)][0]

    def _texture(self, source):
        """From a Pillow image. A texture is taken as it is."""
        if source is None or isinstance(source, moderngl.Texture):
            return source or self._white
        if id(source) not in self._uploaded:
            lowest_row_first = source.convert("RGBA").tobytes("raw", "RGBA", 0, -1)
            made = self.context.texture(source.size, 4, lowest_row_first)
            made.build_mipmaps()
            made.anisotropy = 8
            self._uploaded[id(source)] = made, source
        return self._uploaded[id(source)][0]

    def _draw_parts(self, framebuffer, parts, camera):
        framebuffer.use()
        framebuffer.clear()
        for part in parts:
            material = part.material
            set_uniforms(
                self._geometry,
                camera=camera,
                model=part.transform,
                base_color=tuple(material.base_color),
                metallic=material.metallic,
                roughness=material.roughness,
                emissive=tuple(material.emissive),
                **{name: self._texture(getattr(material, name)) for name in MAPS},
            )
            self._vertex_array(part.mesh).render()

    def draw(self, target, parts, lights, eye, camera, view="Lit"):
        """Into the framebuffer `target`, which is left bound. `camera` is projection times view."""
        self._resize(tuple(side * self.samples for side in target.viewport[2:]))
        to_sun = np.divide(lights.to_sun, np.linalg.norm(lights.to_sun))
        sun_camera = orthographic(SHADOW_REACH) @ look_at(to_sun, (0, 0, 0))
        self.context.enable_only(moderngl.DEPTH_TEST)
        self._draw_parts(self._shadow_map, [p for p in parts if p.casts_shadow], sun_camera)
        self._draw_parts(self.g_buffer, parts, camera)

        self.context.enable_only(moderngl.NOTHING)
        surfaces = dict(zip(G_BUFFER, self.g_buffer.color_attachments, strict=True))
        surfaces["depth"] = self.g_buffer.depth_attachment
        places, colors = np.zeros((MOST_LAMPS, 4)), np.zeros((MOST_LAMPS, 3))
        for row, lamp in enumerate(lights.lamps[:MOST_LAMPS]):
            places[row], colors[row] = (*lamp.place, lamp.range), lamp.color
        self.lit.use()
        set_uniforms(
            self._lighting.program,
            **surfaces,
            shadow=self._shadow_map.depth_attachment,
            to_world=np.linalg.inv(camera),
            sun_camera=sun_camera,
            eye=tuple(eye),
            to_sun=to_sun,
            sunlight=np.multiply(lights.sun_color, lights.sun),
            ambient=lights.ambient,
            lamp_count=min(len(lights.lamps), MOST_LAMPS),
            lamp_places=places,
            lamp_colors=colors,
        )
        self._lighting.render(vertices=3)

        target.use()
        del surfaces["emissive"]
        set_uniforms(
            self._present.program,
            **surfaces,
            radiance=self.lit.color_attachments[0],
            view=VIEWS.index(view),
            samples=self.samples,
            exposure=lights.exposure,
        )
        self._present.render(vertices=3)
