"""Measures the release binary against Spin, GraphWalker, networkx and AALpy.

A time is the best of several runs. If BASELINE_BIN names the folder of another build, the two
take turns, and each figure is printed beside that build's. FSMCHECK_CORPUS names the folder of
public models.
"""

import json
import math
import os
import random
import resource
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import guards
import mutants
import rule_sets
import searches

ROOT = Path(__file__).resolve().parents[2]
SCRATCH = tempfile.TemporaryDirectory()
WORK = Path(SCRATCH.name)

RUNS = 3
# Tours and suites take milliseconds, and so vary the most.
SHORT_RUNS = 10
# How much worse than the baseline's a figure may be before it is marked.
TOLERANCE = 0.1


# Measuring


@dataclass(frozen=True)
class Build:
    name: str
    folder: Path

    @property
    def fsmcheck(self):
        return self.folder / "fsmcheck"

    @property
    def throughput(self):
        return self.folder / "throughput"

    @property
    def work(self):
        """Where its commands run, so that neither build finds the other's reports."""
        folder = WORK / self.name
        folder.mkdir(exist_ok=True)
        return folder


BUILDS = [Build("current", ROOT / ".build/release")]
if os.environ.get("BASELINE_BIN"):
    BUILDS.append(Build("baseline", Path(os.environ["BASELINE_BIN"]).resolve()))


