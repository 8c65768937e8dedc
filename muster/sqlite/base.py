"""SQLite makes a waiting writer sleep and try again, so a newcomer can overtake it for seconds.

Here this process's transactions queue on a lock instead, and each begins as the last one ends.
"""

from collections import defaultdict
from threading import Lock

from django.db.backends.sqlite3 import base

_turns: dict[str, Lock] = defaultdict(Lock)


class DatabaseWrapper(base.DatabaseWrapper):
    _turn: "Lock | None" = None

    def set_autocommit(
        self, autocommit: bool, force_begin_transaction_with_broken_autocommit: bool = False
    ) -> None:
        """`atomic` turns autocommit off to begin a transaction, and on again once it has ended."""
        self.validate_no_atomic_block()
        self.ensure_connection()
        if autocommit:
            self._end_turn()
        else:
            self._wait_for_turn()
        try:
            super().set_autocommit(autocommit, force_begin_transaction_with_broken_autocommit)
        except BaseException:
            self._end_turn()
            raise

    def close(self) -> None:
        super().close()
        self._end_turn()

    def _wait_for_turn(self) -> None:
        turn = _turns[str(self.settings_dict["NAME"])]
        # Past the timeout, SQLite itself decides, and words the error.
        if not self._turn and turn.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
            self._turn = turn

    def _end_turn(self) -> None:
        if turn := self._turn:
            self._turn = None
            turn.release()
