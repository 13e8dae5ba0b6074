"""Which questions, and how many, the names, counts and filters on a command line stand for."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from gatequiz import catalog
from gatequiz.catalog import Form, OwnFamily
from gatequiz.errors import require
from gatequiz.record import MAX_QUESTIONS

DEFAULT_COUNT = 10
CORE_FAMILIES = ("perceptron/update", "perceptron/xor")  # where a newcomer starts

Own = Mapping[str, OwnFamily]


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


class Quota(NamedTuple):
    """A number of questions to be spread over some groups of forms."""

    label: str
    groups: list[list[Form]]
    size: int | None  # None takes what is left of the total
    required: bool = True  # whether fewer is an error


class Request(NamedTuple):
    quotas: list[Quota]
    total: int | None


def groups(
    names: Iterable[str], filters: Filters, own: Own, without: Iterable[str] = ()
) -> list[list[Form]]:
    """A group of forms for each topic, and one for each family that is named by itself."""
    by_group: dict[str, list[Form]] = {}
    taken = set(without)
    for name in names:
        families = catalog.find(name, tuple(own))
        for family in (family for family in families if family not in taken):
            taken.add(family)
            group = family if len(families) == 1 else catalog.topic_of(family)
            forms = filter(filters.allow, catalog.forms(family, own.get(family)))
            by_group.setdefault(group, []).extend(forms)
    return [forms for forms in by_group.values() if forms]


def require_some(found: object, names: Sequence[str], filters: Filters) -> None:
    require(
        found,
        f"Nothing in {' '.join(names)} satisfies {' '.join(filters.words()) or 'the request'}. "
        "Drop a filter; 'gatequiz list' shows each family's types.",
    )


def request(names: Sequence[str], total: int | None, filters: Filters, own: Own) -> Request:
    """Counted names come first, then every fixed question of a bank, then the rest."""
    quotas = [_counted(name, filters, own) for name in names if ":" in name]
    counted = {form.family for quota in quotas for group in quota.groups for form in group}
    asked = sum(quota.size or 0 for quota in quotas)
    require(
        asked <= (total or MAX_QUESTIONS),
        f"The counts add up to {asked:,}, but {f'-n is {total}' if total else 'that is too many'}: "
        f"{'leave out -n' if total else f'a set holds up to {MAX_QUESTIONS:,} questions'}.",
    )
    fixed = [family for family in own if isinstance(own[family], tuple) and family not in counted]
    if whole := groups(fixed, filters, own):
        quotas.append(Quota(" ".join(fixed), whole, sum(map(len, whole)), required=False))
    plain = [name for name in names if ":" not in name] if names else [catalog.FIRST_TOPIC]
    pools = [family for family in own if family not in fixed]
    rest = groups([*plain, *pools], filters, own, without=[*counted, *fixed])
    require_some(rest or quotas, plain, filters)
    if total is not None:
        quotas.append(Quota(" ".join(names or plain), rest, None))
    elif rest:
        size = max(DEFAULT_COUNT - asked if plain else 0, len(rest))
        quotas.append(Quota(" ".join(plain), rest, size, required=not own))
    return Request(quotas, total)


def _counted(typed: str, filters: Filters, own: Own) -> Quota:
    name, _, count = typed.partition(":")
    require(
        count.isascii() and count.isdigit() and len(count) < 10 and int(count) > 0,
        f"In {typed[:60]!r} the count must be a whole number from 1, as in perceptron/update:6.",
    )
    found = groups([name], filters, own)
    require_some(found, [name], filters)
    return Quota(name, found, int(count))
