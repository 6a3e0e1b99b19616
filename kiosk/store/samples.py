"""Samples, the consents behind them, and the vectors cached for each model. Values go in and come out unsealed."""

import json
from collections.abc import Collection, Iterator, Mapping

from kiosk.store.database import Database
from kiosk.store.records import Consent, Sample


class Samples:
    def __init__(self, database: Database) -> None:
        self._db = database

    def add(self, sample: Sample) -> None:
        with self._db.write():
            self._db.add(sample._replace(crop=self._db.vault.seal(sample.crop, sample.uuid)))
            self._db.rows("DELETE FROM templates WHERE person = ?", sample.person)  # out of date for every model

    def of(self, person: str) -> list[Sample]:
        """Oldest first."""
        found = self._db.select(Sample, "WHERE person = ? ORDER BY at, uuid", person)
        return [sample._replace(crop=self._db.vault.open(sample.crop, sample.uuid)) for sample in found]

    def uuids(self, person: str) -> list[str]:
        return [
            uuid for (uuid,) in self._db.rows("SELECT uuid FROM samples WHERE person = ? ORDER BY at, uuid", person)
        ]

    def owners(self) -> list[str]:
        return [person for (person,) in self._db.rows("SELECT DISTINCT person FROM samples")]

    def consents(self, person: str) -> list[Consent]:
        return self._db.select(Consent, "WHERE person = ? ORDER BY at", person)

    def unembedded(self, model: str, among: Collection[str] | None = None) -> list[str]:
        """People with samples but no current template for this model."""
        chosen, values = _among(among)
        sql = f"""SELECT person FROM (SELECT DISTINCT person FROM samples WHERE {chosen}) AS owner
                  WHERE NOT EXISTS (SELECT 1 FROM templates WHERE person = owner.person AND model = ?)"""
        return [person for (person,) in self._db.rows(sql, *values, _short(model))]

    def cache(self, model: str, person: str, vectors: Mapping[str, bytes], template: bytes) -> None:
        """`vectors` is by sample. Dropped if the samples changed while they were being embedded."""
        with self._db.write():
            if set(self.uuids(person)) != set(vectors):
                return
            vault, model = self._db.vault, _short(model)
            for sample, vector in vectors.items():
                sealed = vault.seal(vector, person + model)
                self._db.rows("INSERT OR IGNORE INTO vectors VALUES (?, ?, ?, ?)", sample, person, model, sealed)
            sealed = vault.seal(template, person + model)
            self._db.rows("INSERT OR IGNORE INTO templates VALUES (?, ?, ?)", person, model, sealed)

    def cached(
        self, model: str, among: Collection[str] | None = None, *, each_sample: bool = False
    ) -> Iterator[tuple[str, bytes]]:
        """(person, vector): one template a person, or a vector for each sample."""
        chosen, values = _among(among)
        vault, model = self._db.vault, _short(model)
        sql = f"SELECT person, vector FROM {'vectors' if each_sample else 'templates'} WHERE {chosen} AND model = ?"
        for person, sealed in self._db.stream(sql, *values, model):
            yield person, vault.open(sealed, person + model)

    def vector(self, model: str, sample: Sample) -> bytes:
        """Empty where this model has not described the sample yet."""
        sql = "SELECT vector FROM vectors WHERE person = ? AND model = ? AND sample = ?"
        sealed = self._db.value(sql, sample.person, _short(model), sample.uuid)
        return self._db.vault.open(sealed, sample.person + _short(model)) if sealed else b""

    def last_used(self, before: float, kind: str) -> list[str]:
        """People of this kind with samples, whose last enrolment, punch and visit all came before a time."""
        own = "person IN (SELECT people.uuid UNION ALL SELECT uuid FROM people AS old WHERE merged_into = people.uuid)"
        sql = f"""SELECT uuid FROM people WHERE kind = ?2
                 AND (SELECT max(at) FROM samples WHERE person = people.uuid) < ?1
                 AND NOT EXISTS (SELECT 1 FROM punches WHERE {own} AND at >= ?1)
                 AND NOT EXISTS (SELECT 1 FROM visits WHERE {own} AND in_at >= ?1)"""
        return [person for (person,) in self._db.rows(sql, before, kind)]

    def of_leavers(self) -> list[str]:
        sql = "SELECT DISTINCT person FROM samples WHERE person IN (SELECT uuid FROM people WHERE left_at NOT NULL)"
        return [person for (person,) in self._db.rows(sql)]


def _short(checksum: str) -> str:
    return checksum[:16]


def _among(people: Collection[str] | None) -> tuple[str, list[str]]:
    return ("1", []) if people is None else ("person IN (SELECT value FROM json_each(?))", [json.dumps(list(people))])
