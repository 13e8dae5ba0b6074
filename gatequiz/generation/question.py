"""Turns a posed problem into a finished question: its words, options, key and named mistakes."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from gatequiz.catalog import Form
from gatequiz.dice import Dice
from gatequiz.figures import frozen
from gatequiz.figures.describe import describe
from gatequiz.generation import options
from gatequiz.generation.options import Choice, Hand
from gatequiz.generation.ranges import Range, key_range, range_of
from gatequiz.generation.wording import Wording
from gatequiz.notation import as_fraction
from gatequiz.problem import Claim, Problem
from gatequiz.record import LETTERS, NamedMistake, Option, Question


class Posed(NamedTuple):
    """A problem with all that is needed to put it into words."""

    template: str
    given: dict[str, Any]  # as JSON
    problem: Problem
    values: Mapping[str, Any]
    sentences: Mapping[str, str]  # by the mistake's tag


class _Answers(NamedTuple):
    key: str
    options: tuple[Option, ...]
    mistakes: tuple[NamedMistake, ...]
    instruction: str  # follows the stem
    verdicts: list[str]  # follow the solution


def write(
    form: Form, posed: Posed, dice: Dice, right: int, aim: int | None, tag: str | None
) -> Question | None:
    """The question, or None if this draw makes no fair one that shows the mistake `tag`."""
    wording = Wording(posed.template, form.type, posed.values)
    if form.type == "NAT":
        answers = _numeric(posed)
    else:
        hand = _hand(form, posed.problem, wording, dice, right, aim, tag)
        answers = _lettered(form, posed, wording, options.arranged(dice, hand)) if hand else None
    if not answers or (tag and all(mistake.tag != tag for mistake in answers.mistakes)):
        return None
    return Question(
        family=form.family,
        type=form.type,
        marks=form.marks,
        difficulty=form.difficulty,
        given=posed.given,
        asks=posed.problem.asks,
        stem=wording.write("stem") + answers.instruction,
        options=answers.options,
        key=answers.key,
        solution="\n\n".join(filter(None, [wording.write("solution"), *answers.verdicts])),
        hint=wording.write("hint"),
        mistakes=answers.mistakes,
        figures=tuple(wording.figures),
    )


def _numeric(posed: Posed) -> _Answers | None:
    problem = posed.problem
    key = key_range(problem)
    answer = as_fraction(problem.answer)
    wrong: list[tuple[str, Range]] = []
    for tag, value in problem.mistakes:
        if as_fraction(value) == answer:
            continue
        reached = range_of(value, key.places)
        if reached.overlaps(key):
            return None  # the slip would earn the marks
        if not any(reached.overlaps(earlier) for _, earlier in wrong):
            wrong.append((tag, reached))
    if key.is_vague or not wrong:
        return None
    mistakes = tuple(NamedMistake(tag, str(at), posed.sentences[tag]) for tag, at in wrong)
    return _Answers(str(key), (), mistakes, f" *{key.instruction}*", [])


def _hand(
    form: Form,
    problem: Problem,
    wording: Wording,
    dice: Dice,
    right: int,
    aim: int | None,
    tag: str | None,
) -> Hand | None:
    if problem.claims:
        hands = _claim_hands(problem, wording, dice, right)
    else:
        hands = _answer_hands(problem, wording, dice)
    if tag:
        hands = [hand for hand in hands if any(option.tag == tag for option in hand)]
    return options.fairest(dice, hands, aim if form.type == "MCQ" else None)


def _answer_hands(problem: Problem, wording: Wording, dice: Dice) -> list[Hand]:
    answer = problem.answer
    key = options.choice(wording.write("option", answer), True, "", answer)
    # A student who rounds must not land between two options.
    taken = [key_range(problem)] if options.is_number(answer) else []
    values, texts, wrong = [answer], {key.text}, []
    for tag, value in problem.mistakes:
        if value in values:
            continue
        values.append(value)
        if taken and options.is_number(value):
            reached = range_of(value, problem.places)
            if any(map(reached.overlaps, taken)):
                continue
            taken.append(reached)
        text = wording.write("option", value)
        if text not in texts:
            texts.add(text)
            wrong.append(options.choice(text, False, tag, value))
    return options.trios(dice, key, wrong)


def claim_choice(claim: Claim, wording: Wording) -> Choice:
    figure = frozen(claim.figure) if claim.figure else None
    text = describe(figure) if figure else wording.write("option", claim.value)
    return options.choice(text, claim.right, claim.tag, claim.value, figure)


def _claim_hands(problem: Problem, wording: Wording, dice: Dice, right: int) -> list[Hand]:
    tries = 1 if len(problem.claims) == len(LETTERS) else options.HANDS
    dealt = [options.deal(dice.shuffled(problem.claims), right) or () for _ in range(tries)]
    shown = {id(claim): claim for hand in dealt for claim in hand}
    choices = {place: claim_choice(claim, wording) for place, claim in shown.items()}
    hands = [[choices[id(claim)] for claim in hand] for hand in dealt]
    return [hand for hand in hands if len({option.text for option in hand}) == len(LETTERS)]


def _lettered(form: Form, posed: Posed, wording: Wording, hand: Hand) -> _Answers:
    lettered = list(zip(LETTERS, hand))
    # Leaving out a right option is a mistake of its own only where several may be right.
    mistakes = tuple(
        NamedMistake(option.tag, letter, posed.sentences[option.tag])
        for letter, option in lettered
        if not option.right or form.type == "MSQ"
    )
    if posed.problem.claims:
        verdicts = [f"**({letter})** {wording.write('reason', o.value)}" for letter, o in lettered]
    else:
        slips = "\n".join(f"- ({mistake.answer}) {mistake.sentence}" for mistake in mistakes)
        verdicts = [f"**Where the other options come from.**\n\n{slips}"]
    key = ";".join(letter for letter, option in lettered if option.right)
    return _Answers(key, tuple(Option(o.text, o.figure) for o in hand), mistakes, "", verdicts)
