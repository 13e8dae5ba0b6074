"""Draws the questions of a set, and further versions of it."""

from collections.abc import Iterator, Sequence

from gatequiz.catalog import Form
from gatequiz.dice import Dice
from gatequiz.errors import BadInput, require
from gatequiz.generation.build import Builder
from gatequiz.generation.plan import Planner
from gatequiz.record import Question, QuestionSet, new_set
from gatequiz.selection import CORE_FAMILIES, Request

Drawn = tuple[Form, Question]


def draw(request: Request, seed: str, builder: Builder) -> Iterator[Drawn]:
    taken: list[Form] = []
    for part, quota in enumerate(request.quotas):
        before = len(taken)
        room = None if request.total is None else request.total - before
        size = min(limit for limit in (quota.size, room) if limit is not None)
        for drawn in _stream(quota.groups, size, f"{seed}/{part}", builder, taken):
            taken.append(drawn[0])
            yield drawn
        made = len(taken)
        found, wanted = (made, request.total) if quota.size is None else (made - before, size)
        require(
            found == wanted or not quota.required,
            f"With these options {quota.label} has run out: only {found:,} different questions "
            f"could be found, of the {wanted:,} asked for. Ask for fewer, or name more.",
        )
    require(taken, "No question is left that the options allow.")


def _stream(
    groups: Sequence[Sequence[Form]],
    size: int,
    seed: str,
    builder: Builder,
    earlier: Sequence[Form],
) -> Iterator[Drawn]:
    """Different questions, spread over the groups; fewer than `size` if every form runs out."""
    planner, forecast = (Planner(groups, seed, CORE_FAMILIES, earlier) for _ in range(2))
    builder.prepare(forecast, size)
    # Questions that share a statement give each other away, so numbers fill the set if they can.
    builder.reuse_statements = not any(builder.is_computed(f) for group in groups for f in group)
    plan = iter(planner)
    while size and (job := next(plan, None)):
        if question := builder.build(*job):
            size -= 1
            yield job[0], question
        else:
            planner.drop(job[0])


def single(drawn: Sequence[Drawn], seed: str, title: str, command: str) -> QuestionSet:
    return new_set(title, (drawn[slot][1] for slot in _order(drawn, seed)), command)


def versions(
    drawn: Sequence[Drawn], count: int, seed: str, builder: Builder, title: str, command: str
) -> Iterator[QuestionSet]:
    """Sets of the same forms, each with its own numbers and order."""

    def jobs(version: int) -> list[tuple[Form, str]]:
        return [(form, f"{seed}/version {version}/{n}") for n, (form, _) in enumerate(drawn)]

    later = [job for version in range(2, count + 1) for job in jobs(version)]
    builder.prepare(later, len(later))
    questions = [question for _, question in drawn]
    for version in range(1, count + 1):
        if version > 1:
            builder.start_version()
            questions = [_again(*job, builder) for job in jobs(version)]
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
