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
    "UTF-16 without a BOM": CLEAN.encode("utf-16-le"),
    "Employee is the ID": CLEAN.replace("id,name", "No,Employee,Name")
    .replace("\n007", "\n1,007")
    .replace("\n10", "\n2,10")
    .encode(),
    "a surname twice": "ID,Name,Surname\n007,José Peña,Peña\n10,Zoë,O’Neil\n".encode(),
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
        ("#N/A,Ada", "spreadsheet"),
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
        ("#,Kennung,Name\n1,77,Ada\n2,78,Bo\n", "r.csv", "count the rows"),
        *(("id,name\n1,José Peña\n".encode(page), "r.csv", "code page") for page in ("mac_roman", "cp850")),
        ("id,name\n1,Иван Петров\n".encode("cp1251"), "r.csv", "code page"),
        ("junk", "r.xlsx", "not a workbook"),
        ("id,name\n" + "1,a\n" * 200_001, "r.csv", "200,000 rows"),
    ],
    ids=range(9),
)
def test_a_bad_file_says_why(content, name, cause, load):
    with pytest.raises(KioskError, match=cause):
        load(content, name)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("s05,Bob Smith,0042", "belongs to Ada"),
        ("s05,Ada King,42", "leading zeros"),
        ("s05,Ada King,1.2E+11", "spreadsheet"),
    ],
)
def test_a_roster_cannot_hand_over_a_face_or_mangle_a_payroll_id(row, cause, site, load, enrolled):
    enrolled("s05", "Ada Lovelace")
    assert load("id,name,payroll id\ns05,Ada King,0042\n")[0].why == "Was Ada Lovelace."
    assert cause in load(f"id,name,payroll id\n{row}\n")[0].why
    assert [(person.name, person.payroll_id) for person in site.store.people.with_id("s05")] == [("Ada King", "0042")]
