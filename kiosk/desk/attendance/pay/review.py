"""What needs attention before a pay period can be closed."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from enum import IntEnum
from typing import Literal, NamedTuple

from kiosk.desk.admin.kiosks import is_out_of_touch, silent_doors
from kiosk.desk.admin.managers import managers, team_of, within_reach
from kiosk.desk.attendance.pairing.shifts import SAME_SHIFT_S
from kiosk.desk.attendance.pay.adjustments import Owed
from kiosk.desk.attendance.pay.approvals import approvals_of
from kiosk.desk.attendance.pay.closed_sheets import require_whole
from kiosk.desk.attendance.pay.sheets import Day, Timesheet
from kiosk.desk.attendance.pay.terms import LEAD_IN
from kiosk.desk.attendance.punch_reports import day_of_report, waiting_reports
from kiosk.desk.attendance.schedule.employment import unpaid_since_leaving
from kiosk.desk.attendance.timesheets import period, require_distinct_ids, sheets_and_owed
from kiosk.desk.operations import operation
from kiosk.desk.settings.pay_rules import ALWAYS, first_open_day
from kiosk.desk.site import Site
from kiosk.errors import KioskError
from kiosk.language import clock_time
from kiosk.store.tables.payroll import Approval, ClosedPeriod
from kiosk.store.tables.people import Person

Topic = Literal["period", "door", "id", "flag", "open shift", "report", "unapproved", "absent", "holiday", "adjustment"]


class Weight(IntEnum):
    NOTE = 0
    UNRESOLVED = 1  # closing needs it mended, or knowingly carried forward
    BARS_CLOSING = 2


class Attention(NamedTuple):
    topic: Topic
    weight: Weight
    text: str
    person: Person | None = None
    day: date | None = None

    def concerns(self, department: str) -> bool:
        """An empty name stands for all departments."""
        return not department or self.person is None or self.person.department == department

    def __str__(self) -> str:
        who = self.person and (f"{self.person.name} ({self.person.id})" if self.person.name else "(erased)")
        about = ", ".join(str(part) for part in (who, self.day) if part)
        return f"{about}: {self.text}" if about else self.text


@dataclass(frozen=True)
class Review:
    """Of a closed period, it has no attention. A manager's holds only their own people."""

    sheets: list[Timesheet]
    approvals: dict[str, Approval]
    attention: list[Attention]  # the weightiest first
    owed: Owed


@operation("payroll", "manager")
def review(site: Site, first: date, last: date) -> Review:
    period(site, first, last)
    opening, people = first_open_day(site), within_reach(site)
    # Days between the last closed period and this one are closed with it, so they must be looked at too.
    sheets, owed = sheets_and_owed(site, opening if ALWAYS < opening < first else first, last, people)
    approvals = approvals_of(site, first, last, sheets)
    if last < opening:
        return Review(sheets, approvals, [], owed)
    found = [*_about_people(site, sheets, owed, last), *_unapproved(site, sheets, approvals)]
    found += _about_leavers(site, first, last, owed, people)
    found += [Attention("door", Weight.UNRESOLVED, text) for text in silent_doors(site)]
    if people is None:
        found += _about_the_period(site, first, last, sheets)
    return Review(sheets, approvals, sorted(found, key=lambda entry: (-entry.weight, entry.person is not None)), owed)


def overruled_periods(site: Site) -> list[ClosedPeriod]:
    """Those that a door closed while another door was closing the same days."""
    standing = site.store.periods.closed()
    return [closing for closing in site.store.periods.unopened() if closing not in standing]


def _about_the_period(site: Site, first: date, last: date, sheets: list[Timesheet]) -> Iterator[Attention]:
    opening = first_open_day(site)
    if first < opening:
        yield Attention(
            "period", Weight.BARS_CLOSING, f"Pay is closed up to {opening - timedelta(1)}; begin on {opening}."
        )
    elif earlier := [day.date for sheet in sheets for day in sheet.days[:1] if day.date < first]:
        text = f"There are hours on {min(earlier)}, after the last closed period; close the days from {opening} first."
        yield Attention("period", Weight.BARS_CLOSING, text)
    elif opening == ALWAYS and site.store.punches.latest_times(site.start_of(first - LEAD_IN), site.start_of(first)):
        text = "Earlier days have hours too, and cannot be closed after this period. If they are unpaid, begin there."
        yield Attention("period", Weight.NOTE, text)
    if first > site.today():
        yield Attention("period", Weight.BARS_CLOSING, "The period has not begun.")
    elif last >= site.today():
        yield Attention("period", Weight.UNRESOLVED, "The period has not ended.")
    if is_out_of_touch(site):
        text = "This kiosk is out of touch with the site, where another door may close the same days; sync it first."
        yield Attention("door", Weight.BARS_CLOSING, text)
    for lost in overruled_periods(site):
        text = (
            f"{lost.operator} closed {lost.first_day} to {lost.last_day} while another door was closing. The first "
            "closing stands; make sure that only its file went to payroll."
        )
        yield Attention("period", Weight.UNRESOLVED, text)
    try:
        for closed in site.store.periods.closed():
            require_whole(site, closed)
    except KioskError as error:
        yield Attention("door", Weight.BARS_CLOSING, str(error))
    try:
        require_distinct_ids(site)
    except KioskError as error:
        yield Attention("id", Weight.BARS_CLOSING, str(error))


