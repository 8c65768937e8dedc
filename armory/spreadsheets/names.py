"""Finding the entry that a cell names."""

from collections.abc import Iterable

from rulesets.core.armory import Entry
from rulesets.core.words import fold

# Spreadsheet programs curl quotation marks and lengthen dashes as people type.
_STRAIGHTENED = str.maketrans("‘’“”–—", "''\"\"--")


class Names:
    """An entry on sale is found before a retired one, and an exact name before a corrected one."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        ordered = sorted(entries, key=lambda entry: not entry.retired)
        self._exact = {fold(entry.name): entry for entry in ordered}
        self._straightened = {fold(entry.name).translate(_STRAIGHTENED): entry for entry in ordered}

    def exactly(self, name: str) -> Entry | None:
        return self._exact.get(fold(name))

    def find(self, name: str) -> Entry | None:
        return self.exactly(name) or self._straightened.get(fold(name).translate(_STRAIGHTENED))
