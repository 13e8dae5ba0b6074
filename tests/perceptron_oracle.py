"""The perceptron in floats, written straight from the textbook rules."""

import numpy as np


def predict(rule, z):
    z = round(z, 9)  # tenths do not add up exactly in floats
    return int(z >= 0) if rule == "step" else 1 if z > 0 else -1


def update(rule, w, b, x, y, eta, bias=True):
    predicted = predict(rule, np.dot(w, x) + b)
    step = eta * (y * (predicted != y) if rule == "label" else y - predicted)
    return np.add(w, step * np.array(x)), b + step * bias


def run(rule, points, labels, w, b=0, eta=1, bias=True, epochs=None):
    """The final weights and bias, the row of each update, and the number of passes."""
    updated, passes = [], 0
    while passes != epochs:
        before, passes = len(updated), passes + 1
        for row, (x, y) in enumerate(zip(points, labels)):
            if predict(rule, np.dot(w, x) + b) != y:
                w, b = update(rule, w, b, x, y, eta, bias)
                updated.append(row)
        if len(updated) == before:
            break
    return list(w), b, updated, passes
