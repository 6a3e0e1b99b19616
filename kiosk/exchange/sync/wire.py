"""A record as the server holds it: sealed under the site's key, and filed under a name that says nothing."""

import hmac
import json
from typing import Any, NamedTuple

from kiosk.errors import KioskError
from kiosk.store.records import TABLES, Erasure, Person, Sample
from kiosk.store.replica import SHARED
from kiosk.store.settling import Version
from kiosk.store.vault import Vault

FORMAT = 1  # raise it with any change to a shared record or to the server's tables


class NewerFormatError(KioskError):
    def __init__(self) -> None:
        super().__init__("The site is kept by a newer Face Kiosk; upgrade this one, which loses nothing meanwhile.")


class Parcel(NamedTuple):
    version: Version
    model: str = ""  # the checksum of the model that gave a sample's vector; any other embeds the crop itself
    vector: bytes = b""


class Row(NamedTuple):
    key: bytes
    parent: bytes | None  # the key of the person whom it is about
    is_erasure: bool
    sealed: bytes


class Cipher:
    def __init__(self, site_key: bytes) -> None:
        self._vault = Vault(hmac.digest(site_key, b"seal", "sha256"))
        self._naming_key = hmac.digest(site_key, b"name", "sha256")

    def key(self, entity: str, uuid: str) -> bytes:
        return hmac.digest(self._naming_key, f"{entity} {uuid}".encode(), "sha256")[:16]

    def seal(self, value: object, label: str, tail: bytes = b"") -> bytes:
        return self._vault.seal(json.dumps([FORMAT, value]).encode() + b"\n" + tail, label)

    def open(self, sealed: bytes, label: str) -> tuple[Any, bytes]:
        try:
            head, _, tail = self._vault.open(sealed, label).partition(b"\n")
        except KioskError:
            raise KioskError(
                "A record on the server is damaged or was altered; join each door to a new, empty database."
            ) from None
        written_in, value = json.loads(head)
        if written_in > FORMAT:
            raise NewerFormatError
        return value, tail

    def pack(self, parcel: Parcel) -> Row:
        record, stamps = parcel.version
        entity, crop = TABLES[type(record)], b""
        if isinstance(record, Sample):
            record, crop = record._replace(crop=len(record.crop)), record.crop  # type: ignore[arg-type]
        key = self.key(entity, record.uuid)
        parent = record.merged_into if isinstance(record, Person) else getattr(record, "person", None)
        sealed = self.seal([entity, record, stamps, parcel.model], key.hex(), crop + parcel.vector)
        return Row(key, self.key("people", parent) if parent else None, isinstance(record, Erasure), sealed)

    def unpack(self, key: bytes, sealed: bytes) -> Parcel:
        (entity, values, stamps, model), tail = self.open(sealed, key.hex())
        if entity == "samples":
            values[-1], tail = tail[: values[-1]], tail[values[-1] :]
        version = Version(SHARED[entity]._make(values), {field: tuple(stamp) for field, stamp in stamps.items()})
        return Parcel(version, model, tail)
