"""The tracks that most games have."""

from dataclasses import replace

from rulesets.core.sheets import Role, Threshold, Track


def health_track(
    key: str, label: str, full: int, *thresholds: Threshold, column: str = "", help: str = ""
) -> Track:
    track = Track(key=key, label=label, start=full, highest=full, role=Role.HEALTH)
    return replace(track, thresholds=thresholds, column=column, help=help)


def tick_box(
    key: str, label: str, *thresholds: Threshold, resets: bool = False, help: str = ""
) -> Track:
    track = Track(key=key, label=label, start=0, highest=1, choices=("No", "Yes"))
    return replace(track, thresholds=thresholds, resets=resets, help=help)
