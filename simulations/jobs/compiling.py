"""Compiling each game's battles in another process, so that this one stays quick."""

import logging
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from threading import Event, Lock, Thread

from rulesets.core.errors import GameError
from rulesets.core.simulator import Simulator
from rulesets.registry import games, ruleset_for

_PROGRAM = """
import os, sys
if hasattr(os, "nice"):
    os.nice(int(sys.argv[2]))
from rulesets.registry import ruleset_for
ruleset_for(sys.argv[1]).simulator.compile()
"""
_LOW_PRIORITY = 10
_SECONDS_FOR_THE_FIRST_PAGES = 3

_log = logging.getLogger(__name__)
_starting = Lock()
_compilers: dict[str, subprocess.Popen[bytes]] = {}


def simulator_for(game: str) -> Simulator:
    ruleset = ruleset_for(game)
    if ruleset.simulator is None:
        raise GameError(
            f"Muster does not know the rules of this army's game ({ruleset.name}), "
            "so it has no simulator for it."
        )
    return ruleset.simulator


def is_ready(game: str) -> bool:
    """Whether a battle would start without a long wait. If not, compiling begins."""
    return simulator_for(game).is_compiled() or _compiler(game).poll() is not None


def message(game: str) -> str:
    return (
        f"Compiling the battles of {ruleset_for(game).name} for this computer. "
        "It happens once, and may take a minute."
    )


def loaded(game: str) -> Simulator:
    """The game's simulator, ready in this process. It waits for compiling if it must."""
    simulator = simulator_for(game)
    if not is_ready(game):
        _compiler(game).wait()
    # If the other process failed, the fault comes up again here, where it can be reported.
    _load(simulator)
    return simulator


@contextmanager
def compiling_ahead() -> Iterator[None]:
    """Compile one game after another at low priority, until the block ends."""
    stopping = Event()
    Thread(target=_compile_all, args=[stopping], name="compiling", daemon=True).start()
    try:
        yield
    finally:
        stopping.set()
        with _starting:
            while _compilers:
                _, compiler = _compilers.popitem()
                compiler.kill()
                compiler.wait()


def _compile_all(stopping: Event) -> None:
    stopping.wait(_SECONDS_FOR_THE_FIRST_PAGES)
    for ruleset in games():
        if not stopping.is_set() and ruleset.simulator and not ruleset.simulator.is_compiled():
            _compiler(ruleset.key, _LOW_PRIORITY).wait()


@cache
def _load(simulator: Simulator) -> None:
    simulator.compile()


def _compiler(game: str, niceness: int = 0) -> subprocess.Popen[bytes]:
    with _starting:
        if game not in _compilers:
            _log.info("Compiling the battles of %s", game)
            _compilers[game] = subprocess.Popen(
                [sys.executable, "-P", "-c", _PROGRAM, game, str(niceness)],
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
        return _compilers[game]
