"""Reads and changes a site's settings."""

import os
import re
import threading
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from kiosk.catalogue import find_model
from kiosk.desk.notifications.services import check_mail_server, parse_addresses
from kiosk.desk.operations import operation
from kiosk.desk.settings.declarations import SETTINGS
from kiosk.desk.settings.pay_rules import (
    ALWAYS,
    first_open_day,
    holiday_region,
    require_open,
    rule_book,
    rule_scope,
    standing_rules,
)
from kiosk.desk.settings.setting import Setting
from kiosk.desk.times import range_in_words, time_range
from kiosk.errors import DamagedValueError, KioskError, LostKeyError
from kiosk.store.queries.settings import Scope
from kiosk.store.tables.payroll import PayRule
from kiosk.store.uuids import new_uuid

if TYPE_CHECKING:
    from kiosk.desk.site import Site

WEBHOOK = "webhook"  # its name among the consumers of events
# Set for a secret from format 1, where one that began with whsec_ also signed as its own text.
SECRET_IS_TEXT = "webhook_secret_is_text"


def zone_named(name: str) -> ZoneInfo:
    known = {zone.lower(): zone for zone in available_timezones()}
    if (found := known.get(name.strip().lower().replace(" ", "_"))) is None:
        raise KioskError(f"{name!r} is not a time zone; use a name such as Europe/Paris or America/Chicago.")
    return ZoneInfo(found)


def declared(name: str) -> Setting:
    if name not in SETTINGS:
        raise KioskError(f"There is no setting called {name!r}; `face-kiosk settings` lists them.")
    return SETTINGS[name]


class RememberedSettings(NamedTuple):
    """The stored settings in memory, for one thread that must not wait for the disk."""

    reader: threading.Thread
    values: dict[tuple[str, str], str | KioskError]  # by scope and key; an error for a secret that does not open


