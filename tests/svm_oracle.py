"""The hard-margin SVM by scikit-learn, and separability by scipy."""

import numpy as np
from scipy.optimize import linprog
from sklearn.svm import SVC

# libsvm keeps its kernel values in single precision.
CLOSE = 1e-3


def fitted(points, labels):
    """w and b. A cost this large allows no slack on a small grid."""
    model = SVC(kernel="linear", C=1e6, tol=1e-8).fit(points, labels)
    return model.coef_[0], model.intercept_[0]


def margin(points, labels):
    return 2 / np.linalg.norm(fitted(points, labels)[0])


def agreements(points, labels, w, b):
    return np.array(labels) * (np.array(points) @ w + b)


def on_edges(points, labels):
    """SVC lists only the points with a positive multiplier, which may be fewer."""
    return np.flatnonzero(agreements(points, labels, *fitted(points, labels)) < 1 + CLOSE)


def separable(points, labels):
    """Whether y (w·x + b) >= 1 can hold at every point. Any label but 1 is the negative class."""
    signs = np.where(np.array(labels, float) == 1, 1, -1)
    rows = signs[:, None] * np.column_stack([np.array(points, float), np.ones(len(signs))])
    found = linprog(np.zeros(rows.shape[1]), -rows, -np.ones(len(signs)), bounds=(None, None))
    assert found.status in (0, 2), found.message
    return found.status == 0
