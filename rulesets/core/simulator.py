"""The capability of fighting whole battles."""


class Simulator:
    """Fights seeded battles between armies."""
