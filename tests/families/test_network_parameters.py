from itertools import pairwise

import numpy as np
import pytest
from support import drawn, posed

from gatequiz.errors import BadInput

FAMILY = "network/parameters"


def arrays(sizes, bias):
    """Each layer as it would be stored, with a column for the biases."""
    return [np.empty((after, before + bias)) for before, after in pairwise(sizes)]


def count(sizes, bias):
    return sum(array.size for array in arrays(sizes, bias))


def growth(given, layer, extra=1):
    grown = [size + extra * (i == layer) for i, size in enumerate(given.layers)]
    return count(grown, given.bias) - count(given.layers, given.bias)


def test_keys_match_the_stored_arrays():
    for given, problem in drawn(FAMILY, 450):
        sizes, bias = given.layers, given.bias
        if given.ask == "width":
            fits = [h for h in range(1, 40) if count([n or h for n in sizes], bias) == given.total]
            assert fits == [problem.answer]
        elif given.ask == "growth":
            assert problem.answer == growth(given, given.layer, given.extra)
        else:
            assert problem.answer == count(sizes, bias)
        for said, right, *_ in problem.claims:
            actual = {
                "count": count(sizes, bias),
                "biases": count(sizes, True) - count(sizes, False),
                "layer": arrays(sizes, bias)[said.subject - 1].size,
            }.get(said.kind, growth(given, said.subject))
            assert right == (said.stated == actual)


@pytest.mark.parametrize(
    ("typed", "answer"),
    [("layers=5,10,3", 93), ("layers=5,10,3 bias=no", 80), ("layers=5,0,3 ask=width total=93", 10)],
)
def test_textbook_networks(typed, answer):
    assert posed(FAMILY, typed).answer == answer


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("layers=5", "layers"),
        ("layers=5,0,3", "layers"),
        ("layers=5,0,3 ask=width", "total"),
        ("layers=5,0,3 ask=width total=94", "total=94"),
        ("layers=5,4,3 ask=growth layer=2", "layer must"),
        ("layers=5,4,3 ask=growth extra=0", "extra"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
