"""One run of the game: its entities in esper, and their bodies in pymunk."""

from collections.abc import Callable
from itertools import pairwise
from random import Random

import esper
from pymunk import Body, Circle, Segment, Space, Vec2d

from game.components import Health, Hero, Lifetime, Monster, Number, Sprite
from game.inventory import Inventory
from game.skills import SkillTree

ZERO = Vec2d.zero()
RADIUS = 500
HERO_RADIUS = 18
BRAZIERS = [Vec2d(330, 0).rotated_degrees(angle) for angle in (30, 150, 210, 330)]


class World:
    """`publish(topic, value)` tells whoever listens what happens: sound, sparks and the HUD."""

    def __init__(self, random: Random, publish: Callable[[str, object], None]) -> None:
        esper.clear_database()
        self.random = random
        self.publish = publish
        self.space = Space()
        self._build_walls()

        self.score = 0
        self.wave = 0
        self.waiting = 0  # this wave's monsters that have yet to come
        self.pause = 0.5  # seconds until the next monster or wave

        self.hero = Hero()
        self.health = Health(100, 100)
        self.tree = SkillTree()
        self.inventory = Inventory(self.tree)
        hero = self.spawn(ZERO, self.hero, self.health, Sprite("hero.svg", 88), radius=HERO_RADIUS)
        self.body = esper.component_for_entity(hero, Body)
        self.sprite = esper.component_for_entity(hero, Sprite)

    @property
    def monsters(self) -> list[tuple[int, tuple[Body, Monster, Health]]]:
        return esper.get_components(Body, Monster, Health)

    @property
    def remaining(self) -> int:
        return len(self.monsters) + self.waiting

    @property
    def numbers(self) -> list[tuple[int, tuple[Body, Number]]]:
        return esper.get_components(Body, Number)

    def spawn(
        self, position: Vec2d, *components: object, radius: float = 0, velocity: Vec2d = ZERO
    ) -> int:
        """Make an entity. One with a radius is solid, and the larger the heavier."""
        body = Body(mass=max(radius, 1) ** 2, moment=float("inf"))
        body.position, body.velocity = position, velocity
        self.space.add(body, *([Circle(body, radius)] if radius else []))
        return esper.create_entity(body, *components)

    def remove(self, entity: int) -> None:
        body = esper.component_for_entity(entity, Body)
        self.space.remove(*body.shapes, body)
        esper.delete_entity(entity, immediate=True)

    def show_number(self, position: Vec2d, amount: int, kind: str) -> None:
        aside = Vec2d(self.random.uniform(-24, 24), 0)
        self.spawn(position + aside, Number(amount, kind), Lifetime(0.8))

    def _build_walls(self) -> None:
        ground = self.space.static_body
        rim = [Vec2d(RADIUS + 30, 0).rotated_degrees(angle) for angle in range(0, 361, 10)]
        self.space.add(*(Segment(ground, start, end, 30) for start, end in pairwise(rim)))
        self.space.add(*(Circle(ground, 26, place) for place in BRAZIERS))
