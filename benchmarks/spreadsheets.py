"""How long spreadsheets take to write, preview and refuse: `python -m benchmarks.spreadsheets`."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import cycle, islice

from benchmarks.harness import median_ms, print_table, set_up_django
from rulesets.core.armory import Armory
from rulesets.registry import games

SIZES = (50, 500, 5000, 10_000)
"""The last is past the limit, and is refused."""


def armory_of(size: int) -> Armory:
    built_in = games()[0].armory
    models = islice(cycle(built_in.equipment.values()), size)
    entries = (replace(entry, name=f"{entry.name} {n}") for n, entry in enumerate(models))
    return replace(built_in, entries=tuple(entries))


def main() -> None:
    set_up_django(database=False)
    from armory.spreadsheets.proposal import propose
    from armory.spreadsheets.reading import Choices
    from armory.spreadsheets.writing import CONTENT_TYPES, write_spreadsheet
    from common.errors import TooLarge

    def preview(data: bytes) -> None:
        with suppress(TooLarge):
            propose(data, armory_of(0), Choices(), retire_others=True)

    rows = []
    for extension in CONTENT_TYPES:
        for size in SIZES:
            export = partial(write_spreadsheet, armory_of(size), units=False, extension=extension)
            times = (median_ms(job, runs=3) for job in (export, partial(preview, export())))
            rows.append([extension, f"{size:,}", *(f"{time:,.0f} ms" for time in times)])
    print_table(["Format", "Rows", "Export", "Preview or refusal"], rows)


if __name__ == "__main__":
    main()
