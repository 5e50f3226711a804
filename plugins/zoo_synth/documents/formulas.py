"""Mathematics, whose fractions and limits line up as a table's cells do, and are none."""

from zoo_synth.dice import Dice
from zoo_synth.documents.writer import Writer, call, joined, quoted

LETTERS = (*"abcfgkmnptxyzABFMPRT", "alpha", "beta", "lambda", "sigma", "theta")


def expression(dice: Dice, depth: int = 2) -> str:
    """In Typst's notation."""
    terms = []
    for _ in range(dice.randint(1, 1 + depth)):
        a, b, n = dice.choice(LETTERS), dice.choice(LETTERS), dice.randint(1, 9)
        simple = (a, f"{a}_{b}", f"{a}^{n}", f"{n} {a}", f"{a}({b})", f"{a}_({b}+{n})^{n}", f"log {a}")
        inner = expression(dice, depth - 1) if depth else a
        nested = (f"({inner})/({a}+{n})", f"sum_({b}=1)^N {inner}", f"({inner})^{n}", f"integral_0^{n} {inner} d {b}")
        terms.append(dice.choice(nested if depth and dice.chance(0.4) else simple))
    return dice.choice((" + ", " - ", " dot ")).join(terms)


def formula(w: Writer, width: float) -> str:
    dice, depth = w.dice, 1 if width < 300 else 2
    rows = [f"&= {expression(dice, depth)}" for _ in range(dice.choice((1, 1, 1, 2, 3, 4)))]
    parts = ["$ " + expression(dice, 0) + " \\ ".join(rows) + " $"]
    if dice.chance(0.6):
        parts.append(call("place", "right+horizon", quoted(f"({dice.randint(1, 30)})")))
    return call("block", w.ink(w.label("paragraph"), joined(parts)), width="100%", spacing="1em", breakable=False)
