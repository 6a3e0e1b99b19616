"""One person: their samples, their PIN, badge and card, and what an admin can do about them."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QMenu, QPushButton, QScrollArea, QWidget

from kiosk.desk.admin.teams import employee_now
from kiosk.desk.notifications.addresses import shown_address
from kiosk.desk.people import cards, credentials
from kiosk.desk.people import records as people
from kiosk.desk.people.samples import StoredFace, stored_face
from kiosk.desk.people.status import Status, edit_with_status, scheduled_last_day, status_of, suggested_last_day
from kiosk.desk.types import CredentialKind, Kind, Person
from kiosk.exchange.dossier import write_dossier
from kiosk.language import tr
from kiosk.ui.pages.people.door import DoorState, door_actions, door_notes, door_state
from kiosk.ui.pages.people.facts import Actions, fact, section
from kiosk.ui.pages.people.host_address import edit_host_address
from kiosk.ui.pages.people.merging import OtherRecordDialog
from kiosk.ui.pages.people.team import team_buttons, team_facts
from kiosk.ui.pages.today.visitors.signing import SignedPapersDialog
from kiosk.ui.shell import wording
from kiosk.ui.shell.languages import short_date
from kiosk.ui.shell.page import Page
from kiosk.ui.shell.public_wording import kinds
from kiosk.ui.widgets.dialogs import ask, pick_target
from kiosk.ui.widgets.layouts import card, column, row
from kiosk.ui.widgets.parts import NameLabel, button, choice, field, label, menu_button
from kiosk.ui.widgets.pickers.dates import DateField
from kiosk.ui.widgets.pictures import Thumbnail
from kiosk.ui.widgets.printing import show_badge

SAMPLES_ACROSS = 4


class _Details(NamedTuple):
    ways: set[CredentialKind]
    door: DoorState
    manager: Person | None
    told_at: str
    scheduled_last_day: date | None
    suggested_last_day: date


def _samples(stored: StoredFace) -> QLayout:
    grid = QGridLayout()
    grid.setSpacing(6)
    grid.setColumnStretch(SAMPLES_ACROSS, 1)
    for index, crop in enumerate(stored.crops):
        grid.addWidget(Thumbnail(tr("Sample"), 64, crop), *divmod(index, SAMPLES_ACROSS))
    return grid


class PersonPanel(QScrollArea):
    def __init__(self, page: Page, enroll: Callable[..., object]) -> None:
        super().__init__()
        self._page, self._site, self._enroll = page, page.site, enroll
        self._person: Person | None = None
        self._shown: object = None
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName(tr("The chosen person"))
        self.show_person(None)

    def show_people(self, chosen: list[Person]) -> None:
        if len(chosen) < 2:
            self.show_person(next(iter(chosen), None))
        elif self._shown != chosen:
            self._person, self._shown = None, chosen
            heading = label(tr("{count} people", count=len(chosen)), "name")
            self.setWidget(card(heading, row(*team_buttons(self._page, chosen), None), None))

    def show_person(self, person: Person | None) -> None:
        self._person, site = person, self._site
        if person is None:
            self._shown = None
            hint = tr("Choose a person to see their samples, PIN and badge, or several to set their department.")
            self.setWidget(card(label(hint, "muted", centred=True)))
            return

        def read() -> tuple[StoredFace, _Details]:
            return stored_face(site, person.uuid), _Details(
                credentials.credential_kinds(site, person),
                door_state(site, person),
                employee_now(site, person.manager),
                shown_address(site, person) or person.email,
                scheduled_last_day(site, person),
                suggested_last_day(site, person),
            )

        self._page.run(read, lambda found: self._fill(person, *found))

    def _fill(self, person: Person, stored: StoredFace, details: _Details) -> None:
        if person != self._person or self._shown == (shown := (person, len(stored.crops), stored[1:], details)):
            return  # any punch causes a refresh, and rebuilding the panel would close its menu
        self._shown = shown
        last_day = details.scheduled_last_day
        leaves = tr("Last day: {date}", date=short_date(last_day)) if last_day else ""
        identity = tr("ID {id}", id=person.id), kinds()[person.kind], wording.status(person), leaves, person.company
        heading = column(
            NameLabel(person.name, "name", 56), label("  ·  ".join(filter(None, identity)), "muted"), spacing=2
        )
        edit = button(tr("Edit…"), lambda: self._edit(person, details), "", "pencil-outline")
        more = menu_button(tr("More"), "", partial(self._fill_menu, person, stored, details.door))
        sections = [section(tr("At the door"), self._face(person, stored, details.door), *self._ways(person, details))]
        if person.kind == "employee":
            address = {tr("Change…"): partial(edit_host_address, self._page, person, self._confirm)}
            notifications = fact(tr("Notifications"), details.told_at, address)
            sections.append(section(tr("At work"), *team_facts(self._page, person, details.manager), notifications))
        self._replace_card(card(heading, row(edit, more, None), *sections, None))

    def _replace_card(self, new: QWidget) -> None:
        """The keyboard's focus stays on the same line, though its button may have other words now."""

        def line_of(own: QPushButton) -> str:
            return (own.accessibleName() or own.text()).partition(":")[0]

        focused = self.window().focusWidget()
        line = line_of(focused) if isinstance(focused, QPushButton) and self.isAncestorOf(focused) else None
        self.setWidget(new)
        if successor := next((own for own in new.findChildren(QPushButton) if line_of(own) == line), None):
            successor.setFocus()

    def _face(self, person: Person, stored: StoredFace, door: DoorState) -> QWidget:
        crops, problem, consented_at = stored
        notes = [problem, *door_notes(door)]
        if consented_at is not None and crops:
            notes.insert(1, tr("Consent given on {date}.", date=short_date(self._site.local(consented_at))))
        below: list[QWidget | QLayout] = [_samples(stored)] if crops else []
        if note := " ".join(filter(None, notes)):
            below.append(words := label(note, "muted"))
            words.setContentsMargins(0, 0, 0, 6)
        enroll = {tr("Add samples") if crops else tr("Enroll face"): partial(self._enroll, person)}
        return fact(tr("Face"), wording.face_state(len(crops)) if crops else "", enroll, *below)

    def _ways(self, person: Person, details: _Details) -> list[QWidget]:
        def way(kind: CredentialKind, caption: str, held: str, give: str, action: Callable[[Person], None]) -> QWidget:
            if kind not in details.ways:
                return fact(caption, "", {give: partial(action, person)})
            revoke = partial(
                self._page.run, partial(credentials.revoke, self._site, person, kind), self._done(tr("Revoked."))
            )
            return fact(caption, held, {tr("Replace…"): partial(action, person), tr("Revoke"): revoke})

        return [
            way("pin", tr("PIN"), tr("Set"), tr("Set PIN…"), self._set_pin),
            way("badge", tr("Badge"), tr("Issued"), tr("New badge…"), self._new_badge),
            way("card", tr("Card"), tr("Set"), tr("Set card…"), self._set_card),
        ]

    def _fill_menu(self, person: Person, stored: StoredFace, door: DoorState, menu: QMenu) -> None:
        page = self._page
        face = {
            tr("Replace samples"): partial(self._enroll, person, replace=True),
            **door_actions(page, person, door, self._done),
        }
        record: Actions = {
            tr("Their data…"): partial(self._dossier, person),
            tr("Signed documents…"): lambda: SignedPapersDialog(page, person, None),
            tr("Merge…"): lambda: OtherRecordDialog(page, person, self._confirm),
        }
        erasures = {tr("Erase face…"): partial(self._erase_face, person)} if stored.crops or stored.problem else {}
        erasures[tr("Erase person…")] = partial(self._erase, person)
        for group in (face if stored.crops else {}, record, erasures):
            menu.addSeparator()
            for text, action in group.items():
                menu.addAction(text).triggered.connect(lambda _=False, action=action: action())

    def _confirm(self, text: str) -> None:
        self._page.banner.say(text, "good")
        self._page.refresh()

    def _done(self, text: str) -> Callable[[object], None]:
        return lambda _: self._confirm(text)

    def _edit(self, person: Person, details: _Details) -> None:
        def save(
            name: str, person_id: str, payroll_id: str, email: str, company: str, kind: Kind, status: Status, day: date
        ) -> None:
            edited = person._replace(
                name=name, id=person_id, payroll_id=payroll_id, email=email, company=company, kind=kind
            )
            edit_with_status(self._site, person, edited, status, day)

        statuses = {
            "active": tr("Active"),
            "blocked": tr("Blocked: raises an alert"),
            "left": tr("Left: the face is erased, the hours stay"),
        }
        is_leaving = details.scheduled_last_day and not person.blocked
        fields = [
            field(tr("Name"), person.name),
            field(tr("ID"), person.id),
            field(tr("Payroll ID"), person.payroll_id, hint=tr("If it differs from the ID")),
            field(tr("E-mail"), person.email),
            field(tr("Company"), person.company),
            choice(tr("Kind"), kinds(), person.kind),
            state := choice(tr("Status"), statuses, "left" if is_leaving else status_of(person)),
            last_day := DateField(tr("Last day"), details.suggested_last_day),
        ]
        about = label(
            tr("No holiday or leave is paid after it. If it is still to come, they stay until then."), "muted"
        )
        dialog = ask(
            self._page, tr("Edit details"), fields, save, self._done(tr("Saved.")), verb=tr("Save"), below=[about]
        )

        def follow_status() -> None:
            leaves = state.currentData() == "left" and person.kind == "employee"
            about.setVisible(leaves)
            dialog.show_field(last_day, leaves)

        state.currentIndexChanged.connect(follow_status)
        follow_status()

    def _set_pin(self, person: Person) -> None:
        entry = field(tr("PIN"), secret=True, hint=tr("4 to 12 digits"))
        ask(
            self._page,
            tr("Set PIN"),
            [entry],
            lambda pin: credentials.set_pin(self._site, person, pin),
            self._done(tr("The PIN is set.")),
            note=tr("{name} types it at the kiosk after their ID, {id}.", name=person.name, id=person.id),
        )

    def _set_card(self, person: Person) -> None:
        entry = field(tr("Card"), secret=True, hint=tr("Hold the card to the reader"))
        ask(
            self._page,
            tr("Set card"),
            [entry],
            lambda card: cards.assign_card(self._site, person, card),
            self._done(tr("The card is set.")),
            note=tr("For {name}.", name=person.name),
        )

    def _new_badge(self, person: Person) -> None:
        heading = self._site.settings["site_name"] or "Face Kiosk"
        ask(
            self._page,
            tr("New badge"),
            [],
            lambda: credentials.issue_badge(self._site, person)[1],
            lambda code: show_badge(self._page, heading, person.name, [tr("ID {id}", id=person.id)], code),
            note=tr("Any badge that {name} has now will stop working.", name=person.name),
        )

    def _dossier(self, person: Person) -> None:
        page, done = self._page, self._done(tr("The file is saved. It holds their face, so hand it over with care."))
        pick_target(
            page,
            tr("Their data"),
            "personal-data.zip",
            lambda path: page.run(lambda: write_dossier(self._site, person, path), done),
        )

    def _erase_face(self, person: Person) -> None:
        note = tr("The face of {name} is erased for good. Their name and hours stay.", name=person.name)
        ask(
            self._page,
            tr("Erase face"),
            [],
            lambda: people.erase_face(self._site, person),
            self._done(tr("Erased.")),
            note=note,
            danger=True,
        )

    def _erase(self, person: Person) -> None:
        note = tr(
            "{name} is erased for good, and their punches lose their name, so run payroll first. "
            "Files exported earlier are out of reach.",
            name=person.name,
        )
        ask(
            self._page,
            tr("Erase person"),
            [],
            lambda: people.erase_person(self._site, person),
            self._done(tr("Erased.")),
            note=note,
            danger=True,
        )
