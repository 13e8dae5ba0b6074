"""A machine learning paper in the real exam's proportions."""

from collections import Counter
from collections.abc import Iterator

from gatequiz import catalog
from gatequiz.catalog import Form
from gatequiz.dice import Dice
from gatequiz.errors import BadInput, require
from gatequiz.generation.build import Builder
from gatequiz.generation.sets import Drawn
from gatequiz.selection import Own

# 12 questions of one mark and 13 of two; 11 MCQ, 7 MSQ and 7 NAT.
SHAPE = {("MCQ", 1): 6, ("MSQ", 1): 3, ("NAT", 1): 3, ("MCQ", 2): 5, ("MSQ", 2): 4, ("NAT", 2): 4}
SIZE = sum(SHAPE.values())
SMALL_TOPIC = 4  # families


def draw(seed: str, builder: Builder, own: Own) -> Iterator[Drawn]:
    """A teacher's fixed questions take the places of drawn ones of their type and marks."""
    dice = Dice(f"{seed}/mock")
    places = Counter(SHAPE)
    for family in (family for family in own if isinstance(own[family], tuple)):
        for form in catalog.forms(family, own[family]):
            if question := builder.build(form, seed):
                place: tuple[str, int] = (form.type, form.marks)
                require(
                    places[place],
                    f"A mock has {SHAPE[place]} {form.type}s of {form.marks} mark(s), and the "
                    "banks have more. Use 'gatequiz generate all --bank FILE' for another shape.",
                )
                places[place] -= 1
                yield form, question
    pools = [family for family in own if not isinstance(own[family], tuple)]
    unused = pools + dice.shuffled(catalog.families())
    sizes = Counter(map(catalog.topic_of, unused))
    asked: Counter[str] = Counter()

    def turn(family: str) -> tuple[bool, int, bool]:
        topic = catalog.topic_of(family)
        # The topics take turns; in a turn that cannot reach them all, the larger go first.
        return family not in pools, asked[topic], sizes[topic] < SMALL_TOPIC

    for number, place in enumerate(dice.shuffled(places.elements())):
        form, question = _fill(place, sorted(unused, key=turn), own, builder, f"{seed}/{number}")
        unused.remove(form.family)
        asked[question.topic] += 1
        yield form, question


def _fill(
    place: tuple[str, int], families: list[str], own: Own, builder: Builder, seed: str
) -> Drawn:
    dice = Dice(f"{seed}/form")
    for family in families:
        forms: list[Form] = catalog.forms(family, own.get(family))
        for form in dice.shuffled(form for form in forms if (form.type, form.marks) == place):
            if question := builder.build(form, seed):
                return form, question
    raise BadInput(f"The {place[0]}s of {place[1]} mark(s) have run out. Avoid fewer sets.")
