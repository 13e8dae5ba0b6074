"""The one capped retry loop: draw until there is a fair question that has not been seen."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Literal, get_args

import msgspec

from gatequiz import catalog
from gatequiz.catalog import Card, Form
from gatequiz.dice import Dice
from gatequiz.errors import BadInput
from gatequiz.generation import computed, pool
from gatequiz.generation.question import Posed, write
from gatequiz.maths.perceptron import RuleName
from gatequiz.problem import Settings
from gatequiz.record import Question

MAX_DRAWS = 600
MAX_REPEATS = 60  # a form that gives this many seen questions has run out
PATIENCE = 8  # posed draws that may be passed over to put the key at the place aimed for
# Real MSQs mostly have two right options, and never four.
RIGHT_IN_MSQ = (1, 1, 2, 2, 2, 2, 2, 3, 3, 3)

RuleChoice = Literal[RuleName, "mixed"]


class Builder:
    """Builds the questions of one set, and remembers them so that none repeats."""

    def __init__(
        self,
        rule: RuleChoice = "error",
        avoid: Iterable[Question] = (),
        pools: Mapping[str, Card] | None = None,
    ) -> None:
        self._rule = rule
        self._pools = pools or {}  # a teacher's own, by family
        self._seen: set[object] = set()
        self._used: Counter[str] = Counter()
        for question in avoid:
            self._remember(question)
        self._avoided = set(self._used)

    def build(
        self, form: Form, seed: str, accept: Callable[[Question], bool] | None = None
    ) -> Question | None:
        """A new question that `accept` takes, or None if the form has run out of them."""
        dice = Dice(seed)
        rule = dice.choice(get_args(RuleName)) if self._rule == "mixed" else self._rule
        aim = dice.integer(0, 3)
        right = dice.choice(RIGHT_IN_MSQ) if form.type == "MSQ" else 1
        repeats = tried = 0
        for draws in range(MAX_DRAWS):
            if form.type == "MSQ" and (tried >= PATIENCE or draws >= MAX_DRAWS // 2):
                right = dice.choice(RIGHT_IN_MSQ)
            posed = self._draw(
                form, Settings(form.ask, form.type, form.difficulty, rule, right), dice
            )
            if posed is None:
                continue
            tried += 1
            question = write(form, posed, dice, right, aim if tried <= PATIENCE else None)
            if question is None or (accept and not accept(question)):
                continue
            if self._seen.isdisjoint(_identities(question)):
                self._remember(question)
                return question
            repeats += 1
            if repeats == MAX_REPEATS:
                break
        return None

    def _draw(self, form: Form, settings: Settings, dice: Dice) -> Posed | None:
        card = self._pools.get(form.family) or catalog.card(form.family)
        if card.statements:
            return pool.draw(form, card, dice, settings.right, self._used, self._avoided)
        try:
            given = computed.module(form.family).draw(dice, settings)
            return None if given is None else computed.pose(form.family, given)
        except BadInput:
            return None

    def _remember(self, question: Question) -> None:
        self._seen.update(_identities(question))
        if "statements" in question.given:
            self._used.update(option.text for option in question.options)


def _identities(question: Question) -> tuple[object, object]:
    """A question repeats if its numbers do, or if it prints the same."""
    printed = (question.stem, frozenset(option.text for option in question.options))
    return (question.family, msgspec.json.encode(question.given)), printed
