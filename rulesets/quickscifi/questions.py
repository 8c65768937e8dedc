"""Odds apart from a shot: pinning, giving up dice, and melee."""

from collections import Counter

from pydantic import Field

from rulesets.core.odds import Answer, Chance, Question
from rulesets.core.profiles import Modifier, Profile
from rulesets.core.sheets import Table
from rulesets.core.words import counted, listed
from rulesets.quickscifi import rules
from rulesets.quickscifi.volleys import Plan, at_least, best_plan, hits

_HITS_TABULATED = 4


class Pinning(Profile):
    figures_lost: int = Field(default=0, ge=0, le=rules.MOST_FIGURES - 1)
    nerve: Modifier = Field(default=0, ge=-6, le=6, description="What a campaign adds to its roll.")


class GivingUp(Profile):
    dice: int = Field(default=6, ge=1, le=rules.MOST_DICE, description="After any halving.")
    hits_needed: int = Field(default=1, ge=1, le=rules.MOST_FIGURES)


class Melee(Profile):
    figures: int = Field(default=6, ge=1, le=rules.MOST_FIGURES)
    cavalry: bool = False
    enemy_figures: int = Field(default=6, ge=1, le=rules.MOST_FIGURES)
    enemy_cavalry: bool = False


def pinning_chance(figures_lost: int, nerve: int) -> float:
    return rules.pinning_rolls(figures_lost, nerve) / 6


def plan_in_words(plan: Plan) -> str:
    if not plan.given_up:
        return "Throw them all"
    throws = (
        f"{counted(dice, 'die', 'dice')} at +{bonus}" if bonus else f"{dice} unchanged"
        for bonus, dice in Counter(plan.bonuses).items()
    )
    return f"Give up {plan.given_up}: throw {listed(throws)}"


def plans_table(dice: int, needed: int) -> Table:
    rows = []
    for wanted in sorted({*range(1, min(dice, _HITS_TABULATED) + 1), min(needed, dice)}):
        plan = best_plan(dice, wanted)
        plain = at_least(dice, wanted)
        rows.append((str(wanted), _percent(plain), plan_in_words(plan), _percent(plan.chance)))
    return Table(
        f"The best use of {counted(dice, 'die', 'dice')}",
        ("Hits needed", "Plain", "Best way", "Best"),
        tuple(rows),
        note="Giving up dice never raises the mean, but it can make a few hits surer.",
    )


def _percent(chance: float) -> str:
    return "under 0.1%" if 0 < chance < 0.001 else f"{chance:.1%}"


def _pinning(asked: Pinning) -> Answer:
    pinned = Chance("pinned", "Pinned", pinning_chance(asked.figures_lost, asked.nerve))
    return Answer(chances=(pinned,), notes=("A Fearless unit never rolls.",))


def _giving_up(asked: GivingUp) -> Answer:
    plan = best_plan(asked.dice, asked.hits_needed)
    return Answer(
        chances=(
            Chance("plain", "With no dice given up", at_least(asked.dice, asked.hits_needed)),
            Chance("best", "With the best use of the dice", plan.chance),
        ),
        tables=(plans_table(asked.dice, asked.hits_needed),),
        notes=(f"{plan_in_words(plan)}.",),
    )


def _melee(asked: Melee) -> Answer:
    ours = hits(rules.melee_dice(asked.figures, asked.cavalry))
    theirs = hits(rules.melee_dice(asked.enemy_figures, asked.enemy_cavalry))
    results = {"won": 0.0, "tied": 0.0, "lost": 0.0}
    for dealt, chance in enumerate(ours):
        for taken, their_chance in enumerate(theirs):
            lead = min(dealt, asked.enemy_figures) - min(taken, asked.figures)
            results["won" if lead > 0 else "lost" if lead else "tied"] += chance * their_chance
    return Answer(
        chances=(
            Chance("won", "The enemy loses more figures", results["won"]),
            Chance("tied", "A tie", results["tied"]),
            Chance("lost", "You lose more figures", results["lost"]),
        )
    )


QUESTIONS = (
    Question(
        key="pinning",
        title="Pinning",
        help="Whether a unit that was shot at fails its morale roll at the end of the turn.",
        settings=Pinning,
        answer=_pinning,
    ),
    Question(
        key="giving-up-dice",
        title="Giving up dice",
        help="The likeliest way to score the hits that you need.",
        settings=GivingUp,
        answer=_giving_up,
    ),
    Question(
        key="melee",
        title="Melee",
        help="Who comes off worse in one round of the optional melee.",
        settings=Melee,
        answer=_melee,
    ),
)
