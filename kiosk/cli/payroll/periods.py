"""`period`."""

from datetime import date

import click

from kiosk.cli.common import json_option, open_site, print_json, warn
from kiosk.cli.payroll.options import department_option, period_options
from kiosk.process import garbage_left_alone


@click.group()
def period() -> None:
    """Review, approve, close and reopen pay periods."""


@period.command("list")
@json_option
def list_periods(as_json: bool) -> None:
    """Show the closed periods, and the open ones up to today's."""
    from kiosk.desk.attendance.pay.periods import pay_periods

    site = open_site()
    for first, last, closed in pay_periods(site):
        by, at = (closed.operator, site.local(closed.at).isoformat(" ", "seconds")) if closed else (None, None)
        if as_json:
            print_json({"from": str(first), "to": str(last), "closed": bool(closed), "closed_by": by, "closed_at": at})
        else:
            click.echo(f"{first} to {last}  " + (f"closed by {by} at {at}" if closed else "open"))


@period.command("review")
@period_options
@department_option
@json_option
def review_period(first: date, last: date, department: str, as_json: bool) -> None:
    """List what needs attention before closing. A line that begins with ! stops it."""
    from kiosk.desk.admin.departments import require_department
    from kiosk.desk.attendance.pay.review import review

    site = open_site()
    department = department and require_department(site, department)
    with garbage_left_alone():
        found = [entry for entry in review(site, first, last).attention if entry.concerns(department)]
    for entry in found:
        if as_json:
            about = {"id": entry.person and entry.person.id, "date": entry.day and str(entry.day)}
            print_json({"topic": entry.topic, "stops_closing": bool(entry.weight), **about, "text": entry.text})
        else:
            click.echo(f"{'!' if entry.weight else ' '} {entry}")
    if not found and not as_json:
        click.echo("Nothing needs attention.")


@period.command("approve")
@click.argument("person_ids", metavar="[ID]...", nargs=-1)
@period_options
@department_option
def approve_period(person_ids: tuple[str, ...], first: date, last: date, department: str) -> None:
    """Approve these people's hours, or those of everyone without a flag or an open shift."""
    from kiosk.desk.attendance.pay.approvals import approve
    from kiosk.desk.attendance.timesheets import timesheets
    from kiosk.desk.people.records import require_person

    site = open_site()
    people = [require_person(site, person_id).uuid for person_id in person_ids] or None
    sheets = timesheets(site, first, last, people, department)
    chosen = sheets if people else [sheet for sheet in sheets if sheet.is_final]
    approve(site, first, last, chosen)
    click.echo(f"Timesheets approved: {len(chosen)} of {len(sheets)}.")


@period.command()
@period_options
@click.option("--carry-forward", is_flag=True, help="Leave unresolved hours unpaid, for a later period to adjust.")
def close(first: date, last: date, carry_forward: bool) -> None:
    """Store a period's hours for good. Later changes become adjustments in the next one."""
    from kiosk.desk.attendance.pay.closing import close_period

    closed = close_period(open_site(), first, last, carry_forward=carry_forward)
    for entry in closed.attention:
        if entry.topic not in ("absent", "unapproved"):
            warn(f"Carried forward: {entry}" if entry.weight else str(entry))
    if unapproved := sum(entry.topic == "unapproved" for entry in closed.attention):
        warn(f"People whom their manager has not approved, who are paid all the same: {unapproved}.")
    if absences := sum(entry.topic == "absent" for entry in closed.attention):
        warn(f"Days absent with no leave, which pay nothing: {absences}.")
    paid = sum(sheet.hours.paid for sheet in closed.sheets) / 3600
    click.echo(f"Closed {first} to {last}. People: {len(closed.sheets)}. Paid hours: {paid:.2f}.")


@period.command()
@period_options
@click.option("--reason", required=True, help="For the audit log.")
def reopen(first: date, last: date, reason: str) -> None:
    """Open the last closed period again. Do it only if its file has not been paid."""
    from kiosk.desk.attendance.pay.closing import reopen_period

    reopen_period(open_site(), first, last, reason)
    click.echo(f"Reopened {first} to {last}. Files exported from it are now out of date.")
