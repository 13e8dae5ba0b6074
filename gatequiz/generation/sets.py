"""Draws the questions of a set, and further versions of it."""

from collections.abc import Iterator, Sequence
from itertools import count, islice

from gatequiz.catalog import Form
from gatequiz.dice import Dice
from gatequiz.errors import BadInput, require
from gatequiz.generation.build import Builder
from gatequiz.generation.plan import Planner
from gatequiz.record import Question, QuestionSet, new_set
from gatequiz.selection import CORE_FAMILIES, Request

Drawn = tuple[Form, Question]


def draw(request: Request, seed: str, builder: Builder) -> Iterator[Drawn]:
    made = 0
    for part, quota in enumerate(request.quotas):
        room = None if request.total is None else request.total - made
        size = min(limit for limit in (quota.size, room) if limit is not None)
        before = made
        for drawn in islice(_stream(quota.groups, f"{seed}/{part}", builder), size):
            made += 1
            yield drawn
        found, wanted = (made, request.total) if quota.size is None else (made - before, size)
        require(
            found == wanted or not quota.required,
            f"With these options {quota.label} has run out: only {found:,} different questions "
            f"exist of the {wanted:,} asked for. Ask for fewer, or name more families.",
        )
    require(made, "No question is left that the options allow.")


def _stream(groups: Sequence[Sequence[Form]], seed: str, builder: Builder) -> Iterator[Drawn]:
    """Different questions, spread over the groups, until every form has run out."""
    planner = Planner(groups, Dice(f"{seed}/plan"), CORE_FAMILIES)
    for number in count():
        form = planner.next()
        if form is None:
            return
        question = builder.build(form, f"{seed}/{number}")
        if question is None:
            planner.drop(form)
        else:
            planner.count(form)
            yield form, question


def single(drawn: Sequence[Drawn], seed: str, title: str, command: str) -> QuestionSet:
    return new_set(title, (drawn[slot][1] for slot in _order(drawn, seed)), command)


def versions(
    drawn: Sequence[Drawn], seed: str, builder: Builder, title: str, command: str
) -> Iterator[QuestionSet]:
    """Sets of the same forms, each with its own numbers and order."""
    questions = [question for _, question in drawn]
    for version in count(1):
        if version > 1:
            builder.start_version()
            questions = [
                _again(form, f"{seed}/version {version}/{slot}", builder)
                for slot, (form, _) in enumerate(drawn)
            ]
        slots = _order(drawn, f"{seed}/version {version}")
        yield new_set(title, (questions[slot] for slot in slots), command, version, slots)


def _again(form: Form, seed: str, builder: Builder) -> Question:
    question = builder.build(form, seed)
    if question is None:
        raise BadInput(f"{form.family} has run out of questions for the versions. Ask for fewer.")
    return question


def _order(drawn: Sequence[Drawn], seed: str) -> tuple[int, ...]:
    """Shuffled, with the one-mark questions first."""
    shuffled = Dice(f"{seed}/order").shuffled(range(len(drawn)))
    return tuple(sorted(shuffled, key=lambda slot: drawn[slot][0].marks))
