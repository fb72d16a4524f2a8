/// What spec files say, before any name in them is looked up. Every reader produces one.
package struct Specification: Sendable {
  package var machines: [MachineSpec]
  package var ruleSets: [RuleSet] = []
  package var scenarios: [ScenarioSpec] = []

  package init(machines: [MachineSpec] = []) { self.machines = machines }

  package var subjectNames: [Name] { machines.map(\.name) + ruleSets.map(\.name) }

  package mutating func append(_ other: Specification) {
    machines += other.machines
    ruleSets += other.ruleSets
    scenarios += other.scenarios
  }
}

/// A variable, an event's parameter or a rule set's input.
package struct TypedName: Sendable {
  package var name: Name
  package var type: ValueType

  package init(_ name: Name, _ type: ValueType) {
    self.name = name
    self.type = type
  }

  /// The value as it is held under this name, or an `out-of-range` finding.
  package func admit(_ value: FSMValue, at position: SourcePosition) throws(Finding) -> FSMValue {
    if let admitted = type.admit(value) { return admitted }
    throw Finding(
      .outOfRange, "\(name.cited) would be \(value), which is outside \(type)", at: position)
  }
}

/// An event, output or outcome whose arguments are still to be worked out.
package struct SignalTemplate: Sendable, CustomStringConvertible {
  package typealias Argument = (label: Name, value: Expr)

  package var name: Name
  package var arguments: [Argument]

  package init(_ name: Name, arguments: [Argument] = []) {
    self.name = name
    self.arguments = arguments
  }

  package init(_ signal: FSMSignal, at position: SourcePosition) {
    name = Name(signal.name, at: position)
    arguments = signal.arguments.inKeyOrder.map {
      (Name($0.key, at: position), Expr(.literal($0.value), at: position))
    }
  }

  package var description: String {
    Spelling.dottedName(name.text) + (arguments.isEmpty ? "" : Self.spell(arguments))
  }

  package static func spell(_ arguments: [Argument]) -> String {
    "(" + arguments.map { "\(Spelling.name($0.label.text)): \($0.value)" }.joined(separator: ", ")
      + ")"
  }
}
