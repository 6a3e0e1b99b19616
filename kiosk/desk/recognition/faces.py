"""The enrolled faces under one model and metric, kept in step with the store."""

import math
import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import islice

import numpy as np

from kiosk.arrays import Gray, Vectors, pack_vector, unpack_vector, unpack_vectors
from kiosk.desk.admin.retention import face_expiries
from kiosk.desk.operations import STAFF, operation
from kiosk.desk.settings.setting import AUTO
from kiosk.desk.site import Site
from kiosk.errors import KioskError
from kiosk.matching.crowd import NEIGHBOURS, AutomaticThreshold
from kiosk.matching.decision import Match, decide
from kiosk.matching.gallery import Candidate, Gallery, GalleryRow
from kiosk.matching.metrics import Metric, template
from kiosk.vision.photos.files import unpack_crop
from kiosk.vision.recognizer import Recognizer, on_all_cores

Progress = Callable[[int, int], object]  # done, total
_BATCH = 64  # people to a transaction: an interruption loses no more work than this
_FURTHEST = 100  # behind so many expired faces, nobody is near enough to matter
_FACE_ENTITIES = ("samples", "erasures", "people", "vectors")


@operation(*STAFF, "kiosk")
def chosen(site: Site) -> tuple[str, str, str]:
    """The detector, model and metric that the settings choose. When they change, build a new `Faces`."""
    settings = site.settings
    return settings["detector"], settings["model"], settings["metric"]


