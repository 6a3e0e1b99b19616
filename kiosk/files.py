"""Owner-only files that appear whole or not at all."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kiosk.errors import KioskError

PARTIAL = ".partial"
OPEN_FILE_PATIENCE_S = 2
# A large file is sent to the disk in parts of this size. Sent all at once, it would keep a punch waiting behind it.
SYNC_BYTES = 1 << 24


def private_folder(folder: Path) -> Path:
    if sys.platform == "win32" and not folder.exists():
        from kiosk.windows_folders import make_private_folder

        folder.parent.mkdir(parents=True, exist_ok=True)
        make_private_folder(folder)
    else:
        folder.mkdir(0o700, parents=True, exist_ok=True)
    return folder


def require_folder_for(path: Path) -> None:
    """Call it before long work, so that a mistyped name for the result costs no time."""
    if not path.parent.is_dir():
        raise KioskError(f"The folder {path.parent} does not exist; create it or choose another.")


@contextmanager
def scratch_file(beside: Path) -> Iterator[Path]:
    """An empty file that is gone afterwards."""
    scratch = beside.with_name(f".{beside.name}.{os.urandom(4).hex()}{PARTIAL}")
    try:
        scratch.touch(0o600, exist_ok=False)
    except OSError as error:
        error.filename = beside  # the name that the user knows
        raise
    try:
        yield scratch
    finally:
        scratch.unlink(missing_ok=True)


def delete_unfinished(folder: Path, names: str = "*") -> None:
    """Deletes what a power cut left of the files that match `names`. Nobody may be writing those now."""
    for leftover in folder.glob(f".{names}{PARTIAL}*"):
        leftover.unlink(missing_ok=True)


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Write to the path yielded; it takes `path`'s place once it is complete and on disk."""
    if path.suffix == ".db" and path.exists():
        raise KioskError(f"{path} is a database, and is not written over; choose another name.")
    with scratch_file(path) as scratch:
        yield scratch
        put_in_place(scratch, path)


def put_in_place(finished: Path, path: Path) -> None:
    with finished.open("rb+") as file:
        os.fsync(file.fileno())
    _rename_over(finished, path)
    if os.name == "posix":  # the new name must outlast a power cut too
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _rename_over(finished: Path, path: Path) -> None:
    """Windows renames no open file. A virus scanner lets go in a moment, but Excel keeps a workbook open."""
    deadline = time.monotonic() + OPEN_FILE_PATIENCE_S
    while True:
        try:
            finished.replace(path)
            return
        except PermissionError as error:
            if sys.platform != "win32" or path.is_dir():
                raise
            if time.monotonic() > deadline:
                cause = "Open in another program (close it there), or read-only"
                raise PermissionError(errno.EACCES, cause, str(path)) from error
            time.sleep(0.05)
