"""Statements that write many rows at once, from one JSON parameter.

The drivers' own `executemany` runs a statement for each row, and each time a busy server's event
loop takes Python's lock back, while the transaction holds the database's."""

from collections.abc import Mapping, Sequence

from pydantic_core import to_json
from sqlalchemy import Connection, text


class Batch:
    """In its SQL, `{rows}` is a table called `given`, with these columns of these PostgreSQL
    types."""

    def __init__(self, sql: str, columns: Mapping[str, str]) -> None:
        numbered = list(enumerate(columns.items()))
        sqlite = (f"json_extract(value, '$[{at}]') AS {name}" for at, (name, _) in numbered)
        postgres = (f"CAST(value ->> {at} AS {kind}) AS {name}" for at, (name, kind) in numbered)
        sources = {
            "sqlite": f"{', '.join(sqlite)} FROM json_each(:rows)",
            "postgresql": f"{', '.join(postgres)} FROM json_array_elements(CAST(:rows AS json))",
        }
        self._by_dialect = {
            dialect: text(sql.format(rows=f"(SELECT {source}) AS given"))
            for dialect, source in sources.items()
        }

    def write(self, connection: Connection, rows: Sequence[Sequence[object]]) -> int:
        """Gives the number of rows changed."""
        statement = self._by_dialect[connection.dialect.name]
        return connection.execute(statement, {"rows": to_json(rows).decode()}).rowcount
