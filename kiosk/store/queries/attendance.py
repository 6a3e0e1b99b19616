"""Queries on punches, their corrections, and visits."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import chain
from math import ceil, floor
from operator import attrgetter

from kiosk.store.database import Database
from kiosk.store.tables.punches import ClockJump, Correction, Punch
from kiosk.store.tables.reception import Visit

_STANDING = "NOT EXISTS (SELECT 1 FROM corrections WHERE voided = punches.uuid)"
OF_PERSON = "person IN (SELECT ?1 UNION ALL SELECT uuid FROM people WHERE merged_into = ?1)"
_LISTED_PEOPLE = "(SELECT value FROM json_each(?1))"
OF_PEOPLE = f"""person IN (
    SELECT * FROM {_LISTED_PEOPLE} UNION ALL SELECT uuid FROM people WHERE merged_into IN {_LISTED_PEOPLE})"""
# Fetching punches as JSON takes a third less time than row by row. SQLite writes whole numbers far quicker than others,
# and would round a fraction that is not quoted.
_AT = "iif(at = CAST(at AS INTEGER), CAST(at AS INTEGER), json(quote(at)))"
_AS_JSON = f"""SELECT json_group_array(json_array(uuid, person, {_AT}, direction, method, kiosk)) FROM punches
               WHERE {_STANDING}"""
_WEEK_S = 7 * 24 * 3600
_IN_ORDER = attrgetter("at", "uuid")


class Punches:
    """A merged person's punches count for the person whom they were merged into."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def of(self, person: str, start: float, end: float, *, voided_too: bool = False) -> list[Punch]:
        clause = f"WHERE {OF_PERSON} AND at >= ?2 AND at < ?3 AND ({voided_too} OR {_STANDING}) ORDER BY at, uuid"
        return self._db.select(Punch, clause, person, start, end)

    def by_person(self, start: float, end: float, *, voided_too: bool = False) -> dict[str, list[Punch]]:
        sql = f"SELECT * FROM punches WHERE at >= ? AND at < ? AND ({voided_too} OR {_STANDING})"
        rows = self._db.stream(sql, start, end)  # not `select`, which would hold a large month twice over
        return self._grouped(tuple.__new__(Punch, row) for row in rows)

    def to_pair(self, start: float, end: float, people: Collection[str] | None) -> dict[str, list[Punch]]:
        """By person, without scores. With `people`, each of them is listed, even one who has none."""
        import msgspec  # imported late, since most commands pair no punches

        decode = msgspec.json.Decoder(list[Punch]).decode
        if people is not None:
            own = f"{_AS_JSON} AND {OF_PERSON.replace('?1', 'value')} AND at >= ?2 AND at < ?3"
            texts = self._db.stream(f"SELECT value, ({own}) FROM json_each(?1)", json.dumps(list(people)), start, end)
            return {person: sorted(decode(text), key=_IN_ORDER) for person, text in texts}
        # A week in each text, because SQLite limits a text's length.
        sql = f"SELECT ({_AS_JSON} AND at >= max(value, ?2) AND at < min(value + {_WEEK_S}, ?3)) FROM json_each(?1)"
        texts = self._db.stream(sql, json.dumps(list(range(floor(start), ceil(end), _WEEK_S))), start, end)
        return self._grouped(chain.from_iterable(decode(text) for (text,) in texts))

    def _grouped(self, punches: Iterable[Punch]) -> dict[str, list[Punch]]:
        """Each person's in order."""
        grouped = defaultdict(list)
        for punch in punches:
            grouped[punch.person].append(punch)
        for alias, person in self._db.rows("SELECT uuid, merged_into FROM people WHERE merged_into IS NOT NULL"):
            if alias in grouped:
                grouped[person] += grouped.pop(alias)
        return {person: sorted(own, key=_IN_ORDER) for person, own in grouped.items()}

    def latest_times(self, start: float, end: float) -> dict[str, float]:
        sql = f"SELECT person, max(at) FROM punches WHERE at BETWEEN ? AND ? AND {_STANDING} GROUP BY +person"
        return dict(self._db.rows(sql, start, end))

    def last_time(self, person: str, until: float) -> float | None:
        sql = f"SELECT at FROM punches WHERE {OF_PERSON} AND at <= ?2 AND {_STANDING} ORDER BY at DESC LIMIT 1"
        return next((float(at) for (at,) in self._db.rows(sql, person, until)), None)

    def is_voided(self, punch: str) -> bool:
        return bool(self._db.value("SELECT 1 FROM corrections WHERE voided = ?", punch))

    def corrections(self, person: str | None = None) -> list[Correction]:
        if person is None:
            return self._db.select(Correction, "ORDER BY at, uuid")
        return self._db.select(Correction, f"WHERE {OF_PERSON} ORDER BY at, uuid", person)

    def is_accepted(self, punch: str) -> bool:
        return bool(self._db.value("SELECT 1 FROM corrections WHERE punch = ? AND action = 'accept'", punch))

    def get(self, uuid: str) -> Punch | None:
        return self._db.get(Punch, uuid)

    def voidings(self, punch: str) -> list[Correction]:
        """There is more than one only if two doors moved or voided the punch while they were apart."""
        return self._db.select(Correction, "WHERE voided = ? ORDER BY at, uuid", punch)

    def voided_twice(self, person: str | None = None) -> list[str]:
        sql = "SELECT voided FROM corrections WHERE {} GROUP BY voided HAVING count(*) > 1"
        if person is None:
            return [uuid for (uuid,) in self._db.rows(sql.format("voided NOT NULL"))]
        # The plus keeps SQLite from walking everyone's corrections in the order of `voided`.
        return [uuid for (uuid,) in self._db.rows(sql.format(f"{OF_PERSON} AND +voided NOT NULL"), person)]

    def visitors_among(self, people: Iterable[str]) -> set[str]:
        sql = "SELECT uuid FROM people WHERE uuid IN (SELECT value FROM json_each(?)) AND kind = 'visitor'"
        return {uuid for (uuid,) in self._db.rows(sql, json.dumps(list(people)))}

    def clock_jumps(self) -> list[ClockJump]:
        return self._db.select(ClockJump)

    def face_scores(self, limit: int) -> list[float]:
        """Of the latest check-ins by face that nobody disowned."""
        sql = f"SELECT score FROM punches WHERE score IS NOT NULL AND {_STANDING} ORDER BY at DESC LIMIT ?"
        return [score for (score,) in self._db.rows(sql, limit)]


class Visits:
    def __init__(self, database: Database) -> None:
        self._db = database

    def open(self) -> list[Visit]:
        return self._db.select(Visit, "WHERE out_at IS NULL ORDER BY in_at")

    def of(self, person: str) -> list[Visit]:
        """Latest first."""
        return self._db.select(Visit, f"WHERE {OF_PERSON} ORDER BY in_at DESC", person)

    def between(self, start: float, end: float) -> list[Visit]:
        return self._db.select(Visit, "WHERE in_at >= ? AND in_at < ? ORDER BY in_at", start, end)
