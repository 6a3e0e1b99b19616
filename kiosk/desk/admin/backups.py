"""Backups, restores and the health check, as users ask for them."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from kiosk.desk.admin.damage import describe_damage, raise_damage_alert
from kiosk.desk.operations import operation
from kiosk.desk.settings.values import WEBHOOK
from kiosk.desk.site import DAY_S, Site
from kiosk.encryption import require_long_enough
from kiosk.errors import DamagedError, KioskError, StorageError
from kiosk.files import delete_unfinished
from kiosk.store.backup import health, restoring
from kiosk.store.backup.backup_file import is_snapshot, write_backup
from kiosk.store.backup.snapshots import (
    INCOMPLETE,
    checked_copy,
    copies_lock,
    has_daily_snapshot,
    keep_as_daily_snapshot,
    keep_newest,
    take_snapshot,
)
from kiosk.store.privacy.erasure_cleanup import finish_erasures
from kiosk.store.privacy.erasure_lists import backup_prefix, list_beside_backups
from kiosk.store.privacy.old_credentials import seal_old_credentials
from kiosk.store.privacy.sealing import Damage, find_damage, start_new_key

RECENT_S = 7 * DAY_S


@contextmanager
def _copy_of(site: Site) -> Iterator[tuple[Path, list[Damage]]]:
    """A checked copy of the data. Any damage in it raises an alert."""
    try:
        with copies_lock(site.store.db), checked_copy(site.store.db) as (copy, damage):
            if damage:
                raise_damage_alert(site)
            yield copy, damage
    except DamagedError:
        raise_damage_alert(site)
        raise


@operation("admin")
def back_up(site: Site, path: Path, passphrase: str) -> list[str]:
    """Returns what the admin must be told about the file."""
    if site.folder is None:
        raise KioskError("The demo keeps nothing, so it cannot be backed up.")
    require_long_enough(passphrase)
    notes = []
    with _copy_of(site) as (copy, damage):
        if damage:
            notes.append(f"The backup restores all but what is already damaged: {describe_damage(site, damage)}.")
            if path.exists() and not (earlier := path.with_stem(f"{path.stem}-before-damage")).exists():
                path.replace(earlier)
                notes.append(f"The earlier file is kept as {earlier}.")
        write_backup(copy, site.store.db.vault.key, path, passphrase)
    try:
        _note_backup(site)
    except StorageError:
        notes.append("The backup is good, but could not be entered in the audit log; check the data folder's disk.")
    return notes


def _note_backup(site: Site) -> None:
    with site.store.db.write():
        site.store.db.set_meta("backup_at", site.clock())
        site.audit("backup")


def needs_passphrase(source: Path) -> bool:
    return not is_snapshot(source)


@operation("admin")
def restore_over(site: Site, source: Path, passphrase: str) -> list[str]:
    """Replaces the data of an open site."""
    if site.folder is None:
        raise KioskError("The demo keeps nothing, so nothing can be restored into it.")
    return restore(source, site.folder, passphrase, replace=True, operator=site.operator)


def restore(source: Path, folder: Path, passphrase: str, *, replace: bool, operator: str = "command line") -> list[str]:
    """For the command, since a damaged or empty folder cannot be opened as a site. Returns what the admin must know."""
    result, notes = restoring.restore(source, folder, passphrase, replace=replace), []
    with closing(Site(folder).acting_as(operator, "admin")) as site:
        site.audit("restore")
        if result.key_was_lost:
            notes.append(
                "Its key is not on this computer, so everything is back except faces, PINs, cards and passwords."
            )
        if result.lost:
            notes.append(f"Everything is back except what was damaged: {describe_damage(site, result.lost)}.")
    if not result.knows_later_erasures:
        notes.append(
            f"There is no list of erasures beside {source.name}, so anyone who was erased after it was made is back. "
            "Erase them again, or put the .erased file from the old daily backup folder beside it and restore again."
        )
    return notes


@operation("admin")
def has_recent_backup(site: Site) -> bool:
    return abs(site.clock() - (site.store.db.meta("backup_at") or 0)) < RECENT_S


@operation("admin")
def keep_daily_copies(site: Site) -> None:
    """Today's snapshot and, where a folder is set, today's backup, unless they exist."""
    site = site.acting_as("daily backup", "admin")
    if site.folder is None:
        return
    try:
        if not has_daily_snapshot(site.store.db):
            with _copy_of(site) as (copy, damage):
                keep_as_daily_snapshot(site.store.db, copy, damage)
    finally:  # the backup matters most on the day when the snapshot fails
        if folder := site.settings["backup_folder"]:
            _keep_daily_backup(site, Path(folder))


def _keep_daily_backup(site: Site, folder: Path) -> None:
    """Backups that lack something have names and a rotation of their own, so they never push out a sound one."""
    if not folder.is_dir():
        raise KioskError(f"The folder {folder} is missing; plug in its disk, or choose another under Admin > Data.")
    database = site.store.db
    prefix = backup_prefix(database)
    with copies_lock(database):
        delete_unfinished(folder, f"{prefix}-*")
        list_beside_backups(database)
    if not site.settings.is_changed("backup_passphrase"):  # a lost key or a restore can take it
        raise KioskError("The daily backup has no passphrase; set it under Admin > Data.")
    if any(folder.glob(f"{prefix}-{site.today()}*.backup")):
        return
    with _copy_of(site) as (copy, damage):
        ending = f"-{INCOMPLETE}.backup" if damage else ".backup"
        path = folder / f"{prefix}-{site.today()}{ending}"
        write_backup(copy, database.vault.key, path, site.settings["backup_passphrase"])
        keep_newest(sorted(folder.glob(f"{prefix}-????-??-??{ending}")), path)
        oldest_sound = min(folder.glob(f"{prefix}-????-??-??.backup"), default=path)
        for incomplete in folder.glob(f"{prefix}-*-{INCOMPLETE}.backup"):
            if not damage and incomplete < oldest_sound:
                incomplete.unlink()
    _note_backup(site)


@operation("admin")
def check(site: Site) -> None:
    """Raises unless the database, the key and the chosen models are all whole."""
    database = site.store.db
    if faults := health.faults(database):
        raise_damage_alert(site)
        raise KioskError(f"The data is damaged ({'; '.join(faults)}); restore a backup or snapshot.")
    if damage := health.mend(database, find_damage(database, database.vault)):
        raise_damage_alert(site)
        raise KioskError(
            f"Some of the data is damaged: {describe_damage(site, damage)}. The rest is sound, so replace just that; "
            "or make a backup and restore it, which leaves the damage out."
        )
    seal_old_credentials(database)
    finish_erasures(database)
    catalogue = site.catalogue()
    for name in (site.settings["detector"], site.settings["model"]):
        if name not in catalogue:
            raise KioskError(f"The model {name} is not installed; choose another with `face-kiosk settings`.")
        catalogue[name].read()


@operation("admin")
def give_up_lost_key(site: Site) -> None:
    if site.store.db.has_key:
        raise KioskError("The key is not lost, so nothing was changed.")
    take_snapshot(site.store.db, "replaced")  # in case the key turns up after all
    with site.store.db.write():
        start_new_key(site.store.db)
        site.store.events.unsubscribe(WEBHOOK)  # its URL was sealed under the lost key
        site.audit("new key")


@operation("admin")
def last_backup_at(site: Site) -> float | None:
    return site.store.db.meta("backup_at") or None
