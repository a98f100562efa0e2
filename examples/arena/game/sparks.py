"""Particles, kept in NumPy arrays and drawn in one call."""

import numpy as np
from pymunk import Vec2d

import grove_ui

MOST = 600


class Sparks:
    def __init__(self, renderer: grove_ui.Renderer2D) -> None:
        self._texture = renderer.load_texture("art/spark.svg")
        self._random = np.random.default_rng(0)
        self._positions = np.zeros((MOST, 2), np.float32)
        self._velocities = np.zeros((MOST, 2), np.float32)
        self._colours = np.zeros((MOST, 4), np.float32)  # one is gone once its alpha is
        self._next = 0

    def burst(
        self, position: Vec2d, count: int, speed: float, colour: tuple[float, float, float]
    ) -> None:
        rows = (self._next + np.arange(count)) % MOST
        self._next += count
        angles = self._random.uniform(0, 2 * np.pi, count)
        speeds = speed * self._random.uniform(0.45, 1, (count, 1))
        self._positions[rows] = position
        self._velocities[rows] = np.column_stack([np.cos(angles), np.sin(angles)]) * speeds
        self._colours[rows] = (*colour, 1)

    def update(self, dt: float) -> None:
        self._velocities *= 0.02**dt
        self._velocities[:, 1] -= 200 * dt
        self._positions += self._velocities * dt
        self._colours[:, 3] -= 1.1 * dt

    def draw(self, renderer: grove_ui.Renderer2D, z: float) -> None:
        alive = self._colours[:, 3] > 0
        colours = self._colours[alive]
        sizes = (6 + 14 * colours[:, 3:]).repeat(2, axis=1)
        corners = self._positions[alive] - sizes / 2
        renderer.draw_sprites(self._texture, corners, sizes, tints=colours, z=z)
