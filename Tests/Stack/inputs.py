"""Specs and diagrams that are nested almost as deeply as docs/limits.md allows, by file name."""

# The blocks round what is nested count too.
DEPTH = 97


def nest(opening: str, core: str, closing: str, depth: int = DEPTH) -> str:
    """A `#` in the opening stands for the level's number."""
    start = "".join(opening.replace("#", str(level)) for level in range(depth))
    return start + core + closing * depth


def machine(*lines: str) -> str:
    return "\n".join(["machine M {", *lines, "}\n"])


def guarded(condition: str) -> str:
    return machine(
        "initial a; state a, b",
        "var n: 0...3 = 1",
        "event go(k: Int, s: String)",
        f"a -> b on go if {condition}",
        "b -> a on back",
    )


def rules(condition: str) -> str:
    return f"rules R first {{\ninput k: Int\nrule yes if {condition}\nrule no else\n}}\n"


def scenarios() -> str:
    """Each runs the next."""
    links = [f'scenario "{level}" {{ run "{level + 1}" }}\n' for level in range(DEPTH)]
    return "".join(links) + f'scenario "{DEPTH}" {{ back rejected }}\n'


RING =  "a -> b on go\nb -> a on back"
ALTERNATING = nest("(k > # && (k < -# || ", "k == 200", "))", DEPTH // 2)

INPUTS = {
    "states.fsm": machine(nest("state s# {\n", "state a, b\n", "}\n"), RING),
    "regions.fsm": machine(
        nest("parallel p# { state q#\n", "state r { state a, b }\n", "}\n", DEPTH - 1), RING
    ),
    "brackets.fsm": guarded(nest("(", "k > n", ")")),
    "negations.fsm": guarded(nest("!", "(k > n)", "", DEPTH - 1)),
    "sums.fsm": guarded(nest("(n + ", "n", ")") + " > k"),
    "calls.fsm": guarded(nest("abs(", "n", ")") + " > k"),
    "conditionals.fsm": guarded(nest("(n == # ? 5 : ", "n", ")", DEPTH // 2) + " > k"),
    "logic.fsm": guarded(ALTERNATING),
    "pattern.fsm": guarded(f's.matches(#"{nest("(", "a|b", ")")}"#)'),
    "action.fsm": machine(
        "state a", "var n: 0...3 = 1", f"a -> a on go do n = {nest('abs(', 'n', ')')}"
    ),
    "requirement.fsm": machine(
        "initial a; state a, b",
        "var n: 0...3 = 1", RING, f"require always {nest('(n + ', 'n', ')')} > 0"
    ),
    "scenarios.fsm": guarded("true") + scenarios(),
    "lists.fsm": machine(
        "state a", f"var v: Any = {nest('[', '1', ']', 48)}", "a -> a on go emit got(v: v)"
    ),
    "rule-logic.fsm": rules(ALTERNATING),
    "rule-sums.fsm": rules(nest("(1 + ", "k % 7", ")", DEPTH - 1) + " > 99"),
    "states.mmd": "stateDiagram-v2\n[*] --> s0\n"
    + nest("state s# {\n", "[*] --> a\na --> b: go\nb --> a: back\n", "}\n"),
    "states.puml": "@startuml\n[*] --> s0\n"
    + nest("state s# {\n", "[*] --> a\na --> b: go\nb --> a: back\n", "}\n")
    + "@enduml\n",
    "states.scxml": '<scxml xmlns="http://www.w3.org/2005/07/scxml">'
    + nest(
        '<state id="s#">\n',
        '<state id="a"><transition event="go" target="a"/></state>',
        "</state>\n",
    )
    + "</scxml>",
    "states.json": '{"id": "M", '
    + nest('"initial": "s#", "states": {"s#": {\n', '"on": {"go": {}}', "}}\n")
    + "}",
    "states.ts": "createMachine({id: 'M', "
    + nest("initial: 's#', states: {s#: {\n", "on: {go: {}}", "}}\n")
    + "})",
    "clusters.dot": "digraph M {\n"
    + nest("subgraph cluster_# {\n", "a -> b [label=go]; b -> a [label=back]\n", "}\n")
    + "}",
}
