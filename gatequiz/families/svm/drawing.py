"""Random data sets with a pleasant hard-margin SVM."""

from itertools import product

from gatequiz.dice import Dice
from gatequiz.maths.vectors import Matrix, Vector, vector

# The boundary's normal, and how far apart the two edges may be in normal·x.
_UPRIGHT = (((1, 0), (2, 3, 4)),)
_DIAGONAL = (((1, 1), (2, 3, 4, 6)),)
_SLANTED = (*_DIAGONAL, ((1, 2), (4, 5, 6, 10)))
_NORMALS = {"easy": _UPRIGHT, "medium": _DIAGONAL * 2 + _SLANTED, "hard": _SLANTED}
_SIDE = 7  # of the grid that the points are drawn from


def draw_data(
    dice: Dice, level: str, count: int, on_edges: int, facing: bool | None = None
) -> tuple[Matrix, Vector]:
    """`facing`: whether two of the points should be as near as the hulls are; None for either."""
    normal, widths = dice.choice(_NORMALS[level])
    across, up = (dice.choice((1, -1)) * entry for entry in dice.shuffled(normal))
    left, low = dice.integer(-3, 0), dice.integer(-3, 0)
    grid = list(product(range(left, left + _SIDE), range(low, low + _SIDE)))
    height = {(x, y): across * x + up * y for x, y in grid}
    while True:
        top = height[dice.choice(grid)]
        bottom = top - dice.choice(widths)
        edges = [at for at in grid if height[at] in (top, bottom)]
        reach = 2 * (abs(across) + abs(up))
        behind = [at for at in grid if 0 < max(height[at] - top, bottom - height[at]) <= reach]
        if len(edges) < on_edges or len(behind) < count:
            continue
        support = dice.sample(edges, on_edges)
        ups, downs = (
            {up * x - across * y for x, y in support if height[x, y] == edge}
            for edge in (top, bottom)
        )
        # The strip is the widest exactly when its two rows of points overlap, seen along w.
        if not (ups and downs and min(ups) <= max(downs) and min(downs) <= max(ups)):
            continue
        points = dice.shuffled(support + dice.sample(behind, count - on_edges))
        labels = [1 if height[at] >= top else -1 for at in points]
        if facing in (None, bool(ups & downs)) and abs(sum(labels)) <= 2:
            rows = sorted(zip(points, labels), key=lambda row: -row[1])
            return tuple(vector(at) for at, _ in rows), vector(y for _, y in rows)
