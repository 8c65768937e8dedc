"""How long a roster takes to import, to show, and to be refused.

Give it real rosters to time as well: `python -m benchmarks.rosters FILE...`
"""

import sys
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from benchmarks.harness import median_ms, print_table, set_up_django

_UNITS_IN_A_LARGE_ROSTER = 32
_RUNS = 5


def _profile(kind: str, name: str, columns: int, value: str) -> str:
    cells = "".join(
        f'<characteristic name="Stat {n}" typeId="0000-0000-0000-{n:04}">{value}</characteristic>'
        for n in range(columns)
    )
    body = f"<characteristics>{cells}</characteristics>"
    return f'<profiles><profile name="{name}" typeName="{kind}">{body}</profile></profiles>'


def _selection(name: str, kind: str, inside: str) -> str:
    costs = '<costs><cost name="pts" typeId="points" value="5.0"/></costs>'
    ids = f'id="{name}" entryId="0000-0000-0000-0000::{name}"'
    return f'<selection {ids} name="{name}" number="1" type="{kind}">{inside}{costs}</selection>'


def _unit(number: int) -> str:
    """Four models, each with five weapons and their rules: about 22 kB."""
    text = "Roll again once in each battle, and keep the second result. " * 3
    weapons = "".join(
        _selection(
            f"Weapon {number}.{n}",
            "upgrade",
            _profile("Weapon", f"Weapon {number}.{n}", 6, str(n))
            + f'<rules><rule name="Rule {n}"><description>{text}</description></rule></rules>',
        )
        for n in range(5)
    )
    inside = _profile("Unit", f"Model {number}", 9, "4") + f"<selections>{weapons}</selections>"
    models = _selection(f"Model {number}", "model", inside) * 4
    return _selection(f"Unit {number}", "unit", f"<selections>{models}</selections>")


def _roster(selections: str) -> bytes:
    force = f'<force name="Host"><selections>{selections}</selections></force>'
    return f'<roster name="Benchmark"><forces>{force}</forces></roster>'.encode()


def _units(count: int) -> bytes:
    return _roster("".join(map(_unit, range(count))))


def _zipped(content: bytes) -> bytes:
    buffer = BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        archive.writestr("list.ros", content)
    return buffer.getvalue()


def main() -> None:
    set_up_django()
    from django.test import Client

    from accounts.models import User
    from armybuilder.files import open_file
    from armybuilder.services.armies import import_army
    from rulesets.core.errors import GameError

    player, client = User.objects.create_user("player"), Client()
    client.force_login(player)

    def imported(name: str, data: bytes) -> tuple[object, ...]:
        page = f"/armies/{import_army(actor=player, data=data).id}/"
        return (
            name,
            len(data) // 1000,
            median_ms(lambda: import_army(actor=player, data=data), runs=_RUNS, warm_ups=0),
            median_ms(lambda: client.get(page), runs=_RUNS, warm_ups=1),
        )

    def refused(name: str, data: bytes) -> tuple[object, ...]:
        def attempt() -> None:
            with suppress(GameError):
                open_file(data)
                raise AssertionError(f"{name} was not refused")

        return name, median_ms(attempt, runs=_RUNS, warm_ups=0)

    good = {
        "A large roster": _units(_UNITS_IN_A_LARGE_ROSTER),
        "Ten times that": _units(10 * _UNITS_IN_A_LARGE_ROSTER),
        **{path.name: path.read_bytes() for path in map(Path, sys.argv[1:])},
    }
    print_table(("File", "kB", "Import, ms", "Page, ms"), map(imported, good, good.values()))
    bad = {
        "501 units": _units(501),
        "200 MB, zipped": _zipped(b" " * 200_000_000),
        "A million selections": _roster("<selection/>" * 1_000_000),
        "100,000 levels deep": _roster("<selection><selections>" * 100_000),
        "Cut short": good["Ten times that"][:-100],
    }
    print_table(("File", "Refusal, ms"), map(refused, bad, bad.values()))


if __name__ == "__main__":
    main()
