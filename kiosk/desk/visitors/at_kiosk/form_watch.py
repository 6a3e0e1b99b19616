"""What the camera sees while a visitor fills in the form at the kiosk."""

from collections import deque
from dataclasses import dataclass
from typing import Literal

from kiosk.desk.operations import operation
from kiosk.desk.people.credentials import BADGE_PREFIX, WrongSecretError, by_code
from kiosk.desk.people.enrollment import Agreement, enroll
from kiosk.desk.people.records import current, is_admitted
from kiosk.desk.people.sample_capture import Capture, Captured
from kiosk.desk.reception.wardens import WARDEN_BADGE
from kiosk.desk.recognition.approaches import Approaches, Reason
from kiosk.desk.recognition.check_in import CheckIn, Guide
from kiosk.desk.recognition.faces import Faces
from kiosk.desk.recognition.identity_tracker import IdentityTracker, Scene, Seen
from kiosk.desk.site import Site
from kiosk.desk.visitors.at_kiosk.greeting import Greeting, greet_visitor
from kiosk.desk.visitors.invitations import is_invitation
from kiosk.desk.visitors.signatures import Strokes, sign_consent
from kiosk.errors import KioskError
from kiosk.matching.decision import Verdict
from kiosk.store.tables.people import Person
from kiosk.vision.badges import read_codes
from kiosk.vision.liveness import FACING
from kiosk.vision.recognizer import Sighting
from kiosk.vision.screens import CLEARLY_A_SCREEN

CODE_INTERVAL_S = 0.3
LOOKS_KEPT, LOOKS_INTERVAL_S = 20, 0.5
AS_NEAR = 0.55  # of the height of the visitor's face; a smaller face is that of someone who waits behind them

Task = Literal["greeting", "watching", "capturing"]


@dataclass(frozen=True)
class FormView:
    guide: Guide
    recognising: bool  # an enrolled visitor is being checked
    greeting: Greeting | None  # for a visitor who has passed that check
    code: str  # an invitation or a fire warden's badge, which the time clock deals with
    barred: bool  # a blocked person is at the form, or a photo was offered for enrollment
    away_s: float  # since whoever began the form was last in view
    walked_off: bool  # when last seen, they had moved well to the side or back
    replaced_s: float | None  # since someone else took their place, if they have not come back
    has_new_face: bool  # whoever began the form has been seen, and is not enrolled
    captured: Captured | None


