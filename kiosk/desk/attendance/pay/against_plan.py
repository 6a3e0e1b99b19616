"""Sets one day's shifts beside its plan and its leave: late, left early, absent, and the leave that counts."""

from collections.abc import Sequence

from kiosk.desk.attendance.pairing.planned import NEAR_S
from kiosk.desk.attendance.pairing.shifts import Shift
from kiosk.desk.attendance.pay.hours import DayTerms, Rules
from kiosk.desk.attendance.pay.sheets import Attendance, LeaveTaken
from kiosk.desk.attendance.schedule.plans import PlannedShift
from kiosk.desk.site import HOUR_S
from kiosk.store.tables.payroll import LeaveDay

HOLIDAY = "holiday"  # the kind of leave that a public holiday gives


def most_in_a_day(contracted: float) -> float:
    """A day with more seconds of leave and work than this holds a mistake."""
    return max(12 * HOUR_S, contracted + NEAR_S)


def shifts_for(planned: Sequence[PlannedShift], own: Sequence[Shift], nearby: Sequence[Shift]) -> Sequence[Shift]:
    """The shifts that answer a day's plan. They may count on another day, as when someone is early for midnight."""
    if not planned:
        return own
    start, end = planned[0].start, planned[-1].end
    if len(own) == 1 and own[0].start < end and own[0].end > start:
        return own
    return [shift for shift in nearby if start - NEAR_S < (shift.start + shift.end) / 2 < end] or own


def leave_taken(
    booked: Sequence[LeaveDay], planned: Sequence[PlannedShift] | None, shifts: Sequence[Shift], terms: DayTerms
) -> list[LeaveTaken] | None:
    """None if the day cannot hold its leave. `planned` is None for someone without a pattern."""
    if planned is not None and not planned:
        return []  # a day off uses no leave
    contracted, clocked = terms.rules.contracted(planned or ()), sum(shift.clocked_s for shift in shifts)
    if planned and terms.holiday and terms.rules.holiday_pay and all(row.paid for row in booked):
        freed = contracted - clocked
        is_known = not any(shift.flags or shift.is_open for shift in shifts)
        return (
            [LeaveTaken(HOLIDAY, True, freed)]
            if is_known and freed > (terms.rules.early_grace if shifts else 0)
            else []
        )
    taken = [
        LeaveTaken(row.kind, row.paid, contracted if row.hours is None else round(row.hours * HOUR_S)) for row in booked
    ]
    seconds = sum(part.seconds for part in taken)
    if not all(part.seconds for part in taken):
        return None  # a whole day was booked, and the pattern that gave its hours has been taken away
    whole_day = bool(planned) and seconds >= contracted
    if (whole_day and shifts) or (len(taken) > 1 and planned and seconds > contracted):
        return None
    is_alone = len(taken) + len(shifts) < 2
    return taken if not taken or is_alone or seconds + clocked <= most_in_a_day(contracted) else None


def attendance(
    planned: Sequence[PlannedShift],
    contracted: float,
    shifts: Sequence[Shift],
    excused: float,
    rules: Rules,
    now: float,
) -> Attendance:
    """`excused` is how much of the day leave or a holiday frees."""
    late = early = 0.0
    if shifts and excused < contracted:
        for part in planned:
            start, end = part.start, part.end
            spans = shifts[0].spans if len(shifts) == 1 else [span for shift in shifts for span in shift.spans]
            if len(planned) > 1 or len(spans) > 1:
                spans = [span for span in spans if span.first.at < end and (span.end is None or span.end.at > start)]
            if not spans:  # one half of a split day was missed
                early += end - start if now > end else 0
                continue
            came, went = spans[0].start, spans[-1].end
            if came and came.at - start > rules.late_grace:
                late += min(came.at, end) - start
            if went and end - went.at > rules.early_grace and now > end:  # until then, it may be a break
                early += end - max(went.at, start)
        if excused:
            late, early = max(late - excused, 0), max(early - max(excused - late, 0), 0)
            late, early = late * (late > rules.late_grace), early * (early > rules.early_grace)
    absent = not shifts and excused < contracted and now > planned[0].start + excused + rules.absent_grace
    return Attendance(planned, contracted, late, early, absent)
