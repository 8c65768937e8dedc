"""How long PDFs take to draw: `python -m benchmarks.printing`."""

from dataclasses import replace
from functools import partial
from itertools import cycle, islice

from benchmarks.harness import median_ms, print_table
from printables.choices import Choices, Kind
from printables.printouts import print_army
from rulesets.core.army import Army
from rulesets.core.building import copy_of_unit
from rulesets.core.ruleset import Ruleset
from rulesets.core.samples import samples
from rulesets.registry import games

CASES = ((Kind.UNIT_CARDS, 10), (Kind.UNIT_CARDS, 100), (Kind.PACK, 10), (Kind.PACK, 100))


def army_of(ruleset: Ruleset, size: int) -> Army:
    """Every unit has notes of its own, so that no two cards share their setting."""
    first, *_ = known = samples(ruleset.key)
    models = islice(cycle(unit for army in known for unit in army.units), size)
    units = tuple(
        replace(copy_of_unit(unit), number=number, notes=f"Mustered on day {number}.")
        for number, unit in enumerate(models, start=1)
    )
    return replace(first, units=units)


def main() -> None:
    rows = []
    for ruleset in games():
        jobs = (partial(print_army, army_of(ruleset, n), kind, Choices()) for kind, n in CASES)
        rows.append([ruleset.name, *(f"{median_ms(job, runs=7):.0f} ms" for job in jobs)])
    print_table(["Game", *(f"{kind.label}, {size} units" for kind, size in CASES)], rows)


if __name__ == "__main__":
    main()
