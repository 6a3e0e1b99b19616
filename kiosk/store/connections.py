"""Connections to the SQLite file: transactions, the write lock and checkpoints."""

import sqlite3
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from kiosk.errors import StorageError
from kiosk.store.failures import explain, primary_code
from kiosk.store.registry import Table
from kiosk.store.uuids import new_uuid

BUSY_TIMEOUT_S = 15
TURN_S = 0.04  # how long a job may hold the write lock before it lets others in
PAUSE_S = 0.004  # between a job's turns; several times POLL_S, so that a waiting punch gets the lock
POLL_S = 0.001
CHECKPOINT_BYTES = 10_000_000

_PRAGMAS = (
    "synchronous=FULL",
    "fullfsync=ON",
    # Erased data must not linger in freed pages, in temporary files, or at the end of a reused write-ahead log.
    "secure_delete=ON",
    "temp_store=MEMORY",
    "journal_size_limit=0",
    "wal_autocheckpoint=0",  # see `Connections.checkpoint`
)

Item = TypeVar("Item")
Result = TypeVar("Result")

sqlite3.register_converter("BOOL", lambda stored: stored != b"0")


class Edit(NamedTuple):
    """A change to a row of an audited table. `old` is empty for a new row."""

    table: Table
    person: str | None
    old: dict[str, object]
    new: dict[str, object]


class ThreadState(threading.local):
    """What one thread is doing with the database."""

    def __init__(self) -> None:
        self.connection: sqlite3.Connection | None = None
        self.turn_began_at = self.lock_released_at = 0.0
        self.unaudited: list[Edit] = []  # in the open transaction
        self.audit_the_rest: Callable[[], object] | None = None  # called before a commit that has such edits
        self.has_erased = False
        self.blotted_out: set[str] = set()  # people about to be erased, whose names are already gone from notes


class Connections:
    """Any thread may call it: each gets its own connection. Without a path it lives in memory."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._uri = path.resolve().as_uri() if path else f"file:/{new_uuid()}?vfs=memdb"
        self.thread = ThreadState()
        if path and not path.exists():
            path.touch(0o600)  # SQLite gives its side files the same mode
        with self.explained():
            self._first = self.connection  # a database in memory lasts only while a connection does

    @property
    def connection(self) -> sqlite3.Connection:
        if self.thread.connection is None:
            self.thread.connection = self._connect()
        return self.thread.connection

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self._uri, BUSY_TIMEOUT_S, sqlite3.PARSE_DECLTYPES, None, check_same_thread=False, uri=True
        )
        try:
            for pragma in _PRAGMAS:
                connection.execute(f"PRAGMA {pragma}")
        except sqlite3.Error:
            connection.close()  # Windows cannot move a damaged file aside while it is open
            raise
        return connection

    def close(self) -> None:
        self._first.close()
        if own := self.thread.connection:
            own.close()
            self.thread.connection = None

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise explain(error, self.path) from error

    @contextmanager
    def write(self) -> Iterator[None]:
        """A transaction that holds the write lock from its start, so that a check stays true until the insert."""
        with self.explained():
            connection = self.connection
            if connection.in_transaction:
                connection.execute("SAVEPOINT inner")
                unaudited = list(self.thread.unaudited)
                try:
                    yield
                except BaseException:
                    self.thread.unaudited = unaudited
                    if connection.in_transaction:  # a full disk makes SQLite end the whole transaction itself
                        connection.execute("ROLLBACK TO inner")
                    raise
                finally:
                    if connection.in_transaction:
                        connection.execute("RELEASE inner")
                return
            with self._write_lock():
                yield
                if self.thread.unaudited and self.thread.audit_the_rest:
                    self.thread.audit_the_rest()
                connection.execute("COMMIT")
        with suppress(OSError, StorageError):  # the data is saved either way, and the next write tries again
            if self.path and Path(f"{self.path}-wal").stat().st_size > CHECKPOINT_BYTES:
                self.checkpoint()

    @contextmanager
    def _write_lock(self) -> Iterator[None]:
        """Begins a transaction, and rolls it back unless it was committed.

        SQLite's own waiting looks at the lock only every 100 ms, so a punch would never get it from a busy job.
        Here waiters look every millisecond, and a thread that has had its turn pauses.
        """
        connection, thread, now = self.connection, self.thread, time.monotonic()
        if now - thread.lock_released_at > PAUSE_S:
            thread.turn_began_at = now
        elif now - thread.turn_began_at > TURN_S:
            time.sleep(PAUSE_S)
            thread.turn_began_at = time.monotonic()
        connection.execute("PRAGMA busy_timeout=0")
        try:
            while not connection.in_transaction:
                try:
                    connection.execute("BEGIN IMMEDIATE")
                except sqlite3.OperationalError as error:
                    if primary_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() - now > BUSY_TIMEOUT_S:
                        raise
                    time.sleep(POLL_S)
        finally:
            connection.execute(f"PRAGMA busy_timeout={BUSY_TIMEOUT_S * 1000}")
        try:
            yield
        finally:
            connection.rollback()
            thread.lock_released_at, thread.unaudited = time.monotonic(), []

    def checkpoint(self) -> int:
        """Copies the write-ahead log into the database. Returns how many pages the log holds.

        SQLite before 3.51.3 can corrupt the file when one connection checkpoints while another commits
        (sqlite.org/wal.html). So SQLite's own checkpoints are off, and ours run while we hold the write lock.
        A connection cannot checkpoint inside its own transaction, so a second one does it.
        """
        with self.explained(), closing(self._connect()) as second, self._write_lock():
            return int(second.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()[1])

    @contextmanager
    def file_at_rest(self) -> Iterator[sqlite3.Connection | None]:
        """Keeps all that is committed so far in the main file, unchanged, while others go on writing to the log.

        Gives a connection that sees just that, or None if another reader keeps some of it in the log.
        """
        with self.explained(), closing(self._connect()) as reader:
            with self._write_lock():
                busy, logged, copied = reader.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
                reader.execute("BEGIN")
                reader.execute("SELECT count(*) FROM sqlite_master").fetchall()  # no checkpoint may pass an open read
            yield reader if not busy and copied == logged else None

    def in_turns(self, work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
        """Does `work` for each item, in transactions so short that a punch can get in between them."""
        results, waiting = [], deque(items)
        while waiting:
            with self.write():
                until = time.monotonic() + TURN_S
                results.append(work(waiting.popleft()))
                while waiting and time.monotonic() < until:
                    results.append(work(waiting.popleft()))
        return results

    def rows(self, sql: str, *values: object) -> list[Any]:
        try:
            return self.connection.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise explain(error, self.path) from error

    def stream(self, sql: str, *values: object) -> Iterator[Any]:
        """For results too large to hold. Read it to its end soon: an open reader delays erasure."""
        with self.explained():
            yield from self.connection.execute(sql, values)

    def value(self, sql: str, *values: object) -> Any:
        found = self.rows(sql, *values)
        return found[0][0] if found else None
