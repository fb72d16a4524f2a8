import FSMModel

/// Guesses a draft's variables, their types and their first values from what is assigned to them.
struct VariableInference {
  private struct Assignment {
    let name: String
    let value: Expr
    let isSetup: Bool

    init?(_ statement: LocatedText, isSetup: Bool) {
      guard case .assign(let target, let value) = Script.assignment(statement) else { return nil }
      self.name = target.description
      self.value = value
      self.isSetup = isSetup
    }
  }

  private let assignments: [Assignment]
  private let ownsVariables: Bool

  /// `later` are the statements that run after the draft's set-up.
  init(_ draft: Draft, later: [LocatedText]) {
    assignments =
      draft.setup.compactMap { Assignment($0, isSetup: true) }
      + later.compactMap { Assignment($0, isSetup: false) }
    ownsVariables = draft.ownsVariables
  }

  /// In the order in which they are first assigned.
  func variables(besides declared: [Variable]) -> [Variable] {
    let byName: [String: [Assignment]] = Dictionary(grouping: assignments, by: \.name)
    let undeclared: [String] = assignments.map(\.name).distinct.filter { name in
      !declared.contains { $0.name == name }
    }
    return undeclared.compactMap { variable(named: $0, given: byName[$0, default: []]) }
  }

  private func variable(named name: String, given assignments: [Assignment]) -> Variable? {
    guard Spelling.name(name) == name else { return nil }

    let constants: [Value] = assignments.compactMap(\.value.constant).distinct
    guard let (base, zero) = Self.baseAndZero(fitting: constants) else { return nil }

    let initial: Value
    if let setup = assignments.last(where: \.isSetup) {
      guard let constant = setup.value.constant else { return nil }
      initial = constant
    } else {
      // A name that a diagram only ever resets, such as a timer, is being moved on by something
      // outside it.
      let changes: Bool = assignments.map(\.value.description).distinct.count > 1
      guard ownsVariables || changes else { return nil }
      initial = zero
    }

    let type = ValueType(base, isOptional: constants.contains(.null))
    guard let admitted = type.admit(initial) else { return nil }
    let declaration = TypedName(Name(name, at: assignments[0].value.position), type)
    var variable = Variable(declaration, initial: admitted)
    variable.isInferred = true
    return variable
  }

  /// The type of the first constant that is not `nil`, except that any fraction makes it `Double`.
  private static func baseAndZero(
    fitting constants: [Value]
  ) -> (base: ValueType.Base, zero: Value)? {
    let kinds: [ValueKind] = constants.filter { $0 != .null }.map { ValueKind($0) }
    switch kinds.contains(.double) ? .double : kinds.first {
    case .bool: return (.bool, .bool(false))
    case .int: return (.int, .int(0))
    case .double: return (.double, .double(0))
    case .string: return (.string, .string(""))
    default: return nil
    }
  }
}
