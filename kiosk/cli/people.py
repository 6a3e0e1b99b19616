"""`people`, `erase` and `dossier`."""

import sys
from functools import cache
from pathlib import Path

import click

from kiosk.cli.common import json_option, open_site, print_json
from kiosk.cli.payroll.options import department_option


@click.command()
@department_option
@json_option
def people(department: str, as_json: bool) -> None:
    """List everyone, with their number of samples."""
    from kiosk.desk.people.records import list_people

    listed = list_people(open_site(), department)
    if as_json:
        for person_id, name, kind, active, _, payroll_id, works_in, samples in listed:
            extra = {"kind": kind, "active": active, "payroll_id": payroll_id, "department": works_in}
            print_json({"id": person_id, "name": name, "samples": samples, **extra})
    elif listed:
        width = len(listed[-1].id)  # the longest comes last
        lines = [
            f"{person_id.ljust(width)}  {name}  ({_about(kind, samples, active, blocked, works_in)})\n"
            for person_id, name, kind, active, blocked, _, works_in, samples in listed
        ]
        sys.stdout.write("".join(lines))
    else:
        click.echo("Nobody is here yet; add people with `face-kiosk enroll` or `face-kiosk import`.")


@cache  # most people share these words, and a long list would spend most of its time on them
def _about(kind: str, samples: int, active: bool, blocked: bool, department: str) -> str:
    notes = ", needs more" * (0 < samples < 3) + ", left" * (not active) + ", blocked" * blocked
    return f"{kind}, {samples} samples{notes}{department and f', {department}'}"


@click.command()
@click.argument("person_id", metavar="ID")
@click.option("--face", is_flag=True, help="Erase only the face, and keep the person and their hours.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def erase(person_id: str, face: bool, yes: bool) -> None:
    """Erase a person for good. Their punches stay, without a name."""
    from kiosk.desk.people.records import erase_face, erase_person, require_person

    site = open_site()
    person = require_person(site, person_id)
    what = f"the face of {person.name}" if face else person.name
    if not yes:
        click.confirm(f"Erase {what} for good?", abort=True)
    (erase_face if face else erase_person)(site, person)
    click.echo(f"Erased {what}. Files exported earlier are out of reach: delete them yourself.")


@click.command()
@click.argument("person_id", metavar="ID")
@click.option("-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path), help="A .zip file.")
def dossier(person_id: str, output: Path) -> None:
    """Write all that is held about a person, to give to them."""
    from kiosk.desk.people.records import require_person
    from kiosk.exchange.dossier import write_dossier

    site = open_site()
    write_dossier(site, require_person(site, person_id), output)
    click.echo(f"Wrote {output}.")
