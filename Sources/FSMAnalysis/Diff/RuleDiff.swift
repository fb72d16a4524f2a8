import FSMModel

/// What changed between two rule sets, and inputs on which they differ.
package struct RuleDiff {
  /// A rule's index in each. One that was added or removed has only one.
  package struct Pair {
    package let old: Int?
    package let new: Int?
    package let isChanged: Bool
  }

  package enum Behaviour {
    case equivalent
    case different(inputs: [String: Value], old: String, new: String)
    /// Not every input was accounted for.
    case unfinished
  }

  private static let effort: Int = 20_000_000

  package let old: RuleSet
  package let new: RuleSet

  /// Tables are often named after their files, so the old one takes the name of the new.
  package init(_ old: RuleSet, _ new: RuleSet) {
    self.old = old.renamed(to: Name(new.name.text, at: old.name.position))
    self.new = new
  }

  // MARK: - Structure

  /// The new rules in order, and then those that were removed.
  ///
  /// Inserting a row renumbers those below it, so rules are paired by what they say before they are
  /// by name.
  package var rules: [Pair] {
    var unpaired: [String: [Int]] = Dictionary(grouping: old.rules.indices.reversed()) {
      old.rules[$0].content
    }
    let same: [Int?] = new.rules.map { unpaired[$0.content]?.popLast() }

    var leftByName: [String: Int] = [:]
    for index in unpaired.values.joined() {
      leftByName[old.rules[index].name.text] = index
    }

    let kept: [Pair] = same.enumerated().map { index, same in
      let partner: Int? = same ?? leftByName.removeValue(forKey: new.rules[index].name.text)
      return Pair(old: partner, new: index, isChanged: same == nil && partner != nil)
    }
    return kept + leftByName.values.sorted().map { Pair(old: $0, new: nil, isChanged: false) }
  }

  // MARK: - Behaviour

  /// Compares them on all that the new one takes, with any input that only the old one has.
  package func behaviour() throws(Finding) -> Behaviour {
    var both: RuleSet = new
    both.inputs = try inputsOfBoth()
    let solver = Solver(for: both.inputs, effort: Effort(Self.effort))

    var search = RegionSearch(solver: solver, work: follow)
    while let region = search.next() {
      let found: [String: Value] = solver.arguments(at: region.point)
      guard differ(for: found) else { continue }

      let inputs: [String: Value] = both.rounding(found, while: differ)
      return .different(inputs: inputs, old: old.report(on: inputs), new: new.report(on: inputs))
    }
    return search.isExact ? .equivalent : .unfinished
  }

  private func inputsOfBoth() throws(Finding) -> [TypedName] {
    var inputs: [TypedName] = new.inputs
    for input in old.inputs {
      guard let now = new.inputs.first(where: { $0.name.text == input.name.text }) else {
        inputs.append(input)
        continue
      }
      guard ValueKind.shared(by: [input.type.kind, now.type.kind]) != nil else {
        let change = "\(input.name.cited) was \(input.type) and is \(now.type)"
        throw Finding(.type, "\(change), so no inputs suit both", at: now.name.position)
      }
    }
    return inputs
  }

  /// Goes the way of both, so that they agree throughout a region if they do at its point.
  private func follow(_ tracker: inout Tracker) {
    let arguments: [[[String: Term]]] = [old, new].map { rules in
      guard let result = try? tracker.evaluate(rules, for: tracker.ownArguments) else { return [] }
      let outcomes: [SignalTemplate] = result.fired.flatMap { rules.rules[$0].outcomes }

      try? tracker.enter(rules)
      defer { tracker.scope.arguments = tracker.ownArguments }
      return (try? tracker.arguments(of: outcomes)) ?? []
    }

    // Arguments that are worked out can only be matched up if they come in the same order.
    let areWorkedOut: Bool = arguments.joined().flatMap(\.values).contains { $0.constant == nil }
    if areWorkedOut, !tracker.areEqual(arguments[0], arguments[1]) { tracker.isExact = false }
  }

  private func differ(for inputs: [String: Value]) -> Bool {
    let before: RuleResult? = try? old.evaluate(inputs)
    let after: RuleResult? = try? new.evaluate(inputs)
    guard let before, let after else { return (before == nil) != (after == nil) }
    return !before.isBorneOut(by: after) || !after.isBorneOut(by: before)
  }
}

extension DecisionRule {
  /// All that it says but its name.
  package var content: String {
    let turn: String = salience == 0 ? "" : "salience \(salience) "
    let condition: String = test.map { "if \($0) " } ?? (isElse ? "else " : "")
    return "\(turn)\(condition)then \(results)"
  }

  /// What follows its `then`.
  package var results: String {
    let all: [String] = outcomes.map(\.description) + changes.map { "\($0.fact.text) \($0.amount)" }
    return all.isEmpty ? "none" : all.joined(separator: ", ")
  }
}

extension RuleSet {
  /// What it makes of some inputs, as the end of a sentence.
  fileprivate func report(on inputs: [String: Value]) -> String {
    do {
      return "gives \(try evaluate(inputs).spelled)"
    } catch {
      return "fails: \(error.message)"
    }
  }
}

extension RuleResult {
  fileprivate func isBorneOut(by other: RuleResult) -> Bool {
    differences(from: other.outcomes).missing.isEmpty
      && grades.allSatisfy { abs($1 - other.grades[$0, default: 0]) <= RuleSet.tolerance }
  }
}
