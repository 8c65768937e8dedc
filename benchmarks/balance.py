"""The balance lab on each built-in Armory: imbalance at each list of prices, and time taken."""

import argparse
import time

from benchmarks.harness import print_table, set_up_django

HEADINGS = ["Game", "Flat", "Current", "Fitted", "Pricing s", "Opponent s", "What if s"]


def measure(game: str, seed: int, threads: int) -> list[object]:
    from rulesets.core.samples import samples
    from rulesets.registry import ruleset_for
    from simulations.jobs import compiling
    from simulations.jobs.threads import work_through
    from simulations.lab.opponents import work as opponents
    from simulations.lab.pricing import work as pricing
    from simulations.lab.what_if import work as what_if

    ruleset, (army, rival) = ruleset_for(game), samples(game)[:2]
    compiling.loaded(game)
    studies = [
        pricing.PricingWork(pricing.terms_of(ruleset.armory, seed=seed)),
        opponents.OpponentWork(opponents.terms_of(army, ruleset.armory, seed=seed)),
        what_if.WhatIfWork(what_if.terms_of(army, rival, ruleset.armory, seed=seed)),
    ]
    findings, seconds = [], []
    for study in studies:
        start = time.perf_counter()
        findings.append(work_through(study, threads=threads, on_fought=lambda _: None))
        seconds.append(time.perf_counter() - start)
    imbalance = [findings[0]["imbalance"][name]["points"] for name in pricing.PRICE_LISTS]
    return [ruleset.name, *imbalance, *seconds]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help="keys of the games to measure (default: all)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int, default=2)
    options = parser.parse_args()
    set_up_django(database=False)
    from rulesets.registry import games

    keys = options.games or [game.key for game in games() if game.simulator]
    print_table(HEADINGS, [measure(key, options.seed, options.threads) for key in keys])


if __name__ == "__main__":
    main()
