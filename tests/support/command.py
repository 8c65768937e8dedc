"""The `muster` command, run as a user runs it."""

import os
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
MUSTER = [sys.executable, str(ROOT / "manage.py")]


def environment(data_dir, extra=None):
    """The user's environment, less whatever points at the tests' own settings or database."""
    hidden = ("DJANGO_SETTINGS_MODULE", "DATABASE_URL")
    inherited = {name: value for name, value in os.environ.items() if name not in hidden}
    return inherited | {"MUSTER_DATA_DIR": str(data_dir)} | (extra or {})


def run_muster(*arguments, data_dir=None, env=None, cwd=None, timeout=300):
    """Run to the end, by default in an empty data folder that is then thrown away."""
    with tempfile.TemporaryDirectory() as empty:
        return subprocess.run(
            [*MUSTER, *map(str, arguments)],
            env=environment(data_dir or empty, env),
            cwd=cwd,
            capture_output=True,
            encoding="utf-8",
            timeout=timeout,
        )


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]
