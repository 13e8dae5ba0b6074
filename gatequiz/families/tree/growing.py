"""Grows a tree greedily from a table of examples, and the trees that slips lead to."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gatequiz.dice import Dice
from gatequiz.errors import BadInput, require
from gatequiz.families.tree.data import Attribute, Table, attribute, column
from gatequiz.figures import Tree
from gatequiz.maths.impurity import Measure, about

MAX_LEAVES = 12


class Choice(NamedTuple):
    path: tuple[tuple[str, str], ...]  # the attributes and values that lead to the node
    ranked: list[Attribute]


def ranked(table: Table, classes: Sequence[str], measure: Measure) -> list[Attribute]:
    """The attributes that can split these examples, from the greatest gain down."""
    every = (attribute(table, i, classes, measure) for i in range(len(table[0]) - 1))
    return sorted((a for a in every if len(a.values) > 1), key=lambda a: -about(a.split.gain))


def grow(
    table: Table, classes: Sequence[str], measure: Measure, root: int = 0, below: int = 0
) -> tuple[Tree, list[Choice]]:
    """The tree and each choice made. `root` and `below` are the ranks chosen: 0 is the best."""
    choices: list[Choice] = []

    def node(rows: Table, path: tuple[tuple[str, str], ...]) -> Tree:
        if len(column(rows, -1)) == 1:
            return Tree(rows[1][-1])
        options = ranked(rows, classes, measure)
        require(options, "examples has rows that differ only in class, so no tree has pure leaves.")
        require(len(choices) < MAX_LEAVES, f"examples needs more than {MAX_LEAVES} splits.")
        if root == below == 0 and len(options) > 1:
            first, second = options[:2]
            where = ", ".join(" = ".join(step) for step in path) or "the root"
            require(
                first.split.gain != second.split.gain,
                f"examples: {first.name} and {second.name} tie at {where}, and the tree depends "
                "on which is taken. Leave out ask=tree to see the gains at the root.",
            )
        choices.append(Choice(path, options))
        chosen = options[min(below if path else root, len(options) - 1)]
        index = rows[0].index(chosen.name)
        parts = ((v, (rows[0], *(r for r in rows[1:] if r[index] == v))) for v in chosen.values)
        return Tree(
            f"{chosen.name}?",
            tuple((v, node(part, (*path, (chosen.name, v)))) for v, part in parts),
        )

    return node(table, ()), choices


def leaves(tree: Tree) -> int:
    return sum(leaves(branch) for _, branch in tree.branches) or 1


def relabelled(dice: Dice, table: Table) -> Table:
    """The class follows from two attributes, so that a small tree fits the examples."""
    classes = dice.shuffled(column(table, -1))
    require(len(classes) == 2, "The table needs two classes.")
    first, second = dice.sample(range(len(table[0]) - 1), 2)
    model = dice.choice(table[1:])
    rows = (
        (*row[:-1], classes[row[first] == model[first] and row[second] == model[second]])
        for row in table[1:]
    )
    return (table[0], *rows)


def wrong_trees(table: Table, tree: Tree, measure: Measure) -> Iterator[tuple[str, Tree]]:
    classes = column(table, -1)
    trees = [("wrong-leaves", tree)]
    for tag, root, below in (("wrong-root", 1, 0), ("wrong-root", 2, 0), ("wrong-below", 0, 1)):
        try:
            trees.append((tag, grow(table, classes, measure, root, below)[0]))
        except BadInput:  # too large to draw
            continue
    yield from trees[1:]
    if len(classes) == 2:
        # Wrong roots get this slip too, or the key would be the tree that has a twin.
        for tag, grown in trees[:2]:
            yield tag, _swapped(grown, dict(zip(classes, reversed(classes))))


def _swapped(tree: Tree, other: dict[str, str]) -> Tree:
    if not tree.branches:
        return Tree(other[tree.label])
    return Tree(tree.label, tuple((v, _swapped(branch, other)) for v, branch in tree.branches))
