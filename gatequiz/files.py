"""Reads and writes the user's files: within limits, and never half written."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

from gatequiz.errors import BadInput, require

MEGABYTE = 2**20


def read_bytes(path: Path, megabytes: int) -> bytes:
    """The file, or standard input for `-`."""
    limit = megabytes * MEGABYTE
    try:
        with sys.stdin.buffer if str(path) == "-" else path.open("rb") as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {_reason(error)}") from None
    require(len(data) <= limit, f"{path} is larger than the limit of {megabytes} MB.")
    return data


def read_text(path: Path, megabytes: int) -> str:
    from ftfy import guess_bytes

    try:
        return guess_bytes(read_bytes(path, megabytes))[0].removeprefix("\ufeff")
    except UnicodeError as error:
        raise BadInput(f"{path} is damaged ({error}). Save it again.") from None


def require_writable(path: Path) -> None:
    folder = path.parent
    require(folder.is_dir(), f"The folder {folder} does not exist. Make it, or choose another.")
    require(os.access(folder, os.W_OK), f"The folder {folder} is read-only. Choose another.")


def differing(files: Mapping[Path, bytes]) -> list[Path]:
    """The files that exist with other content."""
    parents = {path.parent for path in files}
    for folder in parents.union(*(parent.parents for parent in parents)):
        require(folder.is_dir() or not folder.exists(), f"{folder} is a file, not a folder.")
    existing = [path for path in files if path.exists()]
    for path in existing:
        require(path.is_file(), f"{path} is not a file, so it cannot be replaced. Choose another.")
    try:
        return [path for path in existing if path.read_bytes() != files[path]]
    except OSError as error:
        raise BadInput(f"Cannot read {error.filename}: {_reason(error)}") from None


def write_all(files: Mapping[Path, bytes]) -> None:
    """Writes every file under a temporary name first, so a full disk replaces nothing."""
    staged = {path: path.with_name(f".{os.getpid()}-{n}.part") for n, path in enumerate(files)}
    path = Path()
    try:
        for path in {path.parent for path in files}:
            path.mkdir(parents=True, exist_ok=True)
        for path, temporary in staged.items():
            temporary.write_bytes(files[path])
        for path in files:
            staged[path].replace(path)
            del staged[path]
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {_reason(error)}") from None
    finally:
        for temporary in staged.values():
            if temporary.exists():
                temporary.unlink()


def _reason(error: OSError) -> str:
    advice = " If another program has it open, close it." * isinstance(error, PermissionError)
    return f"{error.strerror}.{advice}"
