"""How the sensible bot finds places to stand, and chooses among them."""

from math import sqrt

from rulesets.core.jitable import jitable
from rulesets.core.shapes import Point
from rulesets.engine.board import on_table
from rulesets.engine.geometry import Area, contains, distance, nearest_in, part_way, within
from rulesets.engine.match import most_health_left, position
from rulesets.engine.movement import first_obstacle, next_leg
from rulesets.engine.records import Rows
from rulesets.polydice import rules
from rulesets.polydice.battle.actions import is_patient
from rulesets.polydice.battle.moving import contact_with, in_reach
from rulesets.polydice.battle.state import RADIUS, SOLID, Battle, Soldier, Spot
from rulesets.polydice.bot.judgement import appraise, nearest_enemy

HERE = 0
"""The first spot is where the unit stands."""
MOST_SPOTS = 10

# Towards the quarry and to either side, as shares of a move.
_ADVANCE = (sqrt(0.5), sqrt(0.5))
_STEP_OUT = (0.0, 0.49)
"""Half a move leaves enough to go back."""
_DODGE = (-0.3, 0.95)

_CAUTION = 0.4
"""How much a risk to the unit weighs against the same harm to an enemy."""
_URGE = 0.03
"""What it is worth to be an inch nearer the enemy, as a share of the unit's own worth."""
_TOKEN_DANGER = 0.5
_LURE_OF_GUNS = 2.0
"""Artillery must be hunted down, so it counts as so many times nearer than it is."""


@jitable
def sheltered_place(battle: Battle, unit: Soldier) -> Point:
    """A free place in its rank for a unit to deploy, close behind the widest high terrain."""
    best, best_shelter = position(unit), 0.0
    for area in battle.terrain:
        place = (area.left + area.right) / 2, unit.y
        shelter = (area.right - area.left) * (area.height - 1)
        shelter /= distance(place, nearest_in(area, place)) + rules.BASE
        taken = False
        for other in battle.units:
            taken |= other.army == unit.army and in_reach(place, other, 0.0)
        if shelter > best_shelter and not taken:
            best, best_shelter = place, shelter
    return best


@jitable
def look_round(battle: Battle, index: int, measured: bool = True) -> Spot:
    """Appraise where a unit stands, with the actions that it has left."""
    unit, here = battle.units[index], battle.spots[HERE]
    here.x, here.y = position(unit)
    appraise(battle.units, battle.weapons, battle.terrain, index, here, unit.actions, measured)
    return here


@jitable
def survey(battle: Battle, index: int) -> int:
    """After `look_round`, appraise spots that one move reaches. Gives how many there now are."""
    unit = battle.units[index]
    quarry = battle.units[nearest_enemy(battle.units, unit, _LURE_OF_GUNS)]
    count = _find_spots(battle, index, quarry) if unit.mov > 0 else 1
    urge = _URGE * unit.worth if _must_press_on(battle, unit) else 0.0
    for number in range(count):
        spot = battle.spots[number]
        if number != HERE:
            appraise(
                battle.units, battle.weapons, battle.terrain, index, spot, unit.actions - 1, False
            )
        elif unit.token:
            spot.danger += _TOKEN_DANGER * unit.worth
        spot.appeal = -_CAUTION * spot.danger - urge * distance((spot.x, spot.y), position(quarry))
    return count


@jitable
def _must_press_on(battle: Battle, unit: Soldier) -> bool:
    """An army that leads as time runs out has no need to close in."""
    if battle.terms.turn < battle.terms.turn_limit - 1:
        return True
    return most_health_left(battle.match, battle.units) != unit.army


