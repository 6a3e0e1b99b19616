"""From the URL that an admin types to safe settings for a connection. No message repeats the URL: it has a password."""

import ipaddress
import os
from typing import Any

from kiosk.errors import KioskError

try:
    import psycopg
    from psycopg.conninfo import conninfo_to_dict
except ImportError as error:
    raise KioskError("Several doors need face-kiosk[sync]; run `pip install -e '.[sync]'` in its folder.") from error

_ENCRYPTED = ("require", "verify-ca", "verify-full")
# A pulled cable must be noticed in seconds, not in the system's two hours.
_DEFAULTS = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 25_000,
    "application_name": "face-kiosk",
}


def connection_settings(url: str) -> dict[str, Any]:
    try:
        given = conninfo_to_dict(url.strip()) if url.strip() else None
    except (psycopg.Error, UnicodeError):
        given = None
    if not given:
        raise KioskError("That is not a PostgreSQL URL; write it like postgresql://user:password@server/database.")
    if not _is_local(given) and given.setdefault("sslmode", _default_tls()) not in _ENCRYPTED:
        raise KioskError("A server on another machine needs TLS; use sslmode=verify-full or sslmode=require.")
    return _DEFAULTS | given


def _default_tls() -> str:
    return mode if (mode := os.environ.get("PGSSLMODE", "")) in _ENCRYPTED else "require"


def _is_local(given: dict[str, Any]) -> bool:
    """libpq takes what the URL leaves out from the environment, or from a service file that may name any host."""
    host, address, service = (given.get(n) or os.environ.get(f"PG{n.upper()}") for n in ("host", "hostaddr", "service"))
    return not service and all(map(_is_this_machine, f"{host or ''},{address or ''}".split(",")))


def _is_this_machine(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host in ("", "localhost") or host.startswith("/")
