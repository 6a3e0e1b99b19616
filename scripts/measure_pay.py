"""Times a month's pay for 5,000 people: measure_pay.py FOLDER

The site is made in FOLDER, unless an earlier run has left it there. November is closed, and December is open.
Each figure is the best of three runs, on the clock and in processor time. A command is timed as a whole process.
"""

import os
import random
import subprocess
import sys
import time
from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path

from kiosk.desk.attendance.pay.closing import close_period
from kiosk.desk.attendance.pay.periods import PayPeriod
from kiosk.desk.attendance.pay.rules import use_preset
from kiosk.desk.attendance.punches import record_punch
from kiosk.desk.attendance.schedule.leave import book_leave
from kiosk.desk.attendance.schedule.patterns import give_pattern, save_pattern
from kiosk.desk.attendance.schedule.plans import days_from
from kiosk.desk.site import HOUR_S, Site
from kiosk.lab.bench.timing import this_program
from kiosk.process import prepare_process
from kiosk.store.tables.people import Person
from kiosk.store.tables.punches import Punch
from kiosk.store.uuids import new_uuid

PEOPLE, RUNS = 5000, 3
MONTHS = {"closed": (date(2026, 11, 1), date(2026, 11, 30)), "open": (date(2026, 12, 1), date(2026, 12, 31))}
SICK_DAYS = date(2026, 11, 10), date(2026, 12, 10)
RULES = {"rounding_minutes": "5", "meal_minutes": "30", "night_hours": "22:00-06:00", "holidays": "US"}
COMMANDS = [("export totals", "closed"), ("export adp", "closed")]
COMMANDS += [("export totals", "open"), ("export timesheet", "open"), ("period review", "open")]


def fill(site: Site) -> None:
    """A fifth work at night, a seventh work up to 13 hours a day, and a tenth are sick once a month."""
    chance, first = random.Random(1), MONTHS["closed"][0]
    for name, value in {"timezone": "America/Los_Angeles", "pay_period": "monthly", **RULES}.items():
        site.settings.set(name, value)
    use_preset(site, "california")
    people = [
        Person(new_uuid(), str(1000 + number), f"Person {chance.random():.6f}", department=f"Floor {number % 3}")
        for number in range(PEOPLE)
    ]
    punches, door = [], site.store.db.kiosk
    for day in days_from(first, MONTHS["open"][1]):
        midnight = site.start_of(day)
        for number, person in enumerate(people):
            if day.weekday() < 5 and (number % 10 or day not in SICK_DAYS):
                came = midnight + (9 if number % 5 else 21) * HOUR_S + chance.randint(-600, 600)
                went = came + chance.randint(8 * HOUR_S, (10 if number % 7 else 13) * HOUR_S)
                punches.append(Punch(new_uuid(), person.uuid, came, "in", "face", door, 0.7))
                punches.append(Punch(new_uuid(), person.uuid, went, "out", "face", door, 0.7))
    with site.store.db.write():
        for person in people:
            site.store.people.add(person)
        # In order of time, as a door stores them. In order of people, one person's would be too quick to read.
        for punch in sorted(punches, key=lambda punch: punch.at):
            site.store.db.add(punch)
    give_pattern(site, people, save_pattern(site, "Days", "mon-fri 9:00-17:00").name, first)
    give_pattern(site, people[::5], save_pattern(site, "Nights", "mon-fri 21:00-05:00").name, first)
    for person in people[::10]:
        for day in SICK_DAYS:
            book_leave(site, person, "sick", day, day)
    close_period(site, *MONTHS["closed"], carry_forward=True)
    # A shift that comes late gives December an adjustment to look for.
    record_punch(site, people[0], "in", "manual", at=site.start_of(date(2026, 11, 8)) + 9 * HOUR_S)
    record_punch(site, people[0], "out", "manual", at=site.start_of(date(2026, 11, 8)) + 13 * HOUR_S)


def report(name: str, work: Callable[[], object]) -> None:
    runs = []
    for _ in range(RUNS):
        clock, processor = time.perf_counter(), sum(os.times()[:4])
        work()
        runs.append((time.perf_counter() - clock, sum(os.times()[:4]) - processor))
    print("{}: {:.2f} s, {:.2f} s of processor time".format(name, *map(min, zip(*runs, strict=True))), flush=True)


def main(folder: Path) -> None:
    prepare_process()
    from kiosk.lab.bench.population import bench_site
    from kiosk.ui.pages.pay_run.run import read_run

    os.environ.update(FACE_KIOSK_DATA=str(folder / "data"), FACE_KIOSK_KEYS=str(folder / "keys"))
    site = bench_site(folder / "data")
    if not site.store.people.count():
        fill(site)
    for words, month in COMMANDS:
        output = ["-o", folder / "export.csv"] if words.startswith("export") else []
        command = this_program(*words.split(), "--from", MONTHS[month][0], "--to", MONTHS[month][1], *output)
        report(f"`{words}`, {month}", partial(subprocess.run, command, check=True, capture_output=True))
    report("Counting for the Pay run page, open", partial(read_run, site, PayPeriod(*MONTHS["open"]), ""))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
