"""A network in floats, and derivatives by finite differences."""

import numpy as np
from scipy.special import expit

FUNCTIONS = {"relu": lambda z: np.maximum(z, 0), "sigmoid": expit, "linear": lambda z: z}


def layer_outputs(given, x, weights=None):
    weights = weights or given.weights
    names = [given.hidden] * (len(weights) - 1) + [given.output]
    outputs = [np.array(x, float)]
    for rows, bias, name in zip(weights, given.biases or [0] * len(weights), names):
        outputs.append(FUNCTIONS[name](np.array(rows) @ outputs[-1] + bias))
    return outputs[1:]


def output(given, x, weights=None):
    return layer_outputs(given, x, weights)[-1][0]


def gradient(function, at, step=1e-5):
    at = np.array(at, float)
    return (
        np.array([function(at + e) - function(at - e) for e in step * np.eye(len(at))]) / step / 2
    )


def agrees(exact, expected):
    return np.allclose(np.array(exact, float), expected, rtol=0, atol=1e-6)
