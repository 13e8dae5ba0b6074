"""Writes rows as .xlsx or .csv, in which text stays text."""

import csv
import io
from collections.abc import Sequence
from datetime import UTC, datetime

Cell = str | int | float | None
Rows = Sequence[Sequence[Cell]]
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def as_xlsx(rows: Rows, text_columns: bool = False) -> bytes:
    """The first row is the header. With `text_columns`, what is typed in later is text too."""
    from xlsxwriter import Workbook

    stream = io.BytesIO()
    with Workbook(stream, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1, tzinfo=UTC)})  # for equal bytes
        page = book.add_worksheet()
        text = book.add_format({"num_format": "@"})
        bold = book.add_format({"num_format": "@", "bold": True})
        marks = book.add_format({"num_format": "0.00"})
        page.freeze_panes(1, 0)
        for column in range(len(rows[0])):
            longest = max(len(str(row[column] or "")) for row in rows[:50])
            page.set_column(
                column, column, min(max(longest + 2, 8), 40), text if text_columns else None
            )
        for r, row in enumerate(rows):
            for c, cell in enumerate(row):
                if isinstance(cell, str) and cell:
                    page.write_string(r, c, cell, text if r else bold)
                elif isinstance(cell, int | float):
                    page.write_number(r, c, cell, marks if isinstance(cell, float) else None)
    return stream.getvalue()


def as_csv(rows: Rows) -> str:
    stream = io.StringIO()
    csv.writer(stream, lineterminator="\n").writerows(map(_csv_cell, row) for row in rows)
    return stream.getvalue()


def _csv_cell(cell: Cell) -> Cell:
    if isinstance(cell, float):
        return f"{cell:.2f}"
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
