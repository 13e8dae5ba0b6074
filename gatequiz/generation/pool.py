"""The one family behind every pool of true and false statements."""

from collections import Counter
from collections.abc import Container

from gatequiz.catalog import Card, Form, Statement
from gatequiz.dice import Dice
from gatequiz.generation.options import deal
from gatequiz.generation.question import Posed
from gatequiz.problem import Claim, Problem
from gatequiz.record import DIFFICULTIES


def draw(
    form: Form,
    pool: Card,
    dice: Dice,
    right: int,
    used: Counter[str],
    avoided: Container[str],
    wanted: str | None,
) -> Posed | None:
    """Four statements that the set has used least, about as hard as the form asks.

    The statement with the id `wanted` is among them if it fits the form.
    """
    lead = form.ask if form.ask in pool.leads else ""
    level = DIFFICULTIES.index(form.difficulty)

    def reluctance(statement: Statement) -> float:
        if statement.id == wanted:
            return -1
        distance = abs(DIFFICULTIES.index(statement.difficulty) - level)
        # A statement that the set has had comes after every other, whatever its difficulty.
        return 4 * used[statement.text] + 0.6 * distance**2 + dice.random()

    offered = [s for s in pool.statements if s.lead == lead and s.text not in avoided]
    claims = [
        Claim(s, s.true != (form.ask == "false"), s.id, ideas=s.ideas)
        for s in sorted(offered, key=reluctance)
    ]
    hand = deal(claims, right)
    if hand is None:
        return None
    chosen: list[Statement] = sorted((claim.value for claim in hand), key=lambda s: s.id)
    values = {
        "pool": pool,
        "ask": form.ask,
        "lead": getattr(pool.leads[lead], form.type.lower()) if lead else "",
        "notes": list(dict.fromkeys(s.note for s in chosen if s.note)),
    }
    return Posed(
        "shared/pool.md.j2",
        {"statements": [s.id for s in chosen]},
        Problem({"verdicts": [s.true for s in chosen]}, ("verdicts",), claims=hand),
        values,
        {s.id: _sentence(s) for s in chosen},
    )


def _sentence(statement: Statement) -> str:
    """It is shown far from its question, in `stats`, so it quotes the statement."""
    if statement.lead:
        return statement.reason
    verdict = "true" if statement.true else "false"
    return f"The statement “{statement.text.removesuffix('.')}” is {verdict}. {statement.reason}"
