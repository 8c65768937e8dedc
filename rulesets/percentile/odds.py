"""The exact odds of a Percentile Skirmish attack."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from rulesets.core.armory import Entry
from rulesets.core.army import Unit
from rulesets.core.odds import Attack, Chance, Odds, Outcome, chance_to_deal
from rulesets.core.profiles import Inches, Profile
from rulesets.core.sheets import Table
from rulesets.core.words import inches, look_up
from rulesets.percentile import rules
from rulesets.percentile.fighter import fighter
from rulesets.percentile.profiles import HIGHEST_STAT, FiringMode, Magazine, Weapon
from rulesets.percentile.questions import QUESTIONS, CoverName
from rulesets.percentile.rules import Cover, Stance

_StanceName = Literal["running", "standing", "kneeling", "prone"]
_USUAL_DISTANCE = 6.0
_OWN_MAGAZINE = "standard"


class Situation(Profile):
    marksmanship: int | None = Field(
        default=None, ge=0, le=HIGHEST_STAT, description="The attacker's own unless given."
    )
    stance: _StanceName = "kneeling"
    target_stance: _StanceName = "kneeling"
    cover: CoverName = "none"
    distance: Inches | None = Field(
        default=None,
        ge=0,
        le=1000,
        description=f"{inches(_USUAL_DISTANCE)} unless given, or a shorter weapon's range.",
    )
    height: Inches = Field(
        default=0, ge=-120, le=120, description="How far the attacker is above the target."
    )
    mode: str | None = Field(
        default=None, max_length=200, description="The weapon's first firing mode unless given."
    )
    armour: int | None = Field(
        default=None, ge=0, le=100, description="What the target wears unless given."
    )
    ammunition: str | None = Field(
        default=None, max_length=200, description="The weapon's own magazine unless given."
    )


@dataclass(frozen=True)
class Shot:
    """A legal shot, with everything settled but the firing mode."""

    situation: Situation
    marksmanship: int
    distance: float
    damage: int
    armour: int

    def number_to_hit(self, mode: FiringMode) -> int:
        return rules.number_to_hit(
            self.marksmanship,
            mode.to_hit,
            Stance[self.situation.stance.upper()],
            Stance[self.situation.target_stance.upper()],
            Cover[self.situation.cover.upper()],
            self.distance,
        )

    def damage_dealt(self, mode: FiringMode) -> dict[int, float]:
        needed = self.number_to_hit(mode)
        rolls_that_deal = (
            (100 - needed, 0),
            (needed - 1, rules.damage_of_hit(self.damage, self.armour, False)),
            (1, rules.damage_of_hit(self.damage, self.armour, True)),
        )
        # Whole counts of rolls keep every probability exact until the last division.
        ways = {0: 1}
        for _ in range(mode.shots):
            before, ways = ways, defaultdict(int)
            for total, count in before.items():
                for rolls, amount in rolls_that_deal:
                    ways[total + amount] += count * rolls
        return {total: ways[total] / 100**mode.shots for total in sorted(ways) if ways[total]}


class PercentileOdds(Odds):
    settings = Situation
    questions = QUESTIONS

    def weapons(self, unit: Unit) -> tuple[str, ...]:
        """Dearest first, which puts a main weapon before a sidearm."""
        items = sorted(
            (item for item, _ in unit.carried(Weapon)),
            key=lambda item: -sum(item.costs.values()) / item.quantity,
        )
        return tuple(dict.fromkeys(item.name for item in items))

    def is_weapon(self, entry: Entry) -> bool:
        return isinstance(entry.profile, Weapon)

    def choices(self, attack: Attack) -> Mapping[str, tuple[str, ...]]:
        return {"mode": tuple(_modes(attack)), "ammunition": tuple(_magazines(attack))}

    def outcome(self, attack: Attack, settings: Profile) -> Outcome:
        situation, weapon = Situation.of(settings), _weapon(attack)
        mode = chosen_mode(attack, situation)
        shot = aim(attack, situation)
        if reason := why_no_shot(attack, shot):
            return Outcome(damage={0: 1.0}, kill=0.0, chances=_chances(0, mode), notes=(reason,))
        damage = shot.damage_dealt(mode)
        health = fighter(attack.target, attack.house_values).health
        return Outcome(
            damage=damage,
            kill=chance_to_deal(damage, health),
            chances=_chances(shot.number_to_hit(mode), mode),
            tables=(_modes_compared(shot, weapon),),
            notes=_too_few_mp(attack, mode),
        )


def _weapon(attack: Attack) -> Weapon:
    carried = {item.name: weapon for item, weapon in attack.attacker.carried(Weapon)}
    return look_up(attack.weapon, carried, f"weapon of {attack.attacker.label}")


def _modes(attack: Attack) -> dict[str, FiringMode]:
    return {mode.name: mode for mode in _weapon(attack).modes}


def chosen_mode(attack: Attack, situation: Situation) -> FiringMode:
    name = situation.mode or _weapon(attack).modes[0].name
    return look_up(name, _modes(attack), f"firing mode of the {attack.weapon}")


def loaded(attack: Attack, situation: Situation) -> str:
    """The name of the spare magazine that is fired, or of the weapon if it fires its own."""
    names = {name: name for name in _magazines(attack)} | {_OWN_MAGAZINE: attack.weapon}
    return look_up(situation.ammunition or _OWN_MAGAZINE, names, "ammunition")


def _magazines(attack: Attack) -> dict[str, Magazine]:
    """The weapon's own, then all that fit it and are carried or on sale."""
    weapon = _weapon(attack)
    known: dict[str, Profile] = {_OWN_MAGAZINE: weapon.own_magazine}
    known |= {entry.name: entry.profile for entry in attack.on_sale}
    known |= {item.name: spare for item, spare in attack.attacker.carried(Magazine)}
    return {name: m for name, m in known.items() if isinstance(m, Magazine) and m.fits(weapon)}


