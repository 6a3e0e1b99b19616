"""Joining a site, exchanging once, retiring a door and leaving, as users ask for them."""

import hmac
import os
from collections.abc import Callable
from contextlib import closing

from kiosk.desk.doors import door_code
from kiosk.desk.site import Site
from kiosk.errors import KioskError
from kiosk.exchange.sync.link import Link
from kiosk.exchange.sync.server import Server
from kiosk.store.backup import SALT_BYTES, SHORTEST_PASSPHRASE, passphrase_vault
from kiosk.store.doors import Doors, Membership, Position
from kiosk.store.records import Door
from kiosk.store.replica import Replica


def join(site: Site, url: str, passphrase: str) -> bool:
    """Returns whether this kiosk founded the site. The records follow at the next exchange."""
    site.require("admin")
    database = site.store.db
    if site.folder is None:
        raise KioskError("The demo keeps nothing, so it cannot join a site.")
    if len(passphrase) < SHORTEST_PASSPHRASE:
        raise KioskError(f"The passphrase is too short; use at least {SHORTEST_PASSPHRASE} characters.")
    with closing(Server(url)) as server:
        own_salt = os.urandom(SALT_BYTES)
        salt, proof = server.found(own_salt, lambda: _proof(passphrase_vault(passphrase, own_salt).key))
        founded, key = salt == own_salt, passphrase_vault(passphrase, salt).key
        if not hmac.compare_digest(proof, _proof(key)):
            raise KioskError("That is not this site's passphrase; use the one that its first kiosk was given.")
        server.set_retired(database.kiosk, retired=False)
    doors, replica = Doors(database), Replica(database)
    with database.write():
        if (was := doors.position) is None or was.site != salt.hex():
            doors.leave()
            if not founded:
                replica.yield_settings(site.zone.key)
        if not site.settings.is_changed("timezone"):  # or each door would follow its own computer's zone
            site.settings.set("timezone", site.zone.key)
        doors.enter(Membership(url, key))
        doors.move_to(Position(salt.hex(), database.kiosk))
        replica.offer_everything()
        site.audit("found site" if founded else "join site")
    return founded


def _proof(key: bytes) -> bytes:
    return hmac.digest(key, b"proof", "sha256")


def sync_now(site: Site, progress: Callable[[int], object] = int) -> tuple[int, int]:
    """Returns how many records were sent and received."""
    try:
        with closing(Link(site, progress)) as link:
            link.exchange_and_report()
            return link.sent, link.received
    except KioskError as error:
        Doors(site.store.db).note_problem(str(error))
        raise


def retire(site: Site, door: Door) -> None:
    """The site stops waiting for this door, and the door stops exchanging. What it has sent stays."""
    site.require("admin")
    if door.uuid == site.store.db.kiosk:
        raise KioskError("That is this kiosk; leave the site instead.")
    with closing(Link(site)) as link:
        link.server.set_retired(door.uuid, retired=True)
        site.audit("retire door", None, door_code(door.uuid))
        link.exchange_and_report()


def leave(site: Site, *, force: bool = False) -> None:
    """Sends what is left and goes on alone, with all that it holds. With `force` it leaves even if that fails."""
    site.require("admin")
    database = site.store.db
    if not Doors(database).joined:
        raise KioskError("This kiosk has not joined a site, so there is nothing to leave.")
    try:
        with closing(Link(site)) as link:
            link.exchange_and_report()
            link.server.set_retired(database.kiosk, retired=True)
    except KioskError:
        if not force:
            raise
    with database.write():
        Doors(database).leave()
        site.audit("leave site")
