import re
from itertools import permutations

import pytest
from support import drawn, forms_of

from gatequiz import catalog
from gatequiz.errors import BadInput
from gatequiz.families.overview.matching import Given, pose
from gatequiz.generation.build import Builder

FAMILY = "overview/matching"
PAIRS = {row["id"]: row for row in catalog.card(FAMILY).facts["pairs"]}


def fits(method, description):
    return method in (description, *PAIRS[description].get("also", "").split())


def test_the_table_is_sound():
    for column in ("id", "method", "description"):
        assert len({row[column] for row in PAIRS.values()}) == len(PAIRS) >= 40
    assert {name for row in PAIRS.values() for name in row.get("also", "").split()} <= set(PAIRS)


def test_only_the_key_can_be_defended_and_every_pair_is_drawn():
    met = set()
    for given, problem in drawn(FAMILY, 450):
        defensible = [
            order
            for order in permutations(range(1, len(given.methods) + 1))
            if all(fits(m, given.descriptions[n - 1]) for m, n in zip(given.methods, order))
        ]
        assert defensible == [problem.answer]
        met.update(given.methods)
    assert met == set(PAIRS)


def test_the_printed_key_joins_the_printed_lists():
    described = {row["method"]: row["description"] for row in PAIRS.values()}
    builder = Builder()
    for number, form in enumerate(forms_of(FAMILY) * 10):
        question = builder.build(form, str(number))
        cells = dict(re.findall(r"\| \((\w)\) ([^|]+) (?=\|)", question.stem))
        matched = re.findall(r"(\w)–(\d)", question.options["ABCD".index(question.key)].text)
        assert len(matched) == len(cells) / 2 >= 3
        assert all(described[cells[letter]] == cells[place] for letter, place in matched)


def test_gate_2024_q18():
    given = Given(("pca", "naive-bayes", "logistic"), ("logistic", "pca", "naive-bayes"))
    problem = pose(given)
    matched = [problem.values["right"][place - 1].description for place in problem.answer]
    for word, description in zip(("reducing dimension", "generative", "discriminative"), matched):
        assert word in description


def test_two_discriminative_models_are_never_set_together():
    with pytest.raises(BadInput, match="both"):
        pose(Given(("logistic", "tree", "pca"), ("pca", "tree", "logistic")))
