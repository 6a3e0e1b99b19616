"""One passphrase-protected file that holds a whole gallery.

The file: MAGIC, a salt, then blocks sealed with AES-GCM under scrypt(passphrase), each behind its length. The first
block is the gallery's key, the next are the database, and an empty one ends the file. Blocks are labelled by number.
"""

import os
from collections.abc import Iterator
from functools import partial
from itertools import chain, count, zip_longest
from pathlib import Path
from typing import BinaryIO

from kiosk.encryption import SALT_BYTES, Vault, passphrase_vault, require_long_enough
from kiosk.errors import DamagedValueError, KioskError
from kiosk.files import SYNC_BYTES, whole_file

MAGIC = b"Face Kiosk backup 1\n"
BLOCK_BYTES = 1 << 20


def is_snapshot(path: Path) -> bool:
    """A snapshot needs no passphrase, and opens only on the machine that has its key."""
    with path.open("rb") as file:
        return file.read(15) == b"SQLite format 3"


def write_backup(copy: Path, key: bytes, path: Path, passphrase: str) -> None:
    """Seals a copy of the database. The file takes its name only after it has been read back and compared."""
    require_long_enough(passphrase)
    salt = os.urandom(SALT_BYTES)
    vault = passphrase_vault(passphrase, salt)
    with whole_file(path) as scratch, scratch.open("w+b") as out:
        out.write(MAGIC + salt)
        for number, block in enumerate(chain(_plain_blocks(copy, key), [b""])):
            sealed = vault.seal(block, str(number))
            out.write(len(sealed).to_bytes(4) + sealed)
            if number and not number % (SYNC_BYTES // BLOCK_BYTES):
                os.fsync(out.fileno())
        out.seek(len(MAGIC + salt))
        try:
            is_same = all(a == b for a, b in zip_longest(_opened_blocks(out, vault), _plain_blocks(copy, key)))
        except DamagedValueError:
            is_same = False
        if not is_same:
            raise KioskError(f"{path} did not read back as it was written, so it was not kept; use another disk.")


def _plain_blocks(copy: Path, key: bytes) -> Iterator[bytes]:
    yield key
    with copy.open("rb") as source:
        yield from iter(partial(source.read, BLOCK_BYTES), b"")


def _opened_blocks(source: BinaryIO, vault: Vault) -> Iterator[bytes]:
    for number in count():
        length = min(int.from_bytes(source.read(4)), 2 * BLOCK_BYTES)
        if not (block := vault.open(source.read(length), str(number))):
            return
        yield block


def read_backup(path: Path, target: Path, passphrase: str) -> Vault:
    """Writes its database to `target`, and returns its key."""
    with path.open("rb") as source, target.open("wb") as out:
        if source.read(len(MAGIC)) != MAGIC:
            raise KioskError(f"{path} is not a backup that this Face Kiosk can read; check the file, or upgrade.")
        blocks, key = _opened_blocks(source, passphrase_vault(passphrase, source.read(SALT_BYTES))), None
        try:
            key = next(blocks)
            out.writelines(blocks)
        except DamagedValueError as error:
            if key:
                raise KioskError(f"{path} is cut off or damaged; use another copy.") from error
            raise KioskError(f"{path} does not open with this passphrase; try again.") from error
    return Vault(key)
