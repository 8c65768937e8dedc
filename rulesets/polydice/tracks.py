"""What a player keeps track of during a battle."""

from collections.abc import Iterator

from rulesets.core.sheets import Threshold, Track
from rulesets.core.tracks import health_track, tick_box
from rulesets.polydice.fighter import Fighter
from rulesets.polydice.glossary import meaning
from rulesets.polydice.profiles import INFANTRY


def unit_tracks(values: Fighter) -> Iterator[Track]:
    yield health_track("hp", "HP", values.hp, Threshold(0, 0, "Removed"))
    yield tick_box("exhausted", "Exhausted", resets=True, help="It has been activated this turn.")
    if values.is_a(INFANTRY):
        yield tick_box("ready", "Ready", resets=True, help=meaning("Ready"))
        yield tick_box("aim", "Aim", resets=True, help=meaning("Aim"))
    if "Hide" in values.abilities:
        yield tick_box("hidden", "Hidden", help=meaning("Hide"))
    yield tick_box("token", "Targeting token", help="It is removed when the unit moves.")
