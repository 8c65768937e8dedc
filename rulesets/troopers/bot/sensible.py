"""The sensible bot. It weighs each point of resource as a step, a shot, a ram or a way to cover."""

from math import ceil, inf

from rulesets.core.jitable import jitable
from rulesets.core.shapes import Point
from rulesets.engine.geometry import distance, within
from rulesets.engine.log import NOBODY
from rulesets.engine.match import position
from rulesets.troopers import rules
from rulesets.troopers.battle.moving import (
    can_stop,
    move,
    plot_ram,
    plot_route,
    ram,
    ram_cost,
    spot_of,
)
from rulesets.troopers.battle.state import Battle, Model
from rulesets.troopers.bot.appraisal import (
    View,
    best_gun,
    fire_against,
    look_round,
    view_of,
    worth_of_damage,
    worth_of_ram,
)
from rulesets.troopers.bot.firefight import fire_and_fall_back
from rulesets.troopers.rules import Chassis

Mood = tuple[float, float]
"""What a point spent closing in is worth beside a point of fire, and how much danger counts."""

_EAGERNESS = 0.2
_CAUTION = 0.2
_PATIENT_TURNS = 5
_CLOSING_TURNS = 2
_RAM_FIRE = 0.4
"""Ramming as damage for each point of resource, counting the drive to get there."""
_AT_SHORT_RANGE = 4 / 3
"""Fire at short range, beside fire at medium."""


@jitable
def mood_of(leading: bool, turn: int, turn_limit: int) -> Mood:
    """A side that leads sits out the last turns. One that does not grows ever bolder."""
    if leading:
        return 0.0 if turn > turn_limit - _CLOSING_TURNS else _EAGERNESS, _CAUTION
    return _EAGERNESS, _CAUTION * max(0.0, 1 - turn / min(_PATIENT_TURNS, turn_limit))


@jitable
def urgency_of(battle: Battle, unit: Model) -> float:
    """The strongest units in range act first. Of the rest, the strongest wait the longest."""
    strength = (unit.trooper_fire + unit.vehicle_fire) * unit.refill
    for index in range(unit.first_enemy, unit.enemies_end):
        enemy = battle.units[index]
        if enemy.health > 0 and within(position(unit), position(enemy), unit.reach):
            return strength
    return -strength


@jitable
def act_sensibly(battle: Battle, index: int, mood: Mood) -> None:
    """Close in and fire, and think again after a kill."""
    unit = battle.units[index]
    while unit.resource > 0 and not unit.has_rammed:
        kills = unit.kills
        _close_in(battle, index, mood)
        fire_and_fall_back(battle, index, mood[1])
        if unit.kills == kills:
            return


@jitable
def _close_in(battle: Battle, index: int, mood: Mood) -> None:
    """Ram, advance or stay, whichever promises most."""
    victim, ram_promise = _best_ram(battle, index, mood[1])
    stop, promise = _best_advance(battle, index, mood)
    if ram_promise > promise:
        ram(battle, index, victim, plot_ram(battle, index, battle.units[victim]))
    else:
        move(battle, index, stop)


@jitable
def _outlook(view: View, unit: Model, spot: Point, points: int) -> tuple[float, float]:
    """The fire of the points that are left at a spot, and the danger there."""
    sighted, danger = look_round(view, unit, spot)
    return best_gun(view, unit, sighted, points)[2], danger


@jitable
def _best_ram(battle: Battle, index: int, caution: float) -> tuple[int, float]:
    unit = battle.units[index]
    if not rules.can_ram(unit.chassis):
        return NOBODY, -inf
    victim, nearest = NOBODY, inf
    for other in range(unit.first_enemy, unit.enemies_end):
        enemy = battle.units[other]
        if enemy.health > 0 and enemy.chassis == Chassis.TROOPER:
            gap = distance(position(unit), position(enemy)) - unit.radius - enemy.radius
            if gap < nearest:
                victim, nearest = other, gap
    if nearest > unit.resource * rules.steps_per_point(unit.chassis):
        return NOBODY, -inf
    stop = plot_ram(battle, index, battle.units[victim])
    if stop < 0:
        return NOBODY, -inf
    spot, left = spot_of(battle.route[stop]), unit.resource - ram_cost(battle.route[stop])
    fire_there, danger = _outlook(view_of(battle), unit, spot, left)
    return victim, worth_of_ram(battle.units[victim]) + fire_there - caution * danger


@jitable
def _best_advance(battle: Battle, index: int, mood: Mood) -> tuple[int, float]:
    """Plot a route to the unit's quarry. Gives the best waypoint to stop at, and its promise."""
    view, unit = view_of(battle), battle.units[index]
    eagerness, caution = mood
    best_fire, danger = _outlook(view, unit, position(unit), unit.resource)
    best, most = 0, best_fire - caution * danger
    quarry, prize = _quarry(battle, unit)
    points = _points_for_moving(unit, best_fire, prize)
    if points == 0:
        return best, most
    enemy = battle.units[quarry]
    length = plot_route(battle, unit, position(enemy), unit.radius + enemy.radius, points)
    for stop in range(1, length):
        spot, cost = spot_of(battle.route[stop]), battle.route[stop].cost
        if cost > _points_for_moving(unit, best_fire, prize):
            break
        onward = battle.route[stop + 1].cost if stop + 1 < length else unit.resource + 1
        # There is no sense in stopping where going on would cost no fire.
        if _firings(unit, onward) < _firings(unit, cost) and can_stop(view.units, index, spot):
            fire_there, danger = _outlook(view, unit, spot, unit.resource - cost)
            promise = fire_there - caution * danger + eagerness * prize * cost
            if promise > most:
                best, most, best_fire = stop, promise, fire_there
    return best, most


@jitable
def _points_for_moving(unit: Model, fire_here: float, prize: float) -> int:
    """The most that it could spend, and still hope to better the fire that it has already."""
    if prize == 0:
        return 0
    needed_to_fire = ceil(fire_here / (_AT_SHORT_RANGE * prize))
    return max(unit.resource % unit.cheapest_gun, unit.resource - needed_to_fire)


@jitable
def _firings(unit: Model, spent: int) -> int:
    return (unit.resource - spent) // unit.cheapest_gun


@jitable
def _quarry(battle: Battle, unit: Model) -> tuple[int, float]:
    """The enemy most worth going after, and what a point of fire at it is worth."""
    quarry, prize, most = NOBODY, 0.0, 0.0
    stride = unit.refill * rules.steps_per_point(unit.chassis)
    for index in range(unit.first_enemy, unit.enemies_end):
        enemy = battle.units[index]
        if enemy.health == 0:
            continue
        damage = fire_against(unit, enemy)
        if enemy.chassis == Chassis.TROOPER and rules.can_ram(unit.chassis):
            damage = max(damage, _RAM_FIRE)
        worth = damage * worth_of_damage(enemy)
        appeal = worth / (stride + distance(position(unit), position(enemy)))
        if appeal > most:
            quarry, prize, most = index, worth, appeal
    return quarry, prize
