"""What the rest of Muster relies on in any game."""

import subprocess
import sys

import pytest

from rulesets.core.attacks import attack_between, outcome_of, weapons_for
from rulesets.core.building import recruit
from rulesets.core.checks import match_problems
from rulesets.core.profiles import Holds, fields_of
from rulesets.core.roll_call import entry_sheet, roll_call
from rulesets.core.samples import samples
from rulesets.core.sheets import Role
from rulesets.registry import games
from tests.support.command import ROOT

every_game = pytest.mark.parametrize("ruleset", games(), ids=lambda ruleset: ruleset.key)


def test_five_games_are_built_in():
    keys = {ruleset.key for ruleset in games()}
    assert keys == {"percentile", "polydice", "hexgrid", "troopers", "quickscifi"}


def test_finding_the_games_imports_neither_django_nor_numba():
    script = (
        "import sys, rulesets.registry as r; r.games(); print({'django', 'numba'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).strip() == b"set()"


@every_game
def test_the_two_samples_are_a_legal_match(ruleset):
    assert match_problems(*samples(ruleset.key)) == []


@every_game
def test_every_entry_has_a_description_and_a_sheet(ruleset):
    for entry in ruleset.armory.entries:
        sheet = entry_sheet(ruleset, entry, ruleset.armory.house_values)
        assert sheet.title == entry.name
        assert sheet.notes


@every_game
def test_every_unit_has_one_health_track(ruleset):
    for member in roll_call(samples(ruleset.key)[0]).members:
        assert [track.role for track in member.sheet.tracks].count(Role.HEALTH) == 1


@every_game
def test_every_number_that_a_user_can_set_has_bounds(ruleset):
    schemas = [
        ruleset.unit_schema,
        ruleset.house_schema,
        ruleset.army_options,
        ruleset.odds.settings,
    ]
    specs = [spec for s in (*schemas, *(k.schema for k in ruleset.kinds)) for spec in fields_of(s)]
    specs += [inner for spec in specs for inner in spec.fields]
    numbers = [s for s in specs if s.holds in (Holds.WHOLE, Holds.NUMBER) and not s.choices]
    assert [spec.key for spec in numbers if None in (spec.lowest, spec.highest)] == []


@every_game
def test_the_odds_of_every_attack_add_up_to_one(ruleset):
    armory = ruleset.armory
    units = [recruit(armory, entry) for entry in armory.unit_types.values()]
    for attacker in units:
        for weapon in weapons_for(armory, attacker):
            outcome = outcome_of(
                ruleset.key, attack_between(armory, attacker, units[0], weapon), {}
            )
            assert sum(outcome.damage.values()) == pytest.approx(1)


@every_game
def test_the_rules_page_has_rulings_and_a_credit(ruleset):
    book = ruleset.rulebook
    assert book.credit
    assert len(book.rulings) >= 8
