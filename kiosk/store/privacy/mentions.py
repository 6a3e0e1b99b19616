"""Blots the name of someone who is being erased out of notes about other people."""

import re
from functools import partial

from kiosk.folding import fold
from kiosk.store.database import Database
from kiosk.store.privacy.wiping import mark_for_wiping
from kiosk.store.registry import TABLES, Policy
from kiosk.store.tables.people import Person

LATEST_ROWS = 1000


def blot_out_mentions(database: Database, person: Person, *, latest_only: bool = False) -> None:
    """`latest_only` searches just the newest rows of each table, after a whole search a moment ago."""
    columns = [(table.name, column) for table in TABLES.values() for column in table.columns_where(_is_note)]
    for name in _names_of(database, person):
        sql = """SELECT name, folded_name = ?1 FROM people
                 WHERE rowid IN (SELECT rowid FROM people WHERE instr(folded_name, ?1)) -- reads only the index
                 AND coalesce(merged_into, uuid) != ?2"""
        others = database.rows(sql, fold(name), person.merged_into or person.uuid)
        # Importing a folder of photos can give someone a name such as 2, which must not be blotted out of notes.
        if not any(map(str.isalpha, name)) or any(is_namesake for _, is_namesake in others):
            continue
        mention = _mention_pattern(name, [other for other, _ in others], {column for _, column in columns})
        # SQLite ignores case only in ASCII, so this pattern lets any other letter through; Python then looks closely.
        roughly = "%" + "".join(c if c.isascii() or c.lower() == c.upper() else "_" for c in name) + "%"
        for table, column in columns:
            rows = f"rowid > (SELECT max(rowid) FROM {table}) - {LATEST_ROWS}" if latest_only else "1"
            found = database.rows(f"SELECT uuid FROM {table} WHERE {rows} AND {column} LIKE ?", roughly)
            database.in_turns(partial(_blot, database, table, column, mention), [uuid for (uuid,) in found])


def _is_note(policy: Policy) -> bool:
    return policy.may_name_others


def _names_of(database: Database, person: Person) -> list[str]:
    """Their name, and the earlier ones that the audit log knows; the longest first, since one may contain another."""
    lines = [
        line
        for (old,) in database.rows("SELECT old FROM audit WHERE person = ?", person.uuid)
        for line in old.split("\n")
    ]
    earlier = [line.removeprefix("name: ") for line in lines if line.startswith("name: ")]
    return sorted({person.name, *earlier} - {""}, key=len, reverse=True)


def _blot(database: Database, table: str, column: str, mention: re.Pattern[str], uuid: str) -> None:
    text = database.value(f"SELECT {column} FROM {table} WHERE uuid = ?", uuid) or ""
    if (blotted := mention.sub(lambda found: found["other"] or "…", text)) != text:
        database.rows(f"UPDATE {table} SET {column} = ? WHERE uuid = ?", blotted, uuid)
        database.log(table, uuid)
        mark_for_wiping(database, table)


def _mention_pattern(name: str, longer_names: list[str], note_columns: set[str]) -> re.Pattern[str]:
    """Matches the name, or as the group `other`, someone else's name that contains it."""
    letter = r"[^\W\u2e80-\uffff]"  # of a script that puts spaces between words
    others = "|".join(map(re.escape, sorted(longer_names, key=len, reverse=True))) or "(?!)"
    own = re.escape(name)
    # A name of one word, such as May or Will, is also an ordinary word, so it counts only as a note's whole text.
    # An audit entry quotes a note behind its column's name.
    if len(name) == 1 or re.fullmatch(f"{letter}+", name):
        own = f"(?:^|{'|'.join(f'(?<={column}: )' for column in sorted(note_columns))}){own}$"
    return re.compile(rf"(?<!{letter})(?:(?P<other>{others})|{own})(?!{letter})", re.IGNORECASE | re.MULTILINE)
