"""A battle's log, told in words."""

from collections.abc import Callable
from math import dist

from rulesets.core.replay import Replay
from rulesets.core.words import inches
from rulesets.engine.board import board_figure
from rulesets.engine.log import Event
from rulesets.engine.match import fielded
from rulesets.engine.simulator import Recording
from rulesets.engine.story import Story
from rulesets.polydice.battle.state import RADIUS, Battle, Die, Happening, Order
from rulesets.polydice.battle.terrain import terrain_kinds
from rulesets.polydice.fighter import fighter
from rulesets.polydice.profiles import HouseValues
from rulesets.polydice.rules import evasion

_EXHAUSTED, _HIDDEN, _MARKED, _READY, _AIMING = "exhausted", "hidden", "marked", "ready", "aiming"


class Narrator:
    def __init__(self, recording: Recording[Battle]) -> None:
        battle, contest = recording.battle, recording.contest
        kinds = terrain_kinds(HouseValues.of(contest.house_values))
        self._events = recording.events
        self._fighters = [fighter(unit) for _, _, unit in fielded(contest)]
        self._weapons = [name for values in self._fighters for name, _ in values.weapons]
        board = board_figure(battle.table, battle.terrain, kinds)
        self._story = Story(recording, board, [RADIUS] * len(self._fighters))
        self._rolls: list[str] = []
        self._hits = 0

    def replay(self) -> Replay:
        tellers: dict[int, Callable[[Event], str | None]] = {
            Happening.ROLL_OFF: self._roll_off,
            Happening.DEPLOY: self._deploy,
            Happening.TURN: self._turn,
            Happening.STEP: self._step,
            Happening.ATTACK: self._attack,
            Happening.BODYGUARD: self._bodyguard,
            Happening.ATTACK_DIE: self._attack_die,
            Happening.HIT: self._hit,
            Happening.MARK: self._mark,
            Happening.MEDKIT: self._medkit,
            Happening.HIDE: self._hide,
            Happening.ORDER: self._order,
            Happening.OBEY: self._obey,
            Happening.EXHAUST: self._exhaust,
        }
        for event, following in zip(self._events, [*self._events[1:], None], strict=True):
            text = tellers[event.kind](event) if event.kind in tellers else None
            if self._rolls and (following is None or following.kind != Happening.ATTACK_DIE):
                text = self._all_attack_dice(event)
            if text:
                self._story.say(text, event.actor, event.target)
        return self._story.finish()

    def _roll_off(self, event: Event) -> str:
        one, other = map(self._story.army_name, (0, 1))
        return f"For the initiative, {one} rolls {event.value} and {other} rolls {event.detail}."

    def _deploy(self, event: Event) -> str:
        self._story.place(event.actor, event.at)
        return f"{self._story.name(event.actor)} deploys."

    def _turn(self, event: Event) -> str:
        self._story.turn = event.value
        for unit in range(len(self._fighters)):
            self._story.untag(unit, _EXHAUSTED, _READY, _AIMING)
        return f"Turn {event.value}. {self._story.army_name(event.detail)} has the initiative."

    def _step(self, event: Event) -> str:
        length = self._move(event)
        far = inches(round(length, 1)) if length >= 0.05 else "a little"
        return f"{self._story.name(event.actor)} moves {far}."

    def _move(self, event: Event) -> float:
        before = self._story.state(event.actor).figures[0]
        self._story.place(event.actor, event.at)
        length = dist(before, self._story.state(event.actor).figures[0])
        if length:
            self._story.untag(event.actor, _HIDDEN, _MARKED)
        return length

    def _attack(self, event: Event) -> str:
        self._story.untag(event.actor, _HIDDEN)
        attacker, target = self._names(event)
        return f"{attacker} attacks {target} with its {self._weapons[event.value]}."

    def _bodyguard(self, event: Event) -> str:
        self._move(event)
        guard, leader = self._names(event)
        return f"{guard} steps in as bodyguard, and takes the attack meant for {leader}."

    def _attack_die(self, event: Event) -> None:
        again = event.extra == Die.ROLLED_AGAIN
        self._rolls.append(f"{event.value} (re-rolled)" if again else str(event.value))
        self._hits += event.extra == Die.HIT

    def _all_attack_dice(self, last: Event) -> str:
        tags = self._story.state(last.target).tags
        eva = evasion(self._fighters[last.target].eva, _HIDDEN in tags, _READY in tags)
        result = {0: "no hits", 1: "1 hit"}.get(self._hits, f"{self._hits} hits")
        text = f"It rolls {', '.join(self._rolls)} on d{last.detail} against Eva {eva}: {result}."
        self._rolls, self._hits = [], 0
        return text

    def _hit(self, event: Event) -> str | None:
        if self._story.state(event.target).health == 0:
            return None
        self._story.set_health(event.target, event.extra)
        armour = f"rolls {event.value} for armour and " if event.value else ""
        fate = f"{event.extra} HP left." if event.extra else "It is removed."
        name = self._story.name(event.target)
        return f"{name} {armour}takes {event.detail or 'no'} damage. {fate}"

    def _mark(self, event: Event) -> str:
        self._story.tag(event.target, _MARKED)
        scout, target = self._names(event)
        return f"{scout} puts a targeting token on {target}."

    def _medkit(self, event: Event) -> str:
        self._story.set_health(event.target, self._fighters[event.target].hp)
        medic, patient = self._names(event)
        return f"{medic} uses its Medkit, and {patient} is whole again."

    def _hide(self, event: Event) -> str:
        self._story.tag(event.actor, _HIDDEN)
        return f"{self._story.name(event.actor)} hides."

    def _order(self, event: Event) -> str:
        order = Order(event.value)
        target = f" at {self._story.name(event.target)}" if order is Order.FIRE else ""
        return f"{self._story.name(event.actor)} orders {order.name.capitalize()}{target}."

    def _obey(self, event: Event) -> None:
        self._story.tag(event.actor, _READY if event.value == Order.READY else _AIMING)

    def _exhaust(self, event: Event) -> None:
        self._story.tag(event.actor, _EXHAUSTED)

    def _names(self, event: Event) -> tuple[str, str]:
        return self._story.name(event.actor), self._story.name(event.target)
