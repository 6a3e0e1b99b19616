"""Moves a gallery's sealed values to a new key, or checks that they open."""

from collections.abc import Iterator

from kiosk.store.database import Database
from kiosk.store.vault import Vault

# Table, its sealed column, and the SQL for the label that the value was sealed with.
SEALED = (
    ("samples", "crop", "uuid"),
    ("vectors", "vector", "person || model"),
    ("templates", "vector", "person || model"),
    ("kiosk_settings", "value", "uuid"),
)


def sealed_values(database: Database) -> Iterator[tuple[str, str, int, bytes, str]]:
    """(table, column, rowid, value, label), a page at a time, so that the caller may write between them."""
    for table, column, label in SEALED:
        sql = f"SELECT rowid, {column}, {label} FROM {table} WHERE rowid > ? AND typeof({column}) = 'blob' LIMIT 500"
        rowid = 0
        while page := database.rows(sql, rowid):
            for rowid, value, sealed_with in page:
                yield table, column, rowid, value, sealed_with


def rekey(database: Database, old: Vault) -> None:
    new = Vault.new()
    with database.write():
        for table, column, rowid, value, label in sealed_values(database):
            database.rows(
                f"UPDATE {table} SET {column} = ? WHERE rowid = ?", new.seal(old.open(value, label), label), rowid
            )
        database.use_key(new)


def start_new_key(database: Database) -> None:
    """For a key that is lost for good: drops what was sealed with it, and nothing else."""
    with database.write():
        for table, column, _ in SEALED:
            database.rows(f"DELETE FROM {table} WHERE typeof({column}) = 'blob'")
        database.use_key(Vault.new())
