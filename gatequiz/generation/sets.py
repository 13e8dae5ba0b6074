"""Draws the questions that a request asks for."""

from collections.abc import Iterator, Sequence
from itertools import count

from gatequiz.catalog import Form
from gatequiz.dice import Dice
from gatequiz.generation.build import Builder
from gatequiz.generation.plan import Planner
from gatequiz.record import Question


def stream(
    groups: Sequence[Sequence[Form]], seed: str, builder: Builder, first: Sequence[str] = ()
) -> Iterator[tuple[Form, Question]]:
    """Different questions, spread over the groups, until every form has run out."""
    planner = Planner(groups, Dice(f"{seed}/plan"), first)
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
