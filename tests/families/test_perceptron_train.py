import numpy as np
import pytest
from perceptron_oracle import predict, run
from support import drawn, floats, posed

from gatequiz.errors import BadInput
from gatequiz.generation.solve import solve

FAMILY = "perceptron/train"
XOR = "points=0,0;0,1;1,0;1,1 labels=-1,1,1,-1"


def solved(typed):
    return solve(FAMILY, typed.split())


def test_keys_match_the_oracle():
    for given, problem in drawn(FAMILY, 400):
        rule, points, labels = given.rule, given.points, given.labels
        w, b, updated, _ = run(
            rule, points, labels, given.w, given.b, given.eta, given.bias, given.epochs
        )
        wrong = [i for i, x in enumerate(points) if predict(rule, np.dot(w, x) + b) != labels[i]]
        truth = {"w": w, "b": b, "updates": len(updated), "score": np.dot(w, given.x or w) + b}
        assert floats(problem.answer) == truth.get(given.ask, [w, b] if given.bias else w)
        for claim in problem.claims:
            name, value, _ = claim.value
            others = {"moves": value in updated, "wrong": value in wrong, "separates": not wrong}
            assert claim.right == (floats(value) == truth[name] if name in truth else others[name])


@pytest.mark.parametrize(
    ("typed", "results"),
    [
        (
            "points=2,1 labels=1 w=1,0 b=-3 eta=1 rule=error zero=negative epochs=1",
            {"w": ["5", "2"], "updates": "1", "b": "-1"},
        ),
        (
            "points=-1,-1;-1,1;1,-1;1,1 labels=-1,-1,-1,1 w=0,0 b=0 eta=1 rule=error zero=positive",
            {"w": ["2", "2"], "updates": "1", "b": "-2"},
        ),
        (
            "points=-1,-1;1,0;-1,3/2 labels=1,-1,1 w=0,0 bias=no eta=1 rule=label zero=mistake",
            {"w": ["-2", "1/2"], "updates": "2"},
        ),
        (
            "points=2,5;3,1;9,6;12,5 labels=1,-1,1,-1 w=0,0 b=0 eta=1 rule=label zero=mistake"
            " epochs=100",
            {"w": ["-9", "18"], "updates": "12", "b": "2"},
        ),
        (
            "points=2,3 labels=0 w=1,2 b=-4 eta=1/100 rule=step zero=positive epochs=1",
            {"w": ["49/50", "197/100"], "updates": "1", "b": "-401/100"},
        ),
    ],
)
def test_known_runs(typed, results):
    assert solved(typed).results.items() >= results.items()


def test_it_stops_at_a_clean_pass_however_many_epochs_are_allowed():
    results = solved("points=1;-1 labels=1,-1 epochs=999999999999").results
    assert (results["passes"], results["converged"]) == ("2", True)


def test_epochs_are_all_run_on_inseparable_data_and_the_trace_is_shortened():
    found = solved(f"{XOR} epochs=500")
    updated = run("error", [[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1], [0, 0], epochs=500)[2]
    assert (found.results["passes"], found.results["updates"]) == ("500", str(len(updated)))
    assert "shortened" in found.solution and len(found.solution.splitlines()) < 40


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        (XOR, "come round for ever"),
        ("points=1;2 labels=1,-1 bias=no", "through the origin"),
        ("points=0 labels=1 bias=no", "through the origin"),
        ("points=1;1.00001;1.00002 labels=1,-1,1", "not linearly separable"),
        ("points=1;1.00001 labels=1,-1 bias=no", "through the origin"),
    ],
)
def test_a_run_that_would_never_stop_is_explained(typed, why):
    found = solved(typed)
    assert found.results["converged"] is False
    assert (
        "never stop" in found.solution and why in found.solution and "| Point |" in found.solution
    )


def test_without_a_bias_a_point_may_rest_on_the_boundary():
    assert solved("points=0,0;1,1 labels=-1,1 bias=no").results["converged"]


def test_a_point_that_is_given_is_scored():
    assert solved("points=1;2 labels=1,-1 epochs=1 x=3").results["score"] == "-6"


def test_the_limit_is_ten_thousand_updates():
    typed = "points=0 labels=1 rule=label zero=positive b="
    assert solved(f"{typed}-10000").results["updates"] == "10000"
    with pytest.raises(BadInput, match=r"can be separated, but .* 10,000 updates"):
        solved(f"{typed}-10001")


def test_the_largest_table_is_explained_briefly():
    random = np.random.default_rng(0)
    points = ";".join(",".join(map(str, x)) for x in random.integers(-9, 10, (200, 20)))
    found = solved(f"points={points} labels={','.join(map(str, random.choice((1, -1), 200)))}")
    assert "not linearly separable" in found.solution and len(found.solution) < 3000


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("labels=1", "labels has 1"),
        ("labels=1,0", "not 0"),
        ("labels=1,1 w=1,2", "w has 2"),
        ("labels=1,1 eta=0", "eta"),
        ("labels=1,1 epochs=0", "epochs"),
        ("labels=1,1 b=1 bias=no", "bias=no"),
        ("labels=1,1 ask=score", "x has 0"),
        ("labels=1,1 bias=no epochs=20000", "10,000 updates"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, f"points=0;1 {typed}")
