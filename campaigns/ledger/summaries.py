"""Each event in a sentence, with the names that things had just before it."""

from collections.abc import Iterator
from uuid import UUID

from campaigns.ledger import events
from campaigns.ledger.careers import tally
from campaigns.ledger.state import State
from campaigns.ledger.values import Kit, some
from rulesets.core.words import counted, listed, signed


def summary(state: State, event: events.Event) -> str:
    match event:
        case events.Fought():
            return _battle(state, event)
        case events.Entered():
            return f"{event.banner.name} entered with {counted(len(event.units), 'unit')}."
        case events.UnitEvent():
            return f"{_force(state, event.force)}: {_career(state, event)}."
        case events.ForceEvent():
            return f"{_force(state, event.force)} {_dealing(state, event)}."
        case events.Corrected():
            return f"Entry {event.target} was {'amended' if event.replacement else 'voided'}."
        case events.Accepted():
            return f"Entry {event.target} was allowed to stand."
    return _organising(state, event)


def _organising(state: State, event: events.Event) -> str:
    match event:
        case events.TermsSet():
            return "The terms and house values were set."
        case events.MapDrawn():
            places = counted(len(event.territories), "territory", "territories")
            return f"The map was drawn, with {places}."
        case events.RoundDrawn():
            bye = f" {_force(state, event.bye)} has the bye." if event.bye else ""
            again = " again" if event.round == state.round else ""
            return f"Round {event.round} was drawn{again}.{bye}"
        case events.TerritoryGiven():
            holder = _force(state, event.holder) if event.holder else "nobody"
            return f"{event.territory} was given to {holder}."
    return "The campaign finished."


def _battle(state: State, event: events.Fought) -> str:
    winners = [_force(state, s.force) for s in event.sides if s.force in event.winners]
    others = [_force(state, s.force) for s in event.sides if s.force not in event.winners]
    result = f"{listed(winners)} beat {listed(others)}" if winners else f"{listed(others)} drew"
    place = f" at {event.territory}" if event.territory else ""
    return f"Battle {state.battles + 1}: {result}{place}."


def _career(state: State, event: events.UnitEvent) -> str:
    unit = _holder(state, event.force, event.unit)
    match event:
        case events.Advanced():
            return f"{unit} gained {tally(event.advances)}"
        case events.Promoted():
            return f"{unit} was promoted to officer"
        case events.Renamed():
            return f"{unit} is now called {event.name}" if event.name else f"{unit} lost its name"
        case events.InjuryDescribed():
            return f"the injury of {unit} is {event.injury.name}"
    return f"{unit} was dismissed"


def _dealing(state: State, event: events.ForceEvent) -> str:
    match event:
        case events.Bought():
            return f"bought {_kit(event.kit)} for {_holder(state, event.force, event.unit)}"
        case events.Sold():
            return f"sold {some(event.quantity, event.name)}"
        case events.Moved():
            start, end = (_holder(state, event.force, unit) for unit in (event.unit, event.to))
            return f"moved {some(event.quantity, event.name)} from {start} to {end}"
        case events.Recruited():
            papers = event.recruit.papers
            return f"recruited {papers.name or f'{papers.type} {papers.number}'}"
        case events.Relisted():
            groups = {
                "continuing": event.continuing,
                "new": event.recruits,
                "dismissed": event.dismissed,
            }
            counts = (f"{len(units)} {word}" for word, units in groups.items() if units)
            waived = ", which the organiser let in free" * event.waived
            return f"took a newer list ({', '.join(counts) or 'no units'}){waived}"
        case events.Adjusted():
            whom = f" for {_holder(state, event.force, event.unit)}" if event.unit else ""
            return f"had a ruling{whom}: {listed(_adjustments(state, event))}"
    return "dropped out"


def _adjustments(state: State, event: events.Adjusted) -> Iterator[str]:
    numbers = (
        (state.terms.currency, event.money),
        ("in the standings", event.league_points),
        ("experience", event.experience),
        ("advances", event.points),
    )
    yield from (f"{signed(amount)} {what}" for what, amount in numbers if amount)
    others = (
        event.morale is not None and f"morale {event.morale}",
        event.status and f"now {event.status}",
        event.officer is not None and ("made an officer" if event.officer else "not an officer"),
        event.injury and f"injured with {event.injury.name}",
        event.healed and f"healed of {event.healed}",
        event.gift and f"given {_kit(event.gift)}",
        event.confiscated and "equipment taken away",
    )
    yield from (text for text in others if isinstance(text, str) and text)


def _kit(kit: Kit) -> str:
    return some(kit.quantity, kit.name)


def _force(state: State, force_id: UUID) -> str:
    return state.forces[force_id].name if force_id in state.forces else "An unknown force"


def _holder(state: State, force_id: UUID, unit_id: UUID | None) -> str:
    if unit_id is None:
        return "the stash"
    unit = state.forces[force_id].find(unit_id) if force_id in state.forces else None
    return unit.label if unit else "a recruit who never joined"
