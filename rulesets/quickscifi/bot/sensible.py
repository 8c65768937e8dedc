"""The sensible bot. It gives each card to whatever promises the most hits for the cards spent."""

from math import ceil
from typing import NamedTuple

from rulesets.core.jitable import jitable
from rulesets.engine.geometry import distance, within
from rulesets.engine.log import NOBODY
from rulesets.engine.match import position
from rulesets.quickscifi.battle.fighting import pool_of
from rulesets.quickscifi.battle.moving import destination
from rulesets.quickscifi.battle.sighting import gap, line_to
from rulesets.quickscifi.battle.state import RADIUS, Action, Battle, Formation, Line, Order
from rulesets.quickscifi.battle.victory import is_at, is_broken, units_at
from rulesets.quickscifi.bot.aiming import declare_shot, shot_worth, throw_at
from rulesets.quickscifi.bot.manoeuvring import firing_post, moves_to_reach, withdrawal
from rulesets.quickscifi.rules import MELEE_WITHIN, melee_dice

_SHOTS_FROM_A_POST = 2.5
"""How often a unit that moves up can expect to shoot before things change."""
_URGENCY_PER_DIE = 0.06
"""A hit on a unit that can shoot back is worth this much more for each of its dice."""
_RELUCTANCE_TO_LEAVE = 0.3
_OBJECTIVE_SHARE = 0.6
"""An objective may be lost again, so it is worth only this much of its hits."""
_LEAST_MOVE = 0.5


class _Idea(NamedTuple):
    worth: float
    action: Action
    unit: int
    target: int
    """An enemy, or NOBODY for a move to `objective`."""
    objective: int


@jitable
def sensible_order(battle: Battle, army: int) -> Order:
    if _guards_a_win(battle, army):
        index, refuge = withdrawal(battle, army)
        if index != NOBODY:
            return Order(Action.MOVE, index, NOBODY, refuge)
    while True:
        idea = _best_idea(battle, army)
        if idea.action == Action.PASS:
            return Order(Action.PASS, idea.unit, idea.target, (0.0, 0.0))
        unit = battle.units[idea.unit]
        if unit.pinned and battle.sides[army].free_rallies == 0:
            return Order(Action.RALLY, idea.unit, idea.target, position(unit))
        if idea.action == Action.SHOOT:
            declare_shot(battle, idea.unit, idea.target)
            return Order(Action.SHOOT, idea.unit, idea.target, position(unit))
        order, helps = _move_for(battle, idea)
        if helps:
            return order
        unit.settled = True


@jitable
def keeps_card(battle: Battle, army: int) -> bool:
    """With no shot to take, it saves the card for whoever comes into range."""
    return battle.sides[1 - army].cards_to_come > 0 and not _would_attack(battle, army)


@jitable
def plays_hole_card(battle: Battle, army: int) -> bool:
    return battle.sides[1 - army].cards_to_come == 0 or _would_attack(battle, army)


@jitable
def _guards_a_win(battle: Battle, army: int) -> bool:
    """Once the enemy is broken it need only hold out, unless there are objectives to defend."""
    if len(battle.objectives) > 0:
        return False
    return is_broken(battle, 1 - army) and not is_broken(battle, army)


@jitable
def _would_attack(battle: Battle, army: int) -> bool:
    action = _best_idea(battle, army).action
    return action == Action.SHOOT or action == Action.CHARGE


@jitable
def _move_for(battle: Battle, idea: _Idea) -> tuple[Order, bool]:
    """The order for an idea that needs a move, and whether the ground allows it."""
    if idea.target == NOBODY:
        objective = battle.objectives[idea.objective]
        goal = objective.x, objective.y
        end = destination(battle, idea.unit, goal, False)
        helps = (
            distance(end, goal) < distance(position(battle.units[idea.unit]), goal) - _LEAST_MOVE
        )
    elif idea.action == Action.CHARGE:
        goal = position(battle.units[idea.target])
        end = destination(battle, idea.unit, goal, False)
        helps = within(end, goal, 2 * RADIUS + MELEE_WITHIN)
    else:
        goal, helps = firing_post(battle, idea.unit, battle.units[idea.target])
    return Order(idea.action, idea.unit, idea.target, goal), helps


