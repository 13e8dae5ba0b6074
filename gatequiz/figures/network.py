"""Lays out a network: circles and arrows from left to right, with weights on the edges."""

import math

from gatequiz.figures import Network, Pair
from gatequiz.figures.canvas import Canvas, between, distance_to_segment, text_width

RADIUS = 12


def lay_out(network: Network) -> Canvas:
    notes = dict(network.notes)
    labelled = any(weight for rows in network.weights for row in rows for weight in row)
    tallest = max(map(len, network.layers))
    row_gap = (72 if tallest < 3 else 62) if labelled else 46 if notes else 30
    column_gap = min(140 if labelled else 85, 370 / (len(network.layers) - 1))
    margin = 4 + max(RADIUS, *(text_width(t) / 2 for t in (*notes.values(), *network.captions, "")))
    top = RADIUS + 4 + 16 * bool(network.captions) + 14 * bool(notes)
    canvas = Canvas(
        2 * margin + column_gap * (len(network.layers) - 1),
        top + row_gap * (tallest - 1) + RADIUS + 4 + 14 * bool(notes),
    )
    centres = [
        [
            (margin + column * column_gap, top + (row + (tallest - len(layer)) / 2) * row_gap)
            for row in range(len(layer))
        ]
        for column, layer in enumerate(network.layers)
    ]
    for sources, targets, rows in zip(centres, centres[1:], network.weights):
        edges: list[tuple[Pair, Pair, str]] = [
            (source, target, weight)
            for target, row in zip(targets, rows)
            for source, weight in zip(sources, row)
            if weight is not None
        ]
        _edges(canvas, edges)
    for layer, places in zip(network.layers, centres):
        for name, (x, y) in zip(layer, places):
            canvas.circle("open", (x, y), RADIUS)
            canvas.text((x, y), name)
            if name in notes:
                # Edges leave the top unit downwards, so its note goes above.
                above = len(layer) > 1 and name == layer[0]
                canvas.tag((x, y + (RADIUS + 8) * (-1 if above else 1)), notes[name])
    for places, caption in zip(centres, network.captions):
        canvas.text((places[0][0], 8), caption)
    return canvas


def _edges(canvas: Canvas, edges: list[tuple[Pair, Pair, str]]) -> None:
    for source, target, _ in edges:
        rim = RADIUS / math.dist(source, target)
        canvas.arrow("thin", between(source, target, rim), between(source, target, 1 - rim))
    placed: list[Pair] = []
    for source, target, weight in edges:
        if weight:
            others = [edge[:2] for edge in edges if edge[:2] != (source, target)]
            placed.append(_clearest(source, target, others, placed))
            canvas.tag(placed[-1], weight)


def _clearest(
    source: Pair, target: Pair, others: list[tuple[Pair, Pair]], placed: list[Pair]
) -> Pair:
    """The place on an edge where its label cannot be taken for another edge's."""

    def room(spot: Pair) -> float:
        to_edges = [distance_to_segment(spot, *other) for other in others]
        return min([16, *to_edges, *(math.dist(spot, label) / 1.6 for label in placed)])

    shares = (0.5, 0.42, 0.35, 0.28, 0.22, 0.58, 0.65, 0.72)
    return max((between(source, target, share) for share in shares), key=room)
