/// A name with named arguments: an event, an output or a rule's outcome.
public struct FSMSignal: Hashable, Sendable {
  /// The name that the spec uses.
  public var name: String
  /// The arguments, by name.
  public var arguments: [String: FSMValue]

  /// Makes a signal.
  public init(_ name: String, arguments: [String: FSMValue] = [:]) {
    self.name = name
    self.arguments = arguments
  }

  /// Whether an output or outcome has this name, and agrees in every argument that is named here.
  /// It may have more.
  package func describes(_ actual: FSMSignal) -> Bool {
    matches(actual) { $0.agrees(with: $1) }
  }

  /// Whether this event means an adapter's sample, which may have more arguments.
  package func names(_ sample: FSMSignal) -> Bool {
    matches(sample) { $0.equals($1) }
  }

  private func matches(_ other: FSMSignal, by areAlike: (FSMValue, FSMValue) -> Bool) -> Bool {
    guard name == other.name else { return false }

    return arguments.allSatisfy { label, own in
      guard let value = other.arguments[label] else { return false }
      return areAlike(own, value)
    }
  }
}

extension FSMSignal: CustomStringConvertible {
  /// The signal as a spec writes it.
  public var description: String {
    let spelledName: String = Spelling.dottedName(name)
    return arguments.isEmpty ? spelledName : spelledName + Spelling.arguments(arguments)
  }
}

extension [FSMSignal] {
  /// Whether `actual` has these signals, in this order.
  package func describe(_ actual: [FSMSignal]) -> Bool {
    guard count == actual.count else { return false }
    return zip(self, actual).allSatisfy { expected, seen in expected.describes(seen) }
  }

  /// The list as a scenario writes it.
  package var spelled: String {
    isEmpty ? "none" : map(\.description).joined(separator: ", ")
  }
}
