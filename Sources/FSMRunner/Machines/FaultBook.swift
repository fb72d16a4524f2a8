import FSMAnalysis
import FSMModel

/// Confirms failures, shrinks them, and keeps one entry for each fault however often it shows.
final class FaultBook {
  private struct Entry {
    let key: String
    var failure: Failure
    /// Where states are hidden, the steps of which one is at fault.
    var suspects: Set<Oracle.Pair> = []
    /// Set where a replay went differently, to what it did.
    var inconsistency: Failure??
    var elsewhere: [Failure] = []
    var scenarios: [String] = []
  }

  private let oracle: Oracle
  private let judge: Judge
  private let connection: any Connection
  let walker: Walker
  private var entries: [Entry] = []
  private var breakdowns: [Breakdown.Kind: Int] = [:]
  /// Steps that are known to fail, which later tests go round or stop at.
  private(set) var broken: Set<Oracle.Pair> = []
  var isDeterministic: Bool = true

  init(oracle: Oracle, judge: Judge, connection: any Connection, subject: String) {
    (self.oracle, self.judge, self.connection) = (oracle, judge, connection)
    walker = Walker(oracle, judge, line: (connection, subject))
  }

  /// Whether so much has gone wrong, or so slowly, that more tests would tell nobody anything.
  var isFull: Bool {
    entries.count >= 25 || hasHungOften || breakdowns[.died, default: 0] >= 200
      || entries.contains { $0.failure.move.input < 0 }
  }

  var hasHungOften: Bool { breakdowns[.hung, default: 0] >= 3 }
  var isEmpty: Bool { entries.isEmpty }

  /// Takes in a failure, and returns the message of its fault.
  @discardableResult
  func add(_ failure: Failure, scenario: String? = nil) async throws(Finding) -> String {
    if let kind = failure.breakdown?.kind { breakdowns[kind, default: 0] += 1 }
    let pairs: Set<Oracle.Pair> = Set(failure.before.map(\.pair) + [failure.move.pair])
    var index: Int? = entries.firstIndex {
      isHidden(failure) ? !$0.suspects.isDisjoint(with: pairs) : $0.key == key(failure)
    }
    if let index {
      entries[index].suspects.formIntersection(isHidden(failure) ? pairs : entries[index].suspects)
      if failure.path.count < entries[index].failure.path.count {
        (entries[index].failure, entries[index].elsewhere) = (
          failure, entries[index].elsewhere + [entries[index].failure]
        )
      } else if !isHidden(failure), !broken.contains(failure.move.pair),
        entries[index].elsewhere.count < 500
      {
        entries[index].elsewhere.append(failure)
      }
    } else {
      let entry: Entry = try await investigate(failure)
      // Shrinking may have led to a fault that is already known.
      index = entries.firstIndex { !$0.suspects.isDisjoint(with: entry.suspects) }
      if index == nil { entries.append(entry) }
    }
    if !isHidden(failure) { broken.insert(failure.move.pair) }
    let place: Int = index ?? entries.count - 1
    if let scenario { entries[place].scenarios.append(scenario) }
    return wording(entries[place].failure).finding.message
  }

  /// Notes a failure that could not be made to happen again.
  func addUnrepeatable(_ failure: Failure) {
    entries.append(Entry(key: key(failure), failure: failure, inconsistency: .some(nil)))
  }

  var findings: [Finding] {
    entries.map { entry in
      var finding: Finding =
        entry.inconsistency.map(wording(entry.failure).inconsistency)
        ?? wording(entry.failure).finding
      let place: (Failure) -> String = {
        "\(self.oracle.inputs[$0.move.input].name) in \($0.before.last?.names.joined(separator: ", ") ?? "")"
      }
      let places: [String] = entry.elsewhere.filter {
        $0.move.input >= 0 && entry.failure.move.input >= 0
      }.map(place)
        .distinct
        .filter { $0 != place(entry.failure) }
      if !places.isEmpty { finding.detail += ["", "The same goes wrong on \(Self.list(places))."] }
      if !entry.scenarios.isEmpty {
        finding.detail += [
          "",
          "It fails the scenario\(entry.scenarios.count == 1 ? "" : "s") \(Self.list(entry.scenarios.map(Spelling.quoted))).",
        ]
      }
      return finding
    }
  }

  var disagreements: [Disagreement] {
    entries.flatMap { entry in
      [wording(entry.failure).disagreement]
        + entry.elsewhere.enumerated().map { index, failure in
          var other: Disagreement = wording(failure).disagreement
          // A fault that shows everywhere would bury the graph under its strays.
          (other.path, other.strays) = ([], index < 5 ? other.strays : [])
          return other
        }
    }.distinct
  }

  private static func list(_ items: [String]) -> String {
    items.prefix(4).joined(separator: "; ")
      + (items.count > 4 ? "; and \(items.count - 4) more" : "")
  }

  private func wording(_ failure: Failure) -> FailureWording {
    FailureWording(failure: failure, oracle: oracle, judge: judge)
  }

  /// Whether the step that showed the fault need not be the one that has it.
  private func isHidden(_ failure: Failure) -> Bool {
    isDeterministic && failure.reply.map { $0.states == nil } ?? false
  }

  /// What is the same about all failures of one fault.
  private func key(_ failure: Failure) -> String {
    let move: Move = failure.move
    guard move.input >= 0 else { return "start" }
    let event: String = oracle.inputs[move.input].name
    switch failure.kind {
    case .breakdown(let breakdown): return breakdown.site(on: event)
    case .mismatch(let aspect, let reply):
      if let transition = move.step.route.transitions.first {
        return "transition \(oracle.machine.transitions[transition].wildcard ?? transition)"
      }
      return aspect == .state || aspect == .data
        ? "stray \(event) \(aspect == .state ? reply.states ?? [] : [])"
        : "untaken \(aspect.rawValue)"
    }
  }

  private func investigate(_ failure: Failure) async throws(Finding) -> Entry {
    let (wanted, hidden): (String, Bool) = (key(failure), isHidden(failure))
    guard isDeterministic else { return Entry(key: wanted, failure: failure) }
    connection.restart()
    var shrinker = Shrinker(failure, oracle: oracle, walker: walker, avoiding: broken) {
      hidden ? $0.reply != nil : self.key($0) == wanted
    }
    let isLocal: Bool = try await shrinker.tryDirect()
    if !isLocal {
      connection.restart()
      let again: Failure? = try await walker.play(failure.path)
      guard again?.path == failure.path, again?.reply == failure.reply else {
        return Entry(key: wanted, failure: failure, inconsistency: .some(again))
      }
      // Every try at a hang costs the whole timeout.
      if failure.breakdown?.kind != .hung {
        try await shrinker.removeDetours()
        if !hidden { try await shrinker.tryAllShorter() }
      }
    }
    var entry = Entry(key: wanted, failure: shrinker.best)
    if hidden {
      while try await shrinker.attemptAny(
        Diagnosis(shrinker.best, oracle: oracle, judge: judge).paths)
      {}
      entry = Entry(
        key: "hidden", failure: shrinker.best,
        suspects: Diagnosis(shrinker.best, oracle: oracle, judge: judge).suspects
      )
    }
    for _ in 0..<(failure.breakdown == nil ? 8 : failure.breakdown?.kind == .hung ? 0 : 2)
    where entry.inconsistency == nil {
      let again: Failure? = try await walker.play(entry.failure.path)
      if again?.path != entry.failure.path || again?.reply != entry.failure.reply {
        entry.inconsistency = .some(again)
      }
    }
    return entry
  }
}
