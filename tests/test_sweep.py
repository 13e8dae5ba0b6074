"""Every family, found by path, over many seeds."""

import shlex
from collections import Counter
from dataclasses import fields
from functools import cache
from itertools import cycle, islice
from pathlib import Path

import formula_checks
import pytest
import sweep_checks as checks
from support import forms_of

from gatequiz import catalog, export, record
from gatequiz.formats import terminal
from gatequiz.generation import computed
from gatequiz.generation.build import Builder
from gatequiz.generation.given import as_typed
from gatequiz.generation.solve import solve

MCQS = 200
OTHERS = 40


def sample(family, question_type, count):
    forms = [form for form in forms_of(family) if form.type == question_type]
    questions = []
    for number, form in enumerate(islice(cycle(forms), count)):
        question = Builder("mixed").build(form, f"sweep/{family}/{question_type}/{number}")
        assert question, f"{form} makes no question"
        questions.append(question)
    return questions


@cache
def questions_of(family):
    counts = {"MCQ": MCQS, "MSQ": OTHERS, "NAT": OTHERS}
    return [q for kind, count in counts.items() for q in sample(family, kind, count)]


def one_of_each_form(family):
    by_form = {(q.given.get("ask"), q.type, q.difficulty): q for q in questions_of(family)}
    return list(by_form.values())


# The group keeps a family's tests in one process, where they share its questions.
@pytest.fixture(
    scope="module",
    params=[pytest.param(f, marks=pytest.mark.xdist_group(f)) for f in catalog.families()],
)
def family(request):
    yield request.param
    questions_of.cache_clear()


def test_only_the_key_earns_marks(family):
    for question in questions_of(family):
        checks.check_shape(question)
        checks.check_marking(question)


def test_notation_is_clean(family):
    for text in {text for q in questions_of(family)[::3] for text in checks.texts(q)}:
        checks.check_notation(text)
    for text in {text for q in one_of_each_form(family) for text in checks.texts(q)}:
        checks.check_github(text)


def test_formulas_are_true_and_mean_the_same_in_every_format(family):
    sampled = questions_of(family)[::5]
    for latex in {f for q in sampled for text in checks.texts(q) for f in checks.split(text)[0]}:
        formula_checks.check_same_meaning(latex)
    # A wrong option may hold a false equation; the working may not.
    for latex in {latex for q in sampled for latex in checks.split(q.solution)[0]}:
        formula_checks.check_arithmetic(latex)


def test_the_key_cannot_be_guessed(family):
    questions = questions_of(family)
    checks.check_guessing([question for question in questions if question.type == "MCQ"])
    nat_keys = Counter(question.key for question in questions if question.type == "NAT")
    assert max(nat_keys.values(), default=0) <= OTHERS / 2, f"one NAT key: {nat_keys}"
    rights = {len(question.key) for question in questions if question.type == "MSQ"}
    assert len(rights) != 1, "every MSQ has the same number of right options"


def test_every_format_renders(family):
    question_set = record.new_set(family, one_of_each_form(family)[::2], "gatequiz")
    assert record.decode(record.encode(question_set), "the set") == question_set
    for ending in (".pdf", ".md", ".html"):
        files = export.set_files(question_set, Path("set" + ending), "append")
        assert len(files[Path("set" + ending)]) > 500
    text = terminal.document(question_set, "both")
    assert "\\" not in text and "$" not in text
    assert max(map(len, text.splitlines())) <= 80


def test_every_difficulty_is_offered(family):
    assert {form.difficulty for form in forms_of(family)} == set(record.DIFFICULTIES)


def test_solve_words_it_as_the_question_did(family):
    card = catalog.card(family)
    if not card.given:
        assert not card.example
        return
    names = {field.name for field in fields(computed.module(family).Given)}
    assert set(card.given) | {"ask"} == names
    solved = solve(family, shlex.split(card.example))
    assert solved.results
    checks.check_notation(solved.solution)
    for question in one_of_each_form(family):
        pairs = [f"{k}={as_typed(value)}" for k, value in question.given.items() if value != []]
        solved = solve(family, pairs)
        assert solved.given == question.given
        assert set(question.asks) <= set(solved.results)
