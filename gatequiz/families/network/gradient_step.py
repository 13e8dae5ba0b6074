"""One step of gradient descent on one neuron's squared error."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from sympy import Expr, Rational, S

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.common import require_features, require_size
from gatequiz.families.network.common import Kind, require_exponent, value_claims, verdict
from gatequiz.families.quantities import rounded
from gatequiz.maths.activations import activate, slope
from gatequiz.maths.perceptron import moved, score
from gatequiz.maths.vectors import Vector, scale, squared_norm
from gatequiz.problem import Claim, Mistake, Problem, Settings


@dataclass(frozen=True)
class Given:
    w: Vector
    x: Vector
    target: Rational
    eta: Rational | None = None
    b: Rational | None = None
    half: bool = True
    activation: Kind = "linear"
    ask: Literal["weights", "weight", "loss", "rate", "claims"] = "weights"
    index: int | None = None

    @property
    def factor(self) -> Rational:
        """What multiplies y - t in the derivative of the loss."""
        return S.One if self.half else S(2)

    def loss(self, y: Expr) -> Expr:
        return self.factor * (y - self.target) ** 2 / 2


class Neuron(NamedTuple):
    w: Vector
    b: Rational


def draw(dice: Dice, settings: Settings) -> Given | None:
    ask, level = settings.ask, settings.difficulty
    smooth = level == "hard" and ask in ("weights", "weight")
    size = 3 if level == "hard" and not smooth else 2
    w, x = dice.vector(size, -3, 3), tuple(dice.nonzero(-2, 3) for _ in range(size))
    b = None if level == "easy" else dice.number(-3, 3)
    z, half = score(w, b or S.Zero, x), dice.chance(0.5)
    index = dice.integer(1, size) if ask == "weight" else None
    if not any(w) or abs(z) > (2 if smooth else 9):
        return None
    if smooth:
        # Where the output is nearly right, the step is too small to tell the options apart.
        target = S(int(bool(z < 0))) if abs(z) == 2 else dice.number(0, 1)
        return Given(w, x, target, dice.number(1, 2), b, half, "sigmoid", ask, index)
    eta = None if ask == "rate" else Rational(dice.choice((1, 2, 2, 4)), 20)
    given = Given(w, x, z + dice.nonzero(-4, 4), eta, b, half, ask=ask, index=index)
    # A step that lands on the target, or as far beyond it, makes the claims about it ties.
    return None if eta and eta * _gain(given) in (1, 2) else given


def pose(given: Given) -> Problem:
    w, x, name = given.w, given.x, given.activation
    index = 1 if given.index is None else given.index
    require_features("w", w)
    require_size("x", x, len(w), "one for each weight")
    require(1 <= index <= len(w), f"index must be from 1 to {len(w)}.")
    require(
        name == "linear" or given.ask in ("weights", "weight"),
        f"ask={given.ask} goes with activation=linear.",
    )
    z = score(w, given.b or S.Zero, x)
    if name == "sigmoid":
        require_exponent("The neuron's sum, from w, x and b,", z)
    y = activate(name, z)
    if given.ask == "rate":
        require(y != given.target, "The output already equals target, so any rate will do.")
        require(_gain(given), "With x at 0 and no b, no step changes the output.")
        require(given.eta is None, "ask=rate finds eta, so leave it out.")
    eta = 1 / _gain(given) if given.ask == "rate" else given.eta
    require(eta is not None and eta > 0, "eta must be given, and positive.")

    delta = given.factor * (y - given.target) * slope(name, y)
    new = _stepped(given, eta * delta)
    results: dict[str, Any] = {"gradient": scale(delta, x), "w": new.w, "eta": eta}
    results |= {f"w{i}": weight for i, weight in enumerate(new.w, 1)}
    if given.b is not None:
        results["b"] = new.b
    if name == "linear":
        results |= {"output": score(*new, x), "loss": given.loss(score(*new, x))}
    asks = {"weight": f"w{index}", "loss": "loss", "rate": "eta"}.get(given.ask, "w")

    def asked(neuron: Neuron) -> Any:
        if given.ask == "loss":
            return given.loss(score(*neuron, x))
        return neuron.w[index - 1] if given.ask == "weight" else neuron.w

    slips = list(_slips(given, eta, y, delta))
    mistakes = [Mistake(tag, asked(neuron)) for tag, neuron in slips]
    if given.ask == "loss":
        mistakes.append(Mistake("loss-half", results["loss"] * (2 if given.half else S.Half)))
    places = 3 if given.ask == "rate" else 2 if name == "sigmoid" or asks == "loss" else None
    return Problem(
        results,
        (asks,),
        {"index": index, "z": z, "y": y, "slope": slope(name, y), "delta": delta, "places": places}
        | {"before": given.loss(y), "gain": _gain(given), "norm": squared_norm(x)},
        list(_rate_slips(given, y)) if given.ask == "rate" else mistakes,
        list(_claims(given, y, results, slips)) if given.ask == "claims" else (),
        places,
        [asked(_stepped(given, eta * d)) for d in _rounded(given, y)] if name == "sigmoid" else (),
    )


def _gain(given: Given) -> Rational:
    """A step of rate η multiplies a linear neuron's error by 1 - η times this."""
    return given.factor * (squared_norm(given.x) + int(given.b is not None))


