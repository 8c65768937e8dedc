"""Armies to print, including some of a game whose sheets are whatever a test needs."""

from dataclasses import replace
from decimal import Decimal

from rulesets.core.army import Army, Unit
from rulesets.core.building import copy_of_unit
from rulesets.core.profiles import Profile, UnitProfile
from rulesets.core.ruleset import Ruleset
from rulesets.core.samples import sample
from rulesets.core.sheets import Rule, Sheet, Stat, Table, Track

SAMPLE = "sample:percentile/1"


def named(*names, army_name="Night Watch"):
    """A Percentile Skirmish army of like units with these names."""
    army = sample(SAMPLE)
    units = tuple(
        replace(copy_of_unit(army.units[-1]), name=name, number=number)
        for number, name in enumerate(names, start=1)
    )
    return replace(army, name=army_name, units=units)


def numbered_words(count, stem="w"):
    """Words that are all different, so that a lost one is noticed."""
    return [f"{stem}{number:04}" for number in range(count)]


class AnySheets(Ruleset):
    key = "any-sheets"
    name = "Any Sheets"
    summary = "Its sheets are given by the test."
    has_armory = False
    unit_schema = UnitProfile

    def __init__(self):
        self.sheets = []

    def sheet(self, unit, army):
        return self.sheets[int(unit.type)]

    def entry_sheet(self, entry, house_values):
        return Sheet(title=entry.name)

    def army(self, *sheets, price=None):
        self.sheets = sheets
        units = tuple(
            Unit(
                type=str(index),
                name=f"Squad {index + 1}",
                number=index + 1,
                profile=UnitProfile(),
                price=price or {"points": Decimal(10)},
            )
            for index in range(len(sheets))
        )
        return Army(game=self.key, name="Long Company", house_values=Profile(), units=units)


def sprawling_sheet():
    """As much as the largest imported unit, and every word of it."""
    words = iter(numbered_words(2000))

    def some(count):
        return " ".join(next(words) for _ in range(count))

    def table(columns, rows, last_cell):
        body = (
            (some(2), *(some(1) for _ in range(columns - 2)), some(last_cell)) for _ in range(rows)
        )
        return Table(some(2), tuple(some(1) for _ in range(columns)), tuple(body), note=some(12))

    sheet = Sheet(
        title=some(3),
        keywords=tuple(some(1) for _ in range(20)),
        stats=(*(Stat(some(1), some(1)) for _ in range(14)), Stat(some(1), some(40))),
        tables=(table(24, 3, 1), table(8, 30, 4), table(2, 2, 250)),
        equipment=(some(2), some(2)),
        rules=tuple(Rule(some(2), some(90)) for _ in range(4)),
        tracks=tuple(Track(key=f"t{n}", label=f"Pool {n}", start=n, highest=n) for n in range(14)),
    )
    return sheet, numbered_words(int(next(words)[1:]))
