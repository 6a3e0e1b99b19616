"""Reads and writes CSV files and workbooks, and writes the same tables as JSON."""

import csv
import io
import json
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace
from xml.parsers.expat import ExpatError

from kiosk.desk.formulas import without_formulas
from kiosk.errors import KioskError
from kiosk.exchange.workbook_size import MOST_COLUMNS, MOST_ROWS, require_loadable
from kiosk.files import whole_file

Cell = str | int | float
LARGEST_FILE_BYTES = 50_000_000
EXCEL_ROWS = 1_048_576
_CSV_BATCH = 50_000  # rows whose cells are remembered together
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
# Matches what a name looks like when it is decoded with the wrong code page: JosŽ, Pe¤a, Èâàí.
GARBLED = re.compile(r"\w*(?:[a-z][À-ÖØ-ÞŠŽŒŸ]|[À-ÿ]{4}|[A-Za-z][‚ƒ„†‡ˆ‰¤¥¢¡§])\w*")
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")


def readings_of(path: Path, encoding: str | None = None) -> list[Iterable[list[str]]]:
    """Each way to read the file as rows of text: one for each sheet, or for each usual separator."""
    if path.suffix.lower() in WORKBOOKS:
        _require_small(path)
        return _sheets(path)
    text = text_of(path, encoding)
    if max(text.count("\n"), text.count("\r")) > MOST_ROWS + 1:
        raise _too_large(path)
    return [_rows(path, text, separator) for separator in ",;\t|"]


def _too_large(path: Path) -> KioskError:
    return KioskError(f"{path} has over {MOST_ROWS:,} rows or {MOST_COLUMNS:,} columns; split it into smaller files.")


def _require_small(path: Path) -> None:
    if path.stat().st_size > LARGEST_FILE_BYTES:
        raise KioskError(f"{path} is over {LARGEST_FILE_BYTES // 1_000_000} MB; split it into smaller files.")


def text_of(path: Path, encoding: str | None = None) -> str:
    from charset_normalizer import from_bytes

    _require_small(path)
    data = path.read_bytes()
    try:
        if encoding:
            return data.decode(encoding).removeprefix("\ufeff")
        # Limit the guess to the usual encodings, or it turns Peña into Peńa. threshold=1 turns off the check for messy
        # text, which a list of unusual names would fail.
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
            if len(row) > MOST_COLUMNS and any(row[MOST_COLUMNS:]):
                raise _too_large(path)
            yield row[:MOST_COLUMNS]
            start = reader.line_num + 1
    except csv.Error as error:
        raise KioskError(f"{path}, row {start}: {error}; check its quotation marks.") from error


def _sheets(path: Path) -> list[Iterable[list[str]]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        require_loadable(path)
        with CalamineWorkbook.from_path(path) as book:
            visible = [about.name for about in book.sheets_metadata if about.visible == SheetVisibleEnum.Visible]
            sheets = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in visible}
    except (CalamineError, zipfile.BadZipFile, zlib.error, ExpatError, ValueError) as error:
        raise KioskError(
            f"{path} is not a workbook that can be read ({error}); save it again as xlsx, without a password."
        ) from error
    texts = {
        name: [
            [cell if type(cell) is str else _text(cell) for cell in row]
            for row in sheet.to_python(skip_empty_area=False)
        ]
        for name, sheet in sheets.items()
    }
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        _restore_zeros(path, texts)
    return list(texts.values())


def _restore_zeros(path: Path, sheets: Mapping[str, list[list[str]]]) -> None:
    """Pads the numbers that Excel shows with leading zeros: the ID on screen is 007, the one stored is 7."""
    with zipfile.ZipFile(path) as archive:
        if "xl/styles.xml" not in archive.namelist() or not re.search(
            rb'formatCode="00+[";]', archive.read("xl/styles.xml")
        ):
            return
    import openpyxl  # far slower than calamine, which cannot see formats

    book = openpyxl.load_workbook(io.BytesIO(path.read_bytes()), read_only=True, data_only=True)
    for name, rows in sheets.items():
        # Without these bounds, openpyxl would walk up to the furthest cell that merely has a colour.
        formatted = book[name].iter_rows(max_row=len(rows), max_col=len(rows[0])) if rows else ()
        for row, cells in zip(rows, formatted, strict=False):
            for column, cell in enumerate(cells):
                if isinstance(cell.value, int | float) and (zeros := re.fullmatch("(00+)(;.*)?", cell.number_format)):
                    row[column] = row[column].zfill(len(zeros[1]))


def _text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() and cell < 1e15 else str(cell)


def defused(row: Sequence[Cell]) -> list[Cell]:
    """The row with an apostrophe before anything that a spreadsheet would run as a formula.

    IDs never change, because an ID that would need one is refused when it is entered.
    """
    return [without_formulas(cell) if type(cell) is str else cell for cell in row]


class _CsvCells(dict[Cell, str]):
    """Each cell as a CSV file holds it, defused. Most cells come many times, so each is worked out once."""

    def __init__(self) -> None:
        super().__init__({0: "0"})  # the commonest cell; 0.0 is written so too
        # `writerow` returns what its file's `write` returns, which here is the line.
        self._line: Callable[[Sequence[Cell]], str] = csv.writer(SimpleNamespace(write=str)).writerow

    def __missing__(self, cell: Cell) -> str:
        text = self._line(defused([cell, ""])).removesuffix(",\r\n") if isinstance(cell, str) else str(cell)
        if isinstance(cell, str) or cell % 1:  # whole numbers are not kept, since a dictionary takes 8 for 8.0
            self[cell] = text
        return text


def _csv_parts(rows: Sequence[Sequence[Cell]]) -> Iterator[str]:
    """Quicker than giving `csv` the rows, since it looks at each character of each."""
    for start in range(0, len(rows), _CSV_BATCH):
        text_of_cell = _CsvCells().__getitem__
        yield "\r\n".join([",".join(map(text_of_cell, row)) for row in rows[start : start + _CSV_BATCH]]) + "\r\n"


def csv_text(rows: Iterable[Sequence[Cell]], separator: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def json_lines(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> Iterator[str]:
    """An object for each row. A repeated heading gets its column's number, or one value would hide the other."""
    keys = [f"{name} {place}" if name in header[: place - 1] else name for place, name in enumerate(header, 1)]
    return (json.dumps(dict(zip(keys, row, strict=True))) + "\n" for row in rows)


def write_table(path: Path, header: Sequence[str], rows: Sequence[Sequence[Cell]]) -> None:
    """CSV, xlsx or JSON, by the file's ending. The same rows always give the same bytes."""
    suffix = path.suffix.lower()
    if suffix not in (".csv", ".xlsx", ".json"):
        raise KioskError(f"{path} must end in .csv, .xlsx or .json.")
    with whole_file(path) as scratch:
        if suffix == ".xlsx":
            _write_workbook(scratch, header, rows)
        elif suffix == ".json":
            scratch.write_bytes(f"[\n{','.join(json_lines(header, rows))}]\n".replace("\n,", ",\n").encode())
        else:
            with scratch.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the BOM to detect UTF-8
                file.writelines(_csv_parts([header, *rows]))


def _write_workbook(path: Path, header: Sequence[str], rows: Sequence[Sequence[Cell]]) -> None:
    import xlsxwriter

    if len(rows) >= EXCEL_ROWS:
        raise KioskError(f"{len(rows):,} rows are more than Excel can open; export a shorter period, or to CSV.")
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1, tzinfo=UTC)})  # or a closed period's file would change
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
