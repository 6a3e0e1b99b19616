"""The exports that list records as they are today: punches, visits and the audit log."""

from functools import cache
from itertools import islice

from kiosk.desk.admin.audit import whole_audit
from kiosk.desk.admin.kiosks import door_labels, silent_doors
from kiosk.desk.attendance.exporting import people_for_records
from kiosk.desk.attendance.punch_history import punch_fates
from kiosk.desk.people.records import display_name, people_by_uuid
from kiosk.desk.visitors.log import visits_between
from kiosk.exchange.payroll.request import STILL_OPEN, Export, Request, printable, who
from kiosk.exchange.spreadsheets import Cell
from kiosk.exchange.visitors.log_file import VISIT_COLUMNS, visit_rows

_AUDIT_BATCH = 5000  # entries whose people are looked up together


def punches(request: Request) -> Export:
    """Every punch made in the period, the voided and the repeated too."""
    site, rows, (start, end) = request.site, list[tuple[Cell, ...]](), request.moments
    if request.closed:
        request.notes.append("This lists the punches as they are now, with any that came after the period was closed.")
    else:
        request.check_records()
    if (people := people_for_records(site, request.people, request.department)) is None:
        fates = punch_fates(site, start, end)
    else:
        fates = {uuid: punch_fates(site, start, end, uuid)[uuid] for uuid in people}
    for person in sorted(people_by_uuid(site, fates).values(), key=lambda person: (person.folded_name, person.uuid)):
        named = who(person)
        for punch, state, way, shift, correction in fates[person.uuid]:
            status = "; ".join(sorted(shift.flags)) or (STILL_OPEN if shift.is_open else "ok") if shift else state
            why = (correction.operator, correction.reason) if correction else ("", "")
            rows.append((*named, request.exact_time(punch.at), way or "", punch.method, status, *why))
    header = "id", "name", "payroll_id", "time", "direction", "method", "status", "corrected_by", "reason"
    return printable("Punches", request, header, rows)


def visits(request: Request) -> Export:
    """A chosen person or department keeps the visits that they made or hosted."""
    site = request.site
    request.notes += silent_doors(site)
    found = visits_between(site, *request.moments)
    if (chosen := people_for_records(site, request.people, request.department)) is not None:
        found = [line for line in found if line.occasion.person in chosen or line.occasion.host in chosen]
    return printable("Visits", request, VISIT_COLUMNS, visit_rows(found, request.zone))


def audit(request: Request) -> Export:
    site, (start, end) = request.site, request.moments
    people = people_for_records(site, request.people, request.department)
    door = cache(lambda uuid: door_labels(site, {uuid}).get(uuid, ""))
    same = cache(str)  # one copy of each operator's and action's name, in place of a million
    entries, rows = whole_audit(site, request.audit._replace(start=start, end=end, people=people)), []
    while batch := list(islice(entries, _AUDIT_BATCH)):
        known = people_by_uuid(site, {entry.person for entry in batch if entry.person})
        for _, at, operator, action, uuid, detail, old, new, reason, kiosk in batch:
            person = known.get(uuid or "")
            named = (person.id if person else "", display_name(person)) if uuid else ("", "")
            whence = request.exact_time(at), door(kiosk), same(operator)
            rows.append((*whence, same(action), *named, detail, old, new, reason))
    request.summary = f"Entries: {len(rows):,}."
    header = "time", "door", "operator", "action", "id", "name", "detail", "old", "new", "reason"
    return printable("Audit log", request, header, rows)
