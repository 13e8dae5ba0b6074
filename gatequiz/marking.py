"""GATE's marking rules, in exact arithmetic."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Literal, NamedTuple

from gatequiz.record import NamedMistake, Question

# Options spelled as a key is ("B", "A;C"), a NAT's number, or None for a blank.
Response = str | Fraction | None
Outcome = Literal["correct", "wrong", "blank"]
MCQ_PENALTY = Fraction(1, 3)


class Marked(NamedTuple):
    outcome: Outcome
    marks: Fraction
    mistake: NamedMistake | None = None


def mark(question: Question, response: Response) -> Marked:
    if response is None:
        return Marked("blank", Fraction(0))
    if _matches(question.key, response):
        return Marked("correct", Fraction(question.marks))
    lost = MCQ_PENALTY * question.marks if question.type == "MCQ" else Fraction(0)
    return Marked("wrong", -lost, _mistake(question, response))


def _matches(answer: str, response: str | Fraction) -> bool:
    if isinstance(response, str):
        return response == answer
    low, high = answer.split(" to ")
    return Fraction(low) <= response <= Fraction(high)


def _mistake(question: Question, response: str | Fraction) -> NamedMistake | None:
    if isinstance(response, Fraction):
        return next((m for m in question.mistakes if _matches(m.answer, response)), None)
    # A wrong option that was ticked says more than a right one that was left out.
    ticked = [m for m in question.mistakes if m.answer in response and m.answer not in question.key]
    missed = [m for m in question.mistakes if m.answer in question.key and m.answer not in response]
    return next(iter(ticked + missed), None)


def score(marked: Iterable[Marked]) -> Fraction:
    # Every mark is a whole number of thirds, and adding fractions one by one is slow.
    thirds = sum(each.marks.numerator * (3 // each.marks.denominator) for each in marked)
    return Fraction(thirds, 3)


def shown(marks: Fraction) -> str:
    """Marks as a result card prints them: `5`, `5.67`, `−0.33`."""
    text = str(marks) if marks.denominator == 1 else f"{float(marks):.2f}"
    return text.replace("-", "−")
