"""Random machines with variables, and mutants of them with one fault each.

This is an implementation of its own, which shares nothing with fsmcheck but the spec's text. Run
as `mutants.py SEED [KIND]`, it is an adapter for a machine or for its mutant of that kind.
"""

import json
import operator
import random
import sys
from collections import deque
from dataclasses import dataclass, replace
from typing import NamedTuple

OPERATORS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
PLAIN_EVENTS = ["e0", "e1", "e2", "e3"]
# The one event that has an argument, n.
PUT = "put"
LARGEST_ARGUMENT = 1000
COUNTERS = ["a", "b"]
LARGEST_N = 100


@dataclass(frozen=True)
class Guard:
    """`left operator factor * variable + constant`, where the variable may be left out."""

    left: str
    operator: str
    constant: int
    variable: str | None = None
    factor: int = 1

    def holds(self, values: dict[str, int]) -> bool:
        right = self.constant + (self.factor * values[self.variable] if self.variable else 0)
        return OPERATORS[self.operator](values[self.left], right)

    def __str__(self) -> str:
        if self.left == "flag":
            return "flag"
        term = f"{self.factor} * {self.variable} + " if self.variable else ""
        return f"{self.left} {self.operator} {term}{self.constant}"


@dataclass(frozen=True)
class Assignment:
    """Sets a variable to a value, or with none counts it up and round to 0."""

    variable: str
    value: int | None


@dataclass(frozen=True)
class Transition:
    source: int
    event: str
    target: int
    guard: Guard | None
    assignments: tuple[Assignment, ...]
    output: str | None


class Wear(NamedTuple):
    """A transition that emits something wrong at its Nth use, or its Nth in a row."""

    transition: int
    n: int
    in_a_row: bool


class Configuration(NamedTuple):
    state: int = 0
    a: int = 0
    b: int = 0
    flag: int = 0
    uses: int = 0


@dataclass(frozen=True)
class Machine:
    """Of the transitions of a state on an event, the first whose guard holds is taken."""

    states: int
    top: int
    shown: tuple[str, ...]
    transitions: tuple[Transition, ...]
    wear: Wear | None = None

    def step(self, before: Configuration, event: str, n: int) -> tuple[Configuration, dict]:
        """The next configuration, and the adapter's reply."""
        values = {**before._asdict(), "n": n}
        index = self.enabled(event, values)

        outputs = []
        if index is not None:
            transition = self.transitions[index]
            values["state"] = transition.target
            for each in transition.assignments:
                counted = (values[each.variable] + 1) % (self.top + 1)
                values[each.variable] = counted if each.value is None else each.value
            outputs = [transition.output] if transition.output else []

        if self.wear and index == self.wear.transition:
            values["uses"] = min(before.uses + 1, self.wear.n + 1)
            outputs += ["worn"] if values["uses"] == self.wear.n else []
        elif self.wear and self.wear.in_a_row:
            values["uses"] = 0

        after = Configuration(*(values[field] for field in Configuration._fields))
        return after, {"accepted": index is not None, **self.view(after), "outputs": outputs}

    def enabled(self, event: str, values: dict[str, int]) -> int | None:
        for index, transition in enumerate(self.transitions):
            is_offered = transition.source == values["state"] and transition.event == event
            if is_offered and (transition.guard is None or transition.guard.holds(values)):
                return index
        return None

    def view(self, configuration: Configuration) -> dict:
        data = {name: getattr(configuration, name) for name in self.shown}
        return {"state": f"s{configuration.state}", "data": data}

    @property
    def spec(self) -> str:
        lines = ["initial s0", f"event {PUT}(n: 0...{LARGEST_ARGUMENT})", "var flag: Bool = false"]
        lines += [f"event {event}" for event in PLAIN_EVENTS]
        lines += [f"state s{state}" for state in range(self.states)]
        lines += [f"var {name}: 0...{self.top} = 0" for name in COUNTERS]
        lines += [self.line(transition) for transition in self.transitions]
        return "\n".join(["machine Random {", *lines, "}\n"])

    def line(self, transition: Transition) -> str:
        words = [f"s{transition.source} -> s{transition.target} on {transition.event}"]
        words.append(f"if {transition.guard}" if transition.guard else "else")
        if transition.assignments:
            words.append("do " + ", ".join(map(self.spelling, transition.assignments)))
        if transition.output:
            words.append(f"emit {transition.output}")
        return " ".join(words)

    def spelling(self, assignment: Assignment) -> str:
        name, value = assignment.variable, assignment.value
        if value is None:
            return f"{name} = ({name} + 1) % {self.top + 1}"
        return f"{name} = {json.dumps(bool(value)) if name == 'flag' else value}"


# Random machines


def random_guard(event: str, top: int, generator: random.Random) -> Guard:
    symbol = generator.choice(list(OPERATORS))
    if event == PUT and generator.random() < 0.5:
        return Guard("n", symbol, generator.randrange(1, LARGEST_ARGUMENT))
    if event == PUT:
        variable = generator.choice(COUNTERS)
        return Guard("n", symbol, generator.randrange(300), variable, generator.randint(1, 50))

    return generator.choice(
        [
            Guard("flag", "==", 1),
            Guard(generator.choice(COUNTERS), symbol, generator.randint(1, top - 1)),
            Guard("a", symbol, generator.randint(0, 2), "b"),
        ]
    )


def random_assignments(generator: random.Random) -> tuple[Assignment, ...]:
    possible = [Assignment(name, generator.choice([None, None, None, 0])) for name in COUNTERS]
    possible.append(Assignment("flag", generator.randrange(2)))
    return tuple(each for each in possible if generator.random() < 0.3)


