"""Lays out a network: circles and arrows from left to right, with weights on the edges."""

import math

from gatequiz.figures import Network, Pair
from gatequiz.figures.canvas import FONT_SIZE, Canvas, between, text_width

RADIUS = 12
PADDING = 3  # at each end of a weight
MAX_WIDTH = 600  # a wider figure would be shrunk on the page until no one could read it


def lay_out(network: Network) -> Canvas:
    notes = dict(network.notes)
    tallest = max(map(len, network.layers))
    column_gap, row_gap = _gaps(network)
    note_room = 14 * any(
        name in notes for layer in network.layers if len(layer) == tallest for name in layer
    )
    margin = 4 + max(RADIUS, *(text_width(t) / 2 for t in (*notes.values(), *network.captions, "")))
    top = RADIUS + 4 + 16 * bool(network.captions) + note_room
    canvas = Canvas(
        2 * margin + column_gap * (len(network.layers) - 1),
        top + row_gap * (tallest - 1) + RADIUS + 4 + note_room,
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
        _edges(canvas, edges, len(targets))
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


def _gaps(network: Network) -> Pair:
    """Between columns and between rows. Weights need more of both, the more a unit sends out."""
    spans = len(network.layers) - 1
    labels = [
        (len(row), len(rows), text_width(weight) / 2 + PADDING)
        for rows in network.weights
        for row in rows
        for weight in row
        if weight
    ]
    if not labels:
        return min(85, 370 / spans), 46 if network.notes else 30
    across = min(140, 370 / spans)
    down = min(max(64, *(20 * (fan + 1) for _, fan, _ in labels)), 100)
    for sources, fan, reach in labels:
        # A label must clear its own unit, and the steepest edge that passes it.
        rise, room = down * ((sources + fan) / 2 - 1), max(down / (fan + 1) - 7, 1)
        across = max(across, (fan + 1) * (RADIUS + 5 + reach), rise * reach / room)
    return min(across, MAX_WIDTH / spans), down


def _edges(canvas: Canvas, edges: list[tuple[Pair, Pair, str]], fan: int) -> None:
    for source, target, _ in edges:
        rim = RADIUS / math.dist(source, target)
        canvas.arrow("thin", between(source, target, rim), between(source, target, 1 - rim))
    for source, target, weight in edges:
        if weight:
            # This far along, the edges to `fan` units are evenly spaced and none have yet crossed.
            spot = between(source, target, 1 / (fan + 1))
            # The frame keeps the end of an edge from being read as a minus sign.
            for style in ("blank", "grid"):
                canvas.box(style, spot, round(text_width(weight)) + 2 * PADDING, FONT_SIZE + 2)
            canvas.text(spot, weight)
