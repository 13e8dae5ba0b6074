"""Boolean functions as truth tables, whose rows count up in binary from 0...0."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import product

from gatequiz.maths.vectors import Matrix, vector

Term = tuple[int, ...]  # inputs joined by AND: 2 is x₂ and -2 is NOT x₂

_GATES = {"0001": "AND", "0111": "OR", "1110": "NAND", "1000": "NOR", "0110": "XOR", "1001": "XNOR"}


@dataclass(frozen=True)
class Function:
    table: tuple[bool, ...]

    def __str__(self) -> str:
        return "".join(str(int(value)) for value in self.table)

    @property
    def gate(self) -> str | None:
        return _GATES.get(str(self))

    @property
    def is_constant(self) -> bool:
        return len(set(self.table)) == 1

    @property
    def terms(self) -> tuple[Term, ...]:
        """The function is the OR of these: its prime implicants."""
        return _prime_implicants(self.table)

    @property
    def opposite(self) -> "Function":
        return function(not value for value in self.table)


def function(values: Iterable[object]) -> Function:
    return Function(tuple(map(bool, values)))


@cache
def inputs(count: int) -> Matrix:
    return tuple(map(vector, product((0, 1), repeat=count)))


@cache
def _prime_implicants(table: tuple[bool, ...]) -> tuple[Term, ...]:
    count = len(table).bit_length() - 1
    literals = [(-i, i) for i in range(1, count + 1)]
    false_rows = [set(row) for row, value in zip(product(*literals), table) if not value]
    terms = [set(term) - {0} for term in product(*((0, *pair) for pair in literals))]
    implicants = [term for term in terms if not any(term <= row for row in false_rows)]
    primes = [term for term in implicants if not any(other < term for other in implicants)]
    ordered = [tuple(sorted(term, key=abs)) for term in primes]
    return tuple(sorted(ordered, key=lambda term: (len(term), [(abs(i), -i) for i in term])))