@jitable
def _find_spots(battle: Battle, index: int, quarry: Soldier) -> int:
    unit = battle.units[index]
    here = position(unit)
    obstacles = 0
    for area in battle.terrain:
        battle.nearby[obstacles] = area
        obstacles += contains(area, here, unit.mov + RADIUS)
    nearby = battle.nearby[:obstacles]
    ahead = next_leg(nearby, SOLID, here, contact_with(unit, quarry), RADIUS, unit.mov)
    count = _add_spot(battle.spots, nearby, 1, here, ahead)
    count = _add_both_sides(battle, nearby, count, unit, quarry, _ADVANCE)
    if battle.spots[HERE].harm == 0 and unit.actions == rules.ACTIONS:
        count = _add_both_sides(battle, nearby, count, unit, quarry, _STEP_OUT)
    if battle.spots[HERE].danger > 0:
        count = _add_both_sides(battle, nearby, count, unit, quarry, _DODGE)
    if unit.has_medkit:
        for other, friend in enumerate(battle.units):
            near = other != index and is_patient(unit, friend) and in_reach(here, friend, unit.mov)
            if near and count < MOST_SPOTS:
                count = _add_spot(battle.spots, nearby, count, here, contact_with(unit, friend))
    return count


@jitable
def _add_both_sides(
    battle: Battle,
    nearby: Rows[Area],
    count: int,
    unit: Soldier,
    quarry: Soldier,
    bearing: tuple[float, float],
) -> int:
    scale = unit.mov / distance(position(unit), position(quarry))
    forward_x, forward_y = (quarry.x - unit.x) * scale, (quarry.y - unit.y) * scale
    forward, aside = bearing
    for across in (aside, -aside):
        x = unit.x + forward * forward_x - across * forward_y
        y = unit.y + forward * forward_y + across * forward_x
        count = _add_spot(
            battle.spots, nearby, count, position(unit), on_table(battle.table, (x, y), RADIUS)
        )
    return count


@jitable
def _add_spot(spots: Rows[Spot], nearby: Rows[Area], count: int, here: Point, goal: Point) -> int:
    """A move that runs into terrain ends just short of it, which is where the cover is."""
    obstacle, share = first_obstacle(nearby, SOLID, here, goal, RADIUS)
    if obstacle >= 0:
        goal = part_way(here, goal, 0.98 * share)
        if within(here, goal, RADIUS):
            return count
    spots[count].x, spots[count].y = goal
    return count + 1


@jitable
def safest_spot(battle: Battle, count: int) -> int:
    best = HERE
    for number in range(1, count):
        if battle.spots[number].appeal > battle.spots[best].appeal:
            best = number
    return best


@jitable
def best_plan(battle: Battle, unit: Soldier, count: int) -> tuple[int, int]:
    """The spot to act from, and the spot to end the activation in."""
    here = battle.spots[HERE]
    plan, best = (HERE, HERE), _value_of_staying(battle, unit)
    slow = here.harm > 0 and battle.weapons[here.weapon].slow
    before_leaving = max(0.0 if slow else here.harm, here.favour)
    for number in range(1, count):
        spot = battle.spots[number]
        on_arrival = max(spot.harm, spot.favour)
        if max(before_leaving, on_arrival) + spot.appeal > best:
            best = max(before_leaving, on_arrival) + spot.appeal
            plan = (HERE if before_leaving > on_arrival else number), number
        can_return = within(position(unit), (spot.x, spot.y), unit.mov / 2)
        if can_return and on_arrival + here.appeal > best:
            plan, best = (number, HERE), on_arrival + here.appeal
    return plan


@jitable
def _value_of_staying(battle: Battle, unit: Soldier) -> float:
    """A unit that stands still has a second action to spend."""
    here = battle.spots[HERE]
    if here.harm > 0 and battle.weapons[here.weapon].slow:
        return here.harm + here.appeal
    second = here.favour
    if here.harm > 0 and battle.weapons[here.weapon].quick:
        second = max(second, here.harm)
    if unit.can_hide:
        spared = 1 - rules.evasion(unit.eva, True, False) / unit.eva
        second = max(second, _CAUTION * here.danger * spared)
    if unit.gives_orders:
        second = max(second, here.harm / 2)
    return here.harm + second + here.appeal