class Run(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float
    output: str


def processor_seconds_of_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_once(command, folder=WORK):
    start = time.perf_counter()
    processor_start = processor_seconds_of_children()
    done = subprocess.run(
        ["time", "-f", "%M", *command], cwd=folder, capture_output=True, text=True
    )
    seconds = time.perf_counter() - start
    processor_seconds = processor_seconds_of_children() - processor_start

    if done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    peak_kilobytes = int(done.stderr.split()[-1])
    return Run(seconds, processor_seconds, peak_kilobytes / 1024, done.stdout)


def processor_time(run):
    return run.processor_seconds


def duration(run):
    return run.seconds


def measure_peer(*command, rank=duration):
    return min((run_once(command) for _ in range(RUNS)), key=rank)


def measure(command_for, runs=RUNS, rank=duration):
    """The best run of each of BUILDS, which is the one that ranks lowest.

    The builds take turns, and take turns at going first, so that a change in the machine's load
    falls on both.
    """
    results = {build: [] for build in BUILDS}
    for turn in range(runs):
        for build in BUILDS if turn % 2 == 0 else reversed(BUILDS):
            results[build].append(run_once(command_for(build), build.work))
    return [min(results[build], key=rank) for build in BUILDS]


def measure_fsmcheck(*arguments, runs=RUNS, rank=duration):
    return measure(lambda build: [build.fsmcheck, *arguments], runs, rank)


# Printing


def show(label, figures, form, higher_is_better=False):
    """Prints a figure, beside the baseline's if there is one."""
    line = f"  {label:<44}{form.format(figures[0]):>14}"
    if len(figures) == 1:
        print(line)
        return

    current, baseline = figures
    ratio = current / baseline if baseline else math.inf
    loss = 1 - ratio if higher_is_better else ratio - 1
    mark = "  WORSE" if loss > TOLERANCE else ""
    print(f"{line}   baseline {form.format(baseline):>12}   ratio {ratio:.2f}{mark}")


def show_time(label, runs):
    show(label, [run.seconds * 1000 for run in runs], "{:,.0f} ms")


def show_memory(label, runs):
    show(label, [run.megabytes for run in runs], "{:,.0f} MB")


# Inputs and outputs


def write(name, text):
    path = WORK / name
    path.write_text(text)
    return path


def write_machine(name, lines):
    return write(f"{name}.fsm", "\n".join([f"machine {name} {{", *lines, "}\n"]))


class Edge(NamedTuple):
    source: int
    event: int
    target: int


def random_edges(states):
    """Five a state. The first ones form a ring, so that every state can reach every other."""
    generator = random.Random(1)
    edges = []
    for source in range(states):
        edges.append(Edge(source, 0, (source + 1) % states))
        edges += [Edge(source, event, generator.randrange(states)) for event in range(1, 5)]
    return edges


def random_spec(states):
    lines = ["initial s0"]
    lines += [f"state s{state}" for state in range(states)]
    lines += [f"s{e.source} -> s{e.target} on e{e.event}" for e in random_edges(states)]
    return write_machine("Random", lines)


def suite_cost(run):
    """The events of a generated suite, and one reset for each test."""
    return sum(len(test) + 1 for test in json.loads(run.output)["tests"])


# Exhaustive search

# Spin's hash table has 2 to the power of this many slots by default.
SPIN_DEFAULT_WIDTH = 24


def search_with_fsmcheck(model):
    spec = write_machine("Model", model.spec)
    return measure_fsmcheck(spec, "--model-only", rank=processor_time)


def search_with_spin(model, widths):
    write("model.pml", model.promela)
    run_once(["spin", "-a", "model.pml"])
    run_once(["gcc", "-O2", "-DSAFETY", "-DBFS", "-DNOREDUCE", "-w", "-o", "pan", "pan.c"])
    return [measure_peer("./pan", f"-w{width}", rank=processor_time) for width in widths]


def search():
    # Starting, and writing reports, with next to nothing to search.
    idle = search_with_fsmcheck(searches.counters("idle", 2))[0]
    print(f"A search of next to nothing: {idle.processor_seconds:.2f} s, {idle.megabytes:.0f} MB")

    for model in searches.MODELS:
        fitted_width = model.configurations.bit_length() + 1
        widths = sorted({SPIN_DEFAULT_WIDTH, fitted_width}, reverse=True)
        peers = search_with_spin(model, widths)
        runs = search_with_fsmcheck(model)
        assert all(f"{model.configurations} states, stored" in run.output for run in peers)
        assert all(f"{model.configurations:,} configurations" in run.output for run in runs)

        print(f"Search of the {model.name} model, with {model.configurations:,} configurations")
        show("Processor time", [run.processor_seconds for run in runs], "{:.2f} s")
        show_memory("Peak memory", runs)
        for width, peer in zip(widths, peers):
            share = (runs[0].processor_seconds - idle.processor_seconds) / peer.processor_seconds
            print(
                f"  Spin -w{width}: {peer.processor_seconds:.2f} s and {peer.megabytes:.0f} MB;"
                f" start-up aside, fsmcheck takes {share:.2f} of that time"
            )


# Rule sets

RULE_COUNTS = [200, 2000]


def rules():
    for shape in rule_sets.SHAPES:
        print(f"Analysis of {shape.__name__.replace('_', ' ')}")
        seconds = []
        for count in RULE_COUNTS:
            runs = measure_fsmcheck(write(*shape(count)), "--model-only")
            assert "model proved" in runs[0].output
            show_time(f"{count:,} rules", runs)
            seconds.append(runs[0].seconds)
        print(f"  Ten times as many take {seconds[1] / seconds[0]:.1f} times as long")


# Tours

TOUR_SIZES = [100, 1000, 10_000]


def optimal_tour_cost(states):
    """Every edge and one reset, with the fewest repeats that leave each state as often as it is
    entered."""
    import networkx

    edges = random_edges(states)
    required = [(edge.source, edge.target) for edge in edges] + [("reset", 0)]

    graph = networkx.DiGraph()
    graph.add_nodes_from([*range(states), "reset"], demand=0)
    graph.add_edges_from(((state, "reset") for state in range(states)), weight=0)
    for source, target in required:
        graph.nodes[source]["demand"] += 1
        graph.nodes[target]["demand"] -= 1
        if source != target:
            graph.add_edge(source, target, weight=1)
    return len(required) + networkx.min_cost_flow_cost(graph)


def tour_with_graphwalker(states):
    model = {
        "name": "Random",
        "startElementId": "s0",
        "vertices": [{"id": f"s{state}", "name": f"v_s{state}"} for state in range(states)],
        "edges": [
            {
                "id": f"e{edge.source}_{edge.event}",
                "name": f"e_{edge.source}_{edge.event}",
                "sourceVertexId": f"s{edge.source}",
                "targetVertexId": f"s{edge.target}",
            }
            for edge in random_edges(states)
        ],
    }
    path = write("random.json", json.dumps({"models": [model]}))
    jar = next(Path(sys.prefix).rglob("graphwalker*.jar"))
    generator = "quick_random(edge_coverage(100))"
    return measure_peer("java", "-jar", jar, "offline", "--seed", "1", "-m", path, generator)


def tour():
    seconds = {}
    for states in TOUR_SIZES:
        runs = measure_fsmcheck("generate", random_spec(states), "--format=json", runs=SHORT_RUNS)
        seconds[states] = runs[0].seconds

        print(f"Tour of {states:,} states")
        optimum = optimal_tour_cost(states)
        show(f"Cost, where the optimum is {optimum:,}", [suite_cost(run) for run in runs], "{:,}")
        show_time("Time", runs)
        show_memory("Peak memory", runs)

    small, medium, large = TOUR_SIZES
    print(f"  That is {seconds[large] / seconds[medium]:.1f} times as long as {medium:,} states")

    peer = tour_with_graphwalker(small)
    print(
        f"GraphWalker's quick_random on {small} states: {peer.output.count('e_')} events, "
        f"{peer.seconds:.2f} s, {peer.seconds / seconds[small]:.0f} times as long"
    )


# Complete suites

SUITE_MODELS = ["tls_openssl_1.0.2", "mqtt_mosquitto", "tcp_client_linux", "tcp_server_ubuntu"]


def wp_cost(path, extra_states):
    """The events plus resets of AALpy's Wp suite, without tests that are prefixes of others."""
    from aalpy.oracles import WpMethodEqOracle
    from aalpy.SULs import AutomatonSUL
    from aalpy.utils import load_automaton_from_file

    tests = []

    class Recorder(AutomatonSUL):
        def pre(self):
            tests.append(())
            super().pre()

        def step(self, event=None):
            tests[-1] += (event,)
            return super().step(event)

    model = load_automaton_from_file(path, "mealy", compute_prefixes=True)
    recorder = Recorder(load_automaton_from_file(path, "mealy"))
    state_bound = len(model.states) + extra_states
    oracle = WpMethodEqOracle(model.get_input_alphabet(), recorder, state_bound)
    counterexample = oracle.find_cex(model)
    assert counterexample is None

    # In sorted order, a prefix comes just before a test that extends it.
    ordered = sorted(set(tests))
    with_next = zip(ordered, ordered[1:] + [()])
    return sum(len(test) + 1 for test, following in with_next if following[: len(test)] != test)


def suites():
    corpus = os.environ.get("FSMCHECK_CORPUS")
    if not corpus:
        print("Complete suites: skipped, as FSMCHECK_CORPUS does not name a folder of models")
        return

    ratios = []
    for name in SUITE_MODELS:
        path = Path(corpus, "dot", f"{name}.dot").resolve()
        for extra_states in (0, 1):
            options = ["--method=complete", f"--extra-states={extra_states}", "--format=json"]
            runs = measure_fsmcheck("generate", path, *options, runs=SHORT_RUNS)
            costs = [suite_cost(run) for run in runs]
            peer_cost = wp_cost(path, extra_states)
            ratios.append(costs[0] / peer_cost)

            print(f"Complete suite of {name}, K = {extra_states}")
            show(f"Cost, {ratios[-1]:.2f} of Wp's {peer_cost:,}", costs, "{:,}")
            show_time("Time", runs)
    print(f"Geometric mean of the ratios to Wp: {statistics.geometric_mean(ratios):.2f}")


# Verdicts and faults

GUARD_SPECS = 500
MUTATED_MACHINES = 60


def errors_and_warnings(build: Build, spec: str, *options: str) -> list[dict]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "spec.fsm").write_text(spec)
        subprocess.run([build.fsmcheck, "spec.fsm", *options], cwd=folder, capture_output=True)
        return json.loads(Path(folder, "reports/report.json").read_text())["findings"]


