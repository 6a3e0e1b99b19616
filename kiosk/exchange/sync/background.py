"""Keeps a kiosk in step with its site while the window is open."""

import logging
import threading
import time
from contextlib import closing, suppress
from typing import TYPE_CHECKING

from kiosk.desk.doors import REPORT_EVERY_S
from kiosk.desk.site import Site
from kiosk.errors import KioskError
from kiosk.store.doors import Doors
from kiosk.store.replica import Replica

if TYPE_CHECKING:
    from kiosk.exchange.sync.link import Link

LOOK_EVERY_S = 0.2  # for this kiosk's own changes; the server announces those of the others
FIRST_RETRY_S = 1
LONGEST_RETRY_S = 15
PARTING_S = 2

_log = logging.getLogger(__name__)


class _StoppedError(Exception):
    pass


def keep_in_sync(site: Site, stop: threading.Event) -> None:
    """The body of a thread. It opens no socket until the kiosk has joined a site, and never raises."""
    while not _is_joined(site):
        if stop.wait(FIRST_RETRY_S):
            return
    # The network gets a thread of its own, so that this one can return even while a name is being looked up.
    follower = _Follower(site, stop)
    follower.start()
    stop.wait()
    if link := follower.link:
        link.server.hang_up()
    follower.join(PARTING_S)


def _is_joined(site: Site) -> bool:
    with suppress(KioskError):
        return Doors(site.store.db).joined
    return False


class _Follower(threading.Thread):
    def __init__(self, site: Site, stop: threading.Event) -> None:
        super().__init__(name="sync", daemon=True)
        self._site, self._stopping = site, stop
        self._retry_s = FIRST_RETRY_S
        self.link: Link | None = None

    def run(self) -> None:
        while not self._stopping.is_set():
            try:
                if _is_joined(self._site):
                    self._follow()
            except KioskError as error:
                self._failed(str(error))
            except _StoppedError:
                return
            except Exception as error:
                _log.error("The exchange failed with %s", type(error).__name__)  # its text might hold a record
                self._failed(f"The exchange failed ({type(error).__name__}); run `face-kiosk sync now` to see why.")
            self._stopping.wait(self._retry_s)

    def _failed(self, sentence: str) -> None:
        self._retry_s = min(2 * self._retry_s, LONGEST_RETRY_S)
        if not self._stopping.is_set():
            with suppress(KioskError):
                Doors(self._site.store.db).note_problem(sentence)

    def _unless_stopped(self, _: int) -> None:
        if self._stopping.is_set():
            raise _StoppedError

    def _follow(self) -> None:
        from kiosk.exchange.sync.link import Link  # late: it needs psycopg

        replica, report_due = Replica(self._site.store.db), 0.0
        with closing(link := Link(self._site, self._unless_stopped)):
            self.link = link
            link.server.listen()
            while not self._stopping.is_set() and link.is_current:
                if time.monotonic() >= report_due:
                    link.exchange_and_report()
                    report_due, self._retry_s = time.monotonic() + REPORT_EVERY_S, FIRST_RETRY_S
                elif replica.has_news or link.server.was_notified(LOOK_EVERY_S):
                    link.exchange()
