"""Every set that was drawn, by its code, and the answers typed so far at `check`'s prompt."""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from gatequiz import database, files, record
from gatequiz.errors import BadInput, suggest
from gatequiz.record import QuestionSet

MAX_SET_MEGABYTES = 200
_MIGRATIONS = (
    """
    CREATE TABLE sets (
        code TEXT PRIMARY KEY, created TEXT NOT NULL, title TEXT NOT NULL,
        questions INTEGER NOT NULL, batch TEXT, version INTEGER NOT NULL, body BLOB NOT NULL
    );
    CREATE INDEX sets_by_batch ON sets (batch);
    CREATE TABLE drafts (
        code TEXT NOT NULL, number INTEGER NOT NULL, typed TEXT NOT NULL,
        PRIMARY KEY (code, number)
    )
    """,
)


class Saved(NamedTuple):
    code: str
    created: str
    title: str
    questions: int
    versions: int  # 0 for a set that is no batch


def _connect() -> AbstractContextManager[sqlite3.Connection]:
    return database.connect("sets.sqlite3", _MIGRATIONS)


def save(sets: Sequence[QuestionSet], batch: str | None = None) -> None:
    now = datetime.now().astimezone().isoformat(timespec="seconds")
    rows = [
        (s.code, now, s.title, len(s.questions), batch, s.version, record.encode(s)) for s in sets
    ]
    with _connect() as connection:
        connection.executemany(
            "INSERT INTO sets VALUES (?, ?, ?, ?, ?, ?, ?) "
            "ON CONFLICT DO UPDATE SET batch = coalesce(excluded.batch, batch)",
            rows,
        )


def saved() -> list[Saved]:
    """A row for each set or batch, the newest last."""
    with _connect() as connection:
        rows = connection.execute(
            "SELECT coalesce(batch, code), min(created), title, max(questions), count(batch) "
            "FROM sets GROUP BY 1 ORDER BY min(rowid)"
        )
        return [Saved(*row) for row in rows]


def with_code(code: str) -> list[QuestionSet]:
    """The set with this code, every version of the batch with it, or nothing."""
    with _connect() as connection:
        query = "SELECT body FROM sets WHERE code = ?1 OR batch = ?1 ORDER BY version"
        bodies = connection.execute(query, (code if code.isascii() else "",)).fetchall()
    return [record.decode(body, f"The saved set {code}") for (body,) in bodies]


def load_all(name: str) -> list[QuestionSet]:
    """What a `.json` file, a set's code or a batch's code stands for."""
    if name.lower().endswith(".json"):
        return [record.decode(files.read_text(Path(name), MAX_SET_MEGABYTES), name)]
    code = record.read_code(name)
    if found := with_code(code):
        return found
    known = [row.code for row in saved()]
    raise BadInput(
        f"No saved set has the code {name[:40]!r}.{suggest(code, known)} 'gatequiz sets' lists "
        "them. For a set drawn on another computer, give its .json file."
    )


def load(name: str) -> QuestionSet:
    first, *others = load_all(name)
    if others:
        raise BadInput(
            f"{name} is a batch of {len(others) + 1} versions. Give the code printed on one "
            f"version, such as {first.code} for version 1."
        )
    return first


def draft(code: str) -> dict[int, str]:
    with _connect() as connection:
        return dict(connection.execute("SELECT number, typed FROM drafts WHERE code = ?", (code,)))


def add_to_draft(code: str, number: int, typed: str) -> None:
    with _connect() as connection:
        connection.execute("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?)", (code, number, typed))


def reopen_blanks(code: str, numbers: Iterable[int]) -> None:
    """So that the next `check` asks for these again."""
    with _connect() as connection:
        rows = [(code, number) for number in numbers]
        connection.executemany("DELETE FROM drafts WHERE code = ? AND number = ?", rows)
