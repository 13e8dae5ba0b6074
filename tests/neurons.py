"""A perceptron in numpy, for the oracles of several families."""

from itertools import product

import numpy as np


def scores(w, b, points):
    return np.array(points) @ np.array(w) + b


def fires(rule, z):
    return z >= 0 if rule == "step" else z > 0


def fits(rule, row, points, labels):
    """Whether a row of weights and then a bias predicts every label."""
    return list(fires(rule, scores(row[:-1], row[-1], points))) == [y == 1 for y in labels]


def corners(size):
    return list(product((0, 1), repeat=size))


def printed_table(function, size):
    """The truth table of the formula that is printed, rather than of the one that is stored."""
    return [
        any(all(x[abs(i) - 1] == (i > 0) for i in term) for term in function.terms)
        for x in corners(size)
    ]
