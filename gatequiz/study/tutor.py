"""Chooses each question of a round of practice."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date

from gatequiz import catalog
from gatequiz.catalog import FIRST_TOPIC, Form, topic_of
from gatequiz.dice import Dice
from gatequiz.generation.build import Builder
from gatequiz.generation.plan import TYPE_SHARES
from gatequiz.record import DIFFICULTIES, Question
from gatequiz.selection import CORE_FAMILIES, Filters
from gatequiz.study import standing
from gatequiz.study.history import Attempt

RETURN_AFTER = 2  # other questions, between a miss and its repeat
MAX_IN_ROUND = 4  # a family that keeps being missed must not take the whole round
NEW_EVERY = 3  # each third question is kept for an untried family


class Tutor:
    def __init__(
        self,
        families: Sequence[str],
        filters: Filters,
        attempts: Iterable[Attempt],
        exam: date | None,
        builder: Builder,
        seed: str,
        drilled: str | None = None,  # a mistake that every question should be able to show
    ) -> None:
        self._families = Dice(f"{seed}/families").shuffled(families)
        self._filters = filters
        self._history = standing.by_family(attempts)
        self._builder, self._seed, self._drilled = builder, seed, drilled
        tried = [family for family in families if family in self._history]
        self._due = {family: standing.due(self._history[family], exam) for family in tried}
        self._asked: Counter[str] = Counter()
        self._types: Counter[str] = Counter()
        self._returns: dict[str, int] = {}  # a missed family, and the turn at which it is due
        self._new = 0

    def next(self, left: int) -> Question | None:
        """`left` counts this question too. None means that every family has run out."""
        turn = self._asked.total()
        for family in self._in_order(turn, left):
            if question := self._question(family, f"{self._seed}/{turn}"):
                self._new += family not in self._history and not self._asked[family]
                self._asked[family] += 1
                self._types[question.type] += 1
                self._returns.pop(family, None)
                return question
        return None

    def note(self, attempt: Attempt) -> None:
        self._history.setdefault(attempt.family, []).append(attempt)
        if not attempt.correct and self._asked[attempt.family] < MAX_IN_ROUND:
            self._returns[attempt.family] = self._asked.total() + RETURN_AFTER

    def _in_order(self, turn: int, left: int) -> Iterator[str]:
        waiting = [family for family in self._families if not self._asked[family]]
        untried = sorted((f for f in waiting if f not in self._history), key=self._novelty())
        if self._new < (turn + 1) // NEW_EVERY:
            yield from untried
        yield from [
            f for f, at in self._returns.items() if at <= turn or left <= len(self._returns)
        ]
        strengths = {f: standing.strength(self._history[f]) for f in waiting if f in self._history}
        tried = sorted(strengths, key=strengths.__getitem__)
        yield from (family for family in tried if self._due[family] <= date.today())
        yield from (family for family in tried if strengths[family] < standing.WEAK)
        yield from untried
        yield from sorted(self._families, key=lambda f: (self._asked[f], self._last_seen(f)))

    def _last_seen(self, family: str) -> float:
        return self._history[family][-1].at if family in self._history else 0

    def _novelty(self) -> Callable[[str], tuple[int, int, bool]]:
        """The perceptron's core first, and then a family from each topic in turn."""
        met = Counter(map(topic_of, {*self._history, *self._asked}))

        def key(family: str) -> tuple[int, int, bool]:
            core = (*CORE_FAMILIES, family).index(family)
            return core, met[topic_of(family)], topic_of(family) != FIRST_TOPIC

        return key

    def _question(self, family: str, seed: str) -> Question | None:
        past = self._history.get(family, [])
        last = past[-1] if past else None
        level = _level(last)

        def distance(form: Form) -> tuple[int, float]:
            behind = (self._types[form.type] + 0.5) / TYPE_SHARES[form.type]
            return abs(DIFFICULTIES.index(form.difficulty) - level), behind

        allowed = filter(self._filters.allow, catalog.forms(family))
        forms = sorted(Dice(f"{seed}/form").shuffled(allowed), key=distance)
        tag = self._drilled or (last and last.tag)
        if tag:
            # The forms in which the mistake was made are sure to be able to show it again.
            made = {(a.ask, a.type, a.difficulty) for a in past if a.tag == tag}
            asks = {ask for ask, _, _ in made}
            likely = sorted(
                forms, key=lambda f: ((f.ask, f.type, f.difficulty) not in made, f.ask not in asks)
            )
            for form in likely if self._drilled else likely[:1]:
                if question := self._builder.build(form, seed, tag):
                    return question
        return next(filter(None, (self._builder.build(form, seed) for form in forms)), None)


def _level(last: Attempt | None) -> int:
    """Up after an unaided right answer, down after a miss, and the same after a hint."""
    if last is None:
        return 0
    return DIFFICULTIES.index(last.difficulty) + ((not last.hinted) if last.correct else -1)
