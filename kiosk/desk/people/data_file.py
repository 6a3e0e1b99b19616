"""All that is held about one person, as the tables declare it."""

from typing import Any, NamedTuple

from kiosk.desk.admin.kiosks import door_labels
from kiosk.desk.attendance.pay.closed_sheets import adjustments_in, days_in
from kiosk.desk.attendance.pay.hours import in_decimals
from kiosk.desk.attendance.pay.sheets import Adjustment, Day
from kiosk.desk.door.punch_photos import KEPT_S
from kiosk.desk.operations import operation
from kiosk.desk.people.records import display_name
from kiosk.desk.reception.visits import host_name
from kiosk.desk.site import Site
from kiosk.store.queries.door import photos_of_person
from kiosk.store.registry import Table, is_time, personal_tables
from kiosk.store.tables.door import PunchPhoto
from kiosk.store.tables.payroll import ClosedPeriod
from kiosk.store.tables.people import Person, Sample
from kiosk.store.tables.reception import Visit

_HOURS = ("worked", "paid", "regular", "overtime", "double_time", "night", "holiday", "leave", "unpaid_leave")


class PersonalData(NamedTuple):
    records: dict[str, object]  # ready to be written as JSON
    samples: list[Sample]
    punch_photos: list[PunchPhoto]
    names: dict[str, str]  # of the other people, the doors and the closed periods that the records name by UUID


@operation("admin")
def personal_data(site: Site, person: Person) -> PersonalData:
    def readable(table: Table, record: Any) -> dict[str, object]:
        if isinstance(record, Visit):
            record = record._replace(host_text=host_name(site, record))
        shown = table.columns_where(lambda policy: policy.in_data_file)
        if table.seals.keys() & shown:
            record = site.store.db.unsealed(record)
        values = {column: getattr(record, column) for column in shown}
        return values | {c: site.local(at).isoformat() for c, at in values.items() if is_time(c) and at is not None}

    held = {
        table.name: [readable(table, record) for record in site.store.people.records_of(person.uuid, table)]
        for table in personal_tables()
        if table.in_data_file
    }
    held["closed_hours"] = _closed_hours(site, person)
    own, *merged = sorted(held.pop("people"), key=lambda record: record["uuid"] != person.uuid)
    vectors = "Computed from the pictures in samples/, and erased with them."
    records: dict[str, object] = {"person": own, "merged_records": merged, "face_vectors": vectors, **held}
    photos = photos_of_person(site.store.db, person.uuid, site.clock() - KEPT_S)
    return PersonalData(records, site.store.samples.of(person.uuid), photos, _names(site, [own, *merged], held))


def _closed_hours(site: Site, person: Person) -> list[dict[str, object]]:
    """What closed periods have stored as paid, by day. Other hours are not held, but counted from the punches."""
    rows = list[dict[str, object]]()
    for period in site.store.periods.closed():
        for sheet in site.store.periods.sheets(period, [person.uuid]):
            parts: list[Day | Adjustment] = [*adjustments_in(sheet), *days_in(sheet)]
            for part in parts:
                about = {"period": period.uuid, "day": str(part.date), "adjustment": isinstance(part, Adjustment)}
                if any(part.hours):
                    rows.append(about | {kind: float(getattr(in_decimals(part.hours), kind)) for kind in _HOURS})
    return rows


def _names(site: Site, people: list[dict[str, object]], held: dict[str, list[dict[str, object]]]) -> dict[str, str]:
    """Someone whose face merely looks alike is not named: that would be their data."""
    managers = site.store.people.many(str(record["manager"]) for record in people if record["manager"])
    doors = {str(record["kiosk"]) for records in held.values() for record in records if "kiosk" in record}
    periods = {period.uuid: f"{period.first_day} to {period.last_day}" for period in site.store.db.select(ClosedPeriod)}
    return {uuid: display_name(manager) for uuid, manager in managers.items()} | door_labels(site, doors) | periods
