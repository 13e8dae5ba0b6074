"""Finds each student's script in a response sheet, or in a folder of answer files."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from gatequiz import files
from gatequiz.answers import sheet as answer_sheet
from gatequiz.answers.response import is_blank, read_response
from gatequiz.errors import BadInput, require
from gatequiz.marking import Response
from gatequiz.record import CODE, QuestionSet, QuestionType
from gatequiz.teaching import cells

_QUESTION = re.compile(
    r"(?:.*\[)?(?:(?:q|qn|ques|question|ans|answer)[\W_]*(?:no\W*)?)?0*(\d{1,5})(?:\.0)?"
    r"(?:$|[\s.:)\]].*)",
    re.IGNORECASE | re.DOTALL,
)
_FORM_EXTRA = re.compile(r"\[(score|feedback)\]$", re.IGNORECASE)
# The first pattern that fits a header names its column.
_COLUMNS = {
    "batch": rf"^batch {CODE.pattern}$",
    "version": r"\bversion\b",
    "code": r"^(?!student|roll|school|college|centre|course|subject).*\b(set|code)\b",
    "email": r"e-? ?mail|username",
    "roll": r"\b(roll|reg|registration|register|enrol+ment|admission|usn|id)(no|number)?\b",
    "name": r"\b(sur|first|last|full)?name\b|^(student|candidate)s?$",
}
_DECIMAL_COMMA = re.compile(r"[-+−]?(\d+,\d{1,2}|0,\d+)")


class Script(NamedTuple):
    """What one student handed in."""

    where: str
    roll: str
    name: str
    code: str  # of the set, or a version's number; it may be empty
    read: Callable[[QuestionSet], list[Response]]  # names every unreadable answer in its error


class Header(NamedTuple):
    cells: list[str]
    questions: dict[int, int]  # a question's number, and its column
    columns: dict[str, list[int]]


def scripts(path: Path) -> tuple[list[Script], str | None]:
    """The scripts, and the code of the batch if the sheet is the one that came with it."""
    if path.is_dir():
        return _folder(path), None
    for rows in cells.tables(path):
        for _, row in islice(rows, cells.TOP):
            if header := _header(row, path):
                found = [_script(*each, header) for each in rows if each[1] != row]
                require(found, f"{path} has a header, but no student's row below it.")
                require(len(found) <= cells.MAX_ROWS, cells.too_many(path))
                batch = [row[column][len("batch ") :] for column in header.columns.get("batch", ())]
                return found, next(iter(batch), None)
    raise BadInput(
        f"{path} has no header row. It needs a column called Name or Roll number, "
        "and one for each question, called Q1, Q2 and so on."
    )


def _header(row: list[str], path: Path) -> Header | None:
    numbered: list[tuple[int, int]] = []
    columns: dict[str, list[int]] = {}
    for column, cell in enumerate(row):
        words = " ".join(cell[:200].replace("_", " ").lower().split())
        if _FORM_EXTRA.search(cell):
            continue
        if question := _QUESTION.fullmatch(words):
            numbered.append((int(question[1]), column))
        elif kind := next(
            (k for k, pattern in _COLUMNS.items() if re.search(pattern, words, re.I)), None
        ):
            columns.setdefault(kind, []).append(column)
    questions = dict(numbered)
    if 1 not in questions or not columns.keys() & {"roll", "name", "email"}:
        return None
    for number, column in numbered:
        require(
            questions[number] == column,
            f"{path}: the columns {row[column]!r} and {row[questions[number]]!r} both look like "
            f"question {number}. Rename or delete one.",
        )
    return Header(row, questions, columns)


def _script(number: int, row: list[str], header: Header) -> Script:
    row = row + [""] * (len(header.cells) - len(row))

    def filled(*kinds: str) -> Iterator[str]:
        return filter(None, (row[c] for kind in kinds for c in header.columns.get(kind, ())))

    roll = next(filled("roll"), "")
    name = " ".join(" ".join(filled("name")).split()) or next(filled("email"), "")
    codes = sorted(filled("code", "version"), key=lambda code: not CODE.fullmatch(code))
    return Script(f"row {number}", roll, name, " ".join(codes), partial(_read_row, row, header))


def _read_row(row: list[str], header: Header, question_set: QuestionSet) -> list[Response]:
    size = len(question_set.questions)
    width = max(column for column, cell in enumerate(header.cells) if cell) + 1
    require(
        not any(row[width:]),
        "it has more cells than the header: has an answer such as A,C spilled into the next?",
    )
    missing = [f"Q{number}" for number in range(1, size + 1) if number not in header.questions]
    require(not missing, f"the sheet has no column for {', '.join(missing[:10])}.")
    responses: list[Response] = [None] * size
    faults = []
    for number, column in header.questions.items():
        try:
            if 1 <= number <= size:
                responses[number - 1] = _read_cell(
                    question_set.questions[number - 1].type, row[column]
                )
            else:
                require(is_blank(row[column]), f"set {question_set.code} has no question {number}.")
        except BadInput as error:
            faults.append(f"column {header.cells[column][:20]}: {error}")
    require(not faults, " ".join(faults))
    return responses


@lru_cache(maxsize=4096)
def _read_cell(question_type: QuestionType, cell: str) -> Response:
    require(
        not re.fullmatch(r"\([\d.,]+\)", cell),
        f"{cell!r} may be a spreadsheet's way to write a negative number. Leave out the brackets.",
    )
    # A cell holds one number, so its comma is a decimal point unless it may mark thousands.
    return read_response(
        question_type, cell.replace(",", ".") if _DECIMAL_COMMA.fullmatch(cell) else cell
    )


def _folder(folder: Path) -> list[Script]:
    paths = sorted(p for p in folder.iterdir() if p.suffix.lower() == ".txt" and p.name[0] != ".")
    require(paths, f"{folder} holds no .txt answer files.")
    require(len(paths) <= cells.MAX_ROWS, cells.too_many(folder))
    require(
        sum(path.stat().st_size for path in paths) <= cells.MAX_MEGABYTES * files.MEGABYTE,
        f"The files in {folder} are larger than the limit of {cells.MAX_MEGABYTES} MB in all.",
    )
    found = []
    for path in paths:
        text = files.read_text(path, answer_sheet.MAX_MEGABYTES)
        code, name = answer_sheet.heading(text)
        read = partial(answer_sheet.read_answers, text, source=path.name)
        found.append(Script(path.name, "", name or path.stem, code or "", read))
    return found
