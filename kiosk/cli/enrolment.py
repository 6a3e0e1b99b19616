"""`enroll` and `import`."""

from collections import Counter
from pathlib import Path

import click

from kiosk.cli.common import open_faces, open_site, progress, warn
from kiosk.errors import KioskError

OUTCOMES = ("add", "update", "unchanged", "refused")


@click.command()
@click.argument("person_id", metavar="ID")
@click.argument("photos", metavar="PHOTO...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--name", help="Needed for someone new.")
@click.option("--consent", required=True, metavar="NOTE", help="How the person gave consent.")
@click.option("--visitor", is_flag=True, help="Someone new is a visitor, not an employee.")
@click.option("--replace", is_flag=True, help="Erase the samples that the person has.")
def enroll(
    person_id: str, photos: tuple[Path, ...], name: str | None, consent: str, visitor: bool, replace: bool
) -> None:
    """Enrol a person from photos, or add samples to one."""
    from kiosk.desk.enrolment import SAMPLES_WANTED, read_photos
    from kiosk.desk.people import draft_person, person_with_id
    from kiosk.exchange.photo_folders import enrol_photos

    site = open_site()
    known = person_with_id(site, person_id)
    person = known or draft_person(person_id, name or "", "visitor" if visitor else "employee")
    if name and known and known not in site.store.people.named(" ".join(name.split())):
        raise KioskError(f"The ID {known.id} belongs to {known.name}; choose another ID, or leave out --name.")
    faces = open_faces(site)
    result = enrol_photos(site, faces, person, read_photos(faces.recognizer, photos), consent, replace=replace)
    for skipped in result.skipped:
        warn(f"Left out {skipped}")
    held = len(site.store.samples.uuids(person.uuid))
    more = "; needs more" * (held < SAMPLES_WANTED)
    click.echo(f"{person.name} (ID {person.id}): {result.added} samples added, {held} in all{more}.")


@click.command("import")
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@click.option("--consent", metavar="NOTE", help="How the people in a folder of photos gave consent.")
@click.option("--preview", is_flag=True, help="Show what a roster would change, and change nothing.")
@click.option(
    "--encoding", metavar="NAME", help="A roster's code page, such as cp1251, if not Unicode or Windows-1252."
)
def import_people(path: Path, consent: str | None, preview: bool, encoding: str | None) -> None:
    """Import a roster, or a folder with one subfolder of photos for each ID."""
    if path.is_dir() and (preview or not (consent or "").strip()):
        raise KioskError("A folder of photos needs --consent NOTE, saying how consent was given, and has no preview.")
    counts = _import_photos(path, consent or "") if path.is_dir() else _import_roster(path, encoding, preview)
    summary = "{} added, {} updated, {} unchanged, {} refused.".format(*(counts[kind] for kind in OUTCOMES))
    click.echo(f"Preview: {summary}" if preview else summary)
    if counts["refused"] == counts.total():
        raise KioskError(
            f"Nobody could be taken from {path}; {'see the reasons above' if counts else 'it lists nobody'}."
        )


def _import_photos(folder: Path, consent: str) -> Counter[str]:
    from kiosk.exchange.photo_folders import import_folders, people_folders

    site, counts, folders = open_site(), Counter[str](), people_folders(folder)
    for result in progress(import_folders(site, open_faces(site), folders, consent), "Importing", len(folders)):
        counts["refused" if result.refusal else "add" if result.added else "unchanged"] += 1
        for skipped in result.skipped:
            warn(f"Left out {skipped}")
        if result.refusal:
            warn(f"Refused {result.id}: {result.refusal}")
    return counts


def _import_roster(path: Path, encoding: str | None, preview: bool) -> Counter[str]:
    from kiosk.exchange.rosters import import_roster, plan_roster

    site = open_site()
    lines = plan_roster(site, path, encoding)
    if not preview:
        lines = import_roster(site, progress(lines, "Importing"))
    for line in lines:
        if line.action == "refused":
            warn(f"Refused {path}, row {line.row}: {line.why}")
        elif preview:
            click.echo(f"{line.action:10}{line.id}  {line.name}  {line.why}".rstrip())
    return Counter(line.action for line in lines)
