"""Sizing up the board for one unit, so that each hex can then be weighed quickly."""

from rulesets.core.jitable import jitable
from rulesets.hexgrid import rules
from rulesets.hexgrid.battle.abilities import boost
from rulesets.hexgrid.battle.field import acts_for_itself, home_area, models_of, steps_from
from rulesets.hexgrid.battle.moving import cost_of_setting_off, move_of
from rulesets.hexgrid.battle.scoring import scenario_of
from rulesets.hexgrid.battle.state import Battle, Effect, Foe, Unit
from rulesets.hexgrid.boards.survey import LONGEST_SIGHT
from rulesets.hexgrid.bot.goals import choose_goal
from rulesets.hexgrid.bot.targets import nearest_hex_of, worth_of_shooting
from rulesets.hexgrid.bot.tokens import on_offer
from rulesets.hexgrid.bot.worth import (
    POINT,
    expected_damage,
    strength,
    worth_of_damage,
    worth_of_objective,
)

_CAUTION = 0.12
"""The share of its attacks that an enemy in reach is expected to send this unit's way."""
_PROGRESS = 0.6
"""The share of a goal's worth that a full move towards it earns."""
_LAST_ROUND_THIRST = 0.5


@jitable
def look_around(battle: Battle, index: int, may_shoot: bool) -> None:
    """Fill in the battle's outlook and foes."""
    unit, outlook, scenario = battle.units[index], battle.outlook, scenario_of(battle)
    last_round = battle.progress.round_number == rules.ROUNDS
    outlook.unit, outlook.start = index, unit.hexes[0]
    outlook.move = move_of(battle.units, unit) + on_offer(battle, index, Effect.MOVE)
    outlook.setting_off = cost_of_setting_off(battle.field, outlook.start, unit.footprint)
    outlook.thirst = _LAST_ROUND_THIRST if last_round and scenario.kill == 0 else 1.0
    outlook.far_area = home_area(battle, 1 - unit.army)
    outlook.far_area_worth = POINT * scenario.breakthrough if last_round else 0.0
    for objective in range(scenario.objective_count):
        outlook.objective_worths[objective] = worth_of_objective(battle, index, objective)
    outlook.goal, worth = choose_goal(battle, index)
    outlook.pull = _PROGRESS * worth / max(1, outlook.move)
    _list_foes(battle, index, may_shoot)


@jitable
def _list_foes(battle: Battle, index: int, may_shoot: bool) -> None:
    unit, outlook = battle.units[index], battle.outlook
    further = boost(battle.units, unit, Effect.RANGE) + on_offer(battle, index, Effect.RANGE)
    frailty = worth_of_damage(battle, 1.0, unit) * _CAUTION * outlook.thirst
    outlook.foes = 0
    for target in range(len(battle.units)):
        enemy = battle.units[target]
        if enemy.army != unit.army and acts_for_itself(enemy):
            foe = battle.foes[outlook.foes]
            outlook.foes += 1
            foe.unit, foe.at = target, nearest_hex_of(battle.field, enemy, outlook.start)
            foe.fortress = battle.field.ground[foe.at].fortress
            foe.menace = enemy.firepower * strength(enemy) * frailty
            foe.menace_range = enemy.gun_range + enemy.move // 2
            foe.charge = enemy.ferocity * strength(enemy) * frailty
            foe.charge_range = enemy.move + rules.CHARGE_BONUS + 1
            foe.prize, foe.prize_range = 0.0, 0
            if may_shoot:
                _pick_gun(battle, unit, foe, further)


@jitable
def _pick_gun(battle: Battle, unit: Unit, foe: Foe, further: int) -> None:
    """The best against a foe, of those that one move could bring in range."""
    outlook, most = battle.outlook, 0.0
    # A way round terrain is longer than a line of sight over it.
    gap = steps_from(battle.field, outlook.start, foe.at) - outlook.move - rules.CLIMB_COST
    for row in range(unit.first_weapon, unit.last_weapon):
        weapon = battle.weapons[row]
        if weapon.reach > 0 and weapon.reach + further >= gap:
            damage = expected_damage(weapon, models_of(unit), 0, battle.units[foe.unit])
            if damage > most:
                most, foe.prize_range = damage, min(LONGEST_SIGHT, weapon.reach + further)
    if most > 0:
        foe.prize = worth_of_shooting(battle, foe.unit, most) * outlook.thirst
