"""The banners above Admin's sections, for what an admin must not overlook."""

from kiosk.desk.admin.backups import has_recent_backup
from kiosk.desk.admin.clock_watch import clock_is_doubted, confirm_clock
from kiosk.desk.admin.job_status import job_problems
from kiosk.desk.notifications.backlog import backlog_notes, backlogs
from kiosk.desk.site import Site
from kiosk.language import tr
from kiosk.runtime.jobs import Jobs
from kiosk.ui.shell.engine import Engine
from kiosk.ui.shell.languages import long_date
from kiosk.ui.shell.page import Page
from kiosk.ui.widgets.banner import Banner
from kiosk.ui.widgets.layouts import column
from kiosk.ui.widgets.parts import button


class Warnings(Page):
    def __init__(self, site: Site, engine: Engine, own_jobs: Jobs) -> None:
        """The window's own strip shows the failures of `own_jobs`, so those are not repeated here."""
        super().__init__(site, engine)
        self._own_jobs = own_jobs
        self.backup, self.jobs = Banner(), Banner()
        self.clock = Banner(button(tr("The date is right"), lambda: self.run(lambda: confirm_clock(site))))
        self.setLayout(column(self.banner, self.jobs, self.backup, self.clock, spacing=4))
        self.poll(self._refresh_jobs)  # a job's result changes no record, so the engine does not announce it

    def refresh(self) -> None:
        site = self.site
        self.run(lambda: (has_recent_backup(site), clock_is_doubted(site)), lambda found: self._show(*found))
        self._refresh_jobs()

    def _refresh_jobs(self) -> None:
        site = self.site
        self.run(
            lambda: (job_problems(site), backlog_notes(site), any(backlog.error for backlog in backlogs(site))),
            lambda found: self._show_jobs(*found),
        )

    def _show_jobs(self, problems: dict[str, str], notes: list[str], has_failures: bool) -> None:
        elsewhere = [problem for job, problem in problems.items() if job not in self._own_jobs.problems]
        self.jobs.say(" ".join([*elsewhere, *notes]), "warn" if problems or has_failures else "neutral")

    def _show(self, is_backed_up: bool, clock_jumped: bool) -> None:
        overdue = tr("There is no recent backup. Make one, or set a daily folder, under Data.")
        is_on_checklist = self.site.settings.is_on("checklist")  # which has a step for it
        is_demo = self.site.folder is None  # which has nothing to back up
        self.backup.say("" if is_backed_up or is_on_checklist or is_demo else overdue, "warn")
        doubt = tr(
            "The clock jumped by over a week, so retention waits until it has run steadily. Is today {date}?",
            date=long_date(self.site.today()),
        )
        self.clock.say(doubt if clock_jumped else "", "warn")
