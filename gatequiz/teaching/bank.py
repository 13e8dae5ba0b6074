"""A teacher's TOML file of fixed questions and statements. It is data: nothing in it runs."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args

import msgspec
from msgspec import Struct

from gatequiz import files
from gatequiz.answers.response import read_response
from gatequiz.catalog import Card, Lead, OwnFamily, Statement, Text
from gatequiz.errors import BadInput, require, suggest
from gatequiz.numerals import read_number
from gatequiz.record import LETTERS, Difficulty, NamedMistake, Option, Question, QuestionType
from gatequiz.teaching import bank_text

MAX_MEGABYTES = 1
MAX_ENTRIES = 500
TOPIC = "bank"
S = TypeVar("S", bound=Struct)


class Fixed(Struct):
    type: QuestionType
    stem: Text
    key: str | int | float | list[str]
    options: list[str | int | float] = []
    solution: str = ""
    marks: Literal[1, 2] = 1
    difficulty: Difficulty = "medium"
    hint: str = ""
    mistakes: dict[str, Text] = {}  # a wrong option or value, and its sentence


class Bank(Struct):
    title: str = ""
    questions: list[dict[str, Any]] = []
    statements: list[dict[str, Any]] = []
    context: str = ""
    hint: str = ""
    notes: dict[str, str] = {}
    leads: dict[str, Lead] = {}


def read_banks(paths: Sequence[Path]) -> dict[str, OwnFamily]:
    """`week3.toml` gives the families `bank/week3` and `bank/week3-statements`."""
    families: dict[str, OwnFamily] = {}
    faults: list[str] = []
    for path in dict.fromkeys(paths):
        reader = _Reader(path, files.read_text(path, MAX_MEGABYTES))
        found = reader.families()
        require(families.keys().isdisjoint(found), f"Two banks are called {path.name}. Rename one.")
        families |= found
        faults += reader.faults
    require(not faults, "\n  ".join(["Nothing was drawn. Correct these faults:", *faults]))
    return families


class _Reader:
    """Goes on past each fault, so that all are reported at once."""

    def __init__(self, path: Path, source: str) -> None:
        self.faults: list[str] = []
        self._path, self._source = path, source
        self._family = (
            f"{TOPIC}/{re.sub(r'[^a-z0-9]+', '-', path.stem.lower()).strip('-') or 'own'}"
        )

    def _fault(self, where: str, field: str, message: object) -> None:
        self.faults.append(f"{', '.join(filter(None, (str(self._path), where, field)))}: {message}")

    def families(self) -> dict[str, OwnFamily]:
        try:
            table = tomllib.loads(self._source)
        except (ValueError, RecursionError) as error:
            advice = " Text with LaTeX goes in single quotes." * ("'\\'" in str(error))
            self._fault("", "", f"this is not valid TOML: {error}.{advice}")
            return {}
        bank = Bank(**self._fields(Bank, table, ""))
        if not 0 < len(bank.questions) + len(bank.statements) <= MAX_ENTRIES:
            self._fault("", "", f"a bank has 1 to {MAX_ENTRIES} [[questions]] and [[statements]].")
            return {}
        questions = [self._question(entry, n) for n, entry in enumerate(bank.questions, 1)]
        found: dict[str, OwnFamily] = {}
        if questions:
            found[self._family] = tuple(filter(None, questions))
            self._repeats("question", [q and (q.stem, frozenset(q.options)) for q in questions])
        if bank.statements:
            found[f"{self._family}-statements"] = self._pool(bank)
        return found

    def _fields(self, shape: type[S], entry: dict[str, Any], where: str) -> dict[str, Any]:
        """Those of an entry's fields that have the right type."""
        fields = {field.name: field for field in msgspec.structs.fields(shape)}
        entry = {name.lower(): value for name, value in entry.items()}
        good = {}
        for name, value in entry.items():
            if name not in fields:
                self._fault(where, name, f"there is no such field.{suggest(name, fields)}")
                continue
            choices = [c for c in get_args(fields[name].type) if isinstance(c, str | int)]
            value = next((c for c in choices if str(c).lower() == str(value).lower()), value)
            try:
                good[name] = msgspec.convert(value, fields[name].type)
            except msgspec.ValidationError as error:
                allowed = f"it must be one of {', '.join(map(str, choices))}."
                self._fault(where, name, allowed if choices else f"{error}.")
                continue
            if name not in ("questions", "statements", "title"):
                for text in _texts(value):
                    for message in bank_text.faults(text, self._source):
                        self._fault(where, name, message)
        for name in (name for name in fields if fields[name].required and name not in entry):
            self._fault(where, name, "this field is missing.")
        return good

    def _repeats(self, noun: str, identities: Sequence[object]) -> None:
        first: dict[object, int] = {}
        for number, identity in enumerate(identities, 1):
            if identity and first.setdefault(identity, number) != number:
                self._fault(f"{noun} {number}", "", f"it repeats {noun} {first[identity]}.")

    def _question(self, entry: dict[str, Any], number: int) -> Question | None:
        where, before = f"question {number}", len(self.faults)
        fields = self._fields(Fixed, entry, where)
        if "type" not in fields:
            return None
        fixed = Fixed(**{"stem": "", "key": "", **fields})
        options = [str(option).strip() for option in fixed.options]
        wanted = 0 if fixed.type == "NAT" else len(LETTERS)
        if len(options) != wanted:
            self._fault(where, "options", f"an {fixed.type} has {wanted}, not {len(options)}.")
        elif len(set(map(_meaning, options)) - {""}) < wanted:
            self._fault(where, "options", "two options are equal, or one is empty.")
        key = self._answer(fixed.type, fixed.key, where, "key") if "key" in fields else None
        mistakes: list[NamedMistake] = []
        for typed, sentence in fixed.mistakes.items():
            answer = self._answer("NAT" if not wanted else "MCQ", typed, where, "mistakes")
            if key and answer and fixed.type != "MSQ" and _overlap(key, answer):
                self._fault(where, "mistakes", f"{typed} is a right answer.")
            mistakes.append(
                NamedMistake(f"question-{number}-{len(mistakes) + 1}", answer or "", sentence)
            )
        if len(self.faults) > before or key is None:
            return None
        blank = "\n\nAnswer: ________" * (not wanted and "____" not in fixed.stem)
        return Question(
            family=self._family,
            type=fixed.type,
            marks=fixed.marks,
            difficulty=fixed.difficulty,
            given={},
            asks=(),
            stem=fixed.stem.strip() + blank,
            options=tuple(map(Option, options)),
            key=key,
            solution=fixed.solution.strip(),
            hint=fixed.hint.strip(),
            mistakes=tuple(mistakes),
        )

    def _answer(self, kind: QuestionType, typed: object, where: str, field: str) -> str | None:
        text = ";".join(typed) if isinstance(typed, list) else str(typed)
        try:
            answer = _range(text) if kind == "NAT" else read_response(kind, text)
            require(answer, "it is empty.")
        except BadInput as error:
            self._fault(where, field, error)
            return None
        return str(answer)

    def _pool(self, bank: Bank) -> Card:
        statements: list[Statement | None] = []
        for number, entry in enumerate(bank.statements, 1):
            where, before = f"statement {number}", len(self.faults)
            fields = self._fields(Statement, {"id": f"statement-{number}", **entry}, where)
            for name, known in (("note", bank.notes), ("lead", bank.leads)):
                if fields.get(name) and fields[name] not in known:
                    self._fault(where, name, f"[{name}s] has no {fields[name]!r}.")
            fields["text"] = " ".join(fields.get("text", "").split())
            statements.append(Statement(**fields) if len(self.faults) == before else None)
        self._repeats("statement", [s and s.text for s in statements])
        self._repeats("statement", [s and s.id for s in statements])
        if all(statements) and (len(statements) < 4 or len({s and s.true for s in statements}) < 2):
            self._fault("", "statements", "a pool needs four or more, some true and some false.")
        return Card(
            title=bank.title,
            statements=tuple(filter(None, statements)),
            context=bank.context,
            notes=bank.notes,
            leads=bank.leads,
            **({"hint": bank.hint} if bank.hint else {}),  # type: ignore[arg-type]
        )


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _texts(inner)


def _meaning(option: str) -> object:
    """Equal for `0.5` and `$1/2$`."""
    bare = re.sub(r"\\[dt]?frac\{(\d+)\}\{(\d+)\}", r"\1/\2", re.sub(r"[\s$]", "", option))
    try:
        return read_number(bare)
    except BadInput:
        return bare


def _range(text: str) -> str:
    low, *high = map(read_number, re.split(r"\s*to\s*", text.strip(), maxsplit=1, flags=re.I))
    ends = [low, *(high or [low])]
    require(ends[0] <= ends[1], f"the range {text!r} is reversed: the lower end comes first.")
    require(
        all(10**12 % end.denominator == 0 and abs(end) < 10**15 for end in ends),
        f"{text!r} is not a short decimal. Give a range, such as '0.33 to 0.34'.",
    )
    places = next(n for n in range(13) if all(10**n % end.denominator == 0 for end in ends))
    return " to ".join(f"{Decimal(end.numerator) / end.denominator:.{places}f}" for end in ends)


def _overlap(key: str, answer: str) -> bool:
    if " to " not in key:
        return key == answer
    (low, high), (start, end) = (map(Decimal, each.split(" to ")) for each in (key, answer))
    return start <= high and low <= end
