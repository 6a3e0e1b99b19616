"""Departments, work patterns, leave, pay rules and pay periods. A day is ISO text, in the site's zone."""

from typing import Annotated, NamedTuple

from kiosk.store.registry import FOR_EVER, Kept, Link, Personal, Plain, Policy, table
from kiosk.store.tables.punches import Direction

_Packed = Annotated[bytes, Policy(in_data_file=False, in_audit=False)]  # JSON
_Entered = Annotated[float, Policy(in_audit=False)]  # of several rows about one thing, the latest counts
_DAY_IS_OLD = "day < date(?1, 'unixepoch')"


@table("transfers", shared=True, on_erasure="delete", kept=FOR_EVER)
class Transfer(NamedTuple):
    """A person's earlier department. Their present one is in their own record."""

    uuid: Link[str]
    person: Link[str]
    department: Plain[str]
    last_day: Plain[str]


@table("pay_rules", shared=True, kept=FOR_EVER)
class PayRule(NamedTuple):
    """A setting's value from a day on. Before its first such row, the value in site_settings applies."""

    uuid: Link[str]
    name: Plain[str]
    department: Plain[str]  # empty for the whole site
    first_day: Plain[str]
    value: Plain[str | None]  # None makes a department follow the site again
    withdrawn: Plain[bool] = False


@table("patterns", shared=True, audited=True, kept=FOR_EVER)
class PatternVersion(NamedTuple):
    uuid: Link[str]
    name: Plain[str]
    first_day: Plain[str]
    shifts: Plain[str]  # as desk/attendance/schedule/pattern_text.py writes them
    at: _Entered


LEAVES = 0  # as `cycle_day`, with no pattern: their employment ends too, so the day before `first_day` is their last


@table("assignments", shared=True, audited=True, on_erasure="delete", kept=FOR_EVER)
class Assignment(NamedTuple):
    uuid: Link[str]
    person: Link[str]
    pattern: Plain[str]  # its name; empty for none
    first_day: Plain[str]
    cycle_day: Plain[int]  # which day of a rotation `first_day` is, from 1
    at: _Entered


@table("day_changes", shared=True, audited=True, on_erasure="delete", kept=Kept("as punches", _DAY_IS_OLD))
class ChangedDay(NamedTuple):
    uuid: Link[str]
    person: Link[str]
    day: Plain[str]
    shifts: Plain[str | None]  # None goes back to the pattern
    at: _Entered


@table("leave_kinds", shared=True, audited=True, kept=FOR_EVER)
class LeaveKind(NamedTuple):
    uuid: Plain[str]  # its name
    paid: Plain[bool]
    allowance_hours: Plain[float | None] = None  # in a calendar year


@table("allowances", shared=True, audited=True, on_erasure="delete", kept=FOR_EVER)
class Allowance(NamedTuple):
    """One person's own allowance, from a year on."""

    uuid: Link[str]
    person: Link[str]
    kind: Plain[str]
    year: Plain[int]
    hours: Plain[float]
    at: _Entered


@table("leave_days", shared=True, on_erasure="delete", kept=Kept("as punches", _DAY_IS_OLD))
class LeaveDay(NamedTuple):
    uuid: Link[str]
    person: Link[str]
    day: Plain[str]
    kind: Plain[str]
    hours: Plain[float | None]  # None for those of the pattern; 0 cancels the day
    paid: Plain[bool]  # as its kind was when it was entered
    at: _Entered


@table("holiday_edits", shared=True, audited=True, kept=FOR_EVER)
class HolidayEdit(NamedTuple):
    uuid: Link[str]
    day: Plain[str]
    name: Plain[str]  # empty makes it an ordinary day
    at: _Entered


@table("punch_reports", shared=True, audited=True, on_erasure="delete", kept=Kept("as punches", "punch_at < ?1"))
class PunchReport(NamedTuple):
    """An employee says that they forgot a punch. It changes no pay until someone accepts it."""

    uuid: Link[str]
    person: Link[str]
    punch_at: Plain[float]
    direction: Plain[Direction]
    at: Plain[float]
    decided_at: Plain[float | None] = None
    accepted: Plain[bool] = False


@table("approvals", shared=True, on_erasure="delete", kept=Kept("as punches", "at < ?1"))
class Approval(NamedTuple):
    uuid: Link[str]
    person: Link[str]
    first_day: Plain[str]
    last_day: Plain[str]
    digest: Annotated[str, Policy(in_data_file=False, in_audit=False)]  # of the hours, so that a change undoes it
    operator: Plain[str]
    at: Plain[float]


@table("closed_sheets", shared=True, kept=Kept("as punches", "end_at < ?1"))
class ClosedSheet(NamedTuple):
    """One person's part of a closed period, with the names that they had then."""

    uuid: Link[str]
    person: Link[str]
    period: Link[str]
    id: Personal[str]
    name: Personal[str]
    payroll_id: Personal[str]
    department: Personal[str]
    end_at: Plain[float]
    punches: Plain[int]  # how many of theirs were on record, to tell when some are missing here
    days: _Packed
    adjustments: _Packed


@table("period_terms", shared=True, kept=FOR_EVER)
class PeriodTerms(NamedTuple):
    """The bulky part of a closed period, apart so that listing periods stays quick."""

    uuid: Link[str]  # the period's
    terms: _Packed  # its zone, rules and holidays
    seen: _Packed  # how many records there were, to notice those that come later


@table("periods", shared=True, kept=FOR_EVER)
class ClosedPeriod(NamedTuple):
    """Stored after its sheets, so that a period is closed either whole or not at all."""

    uuid: Link[str]
    previous: Link[str | None]
    first_day: Plain[str]
    last_day: Plain[str]
    since_day: Plain[str]  # the day after the previous period; earlier than `first_day` if empty days lay between
    start_at: Plain[float]  # the midnights that it had when it was closed, whatever the zone is now
    end_at: Plain[float]
    sheets: Plain[int]
    operator: Plain[str]
    at: Plain[float]
    reopened_at: Plain[float | None] = None


@table("layouts", shared=True, kept=FOR_EVER)
class StoredLayout(NamedTuple):
    """What a provider's file looks like: now, or when a closed period was first exported."""

    uuid: Link[str]  # the period's, and then the name
    name: Plain[str]
    period: Link[str]  # empty for now
    definition: Plain[str]  # JSON; empty once it is removed
