"""Lays out decision trees and dendrograms."""

from gatequiz.figures import Dendrogram, Pair, Tree
from gatequiz.figures.canvas import Canvas, between, text_width
from gatequiz.figures.describe import number

LEVEL = 52
NODE_HEIGHT = 18


def lay_out_tree(tree: Tree) -> Canvas:
    canvas = Canvas(_width(tree), _depth(tree) * LEVEL + NODE_HEIGHT + 6)
    _node(canvas, tree, (canvas.width / 2, NODE_HEIGHT / 2 + 3))
    return canvas


def _depth(tree: Tree) -> int:
    return max((1 + _depth(branch) for _, branch in tree.branches), default=0)


def _columns(tree: Tree) -> list[float]:
    # Edges are closer together halfway up, where their labels stand.
    return [max(_width(branch), 1.7 * text_width(answer) + 12) for answer, branch in tree.branches]


def _width(tree: Tree) -> float:
    return max(text_width(tree.label) + 22, sum(_columns(tree)))


def _node(canvas: Canvas, tree: Tree, at: Pair) -> None:
    columns = _columns(tree)
    left = at[0] - sum(columns) / 2
    for (answer, branch), column in zip(tree.branches, columns):
        below = (left + column / 2, at[1] + LEVEL)
        edge = (at[0], at[1] + NODE_HEIGHT / 2), (below[0], below[1] - NODE_HEIGHT / 2)
        canvas.line("thin", *edge)
        canvas.tag(between(*edge, 0.6), answer)
        _node(canvas, branch, below)
        left += column
    canvas.box("open", at, round(text_width(tree.label)) + 12, NODE_HEIGHT)
    canvas.text(at, tree.label)


def lay_out_dendrogram(dendrogram: Dendrogram) -> Canvas:
    members = [[leaf] for leaf in range(len(dendrogram.leaves))]
    for first, second, _ in dendrogram.merges:
        members.append(
            [leaf for part in sorted((members[first], members[second])) for leaf in part]
        )
    heights = sorted({0.0, *(height for _, _, height in dendrogram.merges)})
    left = 10 + max(text_width(number(height)) for height in heights)
    gap = max(24, 8 + max(map(text_width, dendrogram.leaves)))
    canvas = Canvas(left + gap * len(dendrogram.leaves) + 4, 146)

    def level(height: float) -> float:
        return 128 - 120 * height / (heights[-1] or 1)

    last_label = canvas.height
    for height in heights:
        canvas.line("grid", (left, level(height)), (canvas.width - 4, level(height)))
        if last_label - level(height) >= 8:
            last_label = level(height)
            canvas.text((left - 4, last_label), number(height), "end", 8)
    canvas.line("thin", (left, level(0)), (left, 4))
    tops: dict[int, Pair] = {}
    for column, leaf in enumerate(members[-1]):
        tops[leaf] = (left + gap * (column + 0.5), level(0))
        canvas.text((tops[leaf][0], level(0) + 9), dendrogram.leaves[leaf])
    for first, second, height in dendrogram.merges:
        a, b, y = tops[first], tops[second], level(height)
        canvas.line("line", a, (a[0], y), (b[0], y), b)
        tops[len(tops)] = ((a[0] + b[0]) / 2, y)
    return canvas
