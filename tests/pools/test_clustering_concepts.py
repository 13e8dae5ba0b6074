"""Recompute the verdicts of the clustering pool on seeded data and counter-examples."""

import tomllib
from itertools import pairwise, product
from pathlib import Path

import numpy as np
import pytest
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.cluster.vq import kmeans2
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial.distance import cdist, pdist

POOL = Path(__file__).parents[2] / "question_banks" / "clustering" / "concepts.toml"
LABELS = {s["id"]: s["true"] for s in tomllib.loads(POOL.read_text("utf-8"))["statements"]}

RNG = np.random.default_rng(0)
X, Q = RNG.normal(size=(20, 2)), RNG.normal(size=(100, 2))
RECTANGLE = np.array([[0.0, 0], [0, 1], [4, 0], [4, 1]])
LINE = np.c_[[0.0, 4, 6, 10]]


def kmeans(x, start, steps=30):
    return kmeans2(x, np.array(start, dtype=float), iter=steps, minit="matrix")


def sse(x, labels):
    return sum(((x[labels == c] - x[labels == c].mean(0)) ** 2).sum() for c in set(labels))


def best(x, k):
    labellings = (np.array(p) for p in product(range(k), repeat=len(x)) if len(set(p)) == k)
    return min(labellings, key=lambda labels: sse(x, labels))


def together(labels):
    return labels[:, None] == labels


def refines(fine, coarse):
    return (together(fine) <= together(coarse)).all()


def heights_are(method, rule):
    members = [[i] for i in range(len(X))]
    matches = []
    for a, b, height, _ in linkage(X, method):
        first, second = members[int(a)], members[int(b)]
        matches.append(np.isclose(height, rule(X[first], X[second])))
        members.append(first + second)
    return all(matches)


def linkage_is(method, summary):
    return heights_are(method, lambda a, b: summary(cdist(a, b)))


def rectangle_sse(start):
    return sse(RECTANGLE, kmeans(RECTANGLE, RECTANGLE[start])[1])


def convex():
    cell = cdist(Q, X[:4]).argmin(1)
    i, j = np.nonzero(together(cell))
    return all(cdist((Q[i] + Q[j]) / 2, X[:4]).argmin(1) == cell[i])


def rings_found():
    angles = np.linspace(0, 2 * np.pi, 20, endpoint=False)
    ring = np.c_[np.cos(angles), np.sin(angles)]
    x, rings = np.r_[ring, 3 * ring], np.repeat([0, 1], 20)
    return any(refines(kmeans(x, x[[0, i]])[1], rings) for i in range(1, 40))


def single_is_compact():
    x = np.c_[[0.0, 2, 4, 6, 8, 11]]
    labels = cut_tree(linkage(x, "single"), 2)[:, 0]
    return all(cdist(x, [x[labels == c].mean(0) for c in (0, 1)]).argmin(1) == labels)


def inverts(x, method):
    return any(np.diff(linkage(x, method)[:, 2]) < 0)


def medoid_is_nearest_to_mean():
    x = np.c_[[0, 1, 2, 3, 24]]
    return cdist(x, x).sum(1).argmin() == abs(x - x.mean()).argmin()


CHECKS = {
    "single-is-minimum": lambda: linkage_is("single", np.min),
    "complete-is-maximum": lambda: linkage_is("complete", np.max),
    "single-is-maximum": lambda: linkage_is("single", np.max),
    "complete-is-average": lambda: linkage_is("complete", np.mean),
    "dendrogram-many-clusterings": lambda: len(set(cut_tree(linkage(X)).max(0))) > 1,
    "centre-is-data-point": lambda: np.allclose(cdist(kmeans(X, X[:2])[0], X).min(1), 0),
    "equal-sizes": lambda: np.ptp(np.bincount(best(np.c_[[0, 1, 2, 100]], 2))) <= 1,
    "sse-never-rises": lambda: all(
        np.diff([sse(Q, kmeans(Q, Q[:4], n)[1]) for n in range(1, 12)]) < 1e-9
    ),
    "cells-convex": convex,
    "start-matters": lambda: rectangle_sse([0, 1]) != rectangle_sse([0, 2]),
    "global-optimum": lambda: np.isclose(rectangle_sse([0, 1]), sse(RECTANGLE, best(RECTANGLE, 2))),
    "n-minus-one-merges": lambda: len(linkage(X)) == len(X) - 1,
    "first-merge-same": lambda: np.allclose(linkage(X, "single")[0], linkage(X, "complete")[0]),
    "rings-separated": rings_found,
    "choose-k-by-least-sse": lambda: any(
        np.diff([sse(RECTANGLE, best(RECTANGLE, k)) for k in range(1, 5)]) > 0
    ),
    "merges-undone": lambda: (
        not all(refines(a, b) for a, b in pairwise(cut_tree(linkage(X, "complete")).T))
    ),
    "scale-irrelevant": lambda: refines(best(RECTANGLE, 2), best(RECTANGLE * [1, 10], 2)),
    "mean-minimises-distance": lambda: cdist(np.c_[0:9], np.c_[[0, 1, 8]]).sum(1).argmin() == 3,
    "single-linkage-spanning-tree": lambda: np.allclose(
        linkage(X, "single")[:, 2], np.sort(minimum_spanning_tree(cdist(X, X)).data)
    ),
    "finite-convergence": lambda: all(kmeans(Q, Q[:4], 60)[1] == kmeans(Q, Q[:4], 61)[1]),
    "squaring-keeps-merges": lambda: np.allclose(
        linkage(pdist(X), "complete")[:, :2], linkage(pdist(X) ** 2, "complete")[:, :2]
    ),
    "complete-height-is-diameter": lambda: heights_are(
        "complete", lambda a, b: pdist(np.r_[a, b]).max()
    ),
    "centroid-inversion": lambda: inverts([[0, 0], [10, 0], [5, 9]], "centroid"),
    "single-linkage-inversion": lambda: inverts(Q, "single"),
    "single-linkage-compact": single_is_compact,
    "average-is-centroid": lambda: heights_are(
        "average", lambda a, b: np.linalg.norm(a.mean(0) - b.mean(0))
    ),
    "optimal-partitions-nested": lambda: refines(best(LINE, 3), best(LINE, 2)),
    "medoid-nearest-to-mean": medoid_is_nearest_to_mean,
}


@pytest.mark.parametrize("statement", CHECKS)
def test_label_matches_computation(statement):
    assert bool(CHECKS[statement]()) is LABELS[statement]
