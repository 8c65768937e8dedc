"""A backup is a ZIP file: this manifest, the secret key, and a file of rows for each table."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel

MANIFEST = "manifest.json"
SECRET_KEY = "secret-key"
VERSION = 1


def rows_file(table: str) -> str:
    return f"tables/{table}.jsonl"


class Label(BaseModel):
    """The part of a manifest that no later format may change."""

    format: Literal["muster-backup"]
    version: int
    release: str


class Contents(BaseModel):
    columns: list[str]
    rows: int


class Manifest(Label):
    made_at: datetime
    migrations: list[tuple[str, str]]
    tables: dict[str, Contents]

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables.values())
