"""Impurities in floats, for the tests of the tree families."""

import numpy as np
from sklearn.metrics.cluster import contingency_matrix


def impurity(counts, measure):
    shares = np.array([count for count in counts if count]) / sum(counts)
    return -shares @ np.log2(shares) if measure == "entropy" else shares @ (1 - shares)


def gain(counts, measure):
    counts = np.array(counts)
    after = np.average([impurity(row, measure) for row in counts], weights=counts.sum(axis=1))
    return impurity(counts.sum(axis=0), measure) - after


def counts_of(table, name):
    index = table[0].index(name)
    return contingency_matrix([row[index] for row in table[1:]], [row[-1] for row in table[1:]])


def in_band(value, band):
    return float(band.low) - 1e-9 <= value <= float(band.high) + 1e-9
