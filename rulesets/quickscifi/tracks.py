"""What a player keeps track of during a battle."""

from collections.abc import Iterator
from itertools import groupby

from rulesets.core.army import Army
from rulesets.core.sheets import Threshold, Track
from rulesets.core.tracks import health_track, tick_box
from rulesets.quickscifi import rules
from rulesets.quickscifi.profiles import ArmyOptions
from rulesets.quickscifi.squad import Squad


def morale_bands(values: Squad) -> Iterator[tuple[int, int, str]]:
    """The most and fewest figures left that are pinned by the same rolls, and those rolls."""
    strengths = range(values.figures, 0, -1)
    for faces, band in groupby(
        strengths, lambda left: rules.pinning_rolls(values.figures - left, values.nerve)
    ):
        left = list(band)
        yield left[0], left[-1], f"1–{faces}" if faces > 1 else "1"


def unit_tracks(values: Squad, options: ArmyOptions) -> tuple[Track, ...]:
    tracks = [_figures(values)]
    if not values.special.fearless:
        tracks += [
            _tick("shot_at", "Shot at", "Checks morale after the last card", resets=True),
            _tick("pinned", "Pinned", "Cannot act until a card rallies it", alarming=True),
        ]
    if options.melee:
        tracks.append(_tick("melee", "In melee", "Cannot be shot at this turn", resets=True))
    if cap := options.cap:
        spent = (Threshold(cap, cap, "Cannot act again this turn", alarming=False),)
        tracks.append(
            Track(key="acted", label="Acted", start=0, highest=cap, resets=True, thresholds=spent)
        )
    return tuple(tracks)


def army_tracks(army: Army) -> tuple[Track, ...]:
    options = ArmyOptions.of(army.options)
    tracks = [
        Track(
            key="free_rallies",
            label="Free rallies",
            start=0,
            highest=max(1, len(army.units), army.unit_limit or 0),
            help="One for each enemy unit destroyed. Spend it to rally and act on one card.",
        )
    ]
    if options.hole_card:
        tracks.append(
            Track(
                key="hole_card",
                label="Hole card",
                start=0,
                highest=2,
                choices=("None", "Kept", "Played"),
                resets=True,
            )
        )
    if options.objectives:
        tracks.append(
            Track(
                key="objectives",
                label="Objectives occupied",
                start=0,
                highest=options.objectives,
                help=f"Each adds {options.objective_hits} to the opponent's losses.",
            )
        )
    return tuple(tracks)


def _figures(values: Squad) -> Track:
    wavering = (
        Threshold(fewest, most, f"Pinned on {rolls}", alarming=False)
        for most, fewest, rolls in morale_bands(values)
        if most < values.figures and not values.special.fearless
    )
    label, destroyed = f"{values.figure_word.capitalize()}s", Threshold(0, 0, "Destroyed")
    return health_track(
        "figures", label, values.figures, destroyed, *wavering, column="Figures or hits"
    )


def _tick(
    key: str, label: str, meaning: str, *, resets: bool = False, alarming: bool = False
) -> Track:
    return tick_box(key, label, Threshold(1, 1, meaning, alarming), resets=resets)