@jitable
def _best_idea(battle: Battle, army: int) -> _Idea:
    side, wary = battle.sides[army], _guards_a_win(battle, army)
    best = _Idea(0.0, Action.PASS, NOBODY, NOBODY, NOBODY)
    for index in range(side.first, side.end):
        unit = battle.units[index]
        if unit.health > 0 and unit.activations < battle.terms.cap:
            delay = int(unit.pinned and side.free_rallies == 0)
            eagerness = 0.0 if wary or unit.settled else _eagerness(battle, unit)
            best = _best_attack(battle, index, delay, eagerness, best)
            best = _best_objective(battle, index, delay, eagerness, best)
    return best


@jitable
def _best_attack(battle: Battle, index: int, delay: int, eagerness: float, best: _Idea) -> _Idea:
    unit = battle.units[index]
    enemies = battle.sides[1 - unit.army]
    soon, charge_reach = _after(delay), unit.move + MELEE_WITHIN + 2 * RADIUS
    for other in range(enemies.first, enemies.end):
        enemy = battle.units[other]
        if enemy.health == 0:
            continue
        urgency = _urgency(battle, other, index)
        if battle.terms.melee and within(position(unit), position(enemy), charge_reach):
            charge = _melee_worth(battle, unit, enemy, urgency) * soon * eagerness
            if charge > best.worth:
                best = _Idea(charge, Action.CHARGE, index, other, NOBODY)
        hoped = Line.COVERED.value if enemy.in_cover else Line.CLEAR.value
        at_best = urgency * shot_worth(battle, unit, enemy, hoped)
        if at_best <= best.worth or enemy.fought:
            continue
        line = line_to(battle, index, other)
        now = urgency * shot_worth(battle, unit, enemy, line) * soon
        if now > best.worth:
            best = _Idea(now, Action.SHOOT, index, other, NOBODY)
        if line != hoped:
            moves = moves_to_reach(unit, gap(position(unit), position(enemy)))
            later = at_best * _after(delay + moves) * eagerness
            if later > best.worth:
                best = _Idea(later, Action.MOVE, index, other, NOBODY)
    return best


@jitable
def _best_objective(battle: Battle, index: int, delay: int, eagerness: float, best: _Idea) -> _Idea:
    unit, terms = battle.units[index], battle.terms
    for number in range(len(battle.objectives)):
        objective = battle.objectives[number]
        away = distance(position(unit), (objective.x, objective.y)) - terms.objective_reach - RADIUS
        cards = delay + max(1, ceil(away / unit.move))
        worth = _OBJECTIVE_SHARE * terms.objective_hits * eagerness / cards
        if worth > best.worth and units_at(battle, unit.army, objective) == 0:
            best = _Idea(worth, Action.MOVE, index, NOBODY, number)
    return best


@jitable
def _after(cards: int) -> float:
    """What is left of a shot's worth when so many cards must be spent first."""
    return _SHOTS_FROM_A_POST / (_SHOTS_FROM_A_POST + cards)


@jitable
def _urgency(battle: Battle, enemy: int, index: int) -> float:
    unit = battle.units[enemy]
    answers = not unit.pinned and line_to(battle, enemy, index) != Line.NONE.value
    return 1 + _URGENCY_PER_DIE * pool_of(unit) * (1.0 if answers else 0.3)


@jitable
def _eagerness(battle: Battle, unit: Formation) -> float:
    """A unit that alone holds an objective would rather stay."""
    for objective in battle.objectives:
        if is_at(battle, unit, objective) and units_at(battle, unit.army, objective) == 1:
            return _RELUCTANCE_TO_LEAVE
    return 1.0


@jitable
def _melee_worth(battle: Battle, unit: Formation, enemy: Formation, urgency: float) -> float:
    dealt = throw_at(battle, melee_dice(unit.health, unit.cavalry), enemy).worth
    taken = throw_at(battle, melee_dice(enemy.health, enemy.cavalry), unit).worth
    return urgency * dealt - taken