def wrong_verdicts(seed: int) -> list[bool]:
    """For each of BUILDS, whether what it finds differs from brute force."""
    spec, expected = guards.random_case(seed)
    consequences = {"unreachable-state", "dead-end"}

    wrong = []
    for build in BUILDS:
        codes = [finding["code"] for finding in errors_and_warnings(build, spec, "--model-only")]
        wrong.append(sorted(code for code in codes if code not in consequences) != expected)
    return wrong


def verdicts() -> None:
    with ProcessPoolExecutor() as pool:
        wrong = list(pool.map(wrong_verdicts, range(GUARD_SPECS)))

    print(f"Verdicts on {2 * GUARD_SPECS:,} random guards, two to a spec")
    show("Specs that agree with brute force", [c.count(False) for c in zip(*wrong)], "{:,}", True)


def errors_against(build: Build, seed: int, *kind: str) -> list[dict]:
    adapter = shlex.join([sys.executable, mutants.__file__, str(seed), *kind])
    findings = errors_and_warnings(build, mutants.random_machine(seed).spec, "--adapter", adapter)
    return [finding for finding in findings if finding["severity"] == "error"]


def false_alarms(seed: int) -> list[bool]:
    return [bool(errors_against(build, seed)) for build in BUILDS]


def kills(seed: int, kind: str) -> list[bool] | None:
    """For each of BUILDS, whether it shows a path on which the mutant differs.

    There is nothing to kill if the machine has no such mutant, or the one chosen is equivalent.
    """
    machine = mutants.random_machine(seed)
    mutant = mutants.random_mutant(seed, kind)
    if mutant is None or mutants.are_equivalent(machine, mutant):
        return None

    def is_shown_by(error: dict) -> bool:
        path = [(step["event"], step.get("args", {}).get("n", 0)) for step in error.get("path", [])]
        return error["code"] == "mismatch" and mutants.differ_on(path, machine, mutant)

    return [any(map(is_shown_by, errors_against(build, seed, kind))) for build in BUILDS]


