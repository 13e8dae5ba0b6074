"""The frozen question set, from which every format and all marking start.

Its code is a hash of its JSON, so a field added later needs a default, which is left out.
"""

import hashlib
import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, Literal, get_args

import msgspec
from msgspec import Struct

from gatequiz import RELEASE
from gatequiz.errors import BadInput, require
from gatequiz.figures import Figure

FORMAT = 1
LETTERS = "ABCD"
MAX_QUESTIONS = 10_000
MINUTES_A_MARK = Fraction(9, 5)
# No 0, 1, I, L or O, nor U beside V: the code is copied from paper.
CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"

QuestionType = Literal["MCQ", "MSQ", "NAT"]
Difficulty = Literal["easy", "medium", "hard"]
TYPES: tuple[QuestionType, ...] = get_args(QuestionType)
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
# A code in running text.
CODE = re.compile(rf"\b[{CODE_ALPHABET}]{{4}}-?[{CODE_ALPHABET}]{{4}}\b", re.IGNORECASE)

# How Markdown shows a question's figure: its text equivalent, then its place in `figures`.
FIGURE_LINK = re.compile(r"!\[([^\]]*)\]\(figure:(\d+)\)")
_KEY = {
    "MCQ": re.compile("[A-D]"),
    "MSQ": re.compile("[A-D](;[A-D]){0,3}"),
    "NAT": re.compile(r"-?[0-9]+(\.[0-9]+)? to -?[0-9]+(\.[0-9]+)?"),
}


class Option(Struct, frozen=True, omit_defaults=True):
    text: str
    figure: Figure | None = None


class NamedMistake(Struct, frozen=True):
    tag: str
    answer: str  # the option that it misjudges, or the range that it leads to
    sentence: str


class Question(Struct, frozen=True, omit_defaults=True):
    family: str
    type: QuestionType
    marks: Literal[1, 2]
    difficulty: Difficulty
    given: dict[str, Any]
    asks: tuple[str, ...]
    stem: str
    options: tuple[Option, ...]
    key: str
    solution: str
    hint: str
    mistakes: tuple[NamedMistake, ...]
    figures: tuple[Figure, ...] = ()

    def __post_init__(self) -> None:
        if len(self.options) != (0 if self.type == "NAT" else len(LETTERS)):
            raise ValueError(f"an {self.type} cannot have {len(self.options)} options")
        for answer in (self.key, *(mistake.answer for mistake in self.mistakes)):
            if not _KEY[self.type].fullmatch(answer):
                raise ValueError(f"{answer!r} is no answer to an {self.type}")

    @property
    def topic(self) -> str:
        return self.family.partition("/")[0]


class QuestionSet(Struct, frozen=True, omit_defaults=True):
    format: int
    code: str
    title: str
    release: str
    command: str  # rebuilds the set; it holds the seed, so it is as secret as the key
    questions: tuple[Question, ...]
    version: int = 0  # its number in a batch
    slots: tuple[int, ...] = ()  # in a batch, questions with the same slot match across versions

    @property
    def marks(self) -> int:
        return sum(question.marks for question in self.questions)

    @property
    def minutes(self) -> int:
        return round(self.marks * MINUTES_A_MARK)


class Worked(Struct, frozen=True):
    """What `solve` makes of a student's own numbers."""

    title: str
    read: str  # the values as they were understood, since shells cut a command at ";"
    given: dict[str, Any]
    stem: str
    solution: str
    results: dict[str, Any]
    figures: tuple[Figure, ...]


class _Header(Struct):
    format: int


def new_set(
    title: str,
    questions: Iterable[Question],
    command: str,
    version: int = 0,
    slots: tuple[int, ...] = (),
) -> QuestionSet:
    unsealed = QuestionSet(FORMAT, "", title, RELEASE, command, tuple(questions), version, slots)
    return msgspec.structs.replace(unsealed, code=code_of(unsealed))


def code_of(content: object) -> str:
    number = int.from_bytes(hashlib.sha256(msgspec.json.encode(content, order="sorted")).digest())
    base = len(CODE_ALPHABET)
    letters = "".join(CODE_ALPHABET[number // base**place % base] for place in range(8))
    return f"{letters[:4]}-{letters[4:]}"


def read_code(typed: str) -> str:
    """A code as it is printed, from any letter case, with or without its dash."""
    letters = re.sub(r"[\s\-‐-―−]", "", typed).upper()
    return f"{letters[:4]}-{letters[4:]}"


def batch_code(versions: Iterable[QuestionSet]) -> str:
    return code_of([version.code for version in versions])


def encode(question_set: QuestionSet) -> bytes:
    return msgspec.json.encode(question_set)


def decode(data: bytes | str, source: str) -> QuestionSet:
    try:
        written_in = msgspec.json.decode(data, type=_Header).format
        require(
            written_in <= FORMAT,
            f"{source} is in set format {written_in}, and this release reads up to format "
            f"{FORMAT}. Upgrade to a newer gatequiz to open it.",
        )
        question_set = msgspec.json.decode(data, type=QuestionSet)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BadInput(f"{source} is damaged, or is not a gatequiz set: {error}.") from None
    require(
        question_set.code == code_of(msgspec.structs.replace(question_set, code="")),
        f"{source} is damaged or was edited: its content does not match its code. "
        "Use the original file, or the code printed on the sheet.",
    )
    return question_set
