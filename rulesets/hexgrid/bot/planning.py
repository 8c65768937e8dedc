"""The sensible bot's choice of where to go, or whom to charge."""

from math import inf
from typing import NamedTuple

from rulesets.core.jitable import jitable
from rulesets.engine.log import NOBODY
from rulesets.engine.records import Rows
from rulesets.hexgrid import rules
from rulesets.hexgrid.battle.field import models_of, steps_from, steps_to, view
from rulesets.hexgrid.battle.moving import may_stop
from rulesets.hexgrid.battle.state import Battle, Field, Foe, Outlook, Unit
from rulesets.hexgrid.boards.survey import FAR, LONGEST_SIGHT, NOWHERE
from rulesets.hexgrid.bot.worth import MOST_IN_CONTACT, expected_damage, strength, worth_of_damage

_EACH_MODIFIER = 0.3
_AT_FULL_RANGE = 0.7
"""Only the first models of a squad are in range there."""
_REJOINING = 2.0
_DARING = 0.7
"""The weight given to the enemy's fighting back."""
_SHOT_DENIED = 0.6


class Plan(NamedTuple):
    worth: float
    place: int
    target: int
    """The enemy to shoot after one move, or to charge. With NOBODY the unit runs."""


@jitable
def best_move(field: Field, foes: Rows[Foe], outlook: Outlook, unit: Unit) -> Plan:
    """Weigh staying put, and each of the hexes that are worth a look."""
    best = _weigh(field, foes, outlook, unit, outlook.start)
    for slot in range(_list_choices(field, outlook)):
        place = outlook.choices[slot]
        if _movement_to(field, outlook, place) <= 2 * outlook.move and may_stop(
            field, unit, outlook.unit, place, unit.footprint, False
        ):
            plan = _weigh(field, foes, outlook, unit, place)
            if plan.worth > best.worth:
                best = plan
    return best


@jitable
def _list_choices(field: Field, outlook: Outlook) -> int:
    """The nearest fortress, a half and a full move each way, and the way to the goal."""
    outlook.choices[0] = field.ground[outlook.start].nearest_fortress
    count = 1
    for side in range(6):
        place = outlook.start
        for step in range(1, outlook.move + 1):
            place = field.ground[place].neighbours[side]
            if place == NOWHERE:
                break
            if step in (outlook.move // 2, outlook.move):
                outlook.choices[count] = place
                count += 1
    place = outlook.start
    for _ in range(min(2 * outlook.move, len(outlook.choices) - count)):
        if place == outlook.goal:
            break
        place = outlook.choices[count] = _towards(field, place, outlook.goal)
        count += 1
    return count


@jitable
def _towards(field: Field, place: int, goal: int) -> int:
    """The next hex on the way, were the board empty."""
    best, fewest = goal, FAR
    for side in range(6):
        near = field.ground[place].neighbours[side]
        if near != NOWHERE:
            toll = max(0, field.ground[near].toll - field.ground[place].toll)
            steps = toll + steps_to(field, near, goal)
            if steps < fewest:
                best, fewest = near, steps
    return best


@jitable
def _movement_to(field: Field, outlook: Outlook, place: int) -> int:
    if place == outlook.start:
        return 0
    return outlook.setting_off + steps_from(field, outlook.start, place)


@jitable
def _weigh(field: Field, foes: Rows[Foe], outlook: Outlook, unit: Unit, place: int) -> Plan:
    """The best shot from a hex, less the attacks that it invites, plus what it scores."""
    fortress = field.ground[place].fortress
    one_move = _movement_to(field, outlook, place) <= outlook.move
    shot, target, danger = 0.0, NOBODY, 0.0
    for slot in range(outlook.foes):
        foe = foes[slot]
        distance, obscured, sheltered = view(field, place, foe.at)
        if distance > LONGEST_SIGHT:
            continue
        if one_move:
            modifier = rules.shooting_modifier(obscured, fortress, foe.fortress)
            in_range = (distance < foe.prize_range) + _AT_FULL_RANGE * (distance == foe.prize_range)
            prize = foe.prize * in_range * (1 + _EACH_MODIFIER * modifier)
            if prize > shot:
                shot, target = prize, foe.unit
        exposure = 1 + _EACH_MODIFIER * rules.shooting_modifier(sheltered, foe.fortress, fortress)
        fire = foe.menace * exposure * (distance <= foe.menace_range)
        danger += max(fire, foe.charge * (distance <= foe.charge_range))
    return Plan(shot - danger + _worth_of_standing(field, outlook, unit, place), place, target)


@jitable
def _worth_of_standing(field: Field, outlook: Outlook, unit: Unit, place: int) -> float:
    ground = field.ground[place]
    worth = -outlook.pull * steps_to(field, place, outlook.goal)
    if ground.objective != NOWHERE:
        worth += outlook.objective_worths[ground.objective]
    if ground.area == outlook.far_area:
        worth += outlook.far_area_worth
    if unit.is_leader and ground.models_beside[unit.army] > 1:
        worth += _REJOINING
    return worth


@jitable
def best_charge(battle: Battle, unit: Unit) -> Plan:
    field, outlook = battle.field, battle.outlook
    best = Plan(-inf, NOWHERE, NOBODY)
    for slot in range(outlook.foes):
        foe = battle.foes[slot]
        contact = _towards(field, foe.at, outlook.start)
        to_spare = outlook.move + rules.CHARGE_BONUS - _movement_to(field, outlook, contact)
        if to_spare + unit.footprint // 2 < 0:
            continue
        enemy = battle.units[foe.unit]
        dealt = _melee_damage(battle, unit, enemy, 1 + max(0, to_spare))
        survivors = max(0.0, 1 - dealt / enemy.health)
        suffered = _melee_damage(battle, enemy, unit, MOST_IN_CONTACT) * survivors
        worth = worth_of_damage(battle, dealt, enemy)
        worth -= _DARING * worth_of_damage(battle, suffered, unit)
        # An enemy that must fight back loses its own activation, and with it its shot.
        worth += 0.0 if enemy.activated else _SHOT_DENIED * enemy.firepower * strength(enemy)
        worth = worth * outlook.thirst - foe.menace
        worth += _worth_of_standing(field, outlook, unit, contact)
        if worth > best.worth:
            best = Plan(worth, foe.at, foe.unit)
    return best


@jitable
def _melee_damage(battle: Battle, unit: Unit, enemy: Unit, arriving: int) -> float:
    models, most = min(models_of(unit), arriving, MOST_IN_CONTACT), 0.0
    for row in range(unit.first_weapon, unit.last_weapon):
        if battle.weapons[row].reach == 0:
            most = max(most, expected_damage(battle.weapons[row], models, 0, enemy))
    return most + (battle.units[unit.partner].ferocity / 2 if unit.partner != NOBODY else 0.0)