def faults() -> None:
    def show_killed(label: str, results: list[list[bool]]) -> None:
        show(f"{label}, of {len(results)}", [sum(c) for c in zip(*results)], "{:,}", True)

    print(f"Mutants of {MUTATED_MACHINES} random machines that a default run kills")
    seeds = range(MUTATED_MACHINES)
    everything = []
    with ProcessPoolExecutor() as pool:
        for kind in mutants.KINDS:
            results = [each for each in pool.map(kills, seeds, [kind] * len(seeds)) if each]
            show_killed(kind, results)
            everything += results
        show_killed("All", everything)

        alarms = list(pool.map(false_alarms, seeds))
    show("Right machines that pass", [c.count(False) for c in zip(*alarms)], "{:,}", True)


# Events a second

# Random walks, as in process, and so many that starting the host hardly counts.
WALKS = "--budget=2000000"
# A shorter run, much of which is starting up and building the suite.
COMPLETE_SUITE = "--extra-states=6"


def events_sent(build):
    report = json.loads((build.work / "reports/report.json").read_text())
    return report["subjects"][0]["eventsSent"]


def hosted(spec, build, option):
    return [build.fsmcheck, spec, "--adapter", build.throughput, option]


def throughput():
    spec = write("door.fsm", (ROOT / "Tests/Fixtures/Records/door.fsm").read_text())
    print("Events a second")

    # Given a spec, the program times itself, and prints the rate.
    runs = measure(lambda build: [build.throughput, spec], rank=lambda run: -int(run.output))
    show("In process", [int(run.output) for run in runs], "{:,}", higher_is_better=True)

    for tests, option in [("walks", WALKS), ("a complete suite", COMPLETE_SUITE)]:
        runs = measure(lambda build: hosted(spec, build, option))
        rates = [events_sent(build) / run.seconds for build, run in zip(BUILDS, runs)]
        show(f"Through the host, for {tests}", rates, "{:,.0f}", higher_is_better=True)

    # A baseline may be too old to have these.
    throughput_with_arguments(BUILDS[0])
    simulated_throughput(BUILDS[0], spec)


def throughput_with_arguments(build):
    spec = ROOT / "Tests/Benchmarks/dial.fsm"
    rate = max(int(run_once([build.throughput, spec]).output) for _ in range(RUNS))
    show("With an argument, in process", [rate], "{:,}")

    seconds = min(run_once(hosted(spec, build, WALKS), build.work).seconds for _ in range(RUNS))
    show("With an argument, through the host", [events_sent(build) / seconds], "{:,.0f}")


def simulated_throughput(build, spec):
    program = build.folder / "simulated-throughput"
    outputs = [run_once([program, spec]).output.split() for _ in range(RUNS)]
    for place, rates in zip(["the main actor", "an actor"], zip(*outputs)):
        show(f"Simulated in process, on {place}", [max(map(int, rates))], "{:,}")


# Drawing

DRAWING_SIZES = [30, 100, 300, 1000]


def drawing():
    print("Drawing")
    for states in DRAWING_SIZES:
        runs = measure_fsmcheck("graph", random_spec(states), "-o", "graph.svg")
        show_time(f"{states:,} states", runs)


def main():
    everything = (search, rules, throughput, tour, suites, drawing, verdicts, faults)
    benchmarks = {each.__name__: each for each in everything}
    names = sys.argv[1:] or benchmarks
    for name in names:
        if name not in benchmarks:
            sys.exit(f"There is no benchmark '{name}'; the choices are {', '.join(benchmarks)}")
    for name in names:
        benchmarks[name]()


if __name__ == "__main__":
    main()
