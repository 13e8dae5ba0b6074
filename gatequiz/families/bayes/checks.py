"""What makes a table of probabilities valid."""

from gatequiz.errors import require
from gatequiz.families.common import require_rows
from gatequiz.families.quantities import require_short
from gatequiz.maths.vectors import Matrix, Vector, total


def require_priors(priors: Vector) -> None:
    require(2 <= len(priors) <= 10, "priors needs one entry for each of 2 to 10 classes.")
    require(min(priors) > 0 and total(priors) == 1, "priors must be positive and add up to 1.")


def require_likelihoods(rows: Matrix, classes: int) -> None:
    require(len(rows) == classes, f"likelihoods needs {classes} rows, one for each prior.")
    require_rows("likelihoods", rows)
    require_short("likelihoods", rows)
    require(all(0 <= p <= 1 for row in rows for p in row), "likelihoods must be from 0 to 1.")
