/// A variable, an event's parameter or a rule set's input.
package struct TypedName: Sendable {
  package var name: Name
  package var type: ValueType

  package init(_ name: Name, _ type: ValueType) {
    self.name = name
    self.type = type
  }

  /// The value as it is held under this name, or an `out-of-range` finding.
  package func admit(_ value: Value, at position: SourcePosition) throws(Finding) -> Value {
    guard let admitted = type.admit(value) else {
      let isTooLarge: Bool = type.kind == .any && value != .null
      let cause: String = isTooLarge ? "too large" : "\(value), which is outside \(type)"
      let message = "\(name.cited) would be \(cause)"
      throw Finding(.outOfRange, message, at: position)
    }
    return admitted
  }
}

/// What a `var` line declares.
package struct Variable: Sendable {
  package var declaration: TypedName
  package var initial: Value
  /// The state whose `runs` brought it in. Outside that state it does not exist.
  package var owner: Int = StateTree.root
  /// Whether a reader found it in a script, so that nobody has had the chance to give it a range.
  package var isInferred: Bool = false

  package init(_ declaration: TypedName, initial: Value) {
    self.declaration = declaration
    self.initial = initial
  }

  package var name: String { declaration.name.text }
}

/// What an `event` line declares.
package struct EventSpec: Sendable {
  package var name: Name
  package var parameters: [TypedName]

  package init(_ name: Name, parameters: [TypedName] = []) {
    self.name = name
    self.parameters = parameters
  }
}
