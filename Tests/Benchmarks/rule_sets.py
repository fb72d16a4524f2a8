"""Rule sets of any size, in the shapes that real ones have. Each gives a file's name and text."""

import math
import random

TIERS = ["basic", "silver", "gold", "staff"]


def spec(policy: str, inputs: list[str], rows: list[str]) -> tuple[str, str]:
    lines = [f"input {each}" for each in inputs] + rows
    return "rules.fsm", "\n".join([f"rules R {policy} {{", *lines, "}\n"])


def thresholds(count: int) -> tuple[str, str]:
    """Each rule overlaps all that follow, and the first wins."""
    rows = [f"rule r{n} if amount < {10 * (n + 1)}" for n in range(count - 1)]
    return spec("first", ["amount: Int"], [*rows, "rule rest else"])


def bands(count: int) -> tuple[str, str]:
    """Ranges that must not overlap, with a requirement."""
    rows = [f"rule r{n} if amount >= {10 * n} && amount < {10 * (n + 1)}" for n in range(count)]
    requirement = "require never r0 if amount >= 10"
    return spec("unique", [f"amount: 0...{10 * count - 1}"], [*rows, requirement])


def mixed_table(count: int) -> tuple[str, str]:
    """A table over a range, a text, a flag and a decimal, in no order and with no gap."""
    cells = [
        f"{tier},{flag},{rate}"
        for tier in TIERS
        for flag, rate in [("true", "-"), ("false", "<0.5"), ("false", ">=0.5")]
    ]
    ranges = [f"[{10 * n}..{10 * n + 10})" for n in range(math.ceil(count / len(cells)) - 2)]
    ranges += ["<0", f">={10 * len(ranges)}"]

    rows = [f"{amount},{cell}" for amount in ranges for cell in cells]
    random.Random(1).shuffle(rows)
    lines = [f"{row},{number % 50}" for number, row in enumerate(rows)]
    tiers = ", ".join(f'""{tier}""' for tier in TIERS)
    return "rules.csv", "\n".join([f'amount,"tier: [{tiers}]",member,rate,fee', *lines, ""])


def random_boxes(count: int) -> tuple[str, str]:
    """Conditions on up to four inputs that overlap at random, where the first wins."""
    generator = random.Random(1)

    def band(name: str) -> str:
        low = generator.randrange(10_000)
        return f"{name} >= {low} && {name} < {low + generator.randrange(1, 1000)}"

    rows = []
    for number in range(count - 1):
        tier = f'tier == "{generator.choice(TIERS)}"'
        others = generator.sample([band("age"), tier, "member"], generator.randint(1, 3))
        rows.append(f"rule r{number} if {' && '.join([band('amount'), *others])}")
    inputs = ["amount: Int", "age: Int", "tier: String", "member: Bool"]
    return spec("first", inputs, [*rows, "rule rest else"])


SHAPES = [thresholds, bands, mixed_table, random_boxes]
