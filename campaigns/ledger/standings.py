"""The league table, with the reason for each tie's order."""

from dataclasses import dataclass
from itertools import groupby
from uuid import UUID

from campaigns.ledger import rules
from campaigns.ledger.state import ForceState, State
from rulesets.core.words import listed

_TIEBREAKS = ("territories held", "results between the tied", "kills")


@dataclass(frozen=True)
class Standing:
    rank: int
    points: int
    territories: int
    tiebreak: str


def standings(state: State) -> dict[UUID, Standing]:
    """Best first. Ties go to territories, then to the results between the tied, then to kills.

    A force that has dropped out keeps its place, so that nobody else's moves.
    """
    marks = _marks(state)
    order = sorted(state.forces.values(), key=lambda force: marks[force.id], reverse=True)
    table: dict[UUID, Standing] = {}
    for _, group in groupby(order, key=lambda force: marks[force.id][0]):
        tied, above = list(group), len(table)
        for force in tied:
            points, territories, *_ = marks[force.id]
            rank = above + 1 + sum(marks[other.id] > marks[force.id] for other in tied)
            table[force.id] = Standing(rank, points, territories, _explain(force, tied, marks))
    return table


def _marks(state: State) -> dict[UUID, tuple[int, ...]]:
    house, forces = state.terms.house, state.forces.values()
    first = {force.id: (_points(force, state), state.held_by(force.id)) for force in forces}

    def between_the_tied(force: ForceState) -> int:
        return sum(
            rules.league_points(wins, draws, house)
            for enemy, (wins, draws) in force.against.items()
            if first[enemy] == first[force.id]
        )

    return {force.id: (*first[force.id], between_the_tied(force), force.kills) for force in forces}


def _points(force: ForceState, state: State) -> int:
    house = state.terms.house
    for_byes = len(force.byes) * house.points_for_a_bye
    return rules.league_points(force.wins, force.draws, house) + for_byes + force.bonus_points


def _explain(force: ForceState, tied: list[ForceState], marks: dict[UUID, tuple[int, ...]]) -> str:
    if not any(other.played for other in tied):
        return ""
    own = marks[force.id]
    level = [other.name for other in tied if other is not force and marks[other.id] == own]
    sentences = [f"Level with {listed(level)} on every tiebreak."] if level else []
    if below := next((other for other in tied if marks[other.id] < own), None):
        pairs = zip(_TIEBREAKS, own[1:], marks[below.id][1:], strict=True)
        reason, ours, theirs = next(pair for pair in pairs if pair[1] != pair[2])
        sentences.append(f"Ahead of {below.name} on {reason}, {ours} to {theirs}.")
    return " ".join(sentences)
