"""Decides each question's form, so that a set spreads over topics, families, types and marks."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from msgspec.structs import astuple

from gatequiz.catalog import Form
from gatequiz.dice import Dice

T = TypeVar("T")
TYPE_SHARES = {"MCQ": 0.45, "MSQ": 0.27, "NAT": 0.28}  # in the real papers


class Planner:
    """Takes the groups in turn, and the families of each group in turn.

    A group is a topic, or a family that was named by itself, so a large topic crowds out no other.
    """

    def __init__(
        self,
        groups: Iterable[Sequence[Form]],
        seed: str,
        first: Sequence[str],
        earlier: Iterable[Form],
    ) -> None:
        """`earlier` are the forms that other parts of the set have taken."""
        self._seed, self._dice = seed, Dice(f"{seed}/plan")
        self._groups: list[dict[str, list[Form]]] = []
        for forms in self._dice.shuffled(groups):
            families: dict[str, list[Form]] = {}
            for form in forms:
                families.setdefault(form.family, []).append(form)
            self._groups.append(families)
        self._first = list(first)
        self._turns = [0] * len(self._groups)
        self._used: Counter[object] = Counter(
            key for form in earlier for key in (form.type, form.difficulty)
        )
        self._dropped: set[Form] = set()

    def __iter__(self) -> Iterator[tuple[Form, str]]:
        """Forms and their seeds. One that is dropped before the next is taken does not count."""
        while form := self._next():
            yield form, "/".join(map(str, (self._seed, *astuple(form), self._used[form])))
            if form not in self._dropped:
                self._count(form)

    def _next(self) -> Form | None:
        """The form that the set needs most, or None when all have run out."""
        open_groups = [n for n, group in enumerate(self._groups) if group]
        if not open_groups:
            return None
        group = self._groups[min(open_groups, key=self._turns.__getitem__)]
        used = self._used
        families = [f for f in self._first if f in group and not used[f]][:1]
        families = families or _least({family: used[family] for family in group})
        forms = [form for family in families for form in group[family]]
        # The type furthest behind its share decides among the families whose turn it is.
        types = _least({f.type: (used[f.type] + 0.5) / TYPE_SHARES[f.type] for f in forms})
        forms = [form for form in forms if form.type == types[0]]
        family = self._dice.choice(list(dict.fromkeys(form.family for form in forms)))
        forms = [form for form in forms if form.family == family]
        levels = _least({f.difficulty: used[family, f.difficulty] for f in forms})
        level = self._dice.choice(_least({level: used[level] for level in levels}))
        asks = _least({f: used[family, f.type, f.ask] for f in forms if f.difficulty == level})
        return self._dice.choice(asks)

    def _count(self, form: Form) -> None:
        family = form.family
        self._used.update((form, family, form.type, form.difficulty))
        self._used.update(((family, form.difficulty), (family, form.type, form.ask)))
        for n, group in enumerate(self._groups):
            self._turns[n] += family in group

    def drop(self, form: Form) -> None:
        self._dropped.add(form)
        for group in self._groups:
            if form.family in group:
                group[form.family].remove(form)
                if not group[form.family]:
                    del group[form.family]


def _least(scores: dict[T, float]) -> list[T]:
    lowest = min(scores.values())
    return [item for item, score in scores.items() if score == lowest]
