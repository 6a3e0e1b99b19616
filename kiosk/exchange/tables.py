"""Reads and writes CSV files and workbooks."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from kiosk.errors import KioskError
from kiosk.store.files import whole_file

Cell = str | int | float
LARGEST_FILE_BYTES = 50_000_000
LARGEST_UNPACKED_BYTES = 500_000_000
MOST_ROWS = 200_000
MOST_COLUMNS = 1000
EXCEL_ROWS = 1_048_576
FORMULA_STARTS = frozenset("=+-@\t\r")
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
# What names in another code page turn into: JosŽ, Pe¤a, Èâàí.
GARBLED = re.compile(r"\w*(?:[a-z][À-ÖØ-ÞŠŽŒŸ]|[À-ÿ]{4}|[A-Za-z][‚ƒ„†‡ˆ‰¤¥¢¡§])\w*")
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")


def readings_of(path: Path, encoding: str | None = None) -> list[Iterable[list[str]]]:
    """Each way to read the file as rows of text: one for each sheet, or for each usual separator."""
    if path.stat().st_size > LARGEST_FILE_BYTES:
        raise KioskError(f"{path} is over {LARGEST_FILE_BYTES // 1_000_000} MB; split it into smaller files.")
    if path.suffix.lower() in WORKBOOKS:
        return _sheets(path)
    text = _decoded(path, encoding)
    if text.count("\n") > MOST_ROWS + 1:
        raise _too_large(path)
    return [_rows(path, text, separator) for separator in ",;\t|"]


def _too_large(path: Path) -> KioskError:
    return KioskError(f"{path} has over {MOST_ROWS:,} rows or {MOST_COLUMNS:,} columns; split it into smaller files.")


def _decoded(path: Path, encoding: str | None) -> str:
    from charset_normalizer import from_bytes

    data = path.read_bytes()
    try:
        if encoding:
            return data.decode(encoding).removeprefix("\ufeff")
        # Left free, the guess turns Peña into Peńa. Its noise limit is lifted, or a list of odd names would fail.
        if (best := from_bytes(data, cp_isolation=ENCODINGS, threshold=1).best()) is not None:
            if best.encoding == "cp1252" and (garbled := GARBLED.search(str(best))):
                raise KioskError(f"{path} has “{garbled[0]}”, so its code page is unclear; save it as CSV UTF-8.")
            return str(best)
    except (UnicodeError, LookupError):
        pass
    raise KioskError(f"{path} is not text in {encoding or 'UTF-8, UTF-16 or Windows-1252'}; save it as CSV UTF-8.")


def _rows(path: Path, text: str, separator: str) -> Iterable[list[str]]:
    reader, start = (
        csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=separator != "\t"),
        1,
    )
    try:
        for row in reader:
            yield row
            start = reader.line_num + 1
    except csv.Error as error:
        raise KioskError(f"{path}, row {start}: {error}; check its quotation marks.") from error


def _sheets(path: Path) -> list[Iterable[list[str]]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED_BYTES:
                    raise _too_large(path)
        with CalamineWorkbook.from_path(path) as book:
            visible = [about.name for about in book.sheets_metadata if about.visible == SheetVisibleEnum.Visible]
            sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in visible]
    except (CalamineError, zipfile.BadZipFile) as error:
        raise KioskError(f"{path} is not a workbook that can be read ({error}); save it again as xlsx.") from error
    if any(sheet.total_height > MOST_ROWS or sheet.total_width > MOST_COLUMNS for sheet in sheets):
        raise _too_large(path)
    padded = _zero_padded(path) if path.suffix.lower() in (".xlsx", ".xlsm") else {}
    return [
        [
            [_text(cell).zfill(padded.get((sheet.name, r, c), 0)) for c, cell in enumerate(row, 1)]
            for r, row in enumerate(sheet.to_python(skip_empty_area=False), 1)
        ]
        for sheet in sheets
    ]


def _zero_padded(path: Path) -> dict[tuple[str, int, int], int]:
    """Widths of the numbers that Excel shows with leading zeros: the ID on screen is 007, the one stored is 7."""
    with zipfile.ZipFile(path) as archive:
        if "xl/styles.xml" not in archive.namelist() or not re.search(
            rb'formatCode="00+[";]', archive.read("xl/styles.xml")
        ):
            return {}
    import openpyxl  # far slower than calamine, which cannot see formats

    book = openpyxl.load_workbook(io.BytesIO(path.read_bytes()), read_only=True, data_only=True)
    cells = ((sheet.title, cell) for sheet in book.worksheets for row in sheet.iter_rows() for cell in row)
    return {
        (title, cell.row, cell.column): len(zeros[1])
        for title, cell in cells
        if isinstance(cell.value, int | float) and (zeros := re.fullmatch("(00+)(;.*)?", cell.number_format))
    }


def _text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() and cell < 1e15 else str(cell)


def defused(row: Sequence[Cell]) -> list[Cell]:
    """A spreadsheet would run text that begins like a formula. No ID begins that way, so no ID is altered."""
    return [f"'{cell}" if type(cell) is str and cell[:1] in FORMULA_STARTS else cell for cell in row]


def write_table(path: Path, header: Sequence[str], rows: Sequence[Sequence[Cell]]) -> None:
    """CSV or xlsx, by the file's ending."""
    suffix = path.suffix.lower()
    if suffix not in (".csv", ".xlsx"):
        raise KioskError(f"{path} must end in .csv or .xlsx.")
    with whole_file(path) as scratch:
        if suffix == ".xlsx":
            _write_workbook(scratch, header, rows)
            return
        with scratch.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the mark to see UTF-8
            csv.writer(file).writerows(map(defused, (header, *rows)))


def _write_workbook(path: Path, header: Sequence[str], rows: Sequence[Sequence[Cell]]) -> None:
    import xlsxwriter

    if len(rows) >= EXCEL_ROWS:
        raise KioskError(f"{len(rows):,} rows are more than Excel can open; export a shorter period, or to CSV.")
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        sheet.set_row(0, None, book.add_format({"bold": True}))
        for number, row in enumerate((header, *rows)):
            for column, cell in enumerate(row):
                if cell != "":
                    (sheet.write_string if isinstance(cell, str) else sheet.write_number)(number, column, cell)
        for column, cells in enumerate(zip(header, *rows[:200], strict=True)):
            sheet.set_column(column, column, min(max(len(str(cell)) for cell in cells), 50) + 2)
    path.write_bytes(content.getvalue())
