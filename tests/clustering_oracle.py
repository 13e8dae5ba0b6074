"""Distances by scipy, for the tests of the clustering families."""

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import cdist, squareform


def matrix_of(given):
    if not given.points:
        return np.array(given.distances)
    metric = "cityblock" if given.metric == "manhattan" else "euclidean"
    return cdist(given.points, given.points, metric)


def tree_of(given):
    return linkage(squareform(matrix_of(given)), given.linkage)