class Settings:
    def __init__(self, site: "Site", remembered: RememberedSettings | None) -> None:
        self._site, self._remembered = site, remembered

    def remember(self) -> None:
        if self._remembered is None:
            return
        stored, values = self._site.store.settings, dict[tuple[str, str], str | KioskError]()
        for (scope, key), value in stored.all().items():
            try:
                values[scope, key] = value if isinstance(value, str) else stored.get(scope, key) or ""
            except KioskError as error:
                values[scope, key] = error
        self._remembered.values.update(values)
        for gone in self._remembered.values.keys() - values.keys():
            self._remembered.values.pop(gone, None)

    def _stored(self, scope: Scope, key: str) -> str | None:
        if self._remembered is None or threading.current_thread() is not self._remembered.reader:
            return self._site.store.settings.get(scope, key)
        if isinstance(value := self._remembered.values.get((scope, key)), KioskError):
            raise type(value)(str(value))
        return value

    def __getitem__(self, name: str) -> str:
        """A pay rule's value is the site's, today."""
        setting = declared(name)
        if setting.is_pay_rule:
            return rule_book(self._site).value(name, self._site.today())
        stored = self._stored(setting.scope, self._key(setting))
        if stored is None and name == "timezone":
            import tzlocal  # imported late: it is needed only until the zone is confirmed

            return tzlocal.get_localzone_name() or "UTC"
        return setting.default if stored is None else stored

    def number(self, name: str) -> float:
        return float(self[name])

    def is_on(self, name: str) -> bool:
        return self[name] == "on"

    def is_changed(self, name: str) -> bool:
        setting = declared(name)
        try:
            return self._stored(setting.scope, self._key(setting)) is not None
        except (LostKeyError, DamagedValueError):
            return True

    def for_model(self, name: str, model: str, metric: str) -> str:
        return self._stored("site", f"{name}.{model}.{metric}") or SETTINGS[name].default

    @operation("admin")
    def set(self, name: str, typed: str | None) -> None:
        """None goes back to the recommended value."""
        setting = declared(name)
        if setting.is_pay_rule:
            return self.set_rule(name, typed)
        value = None if typed is None else self._fitted(name, setting.parse(typed))
        if name == "backup_passphrase" and not value and self.is_changed("backup_folder"):
            raise KioskError("The daily backup needs its passphrase; clear backup_folder first.")
        if name == "webhook_secret" and not value and self.is_changed("webhook_url"):
            raise KioskError("The webhook needs its secret; clear webhook_url first.")
        return self._store(setting, None if value == setting.default else value)

    @operation("admin")
    def set_rule(self, name: str, typed: str | None, first_day: date | None = None, department: str = "") -> None:
        """From `first_day` until the rule's next change. Without one, for all days up to today that are not closed.

        None goes back to the recommended value, or makes a department follow the site again.
        """
        site, setting = self._site, declared(name)
        if not setting.is_pay_rule:
            raise KioskError(f"{name} is not a pay rule, so it has no dates or departments.")
        if department and name == "week_start":
            raise KioskError("The week starts on one day for the whole site; leave out the department.")
        default = None if department else setting.default
        value = default if typed is None else self._fitted(name, setting.parse(typed))
        with site.store.db.write():
            since = first_day or first_open_day(site)
            require_open(site, since)
            old = rule_book(site).value(name, first_day or max(since, site.today()), department)
            replaced = str(since), str(first_day or max(since, site.today()))
            for rule in standing_rules(site):
                if (rule.name, rule.department) == (name, department) and replaced[0] <= rule.first_day <= replaced[1]:
                    site.store.db.update(rule, withdrawn=True)
            rule = PayRule(new_uuid(), name, department, str(since), value)
            if since == ALWAYS and not department:
                site.store.settings.set("site", name, None if value == default else value)
            else:
                site.store.db.add(rule)
                name = f"{name} {rule_scope(rule)}"
            site.audit("setting", None, name, old=old, new="as the site" if value is None else value)

    @operation("kiosk", "payroll", "manager")
    def pin_timezone(self) -> None:
        """Stores the computer's zone if none is set. Otherwise a later change of that zone would move past days."""
        if not self.is_changed("timezone"):
            self._store(SETTINGS["timezone"], self["timezone"])

    def _store(self, setting: Setting, value: str | None) -> None:
        store, new = self._site.store, setting.shown(value or setting.default)
        with store.db.write():
            try:
                old = setting.shown(self._stored(setting.scope, self._key(setting)) or setting.default)
            except (LostKeyError, DamagedValueError):
                old = "(unreadable)"
            store.settings.set(setting.scope, self._key(setting), value, secret=setting.secret != "no")
            if setting.name == "webhook_url":
                (store.events.subscribe if value else store.events.unsubscribe)(WEBHOOK)
            if setting.name == "webhook_secret":
                store.db.set_meta(SECRET_IS_TEXT, None)
            if setting.group == "notifications":
                store.messages.hurry()  # the change may be what they were waiting for
            self._site.audit("setting", None, setting.name, old=old, new=new)
        self.remember()

    def _key(self, setting: Setting) -> str:
        return f"{setting.name}.{self['model']}.{self['metric']}" if setting.per_model else setting.name

    def _fitted(self, name: str, value: str) -> str:
        """The checks that depend on the machine or on other settings."""
        match name:
            case "timezone":
                return zone_named(value).key
            case "night_hours" if value:
                return range_in_words(*time_range(value))
            case "holidays" if value:
                return holiday_region(value)
            case "fortnight_start" if value:
                try:
                    return str(date.fromisoformat(value))
                except ValueError as error:
                    raise KioskError(f"{value!r} is not a date; write it like 2027-01-04.") from error
            case "locale" if value:
                if not (parts := re.fullmatch(r"([A-Za-z]{2,3})[-_]([A-Za-z]{2})(\..*)?", value)):
                    raise KioskError(f"{value!r} is not a language and a country; write it like en_US or de_DE.")
                return f"{parts[1].lower()}_{parts[2].upper()}"
            case "model":
                self._require_model(value, "embedder", self["metric"])
            case "metric":
                self._require_model(self["model"], "embedder", value)
            case "detector":
                self._require_model(value, "detector", None)
            case "camera" if value and os.path.exists(value):  # noqa: PTH110 (Path raises on a long URL)
                return str(Path(value).absolute())
            case "mail_server" if value:
                check_mail_server(value)
            case "notify_reception" | "notify_security" | "notify_admin":
                return " ".join(parse_addresses(value))
            case "webhook_url" if value:
                if not value.startswith(("https://", "http://")):
                    raise KioskError("The webhook's URL must begin with https:// or http://.")
                if "…" in value:
                    raise KioskError("The webhook's URL is shown only in part; type it again in full.")
                self._require_set("webhook_secret")
            case "backup_folder" if value:
                if not Path(value).is_dir():
                    raise KioskError(f"{value} is not a folder; create it or plug in its disk.")
                self._require_set("backup_passphrase")
                return str(Path(value).absolute())
            case "backup_passphrase" | "webhook_secret" if 0 < len(value) < 8:
                raise KioskError(f"{name} is too short; use at least 8 characters.")
        return value

    def _require_set(self, name: str) -> None:
        if not self.is_changed(name):
            raise KioskError(f"{SETTINGS[name].label} ({name}) is empty; set it first.")

    def _require_model(self, name: str, kind: str, metric: str | None) -> None:
        model = find_model(self._site.catalogue(), name, kind)
        if metric:
            model.limits(metric)
        model.read()
