"""The time for one answer of exact odds, over every attack and question in each game."""

import statistics
from contextlib import suppress
from functools import partial

from benchmarks.harness import median_ms, print_table
from rulesets.core.attacks import answer_to, attack_between, outcome_of, weapons_for
from rulesets.core.building import recruit
from rulesets.core.errors import GameError
from rulesets.core.odds import Attack
from rulesets.core.ruleset import Ruleset
from rulesets.registry import games


def _attacks(ruleset: Ruleset) -> list[Attack]:
    armory = ruleset.armory
    units = [recruit(armory, entry) for entry in armory.unit_types.values()]
    return [
        attack_between(armory, attacker, target, weapon)
        for attacker in units
        for weapon in weapons_for(armory, attacker)
        for target in units
    ]


def _row(ruleset: Ruleset) -> tuple[object, ...]:
    """Each is asked once, so that no cache can hide its cost."""
    asks = [partial(outcome_of, ruleset.key, attack, {}) for attack in _attacks(ruleset)]
    asks += [partial(answer_to, question, {}) for question in ruleset.odds.questions]
    times = []
    for ask in asks:
        # Some attacks are not allowed, such as ramming a vehicle.
        with suppress(GameError):
            times.append(median_ms(ask, runs=1, warm_ups=0))
    return ruleset.name, len(times), f"{statistics.median(times):.2f}", f"{max(times):.2f}"


if __name__ == "__main__":
    rows = [_row(ruleset) for ruleset in games() if ruleset.odds]
    print_table(("Game", "Answers", "Median, ms", "Slowest, ms"), rows)
