"""Draws the world under the UI, and moves the camera over it."""

import math
from functools import cache, partial

import esper
from pymunk import Body, Vec2d

import grove_ui
from game.catalog import Item
from game.components import Bolt, Sprite
from game.sparks import Sparks
from game.world import BRAZIERS

EMBER = (1.0, 0.72, 0.3)
BURSTS = {  # by topic: how many sparks, how fast, and their colour
    "hit": (6, 260, EMBER),
    "kill": (22, 380, (0.6, 0.95, 0.75)),
    "arrival": (18, 200, (0.6, 0.5, 0.9)),
    "dash": (14, 160, (0.6, 0.85, 1.0)),
    "nova": (160, 950, EMBER),
    "hurt": (10, 240, (1.0, 0.35, 0.35)),
    "heal": (20, 150, (0.5, 1.0, 0.6)),
}
FLOOR_SIZE = 1700
MENU_VIEW = Vec2d(-175, -20), 1.15  # the camera's position and zoom
FLOOR, GROUND, AIR = -3000, -2000, 2000  # values of z; in between, it is how far down a thing is


class Scene:
    def __init__(self, app: grove_ui.App) -> None:
        self.camera = grove_ui.Camera2D(*MENU_VIEW)
        self.follows_hero = False
        self._app = app
        self._texture = cache(lambda name: app.renderer.load_texture(f"art/{name}"))
        self._sparks = Sparks(app.renderer)
        self._time = 0.0
        self._shake = 0.0
        for topic, (count, speed, colour) in BURSTS.items():
            burst = partial(self._sparks.burst, count=count, speed=speed, colour=colour)
            app.topics.subscribe(topic, burst)
        app.topics.subscribe("hurt", self._jolt)
        app.topics.subscribe("nova", self._jolt)
        app.every(0.12, self._smoulder)

    def update(self, dt: float) -> None:
        self._time += dt
        self._sparks.update(dt)
        hero = self._app.ui.state.world.body.position
        target, zoom = (Vec2d(hero.x * 0.35, hero.y * 0.7), 1.0) if self.follows_hero else MENU_VIEW
        ease = 1 - 0.02**dt
        self._shake *= 0.001**dt
        tremor = Vec2d(self._shake * dt, 0).rotated(self._time * 70)
        self.camera.position = Vec2d(*self.camera.position).interpolate_to(target, ease) + tremor
        self.camera.zoom += (zoom - self.camera.zoom) * ease

    def draw(self, renderer: grove_ui.Renderer2D) -> None:
        renderer.camera = self.camera
        self._put("floor.svg", Vec2d(0, 0), FLOOR_SIZE, FLOOR)
        for place in BRAZIERS:
            flicker = math.sin(self._time * 9 + place.x) * math.sin(self._time * 5.3 + place.y)
            self._put("brazier.svg", place - (0, 14), 96, place.y)
            self._put("flame.svg", place - (0, 56 + 2 * flicker), 64 + 5 * flicker, place.y)
        hero = self._app.ui.state.world.body.position
        self._put("glow.svg", hero, 380, GROUND, (*EMBER, 0.3))
        for entity, (body, sprite) in esper.get_components(Body, Sprite):
            self._draw_entity(entity, body, sprite)
        self._sparks.draw(renderer, AIR)

    def _draw_entity(self, entity: int, body: Body, sprite: Sprite) -> None:
        place, size = body.position, sprite.size
        if esper.has_component(entity, Bolt):
            self._put(sprite.image, place - (0, 16), size, AIR, turn=body.velocity.angle_degrees)
            return
        if esper.has_component(entity, Item):
            self._put("glow.svg", place, 110, GROUND, (1.0, 0.95, 0.7, 0.6))
        self._put("shadow.svg", place + Vec2d(0, size * 0.16), size, GROUND)
        pace = 12 if body.velocity.length > 30 else 3
        lift = size * (0.24 + 0.025 * math.sin(self._time * pace + entity))
        middle = place - (0, lift)
        self._put(sprite.image, middle, size * (1 + sprite.flash), place.y, flipped=sprite.flipped)
        if sprite.flash:
            self._put("glow.svg", middle, size * 1.3, place.y, (1.0, 1.0, 0.9, 0.8))

    def _put(
        self,
        image: str,
        centre: Vec2d,
        size: float,
        z: float,
        tint: tuple[float, ...] | None = None,
        flipped: bool = False,
        turn: float = 0,
    ) -> None:
        corner, flip = centre - (size / 2, size / 2), "x" if flipped else None
        self._app.renderer.draw_sprite(
            self._texture(image), corner, (size, size), tint=tint, rotation=turn, flip=flip, z=z
        )

    def _jolt(self, position: Vec2d) -> None:
        if self._app.ui.state.options.shake:
            self._shake = 420

    def _smoulder(self) -> None:
        for place in BRAZIERS:
            self._sparks.burst(place - (0, 60), 1, 90, EMBER)
