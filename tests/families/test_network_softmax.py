import numpy as np
import pytest
from network_oracle import agrees, gradient
from scipy.special import log_softmax, softmax
from support import drawn, posed

from gatequiz.errors import BadInput

FAMILY = "network/softmax"


def test_keys_match_scipy():
    for given, problem in drawn(FAMILY, 200):
        z = np.log(given.scores) if given.logs else np.array(given.scores)

        def loss(scores, true=(given.label or 1) - 1):
            return -log_softmax(scores)[true]

        p, slopes, k = softmax(z), gradient(loss, z), (given.index or 1) - 1
        expected = {"probability": p[k], "gradient": slopes[k]}.get(given.ask, loss(z))
        assert agrees(problem.answer, expected)
        verdicts = {
            "shift": agrees(softmax(z + 1), p),
            "shift-moves": not agrees(loss(z + 1), loss(z)),
            "double": agrees(softmax(2 * z), p),
            "double-order": agrees(np.argsort(softmax(2 * z)), np.argsort(p)),
        }
        for said, right, *_ in problem.claims:
            i = said.subject - 1
            values = {"p": p[i], "gradient": slopes[i], "loss": np.exp(loss(z))}
            if said.kind in values:
                assert right == agrees(said.stated, values[said.kind])
            else:
                assert right == verdicts[said.kind]


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("scores=1", "scores"),
        ("scores=1,2 label=0", "label"),
        ("scores=1,2 ask=loss", "label"),
        ("scores=1,2 index=3", "index"),
        ("scores=0,2 logs=yes", "positive"),
        ("scores=0,1000", "limit"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
