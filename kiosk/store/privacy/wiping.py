"""Removes the stale copies of erased data from the tables that held it.

SQLite zeroes a deleted row, but not the stale copy that it leaves when it moves a row to another page. In a trial, such
copies kept 2 of 1,500 erased names. Rewriting a table frees its old pages, and SQLite zeroes those. That takes seconds
for a large table, so there we first try to clean just the pages that hold stale text.
"""

from functools import partial

from kiosk.store.database import Database
from kiosk.store.privacy.leftovers import StalePage, stale_pages
from kiosk.store.registry import AS_FACES, TABLES
from kiosk.store.tables.door import PunchPhoto
from kiosk.store.uuids import new_uuid

_MARK = "unwiped "
# Face rows fill a page or more, so SQLite hardly ever moves one, and a stale copy would be ciphertext.
MOST_FACE_ROWS = 10_000
TEXT_ROWS_AT_ONCE, FACE_ROWS_AT_ONCE = 12_000, 400  # either holds the write lock for up to about 80 ms


def mark_for_wiping(database: Database, *tables: str) -> None:
    for table in tables:
        database.set_meta(_MARK + table, new_uuid())


def wipe(database: Database, *, in_a_copy: bool = False) -> None:
    """A large table in use is rewritten a part at a time, so that punches get in between."""
    for table, mark in database.metas_under(_MARK).items():
        if TABLES[table].kept == AS_FACES or TABLES[table].kind is PunchPhoto:
            if not _has_more_rows(database, table, MOST_FACE_ROWS):
                _rewrite_table(database, table, FACE_ROWS_AT_ONCE, in_a_copy)
        elif not (_has_more_rows(database, table, TEXT_ROWS_AT_ONCE) and _clean_pages(database, table, in_a_copy)):
            _rewrite_table(database, table, TEXT_ROWS_AT_ONCE, in_a_copy)
        with database.write():  # a table that was marked again meanwhile has another mark, and stays due
            database.rows("DELETE FROM meta WHERE name = ? AND value = ?", _MARK + table, mark)


def _clean_pages(database: Database, table: str, in_a_copy: bool) -> bool:
    """Whether the file was then seen to hold no stale text in this table. Its stale indexes are built afresh."""
    indexes = _personal_indexes(database, table)
    if (stale := stale_pages(database, [table, *indexes], in_a_copy=in_a_copy)) is None:
        return False
    if stale[table]:
        indexed = {column for _, column in _indexed_columns(database, table)}
        texts = [name for name in TABLES[table].columns if TABLES[table].type_of(name) is str and name not in indexed]
        if not texts:
            return False
        database.in_turns(partial(_fill_page, database, table, texts[0]), stale[table])
        if stale_pages(database, [table], in_a_copy=in_a_copy) != {table: []}:
            return False
    _reindex(database, {index for index in indexes if stale[index]})
    return True


def _fill_page(database: Database, table: str, column: str, page: StalePage) -> None:
    """Lets one row grow with zeros until it covers the page's spare bytes, and puts it back as it was."""
    padding = max(page.spare_bytes - 2, 1)  # the row's own sizes may take two bytes more
    for (value,) in database.rows(f"SELECT {column} FROM {table} WHERE rowid = ?", page.rowid):
        filler = bytes(len(value.encode() if isinstance(value, str) else value) + padding)
        for content in (filler, value):
            database.rows(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", content, page.rowid)


def _rewrite_table(database: Database, table: str, rows_at_once: int, in_a_copy: bool) -> None:
    if in_a_copy or not _has_more_rows(database, table, rows_at_once):
        _rewrite(database, table, "")
    else:
        _rewrite_in_parts(database, table, max(rows_at_once // 8, 1))
        _reindex(database, _personal_indexes(database, table))


def _has_more_rows(database: Database, table: str, count: int) -> bool:
    """Quicker than counting them all."""
    return bool(database.value(f"SELECT 1 FROM {table} LIMIT 1 OFFSET ?", count))


def _rewrite(database: Database, table: str, where: str) -> None:
    with database.write():
        database.rows(f"CREATE TEMP TABLE rewritten AS SELECT * FROM {table} {where} ORDER BY rowid")
        database.rows(f"DELETE FROM {table} {where}")
        database.rows(f"INSERT INTO {table} SELECT * FROM rewritten")
        database.rows("DROP TABLE rewritten")


def _rewrite_in_parts(database: Database, table: str, part_rows: int) -> None:
    """Moves the rows from the start of the table to fresh pages at its end."""
    rowids = [rowid for (rowid,) in database.rows(f"SELECT rowid FROM {table} ORDER BY rowid")]
    ends = [*rowids[part_rows:-1:part_rows], *rowids[-1:]]
    database.in_turns(lambda end: _rewrite(database, table, f"WHERE rowid <= {end}"), ends)


def _reindex(database: Database, indexes: set[str]) -> None:
    database.in_turns(lambda index: database.rows(f"REINDEX {index}"), indexes)


def _personal_indexes(database: Database, table: str) -> set[str]:
    """Those that hold a copy of a value that erasure removes."""
    personal = TABLES[table].columns_where(lambda policy: policy.blanked or policy.seal)
    return {index for index, column in _indexed_columns(database, table) if column in personal}


def _indexed_columns(database: Database, table: str) -> list[tuple[str, str]]:
    sql = "SELECT list.name, info.name FROM pragma_index_list(?) AS list, pragma_index_info(list.name) AS info"
    return database.rows(sql, table)
