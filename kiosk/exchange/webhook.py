"""Sends queued events to the site's webhook, signed. Never on the door's thread."""

import base64
import hmac
import json
import urllib.request
from http.client import HTTPException

from kiosk.desk.site import HOUR_S, Site
from kiosk.desk.visits import host_name
from kiosk.store.logs import Event
from kiosk.store.records import Alert, Correction, Punch, Visit

TIMEOUT_S = 5


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """A redirect would turn the POST into a GET, whose success would count as delivery."""

    def redirect_request(self, *_: object, **__: object) -> None:
        return None


def _about(site: Site, event: Event) -> tuple[str | None, float, dict[str, object]] | None:
    """Whom it concerns, when it happened, and its details; None if the record is gone."""
    get = site.store.db.get
    if event.event == "punch" and (punch := get(Punch, event.record)):
        return punch.person, punch.at, {"punch": punch.uuid, "direction": punch.direction, "method": punch.method}
    if event.event == "void" and (correction := get(Correction, event.record)):
        return correction.person, correction.at, {"punch": correction.voided}
    if event.event == "alert" and (alert := get(Alert, event.record)):
        return alert.person, alert.at, {"kind": alert.kind}
    if visit := get(Visit, event.record):
        at = visit.out_at if event.event == "departure" and visit.out_at else visit.in_at
        return visit.person, at, {"host": host_name(site, visit), "purpose": visit.purpose}
    return None


def _message(site: Site, event: Event) -> bytes | None:
    if (about := _about(site, event)) is None:
        return None
    uuid, at, details = about
    person = site.store.people.get(uuid) if uuid else None
    if person and person.erased:
        return None
    who = person and {"id": person.id, "name": person.name, "company": person.company}
    common = {
        "event": event.event,
        "time": site.local(at).isoformat(timespec="seconds"),
        "door": site.settings["door_name"],
    }
    return json.dumps({**common, "person": who, **details}).encode()


def deliver_next(site: Site) -> bool:
    """Whether an event was dealt with. One that fails stays queued, and waits longer each time."""
    outbox, settings = site.store.outbox, site.settings
    if not settings.is_changed("webhook_url") or (event := outbox.claim(site.clock(), HOUR_S)) is None:
        return False
    if body := _message(site, event):
        sent_at = str(int(site.clock()))
        digest = hmac.digest(settings["webhook_secret"].encode(), f"{event.uuid}.{sent_at}.".encode() + body, "sha256")
        headers = {
            "content-type": "application/json",
            "webhook-id": event.uuid,
            "webhook-timestamp": sent_at,
            "webhook-signature": f"v1,{base64.b64encode(digest).decode()}",
        }
        try:
            request = urllib.request.Request(settings["webhook_url"], body, headers)
            urllib.request.build_opener(_NoRedirects).open(request, timeout=TIMEOUT_S).close()
        except (OSError, HTTPException, ValueError):
            return False
    outbox.remove(event)
    return True
