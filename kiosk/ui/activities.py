"""What a page asks the worker to do with each frame. Each runs on the worker's thread alone."""

from collections.abc import Sequence

from kiosk.desk.capture import Capture, Captured
from kiosk.desk.door import Door, DoorView
from kiosk.desk.scanning import Guide, Outcome, Scanner
from kiosk.desk.site import Site
from kiosk.desk.watching import Scene, Watcher
from kiosk.vision.recognizer import Sighting


class Activity:
    attended = False  # staff are dealing with whoever is in view, so a stranger raises no alert

    @property
    def closely(self) -> bool:
        return False

    @property
    def guide(self) -> Guide:
        return Guide()

    def step(self, watcher: Watcher | None, scene: Scene) -> object:
        return None

    def tick(self, now: float) -> object:
        """Instead of `step`, while there is no frame."""
        return None


class Naming(Activity):
    """Looks up the names of those in view and of their candidates."""

    def __init__(self, site: Site) -> None:
        self._site = site

    def step(self, watcher: Watcher | None, scene: Scene) -> dict[str, str]:
        wanted = {candidate.person for seen in scene.seen for candidate in seen.match.candidates}
        return {uuid: person.name for uuid, person in self._site.store.people.many(wanted).items()} if wanted else {}


class Attending(Activity):
    attended = True


class Capturing(Attending):
    def __init__(self, kept: Sequence[Sighting]) -> None:
        self._capture = Capture(kept)

    @property
    def closely(self) -> bool:
        return True

    def step(self, watcher: Watcher | None, scene: Scene) -> Captured | None:
        return self._capture.step(watcher, scene) if watcher else None


class Scanning(Attending):
    """Recognises a returning visitor. The outcome stays, so that a skipped update cannot lose it."""

    def __init__(self, site: Site) -> None:
        self._site, self._scanner = site, Scanner()
        self._outcome: Outcome | None = None

    @property
    def closely(self) -> bool:
        return self._scanner.turning

    @property
    def guide(self) -> Guide:
        return self._scanner.guide

    def step(self, watcher: Watcher | None, scene: Scene) -> tuple[Guide, Outcome | None]:
        self._outcome = self._scanner.step(scene, liveness=self._site.settings.is_on("liveness")) or self._outcome
        return self.guide, self._outcome


class Serving(Activity):
    def __init__(self, site: Site) -> None:
        self.door = Door(site)

    @property
    def closely(self) -> bool:
        return self.door.turning

    @property
    def guide(self) -> Guide:
        return self.door.view.guide

    def step(self, watcher: Watcher | None, scene: Scene) -> DoorView:
        self.door.step(scene)
        return self.door.view

    def tick(self, now: float) -> DoorView:
        self.door.tick(now)
        return self.door.view
