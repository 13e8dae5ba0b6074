"""Any figure as SVG, in black and white."""

from gatequiz import templating
from gatequiz.figures import Dendrogram, Figure, Network, Plot, Tree, network, plot, trees
from gatequiz.figures.canvas import Canvas


def lay_out(figure: Figure) -> Canvas:
    match figure:
        case Plot():
            return plot.lay_out(figure)
        case Network():
            return network.lay_out(figure)
        case Tree():
            return trees.lay_out_tree(figure)
        case Dendrogram():
            return trees.lay_out_dendrogram(figure)


def svg(figure: Figure) -> str:
    return templating.render("figure.svg.j2", canvas=lay_out(figure))
