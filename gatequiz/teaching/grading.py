"""Marks a class. A script that cannot be read gets no marks at all, rather than wrong ones."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from gatequiz import marking, store
from gatequiz.errors import BadInput, require
from gatequiz.marking import Marked, Response
from gatequiz.record import QuestionSet, read_code
from gatequiz.teaching.responses import Script
from gatequiz.teaching.spreadsheet import Cell

_VERSION = re.compile(r"(?:^|\s)(?:v|version|set)?[\s.-]*0*(\d{1,3})(?:\.0+)?$", re.IGNORECASE)


class Graded(NamedTuple):
    script: Script
    question_set: QuestionSet
    marked: list[Marked]
    total: Fraction


class Ungraded(NamedTuple):
    script: Script
    problem: str


class _Sets:
    """Finds the set that a row's code or version number stands for."""

    def __init__(self, named: Sequence[QuestionSet]) -> None:
        self._named = list(named)
        self._by_code: dict[str, list[QuestionSet]] = {each.code: [each] for each in named}

    def find(self, typed: str) -> QuestionSet:
        version = _VERSION.search(typed)
        code = typed[: version.start()] if version else typed
        sets = self._load(code) if code else self._named
        require(sets, "it has no set code. Add a column called Set, or give --set CODE.")
        if version and sets[0].version:
            sets = [each for each in sets if each.version == int(version[1])]
            require(sets, f"column Version: {code or 'the batch'} has no version {version[1]}.")
        elif version:
            require(version[1] == "1", f"column Version: {sets[0].code} is not part of a batch.")
        require(len(sets) == 1, "column Version: it needs the number of the student's version.")
        return sets[0]

    def _load(self, typed: str) -> list[QuestionSet]:
        code = read_code(typed)
        if code not in self._by_code:
            self._by_code[code] = store.with_code(code)
        require(self._by_code[code], f"column Set: no saved set has the code {typed[:40]!r}.")
        return self._by_code[code]


def grade(scripts: Sequence[Script], named: Sequence[QuestionSet]) -> list[Graded | Ungraded]:
    sets = _Sets(named)
    places = defaultdict(list)
    for script in scripts:
        places[_student(script)].append(script.where)
    # A class gives few different answers to a question, so each is marked once.
    known: dict[tuple[str, int, Response], Marked] = {}
    results: list[Graded | Ungraded] = []
    for script in scripts:
        try:
            require(_student(script), "it has no name or roll number.")
            twice = places[_student(script)]
            require(
                len(twice) == 1,
                f"column {'Roll number' if script.roll else 'Name'}: this student appears twice "
                f"({', '.join(twice[:5])}). Keep one, or tell them apart.",
            )
            question_set = sets.find(script.code)
            marked = []
            for index, response in enumerate(script.read(question_set)):
                key = (question_set.code, index, response)
                if key not in known:
                    known[key] = marking.mark(question_set.questions[index], response)
                marked.append(known[key])
            results.append(Graded(script, question_set, marked, marking.score(marked)))
        except BadInput as error:
            results.append(Ungraded(script, " ".join(str(error).split())))
    return results


def _student(script: Script) -> str:
    return (script.roll or script.name).casefold()


def marks_table(results: Sequence[Graded | Ungraded]) -> list[list[Cell]]:
    """Questions are numbered as on each student's own version."""
    size = max((len(r.marked) for r in results if isinstance(r, Graded)), default=0)
    header = [
        "roll number",
        "name",
        "set",
        "total",
        *(f"Q{n}" for n in range(1, size + 1)),
        "problem",
    ]
    rows: list[list[Cell]] = [[*header]]
    for result in results:
        row: list[Cell] = [result.script.roll, result.script.name]
        if isinstance(result, Graded):
            marks = [result.total, *(each.marks for each in result.marked)]
            row += [
                result.question_set.code,
                *(round(m.numerator / m.denominator, 2) for m in marks),
            ]
        row += [None] * (len(header) - 1 - len(row))
        rows.append([*row, result.problem if isinstance(result, Ungraded) else None])
    used = [
        c for c in range(len(header)) if c == 3 or any(row[c] not in (None, "") for row in rows[1:])
    ]
    return [[row[column] for column in used] for row in rows]


class Hard(NamedTuple):
    share_right: float
    students: int
    example: QuestionSet
    number: int  # in the example


def hardest(graded: Sequence[Graded]) -> list[Hard]:
    """The versions of one batch share their command, and a question keeps its slot in them."""
    outcomes: dict[object, list[bool]] = defaultdict(list)
    examples = {}
    for result in sorted(graded, key=lambda result: -result.question_set.version):
        paper = result.question_set
        for index, marked in enumerate(result.marked):
            key = (paper.command, paper.slots[index]) if paper.slots else (paper.code, index)
            outcomes[key].append(marked.outcome == "correct")
            examples[key] = (paper, index + 1)
    found = [
        Hard(sum(outcomes[k]) / len(outcomes[k]), len(outcomes[k]), *examples[k]) for k in examples
    ]
    return sorted(found, key=lambda hard: (hard.share_right, hard.number))


def common_mistakes(graded: Sequence[Graded]) -> list[tuple[tuple[str, str, str], int]]:
    """Each family, tag and sentence, with its count."""
    return Counter(
        (question.family, marked.mistake.tag, marked.mistake.sentence)
        for result in graded
        for question, marked in zip(result.question_set.questions, result.marked)
        if marked.mistake
    ).most_common()
