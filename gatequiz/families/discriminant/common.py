"""Two classes, each given as its own list of points."""

from gatequiz.families.common import class_plot, require_rows, require_size
from gatequiz.families.quantities import require_short
from gatequiz.figures import Line, Plot
from gatequiz.maths.vectors import Matrix, vector


def require_classes(first: Matrix, second: Matrix) -> None:
    require_rows("first", first)
    require_rows("second", second)
    require_short("first", first)
    require_short("second", second)
    require_size("Each point of second", second[0], len(first[0]), "as many as those of first")


def classes_plot(first: Matrix, second: Matrix, line: Line, legend: tuple[str, str]) -> Plot | None:
    labels = vector([1] * len(first) + [2] * len(second))
    return class_plot(first + second, labels, (line,), legend=legend)
