"""Reads and changes a site's settings."""

import os
from collections.abc import Callable
from pathlib import Path
from zoneinfo import ZoneInfo, available_timezones

from kiosk.catalogue import ModelSpec, find_model
from kiosk.desk.settings import SETTINGS, Setting
from kiosk.errors import KioskError
from kiosk.store.store import Store


def zone_named(name: str) -> ZoneInfo:
    known = {zone.lower(): zone for zone in available_timezones()}
    if (found := known.get(name.strip().lower().replace(" ", "_"))) is None:
        raise KioskError(f"{name!r} is not a time zone; use a name such as Europe/Paris or America/Chicago.")
    return ZoneInfo(found)


def declared(name: str) -> Setting:
    if name not in SETTINGS:
        raise KioskError(f"There is no setting called {name!r}; `face-kiosk settings` lists them.")
    return SETTINGS[name]


class Preferences:
    def __init__(
        self, store: Store, catalogue: Callable[[], dict[str, ModelSpec]], audit: Callable[[str, None, str], None]
    ) -> None:
        self._store, self._catalogue, self._audit = store, catalogue, audit

    def __getitem__(self, name: str) -> str:
        setting = declared(name)
        stored = self._store.settings.get(setting.scope, self._key(setting))
        if stored is None and name == "timezone":
            import tzlocal  # late: needed only until the zone is confirmed

            return tzlocal.get_localzone_name() or "UTC"
        return setting.default if stored is None else stored

    def number(self, name: str) -> float:
        return float(self[name])

    def is_on(self, name: str) -> bool:
        return self[name] == "on"

    def is_changed(self, name: str) -> bool:
        setting = declared(name)
        return self._store.settings.has(setting.scope, self._key(setting))

    def for_model(self, name: str, model: str, metric: str) -> str:
        return self._store.settings.get("site", f"{name}.{model}.{metric}") or SETTINGS[name].default

    def set(self, name: str, typed: str | None) -> None:
        """None goes back to the recommended value."""
        setting = declared(name)
        value = None if typed is None else self._fitted(name, setting.parse(typed))
        if value == setting.default:
            value = None
        with self._store.db.write():
            self._store.settings.set(setting.scope, self._key(setting), value, secret=setting.secret != "no")
            self._audit("setting", None, f"{name} = {setting.shown(value or setting.default)}")

    def _key(self, setting: Setting) -> str:
        return f"{setting.name}.{self['model']}.{self['metric']}" if setting.per_model else setting.name

    def _fitted(self, name: str, value: str) -> str:
        """The checks that depend on the machine or on other settings."""
        match name:
            case "timezone":
                return zone_named(value).key
            case "model":
                self._require_model(value, "embedder", self["metric"])
            case "metric":
                self._require_model(self["model"], "embedder", value)
            case "detector":
                self._require_model(value, "detector", None)
            case "camera" if value and os.path.exists(value):  # noqa: PTH110 (Path raises on a long URL)
                return str(Path(value).absolute())
            case "webhook_url" if value:
                if not value.startswith(("https://", "http://")):
                    raise KioskError("The webhook's URL must begin with https:// or http://.")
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
        model = find_model(self._catalogue(), name, kind)
        if metric and metric not in model.thresholds:
            raise KioskError(f"{name} has no thresholds for {metric} yet; calibrate it with `face-kiosk evaluate`.")
        model.read()
