"""Formulas whose meaning a careless converter would change."""

import pytest

from gatequiz.formats import text_maths, typst_maths


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\frac{a+b}{2}", "(a + b)/2"),
        (r"\frac{\eta}{n}(y-x)", "(η/n)(y − x)"),
        (r"\frac{1}{2a}", "1/(2a)"),
        (r"\frac{\frac{1}{2}}{3}", "(1/2)/3"),
        (r"\left(\frac{R}{\gamma}\right)^2", "(R/γ)²"),
        (r"e^{-(a+b)}", "e^(−(a + b))"),
        (r"\sqrt{2}x", "(√2)x"),
        (r"\sqrt{a+b}", "√(a + b)"),
        (r"w^\top x_1 - (-3)^2", "wᵀx₁ − (−3)²"),
        (r"\tanh(-2x + 1)", "tanh(−2x + 1)"),
        (r"\hat{y}", "ŷ"),
    ],
)
def test_the_terminal_adds_the_brackets_that_one_line_needs(latex, text):
    assert text_maths.formula(latex) == text


def test_a_factor_stays_out_of_the_fraction_in_the_pdf():
    assert typst_maths.formula(r"\frac{\eta}{n}(y-x)").startswith("frac(η, n) ")
