import csv
import io
import random
import zipfile
from itertools import product
from pathlib import Path

import pytest
import xlsxwriter

from kiosk.desk.people.records import draft_person
from kiosk.errors import KioskError
from kiosk.exchange.spreadsheets import csv_text, readings_of, write_table

SAMPLES = Path(__file__).parent / "rosters"
LIST = [["ID", "Name"], ["007", "Ada"]]


def test_no_cell_is_a_formula_however_a_spreadsheet_splits_the_file(tmp_path):
    chance = random.Random(1)
    texts = ["x;=1+1;", *("".join(chance.choices('=+-@＝;,\t\r\n" \xa0a1', k=6)) for _ in range(3000))]
    write_table(tmp_path / "t.csv", ["a", "b"], list(zip(texts, reversed(texts), strict=True)))
    content = (tmp_path / "t.csv").read_bytes().decode("utf-8-sig")
    assert "x;'=1+1;" in content
    for separator in ",;\t":
        cells = [cell for row in csv.reader(io.StringIO(content, newline=""), delimiter=separator) for cell in row]
        assert [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@＝"))] == []


def test_harmless_text_and_numbers_are_written_as_they_are(tmp_path):
    write_table(tmp_path / "t.csv", ["a"], [["Ann-Marie; a+b@c"], [-1.5]])
    assert (tmp_path / "t.csv").read_text("utf-8-sig").splitlines() == ["a", "Ann-Marie; a+b@c", "-1.5"]


@pytest.mark.parametrize("person_id", ["=1", "x;=1+1", "x; -1", '"@a', "＝1"])
def test_an_id_that_an_export_would_have_to_alter_is_refused(person_id):
    with pytest.raises(KioskError, match="formula"):
        draft_person(person_id, "Ada")


def xlsx(path, fill):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(LIST):
            sheet.write_row(number, 0, row)
        fill(book, sheet)
    return path


def ods_cell(text="", times=1):
    kind = 'office:value-type="string"' * bool(text)
    return (
        f'<table:table-cell {kind} table:number-columns-repeated="{times}"><text:p>{text}</text:p></table:table-cell>'
    )


def ods_row(cells, times=1):
    return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'


def ods(path, more):
    rows = "".join(ods_row("".join(map(ods_cell, row))) for row in LIST) + more
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f'<office:body><table:table table:name="s">{rows}</table:table></office:body>')
    return path


TOO_LARGE = {
    "far.xlsx": lambda path: xlsx(path, lambda _, sheet: sheet.write(198_999, 489, "x")),
    "corner.xlsx": lambda path: xlsx(path, lambda _, sheet: sheet.write(1_048_575, 16_383, 1)),
    "sheets.xlsx": lambda path: xlsx(
        path, lambda book, _: [book.add_worksheet().write(9000, 900, 1) for _ in range(20)]
    ),
    "repeated.xlsx": lambda path: xlsx(path, lambda _, sheet: sheet.write_column(2, 0, ["x" * 32_000] * 4000)),
    "far.ods": lambda path: ods(path, ods_row(ods_cell(), 199_000) + ods_row(ods_cell("", 489) + ods_cell("x"))),
    "repeated.ods": lambda path: ods(path, ods_row(ods_cell("x", 490), 199_000)),
    "long.ods": lambda path: ods(path, ods_row(ods_cell("x" * 30_000, 40), 100_000)),
    "spaces.ods": lambda path: ods(path, ods_row(ods_cell('<text:s text:c="2000000000"/>'))),
    "far.xls": lambda _: SAMPLES / "far-cells.xls",
}


@pytest.mark.parametrize("name", TOO_LARGE)
def test_a_small_workbook_that_would_fill_the_memory_is_refused_before_it_is_loaded(name, tmp_path):
    with pytest.raises(KioskError, match=r"reaches row|characters"):
        readings_of(TOO_LARGE[name](tmp_path / name))


def test_far_cells_that_are_empty_do_no_harm(tmp_path):
    def format_the_corner(book, sheet):
        sheet.write_blank(1_048_575, 16_383, None, book.add_format({"num_format": "000"}))

    for path in (
        xlsx(tmp_path / "r.xlsx", format_the_corner),
        ods(tmp_path / "r.ods", ods_row(ods_cell("", 16_384), 1_048_574)),
        SAMPLES / "plain.xls",
    ):
        assert readings_of(path) == [LIST]


def test_a_csv_file_is_what_the_csv_module_would_write(tmp_path):
    cells = ["", " ", "8", 8, 8.0, 0, -1.5, 7.9167, 1e22, "a,b", 'say "hi"', "two\r\nlines", "李", "end,\r\n"]
    rows = list(product(cells, repeat=2))
    write_table(tmp_path / "t.csv", ["a", "b"], rows)
    assert (tmp_path / "t.csv").read_bytes().decode("utf-8-sig") == csv_text([["a", "b"], *rows])
