/// The options of `check`, and those that several commands have.
extension Option {
  // MARK: Reaching the implementation

  static let adapter: Option = .init(
    "adapter", "CMD", .command,
    help: "The program that serves the implementation")

  static let build: Option = .init(
    "build", "CMD", .command,
    help: "A command to run once before the adapter starts")

  static let runs: Option = .init(
    "runs", "DIR", .path,
    help: "Merge run records instead of starting an adapter")

  static let modelOnly: Option = .init(
    "model-only",
    help: "Check the specs alone")

  static let timeout: Option = .init(
    "timeout", "SECONDS", .number(0.001...86_400),
    help: "The time allowed for one reply (default: 10)")

  static let jobs: Option = .init(
    "jobs", "N", .whole(1...256),
    help: "Adapter processes to run at once (default: 1)")

  // MARK: What is checked, and how far

  static let subject: Option = .init(
    "subject", "NAME", .text,
    help: "Which machine or rule set, where there are several")

  static let filter: Option = .init(
    "filter", "TEXT", .text,
    help: "Run only the subjects or scenarios with this in their names")

  static let shard: Option = .init(
    "shard", "I/N", .shard,
    help: "Run one share of the tests, and write records to OUT/runs")

  static let seed: Option = .init(
    "seed", "N", .whole(.min ... .max),
    help: "The seed of random choices")

  static let extraStates: Option = .init(
    "extra-states", "K", .whole(0...1000),
    help: "Find every fault in code with up to K more states")

  static let maxConfigurations: Option = .init(
    "max-configurations", "N", .whole(1...1_000_000_000),
    help: "Where a search stops (default: 10000000)")

  static let budget: Option = .init(
    "budget", "EVENTS", .whole(1...1_000_000_000),
    help: "Events to spend on each subject (default: as needed, up to 1000000)")

  // MARK: The verdict and the output

  static let minCoverage: Option = .init(
    "min-coverage", "PERCENT", .number(0...100),
    help: "The least that scenarios must cover of each subject")

  static let strict: Option = .init(
    "strict",
    help: "Fail on warnings")

  static let out: Option = .init(
    "out", "DIR", .path,
    help: "Where reports go (default: reports)")

  static let base: Option = .init(
    "base", "DIR", .path,
    help: "Earlier reports, to lead with what changed since")

  static let output: Option = .init(
    "o", "FILE", .path,
    help: "The picture to write: .svg, .png, .pdf or .dot")
}
