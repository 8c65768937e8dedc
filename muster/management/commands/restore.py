from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils import timezone

from common.commands import MusterCommand


class Command(MusterCommand):
    help = """Bring back everything from a backup.

    Stop the server first. A backup from either database restores to either, and one from an
    earlier version is upgraded. If anything fails, nothing is changed."""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="made by `muster backup`")
        parser.add_argument(
            "--overwrite", "--force", action="store_true", help="replace the data that is there"
        )
        self.add_json_option(parser)

    def handle(self, *, file: Path, overwrite: bool, json: bool, **_: Any) -> None:
        from muster.backups.restoring import restore

        restored = restore(file, overwrite=overwrite)
        made_at, rows = timezone.localtime(restored.manifest.made_at), restored.manifest.rows
        if json:
            replaced = restored.replaced and str(restored.replaced)
            self.write_json({"made_at": made_at, "rows": rows, "replaced": replaced})
            return
        self.stdout.write(f"Restored {rows:,} rows, as they were on {made_at:%d %B %Y at %H:%M}.")
        if restored.replaced:
            self.stdout.write(f"The data that they replace is in {restored.replaced}.")
