"""The sheets of Quick Sci Fi's units, classes and specials."""

from collections.abc import Iterator

from rulesets.core.armory import Entry
from rulesets.core.army import Army, Unit
from rulesets.core.sheets import Rule, Sheet, Stat, Table
from rulesets.core.words import counted, inches, listed
from rulesets.quickscifi import rules
from rulesets.quickscifi.profiles import ArmyOptions, Special, UnitClass
from rulesets.quickscifi.squad import Squad, squad
from rulesets.quickscifi.tracks import morale_bands, unit_tracks

_MOVE_RULE = "How far one card moves it. An inch of slowing terrain counts as two."
_RANGE_RULE = 'It is 2" shorter for every inch of cover that the shot crosses.'
_FIGURES_RULE = "Each hit removes one, and each one left throws a die."
_DICE_RULE = "At full strength. Score a hit for each 6, and for every two 5s."
_EFFECTS = {
    "double_figures": "Double figures.",
    "double_dice": "Double dice.",
    "half_move": "Half move.",
    "half_range": "Half range.",
    "jumps": "Passes over any terrain, but goes half as far to land in woods or rocks, "
    "and cannot land where it is impassable.",
    "fearless": "Never checks morale.",
    "guided": "With half dice it needs no sight, and cover neither shortens its range "
    "nor halves the dice again.",
    "contact_only": "Attacks only a unit that it touches.",
    "hard_to_hit": "Shots at it get half dice.",
}


def unit_sheet(unit: Unit, army: Army) -> Sheet:
    values, options = squad(unit), ArmyOptions.of(army.options)
    specials = unit.carried(Special)
    role = f"{unit.type} {values.fielded_as}"
    melee = rules.melee_dice(values.figures, values.fielded_as == "cavalry")
    return Sheet(
        title=f"{role}, {listed(item.name for item, _ in specials)}" if specials else role,
        stats=(
            Stat("Move", inches(values.move), _MOVE_RULE),
            Stat("Range", inches(values.range) if values.range else "contact", _RANGE_RULE),
            Stat(f"{values.figure_word.capitalize()}s", str(values.figures), _FIGURES_RULE),
            Stat("Dice", str(values.dice(values.figures)), _DICE_RULE),
        ),
        derived=(Stat("Melee dice", str(melee), "One a figure, or two for cavalry."),)
        if options.melee
        else (),
        tables=() if values.special.fearless else (_morale(values),),
        rules=tuple(Rule(item.name, _effects(special)) for item, special in specials),
        tracks=unit_tracks(values, options),
    )


def entry_sheet(entry: Entry) -> Sheet:
    if isinstance(entry.profile, Special):
        return Sheet(title=entry.name, rules=(Rule("Effect", _effects(entry.profile)),))
    unit_class = UnitClass.of(entry.profile)
    return Sheet(
        title=entry.name,
        subtitle="Class",
        stats=(
            Stat("Move", inches(unit_class.move), _MOVE_RULE),
            Stat("Range", inches(unit_class.range), _RANGE_RULE),
            Stat("Figures", str(unit_class.figures), _FIGURES_RULE),
        ),
    )


def _effects(special: Special) -> str:
    flagged = (text for key, text in _EFFECTS.items() if getattr(special, key))
    return " ".join((*_numbers(special), *flagged)) or "No effect."


def _numbers(special: Special) -> Iterator[str]:
    if special.move:
        yield f"Move {inches(special.move)}."
    if special.range:
        yield f"Range {inches(special.range)}."
    if special.figures:
        yield f"{counted(special.figures, 'figure')}."
    if special.extra_cards:
        yield f"The army gets {counted(special.extra_cards, 'extra card')}."


def _morale(values: Squad) -> Table:
    bands = list(morale_bands(values))
    left = (f"{most}–{fewest}" if fewest < most else str(most) for most, fewest, _ in bands)
    rolls = (rolls for _, _, rolls in bands)
    heading = f"{values.figure_word.capitalize()}s left"
    return Table("Morale", (heading, *left), (("Pinned on", *rolls),))
