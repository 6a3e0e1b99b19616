import pytest

from kiosk.desk.admin.departments import move_to_department, rename_department
from kiosk.desk.attendance.pay.hours import Hours, in_decimals
from kiosk.desk.attendance.pay.rules import use_preset
from kiosk.desk.attendance.schedule.holidays import public_holidays, set_holiday
from kiosk.desk.attendance.timesheets import timesheets
from kiosk.desk.people.records import add_person, draft_person, edit_person
from kiosk.errors import KioskError
from tests.desk.pay.conftest import in_hours, march

# Hours on each day from Monday, and the regular, overtime and double hours that they give.
EXAMPLES = [
    ("california", (10, 8, 13, 8, 8), (40, 6, 1)),
    ("california", (9,) * 6, (40, 14, 0)),  # study.com, “California's Overtime Pay Regulations”
    ("california", (8, 4, 8, 12, 8), (36, 4, 0)),  # 7io.co, “How to calculate overtime in California”, example 1
    ("california", (8,) * 7, (40, 16, 0)),  # the same, example 2
    ("california", (10,) * 4, (32, 8, 0)),  # terms.law, “California Overtime Calculator”
    ("us-federal", (10,) * 4, (40, 0, 0)),  # the same
    ("california", (4, 4, 4, 4, 4, 4, 10), (24, 8, 2)),
    ("california", (4, 4, 4, 0, 4, 4, 10), (28, 2, 0)),
    ("california", (0, 0, 0, 4, 4, 4, 4, 4, 4, 4), (28, 0, 0)),  # seven days in a row, but in two weeks
    ("california", (8, 8, 8, 8, 8, 13), (40, 12, 1)),
    ("us-federal", (13, 13, 13, 13), (40, 12, 0)),
    ("us-federal", (6, 6, 6, 6, 6, 0, 0, 10, 10, 10, 10, 10), (70, 10, 0)),  # weeks are never averaged
    ("none", (13,) * 7, (91, 0, 0)),
]


@pytest.mark.parametrize(("preset", "days", "expected"), EXAMPLES)
def test_worked_examples(site, work, sheet, preset, days, expected):
    use_preset(site, preset)
    for day, hours in enumerate(days, 1):
        if hours:
            work(day, "06:00", f"{6 + hours:02}:00")
    assert in_hours(sheet(1, 14).hours) == expected
    for cut in (2, 5):  # a period may end in the middle of a week
        parts = [in_hours(part.hours) for part in (sheet(1, cut), sheet(cut + 1, 14)) if part]
        assert tuple(map(sum, zip(*parts, strict=True))) == expected


def test_night_hours_are_the_clocked_ones_and_follow_the_clock_change(site, work, sheet):
    site.settings.set("night_hours", "10 pm - 6 am")
    site.settings.set("meal_minutes", "30")
    work(1, "20:00", "02:00", "02:30", "07:00")
    work(3, "05:00", "13:00")
    work(5, "22:00", "06:00")
    work(8, "09:00", "17:00")
    work(27, "21:00", "07:00")
    assert [in_hours(day.hours, "paid", "night") for day in sheet(1, 31).days] == [
        (10.5, 7.5),
        (7.5, 1),
        (7.5, 7.5),
        (7.5, 0),
        (8.5, 7),
    ]


@pytest.mark.parametrize(
    ("holiday_work", "into", "out_of"),
    [("regular", (8, 4, 0), (8, 4, 0)), ("overtime", (5, 7, 0), (3, 9, 0)), ("double", (5, 0, 7), (3, 4, 5))],
)
def test_a_holiday_hour_is_raised_once(site, work, sheet, holiday_work, into, out_of):
    use_preset(site, "california")
    site.settings.set("holiday_work", holiday_work)
    set_holiday(site, march(3), "Founders' day")
    work(2, "19:00", "07:00")
    work(3, "19:00", "07:00")
    assert [in_hours(day.hours) for day in sheet(1, 7).days] == [into, out_of]
    assert [in_hours(day.hours, "holiday") for day in sheet(1, 7).days] == [(7,), (5,)]


def test_holidays_come_by_region_and_can_be_edited(site, ada):
    site.settings.set("holidays", "de by")
    assert site.settings["holidays"] == "DE-BY"
    assert public_holidays(site, 2027)[march(29)] == "Easter Monday"
    epiphany = march(1).replace(month=1, day=6)
    assert epiphany in public_holidays(site, 2027)
    set_holiday(site, epiphany, "")
    assert epiphany not in public_holidays(site, 2027)
    for typed in ("Bavaria", "DE-XX"):
        with pytest.raises(KioskError, match=r"two letters|no region"):
            site.settings.set("holidays", typed)


def test_a_rule_applies_from_its_day_and_to_its_department(site, ada, work, sheet, clock):
    bo = add_person(site, draft_person("8", "Bo")._replace(department="Shop"))
    for day in (1, 8, 15, 22):
        for who in (ada, bo):
            work(day, "09:00", "17:00", who=who)

    def paid(who):
        return [day.hours.paid / 3600 for day in sheet(1, 28, who).days]

    site.settings.set_rule("meal_minutes", "30", march(8))
    site.settings.set_rule("meal_minutes", "60", march(15), "Shop")
    site.settings.set_rule("meal_minutes", None, march(22), "Shop")
    assert (paid(ada), paid(bo)) == ([8, 7.5, 7.5, 7.5], [8, 7.5, 7, 7.5])

    edit_person(site, bo, bo._replace(department="Office"))  # today, in June
    move_to_department(site, [ada], "shop", march(10))
    rename_department(site, "SHOP", "Store")
    assert paid(ada) == paid(bo) == [8, 7.5, 7, 7.5]
    assert [found.person.name for found in timesheets(site, march(1), march(7), department="store")] == ["Bo"]
    assert len(timesheets(site, march(1), march(28), department="Store")) == 2
    with pytest.raises(KioskError, match="no department called 'Stor'"):
        timesheets(site, march(1), march(28), department="Stor")

    site.settings.set_rule("meal_minutes", "45", march(200))
    site.settings.set("meal_minutes", "15")
    assert paid(ada) == [7.75, 7.75, 7, 7.75]
    clock.set(f"{march(200)} 12:00")
    assert site.settings["meal_minutes"] == "45"


def test_decimal_hours_add_up_as_they_are_printed():
    hours = in_decimals(Hours(worked=3601 + 1 + 1, overtime=1, double_time=1))
    assert (hours.paid, hours.regular, hours.overtime, hours.double_time) == (1.0008, 1.0002, 0.0003, 0.0003)
