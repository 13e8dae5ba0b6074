import pytest
from neurons import fires, fits, scores
from sklearn.feature_extraction.text import CountVectorizer
from support import drawn, floats, posed

from gatequiz.errors import BadInput

FAMILY = "perceptron/reviews"


def test_keys_match_the_oracle():
    for given, problem in drawn(FAMILY, 240):
        counter = CountVectorizer(vocabulary=given.words)
        counts = counter.transform(given.reviews).toarray()
        rights = [claim.right for claim in problem.claims]
        if given.ask == "fit":
            assert rights == [fits(given.rule, r, counts, given.labels) for r in given.candidates]
        elif given.ask == "happy":
            assert rights == list(fires(given.rule, scores(given.w, given.b, counts)))
        elif given.ask == "score":
            assert float(problem.answer) == scores(given.w, given.b, counts)[0]
        else:
            longer = [given.reviews[0] + f" {given.words[0]}" * n for n in range(20)]
            z = scores(given.w, given.b, counter.transform(longer).toarray())
            assert problem.answer == list(fires(given.rule, z)).index(True)


def test_a_slip_in_repeating_holds_for_the_added_words_too():
    problem = posed(FAMILY, "words=a,b reviews='b b b' w=4,-3 b=-2 ask=repeat")
    tags = [mistake.tag for mistake in problem.mistakes]
    assert not {"counted-once", "reversed-weights", "bias-per-word"} & set(tags)
    assert tags.index("rounded-down") < tags.index("bias-sign")


def test_capitals_and_other_words_do_not_matter():
    assert posed(FAMILY, "words=Good,bad reviews='good GOOD but bad' w=2,-1").answer == 3


def test_weights_are_found_when_no_choices_are_given():
    [row] = posed(FAMILY, "words=a,b reviews='a,b b,a a b b' labels=-1,-1,1 ask=fit").answer
    assert fits("error", floats(row), [[1, 0], [0, 2], [2, 2]], [-1, -1, 1])


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("words=a,A reviews=a w=1,1", "words must"),
        ("words=a,b reviews=a", "Give w"),
        ("words=a,b reviews=a w=1", "w has 1"),
        ("words=a,b reviews=a w=-1,1 ask=repeat", "first of w"),
        ("words=a,b reviews=a,b labels=1 ask=fit", "labels has 1"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
