"""Matrices, by rows, that take a point on their right. Lengths are metres, and y is up."""

import numpy as np


def look_at(eye, target):
    back = np.subtract(eye, target, dtype=float)
    back /= np.linalg.norm(back)
    right = np.cross((0, 1, 0), back) if abs(back[1]) < 0.999 else np.array([1.0, 0, 0])
    right /= np.linalg.norm(right)
    view = np.eye(4)
    view[:3, :3] = right, np.cross(back, right), back
    view[:3, 3] = -view[:3, :3] @ eye
    return view


def perspective(degrees, aspect, near=0.1, far=60.0):
    zoom = 1 / np.tan(np.radians(degrees) / 2)
    depth = (far + near) / (near - far), 2 * far * near / (near - far)
    return np.array([[zoom / aspect, 0, 0, 0], [0, zoom, 0, 0], [0, 0, *depth], [0, 0, -1, 0]])


def orthographic(reach):
    return np.diag([1 / reach, 1 / reach, -1 / reach, 1])


def placed(place, scale=1.0):
    matrix = np.diag([*np.broadcast_to(scale, 3), 1.0])
    matrix[:3, 3] = place
    return matrix


def uv_under(point, camera, transform):
    """Where the ray through `point`, from -1 to 1 with y up, meets the front of a unit square."""
    ends = np.linalg.inv(camera @ transform) @ np.array([[*point, -1, 1], [*point, 1, 1]]).T
    near, far = (ends[:3] / ends[3]).T
    if not near[2] > 0 > far[2]:
        return None
    return (near + (far - near) * near[2] / (near[2] - far[2]))[:2] + 0.5
