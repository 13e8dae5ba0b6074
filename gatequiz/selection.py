"""Which forms of question the names and filters on a command line stand for."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gatequiz import catalog
from gatequiz.catalog import Form
from gatequiz.errors import require

# With no topic named, these come first.
CORE_FAMILIES = ("perceptron/update", "perceptron/xor")


class Filters(NamedTuple):
    types: tuple[str, ...] = ()
    difficulty: str | None = None

    def allow(self, form: Form) -> bool:
        right_type = not self.types or form.type in self.types
        return right_type and self.difficulty in (None, form.difficulty)

    def words(self) -> list[str]:
        """As they are typed."""
        words = [word for kind in self.types for word in ("--type", kind.lower())]
        return [*words, "--difficulty", self.difficulty] if self.difficulty else words


def groups(
    names: Sequence[str], filters: Filters, own: Mapping[str, list[Form]] | None = None
) -> list[list[Form]]:
    """A group of forms for each topic, and one for each family that is named by itself.

    `own` holds the forms of a teacher's families, which can be named like ours.
    """
    own = own or {}
    by_group: dict[str, list[Form]] = {}
    taken: set[str] = set()
    for name in names:
        families = catalog.find(name, tuple(own))
        for family in families:
            if family not in taken:
                taken.add(family)
                group = family if len(families) == 1 else catalog.topic_of(family)
                forms = own.get(family) or catalog.forms(family, catalog.card(family))
                by_group.setdefault(group, []).extend(forms)
    offered = [form for forms in by_group.values() for form in forms]
    allowed = [list(filter(filters.allow, forms)) for forms in by_group.values()]
    require(
        any(allowed),
        f"Nothing in {' '.join(names)} satisfies {' '.join(filters.words())}. "
        f"It has the types {', '.join(sorted({form.type.lower() for form in offered}))}; "
        "drop a filter, or see 'gatequiz list'.",
    )
    return [forms for forms in allowed if forms]
