"""Models the room and its exhibits as a glTF file: `python room.py room.glb` saves it."""

import sys
from pathlib import Path

import numpy as np
import trimesh
from PIL import Image
from space import placed
from trimesh import creation
from trimesh.visual import TextureVisuals
from trimesh.visual.material import PBRMaterial

UPRIGHT = trimesh.transformations.rotation_matrix(-np.pi / 2, (1, 0, 0))  # trimesh's up is z
TILTED = trimesh.transformations.euler_matrix(-0.25, 0.5, 0)
TERMINAL = placed((0, 3.15, -3.9), (6, 3, 1))
SPOTS = ((-3.1, 0.55, -0.2), (-1.6, 0.4, 0.8), (0, 0.3, 1.2), (1.6, 0.4, 0.8), (3.1, 0.55, -0.2))


def finish(name, color, metallic, roughness, **more):
    factors = {"metallicFactor": metallic, "roughnessFactor": roughness}
    return PBRMaterial(name, baseColorFactor=[*map(float, color), 1.0], **factors, **more)


def square():
    """One metre across, facing z."""
    uv = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)
    corners = np.column_stack((uv - 0.5, np.zeros(4)))
    return trimesh.Trimesh(corners, [(0, 1, 2), (0, 2, 3)], visual=TextureVisuals(uv))


def with_normals(mesh):
    """trimesh would need SciPy for these."""
    sums = np.zeros_like(mesh.vertices)
    np.add.at(sums, mesh.faces, mesh.face_normals[:, None] * mesh.face_angles[..., None])
    mesh.vertex_normals = trimesh.unitize(sums)
    return mesh


def faceted(mesh):
    mesh.unmerge_vertices()
    return mesh


def vase():
    heights = np.linspace(0, 1, 40)
    radii = 0.25 + 0.14 * np.sin(heights * 6.2 - 0.4) - 0.03 * heights
    profile = [(0, 0), *zip(radii, heights * 1.1, strict=True), (radii[-1] - 0.03, 1.1), (0, 0.8)]
    return creation.revolve(profile, sections=64).apply_transform(UPRIGHT)


def plinth(height):
    """The extra rings keep its top and side flat, and round only the edge between them."""
    rings = (0.55, 0), (0.55, height - 0.04), (0.55, height - 0.02), (0.53, height), (0.5, height)
    return creation.revolve([(0, 0), *rings, (0, height)], sections=64).apply_transform(UPRIGHT)


def exhibits():
    ring = creation.torus(0.36, 0.14, 64, 32).apply_transform(TILTED)
    gem = faceted(creation.icosphere(1, 0.47))
    pill = creation.capsule(0.45, 0.3, (32, 64)).apply_transform(UPRIGHT)
    yield "Ring", ring, finish("Copper", (0.95, 0.54, 0.38), 1, 0.3)
    yield "Vase", vase(), finish("Porcelain", (0.82, 0.84, 0.86), 0, 0.15)
    yield "Orb", creation.icosphere(4, 0.5), finish("Gold", (1, 0.72, 0.28), 1, 0.2)
    yield "Gem", gem, finish("Lacquer", (0.02, 0.42, 0.36), 0, 0.2)
    yield "Capsule", pill, finish("Steel", (0.72, 0.75, 0.8), 1, 0.38)


def floor():
    """Polished tiles, each with a shade of its own, and dull joints."""
    shades = np.random.default_rng(4).uniform(0.85, 1, (4, 4)).repeat(128, 0).repeat(128, 1)
    is_joint = (np.indices(shades.shape) % 128 < 2).any(0)
    color = Image.fromarray(np.where(is_joint, 110, 255 * shades).astype(np.uint8))
    rough = Image.fromarray(np.where(is_joint, 255, 130 * shades).astype(np.uint8))
    maps = {"baseColorTexture": color, "metallicRoughnessTexture": rough.convert("RGB")}
    mesh = square().apply_transform(placed((0, 0, 0), 32) @ UPRIGHT)
    mesh.visual.uv *= 8
    return mesh, finish("Tiles", (0.028, 0.032, 0.048), 0, 1, **maps)


def pieces():
    wall, stone = (
        finish("Wall", (0.012, 0.016, 0.03), 0, 0.9),
        finish("Stone", (0.2, 0.2, 0.22), 0, 0.6),
    )
    trim = finish("Trim", (0, 0, 0), 0, 1, emissiveFactor=(1.0, 0.62, 0.3))

    def block(place, size):
        return faceted(creation.box(size, placed(place)))

    yield "room/floor", *floor()
    yield "room/wall", block((0, 6, -4.3), (32, 12, 0.2)), wall
    yield (
        "room/bezel",
        block((0, 3.15, -4.06), (6.16, 3.16, 0.3)),
        finish("Bezel", (0.5,) * 3, 1, 0.6),
    )
    slats = [
        block((x, 6, -4.15), (0.14, 12, 0.14)) for x in np.arange(3.7, 16, 0.36) for x in (x, -x)
    ]
    yield "room/slats", trimesh.util.concatenate(slats), finish("Oak", (0.13, 0.06, 0.028), 0, 0.55)
    yield "room/trim", block((0, 0.04, -4.05), (32, 0.04, 0.04)), trim
    for (name, mesh, material), (x, height, z) in zip(exhibits(), SPOTS, strict=True):
        yield f"room/plinth {name}", plinth(height).apply_translation((x, 0, z)), stone
        yield name, mesh.apply_translation((x, height - mesh.bounds[0, 1], z)), material


def glb():
    scene = trimesh.Scene()
    for name, mesh, material in pieces():
        mesh.visual = TextureVisuals(getattr(mesh.visual, "uv", None), material)
        scene.add_geometry(with_normals(mesh), geom_name=name)
    return scene.export(file_type="glb", include_normals=True)


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(glb())
