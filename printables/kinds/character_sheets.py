"""A sheet for each variant, with the units that use it, and one glossary for them all."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from printables.drawing import blocks
from printables.drawing.document import Document
from printables.drawing.look import Look
from printables.drawing.strips import Strip, beside, reprising, spaced, together
from printables.drawing.text import paragraph, shortened
from printables.kinds import sheet_body
from printables.kinds.headings import army_masthead, say_no_units
from printables.kinds.roster import roster
from rulesets.core.army import Unit
from rulesets.core.costs import written
from rulesets.core.roll_call import RollCall, Variant
from rulesets.core.sheets import Rule, Sheet

_LONGEST_RULE_ON_A_SHEET = 240
_MOST_STATS_ABREAST = 10


def character_sheets(document: Document, roll: RollCall) -> None:
    document.section("Character sheets")
    army_masthead(document, roll)
    if not roll.variants:
        say_no_units(document)
    glossary = roll.glossary
    namesakes = Counter(rule.name for rule in glossary)
    looked_up = {
        rule
        for rule in glossary
        if len(rule.text) > _LONGEST_RULE_ON_A_SHEET and rule.name and namesakes[rule.name] == 1
    }
    for variant in roll.variants:
        sheet = _with_references(variant.sheet, looked_up)
        one_cost = all(unit.costs == sheet.costs for unit in variant.units)
        cost = written(sheet.costs) if one_cost else ""
        each = f"{cost} each" if cost and len(variant.units) > 1 else cost
        sheet = replace(
            sheet, subtitle=" · ".join(filter(None, (sheet.subtitle, *sheet.keywords, each)))
        )
        rows = [_row(unit, variant, with_cost=not one_cost) for unit in variant.units]
        character_sheet(document, variant.letter, sheet, rows)
    if own := roll.army_sheet:
        width, look = document.width, document.look
        body = sheet_body.details(_with_references(own, looked_up), width, look)
        document.flow(body, head=blocks.heading(own.title, width, look))
    document.flow(
        blocks.rules(glossary, document.column_width(2), replace(document.look, size=8.5)),
        columns=2,
        head=blocks.heading("Glossary", document.width, document.look),
    )


def character_sheet(document: Document, letter: str, sheet: Sheet, units: Sequence[Sheet]) -> None:
    """One sheet, kept on one page if it can be."""
    width, look = document.width, document.look
    banner = blocks.banner(letter, sheet.title, sheet.subtitle, width, look)
    body = spaced(
        look.size * 0.6,
        _stats(sheet, width, look),
        sheet_body.details(sheet, width, look),
        roster(units, width, look),
    )
    body += spaced(1, paragraph("  ".join(_thresholds(sheet)), look.small, width))
    title = shortened(sheet.title, look.strong, width * 0.8)
    again = [*paragraph(f"{letter}  {title}, continued", look.strong, width), Strip(3)]
    strips = [*banner, *reprising(again, body)]
    document.flow(spaced(look.size * 2, together(strips, document.height * 0.7)))


def _stats(sheet: Sheet, width: float, look: Look) -> list[Strip]:
    count = len(sheet.stats) + len(sheet.derived)
    if sheet.stats and sheet.derived and count <= _MOST_STATS_ABREAST:
        left = (width - look.size) * len(sheet.stats) / count
        stats = blocks.stat_line(sheet.stats, left, look)
        derived = blocks.stat_line(sheet.derived, width - look.size - left, look)
        return beside([(0, stats), (left + look.size, derived)])
    stats = blocks.stat_line(sheet.stats, width, look)
    return spaced(3, stats, blocks.stat_line(sheet.derived, width, look, 1.3))


def _with_references(sheet: Sheet, looked_up: set[Rule]) -> Sheet:
    """Long rules are printed once, in the glossary, and only named on the sheets."""
    names = ", ".join(rule.name for rule in sheet.rules if rule in looked_up)
    short = [rule for rule in sheet.rules if rule not in looked_up]
    return replace(sheet, rules=(*short, *([Rule("In the glossary", names)] if names else ())))


def _row(unit: Unit, variant: Variant, *, with_cost: bool) -> Sheet:
    facts = (
        written(unit.costs) if with_cost else "",
        f"{unit.record.experience} experience" if unit.record else "",
    )
    return Sheet(
        title=unit.label,
        subtitle=" · ".join(filter(None, facts)),
        number=unit.number,
        tracks=variant.sheet.tracks,
        notes=unit.notes,
    )


def _thresholds(sheet: Sheet) -> Iterator[str]:
    """What happens part of the way down a track. Running out needs no explaining."""
    for track in sheet.tracks:
        for band in track.thresholds:
            if band.highest > track.lowest and not track.choices:
                values = dict.fromkeys((str(band.lowest), str(band.highest)))
                yield f"{track.label} {'–'.join(values)}: {band.label.rstrip('.')}."
