import FSMModel

/// A tracker does not know how rules fire or how a machine steps. It has the one definition of
/// each run at its point, and goes over the expressions that were worked out on the way.
extension Tracker {
  /// Evaluates a rule set.
  @discardableResult
  mutating func evaluate(_ rules: RuleSet, for inputs: [String: Term]) throws(Fault) -> RuleResult {
    let trace = rules.trace(inputs.mapValues { $0.value(at: point) ?? .null })

    try replay(trace.work, on: inputs)

    guard let result = trace.result else { throw Fault() }
    return result
  }

  /// Runs the feeders of a rule set whose inputs are the parameters, so that its expressions can be
  /// worked out one by one.
  mutating func enter(_ rules: RuleSet) throws(Fault) {
    guard !rules.feeds.isEmpty else { return }

    let trace = rules.traceFeeds(solver.arguments(at: point))
    try replay(trace.work, on: ownArguments)
    guard let fed = trace.fed else { throw Fault() }
    scope = Scope(inputs: ownArguments, fed: fed)
  }

  /// What tells some outcomes from others, beside their names.
  mutating func arguments(of outcomes: [SignalTemplate]) throws(Fault) -> [[String: Term]] {
    try outcomes.map { outcome throws(Fault) in
      var terms: [String: Term] = [:]
      for (label, value) in outcome.arguments {
        terms[label.text] = try term(for: value)
      }
      return terms
    }
  }

  mutating func areEqual(_ left: [[String: Term]], _ right: [[String: Term]]) -> Bool {
    left.elementsEqual(right) { one, other in
      one.inKeyOrder.elementsEqual(other.inKeyOrder) {
        $0.key == $1.key && ($0.value == $1.value || areEqual($0.value, $1.value))
      }
    }
  }

  private mutating func replay(_ work: [RuleWork], on inputs: [String: Term]) throws(Fault) {
    let outer: Scope = scope
    defer { scope = outer }

    for item in work {
      scope = Scope(inputs: inputs, fed: item.fed, grades: item.grades)
      _ = try term(for: item.expression)
    }
  }

  /// Takes a step in every way that it can turn out.
  ///
  /// - Returns: For each way that can be finished, the variables after it.
  mutating func step(
    _ machine: Machine, from configuration: Configuration, on event: String
  ) -> [[Term]] {
    let signal = Signal(event, arguments: solver.arguments(at: point))
    if machine.defers, machine.steps(from: configuration, on: signal).contains(where: \.isDeferred)
    {
      // Its arguments are kept, and meet their guards only in a later step.
      isExact = false
    }

    return machine.traces(from: configuration, on: signal).compactMap { trace in
      scope.variables = configuration.values.map(Term.constant)
      do {
        try replay(trace, of: machine)
        return scope.variables
      } catch {
        return nil
      }
    }
  }

  private mutating func replay(_ trace: StepTrace, of machine: Machine) throws(Fault) {
    let sent: [String: Term] = ownArguments
    var raised: [Int: [String: Term]] = [:]

    for entry in trace.entries {
      scope.active = entry.active
      scope.arguments =
        switch entry.owner {
        case .sent: sent
        case .raised(let number): raised[number, default: [:]]
        case .deferred: entry.arguments.mapValues(Term.constant)
        }

      switch entry.work {
      case .test:
        _ = try holds(entry.expression)
      case .compute, .keep:
        _ = try term(for: entry.expression)
      case .assign(let variable):
        let type: ValueType = machine.variables[variable].declaration.type
        scope.variables[variable] = try term(for: entry.expression, as: type)
      case .pass(let parameter, let event):
        let argument: Term = try term(for: entry.expression, as: parameter.type)
        raised[event, default: [:]][parameter.name.text] = argument
      }
    }
  }
}

extension Tracker.Scope {
  /// A feeder's outputs are written out, so each is the same throughout a region.
  fileprivate init(inputs: [String: Term], fed: [String: Value], grades: [String: Double] = [:]) {
    let arguments: [String: Term] =
      fed.isEmpty ? inputs : inputs.merging(fed.mapValues(Term.constant)) { $1 }
    self.init(arguments: arguments, grades: grades)
  }
}