class FormWatch:
    """For one form, on the frame worker's thread. The visitor's looks are kept only in its memory.

    `task` says what is wanted besides watching: "greeting" looks for a returning visitor or an invitation, and
    "capturing" takes samples.
    """

    @operation("kiosk")
    def __init__(self, site: Site) -> None:
        self.task: Task = "watching"
        self.owner: Seen | None = None  # whoever began the form, as they were last seen
        self._site, self._check_in, self._approaches = site, CheckIn(site), Approaches(site)
        self._capture = Capture()
        self._looks: deque[Sighting] = deque(maxlen=LOOKS_KEPT)
        self._seen_at = self._looks_at = self._code_at = 0.0
        self._replaced_at: float | None = None
        self._greeting: Greeting | None = None
        self._codes_read: set[str] = set()
        self._code, self._barred, self._is_enrolled, self._checked = "", False, False, False
        self.guide = Guide()

    @property
    def closely(self) -> bool:
        return self._check_in.turning or self.task == "capturing"

    def stop_greeting(self) -> None:
        """For someone who would rather type their name, or is not who was greeted. Any thread may call it."""
        self._checked = True

    def step(self, tracker: IdentityTracker | None, scene: Scene) -> FormView:
        now, nearest = scene.frame.at, self._check_in.nearest(scene)
        owner = self._find_owner(tracker, scene, nearest) if tracker else None
        if owner:
            self._replaced_at = None
        elif self._replaced_at is None and nearest and self._stands_in_their_place(nearest):
            self._replaced_at = now
        person = self._site.store.people.get(nearest.person) if nearest and nearest.person else None
        self._barred |= bool(person and person.blocked)
        self._is_enrolled |= bool(owner and (owner.person or owner.verdict is Verdict.NOT_SURE))
        self.guide, captured = Guide(), None
        recognising = self.task == "greeting" and self._greet(scene, person)
        if self.task == "capturing" and tracker and owner and owner is nearest:
            captured = self._take_samples(tracker, scene)
        self._read_codes(scene)
        return FormView(
            self.guide,
            recognising,
            self._greeting,
            self._code,
            self._barred,
            now - self._seen_at if self._looks else 0,
            self._walked_off(scene),
            None if self._replaced_at is None else now - self._replaced_at,
            bool(self._looks) and not self._is_enrolled,
            captured,
        )

    def _find_owner(self, tracker: IdentityTracker, scene: Scene, nearest: Seen | None) -> Seen | None:
        """Whoever began the form, if they are in view. Until something has been entered, that is whoever is nearest."""

        def is_owner(seen: Seen) -> bool:
            is_followed = self.owner is not None and seen.track == self.owner.track
            return is_followed or any(tracker.same_face(own, seen.sighting) for own in self._looks)

        owner = next(filter(is_owner, scene.seen), None)
        if nearest and owner is not nearest and (not self._looks or self.task == "greeting"):
            owner, self._is_enrolled = nearest, False
            self._looks.clear()
        if owner:
            self.owner, self._seen_at = owner, scene.frame.at
            if not self._looks or (owner.fresh and self._seen_at - self._looks_at >= LOOKS_INTERVAL_S):
                self._looks.append(owner.sighting)
                self._looks_at = self._seen_at
        return owner

    def _walked_off(self, scene: Scene) -> bool:
        if self.owner is None:
            return False
        last, middle = self.owner.face, scene.frame.gray.shape[1] / 2
        return any(
            last.height < AS_NEAR * earlier.height or abs(last.x - middle) - abs(earlier.x - middle) > earlier.width
            for earlier in (own.face for own in self._looks)
        )

    def _stands_in_their_place(self, other: Seen) -> bool:
        is_near = any(other.face.height >= AS_NEAR * own.face.height for own in self._looks)
        return is_near and abs(other.face.turn) <= FACING

    def _greet(self, scene: Scene, person: Person | None) -> bool:
        """Whether a visitor's check is under way. An employee, who may be helping a guest, is left alone."""
        is_visitor = bool(person and person.kind == "visitor" and is_admitted(person))
        if self._checked or not (is_visitor or self._check_in.turning):
            return False
        try:
            outcome = self._check_in.step(scene)
            self.guide, self._checked = self._check_in.guide, outcome is not None
            if outcome and outcome.reason is Reason.ACCEPTED and person and outcome.person == person.uuid:
                self._greeting = greet_visitor(self._site, person, "in", by_face=True)
        except KioskError:  # such as a damaged model: they can still type their name
            self._checked = True
        return not self._checked

    def _take_samples(self, tracker: IdentityTracker, scene: Scene) -> Captured | None:
        """Nobody on the staff sees who is enrolled here, so a face on a screen or on paper is refused."""
        approach = self._approaches.follow(scene)
        self._barred |= bool(approach and approach.doubt.exceeds(CLEARLY_A_SCREEN))
        captured = self._capture.step(tracker, scene)
        self.guide = Guide(captured.coaching)
        return None if self._barred else captured

    def _read_codes(self, scene: Scene) -> None:
        if scene.frame.at - self._code_at < CODE_INTERVAL_S:
            return
        self._code_at = scene.frame.at
        for code in read_codes(scene.frame.gray):
            if is_invitation(code):
                self._code = code if self.task == "greeting" else self._code
            elif code.startswith(BADGE_PREFIX) and code not in self._codes_read:
                self._codes_read.add(code)
                self._code = code if self._is_wardens(code) else self._code

    def _is_wardens(self, code: str) -> bool:
        """An open form must not delay a roll call. Any other badge may just be worn by someone in view."""
        try:
            return by_code(self._site, code)[1].kind == WARDEN_BADGE
        except WrongSecretError:
            return False


@operation("kiosk")
def enroll_self(
    site: Site, faces: Faces, person: Person, captured: Captured, agreement: Agreement, language: str, strokes: Strokes
) -> None:
    """Stores a visitor's first face, with their signed consent. An error may name someone else, so show none."""
    if current(site, person).kind != "visitor" or site.store.samples.uuids(person.uuid):
        raise KioskError("Only a visitor without a face can enroll at the kiosk.")
    enroll(site.acting_as(site.operator, "reception"), faces, person, captured.samples, agreement)
    sign_consent(site, person, agreement.at, language, strokes)
