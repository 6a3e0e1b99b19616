"""A site opened by a program: the same people, faces and hours as the window and the commands have."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from typing import Literal, NamedTuple, Self

from kiosk.api.comparing import Folder, FoundFace, fields_of
from kiosk.api.pictures import AnyPicture, as_source, as_sources
from kiosk.desk.admin.retention import apply_retention
from kiosk.desk.attendance.pay.hours import in_decimals
from kiosk.desk.attendance.pay.sheets import Timesheet
from kiosk.desk.attendance.punches import parse_time, record_punch
from kiosk.desk.attendance.timesheets import require_distinct_ids, timesheets
from kiosk.desk.people.enrollment import read_photos
from kiosk.desk.people.records import (
    ListedPerson,
    display_name,
    erase_person,
    list_people,
    person_to_enroll,
    require_person,
)
from kiosk.desk.people.samples import sample_uuids
from kiosk.desk.recognition.faces import Faces, chosen
from kiosk.desk.recognition.identification import identify_photos
from kiosk.desk.site import Site
from kiosk.errors import KioskError, PictureError, as_storage_error
from kiosk.exchange.rosters.photo_folders import enroll_photos


@dataclass(frozen=True, eq=False)
class NamedFace(FoundFace):
    person: str | None  # an ID; None for a stranger, and where two people score too much alike
    name: str | None
    score: float | None  # against the most alike person, named or not; None if nobody is enrolled
    threshold: float


class AddedSamples(NamedTuple):
    added: int
    samples: int  # in all; three or more are best
    skipped: list[str]  # a sentence for each photo that was left out


class PersonHours(NamedTuple):
    """Regular hours, overtime and double time add up to the paid hours. Leave is apart."""

    id: str
    name: str
    department: str
    paid_hours: float
    regular_hours: float
    overtime: float
    double_time: float
    night_hours: float
    holiday_hours: float
    leave_hours: float
    unresolved_flags: int  # flagged and open shifts, whose hours are missing: check that it is 0


class OpenSite:
    """It acts as an admin, as the commands do, and its changes are audited. Any thread may call it."""

    def __init__(self, folder: Path | None) -> None:
        with as_storage_error():
            self._opened: Site | None = Site(folder).acting_as("python", "admin")
        self._loaded_faces: Faces | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._opened:
            self._opened.close()
        self._opened = self._loaded_faces = None

    @property
    def _site(self) -> Site:
        if self._opened is None:
            raise KioskError("The site is closed; use it inside its `with` block, or open it again.")
        return self._opened

    def _faces(self) -> Faces:
        """As they are now, since the kiosk may have enrolled or erased someone meanwhile."""
        apply_retention(site := self._site)
        if self._loaded_faces is None or self._loaded_faces.choice != chosen(site):
            self._loaded_faces = Faces(site)
        self._loaded_faces.refresh()
        return self._loaded_faces

    def enroll(
        self,
        person_id: str,
        photos: AnyPicture | Iterable[AnyPicture],
        *,
        name: str = "",
        consent: str,
        visitor: bool = False,
        replace: bool = False,
    ) -> AddedSamples:
        """Adds samples to a person, or a new person, who needs a `name`. `consent` says how they agreed to it."""
        site, faces = self._site, self._faces()
        person = person_to_enroll(site, _id(person_id), _text(name, "name"), "visitor" if visitor else "employee")
        vetted = read_photos(faces.recognizer, as_sources(photos))
        result = enroll_photos(site, faces, person, vetted, _text(consent, "consent"), replace=replace)
        return AddedSamples(result.added, len(sample_uuids(site, person.uuid)), result.skipped)

    def identify(self, picture: AnyPicture) -> list[NamedFace]:
        """Every face, largest first. There is no liveness check, so a photo of a photo is named too."""
        (result,) = identify_photos(self._site, self._faces(), [as_source(picture)])
        if result.error:
            raise PictureError(result.error)
        return [
            NamedFace(
                *fields_of(face.sighting),
                face.person.id if face.person else None,
                face.person.name if face.person else None,
                face.score,
                face.threshold,
            )
            for face in result.faces
        ]

    def people(self) -> list[ListedPerson]:
        """In order of ID."""
        return list_people(self._site)

    def erase(self, person_id: str) -> None:
        """For good. Their punches stay, without a name."""
        erase_person(self._site, require_person(self._site, _id(person_id)))

    def punch(self, person_id: str, direction: Literal["in", "out"], at: datetime | str | None = None) -> datetime:
        """Records a manual punch, now or at a time in the site's zone. Returns the time of the punch that counts."""
        site = self._site
        if direction not in ("in", "out"):
            raise KioskError(f'The direction is {direction!r}; pass "in" or "out".')
        moment = None if at is None else parse_time(site, str(at))
        receipt = record_punch(site, require_person(site, _id(person_id)), direction, "manual", at=moment)
        return site.local(receipt.punch.at)

    def hours(self, first: date | str, last: date | str, *, department: str = "") -> list[PersonHours]:
        """Each person's totals, by name, as `face-kiosk export totals` gives them. Both days are included."""
        require_distinct_ids(self._site)
        return list(map(_totals, timesheets(self._site, _day(first), _day(last), department=department)))


def open(folder: Folder | None) -> OpenSite:
    """Opens a data folder, and makes it if it is new. None gives a site in memory, which leaves nothing behind."""
    if folder == "":  # an unset variable, most likely; it would put the database in the working folder
        raise KioskError("The folder's name is empty; pass a data folder, or None for a site in memory.")
    return OpenSite(None if folder is None else Path(folder).expanduser())


def _totals(sheet: Timesheet) -> PersonHours:
    person, hours = sheet.person, in_decimals(sheet.hours)
    kinds = hours.paid, hours.regular, hours.overtime, hours.double_time, hours.night, hours.holiday, hours.leave
    unresolved = sheet.unresolved + sheet.still_open
    return PersonHours._make([person.id, display_name(person), person.department, *map(float, kinds), unresolved])


def _text(value: object, what: str) -> str:
    if not isinstance(value, str):
        raise KioskError(f"The {what} is {value!r}; pass it as text.")
    return value


def _id(value: object) -> str:
    """A number is refused, because it has lost any leading zeros, and 7 may be someone other than 007."""
    return _text(value, "ID")


def _day(value: object) -> date:
    try:
        return value.date() if isinstance(value, datetime) else date.fromisoformat(str(value).strip())
    except ValueError as error:
        raise KioskError(f"{value!r} is not a date; write it like 2027-01-31.") from error
