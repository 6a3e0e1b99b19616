"""Prepares an export, and writes it."""

import sys
from collections.abc import Callable
from contextvars import copy_context
from datetime import date
from pathlib import Path
from typing import Any, TypeVar

from kiosk.desk.admin.audit import write_audited
from kiosk.desk.admin.departments import require_department
from kiosk.desk.layouts.saved import layouts
from kiosk.desk.site import Site
from kiosk.errors import KioskError
from kiosk.exchange.payroll.clocked_times import attlog, frappe, odoo
from kiosk.exchange.payroll.hour_tables import adjustments, timesheet, totals
from kiosk.exchange.payroll.logs import audit, punches, visits
from kiosk.exchange.payroll.providers import provider_file
from kiosk.exchange.payroll.request import Export, PrintedTable, Request
from kiosk.exchange.payroll.timecards import timecard
from kiosk.exchange.spreadsheets import json_lines, write_table
from kiosk.files import whole_file
from kiosk.language import ENGLISH, use_language
from kiosk.process import garbage_left_alone

KINDS: dict[str, Callable[[Request], Export]] = {
    build.__name__: build
    for build in (timesheet, totals, timecard, adjustments, punches, visits, audit, odoo, frappe, attlog)
}
STANDARD_OUTPUT = Path("-")
Result = TypeVar("Result")
# Drawing a PDF takes Qt, which only the layers above may use.
DrawPdf = Callable[[list[PrintedTable]], bytes]


def _in_english(work: Callable[[], Result]) -> Result:
    """A file must not depend on the language of the window that asked for it."""
    context = copy_context()
    context.run(use_language, ENGLISH)
    with garbage_left_alone():
        return context.run(work)


def prepare(kind: str, request: Request) -> Export:
    """`kind` is one of KINDS, or the name of a layout."""
    site, kind = request.site, " ".join(kind.lower().split())
    request.department = request.department and require_department(site, request.department)
    made = _in_english(lambda: KINDS[kind](request) if kind in KINDS else provider_file(request, kind))
    if made is None:
        raise KioskError(f"There is no export called “{kind}”; use one of: {', '.join([*KINDS, *layouts(site)])}.")
    made.notes, made.summary, made.person = list(dict.fromkeys(request.notes)), request.summary, request.person
    made.about = f"{kind}, {request.heading}"
    return made


def write_export(site: Site, made: Export, path: Path, draw_pdf: DrawPdf | None = None) -> None:
    """The file's ending chooses the format. A receiving system's own format goes under any other ending."""
    suffix = path.suffix.lower()

    def write_bytes(content: bytes) -> None:
        with whole_file(path) as scratch:
            scratch.write_bytes(content)

    def write() -> None:
        if path == STANDARD_OUTPUT:
            sys.stdout.writelines(json_lines(made.header, made.rows))
        elif suffix == ".pdf" and made.pages and draw_pdf:
            write_bytes(draw_pdf(made.pages()))
        elif suffix == ".pdf":
            raise KioskError("This export is for another program to read, and has no PDF; choose another ending.")
        elif made.text and suffix not in made.as_a_table:
            write_bytes(made.text())
        else:
            write_table(path, made.header, made.rows)

    _in_english(lambda: write_audited(site, made.about, write, made.person and made.person.uuid))
    if made.after_writing:
        made.after_writing()


def export(
    site: Site,
    kind: str,
    first: date,
    last: date,
    path: Path,
    zone: str | None = None,
    *,
    before_writing: Callable[[Export], object] = lambda made: None,
    draw_pdf: DrawPdf | None = None,
    **narrowed: Any,
) -> Export:
    """Both steps. `narrowed` are further fields of Request."""
    made = prepare(kind, Request(site, first, last, zone, **narrowed))
    before_writing(made)
    write_export(site, made, path, draw_pdf)
    return made
