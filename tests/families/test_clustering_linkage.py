import json
from types import SimpleNamespace

import numpy as np
import pytest
from clustering_oracle import matrix_of, tree_of
from scipy.cluster.hierarchy import fcluster, to_tree
from support import command, drawn, floats, posed

from gatequiz.errors import BadInput
from gatequiz.generation.solve import solve

FAMILY = "clustering/linkage"
COMBINE = {"single": np.min, "complete": np.max, "average": np.mean}


def test_keys_and_claims_match_scipy():
    for given, problem in drawn(FAMILY, 320):
        if given.ask == "formula":
            continue
        if given.ask == "between":
            across = matrix_of(given)[: given.first, given.first :]
            assert float(problem.answer) == pytest.approx(COMBINE[given.linkage](across))
            continue
        tree = tree_of(given)
        expected = tree[given.step - 1, 2] if given.step else tree[:, 2]
        assert np.allclose(floats(problem.answer), expected)
        formed = to_tree(tree, rd=True)[1][len(tree) + 1 :]
        halves = fcluster(tree, 2, "maxclust")
        for claim in problem.claims:
            kind, (first, second), _ = claim.value
            if kind == "height":
                assert claim.right == np.isclose(tree[first, 2], float(second))
            elif kind == "forms":
                assert claim.right == (set(formed[first].pre_order()) == set(second))
            else:
                assert claim.right == (halves[first] == halves[second])


def test_gate_2025_q30():
    solution = solve(FAMILY, ["linkage=average", "ask=formula"]).solution
    for name, word, verdict in [
        ("single", "min", "True"),
        ("single", "max", "False"),
        ("complete", "max", "True"),
        ("complete", "min", "False"),
    ]:
        said = rf"Under {name} linkage, $D(U, V) = \{word}_{{u \in U, v \in V}} d(u, v)$."
        assert f"{said}\n\n{verdict}." in solution


@pytest.mark.parametrize(
    "distances",
    [
        "1,4,3,6;3,5,3;2,5;1",
        "0,1,4,3,6;0,3,5,3;0,2,5;0,1;0",
        "0,1,4,3,6;1,0,3,5,3;4,3,0,2,5;3,5,2,0,1;6,3,5,1,0",
    ],
)
def test_gate_2024_q42(distances):
    solved = solve(FAMILY, [f"distances={distances}", "linkage=single"])
    assert solved.results["heights"] == ["1", "1", "2", "3"]
    assert "any other choice gives the same heights" in solved.solution


def test_a_harmless_tie_under_complete_linkage_is_solved():
    assert posed(FAMILY, "points=0,1,10,11 linkage=complete").answer == (1, 1, 11)


def test_twenty_points_are_solved():
    x = np.arange(20) ** 3
    solved = solve(
        FAMILY, [f"points={','.join(map(str, x))}", "linkage=single", "ask=height", "step=19"]
    )
    assert solved.results["heights"] == list(map(str, np.diff(x)))
    assert "nineteenth" in solved.stem


@pytest.mark.parametrize("linkage", COMBINE)
def test_euclidean_heights_stay_exact(linkage):
    problem = posed(FAMILY, f"points=0,0;1,1;4,2;5,7;9,1 linkage={linkage}")
    given = SimpleNamespace(points=floats(problem.values["points"]), metric="", linkage=linkage)
    assert str(problem.answer[0]) == "sqrt(2)"
    assert np.allclose(floats(problem.answer), tree_of(given)[:, 2])


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("points=0,1,2,3 linkage=complete", "tie at merge 1"),
        ("points=0,1,5 linkage=single step=1", "goes with ask=height"),
        ("linkage=single", "either points"),
        ("distances=0,1;2,0 linkage=single", "symmetric"),
        ("distances=1,2;2,1 linkage=single", "diagonal"),
        ("distances=1,2,3;4 linkage=single", "upper triangle"),
        ("distances=1,-2;3 linkage=single", "negative"),
        ("points=0,1,5 linkage=single ask=height", "needs step"),
        ("points=0,1,5 linkage=single ask=between first=3", "needs first"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)


def test_an_mcq_whose_key_is_rounded_says_so(tmp_path):
    path = tmp_path / "set.json"
    words = ("generate", FAMILY, "-n", 60, "--type", "MCQ", "--seed", "rounding", "-o", path)
    command(*words, check=True)
    rounded = [
        question["stem"]
        for question in json.loads(path.read_text(encoding="utf-8"))["questions"]
        if question["given"]["linkage"] == "average" or "Euclidean" in question["stem"]
    ]
    assert rounded
    assert all("to two decimal places" in stem for stem in rounded)
