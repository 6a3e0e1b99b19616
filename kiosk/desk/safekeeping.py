"""Backups, restores and the health check, as users ask for them."""

from pathlib import Path

from kiosk.desk.site import DAY_S, Site
from kiosk.errors import KioskError
from kiosk.store import backup, health
from kiosk.store.rekeying import start_new_key
from kiosk.store.snapshots import KEPT, take_snapshot
from kiosk.store.traces import finish_erasures
from kiosk.store.vault import LostKeyError

RECENT_S = 7 * DAY_S


def back_up(site: Site, path: Path, passphrase: str) -> None:
    site.require("admin")
    backup.write_backup(site.store.db, path, passphrase)
    with site.store.db.write():
        site.store.db.set_meta("backup_at", site.clock())
        site.audit("backup")


def restore(source: Path, folder: Path, passphrase: str, *, replace: bool, operator: str = "command line") -> None:
    backup.restore(source, folder, passphrase, replace=replace)
    restored = Site(folder)
    restored.acting_as(operator, "admin").audit("restore")
    restored.store.db.close()


def has_recent_backup(site: Site) -> bool:
    return site.folder is None or abs(site.clock() - (site.store.db.meta("backup_at") or 0)) < RECENT_S


def keep_daily_copies(site: Site) -> None:
    """Today's snapshot and, where a folder is set, today's backup, unless they exist."""
    take_snapshot(site.store.db, "daily")
    if not (folder := site.settings["backup_folder"]):
        return
    prefix = f"face-kiosk-{site.store.db.kiosk[-8:]}"  # several doors may share the folder
    if not (path := Path(folder) / f"{prefix}-{site.today()}.backup").exists():
        back_up(site.acting_as("daily backup", "admin"), path, site.settings["backup_passphrase"])
        for old in sorted(set(Path(folder).glob(f"{prefix}-*.backup")) - {path})[: 1 - KEPT]:
            old.unlink()


def check(site: Site) -> None:
    """Raises unless the database, the key and the chosen models are all whole."""
    if faults := health.faults(site.store.db):
        raise KioskError(f"The data is damaged ({'; '.join(faults)}); restore a backup or snapshot.")
    finish_erasures(site.store.db)
    catalogue = site.catalogue()
    for name in (site.settings["detector"], site.settings["model"]):
        if name not in catalogue:
            raise KioskError(f"The model {name} is not installed; choose another with `face-kiosk settings`.")
        catalogue[name].read()


def give_up_lost_key(site: Site) -> None:
    try:
        _ = site.store.db.vault
    except LostKeyError:
        take_snapshot(site.store.db, "replaced")  # should the key turn up after all
        with site.store.db.write():
            start_new_key(site.store.db)
            site.audit("new key")
    else:
        raise KioskError("The key is not lost, so nothing was changed.")
