"""Rounding at sizes that only `solve` reaches."""

from sympy import Rational, log, sqrt

from gatequiz.notation import approx, fixed


def test_a_value_within_a_hair_of_a_whole_number_is_not_equal_to_it():
    assert approx(sqrt(16 + Rational(1, 10**22))) == r"\approx 4.00"


def test_a_rational_in_disguise_is_exact():
    assert approx(log(27) / log(9)) == "= 1.5"


def test_the_decimals_of_a_huge_value_are_true():
    assert fixed(10**30 + log(2), 4) == f"{10**30}.6931"
