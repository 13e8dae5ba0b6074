"""The one capped retry loop: draw until there is a fair question that has not been seen."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Literal, get_args

import msgspec

from gatequiz import catalog
from gatequiz.catalog import Card, Form, OwnFamily
from gatequiz.dice import Dice
from gatequiz.errors import BadInput
from gatequiz.generation import computed, cores, pool
from gatequiz.generation.question import Posed, write
from gatequiz.maths.perceptron import RuleName
from gatequiz.problem import Settings
from gatequiz.record import Question

MAX_DRAWS = 600
MAX_POOL_DRAWS = 60
MAX_REPEATS = 60  # a form that gives this many seen questions has run out
MAX_SEARCH = 30  # posed draws in which a mistake is looked for
PATIENCE = 8  # posed draws that may be passed over to put the key at the place aimed for
# Real MSQs mostly have two right options, and never four.
RIGHT_IN_MSQ = (1, 1, 2, 2, 2, 2, 2, 3, 3, 3)

RuleChoice = Literal[RuleName, "mixed"]


class Builder:
    """Builds the questions of a set, and remembers them so that none repeats."""

    def __init__(
        self,
        rule: RuleChoice = "error",
        avoid: Iterable[Question] = (),
        own: Mapping[str, OwnFamily] | None = None,
    ) -> None:
        self.run_out: set[str] = set()  # the families of which some form had nothing new
        self._rule = rule
        self._own = own or {}
        self._avoid = list(avoid)
        self._seen: set[object] = set()
        self._in_other_versions: set[object] = set()
        self._ready: dict[tuple[Form, str], Question | None] = {}
        self.start_version()

    def prepare(self, coming: Iterable[tuple[Form, str]], count: int) -> None:
        """Makes the first candidates of a large job on all the cores. It changes no question."""

        def first(job: tuple[Form, str]) -> Question | None:
            return next(self._candidates(job[0], catalog.card(job[0].family), job[1], None), None)

        if (processes := cores.available(count)) > 1:
            # A pool's draw depends on what came before it; a computed family's, on its seed alone.
            jobs = [job for job in islice(coming, count) if self.is_computed(job[0])]
            jobs.sort(key=lambda job: job[0].family)
            self._ready = cores.spread(first, jobs, processes, Question | None)

    def is_computed(self, form: Form) -> bool:
        return form.family not in self._own and not catalog.card(form.family).statements

    def start_version(self) -> None:
        """What was built so far may come again, but only if nothing else turns up."""
        self._in_other_versions |= self._seen
        self._seen = set()
        self.reuse_statements = True  # in a second question of one set
        self._used: Counter[str] = Counter()
        for question in self._avoid:
            self._remember(question)
        self._avoided = set(self._used)

    def build(self, form: Form, seed: str, tag: str | None = None) -> Question | None:
        """A new question, in which the mistake `tag` would show; None if the form has none left."""
        own = self._own.get(form.family)
        if isinstance(own, tuple):
            candidates: Iterable[Question] = [own[int(form.ask)]]
        else:
            candidates = self._candidates(form, own or catalog.card(form.family), seed, tag)
        if ready := self._ready.pop((form, seed), None):
            candidates = chain([ready], islice(candidates, 1, None))
        found = None
        for question in islice(candidates, MAX_REPEATS):
            identities = _identities(question)
            if self._seen.isdisjoint(identities):
                found = question
                if self._in_other_versions.isdisjoint(identities):
                    break
        if found:
            self._remember(found)
        else:
            self.run_out.add(form.family)
        return found

    def _candidates(self, form: Form, card: Card, seed: str, tag: str | None) -> Iterator[Question]:
        dice = Dice(seed)
        rules = get_args(RuleName) if self._rule == "mixed" else (self._rule,)
        rule = dice.choice(rules)
        aim = dice.integer(0, 3)
        right = dice.choice(RIGHT_IN_MSQ) if form.type == "MSQ" else 1
        tried = 0
        limit = MAX_POOL_DRAWS if card.statements else MAX_DRAWS
        for draws in range(limit):
            if form.type == "MSQ" and (tried >= PATIENCE or draws >= limit // 2):
                right = dice.choice(RIGHT_IN_MSQ)
            settings = Settings(form.ask, form.type, form.difficulty, rule, right)
            if posed := self._draw(form, card, settings, dice, tag):
                tried += 1
                aimed = aim if tried <= PATIENCE else None
                if question := write(form, posed, dice, right, aimed, tag):
                    yield question
            if tag:
                if tried >= MAX_SEARCH:
                    return
                rule = dice.choice(rules)  # some mistakes belong to one rule

    def _draw(
        self, form: Form, card: Card, settings: Settings, dice: Dice, tag: str | None
    ) -> Posed | None:
        if card.statements:
            barred = self._avoided if self.reuse_statements else self._used
            return pool.draw(form, card, dice, settings.right, self._used, barred, tag)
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
    numbers = (question.family, msgspec.json.encode(question.given))
    return numbers if question.given else printed, printed