def _stepped(given: Given, step: Expr) -> Neuron:
    w, b = moved(given.w, given.b or S.Zero, given.x, -step)
    return Neuron(w, S.Zero if given.b is None else b)


def _rounded(given: Given, y: Expr) -> Iterator[Rational]:
    for places in (2, 3):
        a = rounded(y, places)
        for gate in (a * (1 - a), rounded(a * (1 - a), places)):
            delta = given.factor * (a - given.target) * gate
            yield from (delta, rounded(delta, places))


def _slips(given: Given, eta: Rational, y: Expr, delta: Expr) -> Iterator[tuple[str, Neuron]]:
    step = eta * delta
    new = _stepped(given, step)
    yield "uphill", _stepped(given, -step)
    yield ("kept-two" if given.half else "lost-two"), _stepped(given, step * 2 / given.factor**2)
    yield "forgot-x", Neuron(tuple(weight - step for weight in given.w), new.b)
    yield "skipped-slope", _stepped(given, eta * given.factor * (y - given.target))
    if given.ask == "loss":
        yield "before-step", _stepped(given, S.Zero)
        yield "forgot-bias", Neuron(new.w, given.b or S.Zero)
    else:
        yield "forgot-eta", _stepped(given, delta)
        yield "change-only", Neuron(scale(-step, given.x), -step)
        yield "own-weight", Neuron(scale(1 - step, given.w), new.b)


def _rate_slips(given: Given, y: Rational) -> Iterator[Mistake]:
    norm, gain = squared_norm(given.x), _gain(given)
    yield Mistake("kept-two" if given.half else "lost-two", given.factor**2 / 2 / gain)
    yield Mistake("edge-of-stability", 2 / gain)
    yield Mistake("lost-error", abs(y - given.target) / gain)
    if norm:
        yield Mistake("forgot-bias", 1 / (given.factor * norm))


def _claims(
    given: Given, y: Rational, results: dict[str, Any], slips: list[tuple[str, Neuron]]
) -> Iterator[Claim]:
    for i, (gradient, weight) in enumerate(zip(results["gradient"], results["w"])):
        wrong = [Mistake("error-sign", -gradient)]
        yield from value_claims("gradient", i + 1, gradient, "step-rule", wrong, f"weight {i + 1}")
        wrong = [Mistake(tag, neuron.w[i]) for tag, neuron in slips[i % 2 :]]
        yield from value_claims("weight", i + 1, weight, "step-rule", wrong)
    if given.b is not None:
        wrong = [Mistake(tag, neuron.b) for tag, neuron in slips]
        yield from value_claims("bias", 0, results["b"], "step-rule", wrong)
    wrong = [Mistake("loss-half", given.loss(y) * (2 if given.half else S.Half))]
    yield from value_claims("before", 0, given.loss(y), "loss-rule", wrong)
    crossed = (results["output"] - given.target) * (y - given.target) < 0
    yield verdict("falls", 0, bool(results["loss"] < given.loss(y)), "long-step", "effect")
    yield verdict("crosses", 0, bool(crossed), "long-step", "effect")
