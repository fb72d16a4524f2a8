"""Measures the release binary against Spin, GraphWalker, networkx and AALpy. Times are the best of several runs."""
import json, math, pathlib, random, subprocess, sys, tempfile, time

ROOT = pathlib.Path(__file__).resolve().parents[2]
BIN = ROOT / ".build/release"
FSMCHECK = str(BIN / "fsmcheck")
CORPUS = ROOT.parent / "shared/corpus/dot"
WORK = tempfile.TemporaryDirectory()


def write(name, text):
    path = pathlib.Path(WORK.name, name)
    path.write_text(text)
    return str(path)


def measure(*command, runs=3):
    """Returns the least seconds, the peak megabytes and the output."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        done = subprocess.run(["time", "-f", "%M", *command], cwd=WORK.name, capture_output=True, text=True)
        times.append(time.perf_counter() - start)
        assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return min(times), int(done.stderr.split()[-1]) / 1024, done.stdout


def random_machine(states, seed=1):
    """Five transitions a state. The first ones form a ring, so that every state can reach every other."""
    pick = random.Random(seed)
    edges = [(s, e, (s + 1) % states if e == 0 else pick.randrange(states)) for s in range(states) for e in range(5)]
    lines = [f"state s{s}" for s in range(states)] + [f"s{s} -> s{t} on e{e}" for s, e, t in edges]
    return edges, write(f"random{states}.fsm", "machine Random {\ninitial s0\n" + "\n".join(lines) + "\n}\n")


def cost(output):
    return sum(len(test) + 1 for test in json.loads(output)["tests"])


def search():
    def counters(tops):
        body = "".join(
            f"var {v}: 0...{top} = 0\ns -> self on up_{v} if {v} < {top} do {v} += 1\ns -> self on down_{v} if {v} > 0 do {v} -= 1\n"
            for v, top in zip("abc", tops))
        spec = write("counters.fsm", f"machine Counters {{\nstate s\n{body}require always a + b + c <= 477\n}}\n")
        return measure(FSMCHECK, spec, "--model-only")

    options = "".join(f":: d_step {{ {v} < 159 -> {v}++; assert(a + b + c <= 477) }}\n:: d_step {{ {v} > 0 -> {v}--; assert(a + b + c <= 477) }}\n" for v in "abc")
    write("counters.pml", f"byte a, b, c;\nactive proctype counters() {{\ndo\n{options}od\n}}\n")
    subprocess.run("spin -a counters.pml && gcc -O2 -DSAFETY -DBFS -DNOREDUCE -w -o pan pan.c", shell=True, check=True, cwd=WORK.name, capture_output=True)
    spin, ours, tenth = measure("./pan", "-w24"), counters([159, 159, 159]), counters([159, 159, 15])
    assert "4096000 states, stored" in spin[2] and "4,096,000 configurations" in ours[2]
    print(f"4,096,000 configurations: fsmcheck {ours[0]:.2f} s, {ours[1]:.0f} MB; Spin's search {spin[0]:.2f} s, {spin[1]:.0f} MB")
    print(f"409,600 configurations: {tenth[0]:.2f} s, so ten times as many cost {ours[0] / tenth[0]:.1f} times the time")


def tour():
    import networkx

    def optimum(edges, states):
        graph = networkx.DiGraph()
        graph.add_nodes_from([*range(states), "reset"], demand=0)
        graph.add_edges_from(((s, "reset") for s in range(states)), weight=0)
        for source, _, target in edges + [("reset", 0, 0)]:
            graph.nodes[source]["demand"] += 1
            graph.nodes[target]["demand"] -= 1
            if source != target:
                graph.add_edge(source, target, weight=1)
        return len(edges) + 1 + networkx.min_cost_flow_cost(graph)

    seconds = {}
    for states in (100, 1000, 10000):
        edges, spec = random_machine(states)
        seconds[states], megabytes, output = measure(FSMCHECK, "generate", spec, "--format", "json", runs=10)
        print(f"Tour of {states} states: cost {cost(output)}, optimum {optimum(edges, states)}; {seconds[states] * 1000:.0f} ms, {megabytes:.0f} MB")
    print(f"10,000 states take {seconds[10000] / seconds[1000]:.1f} times as long as 1,000")
    model = {
        "name": "Random", "startElementId": "s0", "vertices": [{"id": f"s{s}", "name": f"v_s{s}"} for s in range(100)],
        "edges": [{"id": f"e{s}_{e}", "name": f"e_{s}_{e}", "sourceVertexId": f"s{s}", "targetVertexId": f"s{t}"} for s, e, t in random_machine(100)[0]]}
    jar = next(pathlib.Path(sys.prefix).rglob("graphwalker*.jar"))
    peer = measure("java", "-jar", str(jar), "offline", "--seed", "1", "-m", write("random.json", json.dumps({"models": [model]})), "quick_random(edge_coverage(100))")
    print(f"GraphWalker's quick_random on 100 states: {peer[2].count('e_')} events, {peer[0]:.2f} s, {peer[0] / seconds[100]:.0f} times as long")


def suites():
    from aalpy.oracles import WpMethodEqOracle
    from aalpy.SULs import AutomatonSUL
    from aalpy.utils import load_automaton_from_file

    class Recorder(AutomatonSUL):
        def pre(self):
            self.tests.append(())
            super().pre()

        def step(self, event=None):
            self.tests[-1] += (event,)
            return super().step(event)

    def wp_cost(path, extra):
        """The events plus resets of AALpy's Wp suite, with tests that are prefixes of others removed."""
        model, recorder = load_automaton_from_file(path, "mealy", compute_prefixes=True), Recorder(load_automaton_from_file(path, "mealy"))
        recorder.tests = []
        assert WpMethodEqOracle(model.get_input_alphabet(), recorder, len(model.states) + extra).find_cex(model) is None
        tests = sorted(set(recorder.tests))
        return sum(len(test) + 1 for test, after in zip(tests, tests[1:] + [()]) if after[:len(test)] != test)

    if not CORPUS.is_dir():
        return print(f"Complete suites: skipped, as the models are not in {CORPUS}")
    ratios = []
    for name in ("tls_openssl_1.0.2", "mqtt_mosquitto", "tcp_client_linux", "tcp_server_ubuntu"):
        for extra in (0, 1):
            theirs = wp_cost(CORPUS / f"{name}.dot", extra)
            seconds, _, output = measure(FSMCHECK, "generate", str(CORPUS / f"{name}.dot"), "--method=complete", f"--extra-states={extra}", "--format=json", runs=1)
            ratios.append(cost(output) / theirs)
            print(f"{name}, K = {extra}: {cost(output)} against Wp's {theirs} ({ratios[-1]:.2f}), {seconds:.2f} s")
    print(f"Geometric mean: {math.prod(ratios) ** (1 / len(ratios)):.2f}")


def throughput():
    spec = write("door.fsm", (ROOT / "Tests/Fixtures/Records/door.fsm").read_text())
    print(f"In process: {max(int(measure(str(BIN / 'throughput'), spec, runs=1)[2]) for _ in range(3)):,} events a second")
    seconds = measure(FSMCHECK, spec, "--adapter", str(BIN / "throughput"), "--extra-states", "6")[0]
    sent = json.loads(pathlib.Path(WORK.name, "reports/report.json").read_text())["subjects"][0]["eventsSent"]
    print(f"Through the host, timing the whole command: {sent:,} events, {int(sent / seconds):,} a second")


def drawing():
    for states in (30, 100, 300, 1000):
        print(f"Drawing {states} states: {measure(FSMCHECK, 'graph', random_machine(states)[1], '-o', 'graph.svg', runs=1)[0]:.2f} s")


for benchmark in sys.argv[1:] or ["search", "tour", "suites", "throughput", "drawing"]:
    globals()[benchmark]()
