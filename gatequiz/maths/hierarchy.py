"""Hierarchical clustering from a matrix of distances: merging upwards and splitting downwards."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from typing import Literal, NamedTuple, TypeAlias

from sympy import Add, Expr, Rational

from gatequiz.errors import require

Linkage = Literal["single", "complete", "average"]
Distances: TypeAlias = tuple[tuple[Expr, ...], ...]
Cluster: TypeAlias = tuple[int, ...]  # the numbers of its points, rising from 0
Partition: TypeAlias = tuple[Cluster, ...]  # sorted

LINKAGES: tuple[Linkage, ...] = ("single", "complete", "average")
MAX_PARTITIONS = 3000  # that are followed, over all the ways of breaking ties between merges
MAX_GROUPS = 600  # the same for splinter groups, each of which takes longer
TOO_MANY_TIES = "The distances have too many ties to check whether the result depends on them."


@lru_cache(maxsize=4096)
def size(value: Expr) -> Fraction:
    """For comparing sums of roots, which sympy does slowly. Exact if the value is rational."""
    number = value if value.is_Rational else Rational(value.evalf(40))
    return Fraction(number.p, number.q)


def between(distances: Distances, a: Cluster, b: Cluster) -> list[Expr]:
    return [distances[i][j] for i in a for j in b]


def link(distances: Distances, a: Cluster, b: Cluster, linkage: Linkage) -> Expr:
    pairs = between(distances, a, b)
    if linkage == "average":
        return Add(*pairs) / len(pairs)
    return min(pairs, key=size) if linkage == "single" else max(pairs, key=size)


def diameter(distances: Distances, cluster: Cluster) -> Expr:
    return link(distances, cluster, cluster, "complete")


class Merge(NamedTuple):
    first: Cluster
    second: Cluster
    height: Expr
    after: Partition
    tied: bool  # whether another pair was as close

    @property
    def cluster(self) -> Cluster:
        return tuple(sorted(self.first + self.second))


class Merger:
    """Agglomerative clustering, which can follow every way of breaking its ties."""

    def __init__(self, distances: Distances, linkage: Linkage) -> None:
        self._distances, self._linkage = distances, linkage
        self._links: dict[tuple[Cluster, Cluster], tuple[Fraction, Expr]] = {}
        self._start: Partition = tuple((i,) for i in range(len(distances)))

    def merges(self) -> list[Merge]:
        """Each tie goes to the pair that comes first."""
        merges = [next(self._closest(self._start))]
        while len(merges[-1].after) > 1:
            merges.append(next(self._closest(merges[-1].after)))
        return merges

    def levels(self) -> Iterator[list[Merge]]:
        """For each step in turn, every merge that some breaking of the ties makes at it."""
        partitions, followed = {self._start}, 0
        for _ in self._start[1:]:
            level = [merge for partition in partitions for merge in self._closest(partition)]
            yield level
            partitions = {merge.after for merge in level}
            followed += len(partitions)
            require(followed <= MAX_PARTITIONS, TOO_MANY_TIES)

    def _closest(self, partition: Partition) -> Iterator[Merge]:
        pairs = list(combinations(partition, 2))
        for pair in pairs:
            if pair not in self._links:
                height = link(self._distances, *pair, self._linkage)
                self._links[pair] = size(height), height
        least = min(self._links[pair][0] for pair in pairs)
        closest = [pair for pair in pairs if self._links[pair][0] == least]
        for a, b in closest:
            after = sorted([tuple(sorted(a + b)), *(c for c in partition if c not in (a, b))])
            yield Merge(a, b, self._links[a, b][1], tuple(after), len(closest) > 1)


class Pull(NamedTuple):
    """A point's average distances from the rest of its own group and from the splinter group."""

    point: int
    own: Expr
    splinter: Expr

    @property
    def excess(self) -> Expr:
        return self.own - self.splinter


class Round(NamedTuple):
    splinter: Cluster
    pulls: tuple[Pull, ...]
    movers: Cluster  # the points that tie for the greatest excess, if it is positive


def splinter_round(distances: Distances, splinter: Cluster) -> Round:
    """One round of DIANA. The first has an empty splinter group, and so picks its founder."""
    rest = others(len(distances), splinter)
    pulls = tuple(
        Pull(
            i,
            link(distances, (i,), tuple(j for j in rest if j != i), "average"),
            link(distances, (i,), splinter, "average") if splinter else Rational(0),
        )
        for i in rest
        if len(rest) > 1
    )
    most = max((size(pull.excess) for pull in pulls), default=0)
    return Round(splinter, pulls, tuple(p.point for p in pulls if 0 < most == size(p.excess)))


def splinter_rounds(distances: Distances) -> list[Round]:
    """Each tie goes to the point that comes first."""
    rounds = [splinter_round(distances, ())]
    while rounds[-1].movers:
        rounds.append(splinter_round(distances, _joined(rounds[-1], rounds[-1].movers[0])))
    return rounds


def splinter_outcomes(distances: Distances) -> set[Partition]:
    """The splits that all the ways of breaking ties lead to."""
    outcomes, followed = set(), 0
    groups: set[Cluster] = {()}
    while groups:
        followed += len(groups)
        require(followed <= MAX_GROUPS, TOO_MANY_TIES)
        rounds = [splinter_round(distances, group) for group in groups]
        outcomes |= {two_way(len(distances), r.splinter) for r in rounds if not r.movers}
        groups = {_joined(r, mover) for r in rounds for mover in r.movers}
    return outcomes


def _joined(last: Round, mover: int) -> Cluster:
    return tuple(sorted((*last.splinter, mover)))


def others(count: int, cluster: Sequence[int]) -> Cluster:
    return tuple(i for i in range(count) if i not in cluster)


def two_way(count: int, members: Iterable[int]) -> Partition:
    cluster = tuple(sorted(members))
    return tuple(sorted((cluster, others(count, cluster))))
