"""A table's rows as lines of JSON that mean the same on either database.

Django's own serialisers would cut times to milliseconds, and save each row through its model.
"""

import base64
import json
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import Any

from django.db import connections, models
from django.db.migrations.loader import MigrationLoader
from django.db.models.functions import Cast

from muster.backups.database import Migration

Table = type[models.Model]
_ROWS_AT_ONCE = 200


def tables_after(migrations: Collection[Migration]) -> dict[str, Table]:
    """The tables by name, as they stood in the release that had these migrations."""
    state = MigrationLoader(None).graph.make_state(nodes=sorted(migrations))
    every = state.apps.get_models(include_auto_created=True)
    return {table._meta.db_table: table for table in every if not table._meta.proxy}


def columns_of(table: Table) -> "dict[str, models.Field[Any, Any]]":
    return {str(field.column): field for field in table._meta.local_concrete_fields}


def read_rows(table: Table) -> Iterator[bytes]:
    # JSON is copied as text, which keeps its numbers exact and its null apart from SQL's.
    values = [
        Cast(field.attname, models.TextField())
        if isinstance(field, models.JSONField)
        else models.F(field.attname)
        for field in columns_of(table).values()
    ]
    for row in table._base_manager.order_by("pk").values_list(*values).iterator(_ROWS_AT_ONCE):
        yield json.dumps(row, default=_as_text).encode() + b"\n"


def _as_text(value: object) -> str:
    """Ids, decimals, dates and times all print in full, in a form that their fields read."""
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def insert_rows(table: Table, columns: list[str], lines: Iterable[bytes]) -> int:
    """Insert the rows just as they are, and say how many there were."""
    database = connections["default"]
    fields = [columns_of(table)[column] for column in columns]
    quote = database.ops.quote_name
    statement = (
        f"INSERT INTO {quote(table._meta.db_table)} ({', '.join(map(quote, columns))}) "
        f"VALUES ({', '.join(['%s'] * len(columns))})"
    )

    def stored(field: "models.Field[Any, Any]", value: Any) -> Any:
        if value is None or isinstance(field, models.JSONField):
            return value
        return field.get_db_prep_save(field.to_python(value), database)

    rows = (
        [stored(*cell) for cell in zip(fields, json.loads(line), strict=True)] for line in lines
    )
    count = 0
    with database.cursor() as cursor:
        while some := list(islice(rows, _ROWS_AT_ONCE)):
            cursor.executemany(statement, some)
            count += len(some)
    return count
