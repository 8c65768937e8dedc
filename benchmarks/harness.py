"""What the benchmark scripts share. Run one as `python -m benchmarks.NAME`."""

import atexit
import os
import platform
import shutil
import statistics
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence

import django
from django.conf import settings
from django.core.management import call_command


def set_up_django(*, database: bool = True) -> None:
    """Start Django with its real settings in a temporary data folder. Import models afterwards."""
    folder = tempfile.mkdtemp(prefix="muster-benchmark-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    os.environ.update(MUSTER_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="muster.settings")
    # A benchmark must never write to the database or the queue of a real club.
    for name in ("DATABASE_URL", "REDIS_URL", "MUSTER_PUBLIC_URL"):
        os.environ.pop(name, None)
    django.setup()
    settings.ALLOWED_HOSTS.append("testserver")
    if database:
        call_command("migrate", verbosity=0)


def median_ms(action: Callable[[], object], *, runs: int = 21, warm_ups: int = 2) -> float:
    """The median wall-clock time of the action, in milliseconds."""
    times = []
    for _ in range(warm_ups + runs):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return statistics.median(times[warm_ups:]) * 1000


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, and the machine that it was measured on."""
    cells = [list(headings), *([_show(value) for value in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    for row in cells:
        print("| " + " | ".join(map(str.ljust, row, widths)) + " |")
    print(f"\n{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}\n")


def _show(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.1f}"
    return f"{value:,}" if isinstance(value, int) else str(value)
