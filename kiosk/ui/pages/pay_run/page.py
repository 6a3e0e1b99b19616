"""The Pay run page, which takes one period through its steps: resolve, approve, close and export."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon, QResizeEvent
from PySide6.QtWidgets import QTabWidget

from kiosk.desk.attendance.pay.periods import PayPeriod
from kiosk.desk.attendance.pay.review import Weight
from kiosk.desk.site import Site
from kiosk.language import tr
from kiosk.ui.pages.pay_run.closing import ask_to_approve
from kiosk.ui.pages.pay_run.run import PayRun, Stop, read_run
from kiosk.ui.pages.pay_run.totals import PastPeriods, TotalsStep
from kiosk.ui.pages.pay_run.worklist import Worklist
from kiosk.ui.shell.engine import Engine
from kiosk.ui.shell.newest_job import NewestJob
from kiosk.ui.shell.page import Page
from kiosk.ui.shell.theme import icon
from kiosk.ui.widgets.banner import Banner
from kiosk.ui.widgets.layouts import column, growing, holder, row
from kiosk.ui.widgets.parts import button, label
from kiosk.ui.widgets.pickers.departments import DepartmentFilter
from kiosk.ui.widgets.pickers.periods import PeriodPicker

RESOLVE, APPROVE, CLOSE, ADJUSTMENTS, PAST = range(5)
OVERTIME_COLUMN, NARROW_PX = 2, 1090
REST_MS_A_PERSON = 3  # about five times what counting one takes


class PayRunPage(Page):
    """A manager gets the same steps for their own people, and cannot close or export."""

    def __init__(self, site: Site, engine: Engine, open_admin: Callable[[bool], object]) -> None:
        """`open_admin` is told whether to show the ID conflicts, or else the doors."""
        super().__init__(site, engine)
        self.shown: PayRun | None = None
        self._reading, self._has_counted = NewestJob(self, self.fail), False
        self._rest = QTimer(self, singleShot=True)
        self._rest.timeout.connect(super()._follow_data)
        self.period, self.department = PeriodPicker(self, recent=False), DepartmentFilter(self)
        self.period.changed.connect(self._load)
        self.steps = QTabWidget()
        self.steps.setAccessibleName(tr("Steps"))
        self._admin = button(tr("Open Admin"), lambda: open_admin(self._has_id_conflict()))
        self.of_the_site = Banner(self._admin)
        self._on_to_approve = button(tr("Next: approve"), lambda: self._go_on(APPROVE))
        self._on_to_close = button(
            tr("Next: close") if site.may("payroll") else tr("Totals"), lambda: self._go_on(CLOSE)
        )
        self.approve_all = button("", self._approve_all, "primary")
        self.faults = Worklist(self, tr("Needs attention"), [tr("Needs attention")], self._on_to_approve)
        self.approvals = Worklist(
            self, tr("Approvals"), [tr("Name"), tr("Paid"), tr("Overtime")], row(self.approve_all, self._on_to_close)
        )
        self.adjustments = Worklist(self, tr("Adjustments"), [tr("Name"), tr("Paid"), tr("Leave")])
        self.totals, self.past = TotalsStep(self, self.department), PastPeriods(self.period)
        self._panels = self.faults, self.approvals, self.totals, self.adjustments, self.past
        for panel in self._panels:
            layout = column(*[self.of_the_site] * (panel is self.faults), growing(panel), spacing=6)
            layout.setContentsMargins(0, 8, 0, 0)
            self.steps.addTab(holder(layout), "")
        self.steps.setTabText(PAST, tr("Past periods"))
        self.steps.currentChanged.connect(self._fill_step)
        self.faults.table.activated.connect(self.faults.timecard.mend)
        self.totals.table.activated.connect(self._open_timecard)
        title = label(tr("Pay run") if site.may("payroll") else tr("Approvals"), "title", wrap=False)
        heading = row(title, None, self.department, self.period)
        self.setLayout(column(heading, self.banner, growing(self.steps), margin=16, spacing=4))
        self._name_steps()

    def refresh(self) -> None:
        self.period.load(self._load)
        self.department.load()
        if self.steps.currentIndex() != CLOSE:
            self._fill_step()  # a corrected timecard need not wait until everyone is counted

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Beside the timecard on a small screen the overtime gives way, so that names stay whole."""
        self.approvals.table.setColumnHidden(OVERTIME_COLUMN, self.height() < self.width() < NARROW_PX)

    def _follow_data(self) -> None:
        """At a large site each punch would start another long count, so the page rests between counts."""
        if self.isVisible() and not self._rest.isActive():
            self._rest.start()

    def _load(self) -> None:
        if (dates := self.period.dates) is None:
            return
        period, department = self.period.period or PayPeriod(*dates), self.department.chosen
        if self.shown and self.shown.period[:2] != dates:
            self.banner.say("")
            self.shown = None
        if self.shown is None:
            self.steps.setEnabled(False)  # so that nothing acts on the period that was chosen before
            self.faults.table.say(tr("Counting the hours…"))
        self._reading.run(lambda: read_run(self.site, period, department), self._show, (period, department))

    def _show(self, run: PayRun) -> None:
        self._rest.setInterval(run.people * REST_MS_A_PERSON)
        if self.shown and self.shown.to_resolve and not run.to_resolve and self.faults.isVisible():
            self._on_to_approve.setFocus()  # only notes are left, which a habitual Enter must not act on
        is_new, self.shown = self.shown is None, run
        self.steps.setEnabled(True)
        self._name_steps()
        step = RESOLVE if run.to_resolve or run.is_running else APPROVE if run.waiting else CLOSE
        if is_new and step != self.steps.currentIndex():
            self.steps.setCurrentIndex(step)
        else:
            self._fill_step()
        # Qt gives a new page's first field the focus. Later, the period has it only because someone is choosing one.
        if is_new and self.isVisible() and not (self._has_counted and self.period.hasFocus()):
            self._focus_step()
        self._has_counted = True

    def _go_on(self, step: int) -> None:
        self.steps.setCurrentIndex(step)
        self._focus_step()

    def _focus_step(self) -> None:
        """So that the arrow keys go through the list, and Enter deals with the chosen row."""
        self._panels[self.steps.currentIndex()].table.setFocus()

    def _name_steps(self) -> None:
        run = self.shown
        steps = {
            RESOLVE: (tr("1  Resolve"), run.to_resolve if run else 0),
            APPROVE: (tr("2  Approve"), len(run.waiting) if run and not run.is_running else 0),
            CLOSE: (tr("3  Close and export") if self.site.may("payroll") else tr("Totals"), 0),
            ADJUSTMENTS: (tr("Adjustments"), len(run.adjustments) if run else 0),
        }
        for step, (text, count) in steps.items():
            self.steps.setTabText(step, text + f" ({count})" * bool(count))
            if step < CLOSE and run:
                self.steps.setTabIcon(step, icon("alert", "warn") if count else icon("check-circle", "good"))
        if run and run.is_running:  # it is too early to ask for approvals
            self.steps.setTabIcon(APPROVE, QIcon())
        self.steps.setTabIcon(CLOSE, icon("lock-outline", "good") if run and run.period.closed else QIcon())

    def _fill_step(self) -> None:
        """Only the step in view, since each timecard costs a count."""
        if (run := self.shown) is None:
            return
        step, periods = self.steps.currentIndex(), self.period.periods
        if step == RESOLVE:
            entries = run.of_the_site
            is_barred = any(entry.weight is Weight.BARS_CLOSING for entry in entries)
            self.of_the_site.say(" ".join(entry.text for entry in entries), "bad" if is_barred else "warn")
            self._admin.setVisible(self.site.may("admin") and any(entry.topic != "period" for entry in entries))
            self.faults.table.empty = tr("✓ No timecard needs attention.")
            self.faults.show_rows(run.faults, run.period, periods)
        elif step == APPROVE:
            self.approve_all.setText(tr("Approve all ({count})…", count=len(run.waiting)))
            self.approve_all.setVisible(bool(run.waiting))
            self.approvals.table.empty = tr("Nobody has hours in this period.")
            self.approvals.show_rows(run.approvals, run.period, periods)
        elif step == CLOSE:
            self.totals.show_run(run, periods)
        elif step == ADJUSTMENTS:
            self.adjustments.table.empty = tr("None. A change to a closed day is paid here, in the next period.")
            self.adjustments.show_rows(run.adjustments, run.period, periods)
        else:
            self.past.show_periods(self.site, periods)

    def _has_id_conflict(self) -> bool:
        return self.shown is not None and any(entry.topic == "id" for entry in self.shown.attention)

    def _approve_all(self) -> None:
        if self.shown:
            ask_to_approve(self, self.shown)

    def _open_timecard(self) -> None:
        stop = Stop(self.totals.table.selected.person)
        self._go_on(APPROVE)
        table = self.approvals.table
        table.choose(next((line.key for line in table.rows if line.item == stop), ""))
