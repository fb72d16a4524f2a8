// What declared outputs and policies ask of the arguments of outcomes.

extension RuleSet {
  /// The labels of the outcomes' arguments, in the order of their first mention.
  package var outputLabels: [String] {
    rules.flatMap(\.outcomes).flatMap(\.arguments).map(\.label.text).distinct
  }

  func arguments(labelled label: String) -> [Expr] {
    rules.flatMap(\.outcomes).compactMap { $0[label] }
  }

  /// Throws unless each argument that an `output` line declares is of that type, or `nil`.
  func requireDeclaredOutputs(in outcomes: [SignalTemplate]) throws {
    for output in outputs {
      for argument in outcomes.compactMap({ $0[output.name.text] }) {
        let value: Value = try argument.writtenOut(as: "\(output.name.cited) is a declared output")
        guard value != .null, output.type.admit(value) == nil else { continue }

        let message = "\(output.name.cited) is \(output.type), which does not hold \(value)"
        throw Finding(.type, message, at: argument.position)
      }
    }
  }

  /// Throws unless a requirement's outcome could be among this rule set's.
  func requireComparable(_ outcome: SignalTemplate) throws {
    try requireOutcome(outcome.name)
    if !policy.aggregates { try requireDeclaredOutputs(in: [outcome]) }

    for (label, argument) in outcome.arguments {
      let value: Value = try argument.writtenOut(as: "this is a requirement")
      guard !arguments(labelled: label.text).isEmpty else {
        throw Finding.unknown("output of \(name.cited) named", label, among: outputLabels)
      }

      let given: [Value] = policy == .count ? [.int(1)] : values(of: label) ?? []
      guard value != .null, let example = given.first(where: { $0 != .null }),
        given.allSatisfy({ $0 == .null || ValueKind($0).shared(with: ValueKind(value)) == nil })
      else { continue }

      let message = "\(label.cited) has values such as \(example), so it cannot be \(value)"
      throw Finding(.type, message, at: argument.position)
    }
  }

  /// The warning for text in a requirement that no rule gives, if one gives nearly that.
  func misspelling(in outcome: SignalTemplate) -> Finding? {
    for (label, argument) in outcome.arguments {
      let given: [String] = (values(of: label) ?? []).compactMap(\.text).distinct
      guard let text = argument.constant?.text, !given.contains(text),
        let nearest = NearestName.find(text, among: given)
      else { continue }

      let message = "no rule gives \(Value.string(text)); did you mean \(Value.string(nearest))?"
      return Finding(.vacuous, message, at: argument.position)
    }
    return nil
  }

  /// What the rules give an output, if all of that is written out.
  private func values(of output: Name) -> [Value]? {
    let given: [Expr] = arguments(labelled: output.text)
    let values: [Value] = given.compactMap(\.constant)
    return values.count == given.count ? values : nil
  }

  func requireOutcomesThatSuitItsPolicy() throws {
    if policy.ranksOutputs, rankings.isEmpty {
      let example = #"\#(isTable ? "→" : "output") Risk: ["high", "low"]"#
      let message = """
        '\(policy.rawValue)' ranks rules by the values of an output, but \(name.cited) lists none; \
        give them from the highest down, as in \(example)
        """
      throw Finding(.type, message, at: name.position)
    }
    if policy.aggregates { try requireOneValueFromEachRule() }
  }

  private func requireOneValueFromEachRule() throws {
    let isUniform: Bool = outcomeNames.count == 1 && outputLabels.count == 1
    let odd: DecisionRule? = rules.first { $0.outcomes.map(\.arguments.count) != [1] }
    guard isUniform && odd == nil || rules.isEmpty else {
      let message = """
        under '\(policy.rawValue)', every rule gives one outcome of the same name with one output
        """
      throw Finding(.type, message, at: (odd?.name ?? name).position)
    }

    for argument in outputLabels.flatMap(arguments(labelled:)) {
      let value: Value = try argument.writtenOut(as: "the policy is '\(policy.rawValue)'")
      guard policy != .count, value != .null, value.number == nil else { continue }
      throw Finding(
        .type, "'\(policy.rawValue)' needs numbers, not \(value)", at: argument.position)
    }
  }

  // MARK: - Order

  /// File order, but for ranks and saliences.
  var rulesInTheOrderOfTrial: [Int] {
    let rankings: [(label: String, values: [Value])] = policy.ranksOutputs ? rankings : []

    let keys: [[Int]] = rules.enumerated().map { index, rule in
      let ranks: [Int] = rankings.map { label, values in
        let value: Value = rule.outcomes.first?[label]?.constant ?? .null
        return values.firstIndex(where: value.equals) ?? values.count
      }
      // The complement reverses the order, as a negation would, but cannot overflow.
      return ranks + [~rule.salience, index]
    }
    return rules.indices.sorted { keys[$0].lexicographicallyPrecedes(keys[$1]) }
  }

  /// The outputs that list their values. An earlier one counts for more than any later one.
  private var rankings: [(label: String, values: [Value])] {
    outputs.compactMap { output in
      guard case .choice(let values) = output.type.base else { return nil }
      return (output.name.text, values)
    }
  }
}

extension Expr {
  /// The value of a literal, or else the error that one is needed for this reason.
  func writtenOut(as reason: String) throws(Finding) -> Value {
    guard let constant else {
      throw Finding(
        .type, "\(cited) must be a value that is written out, as \(reason)", at: position)
    }
    return constant
  }
}
