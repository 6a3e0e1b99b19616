"""Checks that a database is whole."""

from collections import Counter

from kiosk.errors import KioskError
from kiosk.store.database import Database
from kiosk.store.rekeying import sealed_values

_MUST_BE_NONE = {
    "samples have no consent": "samples WHERE person NOT IN (SELECT person FROM consents)",
    "samples belong to nobody": "samples WHERE person NOT IN (SELECT uuid FROM people WHERE NOT erased)",
    "vectors have no sample": "vectors WHERE sample NOT IN (SELECT uuid FROM samples)",
    "templates have no sample": "templates WHERE person NOT IN (SELECT person FROM samples)",
    "punches belong to nobody": "punches WHERE person NOT IN (SELECT uuid FROM people)",
    "visits belong to nobody": "visits WHERE person NOT IN (SELECT uuid FROM people)",
}


def file_faults(database: Database) -> list[str]:
    return [f"SQLite reports: {line}" for (line,) in database.rows("PRAGMA integrity_check(5)") if line != "ok"]


def faults(database: Database) -> list[str]:
    found = file_faults(database)
    found += [
        f"{n} {fault}" for fault, rows in _MUST_BE_NONE.items() if (n := database.value(f"SELECT count(*) FROM {rows}"))
    ]
    vault, unreadable = database.vault, Counter[str]()
    for table, _, _, value, label in sealed_values(database):
        try:
            vault.open(value, label)
        except KioskError:
            unreadable[table] += 1
    return found + [f"{count} encrypted values in {table} are damaged" for table, count in unreadable.items()]
