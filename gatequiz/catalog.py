"""The families that exist, found by path in `question_banks/`, and their cards."""

import os
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from gatequiz.errors import BadInput, suggest
from gatequiz.figures import Figure
from gatequiz.record import Difficulty, Question, QuestionType

FIRST_TOPIC = "perceptron"

Text = Annotated[str, Meta(min_length=1)]


class Ask(Struct, frozen=True, forbid_unknown_fields=True):
    """One way in which a family asks its question."""

    types: tuple[QuestionType, ...]
    marks: dict[Difficulty, Literal[1, 2]]  # a difficulty left out is not offered


class Statement(Struct, frozen=True, forbid_unknown_fields=True):
    id: Text
    text: Text
    true: bool
    reason: Text
    ideas: frozenset[str] = frozenset()  # statements that share one give each other away
    difficulty: Difficulty = "medium"
    note: str = ""
    lead: str = ""


class Lead(Struct, frozen=True, forbid_unknown_fields=True):
    """A question line of its own, for statements that are answers to it."""

    mcq: str = ""
    msq: str = ""


class Card(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    # A computed family:
    example: str = ""  # values for `solve`; a family without one cannot be solved
    given: dict[str, str] = {}
    asks: dict[str, Ask] = {}
    mistakes: dict[str, str] = {}
    facts: dict[str, list[dict[str, str]]] = {}  # tables of wording that `draw` picks from
    # A pool:
    statements: tuple[Statement, ...] = ()
    context: str = ""
    hint: str = "Judge each statement by itself, and look for a small counter-example."
    notes: dict[str, str] = {}
    figures: dict[str, Figure] = {}  # each is shown with the note of the same name
    leads: dict[str, Lead] = {}

    @property
    def tags(self) -> list[str]:
        """Of the mistakes that its questions can show."""
        return [*self.mistakes, *(statement.id for statement in self.statements)]


# A teacher's family: a pool of statements, or fixed questions.
OwnFamily = Card | tuple[Question, ...]


class Form(Struct, frozen=True, order=True):
    """All that is settled about a question before its numbers are drawn."""

    family: str
    ask: str
    type: QuestionType
    difficulty: Difficulty
    marks: Literal[1, 2]


@cache
def _folder() -> Path:
    return Path(os.fspath(files("gatequiz.question_banks")))  # type: ignore[call-overload]


@cache
def families() -> tuple[str, ...]:
    """Every family's id, the perceptron's first."""
    found = (f"{path.parent.name}/{path.stem}" for path in _folder().glob("*/*.toml"))
    return tuple(sorted(found, key=lambda family: (topic_of(family) != FIRST_TOPIC, family)))


def topic_of(family: str) -> str:
    return family.partition("/")[0]


def topics() -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(topic_of, families())))


@cache
def card(family: str) -> Card:
    return msgspec.toml.decode((_folder() / f"{family}.toml").read_bytes(), type=Card)


def find(name: str, extra: tuple[str, ...] = ()) -> tuple[str, ...]:
    """The families, ours or `extra` ones, that a topic, a family's id or `all` stands for."""
    wanted = name.strip().lower().replace("\\", "/").rstrip("/")
    known = (*families(), *extra)
    found = tuple(family for family in known if wanted in ("all", family, topic_of(family)))
    if found:
        return found
    by_name = [family for family in known if family.endswith(f"/{wanted}")]
    near = f" Did you mean {' or '.join(by_name[:3])}?" if by_name else ""
    near = near or suggest(wanted, (*topics(), *known))
    raise BadInput(f"There is no topic or family {name!r}.{near} 'gatequiz list' shows them all.")


def forms(family: str, own: OwnFamily | None = None) -> list[Form]:
    if isinstance(own, tuple):
        return [Form(family, str(n), q.type, q.difficulty, q.marks) for n, q in enumerate(own)]
    family_card = own or card(family)
    return [
        Form(family, name, question_type, difficulty, marks)
        for name, ask in (family_card.asks or _pool_asks(family_card)).items()
        for question_type in ask.types
        for difficulty, marks in ask.marks.items()
    ]


def _pool_asks(pool: Card) -> dict[str, Ask]:
    present = {statement.difficulty for statement in pool.statements if not statement.lead}
    one: dict[Difficulty, Literal[1, 2]] = {"easy": 1, "medium": 1, "hard": 2}
    marks = {difficulty: mark for difficulty, mark in one.items() if difficulty in present}
    asks = {"true": Ask(("MCQ", "MSQ"), marks), "false": Ask(("MCQ",), marks)}
    for name, lead in pool.leads.items():
        lines: dict[QuestionType, str] = {"MCQ": lead.mcq, "MSQ": lead.msq}
        asks[name] = Ask(tuple(kind for kind in lines if lines[kind]), {"easy": 1, "medium": 1})
    return asks
