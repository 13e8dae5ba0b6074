import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier
from support import drawn, posed
from tree_oracle import counts_of, gain, in_band

from gatequiz.errors import BadInput

FAMILY = "tree/best-split"


def gains(table, measure):
    return {name: gain(counts_of(table, name), measure) for name in table[0][:-1]}


def is_greedy(tree, table, measure):
    classes = {row[-1] for row in table[1:]}
    if not tree.branches or len(classes) == 1:
        return classes == {tree.label}
    name, falls = tree.label[:-1], gains(table, measure)
    index = table[0].index(name)
    return falls[name] > max(falls.values()) - 1e-9 and all(
        is_greedy(branch, [table[0], *(row for row in table[1:] if row[index] == value)], measure)
        for value, branch in tree.branches
    )


def verdict(said, table, falls):
    if said.kind == "gain":
        return in_band(falls[said.subject.name], said)
    if said.kind == "pure":
        return any(np.count_nonzero(row) == 1 for row in counts_of(table, said.first.name))
    if said.kind == "root":
        return said.first.name == max(falls, key=falls.get)
    return falls[said.first.name] > falls[said.second.name]


def test_keys_and_claims_match_the_oracle():
    for given, problem in drawn(FAMILY, 210):
        if given.ask == "threshold":
            stump = DecisionTreeClassifier(criterion=given.measure, max_depth=1)
            assert problem.answer == pytest.approx(
                stump.fit(np.c_[given.x], given.labels).tree_.threshold[0]
            )
            continue
        falls = gains(given.examples, given.measure)
        assert float(problem.results["gain"]) == pytest.approx(max(falls.values()))
        for claim in problem.claims:
            if given.ask == "tree":
                assert claim.right == is_greedy(claim.figure, given.examples, given.measure)
            else:
                assert claim.right == verdict(claim.value, given.examples, falls)


def test_a_tie_leaves_the_greatest_gain_alone():
    assert posed(FAMILY, "examples=F,G,Y;a,c,p;b,d,q").results == {"best": ("F", "G"), "gain": 1}
    claims = posed(FAMILY, "examples=F,G,Y;a,c,p;b,d,q ask=claims").claims
    assert all(claim.value.kind != "root" for claim in claims)


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("examples=F,G,Y;a,c,p;b,d,q ask=tree", "F and G tie"),
        ("examples=F,Y;a,p;a,q;b,q ask=tree", "differ only in class"),
        ("examples=F,Y;a,p;a,q", "no split"),
        ("x=1,2,3 labels=0,1,0 ask=threshold", "1.5 and 2.5 tie"),
        ("x=1,2,3 labels=0,1 ask=threshold", "labels has 2"),
        ("x=1,2,3 labels=0,1,1", "ask=threshold"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
