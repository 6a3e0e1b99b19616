"""Carries out a roster's plan, and remembers what the user said about files with its headings."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import islice
from typing import Any

from kiosk.desk.attendance.schedule.employment import schedule_leaving
from kiosk.desk.operations import operation
from kiosk.desk.people.credentials import grant, hash_secret, revoke
from kiosk.desk.people.records import add_person, edit_person
from kiosk.desk.people.rosters.entries import Line
from kiosk.desk.people.rosters.planning import only_leaving
from kiosk.desk.site import Site
from kiosk.errors import KioskError, StorageError
from kiosk.store.tables.people import Person

BATCH = 200  # rows whose PINs are hashed before they are written


@dataclass(frozen=True)
class RosterChoices:
    columns: Mapping[str, str] = field(default_factory=dict)  # heading: field
    words: Mapping[str, str] = field(default_factory=dict)  # status word: active or left


def _setting_for(headings: Iterable[str]) -> str:
    """The key under which choices for these headings are stored, whatever the order of the columns."""
    return "roster_choices_" + hashlib.sha256(json.dumps(sorted(headings)).encode()).hexdigest()[:32]


@operation("admin")
def remembered_choices(site: Site, headings: Sequence[str]) -> RosterChoices:
    return RosterChoices(**json.loads(site.store.settings.get("kiosk", _setting_for(headings)) or "{}"))


@operation("admin")
def remember_choices(site: Site, headings: Sequence[str], choices: RosterChoices) -> None:
    if choices != remembered_choices(site, headings):
        with site.store.db.write():
            site.store.settings.set("kiosk", _setting_for(headings), json.dumps(vars(choices)))
            site.audit("choose roster columns", None, ", ".join(sorted(set(choices.columns.values()))))


@operation("admin")
def import_lines(site: Site, lines: Iterable[Line]) -> list[Line]:
    """Returns what happened to each line. If someone was erased or changed since the preview, only their row fails."""
    done, remaining = [], iter(lines)
    while batch := list(islice(remaining, BATCH)):
        done += [line for line in batch if line.action in ("unchanged", "refused")]
        # Hashing is slow, so it is done before the transactions, while punches can be written.
        hashed = [(line, line.pin and hash_secret(line.pin)) for line in batch if line.action in ("add", "update")]
        done += site.store.db.in_turns(lambda pair: _applied(site, *pair), hashed)
    return sorted(done, key=lambda line: line.row)


def _applied(site: Site, line: Line, pin_digest: str) -> Line:
    if not (why := _failure(site, line, pin_digest)):
        return line
    person = site.store.people.after_merge(line.old.uuid) if line.old and line.leaves else None
    still_active = person is not None and person.active
    if person and still_active and line.old and (person.uuid, person.id) == (line.old.uuid, line.old.id):
        leaving = replace(only_leaving(line.row, person, site.clock(), why), last_day=line.last_day)
        if not _failure(site, leaving, ""):
            return leaving
    return Line(line.row, line.id, line.name, "refused", why, may_have_left=still_active)


def _failure(site: Site, line: Line, pin_digest: str) -> str:
    """Writes the whole line, or nothing of it and says why."""
    try:
        with site.store.db.write():
            _write(site, line, pin_digest)
    except StorageError:
        raise
    except KioskError as error:
        return str(error)
    return ""


def _write(site: Site, line: Line, pin_digest: str) -> None:
    if line.new is None:
        return
    person = _updated(site, line.old, line.new, line.last_day) if line.old else add_person(site, line.new)
    if line.reschedules and person.active:
        schedule_leaving(site, person, line.last_day)
    if line.card_digest:
        if line.card_from and any(
            held.person == line.card_from.uuid for held in site.store.access.with_digest(line.card_digest)
        ):
            revoke(site, line.card_from, "card")
        grant(site, person, "card", line.card_digest)
    if pin_digest:
        grant(site, person, "pin", pin_digest)


def _updated(site: Site, old: Person, new: Person, last_day: date | None) -> Person:
    """Edits made since the preview survive, unless they touch who the person is or what the roster changes."""
    stored = site.store.people.get(old.uuid)
    if stored is None or stored.erased:
        raise KioskError("They were erased after the preview; take them off the roster, or import it again.")
    changes: dict[str, Any] = {name: now for name, was, now in zip(Person._fields, old, new, strict=True) if was != now}
    if not stored.active and not new.active:
        changes.pop("left_at", None)
    guarded = ("id", "name", "kind", "merged_into", *changes)
    if any(getattr(stored, name) not in (getattr(old, name), getattr(new, name)) for name in guarded):
        raise KioskError("They were changed after the preview; import the file again.")
    return edit_person(site, stored, stored._replace(**changes), last_day)
