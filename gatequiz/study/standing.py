"""How well each family is known, and when it is due. All of it is derived from the attempts."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from itertools import groupby, islice

from fsrs import Card, Rating, Scheduler

from gatequiz.study.history import Attempt

FINAL_DAYS = 10  # before the exam, in which every family comes back
RECENT = 8  # attempts that decide a family's strength
REPLAYED_DAYS = 12  # older study days hardly move fsrs, and replaying them all is slow
WEAK = 0.7


def by_family(attempts: Iterable[Attempt]) -> dict[str, list[Attempt]]:
    grouped: dict[str, list[Attempt]] = defaultdict(list)
    for attempt in attempts:
        grouped[attempt.family].append(attempt)
    return dict(grouped)


def strength(attempts: Sequence[Attempt]) -> float:
    """From 0 to 1: the recent credit, with the newest attempts counting most."""
    recent = attempts[::-1][:RECENT]
    weights = [0.75**age for age in range(len(recent))]
    return sum(w * attempt.credit for w, attempt in zip(weights, recent)) / sum(weights)


def day_of(attempt: Attempt) -> date:
    return date.fromtimestamp(attempt.at)


@cache
def _scheduler() -> Scheduler:
    # A miss is repeated within the round, so fsrs has no steps shorter than a day to plan.
    return Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


def _rating(day: Sequence[Attempt]) -> Rating:
    if 2 * sum(attempt.correct for attempt in day) <= len(day):
        return Rating.Again
    return Rating.Good if sum(attempt.credit for attempt in day) >= 0.8 * len(day) else Rating.Hard


def due(attempts: Sequence[Attempt], exam: date | None) -> date:
    """The day on which one family should come back. Each day's work on it is one review."""
    days = ((day, list(work)) for day, work in groupby(reversed(attempts), day_of))
    card = Card(card_id=0)
    for day, work in reversed(list(islice(days, REPLAYED_DAYS))):
        card, _ = _scheduler().review_card(card, _rating(work), datetime.combine(day, time(), UTC))
    planned = card.due.date()
    if exam and day_of(attempts[-1]) < exam - timedelta(FINAL_DAYS):
        return min(planned, exam - timedelta(FINAL_DAYS))
    return planned


def weakest(attempts: Iterable[Attempt], among: Sequence[str], count: int) -> list[str]:
    """The weak families, or if none is weak, the least strong."""
    tried = {f: strength(made) for f, made in by_family(attempts).items() if f in among}
    ranked = sorted(tried, key=tried.__getitem__)[:count]
    return [family for family in ranked if tried[family] < WEAK] or ranked
