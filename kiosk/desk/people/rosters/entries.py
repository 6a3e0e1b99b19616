"""What a roster says of one person, and what importing that would do."""

from dataclasses import dataclass, field
from datetime import date
from typing import Literal, NamedTuple

from kiosk.store.tables.people import Person


class Standing(NamedTuple):
    verdict: Literal["active", "left", "unstated", "unclear"] = "unstated"
    note: str = ""  # why it is unclear, or what needs a look
    last_day: date | None = None  # past or to come, if the row gives it
    has_no_last_day: bool = False  # the file has a column for it, and the row gives none


class RosterSecret(NamedTuple):
    text: str = ""
    is_short: bool = False  # shorter than the file's others, as if a spreadsheet had dropped its leading zeros

    def __repr__(self) -> str:
        return "RosterSecret(…)"


class RosterEntry(NamedTuple):
    row: int
    id: str
    name: str
    payroll_id: str
    company: str
    standing: Standing
    card: RosterSecret
    pin: RosterSecret
    fault: str = ""  # what is wrong with the row as it was written
    department: str = ""
    manager: str = ""  # their ID, e-mail address or name
    email: str = ""


@dataclass(frozen=True)
class Line:
    """One row of a preview, or of an import as it turned out."""

    row: int
    id: str
    name: str
    action: Literal["add", "update", "unchanged", "refused"]
    why: str = ""
    old: Person | None = None
    new: Person | None = None
    needs_a_look: bool = False  # it is not refused, but a part of it is not acted on, or rests on a guess
    may_have_left: bool = False  # it is refused, and someone who is active here may be a leaver
    last_day: date | None = None  # of someone who leaves with this import, or later
    reschedules: bool = False  # they stay for now, and their last day is new or has moved
    card_digest: str = field(default="", repr=False)
    card_from: Person | None = None  # who holds that card now
    pin: str = field(default="", repr=False)

    @property
    def leaves(self) -> bool:
        return bool(self.old and self.new and self.old.active and not self.new.active)
