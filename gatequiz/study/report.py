"""The facts that `stats` shows."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from itertools import groupby, islice

from msgspec import Struct

from gatequiz import catalog
from gatequiz.marking import MCQ_PENALTY
from gatequiz.study import standing
from gatequiz.study.history import Attempt

MISTAKES_SHOWN = 10
TREND_DAYS = 14


class Row(Struct):
    """A topic or a family."""

    id: str
    attempts: int
    correct: int
    hinted: int
    accuracy: float | None
    seconds_a_mark: float | None
    due: list[str]
    untried: list[str]
    next_due: date | None


class CommonMistake(Struct):
    tag: str
    family: str
    count: int
    sentence: str
    drill: str | None  # None for a family that this release does not have


class Day(Struct):
    day: date
    attempts: int
    accuracy: float


class Report(Struct):
    attempts: int
    correct: int
    lost_to_negative_marking: str
    exam: date | None
    days_left: int | None
    due: list[str]
    untried: list[str]
    topics: list[Row]
    families: list[Row]
    mistakes: list[CommonMistake]
    trend: list[Day]


def report(attempts: Sequence[Attempt], exam: date | None) -> Report:
    history = standing.by_family(attempts)
    known = catalog.families()
    families = list(dict.fromkeys([*known, *sorted(history)]))
    dues = {family: standing.due(history[family], exam) for family in known if family in history}

    def row(name: str, members: list[str]) -> Row:
        made = [attempt for family in members for attempt in history.get(family, ())]
        correct = sum(attempt.correct for attempt in made)
        seconds = sum(attempt.seconds or 0 for attempt in made)
        timed = sum(attempt.marks for attempt in made if attempt.seconds is not None)
        return Row(
            id=name,
            attempts=len(made),
            correct=correct,
            hinted=sum(attempt.hinted for attempt in made),
            accuracy=round(correct / len(made), 4) if made else None,
            seconds_a_mark=round(seconds / timed, 1) if timed else None,
            due=[family for family in members if dues.get(family, date.max) <= date.today()],
            untried=[family for family in members if family not in history],
            next_due=min((dues[family] for family in members if family in dues), default=None),
        )

    topics = [
        row(topic, [family for family in families if catalog.topic_of(family) == topic])
        for topic in dict.fromkeys(map(catalog.topic_of, families))
    ]
    penalised = sum(a.marks for a in attempts if a.type == "MCQ" and not a.correct)
    return Report(
        attempts=len(attempts),
        correct=sum(topic.correct for topic in topics),
        lost_to_negative_marking=str(penalised * MCQ_PENALTY),
        exam=exam,
        days_left=(exam - date.today()).days if exam else None,
        due=[family for topic in topics for family in topic.due],
        untried=[family for topic in topics for family in topic.untried],
        topics=topics,
        families=[row(family, [family]) for family in families if family in history],
        mistakes=common_mistakes(attempts)[:MISTAKES_SHOWN],
        trend=_trend(attempts),
    )


def common_mistakes(attempts: Sequence[Attempt]) -> list[CommonMistake]:
    """The commonest first, and of equals the latest."""
    counts = Counter((a.family, a.tag) for a in reversed(attempts) if a.tag)
    sentences = {(a.family, a.tag): a.sentence or "" for a in attempts if a.tag}
    return [
        CommonMistake(
            tag,
            family,
            count,
            sentences[family, tag],
            f"gatequiz practice {family} --mistake {tag}" if family in catalog.families() else None,
        )
        for (family, tag), count in counts.most_common()
    ]


def _trend(attempts: Sequence[Attempt]) -> list[Day]:
    days = []
    for day, work in islice(groupby(reversed(attempts), standing.day_of), TREND_DAYS):
        outcomes = [attempt.correct for attempt in work]
        days.append(Day(day, len(outcomes), round(sum(outcomes) / len(outcomes), 4)))
    return days[::-1]