def random_machine(seed: int) -> Machine:
    """Three to six states on a ring. The flag is never shown, and the counters half the time."""
    generator = random.Random(seed)
    states = generator.randint(3, 6)
    top = generator.randint(3, 9)
    transitions = []

    def add(source: int, event: str, guard: Guard | None, target: int | None = None) -> None:
        if target is None:
            target = source if generator.random() < 0.3 else generator.randrange(states)
        output = generator.choice([None, "x", "y"])
        transitions.append(
            Transition(source, event, target, guard, random_assignments(generator), output)
        )

    for source in range(states):
        add(source, PLAIN_EVENTS[0], None, (source + 1) % states)
        for event in [*PLAIN_EVENTS[1:], PUT]:
            if generator.random() < 0.5:
                add(source, event, random_guard(event, top, generator))
            if generator.random() < 0.5:
                add(source, event, None)

    return Machine(states, top, generator.choice([(), tuple(COUNTERS)]), tuple(transitions))


# Mutants


def changed(machine: Machine, index: int, **changes: object) -> Machine:
    transitions = list(machine.transitions)
    transitions[index] = replace(transitions[index], **changes)
    return replace(machine, transitions=tuple(transitions))


def comparisons(machine: Machine) -> list[tuple[int, Guard]]:
    guards = enumerate(transition.guard for transition in machine.transitions)
    return [(index, guard) for index, guard in guards if guard and guard.left != "flag"]


def off_by_one(machine: Machine, against_variable: bool) -> list[Machine]:
    return [
        changed(machine, index, guard=replace(guard, constant=guard.constant + slip))
        for index, guard in comparisons(machine)
        if bool(guard.variable) == against_variable
        for slip in (-1, 1)
    ]


def swapped_operator(machine: Machine) -> list[Machine]:
    return [
        changed(machine, index, guard=replace(guard, operator=symbol))
        for index, guard in comparisons(machine)
        for symbol in OPERATORS
        if symbol != guard.operator
    ]


def dropped_assignment(machine: Machine, names: list[str]) -> list[Machine]:
    return [
        changed(machine, index, assignments=tuple(a for a in transition.assignments if a != each))
        for index, transition in enumerate(machine.transitions)
        for each in transition.assignments
        if each.variable in names
    ]


def worn(machine: Machine, in_a_row: bool) -> list[Machine]:
    return [
        replace(machine, wear=Wear(index, n, in_a_row))
        for index, transition in enumerate(machine.transitions)
        if not in_a_row or transition.source == transition.target
        for n in range(2, LARGEST_N + 1)
    ]


KINDS = {
    "Off by one against a constant": lambda machine: off_by_one(machine, against_variable=False),
    "Off by one against a variable": lambda machine: off_by_one(machine, against_variable=True),
    "Swapped operator": swapped_operator,
    "Dropped assignment": lambda machine: dropped_assignment(machine, COUNTERS),
    "Stale hidden flag": lambda machine: dropped_assignment(machine, ["flag"]),
    "Wrong at the Nth use": lambda machine: worn(machine, in_a_row=False),
    "Wrong at the Nth in a row": lambda machine: worn(machine, in_a_row=True),
}


def random_mutant(seed: int, kind: str) -> Machine | None:
    mutants = KINDS[kind](random_machine(seed))
    return random.Random(f"{seed} {kind}").choice(mutants) if mutants else None


# Telling them apart


def differ_on(path: list[tuple[str, int]], machine: Machine, mutant: Machine) -> bool:
    right = wrong = Configuration()
    for event, n in path:
        right, expected = machine.step(right, event, n)
        wrong, seen = mutant.step(wrong, event, n)
        if seen != expected:
            return True
    return False


def arguments_at_edges(machine: Machine, configuration: Configuration) -> set[int]:
    """Between these, no guard on the argument changes its answer."""
    edges = {0}
    for _, guard in comparisons(machine):
        if guard.left == "n":
            term = guard.factor * getattr(configuration, guard.variable) if guard.variable else 0
            edges |= {guard.constant + term + offset for offset in (-1, 0, 1)}
    return {n for n in edges if 0 <= n <= LARGEST_ARGUMENT}


def are_equivalent(machine: Machine, mutant: Machine) -> bool:
    """Whether no path at all tells them apart, by a search of the two side by side."""
    queue = deque([(Configuration(), Configuration())])
    seen = set(queue)
    while queue:
        right, wrong = queue.popleft()
        arguments = arguments_at_edges(machine, right) | arguments_at_edges(mutant, wrong)
        for event, n in [(event, 0) for event in PLAIN_EVENTS] + [(PUT, n) for n in arguments]:
            next_right, expected = machine.step(right, event, n)
            next_wrong, reply = mutant.step(wrong, event, n)
            if reply != expected:
                return False
            if (next_right, next_wrong) not in seen:
                seen.add((next_right, next_wrong))
                queue.append((next_right, next_wrong))
    return True


# The adapter


def serve(machine: Machine) -> None:
    replies = {}
    configuration = Configuration()
    for line in sys.stdin:
        if (configuration, line) not in replies:
            after, reply = answer(json.loads(line), machine, configuration)
            replies[configuration, line] = after, json.dumps(reply)
        configuration, text = replies[configuration, line]
        print(text, flush=True)


def answer(request: dict, machine: Machine, before: Configuration) -> tuple[Configuration, dict]:
    if request["op"] == "hello":
        return before, {"protocol": 1, "subjects": [{"name": "Random", "kind": "machine"}]}
    if request["op"] == "start":
        return Configuration(), machine.view(Configuration())
    return machine.step(before, request["event"], request.get("args", {}).get("n", 0))


if __name__ == "__main__":
    seed, *kind = sys.argv[1:]
    serve(random_mutant(int(seed), *kind) if kind else random_machine(int(seed)))
