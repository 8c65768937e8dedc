"""Rules that pages call as plain Python and battles call compiled.

This is numba's `register_jitable`, put off until a battle needs it: importing numba takes longer
than validating or printing an army does.
"""

import sys
from collections.abc import Callable
from typing import TypeVar

_Function = TypeVar("_Function", bound=Callable[..., object])
_waiting: list[Callable[..., object]] = []


def jitable(function: _Function) -> _Function:
    _waiting.append(function)
    if "numba.extending" in sys.modules:
        register_waiting()
    return function


def register_waiting() -> None:
    """Make every rule so far known to numba. Call this before compiling a kernel."""
    from numba.extending import register_jitable

    while _waiting:
        # Only other kernels call a rule, so it needs no entry point for C.
        register_jitable(boundscheck=True, no_cfunc_wrapper=True)(_waiting.pop())
