"""Plain counters, which set nothing off."""

from rulesets.core.sheets import Role, Track
from rulesets.core.tracks import health_track, tick_box

_MOST = 99

ARMY_TRACKS = (
    Track(key="score", label="Score", start=0, highest=999, role=Role.SCORE),
    Track(
        key="resource",
        label="Resource",
        start=0,
        highest=_MOST,
        help="Command points, or whatever else your game has you spend.",
    ),
)

_COUNTER = Track(
    key="counter", label="Counter", start=0, highest=_MOST, help="For anything else that you count."
)
_ACTED = tick_box("acted", "Acted", resets=True)


def unit_tracks(models: int, wounds: int) -> tuple[Track, ...]:
    """A lone model's health is its wounds, where those are known. A squad's is its models."""
    if models == 1 and wounds:
        return _health("Wounds", wounds), _COUNTER, _ACTED
    damage = Track(
        key="damage",
        label="Damage",
        start=0,
        highest=wounds or _MOST,
        help="Taken by a model that is still standing.",
    )
    return _health("Models", models), *([damage] if wounds != 1 else []), _COUNTER, _ACTED


def _health(label: str, full: int) -> Track:
    return health_track(label.lower(), label, full, column="Left")
