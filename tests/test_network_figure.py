from itertools import combinations, pairwise

import numpy as np
import pytest

from gatequiz.figures import Network
from gatequiz.figures.canvas import FONT_SIZE, text_width
from gatequiz.figures.network import lay_out


@pytest.mark.parametrize(
    ("sizes", "weight"),
    [((3, 3, 2, 1), "−2"), ((2, 3, 1), "−3"), ((2, 2, 2, 1), "w₄ = −3"), ((4, 4, 1), "0.15")],
)
def test_a_weight_touches_its_own_edge_and_nothing_else(sizes, weight):
    weights = tuple(((weight,) * before,) * after for before, after in pairwise(sizes))
    canvas = lay_out(Network(tuple(("",) * size for size in sizes), weights))
    half = np.array([text_width(weight) + 6, FONT_SIZE + 2]) / 2
    spots = [
        np.array([label.x, label.y - 0.32 * label.size])
        for label in canvas.labels
        if label.pieces != (("", ""),)
    ]
    edges = [
        np.linspace(*(np.array(end.split(), float) for end in path[1:].split("L")), 300)
        for style, path in canvas.paths
        if style == "thin"
    ]
    assert len(spots) == len(edges)
    for spot in spots:
        assert sum((abs(edge - spot) < half).all(axis=1).any() for edge in edges) == 1
    assert all((abs(a - b) > 2 * half).any() for a, b in combinations(spots, 2))
