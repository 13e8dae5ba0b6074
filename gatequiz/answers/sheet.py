"""An answers file: one answer a line, numbered or in order, under any title."""

import csv
import re
from itertools import product
from typing import NamedTuple

from gatequiz.answers import lines as numbered
from gatequiz.answers.lines import Line
from gatequiz.answers.response import clean, is_blank, letters_in, read_response
from gatequiz.errors import BadInput, require
from gatequiz.marking import Response
from gatequiz.record import CODE, QuestionSet, read_code

MAX_MEGABYTES = 1
MAX_FAULTS = 20
_SET = re.compile(rf"\W*(?:set|code)(?: code)?\W+({CODE.pattern})", re.IGNORECASE)
_NAME = re.compile(r"\W*name\s*[:,;\t](.*)", re.IGNORECASE)
_HEADER = re.compile(r"\W*(q|qn|no|number|question)?(\W+no)?\W+(a|ans|answer|response)s?\W*", re.I)
_RULED = re.compile(r"[\s|:,;]*|[\s|:]*[-=]{3}[-=\s|:]*|#+ (?!q?\d).*|```\w*", re.I)
_COLUMNS = (
    re.compile(r"q|qn|question|(q\W*|question )?(no\.?|number)", re.IGNORECASE),
    re.compile(r"(my |your )?(ans|answer|response)s?", re.IGNORECASE),
)


class Heading(NamedTuple):
    code: str | None
    name: str


def heading(text: str) -> Heading:
    """What the lines `Set:` and `Name:` say, as the HTML page writes them."""
    top = text.splitlines()[:20]
    code = next(filter(None, map(_SET.match, top)), None)
    name = next(filter(None, map(_NAME.match, top)), None)
    return Heading(read_code(code[1]) if code else None, name[1].strip() if name else "")


def read_answers(text: str, question_set: QuestionSet, source: str) -> list[Response]:
    """A response for each question. Every line that cannot be read is named, in one error."""
    code = heading(text).code
    require(
        code in (None, question_set.code),
        f"{source} holds answers to set {code}, not {question_set.code}. "
        f"Mark them with: gatequiz check {code} FILE",
    )
    size = len(question_set.questions)
    every = [
        Line(place, "") if _RULED.fullmatch(line) else numbered.split(place, line)
        for place, line in enumerate(map(clean, _two_columns(text.splitlines())), 1)
        if not (_SET.match(line) or _NAME.match(line))
    ]
    lines = _below_title([line for line in every if line.text], size)
    require(lines, f"{source} holds no answers. Write one a line, as in '1 B'.")
    if any(line.is_clearly_numbered for line in lines) or _all_commas(lines):
        usual = numbered.separators(lines)
    else:
        lines, usual = _in_order(lines, every, size, source), set()
    responses: list[Response] = [None] * size
    places: dict[int, int] = {}
    faults = []
    for line in lines:
        try:
            number = _question_number(line, size, places)
            typed = numbered.answer_of(line, usual)
            responses[number - 1] = read_response(question_set.questions[number - 1].type, typed)
        except BadInput as error:
            which = f" (question {line.number})" if line.number else ""
            faults.append(f"  line {line.place}{which}: {error}")
    more = [f"  and {len(faults) - MAX_FAULTS} more"] * (len(faults) > MAX_FAULTS)
    top = f"Nothing was marked, because some of {source} cannot be read:"
    require(not faults, "\n".join([top, *faults[:MAX_FAULTS], *more]))
    return responses


def _two_columns(lines: list[str]) -> list[str]:
    """A table with further columns, or its answers first, as plain numbered lines."""
    for top, separator in product(range(min(len(lines), 10)), ",;\t"):
        names = [name.strip('" ') for name in lines[top].split(separator)]
        found = [n for kind in _COLUMNS for n, name in enumerate(names) if kind.fullmatch(name)]
        if len(found) == 2 and (found != [0, 1] or any(names[2:])):
            rows = (csv.reader([line[:1000]], delimiter=separator) for line in lines[top + 1 :])
            picked = [""] * (top + 1)
            for (row,) in rows:
                require(
                    not any(row[len(names) :]),
                    f"Line {len(picked) + 1} has more cells than the header. "
                    "Put quotes round an answer such as A,C.",
                )
                picked.append(": ".join(row[n] for n in found if n < len(row)))
            return picked
    return lines


def _question_number(line: Line, size: int, places: dict[int, int]) -> int:
    if line.number is None:
        raise BadInput(f"{line.text[:40]!r} has no question number, though other lines do.")
    require(1 <= line.number <= size, f"the set has questions 1 to {size} only.")
    first = places.setdefault(line.number, line.place)
    require(first == line.place, f"this question is answered twice; see line {first}.")
    return line.number


def _below_title(lines: list[Line], size: int) -> list[Line]:
    for index, line in enumerate(lines[:10]):
        if _HEADER.fullmatch(line.text) and not letters_in(line.text):
            return lines[index + 1 :]
        if line.is_clearly_numbered:
            break
    if len(lines) == size and not any(line.is_clearly_numbered for line in lines):
        return lines
    answered = {line.number for line in lines if line.is_clearly_numbered}

    def is_title(line: Line) -> bool:
        # "1 dunno" is an unreadable answer, but "1 March" above a "1 B" is a title.
        free = line.number is None or line.number in answered or line.number > size
        words = re.search(r"[^\W\d]{3}|[^\x00-\u0900]|\d+[-/.]\d+[-/.]\d{2}", line.text)
        answer = line.is_clearly_numbered or letters_in(line.text) or is_blank(line.text)
        return bool(free and words and not answer)

    return lines[next((i for i, line in enumerate(lines) if not is_title(line)), len(lines)) :]


def _all_commas(lines: list[Line]) -> bool:
    return all(line.readings and line.readings[0].separator == "," for line in lines)


def _in_order(lines: list[Line], every: list[Line], size: int, source: str) -> list[Line]:
    """Numbers the lines of a file that has no numbers."""
    if len(lines) != size and any(
        len(line.readings) == 1 and line.readings[0].answer for line in lines
    ):
        return lines  # numbered after all, with nothing readable: let each line say why
    if len(lines) < size == len(every):
        lines = every  # an empty line stands for a question that was left
    as_numbers = [line.number for line in lines if re.fullmatch(r"\d+(\.\d*)?", line.text)]
    doubtful = as_numbers == list(range(1, len(lines) + 1)) and (size > 1 or "." in lines[0].text)
    require(
        not doubtful,
        f"In {source}, line {lines[0].place}, {lines[0].text!r} can be read two ways: as an "
        "answer, or as beginning with its question's number. Write each line as in '1: 5'.",
    )
    require(
        len(lines) == size,
        f"{source} has {len(lines)} answers with no question numbers, and the set has {size} "
        "questions. Number the lines, as in '1 B', or put '-' for each question that you left.",
    )
    return [
        Line(line.place, line.text, number, (numbered.Reading("", line.text.rstrip(",;")),))
        for number, line in enumerate(lines, 1)
    ]