def _about_people(site: Site, sheets: list[Timesheet], owed: Owed, last: date) -> Iterator[Attention]:
    now, reports = site.clock(), waiting_reports(site)
    people = site.store.people.many([*owed.flagged, *owed.incomplete, *reports])
    for sheet in sheets:
        for day in () if sheet.is_final else sheet.days:
            yield from _about_a_day(sheet.person, day)
        for day in sheet.days:
            if day.attendance.absent:
                yield Attention("absent", Weight.NOTE, "absent, with no leave", sheet.person, day.date)
            elif day.holiday and day.hours.leave and not day.shifts and _is_absent_around(day, sheet.days):
                text = "paid holiday between absences; if they have left, mark that on People"
                yield Attention("holiday", Weight.NOTE, text, sheet.person, day.date)
        if (
            sheet.days
            and (shifts := sheet.days[-1].shifts)
            and not sheet.still_open
            and last < site.today()
            and 0 <= now - shifts[-1].end < SAME_SHIFT_S
            and not shifts[-1].flags
            and (sheet.days[-1].attendance.early_s or not sheet.days[-1].attendance.planned)
        ):
            text = "has only just clocked out; if that was a break, the rest will be an adjustment"
            yield Attention("open shift", Weight.NOTE, text, sheet.person, sheet.days[-1].date)
        for when, hours, *_ in sheet.adjustments:
            text = f"adjustment of {hours.paid / 3600:+.2f} paid hours"
            yield Attention(
                "adjustment",
                Weight.NOTE,
                text + f", {hours.leave / 3600:+.2f} of leave" * bool(hours.leave),
                sheet.person,
                when,
            )
    for uuid, days in owed.flagged.items():
        for day in days:
            yield from _about_a_day(people[uuid], day, " (in a closed period)")
    for uuid in owed.incomplete:
        yield Attention("door", Weight.UNRESOLVED, "punches of a closed period are missing at this kiosk", people[uuid])
    days_of = {sheet.person.uuid: sheet.days for sheet in sheets}
    for uuid, own in reports.items():
        for report in own:
            if (moment := site.local(report.punch_at)).date() <= last + timedelta(report.direction == "out"):
                text = f"reports a forgotten {report.direction} at {clock_time(moment)}"
                mended = day_of_report(site, report, [*owed.flagged.get(uuid, ()), *days_of.get(uuid, ())])
                yield Attention("report", Weight.UNRESOLVED, text, people[uuid], mended)


def _about_leavers(
    site: Site, first: date, last: date, owed: Owed, people: Collection[str] | None
) -> Iterator[Attention]:
    """A leaver's last day may have been a guess, so each day that it leaves unpaid, or takes back, is named."""
    changed = site.store.schedule.day_changes(first, last, people)
    for uuid, person in site.store.people.many({*changed, *owed.adjustments}).items():
        adjusted = {entry.date for entry in owed.adjustments.get(uuid, ())}
        for day in unpaid_since_leaving(site, person, person.left_at) if person.left_at else ():
            if first <= day <= last or day in adjusted:
                text = "not paid: a holiday or leave after their last day; if that was later, edit them on People"
                yield Attention("holiday", Weight.NOTE, text, person, day)


def _is_absent_around(holiday: Day, days: list[Day]) -> bool:
    before = [day for day in days if day.date < holiday.date and not day.holiday][-1:]
    after = [day for day in days if day.date > holiday.date and not day.holiday][:1]
    return {day.attendance.absent for day in before + after} == {True}


def _about_a_day(person: Person, day: Day, suffix: str = "") -> Iterator[Attention]:
    # An erased person's punches cannot be corrected, and their hours cannot be paid.
    weight = Weight.NOTE if person.erased else Weight.UNRESOLVED
    if day.flags:
        yield Attention("flag", weight, ", ".join(dict.fromkeys(day.flags)) + suffix, person, day.date)
    elif day.is_open:
        yield Attention("open shift", weight, f"still at work{suffix}", person, day.date)


def _unapproved(site: Site, sheets: list[Timesheet], approvals: dict[str, Approval]) -> Iterator[Attention]:
    """For people without a manager who can sign in, closing the period is the approval."""
    approvers = {person: manager.name for manager in managers(site) for person in team_of(site, manager)}
    for sheet in sheets:
        if (person := sheet.person).uuid in approvers and person.uuid not in approvals:
            yield Attention("unapproved", Weight.UNRESOLVED, f"not approved by {approvers[person.uuid]}", person)
