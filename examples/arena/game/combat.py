"""Blows, and what is left after them."""

import esper
from pymunk import Body, Vec2d

from game.catalog import ITEMS, Item
from game.components import Bolt, Health, Lifetime, Monster, Sprite
from game.world import World

CRITICAL_CHANCE = 0.15
LOOT_CHANCE = 0.2
LOOT_WEIGHTS = {"common": 3, "rare": 2, "epic": 1}
FLASH_SECONDS = 0.14


def land_bolts(world: World) -> None:
    for entity, (body, bolt) in esper.get_components(Body, Bolt):
        for target, (other, monster, _) in world.monsters:
            if abs(other.position - body.position) < monster.species.radius + 12:
                strike(world, target, bolt.damage, body.velocity / 4)
                world.remove(entity)
                break


def strike(world: World, target: int, damage: int, push: Vec2d) -> None:
    body = esper.component_for_entity(target, Body)
    health = esper.component_for_entity(target, Health)
    critical = world.random.random() < CRITICAL_CHANCE
    damage *= 2 if critical else 1
    health.current = max(0, health.current - damage)
    body.apply_impulse_at_local_point(push * 400)
    esper.component_for_entity(target, Sprite).flash = FLASH_SECONDS
    world.show_number(body.position, damage, "critical" if critical else "damage")
    world.publish("hit" if health.current else "kill", body.position)
    if not health.current:
        world.score += esper.component_for_entity(target, Monster).species.score
        if world.random.random() < LOOT_CHANCE:
            _drop_loot(world, body.position)
        world.remove(target)


def hurt_hero(world: World, damage: int, push: Vec2d) -> None:
    world.health.current = max(0, world.health.current - damage)
    world.body.velocity += push
    world.sprite.flash = FLASH_SECONDS
    world.show_number(world.body.position, damage, "wound")
    world.publish("hurt", world.body.position)


def gather_loot(world: World) -> None:
    for entity, (body, item) in esper.get_components(Body, Item):
        if abs(body.position - world.body.position) < 48 and world.inventory.add(item):
            world.remove(entity)
            world.publish("loot", item)


def age(world: World, dt: float) -> None:
    for entity, lifetime in esper.get_component(Lifetime):
        lifetime.left -= dt
        if lifetime.left <= 0:
            world.remove(entity)
    for _, (body, sprite) in esper.get_components(Body, Sprite):
        sprite.flash = max(0.0, sprite.flash - dt)
        if abs(body.velocity.x) > 20:
            sprite.flipped = body.velocity.x < 0


def _drop_loot(world: World, position: Vec2d) -> None:
    items = list(ITEMS.values())
    weights = [12 if item.kind == "potion" else LOOT_WEIGHTS[item.rarity] for item in items]
    [item] = world.random.choices(items, weights)
    world.spawn(position, item, Sprite(f"items.json#{item.name}", 48), Lifetime(30))
