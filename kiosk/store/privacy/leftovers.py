"""Reads a database file, to find the pages of a table or an index that hold stale text beside their rows.

The layout of a page is from sqlite.org/fileformat.html, under “B-tree Pages”.
"""

import os
import re
import struct
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from kiosk.store.database import Database

_INNER_INDEX, _INNER_TABLE, _INDEX_LEAF, _TABLE_LEAF = 2, 5, 10, 13  # kinds of page
# Spare bytes may also hold old offsets and sizes. Those take two bytes each, of which the first is under 0x20.
_TEXT = re.compile(rb"[\x20-\xff]{2}")
_kept_open: dict[tuple[int, int], BinaryIO] = {}  # by device and inode


class StalePage(NamedTuple):
    rowid: int  # of one of its rows; meaningless in an index
    spare_bytes: int


def stale_pages(database: Database, names: Collection[str], *, in_a_copy: bool) -> dict[str, list[StalePage]] | None:
    """For each of these tables and indexes. None if the file is damaged, or a reader keeps the latest changes out."""
    with database.file_at_rest() as reader:
        if reader is None or database.path is None:
            return None
        roots = dict(reader.execute("SELECT name, rootpage FROM sqlite_master"))
        [page_size] = reader.execute("PRAGMA page_size").fetchone()
        close = in_a_copy or sys.platform == "win32"
        with _opened(database.path, close=close) as file, suppress(ValueError, struct.error):
            return {name: list(filter(None, map(_if_stale, _pages(file, page_size, roots[name])))) for name in names}
        return None


@contextmanager
def _opened(path: Path, *, close: bool) -> Iterator[BinaryIO]:
    """The file of a database that others may be using must stay open, except on Windows.

    Closing any handle of a file drops all of this process's locks on it, SQLite's too, and another process could then
    delete the write-ahead log from under us (sqlite.org/howtocorrupt.html).
    """
    if close:
        with path.open("rb", buffering=0) as file:
            yield file
        return
    for deleted in [identity for identity, file in _kept_open.items() if not os.fstat(file.fileno()).st_nlink]:
        _kept_open.pop(deleted).close()
    status = path.stat()
    if (identity := (status.st_dev, status.st_ino)) not in _kept_open:
        _kept_open[identity] = path.open("rb", buffering=0)
    yield _kept_open[identity]


def _pages(file: BinaryIO, page_size: int, root: int) -> Iterator[bytes]:
    """Those of one table or index that can hold text. A table's inner pages hold only numbers."""
    waiting, seen = [root], {0}  # the first page is number 1
    while waiting:
        if (number := waiting.pop()) in seen:
            raise ValueError("The pages do not form a tree.")
        seen.add(number)
        file.seek((number - 1) * page_size)
        page = file.read(page_size)
        if len(page) < page_size or page[0] not in (_INNER_INDEX, _INNER_TABLE, _INDEX_LEAF, _TABLE_LEAF):
            raise ValueError("This is not a page of a table or an index.")
        if page[0] in (_INNER_INDEX, _INNER_TABLE):
            waiting += [int.from_bytes(page[offset : offset + 4]) for offset in (8, *_row_offsets(page))]
        if page[0] != _INNER_TABLE:
            yield page


def _header_size(page: bytes) -> int:
    return 12 if page[0] in (_INNER_INDEX, _INNER_TABLE) else 8


def _row_offsets(page: bytes) -> tuple[int, ...]:
    return struct.unpack_from(f">{int.from_bytes(page[3:5])}H", page, _header_size(page))


def _if_stale(page: bytes) -> StalePage | None:
    """A page's spare bytes are a gap before its rows, and a chain of holes among them."""
    hole, rows, rows_start = struct.unpack_from(">HHH", page, 1)
    spare = page[_header_size(page) + 2 * rows : rows_start or None]
    while hole:
        next_hole, size = struct.unpack_from(">HH", page, hole)
        spare += page[hole : hole + size]
        hole = next_hole if next_hole > hole else 0
    if not _TEXT.search(spare):
        return None
    _, after_size = _number_at(page, max(_row_offsets(page), default=0))
    return StalePage(_number_at(page, after_size)[0], len(spare))


def _number_at(page: bytes, start: int) -> tuple[int, int]:
    """A number and where it ends. Each byte holds seven bits of it, and a set top bit says that more follow."""
    number = 0
    for end, byte in enumerate(page[start : start + 8], start + 1):
        number = number << 7 | byte & 0x7F
        if byte < 0x80:
            return number, end
    return number, start + 9
