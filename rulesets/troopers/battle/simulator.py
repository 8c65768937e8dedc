"""Troopers' simulator, as the rest of Muster sees it."""

from rulesets.core.replay import Replay
from rulesets.core.simulator import Contest
from rulesets.engine.simulator import KernelSimulator, Recording
from rulesets.troopers.battle.narration import Narrator
from rulesets.troopers.battle.play import play
from rulesets.troopers.battle.setup import new_battle
from rulesets.troopers.battle.state import Battle, Ending

_ENDINGS = {
    Ending.WIPED_OUT: "One side was wiped out",
    Ending.TURN_LIMIT: "The turn limit was reached",
}


class TroopersSimulator(KernelSimulator[Battle]):
    def __init__(self) -> None:
        super().__init__("troopers", play, tuple(_ENDINGS[ending] for ending in Ending))

    def prepare(self, contest: Contest) -> Battle:
        return new_battle(contest)

    def narrate(self, recording: Recording[Battle]) -> Replay:
        return Narrator(recording).replay()
