import FSMModel
import FSMRunner

/// A flag or an option. The parser, the help, the completions and `fsmcheck.json` all work from these.
struct Option: Sendable, Hashable {
  enum Kind: Hashable {
    case flag, text, path, command, shard
    case whole(ClosedRange<Int>)
    case number(ClosedRange<Double>)
    case choice([String])
  }

  let name: String
  let kind: Kind
  let placeholder: String
  let help: String

  init(_ name: String, _ placeholder: String = "", _ kind: Kind = .flag, help: String) {
    (self.name, self.placeholder, self.kind, self.help) = (name, placeholder, kind, help)
  }

  var spelling: String { (name.count == 1 ? "-" : "--") + name }

  /// Its key in `fsmcheck.json`.
  var key: String {
    name.split(separator: "-").enumerated().map {
      $0 == 0 ? String($1) : $1.prefix(1).uppercased() + $1.dropFirst()
    }
    .joined()
  }

  /// What the value should have been, unless it is fine.
  func complaint(about value: String) -> String? {
    switch kind {
    case .flag: nil
    case .text, .path, .command: value.isEmpty ? "some text" : nil
    case .shard: Self.shard(value) == nil ? "I/N, with I from 1 to N" : nil
    case .whole(let range):
      Self.whole(value).map(range.contains) == true
        ? nil
        : range.lowerBound == .min
          ? "a whole number"
          : "a whole number from \(range.lowerBound) to \(Spelling.grouped(range.upperBound))"
    case .number(let range):
      Self.number(value).map(range.contains) == true
        ? nil : "a number from \(range.lowerBound) to \(range.upperBound)"
    case .choice(let choices):
      choices.contains(value) ? nil : "one of " + choices.joined(separator: ", ")
    }
  }

  static func whole(_ text: String) -> Int? { Int(text.filter { $0 != "_" }) }
  static func number(_ text: String) -> Double? {
    Double(text.hasSuffix("%") ? String(text.dropLast()) : text)
  }

  static func shard(_ text: String) -> CheckOptions.Shard? {
    let parts: [Int?] = text.split(separator: "/", omittingEmptySubsequences: false).map { Int($0) }
    guard parts.count == 2, let index = parts[0], let count = parts[1] else { return nil }
    return CheckOptions.Shard(index: index, count: count)
  }

  static let adapter: Option = .init(
    "adapter", "CMD", .command, help: "The program that serves the implementation")
  static let build: Option = .init(
    "build", "CMD", .command, help: "A command to run once before the adapter starts")
  static let runs: Option = .init(
    "runs", "DIR", .path, help: "Merge run records instead of starting an adapter")
  static let modelOnly: Option = .init("model-only", help: "Check the specs alone")
  static let out: Option = .init("out", "DIR", .path, help: "Where reports go (default: reports)")
  static let minCoverage: Option = .init(
    "min-coverage", "PERCENT", .number(0...100),
    help: "The least that scenarios must cover of each subject")
  static let strict: Option = .init("strict", help: "Fail on warnings")
  static let filter: Option = .init(
    "filter", "TEXT", .text, help: "Run only the subjects or scenarios with this in their names")
  static let seed: Option = .init(
    "seed", "N", .whole(.min ... .max), help: "The seed of random choices")
  static let extraStates: Option = .init(
    "extra-states", "K", .whole(0...1000), help: "Find every fault in code with up to K more states"
  )
  static let timeout: Option = .init(
    "timeout", "SECONDS", .number(0.001...86_400),
    help: "The time allowed for one reply (default: 10)")
  static let jobs: Option = .init(
    "jobs", "N", .whole(1...256), help: "Adapter processes to run at once (default: 1)")
  static let shard: Option = .init(
    "shard", "I/N", .shard, help: "Run one share of the tests, and write records to OUT/runs")
  static let maxConfigurations: Option = .init(
    "max-configurations", "N", .whole(1...1_000_000_000),
    help: "Where a search stops (default: 10000000)")
  static let budget: Option = .init(
    "budget", "EVENTS", .whole(1...1_000_000_000),
    help: "Events for a subject's generated tests (default: 1000000)")
  static let subject: Option = .init(
    "subject", "NAME", .text, help: "Which machine or rule set, where there are several")
  static let output: Option = .init(
    "o", "FILE", .path, help: "The picture to write: .svg, .png, .pdf or .dot")
}
