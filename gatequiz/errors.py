"""The one error that users cause."""

from collections.abc import Iterable


class BadInput(Exception):
    """Says what is wrong, where, and what to type instead. The command exits with 2."""


def require(condition: object, message: str) -> None:
    if not condition:
        raise BadInput(message)


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that names the nearest of the known words, or nothing."""
    from difflib import get_close_matches

    near = get_close_matches(word[:100], list(known), n=3)
    return f" Did you mean {' or '.join(near)}?" if near else ""
