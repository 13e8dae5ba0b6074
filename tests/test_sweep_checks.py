"""A fault planted for each of the sweep's checks, to see it fail."""

from pathlib import Path

import formula_checks
import pytest
import sweep_checks as checks
from support import question

from gatequiz.formats import text_maths, typst_maths
from gatequiz.record import LETTERS, Option


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("$2 + -3$", "two signs"),
        (r"$2 \times -3$", "negative factor"),
        ("$1x + 2$", "coefficient of 1"),
        ("$z = -0$", "negative zero"),
        ("$z = -3^2$", "negative base"),
        ("$0.30000000000000004$", "a float"),
        ("$|w|$", "bare bar"),
        ("$z = 3 = 3$", "equality with itself"),
        (r"so \eta is 1", "unread maths"),
        ("a ** b", "unread Markdown"),
        ("It is None.", "Python value"),
        ("So , it is.", "space before"),
        ("After 1 updates.", "wrong plural"),
        ("It is -3.", "hyphen"),
    ],
)
def test_unclean_notation(text, fault):
    with pytest.raises(AssertionError, match=fault):
        checks.check_notation(text)


def test_a_formula_that_github_would_not_see():
    with pytest.raises(AssertionError, match="would not see"):
        checks.check_github("the $k$th point")


@pytest.mark.parametrize(
    ("faulty", "check", "fault"),
    [
        (question("NAT", "1 to 2", mistakes=[("slip", "2 to 3")]), checks.check_marking, "earns"),
        (question("MCQ", "B", mistakes=[("slip", "B")]), checks.check_marking, "earns"),
        (question("MCQ"), checks.check_marking, "no named mistake"),
        (question("MCQ", options=(Option("1"),) * 4), checks.check_shape, "equal options"),
        (question("NAT", "1 to 1", stem="Find it."), checks.check_shape, "blank"),
    ],
)
def test_a_faulty_question(faulty, check, fault):
    with pytest.raises(AssertionError, match=fault):
        check(faulty)


@pytest.mark.parametrize(
    ("key_first", "rule"),
    [
        (["a long answer", "b", "c", "d"], "longest"),
        (["2", "1", "3", "4"], "second least"),
        (["9", "1", "3", "4"], "'greatest"),
        (["(1, 2)", "(1, 3)", "(4, 2)", "(5, 6)"], "most in common"),
        (["it may be", "it always is", "it never is", "it must be"], "no absolute word"),
    ],
)
def test_a_key_that_can_be_guessed(key_first, rule):
    turned = [[key_first[(n - turn) % 4] for n in range(4)] for turn in range(4)]
    questions = [question(key=k, options=tuple(map(Option, o))) for k, o in zip(LETTERS, turned)]
    with pytest.raises(AssertionError, match=rule):
        checks.check_guessing(questions)


def test_a_key_that_keeps_its_letter():
    with pytest.raises(AssertionError, match="always B"):
        checks.check_guessing([question(key="B")])


@pytest.mark.parametrize("latex", [r"z = 2(3) + (-1)^2 = 6", r"\frac{1}{\sqrt{2}} \approx 0.72"])
def test_untrue_arithmetic(latex):
    with pytest.raises(AssertionError, match="untrue"):
        formula_checks.check_arithmetic(latex)


@pytest.mark.parametrize(
    ("module", "garbled"),
    [(text_maths, "1 + 3/2"), (text_maths, "(1 + 3)"), (typst_maths, "1 + frac(3, 2)")],
)
def test_a_format_that_changes_the_meaning(monkeypatch, module, garbled):
    formula_checks.check_same_meaning(r"\frac{1 + 3}{2}")
    monkeypatch.setattr(module, "formula", lambda latex: garbled)
    with pytest.raises(AssertionError):
        formula_checks.check_same_meaning(r"\frac{1 + 3}{2}")


def test_no_template_hides_a_minus_from_jinja():
    """`<<-x>>` strips white space and prints x."""
    templates = list((Path(__file__).parents[1] / "templates").rglob("*.j2"))
    assert templates and not [path for path in templates if b"<<-" in path.read_bytes()]
