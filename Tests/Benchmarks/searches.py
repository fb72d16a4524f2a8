"""Models to search, each as a spec and in Promela."""

from typing import NamedTuple

AXES = "xyz"
REGIONS = 5
REGION_STATES = 10


class Model(NamedTuple):
    name: str
    configurations: int
    spec: list[str]
    promela: str


def promela(declarations: str, options: list[str]) -> str:
    lines = [declarations, "active proctype M() {", "end: do"]
    lines += [f"  :: {option}" for option in options]
    return "\n".join([*lines, "od", "}\n"])


def counters(
    name: str, values: int, step: int = 1, kind: str | None = None, clause: str = ""
) -> Model:
    """Three counters that each go up and down, with one invariant.

    `kind` is their type, if that is not their range, and `clause` goes on each step up.
    """
    top = (values - 1) * step
    invariant = "x + y + z >= 0"

    spec = ["state a", f"require always {invariant}"]
    options = []
    for axis in AXES:
        spec += [
            f"var {axis}: {kind or f'0...{top}'} = 0",
            f"a -> self on up{axis} if {axis} < {top} {clause} do {axis} += {step}",
            f"a -> self on down{axis} if {axis} > 0 do {axis} -= {step}",
        ]
        options += [
            f"d_step {{ {axis} < {top} -> {axis} = {axis} + {step}; assert({invariant}) }}",
            f"d_step {{ {axis} > 0 -> {axis} = {axis} - {step}; assert({invariant}) }}",
        ]
    if clause:
        options.append(f"x < {top}")

    declarations = f"{'byte' if top < 256 else 'int'} x, y, z;"
    return Model(name, values ** len(AXES), spec, promela(declarations, options))


def with_string(plain: Model) -> Model:
    """The same model, with a text that flips between two values."""
    spec = plain.spec + [
        'var s: String = "a"',
        'a -> self on flip if s == "a" do s = "b"',
        'a -> self on flip else do s = "a"',
    ]
    flips = "  :: d_step { s == A -> s = B }\n  :: d_step { s != A -> s = A }\nod\n"
    source = "mtype = { A, B }; mtype s = A;\n" + plain.promela.replace("od\n", flips)
    return Model(plain.name, 2 * plain.configurations, spec, source)


def parallel() -> Model:
    """Regions that each go round a ring. Its requirement makes the search keep every edge."""
    regions = [f"r{number}" for number in range(REGIONS)]
    blocks = []
    transitions = []
    for number, region in enumerate(regions):
        ring = [f"{region}s{state}" for state in range(REGION_STATES)]
        blocks.append(f"state {region} {{ state {', '.join(ring)} }}")
        transitions += [f"{a} -> {b} on e{number}" for a, b in zip(ring, ring[1:] + ring)]

    spec = ["initial p", "parallel p {", *blocks, "}", *transitions]
    spec.append("require can always reach r0s0")
    options = [f"d_step {{ {region} = ({region} + 1) % {REGION_STATES} }}" for region in regions]
    source = promela(f"byte {', '.join(regions)};", options)
    return Model("parallel", REGION_STATES**REGIONS, spec, source)


MODELS = [
    counters("dense", 160),
    counters("sparse", 100, step=1000),
    counters("double", 100, kind="Double"),
    counters("maybe", 100, clause='maybe "ok"'),
    with_string(counters("string", 79)),
    parallel(),
]
