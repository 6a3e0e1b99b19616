import json

import numpy as np
import pytest

from kiosk.arrays import unit
from kiosk.catalogue import load_catalogue
from kiosk.desk.people.records import draft_person, forget_faces
from kiosk.desk.recognition.faces import Faces
from kiosk.errors import KioskError
from kiosk.folders import RESOURCES
from kiosk.lab.evaluation.trials import METRICS, TrialGallery
from kiosk.matching.crowd import AutomaticThreshold
from kiosk.matching.metrics import Metric
from kiosk.store.tables.people import Sample
from kiosk.store.uuids import new_uuid
from kiosk.vision.photos.files import pack_crop, photos_in
from tests.sites import admin_site

EMBEDDERS = [spec for spec in load_catalogue().values() if spec.kind == "embedder"]
BLANK = pack_crop(np.zeros((112, 112), np.uint8))


def family(count, likeness=0.3, seed=0):
    """Three samples each of people who score about `likeness` against each other."""
    random = np.random.default_rng(seed)
    shared, own = unit(random.normal(size=512)), unit(random.normal(size=(count, 1, 512)))
    faces = likeness**0.5 * shared + (1 - likeness) ** 0.5 * own
    return list(unit(faces + 0.2 * unit(random.normal(size=(count, 3, 512)))))


def store(site, faces, people, kind="employee"):
    uuids = []
    with site.store.db.write():
        for vectors in people:
            uuids.append(uuid := site.store.people.add(draft_person(new_uuid()[-12:], "Someone", kind)).uuid)
            samples = [new_uuid() for _ in vectors]
            for sample in samples:
                site.store.samples.add(Sample(sample, uuid, site.clock(), BLANK))
            faces.cache(uuid, samples, vectors)
    faces.refresh()
    return uuids


def test_a_face_among_lookalikes_must_score_higher_unless_an_admin_set_a_number(site, faces):
    (stranger, *alike), [loner] = family(21, 0.4), family(1, seed=1)
    first, *_, alone = store(site, faces, [*alike, loner])
    resembling = faces.match(unit(stranger[0] + 0.2 * alike[0][0]))
    assert resembling.person is None and resembling.threshold > resembling.score > faces.fixed_threshold
    assert faces.match(alike[0][0]).person == first
    faint = faces.match(unit(0.42 * loner.mean(0) + family(1, seed=2)[0][0]))
    assert faint.person == alone and faint.threshold < faint.score < faces.fixed_threshold
    site.settings.set("threshold", "0.45")
    faces.refresh()
    assert {faces.match(samples[0]).threshold for samples in (stranger, loner)} == {0.45}


@pytest.mark.parametrize("metric", METRICS)
def test_neither_order_nor_erased_people_change_an_answer(site, tmp_path, clock, metric):
    people, other = family(60), admin_site(tmp_path / "other", clock)
    for door in (site, other):
        door.settings.set("metric", metric)
    here, there = Faces(site), Faces(other)
    kept, erased, probes = people[:25], people[25:50], [samples[0] for samples in people[::4]]
    store(site, here, kept)
    leaving = store(other, there, erased)
    store(other, there, kept[::-1])
    before = [there.match(probe).threshold for probe in probes]
    with other.store.db.write():
        forget_faces(other, leaving, "left")
    there.refresh()
    lab = TrialGallery(here.metric, dict(enumerate(kept)))
    ours, theirs = (
        [door.match(probe, count).threshold for probe in probes] for door, count in ((here, 1), (there, 20))
    )
    assert ours == theirs != before
    assert ours == pytest.approx([lab.match(here.automatic, probe).threshold for probe in probes], abs=0.002)
    other.close()


def test_expired_faces_leave_the_crowd_before_they_are_erased(site, faces, clock):
    employee, *visitors = family(15)
    store(site, faces, [employee])
    alone = faces.match(employee[0]).threshold
    store(site, faces, visitors, "visitor")
    assert faces.match(employee[0]).threshold > alone
    clock.now += (site.settings.number("visitor_face_days") + 1) * 86400
    assert faces.match(employee[0]).threshold == alone


def test_a_duplicate_is_found_behind_many_expired_faces(site, faces, clock):
    newcomer, employee = family(2, 0.8)
    [uuid] = store(site, faces, [employee])
    store(site, faces, [newcomer] * 60, "visitor")
    clock.now += (site.settings.number("visitor_face_days") + 1) * 86400
    assert faces.duplicates(newcomer[0], "new") == [uuid]


def test_many_records_of_one_face_do_not_hide_a_further_duplicate(site, faces):
    newcomer, *records = family(13, 0.95)
    uuids = store(site, faces, records)
    assert set(faces.duplicates(newcomer[0], "new")) == set(uuids)
    assert faces.match(newcomer[0]).threshold < 0.8


def test_a_duplicate_is_judged_alike_before_and_after_it_is_stored(site, faces):
    newcomer, *people = family(15)
    uuids = store(site, faces, people)
    probes = [unit(newcomer[0] + share * people[0][0]) for share in np.linspace(0, 1, 50)]
    before = [faces.duplicates(probe, "new") for probe in probes]
    [stored] = store(site, faces, [newcomer])
    assert [faces.duplicates(probe, stored) for probe in probes] == before
    assert (before[0], before[-1]) == ([], uuids[:1])


def test_a_pair_needs_no_gallery(faces):
    photos = photos_in(RESOURCES / "demo")[::5]
    seen = [(photo.parent, faces.recognizer.in_photo(photo)[0].vector) for photo in photos]
    for person, first in seen:
        for other, second in seen:
            threshold = faces.automatic.for_pair(first, second)
            assert threshold == pytest.approx(faces.automatic.for_pair(second, first), abs=0.0011)
            assert (first @ second >= threshold) == (person == other)


@pytest.mark.parametrize("spec", EMBEDDERS, ids=lambda spec: spec.name)
@pytest.mark.parametrize("metric", METRICS)
def test_every_shipped_model_follows_the_crowd(spec, metric):
    automatic = AutomaticThreshold.of(spec, Metric.of(spec, metric))
    typical, unusual = automatic.cohort[0], -automatic.cohort.mean(0)
    assert automatic.for_pair(typical, typical) > automatic.for_pair(unusual, unusual) >= automatic.lowest


def override(site, entry):
    (site.folder / "models").mkdir(exist_ok=True)
    (site.folder / "models" / "manifest.json").write_text(json.dumps({"embedder": entry}))


def test_thresholds_from_release_1_0_stay_fixed(site):
    override(site, {"thresholds": {"cosine": {"floor": 0.5, "at_100": 0.51, "per_decade": 0.06, "margin": 0.05}}})
    faces, people = Faces(site), family(15)
    store(site, faces, people)
    assert not faces.follows_crowd and faces.match(people[0][0]).threshold == 0.5


@pytest.mark.parametrize("content", [None, b"", b"not an array", np.full((20, 512), np.nan), np.ones(512)], ids=type)
def test_a_damaged_cohort_is_refused(site, content):
    override(site, {"cohort": "broken.npy"})
    if isinstance(content, bytes):
        (site.folder / "models" / "broken.npy").write_bytes(content)
    elif content is not None:
        np.save(site.folder / "models" / "broken.npy", content)
    with pytest.raises(KioskError, match="missing or damaged"):
        Faces(site)
