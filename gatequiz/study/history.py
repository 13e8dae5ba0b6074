"""Every answer that the student has given, in `history.sqlite3`."""

import sqlite3
import time
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager
from datetime import date
from typing import NamedTuple

from gatequiz import database
from gatequiz.answers.response import spelled
from gatequiz.marking import Response, mark
from gatequiz.record import Difficulty, Question, QuestionSet, QuestionType

# An attempt holds all that is ever shown of it, so it outlives its family and its set.
_MIGRATIONS = (
    """
    CREATE TABLE attempts (
        code TEXT NOT NULL, number INTEGER NOT NULL, response TEXT NOT NULL,
        at REAL NOT NULL, family TEXT NOT NULL, ask TEXT NOT NULL, type TEXT NOT NULL,
        difficulty TEXT NOT NULL, marks INTEGER NOT NULL, correct INTEGER NOT NULL,
        hinted INTEGER NOT NULL, seconds REAL, tag TEXT, sentence TEXT
    );
    CREATE INDEX attempts_by_set ON attempts (code);
    CREATE TABLE revealed (code TEXT NOT NULL, number INTEGER NOT NULL, PRIMARY KEY (code, number));
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)
    """,
)
_INSERT = f"INSERT INTO attempts VALUES ({', '.join('?' * 14)})"
_REVEAL = "INSERT OR IGNORE INTO revealed VALUES (?, ?)"
HINTED_CREDIT = 0.5


class Attempt(NamedTuple):
    at: float  # seconds since the epoch
    family: str
    ask: str
    type: QuestionType
    difficulty: Difficulty
    marks: int  # what the question was worth
    correct: bool
    hinted: bool
    seconds: float | None  # unknown for work on paper
    tag: str | None
    sentence: str | None

    @property
    def credit(self) -> float:
        return self.correct * (HINTED_CREDIT if self.hinted else 1.0)


class Recorded(NamedTuple):
    added: int
    held_back: list[int]  # the questions whose answers changed after their keys were shown


def _connect() -> AbstractContextManager[sqlite3.Connection]:
    return database.connect("history.sqlite3", _MIGRATIONS)


def attempt(
    question: Question, response: Response, hinted: bool = False, seconds: float | None = None
) -> Attempt:
    outcome, _, mistake = mark(question, response)
    return Attempt(
        time.time(),
        question.family,
        question.given.get("ask", ""),
        question.type,
        question.difficulty,
        question.marks,
        outcome == "correct",
        hinted,
        seconds,
        mistake.tag if mistake else None,
        mistake.sentence if mistake else None,
    )


def attempts() -> list[Attempt]:
    """The oldest first."""
    with _connect() as connection:
        query = f"SELECT {', '.join(Attempt._fields)} FROM attempts ORDER BY at, rowid"
        return list(map(Attempt._make, connection.execute(query)))


def add(code: str, number: int, response: Response, made: Attempt) -> None:
    with _connect() as connection:
        connection.execute(_INSERT, (code, number, spelled(response), *made))


def add_sheet(
    question_set: QuestionSet, responses: Mapping[int, Response], amend: bool
) -> Recorded:
    """Each answer counts once, and not if its key was shown before it was given."""
    code, added, held_back = question_set.code, 0, []
    with _connect() as connection:
        connection.execute("BEGIN IMMEDIATE")  # two terminals must not both find an answer new
        known = dict(connection.execute("SELECT number, '' FROM revealed WHERE code = ?", (code,)))
        query = "SELECT number, response FROM attempts WHERE code = ? ORDER BY rowid"
        known.update(connection.execute(query, (code,)))
        for number, response in responses.items():
            if response is None or known.get(number) == spelled(response):
                continue
            if number in known and not amend:
                held_back.append(number)
                continue
            if number in known:
                query = "DELETE FROM attempts WHERE code = ? AND number = ?"
                connection.execute(query, (code, number))
            made = attempt(question_set.questions[number - 1], response)
            connection.execute(_INSERT, (code, number, spelled(response), *made))
            added += 1
    return Recorded(added, held_back)


def reveal(code: str, numbers: Iterable[int]) -> None:
    with _connect() as connection:
        connection.executemany(_REVEAL, [(code, number) for number in numbers])


def rename_set(old: str, code: str) -> None:
    """A round of practice has no code until it ends."""
    with _connect() as connection:
        connection.execute("UPDATE attempts SET code = ? WHERE code = ?", (code, old))
        connection.execute("UPDATE OR REPLACE revealed SET code = ? WHERE code = ?", (code, old))


def exam_date() -> date | None:
    """None if none was given, or it has passed."""
    with _connect() as connection:
        row = connection.execute("SELECT value FROM settings WHERE name = 'exam'").fetchone()
    day = date.fromisoformat(row[0]) if row else None
    return day if day and day >= date.today() else None


def set_exam_date(day: date) -> None:
    with _connect() as connection:
        connection.execute("INSERT OR REPLACE INTO settings VALUES ('exam', ?)", (str(day),))
