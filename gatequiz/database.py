"""SQLite files in the user's data folder, each with a versioned schema."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from gatequiz.errors import BadInput, require

WAIT_SECONDS = 30  # for another terminal's write to finish


def home() -> Path:
    if chosen := os.environ.get("GATEQUIZ_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("gatequiz", appauthor=False)


@contextmanager
def connect(name: str, migrations: Sequence[str]) -> Iterator[sqlite3.Connection]:
    """One transaction, committed when the block ends.

    `migrations[n]` takes the schema from version n to n + 1; a released one is never edited.
    """
    path = home() / name
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=WAIT_SECONDS)) as connection:
            _migrate(connection, path, migrations)
            with connection:
                yield connection
    except (OSError, sqlite3.DatabaseError) as error:
        if isinstance(error, OSError) or error.sqlite_errorname.startswith(_NOT_DAMAGE):
            raise BadInput(
                f"Cannot use {path}: {error}. Check that its folder can be written to and has "
                "room, or set GATEQUIZ_HOME to another folder."
            ) from None
        raise _damaged(path, str(error)) from None


_NOT_DAMAGE = tuple(f"SQLITE_{name}" for name in ("BUSY", "CANTOPEN", "READONLY", "FULL", "IOERR"))


def _damaged(path: Path, cause: str) -> BadInput:
    return BadInput(
        f"{path} is damaged ({cause}), and was left as it is. "
        "Restore it from a backup, or move it away to start afresh."
    )


def _version(connection: sqlite3.Connection, path: Path, newest: int) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    require(
        version <= newest,
        f"{path} was written by a newer gatequiz, and was left as it is. Upgrade to open it.",
    )
    return version


def _migrate(connection: sqlite3.Connection, path: Path, migrations: Sequence[str]) -> None:
    if _version(connection, path, len(migrations)) == len(migrations):
        return
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        # Read again under the lock: another terminal may have got here first.
        version = _version(connection, path, len(migrations))
        if version <= 0 and connection.execute("SELECT 1 FROM sqlite_schema").fetchone():
            raise _damaged(path, "it is not a gatequiz database")
        for script in migrations[version:]:
            for statement in script.split(";"):
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {len(migrations)}")
