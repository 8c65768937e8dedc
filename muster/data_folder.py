"""The folder that holds the database and the secret key."""

import os
import secrets
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs


def find_data_folder() -> Path:
    chosen = os.environ.get("MUSTER_DATA_DIR")
    folder = Path(chosen).expanduser() if chosen else platformdirs.user_data_path("muster", False)
    # Commands that only read army files must still run where nothing can be written.
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.absolute()


@cache
def secret_key(folder: Path) -> str:
    """The key that signs sessions, made on first use and readable only by this user."""
    path = folder / "secret-key"
    if not path.exists() or not path.stat().st_size:
        # Written aside and then moved, so that a crash cannot leave half a key.
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        Path(draft.name).replace(path)
    return path.read_text().strip()
