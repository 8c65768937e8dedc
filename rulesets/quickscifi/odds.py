"""The exact odds of one unit's shooting at another."""

from collections.abc import Mapping

from pydantic import Field

from rulesets.core.armory import Entry
from rulesets.core.army import Unit
from rulesets.core.errors import GameError, at
from rulesets.core.odds import Attack, Chance, Odds, Outcome
from rulesets.core.profiles import Profile
from rulesets.core.words import counted, look_up
from rulesets.quickscifi import rules
from rulesets.quickscifi.profiles import Special
from rulesets.quickscifi.questions import QUESTIONS, pinning_chance, plans_table
from rulesets.quickscifi.squad import Squad, squad
from rulesets.quickscifi.volleys import at_least, best_plan, hits

_NO_SPECIAL = "none"


class Situation(Profile):
    figures: int | None = Field(
        default=None, ge=1, le=rules.MOST_FIGURES, description="How many the attacker has left."
    )
    special: str | None = Field(default=None, max_length=200, description="The attacker's.")
    target_special: str | None = Field(default=None, max_length=200, title="Target's special")
    cover: bool = Field(default=False, description="The shot goes into or through cover.")
    unseen: bool = Field(default=False, description="The target is out of sight.")
    target_lost: int = Field(
        default=0, ge=0, le=rules.MOST_FIGURES - 1, title="Figures the target has lost"
    )
    hits_needed: int | None = Field(
        default=None,
        ge=1,
        le=rules.MOST_FIGURES,
        description="What to give up dice for. Left out, it is enough to destroy the target.",
    )


class QuickSciFiOdds(Odds):
    settings = Situation
    questions = QUESTIONS
    measure = "hits"

    def weapons(self, unit: Unit) -> tuple[str, ...]:
        return ("",)

    def is_weapon(self, entry: Entry) -> bool:
        return False

    def choices(self, attack: Attack) -> Mapping[str, tuple[str, ...]]:
        return dict.fromkeys(("special", "target_special"), tuple(_specials(attack)))

    def outcome(self, attack: Attack, settings: Profile) -> Outcome:
        situation = Situation.of(settings)
        with at("special"):
            attacker = squad(attack.attacker, _chosen(attack, situation.special))
        with at("target_special"):
            target = squad(attack.target, _chosen(attack, situation.target_special))
        _check(situation, attacker, target)
        figures = situation.figures or attacker.figures
        obscured = situation.cover or situation.unseen
        dice = rules.dice_thrown(attacker.dice(figures), obscured, target.special.hard_to_hit)
        left = target.figures - situation.target_lost
        needed = situation.hits_needed or left
        best = f"{counted(needed, 'hit')} or more, with the best use of the dice"
        note = f"{counted(dice, 'die', 'dice')} from {counted(figures, attacker.figure_word)}"
        return Outcome(
            damage=dict(enumerate(hits(dice))),
            kill=at_least(dice, left),
            chances=(
                Chance("hit", "At least one hit", at_least(dice, 1)),
                Chance("pinned", "Survives, and is pinned", _pinned(dice, target, left)),
                Chance("best", best, best_plan(dice, needed).chance),
            ),
            tables=(plans_table(dice, needed),),
            notes=(f"{note}{' in contact' if attacker.special.contact_only else ''}.",),
        )


def _specials(attack: Attack) -> dict[str, Special]:
    """Those that a setting may name: the Armory's, and the two units' own."""
    on_sale = {entry.name: Special.of(entry.profile) for entry in attack.on_sale}
    units = (attack.target, attack.attacker)
    own = {item.name: special for unit in units for item, special in unit.carried(Special)}
    return {_NO_SPECIAL: Special()} | on_sale | own


def _chosen(attack: Attack, name: str | None) -> Special | None:
    return look_up(name, _specials(attack), "special") if name else None


def _check(situation: Situation, attacker: Squad, target: Squad) -> None:
    if situation.unseen and not attacker.special.guided:
        raise GameError(
            "Only a unit with a special such as Smart Munitions can shoot at an unseen target. "
            "Give the attacker one, or set unseen to false."
        )
    if situation.target_lost >= target.figures:
        raise GameError(
            f"The target has {counted(target.figures, target.figure_word)}, so target_lost must "
            f"be from 0 to {target.figures - 1}."
        )


def _pinned(dice: int, target: Squad, left: int) -> float:
    if target.special.fearless:
        return 0.0
    lost = target.figures - left
    survived = enumerate(hits(dice)[:left])
    return sum(chance * pinning_chance(lost + hit, target.nerve) for hit, chance in survived)
