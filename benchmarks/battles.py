"""Battles between each game's samples: speed on one thread and on two, and memory."""

import argparse
import resource
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks.harness import median_ms, print_table
from rulesets.core.samples import samples
from rulesets.core.simulator import Contest, Simulator
from rulesets.registry import games

CHUNK = 1000
HEADINGS = ["Game", "Battles/s, one core", "First army wins %", "Draws %", "Set-up ms"]
FULL_HEADINGS = ["Two threads / one", "Peak MB, 10,000", "Peak MB, all"]


def seconds_for(simulator: Simulator, contest: Contest, battles: int, threads: int) -> float:
    def fight(first: int) -> None:
        simulator.fight(contest, seed=1, first=first, count=CHUNK)

    start = time.perf_counter()
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(fight, range(0, battles, CHUNK)))
    return time.perf_counter() - start


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def on_one_core(simulator: Simulator, contest: Contest) -> list[object]:
    simulator.compile()
    start = time.process_time()
    tally = simulator.fight(contest, seed=1, count=10_000)
    return [
        round(tally.battles / (time.process_time() - start)),
        100 * tally.wins[0] / tally.battles,
        100 * tally.draws / tally.battles,
        median_ms(lambda: simulator.fight(contest, seed=1, count=0)),
    ]


def at_scale(simulator: Simulator, contest: Contest, battles: int) -> list[object]:
    one, two = (seconds_for(simulator, contest, 20_000, threads) for threads in (1, 2))
    seconds_for(simulator, contest, 10_000, 2)
    before = peak_megabytes()
    seconds_for(simulator, contest, battles, 2)
    return [f"{one / two:.2f}", before, peak_megabytes()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help="keys of the games to measure (default: all)")
    parser.add_argument("--quick", action="store_true", help="measure one core only")
    parser.add_argument("--battles", type=int, default=1_000_000, help="for the memory figure")
    options = parser.parse_args()
    rows = []
    for game in games():
        if game.simulator and game.key in (options.games or [game.key]):
            contest = Contest(samples(game.key)[:2], game.armory.house_values)
            row = [game.name, *on_one_core(game.simulator, contest)]
            if not options.quick:
                row += at_scale(game.simulator, contest, options.battles)
            rows.append(row)
    print_table(HEADINGS if options.quick else HEADINGS + FULL_HEADINGS, rows)


if __name__ == "__main__":
    main()
