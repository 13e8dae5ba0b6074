"""A figure's text equivalent, from which its question can be answered without seeing it."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from gatequiz.figures import Dendrogram, Figure, Line, Network, Pair, Plot, Point, Tree


def describe(figure: Figure) -> str:
    match figure:
        case Plot():
            return _plot(figure)
        case Network():
            return _network(figure)
        case Tree():
            return f"A tree. {_tree(figure)}"
        case Dendrogram():
            return _dendrogram(figure)


@lru_cache(maxsize=1024)
def number(value: float) -> str:
    """A coordinate as the short decimal or small fraction that it came from."""
    text = f"{value + 0:.10g}"
    if len(text.partition(".")[2]) > 3:
        fraction = Fraction(value).limit_denominator(200)
        text = str(fraction) if abs(fraction - value) < 1e-9 else f"{value:.3g}"
    return text.replace("-", "−")


def _pair(at: Pair) -> str:
    return f"({number(at[0])}, {number(at[1])})"


def _series(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else items[0]


def _point(point: Point) -> str:
    return f"{point.label} {_pair(point.at)}{' ringed' * point.ringed}".strip()


def _plot(plot: Plot) -> str:
    legend = dict(plot.legend)
    sentences = [f"A plot with {plot.axes[0]} across and {plot.axes[1]} up."]
    for mark in sorted({point.mark for point in plot.points}):
        points = [_point(point) for point in plot.points if point.mark == mark]
        name = f"A {mark}" if len(points) == 1 else f"{mark.title()}{'e' * (mark == 'cross')}s"
        meaning = f" ({legend[mark]})" if mark in legend else ""
        sentences.append(f"{name}{meaning} at {_series(points)}.")
    sentences += map(_line, plot.lines)
    for segment in plot.segments:
        name = "An arrow" if segment.arrow else "A segment"
        sentences.append(f"{name} from {_pair(segment.start)} to {_pair(segment.end)}.")
    return " ".join(sentences)


def _line(line: Line) -> str:
    (across, up), b = line.w, line.b
    if up == 0:
        through = [(-b / across, 0.0), (-b / across, 1.0)]
    elif across == 0 or b == 0:
        through = [(0.0, -b / up), (1.0, -(b + across) / up)]
    else:
        through = [(-b / across, 0.0), (0.0, -b / up)]
    text = "A dashed line" if line.dashed else "A line"
    text += f" ({line.name})" if line.name else ""
    text += f" through {_series([_pair(at) for at in through])}"
    if line.shaded and up:
        return f"{text}, shaded {'above' if up > 0 else 'below'}."
    if line.shaded:
        return f"{text}, shaded to its {'right' if across > 0 else 'left'}."
    return f"{text}."


def _network(network: Network) -> str:
    notes = dict(network.notes)
    sizes = "-".join(str(len(layer)) for layer in network.layers)
    sentences = [f"A {sizes} network."]
    if any(network.captions):
        sentences.append(f"Its layers: {', '.join(filter(None, network.captions))}.")
    if (
        all(weight == "" for rows in network.weights for row in rows for weight in row)
        and not notes
    ):
        return " ".join([*sentences, "Each unit feeds every unit of the next layer."])
    sentences += [f"{name}: {notes[name]}." for name in network.layers[0] if name in notes]
    for sources, units, rows in zip(network.layers, network.layers[1:], network.weights):
        for unit, row in zip(units, rows):
            inputs = [
                f"{source} with weight {weight}" if weight else source
                for source, weight in zip(sources, row)
                if weight is not None
            ]
            note = f" ({notes[unit]})" if unit in notes else ""
            sentences.append(f"Unit {unit}{note} takes {_series(inputs or ['no input'])}.")
    return " ".join(sentences)


def _tree(tree: Tree, path: tuple[str, ...] = ()) -> str:
    where = f"After {', then '.join(path)}" if path else "At the root"
    below = (_tree(branch, (*path, f"“{answer}”")) for answer, branch in tree.branches)
    return " ".join([f"{where}: {tree.label}{'.' * (tree.label[-1] != '?')}", *below])


def _dendrogram(dendrogram: Dendrogram) -> str:
    clusters = [[leaf] for leaf in dendrogram.leaves]
    steps = []
    for first, second, height in dendrogram.merges:
        clusters.append(sorted(clusters[first] + clusters[second]))
        names = [
            members[0] if len(members) == 1 else f"{{{', '.join(members)}}}"
            for members in sorted((clusters[first], clusters[second]))
        ]
        steps.append(f"{names[0]} joins {names[1]} at {number(height)}")
    return f"A dendrogram: {'; '.join(steps)}."
