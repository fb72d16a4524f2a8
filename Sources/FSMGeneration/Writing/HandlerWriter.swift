import FSMModel

/// Writes the private methods of `Machine` that switch over its state, for one cause.
struct HandlerWriter {
  /// One `case` of the switch.
  private struct Arm {
    var states: [String]
    let condition: Snippet?
    let body: Code
  }

  private let blueprint: Blueprint
  private let cause: DryStep.Cause
  private let statements: StatementWriter

  init(_ blueprint: Blueprint, for cause: DryStep.Cause) {
    self.blueprint = blueprint
    self.cause = cause
    statements = StatementWriter(blueprint, on: cause)
  }

  private var parameterList: String {
    blueprint.vocabulary.events[cause]?.parameterList ?? "()"
  }

  /// The method that takes the cause, and returns whether a transition did.
  @CodeBuilder func handler() throws -> Code {
    if let name = blueprint.vocabulary.handlers[cause], blueprint.plan.branches[cause] != nil {
      let arms: [Arm] = try arms(for: \.isTaken, body: statements.statements)

      // The other causes have their lines on the methods of the typed states.
      if !blueprint.causesFromOutside.contains(cause) {
        blueprint.specLines(of: blueprint.plan.branchesInOrder(of: cause).flatMap(\.branches))
      }
      Code("private mutating func \(name)\(parameterList) -> Bool") {
        if arms.isEmpty {
          "false"
        } else {
          choice(among: arms)
          "return true"
        }
      }
    }
  }

  /// The method that says whether the event has to wait.
  func deferralTest(named name: Identifier) throws -> Code {
    let arms: [Arm] = try arms(for: \.step.isDeferred) { _ in Code { "return true" } }
    return Code("private func \(name)\(parameterList) -> Bool") {
      choice(among: arms)
    }
  }

  /// An arm for each branch of one kind. Another branch has one only where it must come first.
  private func arms(for isWanted: (Branch) -> Bool, body: (Branch) throws -> Code) throws -> [Arm] {
    var arms: [Arm] = []
    // States that do just the same, whatever the data, share an arm.
    var shared: [Code: Int] = [:]

    for (leaves, branches) in blueprint.plan.branchesInOrder(of: cause) {
      guard let last = branches.lastIndex(where: isWanted) else { continue }
      let state: String = blueprint.states.value(of: leaves)

      for branch in branches[...last] {
        let code: Code = isWanted(branch) ? try body(branch) : Code { "return false" }
        if branches.count == 1, let earlier = shared[code] {
          arms[earlier].states.append(state)
          continue
        }
        if branches.count == 1 { shared[code] = arms.count }
        arms.append(
          Arm(states: [state], condition: try statements.condition(of: branch), body: code))
      }
    }
    return arms
  }

  private func choice(among arms: [Arm]) -> Code {
    let covered: Int = arms.filter { $0.condition == nil }.flatMap(\.states).count
    return Code(switching: "switch \(blueprint.translator(for: cause).member("state"))") {
      for arm in arms {
        let clause: String = arm.condition.map { " where \($0)" } ?? ""
        Code(arm: "case \(arm.states.joined(separator: ", "))\(clause)", body: arm.body)
      }
      if covered < blueprint.plan.combinations.count {
        Code(arm: "default", body: Code { "return false" })
      }
    }
  }
}