class Faces:
    """The gallery in memory. Any thread may call it.

    Building one first embeds the samples of everyone who has no vectors for its model.
    """

    @operation(*STAFF, "kiosk")
    def __init__(self, site: Site, progress: Progress | None = None) -> None:
        self._site, self._samples = site, site.store.samples
        self.choice = detector, model, metric = chosen(site)
        catalogue = site.catalogue()
        if missing := {detector, model} - set(catalogue):
            raise KioskError(f"The model {missing.pop()} is not installed; choose another with `face-kiosk settings`.")
        self.model = catalogue[model]
        self.limits = self.model.limits(metric)
        self.metric = Metric.of(self.model, metric)
        self.automatic = AutomaticThreshold.of(self.model, self.metric)
        self.recognizer = Recognizer(catalogue[detector], self.model)
        self.version = 0  # rises whenever an earlier answer might now differ
        self.lock = threading.RLock()  # take it before the write lock of the store, never after
        self._load(progress)

    def __len__(self) -> int:
        return len(self._gallery)

    @property
    def fixed_threshold(self) -> float:
        """One threshold for all faces: an admin's number, or else the one that is safe for the hardest faces."""
        return self.set_threshold or self.limits.fixed(len(self))

    @property
    def follows_crowd(self) -> bool:
        """Whether each face gets a threshold of its own, in place of `fixed_threshold`."""
        return self.set_threshold is None and self.automatic.moves

    def _load(self, progress: Progress | None = None) -> None:
        database = self._site.store.db
        seen, vault = database.last_change, database.vault
        self._embed(self._samples.unembedded(self.model.sha256), progress)
        gallery = Gallery(self.metric, self.rows)
        gallery.add(self.rows())
        self._gallery, self._seen, self._key_name = gallery, seen, vault.name
        self._expiries: dict[str, float] = {}  # by person, filled as they come up
        self._read_settings()

    def _read_settings(self) -> None:
        settings = self._site.settings
        threshold, margin = (settings.for_model(name, *self.choice[1:]) for name in ("threshold", "margin"))
        self.set_threshold = None if threshold == AUTO else float(threshold)  # an admin's number
        self.margin = self.limits.margin if margin == AUTO else float(margin)
        self.recognizer.detection = settings.number("detection")
        self.version += 1

    def refresh(self) -> None:
        """Reloads the people whom the change log names. When nothing has changed, it costs two tiny queries."""
        database = self._site.store.db
        with self.lock:
            if database.gallery != self._key_name:  # a backup has been restored since the gallery was loaded
                return self._load()
            if not (changes := database.changes_since(self._seen)):
                return None
            people = {change.person for change in changes if change.person and change.entity in _FACE_ENTITIES}
            if people:
                self._embed(self._samples.unembedded(self.model.sha256, people), None)
                self._gallery.remove(people)
                self._gallery.add(self.rows(people))
            settings_changed = any(change.entity.endswith("_settings") for change in changes)
            for person in list(self._expiries) if settings_changed else people:
                self._expiries.pop(person, None)
            if people or settings_changed:
                self._read_settings()
            self._seen = changes[-1].seq
            return None

    def match(self, vector: Vectors, count: int = 5) -> Match:
        with self.lock:
            nearest = self._nearest(vector, max(count, NEIGHBOURS + 1) if self.follows_crowd else count)
            threshold = self.set_threshold or self._automatic_for(vector, list(nearest.values()), len(self))
            return decide(list(nearest)[:count], threshold, self.margin)

    def duplicates(self, vector: Vectors, person: str) -> list[str]:
        """The others whose face this may be, best first. The answer is the same before and after `person` is enrolled.

        A raised threshold does not raise the score that this takes, or duplicates would pass.
        """
        with self.lock:
            if self._gallery.may_reach(vector, self.limits.floor) <= {person}:  # nearly always, so no crowd is fetched
                return []
            others = {c: row for c, row in self._nearest(vector, NEIGHBOURS + 2).items() if c.person != person}
            automatic = self._automatic_for(vector, list(others.values()), len(self) - (person in self._gallery))
            least = max(min(automatic, self.set_threshold or automatic), self.limits.floor)
            return [other for other, score in others if score >= least]

    def _automatic_for(self, vector: Vectors, nearest: Sequence[Vectors], people: int) -> float:
        return self.automatic.for_face(self.metric.project(vector), np.array(nearest), people)

    def _nearest(self, vector: Vectors, count: int) -> dict[Candidate, Vectors]:
        """Looks past expired faces, because the margin needs a runner-up, and the threshold needs the crowd."""
        wanted = count
        while True:
            found = self._gallery.search(vector, wanted)
            in_date = self._in_date(found)[:count]
            if len(in_date) == count or len(found) < wanted or wanted >= _FURTHEST:
                return {candidate: found[candidate] for candidate in in_date}
            wanted *= 4

    def _in_date(self, candidates: Collection[Candidate]) -> list[Candidate]:
        """Leaves out faces that have expired, because retention may not have erased them yet."""
        now = self._site.clock()
        if unsure := [person for person, _ in candidates if not now < self._expiries.get(person, now) < math.inf]:
            self._expiries |= face_expiries(self._site, unsure)
        return [candidate for candidate in candidates if now <= self._expiries.get(candidate.person, -math.inf)]

    def vectors_of(self, person: str) -> Vectors:
        """One row for each sample."""
        cached = self._samples.cached(self.model.sha256, [person], each_sample=True)
        return unpack_vectors(vector for _, vector in cached)

    def crops_of(self, person: str) -> dict[str, Gray]:
        """The person's crops by the UUID of each sample, oldest first."""
        return {sample.uuid: unpack_crop(sample.crop) for sample in self._samples.of(person)}

    def cache(self, person: str, samples: Sequence[str], vectors: Vectors) -> None:
        packed = {sample: pack_vector(vector) for sample, vector in zip(samples, vectors, strict=True)}
        self._samples.cache(self.model.sha256, person, packed, pack_vector(template(vectors)))

    def rows(self, people: Collection[str] | None = None) -> Iterator[GalleryRow]:
        """What the metric compares a face with, for these people or for everyone."""
        cached = self._samples.cached(self.model.sha256, people, each_sample=self.metric.by_nearest_sample)
        return ((person, unpack_vector(vector)) for person, vector in cached)

    def _embed(self, people: Sequence[str], progress: Progress | None) -> None:
        def describe(job: tuple[str, dict[str, Gray]]) -> tuple[str, dict[str, Gray], Vectors]:
            return *job, np.array([self.recognizer.embedder.embed([crop])[0] for crop in job[1].values()])

        described = on_all_cores(describe, ((person, self.crops_of(person)) for person in people))
        for done in range(0, len(people), _BATCH):
            if progress:
                progress(done, len(people))
            batch = list(islice(described, _BATCH))
            with self._site.store.db.write():
                for person, crops, vectors in batch:
                    if crops:
                        self.cache(person, list(crops), vectors)
