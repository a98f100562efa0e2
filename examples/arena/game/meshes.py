"""The items' shapes, each turned as on a lathe. A vertex is a position, a normal and a colour."""

import numpy as np
from numpy.typing import NDArray

Mesh = NDArray[np.float64]  # (triangles, 3, 9)
Colour = tuple[float, float, float]
Profile = list[tuple[float, float]]  # radius and height, from the bottom up

GOLD, SILVER, COPPER = (0.95, 0.68, 0.22), (0.74, 0.8, 0.9), (0.85, 0.45, 0.25)
WOOD, GLASS = (0.5, 0.33, 0.2), (0.62, 0.8, 0.86)


def rotation(x: float = 0, y: float = 0, z: float = 0) -> NDArray[np.float64]:
    """A matrix that turns about z, then y, then x, by degrees."""
    (cx, cy, cz), (sx, sy, sz) = np.cos(np.radians([x, y, z])), np.sin(np.radians([x, y, z]))
    about_x = np.array([[1, 0, 0], [0, cx, -sx], [0, sx, cx]])
    about_y = np.array([[cy, 0, sy], [0, 1, 0], [-sy, 0, cy]])
    about_z = np.array([[cz, -sz, 0], [sz, cz, 0], [0, 0, 1]])
    return np.asarray(about_x @ about_y @ about_z)


def turned(mesh: Mesh, matrix: NDArray[np.float64]) -> Mesh:
    return np.dstack([mesh[..., :3] @ matrix.T, mesh[..., 3:6] @ matrix.T, mesh[..., 6:]])


def lathe(profile: Profile, sides: int, colour: Colour, lift: float = 0) -> Mesh:
    angles = np.linspace(0, 2 * np.pi, sides + 1)
    grid = np.array(
        [[(r * np.sin(a), y + lift, r * np.cos(a)) for a in angles] for r, y in profile]
    )
    a, b, c, d = grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]
    points = np.stack([a, b, c, a, c, d], axis=2).reshape(-1, 3, 3)
    normals = np.cross(c - a, d - b).reshape(-1, 1, 3).repeat(2, axis=0)
    normals /= np.linalg.norm(normals, axis=2, keepdims=True)
    return np.dstack([points, normals.repeat(3, axis=1), np.full(points.shape, colour)])


def _brilliant(size: float, colour: Colour, lift: float = 0) -> Mesh:
    cut = [(0, -0.85), (0.55, -0.3), (0.9, 0.18), (0.9, 0.26), (0.55, 0.62), (0, 0.62)]
    return lathe([(r * size, y * size) for r, y in cut], 8, colour, lift)


def _staff(metal: Colour, crystal: Colour) -> Mesh:
    parts = [
        lathe([(0, -1.1), (0.05, -1.05), (0.075, 0.3)], 6, WOOD),
        lathe([(0.06, -0.45), (0.1, -0.42), (0.1, -0.15), (0.06, -0.12)], 6, metal),
        lathe([(0.07, 0.2), (0.12, 0.25), (0.09, 0.33), (0.24, 0.52), (0, 0.5)], 6, metal),
        lathe([(0, 0.45), (0.22, 0.72), (0.17, 0.9), (0, 1.15)], 6, crystal),
    ]
    return turned(np.concatenate(parts), rotation(z=-38))


def _ring(metal: Colour, stone: Colour) -> Mesh:
    angles = np.linspace(0, 2 * np.pi, 7)
    band = lathe([(0.56 + 0.09 * np.cos(a), 0.15 * np.sin(a)) for a in angles], 18, metal)
    band = turned(band, rotation(x=90))
    band[..., 1] -= 0.2
    mount = lathe([(0.14, 0.38), (0.32, 0.6), (0, 0.6)], 8, metal)
    return np.concatenate([band, mount, _brilliant(0.36, stone, 0.6)])


def _flask(liquid: Colour) -> Mesh:
    parts = [
        lathe([(0, -0.85), (0.38, -0.85), (0.64, -0.58), (0.68, -0.25), (0.56, 0.03)], 10, liquid),
        lathe([(0.56, 0.03), (0.2, 0.32), (0.2, 0.56), (0.3, 0.64), (0, 0.7)], 10, GLASS),
        lathe([(0.16, 0.64), (0.2, 0.92), (0, 0.92)], 10, WOOD),
    ]
    return np.concatenate(parts)


MESHES = {
    "ash_staff": _staff(SILVER, (0.35, 0.75, 0.95)),
    "sun_staff": _staff(GOLD, (1.0, 0.5, 0.12)),
    "copper_ring": _ring(COPPER, (0.3, 0.85, 0.75)),
    "moon_ring": _ring(SILVER, (0.6, 0.45, 1.0)),
    "ruby": _brilliant(1.0, (0.92, 0.14, 0.26), 0.05),
    "jade": lathe([(0, -0.95), (0.48, -0.45), (0.55, 0.4), (0, 0.95)], 6, (0.2, 0.8, 0.5)),
    "potion": _flask((0.92, 0.2, 0.36)),
}
