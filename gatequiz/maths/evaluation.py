"""How well a model does: the measures of a confusion matrix, folds, bias and variance."""

from itertools import accumulate, pairwise
from typing import NamedTuple

from sympy import Rational

from gatequiz.maths.vectors import Matrix, Vector, mean, total


class Counts(NamedTuple):
    """One class as the positive one, and all the others as negative."""

    tp: Rational
    fp: Rational
    fn: Rational
    tn: Rational

    def fraction(self, measure: str) -> tuple[Rational, Rational]:
        """The measure's numerator and denominator, as a solution shows them."""
        tp, fp, fn, tn = self
        return {
            "accuracy": (tp + tn, tp + fp + fn + tn),
            "precision": (tp, tp + fp),
            "recall": (tp, tp + fn),
            "specificity": (tn, tn + fp),
            "f1": (2 * tp, 2 * tp + fp + fn),
        }[measure]

    def value(self, measure: str) -> Rational | None:
        """None where the measure is 0/0."""
        top, bottom = self.fraction(measure)
        return top / bottom if bottom else None


def class_counts(confusion: Matrix) -> list[Counts]:
    """The counts of each class, from a matrix with a row for each true class."""
    size = total(map(total, confusion))
    counts = []
    for i, row in enumerate(confusion):
        fp, fn = total(other[i] for other in confusion) - row[i], total(row) - row[i]
        counts.append(Counts(row[i], fp, fn, size - row[i] - fp - fn))
    return counts


def folds(size: int, count: int) -> list[range]:
    """Consecutive positions; the first folds take one more where the split is uneven."""
    sizes = (size // count + (i < size % count) for i in range(count))
    return [range(*ends) for ends in pairwise(accumulate(sizes, initial=0))]


class Decomposition(NamedTuple):
    """The parts of the expected squared error at one input."""

    mean: Rational
    bias: Rational
    variance: Rational
    noise: Rational

    @property
    def squared_bias(self) -> Rational:
        return self.bias**2

    @property
    def error(self) -> Rational:
        return self.squared_bias + self.variance + self.noise


def decompose(predictions: Vector, truth: Rational, noise: Rational) -> Decomposition:
    """The predictions are equally likely, so their variance divides by their number."""
    centre = mean(predictions)
    variance = mean([(prediction - centre) ** 2 for prediction in predictions])
    return Decomposition(centre, centre - truth, variance, noise)
