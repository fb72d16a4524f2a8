"""Random guards on two arguments and a variable, with what brute force says of them."""

import random
from itertools import product

TOP = 300
# The values that the variable comes to hold.
STORED = 3
OPERATORS = ["<", "<=", ">", ">=", "==", "==", "!="]


def random_term(generator: random.Random) -> str:
    """Its value is never negative, so Python's `%` is the same as Swift's."""
    first, second = generator.randint(1, 9), generator.randint(1, 9)
    modulus = generator.randint(2, 120)
    return generator.choice(
        [
            "x",
            "x + y",
            f"{first} * x + {second} * y",
            "x * y",
            f"x * x + {second} * y",
            f"x % {modulus}",
            f"({first} * x + y) % {modulus}",
            f"x * y % {modulus}",
            "y + v",
            f"{first} * v + x",
            "x * v",
        ]
    )


def random_comparison(generator: random.Random) -> str:
    """One side is a value that the other takes somewhere, so that the edge is in range."""
    left = random_term(generator)
    point = {name: generator.randint(0, TOP) for name in "xyv"}
    constant = max(0, eval(left, point) + generator.randint(-1, 1))
    right = generator.choice([constant, constant, constant, "v", random_term(generator)])
    return f"{left} {generator.choice(OPERATORS)} {right}"


def random_guard(generator: random.Random) -> str:
    guard = random_comparison(generator)
    for _ in range(generator.randrange(3)):
        guard = f"({guard}) {generator.choice(['&&', '&&', '||'])} {random_comparison(generator)}"
    return guard


def points_where(guard: str, stored: list[int]) -> set[tuple[int, int, int]]:
    holds = eval("lambda x, y, v: " + guard.replace("&&", "and").replace("||", "or"))
    return {point for point in product(range(TOP + 1), range(TOP + 1), stored) if holds(*point)}


def random_case(seed: int) -> tuple[str, list[str]]:
    """A spec with two guards, and the sorted codes of the findings that it must give."""
    generator = random.Random(seed)
    stored = generator.sample(range(TOP + 1), STORED)
    guards = [random_guard(generator), random_guard(generator)]
    spec = f"""machine Guards {{
      initial a
      state a
      final b, c
      event go(x: 0...{TOP}, y: 0...{TOP})
      event store(value: {stored})
      var v: 0...{TOP} = {stored[0]}
      a -> self on store do v = value
      a -> b on go if {guards[0]}
      a -> c on go if {guards[1]}
      require never a -> b
    }}
    """

    first, second = (points_where(guard, stored) for guard in guards)
    codes = ["requirement"] if first else ["vacuous"]
    codes += ["overlap"] if first & second else []
    codes += ["dead-transition" for points in (first, second) if not points]
    return spec, sorted(codes)
