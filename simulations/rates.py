"""How sure a share of battles is."""

from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

Z_95 = NormalDist().inv_cdf(0.975)
"""A 95% interval reaches this many standard errors each way."""


@dataclass(frozen=True)
class Rate:
    """A share with its 95% interval. The interval is Wilson's, which holds near 0 and 1 too."""

    count: float
    of: int

    @property
    def share(self) -> float:
        return self.count / self.of if self.of else 0.0

    @property
    def low(self) -> float:
        return _lower_bound(self.count, self.of)

    @property
    def high(self) -> float:
        return 1 - _lower_bound(self.of - self.count, self.of)


def _lower_bound(count: float, of: int) -> float:
    if not count:
        return 0.0
    spread = Z_95 * sqrt(count * (of - count) / of + Z_95**2 / 4)
    return (count + Z_95**2 / 2 - spread) / (of + Z_95**2)
