"""The People page: search, and one person's details beside the list."""

from collections.abc import Callable

from PySide6.QtCore import Qt

from kiosk.desk.door.misses import often_missed
from kiosk.desk.people.records import add_person, draft_person, next_id, search_people
from kiosk.desk.site import Site
from kiosk.desk.types import Order
from kiosk.language import tr
from kiosk.ui.pages.people.door import MissedBanner
from kiosk.ui.pages.people.person import PersonPanel
from kiosk.ui.pages.people.roster import pick_roster
from kiosk.ui.shell import wording
from kiosk.ui.shell.engine import Engine
from kiosk.ui.shell.page import Page
from kiosk.ui.shell.public_wording import kinds
from kiosk.ui.widgets.dialogs import ask
from kiosk.ui.widgets.layouts import Split, column, growing, row
from kiosk.ui.widgets.parts import button, field, label
from kiosk.ui.widgets.pickers.departments import DepartmentFilter
from kiosk.ui.widgets.table import Row, TableView

ORDERS: tuple[Order, ...] = ("id", "name", "kind", "samples", "status")


class PeoplePage(Page):
    def __init__(self, site: Site, engine: Engine, enroll: Callable[..., object]) -> None:
        super().__init__(site, engine)
        self.search = field(tr("Search"), hint=tr("Name or ID"))
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(self.refresh)
        self.table = TableView(tr("People"), [tr("ID"), tr("Name"), tr("Kind"), tr("Face"), tr("Status")], "", wide=1)
        self.panel = PersonPanel(self, enroll)
        self.missed = MissedBanner(self, enroll)
        self.department = DepartmentFilter(self)
        self.table.setSelectionMode(TableView.SelectionMode.ExtendedSelection)
        self.table.chosen.connect(lambda: self.panel.show_people(self.table.all_selected))
        header = self.table.horizontalHeader()
        header.setSortIndicatorShown(True)
        header.setSortIndicator(1, Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(self.refresh)
        add = button(tr("Add…"), lambda: self.run(lambda: next_id(site), self._add), "", "account-plus")
        roster = button(tr("Import roster…"), lambda: pick_roster(self), "", "file-import")
        heading = row(
            label(tr("People"), "title", wrap=False), growing(self.search), self.department, add, roster, spacing=12
        )
        self.setLayout(column(heading, self.banner, self.missed, Split(self.table, self.panel, (8, 5)), margin=16))

    def refresh(self) -> None:
        text, header, kind_names = self.search.text(), self.table.horizontalHeader(), kinds()
        order, descending = (
            ORDERS[header.sortIndicatorSection()],
            header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder,
        )
        department = self.department.chosen
        self.table.empty = (
            tr("Nobody matches this search.")
            if text or department
            else tr("Nobody is here yet. Enroll someone, or import a roster.")
        )

        def fetch(limit: int, offset: int) -> list[Row]:
            found = search_people(
                self.site, text, order, descending=descending, limit=limit, offset=offset, department=department
            )
            missed = often_missed(self.site)
            return [
                Row(
                    p.uuid,
                    p,
                    (
                        p.id,
                        p.name,
                        kind_names[p.kind],
                        tr("Often missed") if p.uuid in missed else wording.face_state(samples),
                        wording.status(p),
                    ),
                    "" if p.active else "muted",
                )
                for p, samples in found
            ]

        self.table.load(fetch)
        self.department.load()
        self.missed.refresh()

    def _add(self, free_id: str) -> None:
        ask(
            self,
            tr("Add an employee"),
            [field(tr("Name")), field(tr("ID"), free_id)],
            lambda name, person_id: add_person(self.site, draft_person(person_id, name)),
            lambda person: self.search.setText(person.id),
            note=tr("Without a face. Give them a PIN, badge or card next."),
            verb=tr("Add"),
        )
