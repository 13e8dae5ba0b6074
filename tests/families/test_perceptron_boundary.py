import numpy as np
import pytest
from neurons import fires, scores
from support import drawn, floats, posed

from gatequiz.errors import BadInput
from gatequiz.generation.solve import solve

FAMILY = "perceptron/boundary"


def on_boundary(w, b):
    """Two points of it, by least squares."""
    starts = np.array([np.zeros(len(w)), np.arange(1, len(w) + 1) * np.pi ** np.arange(len(w))])
    return [x + np.linalg.lstsq([w], [-scores(w, b, x)], rcond=None)[0] for x in starts]


def slope(given):
    run, rise = np.subtract(*on_boundary(given.w, given.b))
    return rise / run


def crosses_at(given, at):
    return np.isclose(scores(given.w, given.b, np.eye(len(given.w))[given.axis - 1] * float(at)), 0)


def verdict(given, fact):
    w, b, k = np.array(given.w), given.b, given.factor
    edge = on_boundary(w, b)
    if fact.kind == "intercept":
        return crosses_at(given, fact.said)
    if fact.kind == "slope":
        return np.isclose(float(fact.said), slope(given))
    if fact.kind == "point":
        return (fact.said == 1) == fires(given.rule, scores(w, b, given.x))
    holds = {
        "scale-boundary": np.allclose(scores(k * w, k * b, edge), 0),
        "scale-weights": np.allclose(scores(k * w, b, edge), 0),
        "scale-classes": (scores(k * w, k * b, edge[0] + w) > 0),
        "normal": np.isclose(w @ np.subtract(*edge), 0),
    }
    return fact.said == holds[fact.kind]


def test_keys_match_the_oracle():
    for given, problem in drawn(FAMILY, 200):
        if given.ask == "slope":
            assert float(problem.answer) == pytest.approx(slope(given))
        elif given.ask == "intercept":
            assert crosses_at(given, problem.answer)
        for claim in problem.claims:
            if given.ask == "facts":
                assert claim.right == verdict(given, claim.value)
                continue
            shown = claim.figure.lines[0] if claim.figure else claim.value
            rows = np.array([floats((*shown.w, shown.b)), [*given.w, given.b]])
            assert claim.right == np.allclose(*(row / np.linalg.norm(row) for row in rows))


def test_a_vertical_line_has_one_intercept_and_no_slope():
    assert posed(FAMILY, "w=2,0 b=-6").results == {"w": (2, 0), "b": -6, "intercept1": 3}


@pytest.mark.parametrize("ask", ["plot", "weights"])
@pytest.mark.parametrize("typed", ["w=1,1 b=0", "w=0,2 b=0", "w=0.5,0 b=3"])
def test_a_line_with_a_zero_in_its_equation_is_solved(typed, ask):
    assert "Yes." in solve(FAMILY, [*typed.split(), f"ask={ask}"]).solution


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("w=0,0 b=1", "all zeros"),
        ("w=1,0 b=1 ask=slope", "vertical"),
        ("w=1,0 b=1 ask=intercept axis=2", "Weight 2"),
        ("w=1,2,3 b=1 ask=plot", "two weights"),
        ("w=1,2 b=1 axis=3", "axis"),
        ("w=1,2 b=1 x=1", "x has 1"),
        ("w=2 b=1 x=1", "two or more"),
        ("w=1,2 b=1 x=1,1 factor=0", "factor"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
