"""Turns the player's actions into the hero's."""

from pymunk import Vec2d

import grove_ui
from game import combat
from game.components import Bolt, Lifetime, Sprite
from game.inventory import Slot
from game.world import World

WALK_SPEED = 230
DASH_SPEED = 1150
BOLT_SPEED = 720
NOVA_REACH = 230


def control(world: World, app: grove_ui.App, dt: float) -> None:
    hero, body, stats = world.hero, world.body, world.inventory.stats
    down, pressed = app.input.down, app.input.pressed
    hero.bolt.tick(dt * stats["haste"] / 100 * hero.spell.haste)
    hero.dash.tick(dt)
    hero.nova.tick(dt)

    keys = Vec2d(down("move_right") - down("move_left"), down("move_down") - down("move_up"))
    heading = keys.normalized() if keys.length else Vec2d(*app.input.stick())
    wanted = heading * WALK_SPEED * stats["speed"] / 100
    body.velocity = body.velocity.interpolate_to(wanted, min(1, 9 * dt))

    if pressed("dash") and heading.length and hero.dash.use():
        body.velocity = heading.normalized() * DASH_SPEED
        world.publish("dash", body.position)
    if (down("bolt") or pressed("bolt")) and hero.bolt.use():
        _cast_bolt(world, round(stats["power"] * hero.spell.power))
    if pressed("nova") and hero.nova.use():
        _cast_nova(world, 2 * stats["power"])
    if pressed("potion") and (potions := world.inventory.potions):
        drink(world, potions[0])


def drink(world: World, slot: Slot) -> None:
    health = world.health
    if slot.item and health.current < health.most:
        healed = min(slot.item.bonuses["health"], health.most - health.current)
        health.current += healed
        slot.item = None
        world.show_number(world.body.position, healed, "healing")
        world.publish("heal", world.body.position)


def _cast_bolt(world: World, damage: int) -> None:
    """It flies at the nearest monster."""
    start = world.body.position
    offsets = (body.position - start for _, (body, _, _) in world.monsters)
    aim = min(offsets, key=abs, default=world.body.velocity).normalized()
    velocity = (aim if aim.length else Vec2d(1, 0)) * BOLT_SPEED
    for angle in world.hero.spell.angles:
        parts = Bolt(damage), Sprite("bolt.svg", 64), Lifetime(0.9)
        world.spawn(start, *parts, velocity=velocity.rotated_degrees(angle))
    world.publish("bolt", start)


def _cast_nova(world: World, damage: int) -> None:
    world.publish("nova", world.body.position)
    for monster, (body, _, _) in world.monsters:
        away = body.position - world.body.position
        if away.length < NOVA_REACH:
            combat.strike(world, monster, damage, away.normalized() * 900)
