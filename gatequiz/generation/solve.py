"""The worked solution for a student's own numbers, by the code and wording of a drawn question."""

from collections.abc import Sequence
from typing import Any

from gatequiz import catalog
from gatequiz.generation import computed
from gatequiz.generation.given import as_typed, read, to_json
from gatequiz.generation.question import claim_choice
from gatequiz.generation.wording import Wording
from gatequiz.record import Worked


def solve(family: str, pairs: Sequence[str]) -> Worked:
    posed = computed.pose(family, read(computed.module(family).Given, pairs))
    claims = posed.problem.claims
    wording = Wording(posed.template, "MSQ" if claims else "NAT", posed.values)
    stem = wording.write("stem")
    verdicts = [
        f"**{n}.** {claim_choice(claim, wording).text}\n\n{wording.write('reason', claim.value)}"
        for n, claim in enumerate(claims, 1)
    ]
    return Worked(
        title=catalog.card(family).title,
        read=_read_back(posed.given),
        given=posed.given,
        stem=stem,
        solution="\n\n".join(filter(None, [wording.write("solution"), *verdicts])),
        results=to_json(posed.problem.results),
        figures=tuple(wording.figures),
    )


def _read_back(given: dict[str, Any]) -> str:
    return " ".join(f"{name}={as_typed(value)}" for name, value in given.items() if value != [])
