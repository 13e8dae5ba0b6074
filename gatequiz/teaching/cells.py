"""The cells of a .csv, .tsv or .xlsx file, as text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from gatequiz import files
from gatequiz.errors import BadInput, require

MAX_MEGABYTES = 20
MAX_ROWS = 20_000
MAX_UNPACKED = 200 * files.MEGABYTE
MAX_COLUMNS = 2_100
TOP = 30  # rows in which the header is looked for
_SEPARATORS = ",;\t|"

Row = tuple[int, list[str]]  # its number in the spreadsheet, and its cells


def tables(path: Path) -> Iterator[Iterator[Row]]:
    """Each sheet of a workbook, or a text file under each separator. Empty rows are left out."""
    require(
        path.suffix.lower() not in (".xls", ".ods", ".numbers"),
        f"{path.name} is in a format that grade does not read. Save it as .xlsx or .csv.",
    )
    if path.suffix.lower() == ".xlsx":
        yield from (_rows(_sheet_cells(sheet, path), path) for sheet in _sheets(path))
        return
    text = files.read_text(path, MAX_MEGABYTES)
    for separator in _SEPARATORS:
        yield _rows(_csv_cells(text, separator, path), path)


def _rows(cells: Iterable[list[str]], path: Path) -> Iterator[Row]:
    filled = 0
    for number, row in enumerate(cells, 1):
        if any(row):
            filled += 1
            require(filled <= MAX_ROWS + TOP, too_many(path))
            yield number, row


def too_many(path: Path) -> str:
    return f"{path} has more than {MAX_ROWS:,} rows of answers. Split it."


def _csv_cells(text: str, separator: str, path: Path) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            yield [cell.strip() for cell in row]
    except csv.Error as error:
        raise BadInput(f"{path}, line {reader.line_num}: {error}. Is a quote left open?") from None


def _damaged(path: Path, error: Exception) -> BadInput:
    return BadInput(f"{path} is damaged, or is not an .xlsx workbook ({error}). Save it again.")


def _sheets(path: Path) -> list[Any]:
    from openpyxl import load_workbook

    data = files.read_bytes(path, MAX_MEGABYTES)
    # openpyxl warns of styles that it does not know, and fails in many ways on a damaged file.
    warnings.filterwarnings("ignore", module="openpyxl")
    try:
        unpacked = sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if unpacked <= MAX_UNPACKED:
            return list(load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets)
    except Exception as error:
        raise _damaged(path, error) from None
    raise BadInput(f"{path} unpacks to over {MAX_UNPACKED // files.MEGABYTE} MB. Save it as .csv.")


def _sheet_cells(sheet: Any, path: Path) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some programs record the wrong size
    try:
        for row in sheet.iter_rows():
            yield [_text(cell) for cell in row[:MAX_COLUMNS]]
    except Exception as error:
        raise _damaged(path, error) from None


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, float):
        return f"{value:.15g}"
    if type(value) is int and re.fullmatch("00+", cell.number_format):
        return str(value).zfill(len(cell.number_format))  # a roll number, shown with its zeros
    return "" if value is None else str(value).strip()
