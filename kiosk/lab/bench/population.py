"""Made-up galleries and histories, as large as a benchmark needs."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np

from kiosk.arrays import unit
from kiosk.desk.consent import consent_text
from kiosk.desk.demo import demo_photo
from kiosk.desk.enrolment import Agreement, enrol, read_photos
from kiosk.desk.faces import Faces
from kiosk.desk.people import draft_person
from kiosk.desk.site import DAY_S, HOUR_S, Site
from kiosk.store.records import Consent, Direction, Person, Punch, Sample, new_uuid
from kiosk.vision.photos import pack_crop

_BATCH = 2000


@contextmanager
def scratch_site() -> Iterator[Site]:
    """With its key, in a temporary folder; programs started meanwhile use it too."""
    before = {name: os.environ.get(name, "") for name in ("FACE_KIOSK_KEYS", "FACE_KIOSK_DATA")}
    with tempfile.TemporaryDirectory(prefix="face-kiosk-bench-") as folder, ExitStack() as stack:
        stack.callback(os.environ.update, before)
        os.environ.update(FACE_KIOSK_KEYS=f"{folder}/keys", FACE_KIOSK_DATA=f"{folder}/data")
        site = Site(Path(folder) / "data")
        stack.callback(site.store.db.close)
        yield site


def add_people(site: Site, count: int) -> list[str]:
    """Real crops, for their size, with random vectors, so that everyone is different."""
    faces, store, chance, people = Faces(site), site.store, np.random.default_rng(0), []
    sightings = read_photos(faces.recognizer, [demo_photo("s40", number) for number in (1, 2, 3)]).sightings
    packed, text = [pack_crop(sighting.crop) for sighting in sightings], consent_text(site, "employee")
    for first in range(0, count, _BATCH):
        with store.db.write():
            for number in range(first, min(first + _BATCH, count)):
                name = f"Person {chance.bytes(5).hex()}"
                people.append(person := store.people.add(Person(new_uuid(), f"P{number}", name)).uuid)
                store.db.add(Consent(new_uuid(), person, text, "", site.operator, site.clock()))
                samples = [Sample(new_uuid(), person, site.clock(), crop) for crop in packed]
                for sample in samples:
                    store.samples.add(sample)
                vectors = unit(chance.standard_normal((len(samples), len(sightings[0].vector))))
                faces.cache(person, [sample.uuid for sample in samples], vectors)
    return people


def enrol_demo_person(site: Site, faces: Faces, subject: str) -> Person:
    photos = read_photos(faces.recognizer, [demo_photo(subject, number) for number in (1, 2, 3)])
    enrol(site, faces, person := draft_person(subject, subject), photos.sightings, Agreement("", site.clock()))
    return person


def add_history(site: Site, people: list[str], days: int) -> None:
    """An in and an out for each person on each day, up to the present."""
    chance, kiosk, now = np.random.default_rng(0), site.store.db.kiosk, site.clock()
    ends: tuple[tuple[float, Direction], ...] = ((-2, "in"), (6, "out"))
    for days_ago in range(days - 1, -1, -1):
        with site.store.db.write():
            for hours, way in ends:
                times = now - days_ago * DAY_S + (hours + chance.uniform(-0.5, 0.5, len(people))) * HOUR_S
                for person, at in zip(people, times.tolist(), strict=True):
                    if at < now:
                        site.store.db.add(Punch(new_uuid(), person, at // 1, way, "face", kiosk, 0.7))
