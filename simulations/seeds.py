"""The seed of a batch or a study, from which all of its dice follow."""

import secrets

# The largest whole number that every reader of JSON keeps exactly.
HIGHEST_SEED = 2**53 - 1


def given_or_new(seed: int | None) -> int:
    """A new one is short enough to read out to a friend."""
    return secrets.randbelow(1_000_000) if seed is None else seed
