"""Times the commands and the desk's operations on a site filled with made-up data."""

import tracemalloc
from collections.abc import Iterator
from datetime import timedelta
from functools import partial

from kiosk.desk.admin.backups import back_up, check, restore
from kiosk.desk.attendance.punches import record_punch
from kiosk.desk.people.records import erase_face, erase_person, require_person
from kiosk.desk.recognition.faces import Faces
from kiosk.desk.site import Site
from kiosk.exchange.payroll.exports import KINDS
from kiosk.lab.bench.folders import process_seconds
from kiosk.lab.bench.population import enroll_demo_person
from kiosk.lab.bench.recognition import measure_search
from kiosk.lab.bench.timing import Measurement, seconds, this_program


def measure_commands(site: Site) -> Iterator[Measurement]:
    for arguments in (["--help"], ["people"], ["punch", "P0", "in"]):
        yield Measurement(f"`{arguments[0]}`", min(process_seconds(this_program(*arguments)) for _ in range(3)), "s")
    month = "--from", site.today() - timedelta(30), "--to", site.today()
    for kind, ending in [(kind, "csv") for kind in (*KINDS, "adp", "quickbooks")] + [("timesheet", "xlsx")]:
        command = this_program("export", kind, *month, "-o", f"{site.folder}/export.{ending}")
        yield Measurement(f"`export {kind}`, a month, {ending}", process_seconds(command), "s")


def measure_gallery(site: Site) -> Iterator[Measurement]:
    tracemalloc.start()
    faces = Faces(site)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    yield Measurement("Memory that the gallery holds", held / 1e6, "MB")
    yield Measurement("Loading the gallery", seconds(partial(Faces, site)), "s")
    yield from measure_search(faces)
    yield Measurement(
        "Enrolling one from photos", 1000 * seconds(partial(enroll_demo_person, site, faces, "s10")), "ms"
    )
    person = require_person(site, "s10")
    yield Measurement("A punch", 1000 * seconds(partial(record_punch, site, person, "in", "face")), "ms")
    yield Measurement("Erasing a face", 1000 * seconds(partial(erase_face, site, person)), "ms")
    yield Measurement("The open gallery following that", 1000 * seconds(faces.refresh), "ms")
    # The first erasure also cleans the pages that filling the site left stale.
    for work, erased in (("Erasing a person", person), ("Erasing the next person", require_person(site, "P1"))):
        yield Measurement(work, 1000 * seconds(partial(erase_person, site, erased)), "ms")


def measure_backups(site: Site) -> Iterator[Measurement]:
    assert site.folder is not None
    file, passphrase = site.folder / "bench.backup", "benchmark"
    yield Measurement("`check`", seconds(partial(check, site)), "s")
    yield Measurement("`backup`", seconds(partial(back_up, site, file, passphrase)), "s")
    yield Measurement(
        "`restore`", seconds(partial(restore, file, site.folder / "restored", passphrase, replace=False)), "s"
    )
