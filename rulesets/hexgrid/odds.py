"""Exact odds of one unit's shooting or fighting."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import Field

from rulesets.core.armory import Entry
from rulesets.core.army import Unit
from rulesets.core.errors import GameError
from rulesets.core.odds import Attack, Chance, Odds, Outcome, successes
from rulesets.core.profiles import Profile
from rulesets.core.sheets import Table
from rulesets.core.words import counted
from rulesets.hexgrid import rules
from rulesets.hexgrid.profiles import MOST_MODELS, Ability, Weapon
from rulesets.hexgrid.squad import Squad, squad


class Situation(Profile):
    melee: bool | None = Field(
        default=None, description="Fight rather than shoot. Unless set, as the weapon has it."
    )
    obscured: bool = Field(
        default=False, description="The target is partly hidden, or next to a small wall."
    )
    attacker_in_fortress: bool = False
    target_in_fortress: bool = False
    models: int | None = Field(
        default=None, ge=1, le=MOST_MODELS, description="How many attack. Unless set, all of them."
    )
    into_melee: bool = Field(
        default=False, description="The target is in melee, so every second hit falls on a friend."
    )
    attacker_abilities: bool = Field(default=False, description="It has paid for all of them.")
    target_abilities: bool = Field(default=False, description="It has paid for all of them.")


@dataclass(frozen=True)
class Volley:
    attacks: int
    hit: int
    modifier: int
    defence: int
    ap: int
    shared_with_a_friend: bool


class HexOdds(Odds):
    settings = Situation

    def weapons(self, unit: Unit) -> tuple[str, ...]:
        return tuple(squad(unit).weapons)

    def is_weapon(self, entry: Entry) -> bool:
        return isinstance(entry.profile, Weapon)

    def outcome(self, attack: Attack, settings: Profile) -> Outcome:
        situation = Situation.of(settings)
        attacker, target = squad(attack.attacker), squad(attack.target)
        name = _weapon_used(attack, attacker, situation.melee)
        weapon = attacker.weapons[name]
        volley = volley_of(attacker, weapon, target, situation)
        to_hit = rules.chance_to_hit(volley.hit, volley.modifier)
        unsaved = rules.chance_unsaved(volley.defence, volley.ap)
        wounds = _wounds(volley, to_hit, unsaved)
        damage = {count * weapon.damage: chance for count, chance in wounds.items() if chance}
        losses = _losses(damage, target)
        return Outcome(
            damage=damage,
            kill=losses.get(target.models, 0.0),
            chances=(
                Chance("hit", "An attack hits", to_hit),
                Chance("unsaved", "A hit is not saved", unsaved),
                Chance("through", "An attack gets through", to_hit * unsaved),
            ),
            tables=(_loss_table(losses),) if target.models > 1 else (),
            notes=tuple(_notes(name, weapon, volley, situation)),
        )


def _weapon_used(attack: Attack, attacker: Squad, melee: bool | None) -> str:
    """The chosen weapon, or the unit's other one if that suits the kind of attack."""
    for name in (attack.weapon, *attacker.weapons):
        if melee in (None, attacker.weapons[name].melee):
            return name
    lacking = "melee weapon" if melee else "weapon that shoots"
    raise GameError(f"{attack.attacker.label} has no {lacking}. Leave “melee” unset.")


def volley_of(attacker: Squad, weapon: Weapon, target: Squad, situation: Situation) -> Volley:
    own = _paid_for(attacker) if situation.attacker_abilities else []
    guards = _paid_for(target) if situation.target_abilities else []
    aids = [ability for ability in own if ability.helps(melee=weapon.melee)]
    modifier = sum(ability.to_hit for ability in aids)
    if not weapon.melee:
        obscured = situation.obscured and not any(ability.ignores_cover for ability in own)
        modifier += rules.shooting_modifier(
            obscured, situation.attacker_in_fortress, situation.target_in_fortress
        )
        modifier -= sum(ability.concealment for ability in guards)
    each = weapon.attacks + sum(ability.attacks for ability in aids)
    return Volley(
        attacks=(situation.models or attacker.models) * each,
        hit=weapon.hit,
        modifier=modifier,
        defence=target.defence + sum(ability.defence for ability in guards),
        ap=weapon.ap + sum(ability.ap for ability in aids),
        shared_with_a_friend=situation.into_melee and not weapon.melee,
    )


def _paid_for(unit: Squad) -> list[Ability]:
    return list(unit.abilities.values())[: rules.TOKENS]


def _wounds(volley: Volley, to_hit: float, unsaved: float) -> dict[int, float]:
    """How many hits get through to the target."""
    if not volley.shared_with_a_friend:
        return successes(volley.attacks, to_hit * unsaved)
    taken: dict[int, float] = defaultdict(float)
    for hits, chance in successes(volley.attacks, to_hit).items():
        taken[rules.hits_on_the_enemy(hits)] += chance
    wounds: dict[int, float] = defaultdict(float)
    for hits, chance in taken.items():
        for count, share in successes(hits, unsaved).items():
            wounds[count] += chance * share
    return wounds


def _losses(damage: dict[int, float], target: Squad) -> dict[int, float]:
    losses: dict[int, float] = defaultdict(float)
    for amount, chance in damage.items():
        left = rules.models_left(target.health - amount, target.health_per_model)
        losses[target.models - left] += chance
    return {lost: min(1.0, chance) for lost, chance in losses.items()}


def _loss_table(losses: dict[int, float]) -> Table:
    rows = tuple((str(lost), f"{chance:.1%}") for lost, chance in sorted(losses.items()))
    return Table("Models removed", ("Models", "Chance"), rows)


def _notes(name: str, weapon: Weapon, volley: Volley, situation: Situation) -> Iterator[str]:
    save = rules.number_to_save(volley.defence, volley.ap)
    yield (
        f"{name}: {counted(volley.attacks, 'attack')}, hitting on "
        f"{rules.number_to_hit(volley.hit, volley.modifier)}+, "
        + (f"saved on {save} or less." if save else "with no save.")
    )
    cover = situation.obscured or situation.attacker_in_fortress or situation.target_in_fortress
    if weapon.melee and cover:
        yield "Cover and fortresses make no difference in melee."
