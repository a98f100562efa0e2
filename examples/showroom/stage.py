"""What is in the room, as plain objects that the renderer draws and the UI binds to."""

import colorsys
import math
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import trimesh


class Mesh(NamedTuple):
    vertices: Any  # position, normal and uv, as float32
    faces: Any

    @staticmethod
    def of(geometry):
        uv = getattr(geometry.visual, "uv", None)
        uv = np.zeros((len(geometry.vertices), 2)) if uv is None else uv
        vertices = np.hstack((geometry.vertices, geometry.vertex_normals, uv))
        return Mesh(vertices.astype("f4"), geometry.faces.astype("u4"))


@dataclass(eq=False)
class Material:
    """glTF's metallic-roughness model. Colours are linear, and maps are Pillow images."""

    name: str = "Default"
    base_color: tuple = (1, 1, 1)
    metallic: float = 1.0
    roughness: float = 1.0
    emissive: tuple = (0, 0, 0)
    base_map: Any = None
    metal_rough_map: Any = None
    emissive_map: Any = None

    @staticmethod
    def of(loaded):
        """trimesh gives None for what a file leaves to the specification's default."""
        if not isinstance(loaded, trimesh.visual.material.PBRMaterial):
            return Material()
        color = loaded.baseColorFactor
        given = {
            "name": loaded.name,
            "base_color": None if color is None else tuple((color[:3] / 255).tolist()),
            "metallic": loaded.metallicFactor,
            "roughness": loaded.roughnessFactor,
            "emissive": loaded.emissiveFactor,
            "base_map": loaded.baseColorTexture,
            "metal_rough_map": loaded.metallicRoughnessTexture,
            "emissive_map": loaded.emissiveTexture,
        }
        return Material(**{name: value for name, value in given.items() if value is not None})

    @property
    def paint(self):
        """The base colour as CSS text, which is sRGB."""
        return "#" + bytes(round(255 * part ** (1 / 2.2)) for part in self.base_color).hex()

    @paint.setter
    def paint(self, text):
        self.base_color = tuple((part / 255) ** 2.2 for part in bytes.fromhex(text[1:]))


@dataclass(eq=False)
class Part:
    name: str
    mesh: Mesh
    material: Material
    transform: Any
    casts_shadow: bool = True

    def __post_init__(self):
        points = trimesh.transform_points(self.mesh.vertices[:, :3], self.transform)
        self.low, self.high = points.min(0), points.max(0)
        x, _, z = ((self.low + self.high) / 2).tolist()
        self.top = x, float(self.high[1]), z


class Lamp(NamedTuple):
    place: tuple
    color: tuple  # in candela
    range: float = 3.5


@dataclass
class Lights:
    sun: float = 2.4  # in lux
    sun_angle: float = 50.0  # in degrees, around the room
    sun_color: tuple = (1.0, 0.93, 0.82)
    ambient: float = 0.4
    exposure: float = 1.0
    count: int = 36
    glow: float = 0.8
    moving: bool = True
    lamps: list = field(default_factory=list)

    @property
    def to_sun(self):
        return math.sin(math.radians(self.sun_angle)), 1.2, math.cos(math.radians(self.sun_angle))

    def string_lamps(self, seconds):
        """In a ring around the exhibits, which turns."""
        self.lamps = []
        for number in range(self.count):
            turn = number / self.count
            angle = math.tau * turn + 0.12 * seconds
            place = 4.2 * math.sin(angle), 0.3 + 0.1 * math.sin(5 * angle), 2.5 * math.cos(angle)
            hue = 0.78 + 0.27 * math.sin(math.tau * turn)
            color = colorsys.hsv_to_rgb(hue % 1, 0.85, self.glow)
            self.lamps.append(Lamp(place, color))


def load(file, **options):
    """The parts of a glTF file. Those that share a material there share one here."""
    scene, materials, parts = trimesh.load_scene(file, process=False, **options), {}, []
    for node in scene.graph.nodes_geometry:
        transform, name = scene.graph[node]
        if isinstance(geometry := scene.geometry[name], trimesh.Trimesh):
            loaded = getattr(geometry.visual, "material", None)
            material = materials.setdefault(id(loaded), Material.of(loaded))
            parts.append(Part(name, Mesh.of(geometry), material, transform))
    return parts
