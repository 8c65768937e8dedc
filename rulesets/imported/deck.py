"""An imported army's cards. Long text that several units share is printed once, at the end."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from rulesets.core.army import Army
from rulesets.core.sheets import Rule, Sheet, Table
from rulesets.core.words import fold
from rulesets.imported.profiles import selections_in
from rulesets.imported.sheets import army_sheet, is_prose

_LONGEST_REPEATED = 160
_SHARED = "Shared rules"


@dataclass(frozen=True)
class _Passage:
    """A rule, which has no columns, or a row of a table."""

    columns: tuple[str, ...]
    cells: tuple[str, ...]

    @classmethod
    def of(cls, rule: Rule) -> "_Passage":
        return cls((), (rule.name, rule.text))


def deck(army: Army, sheets: Sequence[Sheet]) -> tuple[Sheet, ...]:
    """The units' cards, the army's own if it has rules, and then what they share."""
    parts = (part for item in army.items for part in selections_in(item))
    has_rules = any(part.rules or part.stat_lines for part in parts)
    cards = [*sheets, own] if has_rules and (own := army_sheet(army)) else sheets
    shared = _shared(cards)
    return (*(_referring_to(shared, card) for card in cards), *_card_for(shared))


def _shared(cards: Iterable[Sheet]) -> set[_Passage]:
    """Those that a name alone leads to without doubt."""
    times = Counter(passage for card in cards for passage in _passages(card))
    long = [one for one, count in times.items() if count > 1 and _is_long(one)]
    namesakes = Counter(passage.cells[0] for passage in long)
    return {one for one in long if one.cells[0] and namesakes[one.cells[0]] == 1}


def _is_long(passage: _Passage) -> bool:
    return sum(map(len, passage.cells)) > _LONGEST_REPEATED


def _passages(sheet: Sheet) -> Iterator[_Passage]:
    for table in filter(is_prose, sheet.tables):
        yield from (_Passage(table.columns, row) for row in table.rows)
    yield from map(_Passage.of, sheet.rules)


def _referring_to(shared: set[_Passage], sheet: Sheet) -> Sheet:
    names = [passage.cells[0] for passage in _passages(sheet) if passage in shared]
    if not names:
        return sheet
    tables = (_without(shared, table) if is_prose(table) else table for table in sheet.tables)
    rules = (rule for rule in sheet.rules if _Passage.of(rule) not in shared)
    return replace(
        sheet,
        tables=tuple(table for table in tables if table.rows),
        rules=(Rule(_SHARED, f"{', '.join(names)}."), *rules),
    )


def _without(shared: set[_Passage], table: Table) -> Table:
    rows = (row for row in table.rows if _Passage(table.columns, row) not in shared)
    return replace(table, rows=tuple(rows))


def _card_for(shared: set[_Passage]) -> Iterator[Sheet]:
    """In one alphabetical list, wherever each came from."""
    if shared:
        rules = sorted(map(_as_rule, shared), key=lambda rule: (fold(rule.name), rule.name))
        yield Sheet(title=_SHARED, rules=tuple(rules))


def _as_rule(passage: _Passage) -> Rule:
    name, *texts = passage.cells
    if len(texts) == 1:
        return Rule(name, texts[0])
    labelled = zip(passage.columns[1:], texts, strict=True)
    return Rule(name, "\n".join(f"{column}: {text}" for column, text in labelled if text))