def aim(attack: Attack, situation: Situation) -> Shot:
    weapon = _weapon(attack)
    magazine = look_up(
        situation.ammunition or _OWN_MAGAZINE,
        _magazines(attack),
        f"ammunition for the {attack.weapon}",
    )
    marksmanship, armour, distance = situation.marksmanship, situation.armour, situation.distance
    if marksmanship is None:
        marksmanship = fighter(attack.attacker, attack.house_values).stats["marksmanship"]
    if armour is None:
        armour = fighter(attack.target, attack.house_values).armour
    return Shot(
        situation=situation,
        marksmanship=marksmanship,
        distance=min(_USUAL_DISTANCE, weapon.range) if distance is None else distance,
        damage=weapon.damage + magazine.extra_damage,
        armour=rules.armour_against(armour, magazine.piercing),
    )


def why_no_shot(attack: Attack, shot: Shot) -> str:
    reach = rules.reach(_weapon(attack).range, shot.situation.height)
    if shot.distance > reach:
        return f"The target is out of range: the weapon reaches {inches(reach)}."
    return "A target in full cover cannot be hit." if shot.situation.cover == "full" else ""


def _chances(needed: int, mode: FiringMode) -> tuple[Chance, ...]:
    if mode.shots == 1:
        return (Chance("hit", "Hits", needed / 100),)
    return (
        Chance("hit", "Each shot hits", needed / 100),
        Chance("any_hit", "At least one shot hits", 1 - (1 - needed / 100) ** mode.shots),
    )


def _modes_compared(shot: Shot, weapon: Weapon) -> Table:
    rows = []
    for mode in weapon.modes:
        mean = sum(amount * p for amount, p in shot.damage_dealt(mode).items())
        counts = map(str, (mode.mp, mode.shots, shot.number_to_hit(mode)))
        rows.append((mode.name, *counts, f"{mean:.2f}", f"{mean / mode.mp:.2f}"))
    columns = ("Mode", "MP", "Shots", "Roll below", "Mean damage", "For each MP")
    return Table("Firing modes", columns, tuple(rows))


def _too_few_mp(attack: Attack, mode: FiringMode) -> tuple[str, ...]:
    mp = rules.movement_points(fighter(attack.attacker, attack.house_values).stats["run"])
    if mode.mp <= mp:
        return ()
    return (f"This mode costs {mode.mp} MP, and {attack.attacker.label} has only {mp} a turn.",)
