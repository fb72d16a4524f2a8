import FSMModel

/// Finds, in each configuration, the arguments with which one event does something different.
struct EventSolver {
  /// The inputs to try in one configuration.
  struct Solution {
    /// One for each way that the guards can answer, and one on each side of every edge.
    var forTests: [Signal] = []
    /// One more for each other value that the event can store. Only the model is given these.
    var forSearch: [Signal] = []
    /// Whether every argument that is left out does the same as one of these.
    var isExact: Bool = false
    /// The expressions of which it could not be decided whether they can fail.
    var undecidedRisks: [Expr] = []
  }

  /// What may be spent on each part of a solution.
  struct Efforts {
    /// On finding every region.
    let regions: Effort
    /// On listing all that the event can store. There is none if that is not wanted.
    let storedValues: Effort?
    /// On the points at the edges, which only tests need.
    let edges: Effort
  }

  /// The variables after a step.
  private typealias Variables = [Term]
  /// A region, with the variables after each way in which the step can turn out there.
  private typealias StepRegion = Region<[Variables]>

  private static let mostRegions: Int = 4096
  private static let mostRegionsOfALaterTest: Int = 32
  /// The most values that may be stored from one region, where the types allow no more than that.
  private static let mostStoredValues: Int = 4096
  /// Where they allow more, the guards may still leave only a few.
  private static let fewStoredValues: Int = 16

  private let event: Machine.Event
  private let machine: Machine
  /// The tests that a stored argument may meet later, and that need no arguments of their own.
  private let laterTests: [Expr]
  /// The variables on which a solution can depend.
  let relevantVariables: Set<Int>

  init(for event: Machine.Event, of machine: Machine) {
    self.event = event
    self.machine = machine

    let own: [Machine.Transition] = machine.transitions.filter { transition in
      machine.passesThrough || transition.trigger.matches(event.name.text)
    }
    let actions: [Action] = own.flatMap(\.actions) + machine.states.flatMap { $0.entry + $0.exit }
    let assigned: Set<Int> = Set(actions.withBranches.flatMap(\.assignedVariables))

    let conditions: [Condition] =
      machine.transitions.map(\.condition) + machine.actions.compactMap(\.branchCondition)
    let atoms: [Expr] = conditions.compactMap(\.test).flatMap(\.atoms)
    laterTests = (machine.requirements.flatMap(\.tests) + atoms.filter { !$0.hasArguments })
      .filter { !assigned.isDisjoint(with: $0.variables) }

    let guards: [Expr] = own.compactMap(\.condition.test) + machine.exclusions.map(\.condition)
    let expressions: [Expr] =
      guards + actions.flatMap(\.expressions) + laterTests + machine.expressionsOfTimersAndCalls
    relevantVariables = Set(expressions.flatMap(\.variables))
  }

  func solve(in configuration: Configuration, spending efforts: Efforts) -> Solution {
    let solver = Solver(for: event.parameters, effort: efforts.regions)
    var search = RegionSearch(solver: solver) { tracker in
      tracker.step(machine, from: configuration, on: event.name.text)
    }
    let regions: [StepRegion] = search.rest(atMost: Self.mostRegions)

    var solution = Solution(isExact: search.isExact, undecidedRisks: search.undecidedRisks)
    solution.forTests = signals(at: testPoints(in: regions, effort: efforts.edges), solver: solver)

    guard let effort = efforts.storedValues else { return solution }
    let storingSolver = Solver(for: event.parameters, effort: effort)
    for region in regions where solution.isExact {
      let points: [Point]? = pointsStoringOtherValues(in: region, solver: storingSolver)
      solution.forSearch += signals(at: points ?? [], solver: solver)
      solution.isExact = points != nil
    }
    return solution
  }

  /// A point in each region, and those at its edges.
  private func testPoints(in regions: [StepRegion], effort: Effort) -> [Point] {
    // Where nothing depends on the arguments, the samples do as well as any.
    let dependent: [StepRegion] = regions.filter { region in
      !region.facts.isEmpty || !storedTerms(of: region).isEmpty
    }
    let solver = Solver(for: event.parameters, effort: effort)
    let atEdges: [Point] = dependent.flatMap { region in
      solver.testPoints(around: region) + pointsForLaterTests(in: region, solver: solver)
    }
    return dependent.map(\.point) + atEdges
  }

  private func signals(at points: [Point], solver: Solver) -> [Signal] {
    points.distinct.map { Signal(event.name.text, arguments: solver.arguments(at: $0)) }
  }

  /// The values that depend on the arguments and outlive the step.
  private func storedTerms(of region: StepRegion) -> [Term] {
    region.outcome.joined().flatMap(\.openValues).distinct
  }

  /// A point for each combination of values that can be stored, unless there are too many.
  private func pointsStoringOtherValues(in region: StepRegion, solver: Solver) -> [Point]? {
    var possible: [Term: Double] = [:]
    for variables in region.outcome {
      for (stored, variable) in zip(variables, machine.variables) {
        let type: ValueType = variable.declaration.type.element ?? variable.declaration.type
        for term in stored.openValues {
          possible[term] = min(type.valueCount, solver.box.valueCount(of: term))
        }
      }
    }

    let terms: [Term] = storedTerms(of: region)
    let count: Double = terms.compactMap { possible[$0] }.reduce(1, *)
    let limit: Int =
      count <= Double(Self.mostStoredValues) ? Self.mostStoredValues : Self.fewStoredValues
    return try? solver.points(givingEachValueOf: terms, in: region, atMost: limit)
  }

  /// Points that store values on both sides of each edge that those values meet later.
  private func pointsForLaterTests(in region: StepRegion, solver: Solver) -> [Point] {
    var points: [Point] = []
    for variables in region.outcome {
      for test in laterTests where test.variables.contains(where: { variables[$0].constant == nil })
      {
        guard !solver.effort.isSpent else { return points }

        var search = RegionSearch(within: region, solver: solver) { tracker in
          tracker.scope.variables = variables
          // Whichever states it asks about, it is the comparisons that are wanted.
          for atom in test.atoms {
            _ = try? tracker.holds(atom)
          }
        }
        for part in search.rest(atMost: Self.mostRegionsOfALaterTest) {
          points += [part.point] + solver.testPoints(around: part, skipping: region.facts.count)
        }
      }
    }
    return points
  }
}

extension Action {
  fileprivate var assignedVariables: [Int] {
    guard case .assign(let target, _) = self else { return [] }
    return target.variables
  }
}
