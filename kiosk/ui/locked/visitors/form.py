"""The order of the steps by which one visitor signs in at the locked kiosk. Each visitor gets a new one."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Literal, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QLabel, QWidget

from kiosk.desk.people.consent import consent_text
from kiosk.desk.people.enrollment import Agreement
from kiosk.desk.people.sample_capture import Captured
from kiosk.desk.reception.alerts import note_unprinted_badge
from kiosk.desk.reception.visits import Host, SignedInVisitor, name_of
from kiosk.desk.site import Site
from kiosk.desk.types import Document, Person
from kiosk.desk.visitors.arrivals import Arrival, DocumentsDueError, SelfSignedIn, sign_self_in
from kiosk.desk.visitors.at_kiosk.form_watch import FormView, enroll_self
from kiosk.desk.visitors.documents import documents_due, wording_in
from kiosk.desk.visitors.hosts import HostSearch
from kiosk.desk.visitors.kinds import visitor_kinds
from kiosk.desk.visitors.signatures import Signing, Strokes
from kiosk.errors import KioskError, StorageError
from kiosk.language import tr
from kiosk.ui.locked.visitors.signed_in import SignedInStep, telling_news
from kiosk.ui.locked.visitors.step_frame import FORM_S, MESSAGE_S, NAMED_S, READING_S, StepFrame
from kiosk.ui.locked.visitors.steps import HostStep, KindStep, NameStep, WelcomeStep
from kiosk.ui.shell.engine import Engine
from kiosk.ui.shell.tasks import in_background
from kiosk.ui.widgets.banner import mood_icon, set_mood
from kiosk.ui.widgets.layouts import column, growing, holder
from kiosk.ui.widgets.papers.visitors import print_badge, visitor_badge
from kiosk.ui.widgets.parts import button, label
from kiosk.ui.widgets.touch.signing import SigningPanel

Result = TypeVar("Result")
FaceState = Literal["", "offered", "stored", "not stored"]


class SignInForm(StepFrame):
    def __init__(self, site: Site, engine: Engine, hosts: HostSearch, language: QComboBox) -> None:
        super().__init__(site, engine, language)
        self._site, self._engine, self._hosts, self._arrival = site, engine, hosts, Arrival()
        self._visitor: SignedInVisitor | None = None
        self._enroll: Callable[[Captured], object] | None = None
        self._printed, self._is_final = False, False
        self.seen.connect(self._act_on)
        self._timer.timeout.connect(self._update_news)

    @property
    def person(self) -> Person | None:
        """The visitor, if they are known."""
        return self._visitor.person if self._visitor else self._arrival.person

    def begin(self, arrival: Arrival | None) -> None:
        """With an `arrival`, the kiosk knows the visitor already."""
        self._arrival = arrival or Arrival()
        self._start(self._welcome if arrival else self._ask_name)
        in_background(self, self._hosts.begin_form, lambda _: None, self._fail)

    def _go_back(self) -> None:
        self._arrival = replace(self._arrival, signings=())
        super()._go_back()

    def _run(self, work: Callable[[], Result], done: Callable[[Result], object]) -> None:
        """The step is disabled meanwhile, so that a second touch cannot sign someone in twice."""
        for part in (self.step, self._back, self._picker):
            part.setEnabled(False)
        in_background(self.step, work, lambda result: None if self._is_final else done(result), self._fail)

    def _ask_name(self) -> None:
        def take(name: str, company: str) -> None:
            self._arrival = replace(self._arrival, name=name, company=company)
            self._go(self._ask_host)

        def follow_typing() -> None:
            self._arrival = replace(self._arrival, name=step.name.text(), company=step.company.text())
            self.activity.watch.task = "watching" if step.name.text() else "greeting"

        step = NameStep(self._arrival, take)
        self._put(tr("Welcome. What is your name?"), step)
        for entry in (step.name, step.company):
            entry.textChanged.connect(follow_typing)
        follow_typing()

    def _ask_host(self) -> None:
        def take(host: Host) -> None:
            self._arrival = replace(self._arrival, host=host, purpose="")
            self._choose_kind()

        self._put(tr("Who are you here to see?"), HostStep(self._hosts, take))

    def _choose_kind(self) -> None:
        if len(kinds := visitor_kinds(self._site)) > 1:
            self._go(self._ask_kind)
        else:
            self._take_kind(next(iter(kinds), ""))

    def _ask_kind(self) -> None:
        self._put(tr("What is the purpose of your visit?"), KindStep(visitor_kinds(self._site), self._take_kind))

    def _take_kind(self, kind: str) -> None:
        self._arrival = replace(self._arrival, kind=kind)
        self._find_documents()

    def _welcome(self) -> None:
        def confirm() -> None:
            if arrival.kind:
                self._find_documents()
            else:
                self._choose_kind()

        def not_me() -> None:
            self.activity.watch.stop_greeting()
            if self._site.settings["serves"] == "staff":
                self.end()
            else:
                self.begin(None)

        arrival = self._arrival
        title = tr("Welcome back") if arrival.by_face else tr("We are expecting you")
        self._put(
            title,
            WelcomeStep(arrival, confirm, lambda: self._go(self._ask_host), not_me),
            NAMED_S,
            by_face=arrival.by_face,
        )

    def _find_documents(self) -> None:
        def proceed(due: list[Document]) -> None:
            signed = {signing.document.uuid for signing in arrival.signings}
            if document := next((own for own in due if own.uuid not in signed), None):
                del self._trail[len(self._trail) - bool(signed) :]  # Back leads to before the first document
                self._go(partial(self._ask_signature, document))
            else:
                self._sign_in()

        arrival = self._arrival
        self._run(lambda: documents_due(self._site, arrival.person, arrival.kind), proceed)

    def _ask_signature(self, document: Document) -> None:
        def take(strokes: Strokes) -> None:
            signings = (*self._arrival.signings, Signing(document, language, strokes))
            self._arrival = replace(self._arrival, signings=signings)
            self._find_documents()

        language = self._picker.currentData()
        text = wording_in(document, language).text
        self._put(
            document.title, SigningPanel(text, self._arrival.name, take, tr("I do not agree"), self._refuse), READING_S
        )

    def _sign_in(self) -> None:
        def sign_in() -> SelfSignedIn:
            result = sign_self_in(self._site, arrival)
            self._hosts.finish_form()
            return result

        def signed_in(result: SelfSignedIn) -> None:
            self._visitor, printer = result.visitor, self._site.settings["badge_printer"]
            self.activity.has_signed_in, self._printed = True, bool(printer)
            # Decided now, because a face that is first seen later may be the next person's.
            offers_face = result.may_enroll and bool(self._view and self._view.has_new_face)
            self._end_with("offered" if offers_face else "")
            if printer:
                self._print(printer, result.visitor)

        arrival = self._arrival
        self._run(sign_in, signed_in)

    def _end_with(self, face: FaceState) -> None:
        """Every way after the sign-in leads back to this step, because its code may be their only badge."""
        self._is_final = face in ("stored", "not stored")
        self._go(partial(self._thank, face), back_to_here=False)

    def _thank(self, face: FaceState) -> None:
        assert self._visitor
        note = {
            "": "",
            "offered": tr("Sign in faster next time: shall we remember your face?"),
            "stored": tr("We will know you next time"),
            "not stored": tr("Your face was not stored"),
        }[face]
        remember = (lambda: self._go(self._ask_consent)) if face == "offered" else None
        step = SignedInStep(self._visitor, self.end, remember, note)
        step.show_badge(printed=self._printed)
        self._put(tr("You are signed in"), step, NAMED_S)
        self._update_news()

    def _print(self, printer: str, visitor: SignedInVisitor) -> None:
        def print_or_alert() -> None:
            try:
                print_badge(printer, badge)
            except (KioskError, OSError) as error:  # handled here, because the form may have closed by now
                note_unprinted_badge(site, visitor.person, error)
                raise

        def failed(_: BaseException) -> None:
            self._printed = False
            if isinstance(self.step, SignedInStep):
                self.step.show_badge(printed=False)

        site, badge = self._site, visitor_badge(self._site, visitor, name_of(self._arrival.host))
        in_background(self, print_or_alert, lambda _: None, failed)

    def _update_news(self) -> None:
        if isinstance(step := self.step, SignedInStep) and (visitor := self._visitor):
            host = name_of(self._arrival.host)
            in_background(step, lambda: telling_news(self._site, visitor, host), step.news.setText, lambda _: None)

    def _ask_consent(self) -> None:
        def take(strokes: Strokes) -> None:
            agreement = Agreement(text, self._site.clock())
            self._enroll = lambda captured: self._run(
                lambda: enroll_self(
                    self._site, self._engine.require_faces(), person, captured, agreement, language, strokes
                ),
                lambda _: self._end_with("stored"),
            )
            self._go(lambda: self._put(tr("Look at the camera"), QWidget(), FORM_S, "capturing"), back_to_here=False)

        assert self._visitor
        language, person = self._picker.currentData(), self._visitor.person
        text = consent_text(self._site.acting_as("kiosk", "reception"), "visitor", language)
        self._put(
            tr("May we remember your face?"),
            SigningPanel(text, person.name, take, tr("No thanks"), partial(self._end_with, "not stored")),
            READING_S,
        )

    def _conclude(self, title: str, detail: str) -> None:
        sign = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        sign.setPixmap(mood_icon("neutral", 64))
        words = label(title, "welcome", centred=True), label(detail, "answer", centred=True)
        message, done = holder(column(None, sign, *words, None, margin=24)), button(tr("Done"), self.end, "main")
        set_mood(message, "neutral")
        self._trail, self._is_final, step = [], True, holder(column(growing(message), done))
        step.setFocusProxy(done)
        self._put("", step, MESSAGE_S)

    def _refuse(self) -> None:
        """The same words whatever the cause, so that they tell a blocked person nothing."""
        if self._visitor:
            self._end_with("not stored")
        else:
            self._conclude(tr("Please ask at reception."), tr("We cannot finish your sign-in here."))

    def _fail(self, error: BaseException) -> None:
        if isinstance(error, DocumentsDueError):
            return self._find_documents()
        if isinstance(error, StorageError) or not isinstance(error, KioskError):  # other errors may hold names
            logging.getLogger(__name__).error("A visitor could not be signed in: %s", type(error).__name__)
        return self._refuse()

    def _act_on(self, view: FormView, earlier: FormView | None) -> None:
        if self._is_final and not view.code:
            return
        if view.code:
            self.end(view.code)
        elif view.barred:
            self._refuse()
        elif view.greeting and not (earlier and earlier.greeting) and self.activity.watch.task == "greeting":
            if view.greeting.arrival:
                self.begin(view.greeting.arrival)
            else:
                self._conclude(view.greeting.title, view.greeting.detail)
        elif view.captured and view.captured.complete and (enroll := self._enroll):
            self._enroll = None
            enroll(view.captured)
