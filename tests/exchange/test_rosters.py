import pytest
import xlsxwriter

from kiosk.errors import KioskError
from kiosk.exchange.rosters import import_roster, plan_roster

PEOPLE = {"007": "José Peña", "10": "Zoë O’Neil"}
CLEAN = "id,name\n007,José Peña\n10,Zoë O’Neil\n"
SAVED = {
    "clean": CLEAN.encode(),
    "semicolons": CLEAN.replace(",", ";").encode(),
    "tabs in UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "BOM and CRLF": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "a title and blank rows": ("Staff, March\n\n" + CLEAN.replace("\n", "\n,\n")).encode(),
    "other headings": CLEAN.replace("id,name", "EMPLOYEE No., Full Name ").encode(),
    "names apart": "Surname,First name,Staff ID\nPeña,José,007\nO’Neil,Zoë,10\n".encode(),
    "a row counter too": "No.,Employee ID,Name\n1,007,José Peña\n2,10,Zoë O’Neil\n".encode(),
}


@pytest.fixture
def load(site, tmp_path):
    def load(content, name="roster.csv"):
        if content is not None:
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return import_roster(site, plan_roster(site, tmp_path / name))

    return load


def everyone(site):
    return {person.id: person.name for person, _ in site.store.people.search()}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_files_as_people_save_them(content, site, load):
    load(content)
    assert everyone(site) == PEOPLE


def test_a_workbook_gives_the_ids_that_excel_shows(site, load, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "roster.xlsx") as book:
        book.add_worksheet("Notes").write(0, 0, "Read me")
        sheet = book.add_worksheet()
        for number, cells in enumerate((["Staff"], [], ["ID", "Name"], ["", "José Peña"], [10, "Zoë O’Neil"])):
            sheet.write_row(number, 1, cells)
        sheet.write(3, 1, 7, book.add_format({"num_format": "000"}))
    load(None, "roster.xlsx")
    assert everyone(site) == PEOPLE


def test_importing_again_updates_and_absence_removes_nobody(site, load):
    load(CLEAN)
    assert {line.action for line in load(CLEAN)} == {"unchanged"}
    load("id,name,payroll id,status\n007,José P. Peña,P-1,Inactive\n")
    [jose] = site.store.people.with_id("007")
    assert (jose.payroll_id, jose.active, everyone(site)) == ("P-1", False, PEOPLE | {"007": "José P. Peña"})


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("7,José Peña", "leading zeros"),
        ("11,", "name is missing"),
        (",Ada", "ID is missing"),
        ("11,Lovelace, Ada", "more cells"),
        ("11,Ada\n11,Bo", "different entries"),
        ("1.2E+11,Ada", "spreadsheet"),
        ("=1+1,Ada", "formula"),
        ('11,"Ada\n12,Bo', "quotation"),
        ("11," + "x" * 300, "too long"),
    ],
)
def test_a_bad_row_is_named_and_the_rest_are_taken(rows, cause, site, load):
    load(CLEAN)
    refused = [line for line in load(f"id,name\n99,Cy\n{rows}\n") if line.action == "refused"]
    assert (refused[0].row, cause in refused[0].why) == (3, True)
    assert everyone(site) == PEOPLE | {"99": "Cy"}


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        ("007,Ada\n", "r.csv", "no header"),
        ("", "r.csv", "no header"),
        ("id,name,name\n", "r.csv", "both"),
        ("junk", "r.xlsx", "not a workbook"),
        ("id,name\n" + "1,a\n" * 200_001, "r.csv", "200,000 rows"),
    ],
    ids=range(5),
)
def test_a_bad_file_says_why(content, name, cause, load):
    with pytest.raises(KioskError, match=cause):
        load(content, name)
