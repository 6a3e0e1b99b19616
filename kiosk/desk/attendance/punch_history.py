"""Every punch that was made, with what became of it. The Timesheets page and the `punches` export both show this."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from kiosk.desk.admin.managers import require_within_reach
from kiosk.desk.attendance.pairing.shifts import Shift
from kiosk.desk.attendance.worked_shifts import shifts_around
from kiosk.desk.operations import operation
from kiosk.desk.site import Site
from kiosk.store.tables.punches import Correction, Direction, Punch


class PunchFate(NamedTuple):
    punch: Punch
    state: Literal["counted", "voided", "repeat"]
    direction: Direction | None  # as it was paired, or else as it was pressed
    shift: Shift | None  # only for a punch that counts
    correction: Correction | None  # the one that voided it, or else the one that added or accepted it


@operation("payroll", "manager")
def punch_fates(site: Site, start: float, end: float, person: str | None = None) -> dict[str, list[PunchFate]]:
    """By person, each in order of time."""
    require_within_reach(site, person or "")
    stored = site.store.punches
    made = (
        {person: stored.of(person, start, end, voided_too=True)}
        if person
        else stored.by_person(start, end, voided_too=True)
    )
    shifts, corrections = shifts_around(site, start, end, [person] if person else None), stored.corrections(person)
    voided = {correction.voided: correction for correction in corrections if correction.voided}
    explained = {correction.punch: correction for correction in corrections if correction.punch} | voided

    def fates(punches: list[Punch], own: Iterable[Shift]) -> list[PunchFate]:
        paired = {punch.uuid: (way, shift) for shift in own for punch, way in shift.punches}
        return [
            PunchFate(punch, "counted", *paired[punch.uuid], explained.get(punch.uuid))
            if punch.uuid in paired
            else PunchFate(
                punch, "voided" if punch.uuid in voided else "repeat", punch.direction, None, explained.get(punch.uuid)
            )
            for punch in punches
        ]

    return {owner: fates(punches, shifts.get(owner, ())) for owner, punches in made.items()}
