"""The commands and the desk's work on a site that has been filled."""

import tracemalloc
from collections.abc import Iterator
from datetime import timedelta
from functools import partial

from kiosk.desk.faces import Faces
from kiosk.desk.people import erase_face, erase_person
from kiosk.desk.punching import record_punch
from kiosk.desk.safekeeping import back_up, check, restore
from kiosk.desk.site import Site
from kiosk.exchange.exports import KINDS
from kiosk.lab.bench.folders import process_seconds
from kiosk.lab.bench.population import enrol_demo_person
from kiosk.lab.bench.recognition import measure_search
from kiosk.lab.bench.timing import Figure, seconds, this_program


def measure_commands(site: Site) -> Iterator[Figure]:
    for arguments in (["--help"], ["people"], ["punch", "P0", "in"]):
        yield Figure(f"`{arguments[0]}`", min(process_seconds(this_program(*arguments)) for _ in range(3)), "s")
    month = "--from", site.today() - timedelta(30), "--to", site.today()
    for kind, ending in [(kind, "csv") for kind in KINDS] + [("timesheet", "xlsx")]:
        command = this_program("export", kind, *month, "-o", f"{site.folder}/export.{ending}")
        yield Figure(f"`export {kind}`, a month, {ending}", process_seconds(command), "s")


def measure_gallery(site: Site) -> Iterator[Figure]:
    tracemalloc.start()
    faces = Faces(site)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    yield Figure("Memory that the gallery holds", held / 1e6, "MB")
    yield Figure("Loading the gallery", seconds(partial(Faces, site)), "s")
    yield from measure_search(faces)
    yield Figure("Enrolling one from photos", 1000 * seconds(partial(enrol_demo_person, site, faces, "s10")), "ms")
    [person] = site.store.people.with_id("s10")
    yield Figure("A punch", 1000 * seconds(partial(record_punch, site, person, "in", "face")), "ms")
    yield Figure("Erasing a face", 1000 * seconds(partial(erase_face, site, person)), "ms")
    yield Figure("The open gallery following that", 1000 * seconds(faces.refresh), "ms")
    yield Figure("Erasing a person", 1000 * seconds(partial(erase_person, site, person)), "ms")


def measure_safekeeping(site: Site) -> Iterator[Figure]:
    assert site.folder is not None
    file, passphrase = site.folder / "bench.backup", "benchmark"
    yield Figure("`check`", seconds(partial(check, site)), "s")
    yield Figure("`backup`", seconds(partial(back_up, site, file, passphrase)), "s")
    yield Figure("`restore`", seconds(partial(restore, file, site.folder / "restored", passphrase, replace=False)), "s")
